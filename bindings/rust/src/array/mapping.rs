//! Mappings that keep their array's element type and shape.

use super::shape::flat_index;
use super::transfers::room_for;
use crate::abi::{self, clf_frame, clf_id, Frame};
use crate::error::{refusal, Result};
use crate::glue::Object;
use crate::options::DeviceArrayMap;
use crate::{DeviceArray, Element, Event, Mapping, Shape};
use std::convert::identity;
use std::marker::PhantomData;
use std::mem::size_of;
use std::{fmt, slice};

type Map =
    unsafe extern "C" fn(*mut clf_frame, clf_id, u64, *const clf_id, u64, *mut clf_id) -> i32;

impl<T: Element> DeviceArray<T> {
    /// Maps the array for reading and writing, until the mapping is unmapped or dropped.
    #[track_caller]
    pub fn map(&self) -> Result<ArrayMapping<T>> {
        self.map_with(identity)
    }

    /// As [`map`](Self::map), with optional parameters.
    #[track_caller]
    pub fn map_with(
        &self,
        configure: impl FnOnce(DeviceArrayMap) -> DeviceArrayMap,
    ) -> Result<ArrayMapping<T>> {
        self.map_by(abi::clf_device_array_map, configure(Default::default()))
    }

    /// Starts to map the array. The mapping's [`event`](ArrayMapping::event) ends when it is ready.
    #[track_caller]
    pub fn map_async(&self) -> Result<ArrayMapping<T>> {
        self.map_async_with(identity)
    }

    /// As [`map_async`](Self::map_async), with optional parameters.
    #[track_caller]
    pub fn map_async_with(
        &self,
        configure: impl FnOnce(DeviceArrayMap) -> DeviceArrayMap,
    ) -> Result<ArrayMapping<T>> {
        self.map_by(abi::clf_device_array_map_async, configure(Default::default()))
    }

    #[track_caller]
    fn map_by(&self, map: Map, options: DeviceArrayMap) -> Result<ArrayMapping<T>> {
        let (shape, frame) = (self.shape()?, Frame::open()?);
        let (flags, events) = (options.flags.0, options.wait_for.span());
        // SAFETY: the options hold the list, and both functions give a mapping.
        let bytes = unsafe {
            frame.receive(|result| {
                map(frame.as_ptr(), self.as_id(), flags, events.data.cast(), events.count, result)
            })
        }?;
        Ok(ArrayMapping { bytes, shape, element: PhantomData })
    }
}

/// The elements of a [`DeviceArray`] where the host can touch them, until this is unmapped or
/// dropped.
///
/// As with a [`Mapping`], another mapping or a command can change the same elements at any time. So
/// copying in and out is safe, and borrowing them is not.
///
/// ```
/// # use clframe::{Context, Device};
/// # let queue = Context::new(&[Device::preferred()?])?.create_command_queue()?;
/// let grid = queue.zeros::<f32>([2, 3])?;
/// let mut mapping = grid.map()?;
/// mapping.set([1, 0], 0.5)?;
/// mapping.unmap()?;
/// assert_eq!(grid.at(1)?.read()?, [0.5, 0.0, 0.0]);
/// # Ok::<(), clframe::Error>(())
/// ```
pub struct ArrayMapping<T: Element> {
    bytes: Mapping,
    shape: Vec<usize>,
    element: PhantomData<fn() -> T>,
}

impl<T: Element> ArrayMapping<T> {
    /// The length of each axis, outermost first.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of elements.
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// The event of the command that maps.
    #[track_caller]
    pub fn event(&self) -> Result<Event> {
        self.bytes.event()
    }

    /// Reads the element at an index, which has a number for each axis.
    pub fn get(&self, index: impl Shape) -> Result<T> {
        let (start, mut value) =
            (flat_index(&self.shape, index.axes(), "ArrayMapping::get")?, T::zeroed());
        self.read(start, slice::from_mut(&mut value))?;
        Ok(value)
    }

    /// Writes the element at an index, which has a number for each axis.
    pub fn set(&mut self, index: impl Shape, value: T) -> Result<()> {
        self.write(flat_index(&self.shape, index.axes(), "ArrayMapping::set")?, &[value])
    }

    /// Fills `host` from the mapping, starting `start` elements in, counted in C order.
    pub fn read(&self, start: usize, host: &mut [T]) -> Result<()> {
        self.bytes.read(self.offset_of(start, host.len(), "ArrayMapping::read")?, host)
    }

    /// Copies `host` into the mapping, starting `start` elements in, counted in C order.
    pub fn write(&mut self, start: usize, host: &[T]) -> Result<()> {
        self.bytes.write(self.offset_of(start, host.len(), "ArrayMapping::write")?, host)
    }

    /// Copies all the elements, in C order.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut host = room_for(self.size(), "ArrayMapping::to_vec")?;
        self.read(0, &mut host)?;
        Ok(host)
    }

    /// Borrows the elements, in C order. Fails if their address lacks the alignment of `T`, as it
    /// may in an array that starts within a buffer.
    ///
    /// # Safety
    ///
    /// While the slice lives, no command and no other mapping may write these elements.
    pub unsafe fn as_slice(&self) -> Result<&[T]> {
        // SAFETY: the caller rules out writers.
        unsafe { self.bytes.as_slice() }
    }

    /// As [`as_slice`](Self::as_slice), for writing. Fails if they are mapped for reading only.
    ///
    /// # Safety
    ///
    /// While the slice lives, no command and no other mapping may read or write these elements.
    pub unsafe fn as_mut_slice(&mut self) -> Result<&mut [T]> {
        // SAFETY: the caller rules out other users.
        unsafe { self.bytes.as_mut_slice() }
    }

    /// Unmaps the elements. Dropping the mapping does the same, but can't report an error.
    pub fn unmap(self) -> Result<()> {
        self.bytes.unmap()
    }

    /// As [`unmap`](Self::unmap), with an event.
    #[track_caller]
    pub fn unmap_async(self) -> Result<Event> {
        self.bytes.unmap_async()
    }

    /// Gives the mapping as plain bytes, which can be lent, or unmapped with a wait list.
    pub fn into_bytes(self) -> Mapping {
        self.bytes
    }

    /// The offset in bytes of a run of elements, which must lie within the mapping.
    fn offset_of(&self, start: usize, count: usize, call: &str) -> Result<usize> {
        let size = self.size();
        if start > size || count > size - start {
            return Err(refusal!(
                CLF_OUT_OF_BOUNDS,
                call,
                "{count} elements from index {start} on don't fit in a mapping of {size}"
            ));
        }
        Ok(start * size_of::<T>())
    }
}

impl<T: Element> fmt::Debug for ArrayMapping<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ArrayMapping");
        fields.field("element", &std::any::type_name::<T>()).field("shape", &self.shape);
        fields.finish_non_exhaustive()
    }
}
