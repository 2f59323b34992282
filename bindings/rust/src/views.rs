//! The objects whose bytes the host can touch.

use crate::abi::{self, clf_id, Frame};
use crate::error::{refusal, Result};
use crate::glue::{class, FromFlat, Object, Origin};
use crate::lend::lend_shared;
use crate::options::MappingUnmap;
use crate::{Event, Lend, LendMut};
use bytemuck::Pod;
use std::any::type_name;
use std::convert::identity;
use std::mem::{align_of, size_of, size_of_val};
use std::ptr::{self, NonNull};

class! {
    /// Aligned host memory that clframe owns and counts, ordinary or pinned. It starts as zeros.
    ///
    /// Give an `_async` transfer the memory itself, and any other a slice of it.
    ///
    /// ```
    /// let mut memory = clframe::HostMemory::allocate(1024)?;
    /// memory.as_mut_slice::<f32>()?.fill(1.5);
    /// assert_eq!(memory.as_slice::<f32>()?, [1.5; 256]);
    /// # Ok::<(), clframe::Error>(())
    /// ```
    unique HostMemory, size, pinned
}

class! {
    /// Device memory that the host can touch, until this is unmapped or dropped.
    ///
    /// A command or another mapping can change the same bytes at any time, which the compiler
    /// can't see. So copying in and out is safe, and borrowing the bytes is not. Each way of
    /// reaching them first waits until an `_async` mapping is ready; a task awaits
    /// [`event`](Self::event) before that.
    unique Mapping, size
}

struct View {
    start: *mut u8,
    size: usize,
    writable: bool,
}

impl FromFlat for View {
    type Flat = abi::clf_view;

    unsafe fn from_flat(view: abi::clf_view, _: Origin) -> Self {
        Self { start: view.data.cast(), size: view.size as usize, writable: view.writable != 0 }
    }
}

impl View {
    fn of(id: clf_id) -> Result<Self> {
        let frame = Frame::open()?;
        // SAFETY: the runtime checks the id, and the result has room.
        unsafe { frame.receive(|result| abi::clf_object_view(frame.as_ptr(), id, result)) }
    }

    fn writable(id: clf_id, call: &str) -> Result<Self> {
        let view = Self::of(id)?;
        if !view.writable {
            return Err(refusal!(
                CLF_INVALID_ARGUMENT,
                call,
                "the memory is mapped for reading only"
            ));
        }
        Ok(view)
    }

    fn elements<T: Pod>(&self, call: &str) -> Result<*mut [T]> {
        let (name, size, alignment) = (type_name::<T>(), size_of::<T>(), align_of::<T>());
        if self.size.checked_rem(size) != Some(0) {
            let total = self.size;
            return Err(refusal!(
                CLF_INVALID_ARGUMENT,
                call,
                "{total} bytes are not a whole number of {name}, which has {size}"
            ));
        }
        let start =
            if self.size == 0 { NonNull::dangling().as_ptr() } else { self.start.cast::<T>() };
        if start as usize % alignment != 0 {
            return Err(refusal!(
                CLF_INVALID_ARGUMENT,
                call,
                "the memory is not aligned to {alignment} bytes, as {name} needs"
            ));
        }
        Ok(ptr::slice_from_raw_parts_mut(start, self.size / size))
    }

    fn range(&self, offset: usize, size: usize, call: &str) -> Result<*mut u8> {
        let total = self.size;
        if offset > total || size > total - offset {
            return Err(refusal!(
                CLF_OUT_OF_BOUNDS,
                call,
                "{size} bytes at offset {offset} don't fit in a mapping of {total}"
            ));
        }
        Ok(self.start.wrapping_add(offset))
    }
}

impl HostMemory {
    /// The memory as elements. Fails unless its size and alignment suit them.
    pub fn as_slice<T: Pod>(&self) -> Result<&[T]> {
        let elements = View::of(self.as_id())?.elements("HostMemory::as_slice")?;
        // SAFETY: the bytes last as long as the id, and a command has them only by owning `self`.
        Ok(unsafe { &*elements })
    }

    /// The memory as elements to change. Fails unless its size and alignment suit them.
    pub fn as_mut_slice<T: Pod>(&mut self) -> Result<&mut [T]> {
        let elements = View::of(self.as_id())?.elements("HostMemory::as_mut_slice")?;
        // SAFETY: as in `as_slice`, and `self` is the only way to the bytes.
        Ok(unsafe { &mut *elements })
    }
}

