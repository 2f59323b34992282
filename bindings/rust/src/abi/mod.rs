//! clframe's flat C ABI: the `clf_*` functions, and the [`Frame`] that each of them takes.
//!
//! ```
//! use clframe::abi::{self, Frame, Object};
//!
//! let device = clframe::Device::preferred()?;
//! let frame = Frame::open()?;
//! let mut identity = 0;
//! // SAFETY: the frame is open, and the result has room.
//! let status = unsafe { abi::clf_object_identity(frame.as_ptr(), device.as_id(), &mut identity) };
//! frame.check(status)?;
//! # clframe::Result::Ok(())
//! ```

mod frame;

pub use crate::generated::abi::*;
pub use crate::glue::Object;
pub use frame::Frame;
