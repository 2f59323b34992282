//! The OpenCL headers one to one, under their C names, with none of clframe's checks.
//!
//! The functions call the ICD loader, which is opened on first use; `CLFRAME_OPENCL` can name
//! another library. A function gives `Err` only if it can't be found. Otherwise it gives what the C
//! function returned, even an error code. The functions of extensions are methods of
//! [`Extensions`].
//!
//! ```
//! use clframe::raw::{clGetPlatformIDs, CL_SUCCESS};
//!
//! let mut count = 0;
//! // SAFETY: no list is asked for, and the count has room.
//! let status = unsafe { clGetPlatformIDs(0, std::ptr::null_mut(), &mut count)? };
//! assert_eq!(status, CL_SUCCESS);
//! # Ok::<(), clframe::Error>(())
//! ```

pub(crate) mod extensions;
pub(crate) mod loader;

pub use crate::generated::raw_constants::*;
pub use crate::generated::raw_functions::*;
pub use crate::generated::raw_types::*;
pub use extensions::Extensions;
pub use loader::function_address;
