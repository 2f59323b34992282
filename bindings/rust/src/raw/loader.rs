//! Finds functions in the ICD loader that the runtime uses.

use crate::abi::{self, Frame};
use crate::error::{refusal, Error, Result};
use std::ffi::{c_void, CStr};
use std::mem::{size_of, transmute_copy};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};

/// The address of a function that the ICD loader exports. Fails if there is no such function.
pub fn function_address(name: &CStr) -> Result<NonNull<c_void>> {
    let call = name.to_string_lossy();
    let frame = Frame::open()?;
    let size = name.to_bytes().len() as u64;
    // SAFETY: the name has that size, and the result is an address.
    let found: Result<*mut c_void> = unsafe {
        frame
            .receive(|result| abi::clf_loader_function(frame.as_ptr(), name.as_ptr(), size, result))
    };
    let address = found.map_err(|error| {
        // The error names the function that the user called, in place of the runtime's.
        let ending = format!(" ({} in {})", error.name(), error.call());
        let reason = error.message().trim_end_matches(&ending);
        Error::new(error.code().0, error.name(), &call, format_args!("{reason}"))
    })?;
    NonNull::new(address).ok_or_else(|| {
        refusal!(
            CLF_UNSUPPORTED,
            &call,
            "the OpenCL loader has no such function; it may be too old"
        )
    })
}

/// A function's address, remembered once it has been found.
pub(crate) struct Symbol(AtomicPtr<c_void>);

impl Symbol {
    pub(crate) const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    /// # Safety
    ///
    /// `F` must be the function's pointer type.
    #[inline]
    pub(crate) unsafe fn get_or_find<F>(
        &self,
        find: impl FnOnce() -> Result<NonNull<c_void>>,
    ) -> Result<F> {
        debug_assert_eq!(size_of::<F>(), size_of::<*mut c_void>());
        let mut address = self.0.load(Ordering::Acquire);
        if address.is_null() {
            address = find()?.as_ptr();
            self.0.store(address, Ordering::Release);
        }
        // SAFETY: the address is not null, and the caller vouches for the type.
        Ok(unsafe { transmute_copy(&address) })
    }

    /// # Safety
    ///
    /// `F` must be the function's pointer type.
    #[inline]
    pub(crate) unsafe fn in_loader<F>(&self, name: &CStr) -> Result<F> {
        // SAFETY: the caller vouches for the type.
        unsafe { self.get_or_find(|| function_address(name)) }
    }
}
