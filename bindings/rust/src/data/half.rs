//! 16-bit floats, for storage only.

use bytemuck::{Pod, Zeroable};
use std::cmp::Ordering;
use std::fmt;

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7C00;
const QUIET_NAN: u16 = 0x7E00;
const FRACTION_BITS: i32 = 10;
/// The exponent of the smallest normal number, which is also the scale of the subnormal numbers.
const LOWEST_EXPONENT: i32 = -14;

/// OpenCL C's `half`: an IEEE 754 float of 16 bits. Convert it to do arithmetic.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Half(u16);

// SAFETY: a `Half` is a `u16`, for which every bit pattern is valid.
unsafe impl Zeroable for Half {}
// SAFETY: a `Half` is a `u16`, for which every bit pattern is valid.
unsafe impl Pod for Half {}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Half {
    /// Makes a half from its IEEE 754 bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Gives the IEEE 754 bits of the half.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// Rounds to the nearest half, with ties to even. A magnitude from 65520 on becomes infinity.
    pub fn from_f32(value: f32) -> Self {
        Self::from_f64(value.into())
    }

    /// Rounds to the nearest half, with ties to even. A magnitude from 65520 on becomes infinity.
    pub fn from_f64(value: f64) -> Self {
        let sign = if value.is_sign_negative() { SIGN } else { 0 };
        let magnitude = value.abs();
        if magnitude.is_nan() {
            return Self(sign | QUIET_NAN);
        }
        if magnitude >= 65520.0 {
            return Self(sign | INFINITY);
        }
        let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(LOWEST_EXPONENT);
        let steps = (magnitude * power_of_two(FRACTION_BITS - exponent)).round_ties_even() as u16;
        // The leading bit of `steps`, and a carry from rounding, add to the exponent's field.
        Self(sign | ((((exponent - LOWEST_EXPONENT) as u16) << FRACTION_BITS) + steps))
    }

    /// Converts to `f32`, which holds every half exactly.
    pub fn to_f32(self) -> f32 {
        let field = i32::from((self.0 & INFINITY) >> FRACTION_BITS);
        let fraction = f64::from(self.0 & !(SIGN | INFINITY)) * power_of_two(-FRACTION_BITS);
        let magnitude = match field {
            0 => fraction * power_of_two(LOWEST_EXPONENT),
            31 if fraction == 0.0 => f64::INFINITY,
            31 => f64::NAN,
            _ => (1.0 + fraction) * power_of_two(field - 1 + LOWEST_EXPONENT),
        };
        (if self.0 & SIGN == 0 { magnitude } else { -magnitude }) as f32
    }
}

impl From<Half> for f32 {
    fn from(half: Half) -> Self {
        half.to_f32()
    }
}

impl From<Half> for f64 {
    fn from(half: Half) -> Self {
        half.to_f32().into()
    }
}

impl PartialEq for Half {
    fn eq(&self, other: &Self) -> bool {
        self.to_f32() == other.to_f32()
    }
}

impl PartialOrd for Half {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.to_f32().partial_cmp(&other.to_f32())
    }
}

impl fmt::Debug for Half {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f32(), formatter)
    }
}

impl fmt::Display for Half {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f32(), formatter)
    }
}
