//! Makes device arrays.

use crate::abi::{self, Frame};
use crate::glue::{bytes_of, Object};
use crate::options::{BufferAsArray, CommandQueueArrayFrom, CommandQueueCreateArray};
use crate::{Buffer, CommandQueue, DeviceArray, Element, Result, Shape};
use std::convert::identity;
use std::ptr;

impl CommandQueue {
    /// Makes an array with one axis that holds a copy of the elements.
    #[track_caller]
    pub fn array_from<T: Element>(&self, host: &[T]) -> Result<DeviceArray<T>> {
        self.array_from_with(host, identity)
    }

    /// As [`array_from`](Self::array_from), with optional parameters such as the shape.
    #[track_caller]
    pub fn array_from_with<T: Element>(
        &self,
        host: &[T],
        configure: impl FnOnce(CommandQueueArrayFrom) -> CommandQueueArrayFrom,
    ) -> Result<DeviceArray<T>> {
        let (options, one_axis) = (configure(Default::default()), [host.len()]);
        let shape = options.shape.as_deref().unwrap_or(&one_axis);
        let (host, element, frame) = (bytes_of(host), T::element_type(), Frame::open()?);
        // SAFETY: the host memory and the shape have the lengths that go with them.
        unsafe {
            frame.receive(|result| {
                abi::clf_command_queue_array_from(
                    frame.as_ptr(),
                    self.as_id(),
                    host.data,
                    host.count,
                    element,
                    shape.as_ptr().cast(),
                    shape.len() as u64,
                    options.flags.0,
                    options.pool.id(),
                    result,
                )
            })
        }
    }

    /// Makes an array whose elements may have any values, for a kernel to write.
    #[track_caller]
    pub fn create_array<T: Element>(&self, shape: impl Shape) -> Result<DeviceArray<T>> {
        self.create_array_with(shape, identity)
    }

    /// As [`create_array`](Self::create_array), with optional parameters such as a pool.
    #[track_caller]
    pub fn create_array_with<T: Element>(
        &self,
        shape: impl Shape,
        configure: impl FnOnce(CommandQueueCreateArray) -> CommandQueueCreateArray,
    ) -> Result<DeviceArray<T>> {
        let (options, shape) = (configure(Default::default()), shape.axes());
        let (element, frame) = (T::element_type(), Frame::open()?);
        // SAFETY: the shape has the length that goes with it.
        unsafe {
            frame.receive(|result| {
                abi::clf_command_queue_create_array(
                    frame.as_ptr(),
                    self.as_id(),
                    element,
                    shape.as_ptr().cast(),
                    shape.len() as u64,
                    options.flags.0,
                    options.pool.id(),
                    result,
                )
            })
        }
    }

    /// Makes an array of zeros.
    #[track_caller]
    pub fn zeros<T: Element>(&self, shape: impl Shape) -> Result<DeviceArray<T>> {
        self.zeros_with(shape, identity)
    }

    /// As [`zeros`](Self::zeros), with optional parameters such as a pool.
    #[track_caller]
    pub fn zeros_with<T: Element>(
        &self,
        shape: impl Shape,
        configure: impl FnOnce(CommandQueueCreateArray) -> CommandQueueCreateArray,
    ) -> Result<DeviceArray<T>> {
        self.full_with(shape, T::zeroed(), configure)
    }

    /// Makes an array in which every element has this value.
    #[track_caller]
    pub fn full<T: Element>(&self, shape: impl Shape, value: T) -> Result<DeviceArray<T>> {
        self.full_with(shape, value, identity)
    }

    /// As [`full`](Self::full), with optional parameters such as a pool.
    #[track_caller]
    pub fn full_with<T: Element>(
        &self,
        shape: impl Shape,
        value: T,
        configure: impl FnOnce(CommandQueueCreateArray) -> CommandQueueCreateArray,
    ) -> Result<DeviceArray<T>> {
        let (options, shape) = (configure(Default::default()), shape.axes());
        let (value, element, frame) = (value.encode(), T::element_type(), Frame::open()?);
        // SAFETY: the shape has the length that goes with it, and the value is borrowed.
        unsafe {
            frame.receive(|result| {
                abi::clf_command_queue_full_array(
                    frame.as_ptr(),
                    self.as_id(),
                    element,
                    shape.as_ptr().cast(),
                    shape.len() as u64,
                    value.code,
                    value.value,
                    options.flags.0,
                    options.pool.id(),
                    result,
                )
            })
        }
    }
}

impl Buffer {
    /// Makes an array with one axis over the buffer's bytes, which must be whole elements. The
    /// array shares the memory, and its own operations run on `queue`.
    #[track_caller]
    pub fn as_array<T: Element>(&self, queue: &CommandQueue) -> Result<DeviceArray<T>> {
        self.as_array_with(queue, identity)
    }

    /// As [`as_array`](Self::as_array), with a shape or an offset.
    #[track_caller]
    pub fn as_array_with<T: Element>(
        &self,
        queue: &CommandQueue,
        configure: impl FnOnce(BufferAsArray) -> BufferAsArray,
    ) -> Result<DeviceArray<T>> {
        let options = configure(Default::default());
        // Only a shape that is left out is null. One with no axes stands for one element.
        let (shape, axes) = match &options.shape {
            Some(shape) => (shape.as_ptr().cast(), shape.len() as u64),
            None => (ptr::null(), 0),
        };
        let (offset, element, frame) = (options.offset as u64, T::element_type(), Frame::open()?);
        // SAFETY: the shape has the length that goes with it.
        unsafe {
            frame.receive(|result| {
                abi::clf_buffer_as_array(
                    frame.as_ptr(),
                    self.as_id(),
                    queue.as_id(),
                    element,
                    shape,
                    axes,
                    offset,
                    result,
                )
            })
        }
    }
}
