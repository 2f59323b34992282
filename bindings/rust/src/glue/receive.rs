//! Converts results from their form in the flat ABI.

use super::{c_void, Object};
use crate::abi::{clf_id, clf_span, Frame};
use crate::{Result, Version};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::Location;
use std::slice;

/// The place in the user's source that asked for a result. The leak report shows it.
pub(crate) type Origin = &'static Location<'static>;

/// A type that an operation can return. Converting never fails, so every id in a list or a record
/// gets an owner that will close it.
pub(crate) trait FromFlat: Sized {
    /// The result as the runtime writes it. All zeros must be a valid value of this type.
    type Flat: Copy;

    /// # Safety
    ///
    /// `flat` must come from the runtime, in a frame that is still open, and be converted once.
    unsafe fn from_flat(flat: Self::Flat, origin: Origin) -> Self;
}

impl Frame<'_> {
    /// Runs an operation, and converts its result.
    ///
    /// # Safety
    ///
    /// The operation must use this frame, and its result must be the flat form of a `T`.
    #[inline]
    #[track_caller]
    pub(crate) unsafe fn receive<T: FromFlat>(
        &self,
        operation: impl FnOnce(*mut T::Flat) -> i32,
    ) -> Result<T> {
        let mut result = MaybeUninit::zeroed();
        self.check(operation(result.as_mut_ptr()))?;
        // SAFETY: the runtime has just made the result, in this frame.
        Ok(unsafe { T::from_flat(result.assume_init(), Location::caller()) })
    }
}

/// # Safety
///
/// The span must hold elements of type `T` that last for `'frame`.
pub(crate) unsafe fn elements_of<'frame, T>(span: clf_span) -> &'frame [T] {
    if span.count == 0 {
        return &[]; // An empty span's pointer may be null, which a slice's must not be.
    }
    // SAFETY: the caller vouches for the span.
    unsafe { slice::from_raw_parts(span.data.cast(), span.count as usize) }
}

/// # Safety
///
/// The span must hold bytes.
pub(crate) unsafe fn text_of(span: clf_span) -> String {
    // SAFETY: the caller vouches for the span.
    String::from_utf8_lossy(unsafe { elements_of(span) }).into_owned()
}

/// Reads the text in a record's array of characters, up to a NUL or the array's end.
pub(crate) fn text_of_array(array: &[c_char]) -> String {
    let bytes: &[u8] = bytemuck::cast_slice(array);
    let end = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    String::from_utf8_lossy(&bytes[..end]).into_owned()
}

macro_rules! plain {
    ($($type:ty: $flat:ty = |$value:ident| $conversion:expr;)*) => {$(
        impl FromFlat for $type {
            type Flat = $flat;

            #[inline]
            unsafe fn from_flat($value: $flat, _: Origin) -> Self {
                $conversion
            }
        }
    )*};
    ($($number:ty),*) => {
        plain! { $($number: $number = |value| value;)* }
    };
}

plain!(i8, u8, i16, u16, i32, u32, i64, u64, f32, f64);
plain! {
    bool: u32 = |value| value != 0;
    usize: u64 = |value| value as usize;
    isize: i64 = |value| value as isize;
    *mut c_void: u64 = |value| value as *mut c_void;
    Version: u32 = |value| Version::from_packed(value);
}

impl FromFlat for String {
    type Flat = clf_span;

    unsafe fn from_flat(span: clf_span, _: Origin) -> Self {
        // SAFETY: the runtime gives text as a span of bytes.
        unsafe { text_of(span) }
    }
}

impl<T: FromFlat> FromFlat for Vec<T> {
    type Flat = clf_span;

    unsafe fn from_flat(span: clf_span, origin: Origin) -> Self {
        // SAFETY: the runtime gives a list as a span of flat elements, and each is converted once.
        unsafe { elements_of(span).iter().map(|&flat| T::from_flat(flat, origin)).collect() }
    }
}

impl<T: Object + FromFlat<Flat = clf_id>> FromFlat for Option<T> {
    type Flat = clf_id;

    unsafe fn from_flat(id: clf_id, origin: Origin) -> Self {
        // SAFETY: the caller vouches for the id.
        (id != 0).then(|| unsafe { T::from_flat(id, origin) })
    }
}
