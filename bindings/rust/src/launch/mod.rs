//! Launching kernels. This module only encodes the arguments, and the runtime checks and converts
//! them.

mod argument;
mod range;

pub(crate) use argument::object_argument;
pub use argument::{Argument, Arguments, Encoded, LocalArray, LocalMemory, Null};
pub use range::{Dimensions, IntoRange, Range};

use crate::abi::{self, clf_launch, clf_span, Frame};
use crate::glue::{Handle, Object, Owner, SEAL};
use crate::options::KernelLaunch;
use crate::{CommandQueue, Event, Kernel, Result};
use std::panic::Location;
use std::ptr;

/// # Safety
///
/// As for [`Kernel::launch`], and the header's wait list must be valid.
#[inline(always)]
unsafe fn enqueue(header: clf_launch, arguments: impl Arguments) -> Result<()> {
    // SAFETY: the record is complete, and the caller vouches for the rest.
    let launch = |record| unsafe { Frame::run(|frame| abi::clf_kernel_launch(frame, record)) };
    arguments.with_record(header, launch)
}

/// # Safety
///
/// As for [`enqueue`].
#[inline(always)]
#[track_caller]
unsafe fn enqueue_async(header: clf_launch, arguments: impl Arguments) -> Result<Event> {
    let mut event = 0;
    // SAFETY: the record is complete, and the caller vouches for the rest.
    let launch = |record| unsafe {
        Frame::run(|frame| abi::clf_kernel_launch_async(frame, record, &mut event))
    };
    arguments.with_record(header, launch)?;
    Ok(Event::from_handle(Handle::new(event, Location::caller()), SEAL))
}

impl Kernel {
    /// Sets all the arguments and queues the kernel, as one step that makes no event.
    ///
    /// `range` is a `usize`, an array of up to three, or a [`Range`]. `arguments` is a tuple, or a
    /// slice of `&dyn` [`Argument`]. Each is checked against the kernel's own declaration.
    ///
    /// # Safety
    ///
    /// A kernel can read and write anywhere, and on some devices that includes the host's memory.
    /// With this range and these arguments, it must stay within the memory that it is given, and
    /// leave alone whatever is borrowed from a [`Mapping`](crate::Mapping). Where the driver does
    /// not tell a parameter's type, the argument must be of that type.
    #[inline(always)]
    pub unsafe fn launch<const N: usize>(
        &self,
        queue: &CommandQueue,
        range: impl IntoRange<N>,
        arguments: impl Arguments,
    ) -> Result<()> {
        // SAFETY: the caller vouches for the kernel.
        unsafe { enqueue(self.header(queue, range.into_range(), clf_span::default()), arguments) }
    }

    /// As [`launch`](Self::launch), with optional parameters.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    #[inline(always)]
    pub unsafe fn launch_with<const N: usize>(
        &self,
        queue: &CommandQueue,
        range: impl IntoRange<N>,
        arguments: impl Arguments,
        configure: impl FnOnce(KernelLaunch) -> KernelLaunch,
    ) -> Result<()> {
        let options = configure(KernelLaunch::default());
        let header = self.header(queue, range.into_range(), options.wait_for.span());
        // SAFETY: the options hold the wait list, and the caller vouches for the kernel.
        unsafe { enqueue(header, arguments) }
    }

    /// As [`launch`](Self::launch), with an event.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn launch_async<const N: usize>(
        &self,
        queue: &CommandQueue,
        range: impl IntoRange<N>,
        arguments: impl Arguments,
    ) -> Result<Event> {
        let header = self.header(queue, range.into_range(), clf_span::default());
        // SAFETY: the caller vouches for the kernel.
        unsafe { enqueue_async(header, arguments) }
    }

    /// As [`launch_async`](Self::launch_async), with optional parameters.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    #[inline(always)]
    #[track_caller]
    pub unsafe fn launch_async_with<const N: usize>(
        &self,
        queue: &CommandQueue,
        range: impl IntoRange<N>,
        arguments: impl Arguments,
        configure: impl FnOnce(KernelLaunch) -> KernelLaunch,
    ) -> Result<Event> {
        let options = configure(KernelLaunch::default());
        let header = self.header(queue, range.into_range(), options.wait_for.span());
        // SAFETY: the options hold the wait list, and the caller vouches for the kernel.
        unsafe { enqueue_async(header, arguments) }
    }

    /// Sets all the arguments, for a later command that uses the kernel's current arguments, such
    /// as [`CommandQueue::nd_range_kernel`].
    ///
    /// # Safety
    ///
    /// Where the driver does not tell a parameter's type, the argument must be of that type: the
    /// driver would follow a number that it gets in place of a buffer.
    pub unsafe fn set_arguments(&self, arguments: impl Arguments) -> Result<()> {
        // SAFETY: the caller vouches for the types.
        unsafe { self.set_arguments_from(0, arguments) }
    }

    /// Sets one argument, as [`set_arguments`](Self::set_arguments) sets all of them.
    ///
    /// # Safety
    ///
    /// As for [`set_arguments`](Self::set_arguments).
    pub unsafe fn set_argument(&self, index: u32, value: impl Argument) -> Result<()> {
        // SAFETY: the caller vouches for the type.
        unsafe { self.set_arguments_from(index, (value,)) }
    }

    unsafe fn set_arguments_from(&self, first: u32, arguments: impl Arguments) -> Result<()> {
        // SAFETY: a record has as many types and values as it says, and the values follow it.
        let set = |record: *const clf_launch| unsafe {
            let (types, count) = ((*record).argument_types, (*record).argument_count.into());
            let values = record.add(1).cast();
            Frame::run(|frame| {
                abi::clf_kernel_set_arguments(frame, self.as_id(), first, types, values, count)
            })
        };
        arguments.with_record(clf_launch::default(), set)
    }

    #[inline(always)]
    fn header<const N: usize>(
        &self,
        queue: &CommandQueue,
        range: Range<N>,
        wait_for: clf_span,
    ) -> clf_launch {
        let flag = |present: bool, bit: u32| if present { bit } else { 0 };
        let widen = |sizes: Option<[usize; N]>| {
            std::array::from_fn(|i| {
                sizes.and_then(|sizes| sizes.get(i).copied()).unwrap_or(0) as u64
            })
        };
        clf_launch {
            kernel: self.as_id(),
            queue: queue.as_id(),
            // Anyone can implement `Dimensions<N>`, and a huge `N` must not set the flags' bits.
            shape: N.min(abi::CLF_LAUNCH_DIMENSIONS_MASK as usize) as u32
                | flag(range.local_size.is_some(), abi::CLF_LAUNCH_LOCAL_SIZE)
                | flag(range.offset.is_some(), abi::CLF_LAUNCH_OFFSET)
                | flag(range.rounds_up, abi::CLF_LAUNCH_ROUND_UP)
                | flag(wait_for.count != 0, abi::CLF_LAUNCH_WAIT),
            argument_count: 0,
            argument_types: ptr::null(),
            global_size: widen(Some(range.size)),
            local_size: widen(range.local_size),
            offset: widen(range.offset),
            wait_for: wait_for.data.cast(),
            wait_for_count: wait_for.count,
        }
    }
}
