//! All of OpenCL, checked and typed.
//!
//! ```
//! use clframe::{Context, Device};
//!
//! let context = Context::new(&[Device::preferred()?])?;
//! let queue = context.create_command_queue()?;
//! let scale = context
//!     .build("kernel void scale(global float* x, float by) { x[get_global_id(0)] *= by; }")?
//!     .create_kernel("scale")?;
//!
//! let mut numbers = [1.0f32, 2.0, 3.0];
//! let buffer = context.buffer_from(&numbers)?;
//! // SAFETY: the buffer has an element for each work-item.
//! unsafe { scale.launch(&queue, numbers.len(), (&buffer, 2.0f32))? };
//! queue.read_buffer(&buffer, &mut numbers)?;
//! assert_eq!(numbers, [2.0, 4.0, 6.0]);
//! # Ok::<(), clframe::Error>(())
//! ```
//!
//! - Objects are `Send` and `Sync`. Dropping one closes it, and never blocks.
//! - A method takes its required parameters. Its `_with` form also takes the [`options`].
//! - A command returns once the host memory that it was given is free again. Its `_async` form
//!   returns an [`Event`] at once, or a [`Pending`] that owns the memory meanwhile.
//! - Two lower layers are public: [`raw`] is the OpenCL headers one to one, and [`abi`] is the
//!   flat C ABI that the objects are built on.

#[cfg(not(target_pointer_width = "64"))]
compile_error!("clframe needs a 64-bit target");

pub mod abi;
pub mod options;
pub mod raw;

mod classes;
mod data;
mod error;
mod event;
#[rustfmt::skip]
mod generated;
mod glue;
mod launch;
mod lend;
mod notifications;
mod version;
mod views;

pub use bytemuck::{Pod, Zeroable};

pub use classes::*;
pub use data::{vector, Half, KernelField, KernelStruct};
pub use error::{Error, Result};
pub use event::{Event, EventProfile};
pub use generated::public::*;
pub use launch::{Argument, Arguments, Dimensions, IntoRange, LocalMemory, Null, Range};
pub use lend::{Lend, LendMut, Pending};
pub use version::Version;
pub use views::{HostMemory, Mapping};

/// The items that [`kernel_struct!`] uses in the user's crate. They may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::data::{assert_layout, c_name, declare_struct, padding_after, Field};
    pub use crate::launch::Encoded;
    pub use std::mem::offset_of;
}

#[cfg(doctest)]
#[doc = include_str!("../tests/compile_errors.md")]
struct CompileErrors;

#[cfg(doctest)]
#[doc = include_str!("../tests/struct_errors.md")]
struct StructErrors;
