//! Complex numbers, for storage only.

use crate::abi;
use crate::launch::{Argument, Encoded};
use crate::Element;
use bytemuck::{Pod, Zeroable};

/// A complex number of `f32` or `f64`. A kernel takes it as a `float2` or a `double2`, by value or
/// in an array.
///
/// It is laid out like the type of the `num-complex` crate, so `bytemuck::cast_slice` converts
/// between slices of the two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Complex<T> {
    /// The real part.
    pub re: T,
    /// The imaginary part.
    pub im: T,
}

impl<T> Complex<T> {
    /// The number with these parts.
    pub const fn new(re: T, im: T) -> Self {
        Self { re, im }
    }
}

// SAFETY: both fields may be zeros.
unsafe impl<T: Zeroable> Zeroable for Complex<T> {}
// SAFETY: two fields of one type leave no padding.
unsafe impl<T: Pod> Pod for Complex<T> {}

macro_rules! complex {
    ($($part:ty = $code:ident),*) => {$(
        impl Argument for Complex<$part> {
            #[inline]
            fn encode(&self) -> Encoded<'_> {
                Encoded::counted(<$part>::CODE, 2, self)
            }
        }

        impl Element for Complex<$part> {
            const CODE: u32 = abi::$code;
        }
    )*};
}

complex!(f32 = CLF_ELEMENT_COMPLEX_FLOAT, f64 = CLF_ELEMENT_COMPLEX_DOUBLE);
