//! Typed device arrays. The methods that name no element type are generated.

mod algorithms;
mod images;
mod making;
mod mapping;
pub(crate) mod options;
mod shape;
mod transfers;

pub use mapping::ArrayMapping;
pub use shape::Shape;

use crate::abi::{self, Frame};
use crate::error::{refusal, Result};
use crate::glue::{object, Handle, Object, Owner, Seal};
use crate::launch::{Argument, Encoded};
use crate::{Buffer, Element, MemObject};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Bound, Deref, RangeBounds};

/// Elements of type `T` in device memory, with a shape and a queue.
///
/// Reads, writes, fills and copies take only `T`, and run in order on the array's queue. A launch
/// checks `T` against the kernel's parameter. The array dereferences to a [`Buffer`] of exactly its
/// bytes, so it goes wherever a buffer goes.
///
/// ```
/// # use clframe::{Context, Device};
/// # let queue = Context::new(&[Device::preferred()?])?.create_command_queue()?;
/// let grid = queue.array_from(&[1, 2, 3, 4, 5, 6])?.reshape(&[3, 2])?;
/// grid.slice(1..)?.fill(0)?;
/// assert_eq!(grid.read()?, [1, 2, 0, 0, 0, 0]);
/// # Ok::<(), clframe::Error>(())
/// ```
pub struct DeviceArray<T: Element>(Buffer, PhantomData<fn() -> T>);

object!(DeviceArray<T>, type_name, shape);

impl<T: Element> DeviceArray<T> {
    /// Returns a part of the first axis, which shares the memory.
    #[track_caller]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Self> {
        // Larger numbers would mean something else to the runtime, and no axis is that long.
        let checked = |index: usize, added: u64| match (index as u64).checked_add(added) {
            Some(sum) if sum < abi::CLF_WHOLE => Ok(sum),
            _ => Err(refusal!(
                CLF_OUT_OF_BOUNDS,
                "DeviceArray::slice",
                "no array has the index {index}"
            )),
        };
        let start = match range.start_bound() {
            Bound::Included(&first) => checked(first, 0)?,
            Bound::Excluded(&before) => checked(before, 1)?,
            Bound::Unbounded => 0,
        };
        let stop = match range.end_bound() {
            Bound::Included(&last) => checked(last, 1)?,
            Bound::Excluded(&after) => checked(after, 0)?,
            Bound::Unbounded => abi::CLF_WHOLE,
        };
        let frame = Frame::open()?;
        // SAFETY: the runtime checks the id and the range.
        unsafe {
            frame.receive(|result| {
                abi::clf_device_array_slice(frame.as_ptr(), self.as_id(), start, stop, result)
            })
        }
    }

    /// Returns the same bytes as elements of another type. The last axis grows or shrinks to fit.
    #[track_caller]
    pub fn view<U: Element>(&self) -> Result<DeviceArray<U>> {
        let (element, frame) = (U::element_type(), Frame::open()?);
        // SAFETY: the runtime checks the id and the type.
        unsafe {
            frame.receive(|result| {
                abi::clf_device_array_view(frame.as_ptr(), self.as_id(), element, result)
            })
        }
    }
}

impl<T: Element> Argument for DeviceArray<T> {
    #[inline]
    fn encode(&self) -> Encoded<'_> {
        self.0.encode()
    }
}

impl<T: Element> Owner for DeviceArray<T> {
    #[inline]
    fn from_handle(handle: Handle, seal: Seal) -> Self {
        Self(Buffer::from_handle(handle, seal), PhantomData)
    }

    fn into_handle(self) -> Handle {
        self.0.into_handle()
    }

    #[inline]
    fn handle(&self) -> &Handle {
        self.0.handle()
    }
}

impl<T: Element> Deref for DeviceArray<T> {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.0
    }
}

impl<T: Element> AsRef<Buffer> for DeviceArray<T> {
    fn as_ref(&self) -> &Buffer {
        &self.0
    }
}

impl<T: Element> AsRef<MemObject> for DeviceArray<T> {
    fn as_ref(&self) -> &MemObject {
        &self.0
    }
}

impl<T: Element> Clone for DeviceArray<T> {
    /// Makes another reference to the same array. [`copy`](Self::copy) copies the elements.
    #[track_caller]
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: Element> PartialEq for DeviceArray<T> {
    /// Whether both are references to the same array. It does not compare elements.
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Element> Eq for DeviceArray<T> {}

impl<T: Element> Hash for DeviceArray<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
