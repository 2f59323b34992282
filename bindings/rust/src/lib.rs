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
//! let numbers = queue.array_from(&[1.0f32, 2.0, 3.0])?;
//! // SAFETY: the array has an element for each work-item.
//! unsafe { scale.launch(&queue, numbers.size()?, (&numbers, 2.0))? };
//! assert_eq!(numbers.read()?, [2.0, 4.0, 6.0]);
//! # Ok::<(), clframe::Error>(())
//! ```
//!
//! - A [`DeviceArray`] has an element type, which the compiler checks against the host's data, and
//!   a launch against the kernel's parameter. A [`Buffer`] is unchecked bytes.
//! - Objects are `Send` and `Sync`. Dropping one closes it, and never blocks.
//! - A method takes its required parameters. Its `_with` form also takes the [`options`].
//! - A command returns once the host memory that it was given is free again. Its `_async` form
//!   returns an [`Event`] at once, or a [`Pending`] that owns the memory meanwhile.
//! - Two lower layers are public: [`raw`] is the OpenCL headers one to one, and [`abi`] is the
//!   flat C ABI that the objects are built on.

#[cfg(not(target_pointer_width = "64"))]
compile_error!("clframe needs a 64-bit target");

pub mod abi;
pub mod kernel_modules;
pub mod library;
pub mod options;
pub mod raw;

mod array;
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
mod program;
mod tool;
mod version;
mod views;

pub use bytemuck::{Pod, Zeroable};

pub use array::{ArrayMapping, DeviceArray, Shape};
pub use classes::*;
pub use data::{
    vector, Complex, Element, Half, KernelField, KernelStruct, Numeric, Ordered, SortKey,
};
pub use error::{Error, Result};
pub use event::{Event, EventProfile};
pub use generated::public::*;
pub use launch::{
    Argument, Arguments, Dimensions, IntoRange, LocalArray, LocalMemory, Null, Range,
};
pub use lend::{Lend, LendElements, LendMut, Pending};
pub use program::DefineValue;
pub use tool::run_tool;
pub use version::Version;
pub use views::{HostMemory, Mapping};

/// The items that [`kernel_struct!`] uses in the user's crate. They may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::data::{
        assert_layout, c_name, declare_struct, name_struct, padding_after, struct_code, Field,
    };
    pub use crate::launch::Encoded;
    pub use std::mem::offset_of;
}

#[cfg(doctest)]
#[doc = include_str!("../tests/compile_errors.md")]
struct CompileErrors;

#[cfg(doctest)]
#[doc = include_str!("../tests/array_errors.md")]
struct ArrayErrors;

#[cfg(doctest)]
#[doc = include_str!("../tests/struct_errors.md")]
struct StructErrors;
