//! Optional parameters.
//!
//! A method with optional parameters has a second form, whose name ends in `_with`. That form's
//! last parameter is a closure that sets them, so these types seldom need to be named.
//!
//! ```
//! # use clframe::{Context, Device, MemFlags};
//! # let context = Context::new(&[Device::preferred()?])?;
//! # let queue = context.create_command_queue()?;
//! let buffer = context.create_buffer_with(64, |o| o.flags(MemFlags::READ_ONLY))?;
//! let filled = queue.fill_buffer_async(&buffer, &[7u8])?;
//! let mut tail = [0u8; 4];
//! queue.read_buffer_with(&buffer, &mut tail, |o| o.offset(60).wait_for(&[&filled]))?;
//! assert_eq!(tail, [7; 4]);
//! # Ok::<(), clframe::Error>(())
//! ```

use crate::glue::WaitList;
use crate::Event;

pub use crate::array::options::*;
pub use crate::generated::options::*;
pub use crate::program::ContextBuild;

macro_rules! wait_list_options {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Default)]
        #[must_use]
        pub struct $name {
            pub(crate) wait_for: WaitList,
        }

        impl $name {
            /// Sets the events that must end before the command starts.
            #[inline]
            pub fn wait_for(mut self, wait_for: &[impl AsRef<Event>]) -> Self {
                self.wait_for = WaitList::of(wait_for);
                self
            }
        }
    )*};
}

wait_list_options! {
    /// The optional parameters of [`Kernel::launch_with`](crate::Kernel::launch_with).
    KernelLaunch;
    /// The optional parameters of [`Mapping::unmap_with`](crate::Mapping::unmap_with).
    MappingUnmap;
    /// The optional parameters of [`DeviceArray::read_with`](crate::DeviceArray::read_with) and the
    /// other reads.
    DeviceArrayRead;
    /// The optional parameters of [`DeviceArray::write_with`](crate::DeviceArray::write_with).
    DeviceArrayWrite;
    /// The optional parameters of [`DeviceArray::fill_with`](crate::DeviceArray::fill_with).
    DeviceArrayFill;
}
