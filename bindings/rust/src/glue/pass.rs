//! Parameters, to their form in the flat ABI.

use super::{Handle, Owner};
use crate::abi::{clf_span, Frame};
use crate::error::{refusal, Result};
use bytemuck::Pod;
use std::ffi::c_char;
use std::mem::size_of_val;
use std::ptr;

/// Elements that the runtime copies. None cross as a null pointer, which is "left out".
#[inline]
pub(crate) fn span_of<T>(elements: &[T]) -> clf_span {
    let data = if elements.is_empty() { ptr::null() } else { elements.as_ptr().cast() };
    clf_span { data, count: elements.len() as u64 }
}

/// Host memory to read. The pointer is never null, which drivers refuse even for no bytes.
#[inline]
pub(crate) fn bytes_of<T: Pod>(elements: &[T]) -> clf_span {
    clf_span { data: elements.as_ptr().cast(), count: size_of_val(elements) as u64 }
}

/// Host memory to write.
#[inline]
pub(crate) fn bytes_of_mut<T: Pod>(elements: &mut [T]) -> clf_span {
    let count = size_of_val(elements) as u64;
    clf_span { data: elements.as_mut_ptr().cast_const().cast(), count }
}

/// A record that may be left out.
pub(crate) fn pointer_to<T>(record: &Option<T>) -> *const T {
    record.as_ref().map_or(ptr::null(), ptr::from_ref)
}

/// References of its own for a holder that may outlive the objects.
pub(crate) fn share_all<T: Owner>(objects: &[impl AsRef<T>]) -> Vec<Handle> {
    objects.iter().map(|object| object.as_ref().handle().clone()).collect()
}

/// The text of a record's field, followed by at least one NUL.
pub(crate) fn inline_text<const N: usize>(text: &str, field: &str) -> Result<[c_char; N]> {
    if text.len() >= N || text.contains('\0') {
        return Err(refusal!(
            CLF_INVALID_ARGUMENT,
            field,
            "{text:?} must have under {N} bytes and no NUL"
        ));
    }
    let mut array = [0; N];
    array[..text.len()].copy_from_slice(bytemuck::cast_slice(text.as_bytes()));
    Ok(array)
}

impl Frame<'_> {
    /// The flat form of each item, in this frame.
    #[inline]
    pub(crate) fn list<'a, T, Flat: Copy>(
        &self,
        items: &'a [T],
        to_flat: impl Fn(&'a T) -> Result<Flat>,
    ) -> Result<clf_span> {
        if items.is_empty() {
            return Ok(span_of(items));
        }
        let start = self.allocate_array::<Flat>(items.len())?;
        for (index, item) in items.iter().enumerate() {
            let flat = to_flat(item)?;
            // SAFETY: there is room for one element for each item.
            unsafe { start.add(index).write(flat) };
        }
        Ok(clf_span { data: start.cast_const().cast(), count: items.len() as u64 })
    }
}
