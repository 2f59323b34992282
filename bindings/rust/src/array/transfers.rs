//! Reads, writes and fills device arrays. The compiler has checked the type of the host's elements,
//! so they cross as plain bytes, whose number the runtime checks.

use crate::abi::{self, Frame};
use crate::error::{Error, Result};
use crate::glue::{bytes_of, bytes_of_mut, Loan, Object};
use crate::options::{DeviceArrayFill, DeviceArrayRead, DeviceArrayWrite};
use crate::{DeviceArray, Element, ErrorCode, Event, LendElements, LendMut, Pending};
use std::convert::identity;

const PLAIN_BYTES: abi::clf_element_type = 0;

/// Allocates room for what is read from a device, which may have more memory than the host.
pub(super) fn room_for<T: Element>(count: usize, call: &str) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| {
        let reason = format_args!("the host has no room for {count} elements: read a part");
        Error::new(ErrorCode::OUT_OF_HOST_MEMORY.0, "CL_OUT_OF_HOST_MEMORY", call, reason)
    })
}

impl<T: Element> DeviceArray<T> {
    /// Reads all the elements, in C order.
    pub fn read(&self) -> Result<Vec<T>> {
        self.read_with(identity)
    }

    /// As [`read`](Self::read), with optional parameters.
    pub fn read_with(
        &self,
        configure: impl FnOnce(DeviceArrayRead) -> DeviceArrayRead,
    ) -> Result<Vec<T>> {
        let mut host = room_for(self.size()?, "DeviceArray::read")?;
        self.read_into_with(&mut host, configure)?;
        Ok(host)
    }

    /// Starts to read all the elements. Wait for the result, or await it.
    #[track_caller]
    pub fn read_async(&self) -> Result<Pending<Vec<T>>> {
        self.read_async_with(identity)
    }

    /// As [`read_async`](Self::read_async), with optional parameters.
    #[track_caller]
    pub fn read_async_with(
        &self,
        configure: impl FnOnce(DeviceArrayRead) -> DeviceArrayRead,
    ) -> Result<Pending<Vec<T>>> {
        self.read_into_async_with(room_for(self.size()?, "DeviceArray::read_async")?, configure)
    }

    /// Reads all the elements into a slice, which must have exactly as many.
    pub fn read_into(&self, host: &mut [T]) -> Result<()> {
        self.read_into_with(host, identity)
    }

    /// As [`read_into`](Self::read_into), with optional parameters.
    pub fn read_into_with(
        &self,
        host: &mut [T],
        configure: impl FnOnce(DeviceArrayRead) -> DeviceArrayRead,
    ) -> Result<()> {
        let (options, frame) = (configure(Default::default()), Frame::open()?);
        let (host, events) = (bytes_of_mut(host), options.wait_for.span());
        // SAFETY: the host memory is borrowed for the call, and any bytes are valid elements.
        frame.check(unsafe {
            abi::clf_device_array_read(
                frame.as_ptr(),
                self.as_id(),
                host.data.cast_mut(),
                host.count,
                PLAIN_BYTES,
                events.data.cast(),
                events.count,
            )
        })
    }

    /// Starts to read all the elements into memory of exactly their size, which the result gives
    /// back.
    #[track_caller]
    pub fn read_into_async<M: LendMut + LendElements<T>>(&self, host: M) -> Result<Pending<M>> {
        self.read_into_async_with(host, identity)
    }

    /// As [`read_into_async`](Self::read_into_async), with optional parameters.
    #[track_caller]
    pub fn read_into_async_with<M: LendMut + LendElements<T>>(
        &self,
        host: M,
        configure: impl FnOnce(DeviceArrayRead) -> DeviceArrayRead,
    ) -> Result<Pending<M>> {
        let (options, frame) = (configure(Default::default()), Frame::open()?);
        let (host, events) = (Loan::writable(host)?, options.wait_for.span());
        // SAFETY: the loan keeps the host memory until the command has ended.
        let event = unsafe {
            frame.receive(|result| {
                abi::clf_device_array_read_async(
                    frame.as_ptr(),
                    self.as_id(),
                    host.bytes.data.cast_mut(),
                    host.bytes.count,
                    host.token(),
                    PLAIN_BYTES,
                    events.data.cast(),
                    events.count,
                    result,
                )
            })
        }?;
        Ok(host.until(event))
    }

