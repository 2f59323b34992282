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
//! # Ok::<(), clframe::Error>(())
//! ```
//!
//! # Safety
//!
//! The runtime checks ids, and sizes against each other. The rest is up to the caller:
//!
//! - The frame is open, and no other thread uses it. What a call leaves in it ends when it closes.
//! - A pointer is valid for the size or count that goes with it, and a result has room.
//! - Memory that goes with a token stays valid until the runtime is done with that token. The
//!   crate drains the notifications and numbers its tokens from 1, so a program that also uses the
//!   object layer must not take notifications, and must keep its own tokens above 2^63.
//! - A kernel stays within the memory that it is given.
//! - The id of a [`HostMemory`](crate::HostMemory) or a [`Mapping`](crate::Mapping) stays open,
//!   and its bytes are left alone, while Rust borrows or lends them.

mod frame;

pub use crate::generated::abi::*;
pub use crate::glue::Object;
pub use frame::Frame;
