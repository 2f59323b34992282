//! Host memory and mappings: the objects whose bytes the host can read and write directly.

use crate::abi::{self, clf_id, Frame};
use crate::error::{refusal, Result};
use crate::glue::{class, FromFlat, Object, Origin};
use crate::lend::lend_shared;
use crate::options::MappingUnmap;
use crate::{Event, Lend, LendElements, LendMut};
use bytemuck::Pod;
use std::any::type_name;
use std::convert::identity;
use std::mem::{align_of, size_of, size_of_val};
use std::ptr::{self, NonNull};

class! {
    /// Host memory that clframe allocates, either ordinary or pinned for fast transfers. It is
    /// aligned to a page by default, and starts as zeros.
    ///
    /// An `_async` transfer takes the `HostMemory` itself. A blocking one takes a slice of it.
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
    /// A command or another mapping can change the same bytes at any time, which the compiler can't
    /// see. So copying in and out is safe, and borrowing the bytes is not. If the mapping comes
    /// from an `_async` command, each access blocks until that command has ended. An async task
    /// should await [`event`](Self::event) first.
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
    /// Borrows the memory as a slice. Fails unless its size and alignment suit `T`.
    pub fn as_slice<T: Pod>(&self) -> Result<&[T]> {
        let elements = View::of(self.as_id())?.elements("HostMemory::as_slice")?;
        // SAFETY: the bytes last as long as the id, and a command can write them only while it owns
        // `self`.
        Ok(unsafe { &*elements })
    }

    /// Borrows the memory as a mutable slice. Fails unless its size and alignment suit `T`.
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

    /// Borrows the mapped bytes as a slice. Fails unless their size and alignment suit `T`.
    ///
    /// # Safety
    ///
    /// While the slice lives, no command and no other mapping may write these bytes.
    pub unsafe fn as_slice<T: Pod>(&self) -> Result<&[T]> {
        let elements = View::of(self.as_id())?.elements("Mapping::as_slice")?;
        // SAFETY: the bytes last as long as the id, and the caller rules out writers.
        Ok(unsafe { &*elements })
    }

    /// Borrows the mapped bytes as a mutable slice. Fails if they are mapped for reading only.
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

    /// Unmaps the memory, on the queue that mapped it. Dropping the mapping does the same, but
    /// can't report an error.
    pub fn unmap(self) -> Result<()> {
        self.unmap_with(identity)
    }

    /// As [`unmap`](Self::unmap), with optional parameters.
    pub fn unmap_with(self, configure: impl FnOnce(MappingUnmap) -> MappingUnmap) -> Result<()> {
        let (frame, options) = (Frame::open()?, configure(MappingUnmap::default()));
        let wait_for = options.wait_for.span();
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
        let wait_for = options.wait_for.span();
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

        impl<T> LendElements<T> for $name {}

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
