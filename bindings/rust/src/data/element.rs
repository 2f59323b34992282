//! The types that a device array can hold.

use crate::abi::{self, clf_element_type, Frame};
use crate::glue::span_of;
use crate::{Argument, Half, Result};
use bytemuck::Pod;
use std::mem::MaybeUninit;

/// A type that a [`DeviceArray`](crate::DeviceArray) can hold: a number of a fixed width, a
/// [`Half`], a [`vector`](crate::vector), a [`Complex`](crate::Complex) or a
/// [`kernel_struct!`](crate::kernel_struct).
///
/// Each is plain data with no hidden padding, so whatever a kernel writes is a valid value. That
/// rules out `bool`: use `u8`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an element type of OpenCL C",
    note = "use a number of a fixed width, a `clframe::vector` or a `clframe::kernel_struct!`; \
            for `bool` use `u8`, and for nested arrays a flat slice with a shape"
)]
pub trait Element: Pod + Argument + Send + Sync {
    /// The type's code in the flat ABI, which tells only the size of a struct.
    #[doc(hidden)]
    const CODE: u32;

    /// The type's number in the flat ABI, which also tells the name of a struct.
    #[doc(hidden)]
    fn element_type() -> clf_element_type {
        Self::CODE.into()
    }
}

macro_rules! numbers {
    ($($type:ty = $code:ident),*) => {$(
        impl Element for $type {
            const CODE: u32 = abi::$code;
        }
    )*};
}

numbers!(i8 = CLF_ARG_CHAR, u8 = CLF_ARG_UCHAR, i16 = CLF_ARG_SHORT, u16 = CLF_ARG_USHORT);
numbers!(i32 = CLF_ARG_INT, u32 = CLF_ARG_UINT, i64 = CLF_ARG_LONG, u64 = CLF_ARG_ULONG);
numbers!(Half = CLF_ARG_HALF, f32 = CLF_ARG_FLOAT, f64 = CLF_ARG_DOUBLE);

/// The code of a struct with this many bytes. A size that overflows the code is cut down. It is
/// then still far too large for any kernel's argument, and matches no host memory.
pub const fn struct_code(size: usize) -> u32 {
    let largest = (u32::MAX >> abi::CLF_ARG_COUNT_SHIFT) as usize;
    let count = if size < largest { size } else { largest };
    abi::CLF_ARG_STRUCT | ((count as u32) << abi::CLF_ARG_COUNT_SHIFT)
}

/// Tells the runtime a struct's name, for its messages, and gives the struct's number. The runtime
/// compares structs by size, so the fields are declared as one array of bytes.
pub fn name_struct(name: &str, size: usize) -> clf_element_type {
    let define = || -> Result<clf_element_type> {
        let (frame, mut layout) = (Frame::open()?, MaybeUninit::<abi::clf_struct_layout>::zeroed());
        let (field, field_type) = (span_of(b"bytes"), [abi::CLF_ARG_UCHAR.into(), 1, size as u64]);
        let (name, name_size) = (name.as_ptr().cast(), name.len() as u64);
        // SAFETY: each list has the length that goes with it, and zeros are a valid layout.
        unsafe {
            let (types, result) = (field_type.as_ptr(), layout.as_mut_ptr());
            frame.check(abi::clf_struct_define(
                frame.as_ptr(),
                name,
                name_size,
                &field,
                1,
                types,
                3,
                1,
                result,
            ))?;
            Ok(layout.assume_init().r#type)
        }
    };
    // A name that C can't have is left out.
    define().unwrap_or(u64::from(abi::CLF_ARG_STRUCT) | ((size as u64) << abi::CLF_ARG_COUNT_SHIFT))
}