impl Mapping {
    /// Fills `host` from the mapping, starting `offset` bytes in.
    pub fn read<T: Pod>(&self, offset: usize, host: &mut [T]) -> Result<()> {
        let size = size_of_val(host);
        let source = View::of(self.as_id())?.range(offset, size, "Mapping::read")?;
        // SAFETY: both ranges are in bounds, and whatever bytes arrive are valid elements.
        unsafe { abi::clf_memory_copy(host.as_mut_ptr().cast(), source.cast(), size as u64) };
        Ok(())
    }

    /// Copies `host` into the mapping, starting `offset` bytes in.
    pub fn write<T: Pod>(&mut self, offset: usize, host: &[T]) -> Result<()> {
        const CALL: &str = "Mapping::write";
        let size = size_of_val(host);
        let destination = View::writable(self.as_id(), CALL)?.range(offset, size, CALL)?;
        // SAFETY: both ranges are in bounds, and safe code has no reference into a mapping.
        unsafe { abi::clf_memory_copy(destination.cast(), host.as_ptr().cast(), size as u64) };
        Ok(())
    }

    /// The mapped bytes as elements, with no copy. Fails unless size and alignment suit them.
    ///
    /// # Safety
    ///
    /// While the slice lives, no command and no other mapping may write these bytes.
    pub unsafe fn as_slice<T: Pod>(&self) -> Result<&[T]> {
        let elements = View::of(self.as_id())?.elements("Mapping::as_slice")?;
        // SAFETY: the bytes last as long as the id, and the caller rules out writers.
        Ok(unsafe { &*elements })
    }

    /// As [`as_slice`](Self::as_slice), to change them. Fails if mapped for reading only.
    ///
    /// # Safety
    ///
    /// While the slice lives, no command and no other mapping may read or write these bytes.
    pub unsafe fn as_mut_slice<T: Pod>(&mut self) -> Result<&mut [T]> {
        const CALL: &str = "Mapping::as_mut_slice";
        let elements = View::writable(self.as_id(), CALL)?.elements(CALL)?;
        // SAFETY: the bytes last as long as the id, and the caller rules out other users.
        Ok(unsafe { &mut *elements })
    }

    /// Unmaps on the queue that mapped. Dropping does the same, but can't report an error.
    pub fn unmap(self) -> Result<()> {
        self.unmap_with(identity)
    }

    /// As [`unmap`](Self::unmap), with optional parameters.
    pub fn unmap_with(self, configure: impl FnOnce(MappingUnmap) -> MappingUnmap) -> Result<()> {
        let (frame, options) = (Frame::open()?, configure(MappingUnmap::default()));
        let wait_for = options.wait_list();
        // SAFETY: the options hold the list, and the result may be null.
        frame.check(unsafe { self.enqueue_unmap(&frame, wait_for, ptr::null_mut()) })
    }

    /// As [`unmap`](Self::unmap), with an event.
    #[track_caller]
    pub fn unmap_async(self) -> Result<Event> {
        self.unmap_async_with(identity)
    }

    /// As [`unmap_async`](Self::unmap_async), with optional parameters.
    #[track_caller]
    pub fn unmap_async_with(
        self,
        configure: impl FnOnce(MappingUnmap) -> MappingUnmap,
    ) -> Result<Event> {
        let (frame, options) = (Frame::open()?, configure(MappingUnmap::default()));
        let wait_for = options.wait_list();
        // SAFETY: the options hold the list, and the result has room.
        unsafe { frame.receive(|result| self.enqueue_unmap(&frame, wait_for, result)) }
    }

    unsafe fn enqueue_unmap(
        self,
        frame: &Frame<'_>,
        wait_for: abi::clf_span,
        result: *mut clf_id,
    ) -> i32 {
        let abi::clf_span { data, count } = wait_for;
        // SAFETY: the caller vouches for the pointers, and no slice of `self` is left.
        unsafe { abi::clf_mapping_unmap(frame.as_ptr(), self.as_id(), data.cast(), count, result) }
    }
}

macro_rules! lend_view {
    ($($name:ident),*) => {$(
        // SAFETY: the bytes last as long as the id.
        unsafe impl Lend for $name {
            fn lend(&self) -> Result<*const [u8]> {
                Ok(View::of(self.as_id())?.elements(stringify!($name))?.cast_const())
            }
        }

        // SAFETY: safe code can borrow the bytes only through `self`, if at all.
        unsafe impl LendMut for $name {
            fn lend_mut(&mut self) -> Result<*mut [u8]> {
                View::writable(self.as_id(), stringify!($name))?.elements(stringify!($name))
            }
        }
    )*};
}

lend_view!(HostMemory, Mapping);
lend_shared!([] HostMemory);
