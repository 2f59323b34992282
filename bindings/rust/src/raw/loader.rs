//! Opens the ICD loader, once and for good, and finds its symbols.

use crate::error::{refusal, Result};
use std::env;
use std::ffi::{c_void, CStr, OsString};
use std::mem::{size_of, transmute_copy};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::OnceLock;

const NAME: &str = if cfg!(windows) {
    "OpenCL.dll"
} else if cfg!(target_os = "macos") {
    "/System/Library/Frameworks/OpenCL.framework/OpenCL"
} else {
    "libOpenCL.so.1"
};

#[cfg(unix)]
mod os {
    use std::ffi::{c_char, c_int, c_void, CStr, CString, OsStr};
    use std::os::unix::ffi::OsStrExt;

    const RTLD_NOW: c_int = 2;
    // With global symbols, a driver's own functions can bind back to the loader and never return.
    const RTLD_LOCAL: c_int = if cfg!(target_vendor = "apple") { 4 } else { 0 };

    extern "C" {
        fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
        fn dlerror() -> *const c_char;
        #[link_name = "dlsym"]
        pub(super) fn find(library: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    pub(super) fn open(name: &OsStr) -> Result<*mut c_void, String> {
        let name = CString::new(name.as_bytes()).map_err(|error| error.to_string())?;
        // SAFETY: the name ends in a NUL, and so does the reason if there is one.
        unsafe {
            let library = dlopen(name.as_ptr(), RTLD_NOW | RTLD_LOCAL);
            if !library.is_null() {
                return Ok(library);
            }
            let reason = dlerror().as_ref().map(|reason| CStr::from_ptr(reason));
            Err(reason.unwrap_or_default().to_string_lossy().into_owned())
        }
    }
}

#[cfg(windows)]
mod os {
    use std::ffi::{c_char, c_void, OsStr};
    use std::os::windows::ffi::OsStrExt;

    #[link(name = "kernel32")]
    extern "system" {
        fn LoadLibraryW(name: *const u16) -> *mut c_void;
        #[link_name = "GetProcAddress"]
        pub(super) fn find(library: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    pub(super) fn open(name: &OsStr) -> Result<*mut c_void, String> {
        let name: Vec<u16> = name.encode_wide().chain([0]).collect();
        // SAFETY: the name ends in a NUL.
        let library = unsafe { LoadLibraryW(name.as_ptr()) };
        if library.is_null() {
            return Err(std::io::Error::last_os_error().to_string());
        }
        Ok(library)
    }
}

/// The loader's handle, or the name that was tried and why it failed.
fn library() -> &'static Result<usize, String> {
    static LIBRARY: OnceLock<Result<usize, String>> = OnceLock::new();
    LIBRARY.get_or_init(|| {
        let chosen = env::var_os("CLFRAME_OPENCL").filter(|name| !name.is_empty());
        let name = chosen.unwrap_or_else(|| OsString::from(NAME));
        os::open(&name)
            .map(|library| library as usize)
            .map_err(|reason| format!("{} ({reason})", name.to_string_lossy()))
    })
}

/// The address of a function that the ICD loader exports. Fails if there is no such function.
pub fn function_address(name: &CStr) -> Result<NonNull<c_void>> {
    let call = name.to_string_lossy();
    let library = library().as_ref().map_err(|tried| {
        refusal!(
            CLF_NO_LOADER,
            &call,
            "no OpenCL loader could be opened; install one, or set CLFRAME_OPENCL to its path. \
             Tried {tried}"
        )
    })?;
    // SAFETY: the library is never closed, and the name ends in a NUL.
    NonNull::new(unsafe { os::find(*library as *mut c_void, name.as_ptr()) }).ok_or_else(|| {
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