    /// Writes all the elements from a slice, which must have exactly as many.
    pub fn write(&self, host: &[T]) -> Result<()> {
        self.write_with(host, identity)
    }

    /// As [`write`](Self::write), with optional parameters.
    pub fn write_with(
        &self,
        host: &[T],
        configure: impl FnOnce(DeviceArrayWrite) -> DeviceArrayWrite,
    ) -> Result<()> {
        let (options, frame) = (configure(Default::default()), Frame::open()?);
        let (host, events) = (bytes_of(host), options.wait_for.span());
        // SAFETY: the host memory is borrowed for the call.
        frame.check(unsafe {
            abi::clf_device_array_write(
                frame.as_ptr(),
                self.as_id(),
                host.data,
                host.count,
                PLAIN_BYTES,
                events.data.cast(),
                events.count,
            )
        })
    }

    /// Starts to write all the elements from memory of exactly their size, which the result gives
    /// back.
    #[track_caller]
    pub fn write_async<M: LendElements<T>>(&self, host: M) -> Result<Pending<M>> {
        self.write_async_with(host, identity)
    }

    /// As [`write_async`](Self::write_async), with optional parameters.
    #[track_caller]
    pub fn write_async_with<M: LendElements<T>>(
        &self,
        host: M,
        configure: impl FnOnce(DeviceArrayWrite) -> DeviceArrayWrite,
    ) -> Result<Pending<M>> {
        let (options, frame) = (configure(Default::default()), Frame::open()?);
        let (host, events) = (Loan::readable(host)?, options.wait_for.span());
        // SAFETY: the loan keeps the host memory until the command has ended.
        let event = unsafe {
            frame.receive(|result| {
                abi::clf_device_array_write_async(
                    frame.as_ptr(),
                    self.as_id(),
                    host.bytes.data,
                    host.bytes.count,
                    host.token(),
                    PLAIN_BYTES,
                    events.data.cast(),
                    events.count,
                    result,
                )
            })
        }?;
        Ok(host.until(event))
    }

    /// Sets every element to a value. The call does not wait for it.
    pub fn fill(&self, value: T) -> Result<()> {
        self.fill_with(value, identity)
    }

    /// As [`fill`](Self::fill), with optional parameters.
    pub fn fill_with(
        &self,
        value: T,
        configure: impl FnOnce(DeviceArrayFill) -> DeviceArrayFill,
    ) -> Result<()> {
        let (options, frame) = (configure(Default::default()), Frame::open()?);
        let (value, events) = (value.encode(), options.wait_for.span());
        // SAFETY: the value is borrowed for the call.
        frame.check(unsafe {
            abi::clf_device_array_fill(
                frame.as_ptr(),
                self.as_id(),
                value.code,
                value.value,
                events.data.cast(),
                events.count,
            )
        })
    }

    /// As [`fill`](Self::fill), with an event.
    #[track_caller]
    pub fn fill_async(&self, value: T) -> Result<Event> {
        self.fill_async_with(value, identity)
    }

    /// As [`fill_async`](Self::fill_async), with optional parameters.
    #[track_caller]
    pub fn fill_async_with(
        &self,
        value: T,
        configure: impl FnOnce(DeviceArrayFill) -> DeviceArrayFill,
    ) -> Result<Event> {
        let (options, frame) = (configure(Default::default()), Frame::open()?);
        let (value, events) = (value.encode(), options.wait_for.span());
        // SAFETY: the value is borrowed for the call.
        unsafe {
            frame.receive(|result| {
                abi::clf_device_array_fill_async(
                    frame.as_ptr(),
                    self.as_id(),
                    value.code,
                    value.value,
                    events.data.cast(),
                    events.count,
                    result,
                )
            })
        }
    }
}
