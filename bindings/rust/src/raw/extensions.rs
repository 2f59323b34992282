//! Finds extension functions, which differ from one platform to the next.

use super::loader::{function_address, Symbol};
use super::*;
use crate::error::{refusal, Error, Result};
use crate::generated::raw_extensions::FUNCTION_COUNT;
use std::collections::BTreeSet;
use std::ffi::{c_void, CStr};
use std::fmt;
use std::ptr::{null_mut, NonNull};

/// The extension functions of one platform, each looked up on its first call.
///
/// A function gives `Err` unless the platform, or one of its devices, lists its extension: a
/// look-up alone can give an address that crashes when it is called.
pub struct Extensions {
    platform: cl_platform_id,
    /// The extensions that the platform and its devices list, or `None` if look-ups are not
    /// checked.
    listed: Option<BTreeSet<String>>,
    /// Whether the platform has `clGetExtensionFunctionAddressForPlatform`. That came with OpenCL
    /// 1.2, and calling it crashes an older driver.
    has_own_look_up: bool,
    symbols: Box<[Symbol]>,
}

// SAFETY: OpenCL lets any thread use a platform.
unsafe impl Send for Extensions {}
// SAFETY: OpenCL lets threads share a platform, and the remembered addresses are atomic.
unsafe impl Sync for Extensions {}

fn check(call: &str, status: cl_int) -> Result<()> {
    match status {
        CL_SUCCESS => Ok(()),
        _ => Err(Error::from_status(status, call)),
    }
}

fn query_text(
    call: &str,
    query: impl Fn(usize, *mut c_void, *mut usize) -> Result<cl_int>,
) -> Result<String> {
    let mut size = 0;
    check(call, query(0, null_mut(), &mut size)?)?;
    let mut bytes = vec![0u8; size + 1];
    check(call, query(size, bytes.as_mut_ptr().cast(), null_mut())?)?;
    Ok(CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into_owned())
}

impl Extensions {
    /// Gives access to the functions of the extensions that the platform, or any of its devices,
    /// lists.
    ///
    /// # Safety
    ///
    /// `platform` must come from `clGetPlatformIDs`.
    pub unsafe fn new(platform: cl_platform_id) -> Result<Self> {
        // SAFETY: the caller vouches for the platform.
        let mut extensions = unsafe { Self::unchecked(platform) }?;
        let mut lists = vec![extensions.platform_text(CL_PLATFORM_EXTENSIONS)?];
        for device in extensions.devices()? {
            // SAFETY: the device is the platform's, and `query_text` gives the room that it says.
            lists.push(query_text("clGetDeviceInfo", |size, value, size_ret| unsafe {
                clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, value, size_ret)
            })?);
        }
        let names = lists.iter().flat_map(|list| list.split_whitespace());
        extensions.listed = Some(names.map(str::to_owned).collect());
        Ok(extensions)
    }

    /// Gives access to every function that a look-up finds. This is for extensions that no platform
    /// lists, such as those of the ICD loader itself.
    ///
    /// # Safety
    ///
    /// `platform` must come from `clGetPlatformIDs`.
    pub unsafe fn unchecked(platform: cl_platform_id) -> Result<Self> {
        let symbols = std::iter::repeat_with(Symbol::new).take(FUNCTION_COUNT).collect();
        let mut extensions = Self { platform, listed: None, has_own_look_up: false, symbols };
        let version = extensions.platform_text(CL_PLATFORM_VERSION)?;
        extensions.has_own_look_up = !matches!(version.split(' ').nth(1), Some("1.0" | "1.1"));
        Ok(extensions)
    }

    /// Finds the address of a function of the named extension, even if the headers lack that
    /// function.
    pub fn function_address(&self, extension: &str, name: &CStr) -> Result<NonNull<c_void>> {
        let call = name.to_string_lossy();
        if self.listed.as_ref().is_some_and(|listed| !listed.contains(extension)) {
            let platform = self.platform_text(CL_PLATFORM_NAME)?;
            return Err(refusal!(
                CLF_UNSUPPORTED,
                &call,
                "platform {platform} does not offer {extension}"
            ));
        }
        let mut address = null_mut();
        if self.has_own_look_up {
            // SAFETY: the platform is valid and has this function, and the name ends in a NUL.
            address =
                unsafe { clGetExtensionFunctionAddressForPlatform(self.platform, name.as_ptr()) }?;
        }
        // The look-up of OpenCL 1.0 may answer for another platform, so it is a last resort. But
        // only that look-up finds the ICD loader's own functions.
        if address.is_null() && (self.listed.is_none() || !self.has_own_look_up) {
            #[allow(deprecated)]
            // SAFETY: the name ends in a NUL.
            let found = unsafe { clGetExtensionFunctionAddress(name.as_ptr()) };
            address = found.unwrap_or(null_mut());
        }
        NonNull::new(address).or_else(|| function_address(name).ok()).ok_or_else(|| {
            refusal!(
                CLF_UNSUPPORTED,
                &call,
                "the driver does not have this function of {extension}"
            )
        })
    }

    /// # Safety
    ///
    /// `F` must be the function's pointer type, and `index` the function's own.
    #[inline]
    pub(crate) unsafe fn function<F>(
        &self,
        index: usize,
        extension: &str,
        name: &CStr,
    ) -> Result<F> {
        // SAFETY: the caller vouches for the type.
        unsafe { self.symbols[index].get_or_find(|| self.function_address(extension, name)) }
    }

    fn platform_text(&self, name: cl_platform_info) -> Result<String> {
        // SAFETY: the platform is valid, and `query_text` gives the room that it says.
        query_text("clGetPlatformInfo", |size, value, size_ret| unsafe {
            clGetPlatformInfo(self.platform, name, size, value, size_ret)
        })
    }

    fn devices(&self) -> Result<Vec<cl_device_id>> {
        let mut count = 0;
        // SAFETY: the platform is valid, and the list has room for the count that goes with it.
        unsafe {
            match clGetDeviceIDs(self.platform, CL_DEVICE_TYPE_ALL, 0, null_mut(), &mut count)? {
                CL_DEVICE_NOT_FOUND => return Ok(Vec::new()),
                status => check("clGetDeviceIDs", status)?,
            }
            let mut devices = vec![null_mut(); count as usize];
            let list = devices.as_mut_ptr();
            let status =
                clGetDeviceIDs(self.platform, CL_DEVICE_TYPE_ALL, count, list, null_mut())?;
            check("clGetDeviceIDs", status).map(|()| devices)
        }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Extensions");
        fields.field("platform", &self.platform).field("listed", &self.listed).finish()
    }
}
