//! Converts parameters to their form in the flat ABI.

use super::{Handle, Owner};
use crate::abi::{clf_span, Frame};
use crate::error::{refusal, Result};
use bytemuck::Pod;
use std::ffi::c_char;
use std::mem::size_of_val;
use std::ptr;

/// Passes a list that the runtime copies. An empty list becomes a null pointer, which the flat ABI
/// reads as a parameter that is left out.
#[inline]
pub(crate) fn span_of<T>(elements: &[T]) -> clf_span {
    let data = if elements.is_empty() { ptr::null() } else { elements.as_ptr().cast() };
    clf_span { data, count: elements.len() as u64 }
}

/// Passes host memory to be read. The pointer is never null, which drivers refuse even for no
/// bytes.
#[inline]
pub(crate) fn bytes_of<T: Pod>(elements: &[T]) -> clf_span {
    clf_span { data: elements.as_ptr().cast(), count: size_of_val(elements) as u64 }
}

/// Passes host memory to be written.
#[inline]
pub(crate) fn bytes_of_mut<T: Pod>(elements: &mut [T]) -> clf_span {
    let count = size_of_val(elements) as u64;
    clf_span { data: elements.as_mut_ptr().cast_const().cast(), count }
}

/// Passes an optional record, as a null pointer if it is left out.
pub(crate) fn pointer_to<T>(record: &Option<T>) -> *const T {
    record.as_ref().map_or(ptr::null(), ptr::from_ref)
}

/// Makes a new id for each object, for options or a property list that may outlive the originals.
pub(crate) fn share_all<T: Owner>(objects: &[impl AsRef<T>]) -> Vec<Handle> {
    objects.iter().map(|object| object.as_ref().handle().clone()).collect()
}

/// Copies text into a record's array of characters, which must keep room for a NUL.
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
    /// Converts each item to its flat form, in a list that is allocated in this frame.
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
