//! The element types that the algorithms compute with.

use crate::abi::clf_number;
use crate::{Complex, Element, Half};

/// An [`Element`] that is one number, which can be summed and multiplied: an integer, `f32`, `f64`
/// or a [`Complex`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number that a device can add up",
    note = "convert halves with `astype`; for vectors and structs, use `reduce` or `scan`"
)]
pub trait Numeric: Element + Sealed {
    /// The type of a sum: `i64` for signed integers, `u64` for unsigned ones, and otherwise `Self`.
    type Sum: Numeric;
}

/// A [`Numeric`] type that has a least and a greatest value: an integer, `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number that a device can compare",
    note = "work out a number with `elementwise` or `astype`, and search by that"
)]
pub trait Ordered: Numeric + SortKey {}

/// An [`Element`] that arrays can be sorted by: an [`Ordered`] type, or [`Half`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no order",
    note = "work out keys with `elementwise`, and pass this array to their `sorted_pairs`"
)]
pub trait SortKey: Element {}

/// The implementation of [`Numeric`]. Other crates can't name it, since the runtime has the list.
pub trait Sealed {
    /// Converts a number that the runtime has worked out in this type.
    fn from_number(number: clf_number) -> Self;
}

macro_rules! numeric {
    ($($type:ty: $sum:ty = |$number:ident| $value:expr;)*) => {$(
        impl Numeric for $type {
            type Sum = $sum;
        }

        impl Sealed for $type {
            #[inline]
            fn from_number($number: clf_number) -> Self {
                $value
            }
        }
    )*};
}

macro_rules! ordered {
    ($field:ident: $($type:ty => $sum:ty),*) => {$(
        numeric!($type: $sum = |number| number.$field as Self;);
        impl Ordered for $type {}
        impl SortKey for $type {}
    )*};
}

ordered!(integer: i8 => i64, i16 => i64, i32 => i64, i64 => i64);
ordered!(integer: u8 => u64, u16 => u64, u32 => u64, u64 => u64);
ordered!(real: f32 => f32, f64 => f64);

numeric! {
    Complex<f32>: Self = |number| Self::new(number.real as f32, number.imaginary as f32);
    Complex<f64>: Self = |number| Self::new(number.real, number.imaginary);
}

impl SortKey for Half {}
