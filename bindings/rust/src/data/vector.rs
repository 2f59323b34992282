//! OpenCL C's vector types, as kernel arguments, struct fields and array elements.
//!
//! Each vector is aligned to its size, and dereferences to an array of its lanes. A vector of three
//! lanes takes the room of four.
//!
//! ```
//! use clframe::vector::Float3;
//!
//! let mut up = Float3::new([0.0, 1.0, 0.0]);
//! up[2] = 0.5;
//! assert_eq!(*up, [0.0, 1.0, 0.5]);
//! assert_eq!(std::mem::size_of::<Float3>(), 16);
//! ```

use crate::abi;
use crate::launch::{Argument, Encoded};
use crate::{Element, Half, KernelField};
use bytemuck::{Pod, Zeroable};
use std::fmt;
use std::mem::size_of;
use std::ops::{Deref, DerefMut};

macro_rules! vector {
    ($name:ident, $lane:ty, $c_name:literal, $code:ident, $lanes:literal + $spare:literal, $size:literal) => {
        #[doc = concat!("OpenCL C's `", $c_name, $lanes, "`.")]
        #[derive(Clone, Copy, Default)]
        #[repr(C, align($size))]
        pub struct $name([$lane; $lanes], [$lane; $spare]);

        const _: () = assert!(size_of::<$name>() == size_of::<[$lane; $lanes + $spare]>());
        // SAFETY: a vector holds only numbers, and the assertion above rules out padding.
        unsafe impl Zeroable for $name {}
        // SAFETY: a vector holds only numbers, and the assertion above rules out padding.
        unsafe impl Pod for $name {}

        impl $name {
            /// The vector with these lanes.
            pub const fn new(lanes: [$lane; $lanes]) -> Self {
                // SAFETY: zeros are valid numbers.
                Self(lanes, unsafe { std::mem::zeroed() })
            }

            /// The vector with one value in every lane.
            pub const fn splat(value: $lane) -> Self {
                Self::new([value; $lanes])
            }
        }

        impl From<[$lane; $lanes]> for $name {
            fn from(lanes: [$lane; $lanes]) -> Self {
                Self::new(lanes)
            }
        }

        impl From<$name> for [$lane; $lanes] {
            fn from(vector: $name) -> Self {
                vector.0
            }
        }

        impl Deref for $name {
            type Target = [$lane; $lanes];

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }

        // Equality ignores the fourth lane of a vector of three, where a kernel may leave anything.
        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }

        impl Argument for $name {
            #[inline]
            fn encode(&self) -> Encoded<'_> {
                Encoded::counted(abi::$code, $lanes, self)
            }
        }

        impl Element for $name {
            const CODE: u32 = abi::$code | ($lanes << abi::CLF_ARG_COUNT_SHIFT);
        }

        impl KernelField for $name {
            fn declare_field(name: &str, _: &mut Vec<String>) -> String {
                format!("{}{} {name}", $c_name, $lanes)
            }
        }
    };
}

/// Declares the five vectors of one lane type. Each name is followed by its size in bytes.
macro_rules! vectors {
    ($lane:ty, $c_name:literal, $code:ident: $v2:ident $s2:literal, $v3:ident $s3:literal,
     $v4:ident $s4:literal, $v8:ident $s8:literal, $v16:ident $s16:literal) => {
        vector!($v2, $lane, $c_name, $code, 2 + 0, $s2);
        vector!($v3, $lane, $c_name, $code, 3 + 1, $s3);
        vector!($v4, $lane, $c_name, $code, 4 + 0, $s4);
        vector!($v8, $lane, $c_name, $code, 8 + 0, $s8);
        vector!($v16, $lane, $c_name, $code, 16 + 0, $s16);
    };
}

vectors!(i8, "char", CLF_ARG_CHAR: Char2 2, Char3 4, Char4 4, Char8 8, Char16 16);
vectors!(u8, "uchar", CLF_ARG_UCHAR: UChar2 2, UChar3 4, UChar4 4, UChar8 8, UChar16 16);
vectors!(i16, "short", CLF_ARG_SHORT: Short2 4, Short3 8, Short4 8, Short8 16, Short16 32);
vectors!(u16, "ushort", CLF_ARG_USHORT: UShort2 4, UShort3 8, UShort4 8, UShort8 16, UShort16 32);
vectors!(i32, "int", CLF_ARG_INT: Int2 8, Int3 16, Int4 16, Int8 32, Int16 64);
vectors!(u32, "uint", CLF_ARG_UINT: UInt2 8, UInt3 16, UInt4 16, UInt8 32, UInt16 64);
vectors!(i64, "long", CLF_ARG_LONG: Long2 16, Long3 32, Long4 32, Long8 64, Long16 128);
vectors!(u64, "ulong", CLF_ARG_ULONG: ULong2 16, ULong3 32, ULong4 32, ULong8 64, ULong16 128);
vectors!(Half, "half", CLF_ARG_HALF: Half2 4, Half3 8, Half4 8, Half8 16, Half16 32);
vectors!(f32, "float", CLF_ARG_FLOAT: Float2 8, Float3 16, Float4 16, Float8 32, Float16 64);
vectors!(f64, "double", CLF_ARG_DOUBLE: Double2 16, Double3 32, Double4 32, Double8 64, Double16 128);
