//! Frames, the scratch memory of flat calls. A frame allocates by moving a cursor on one of the
//! runtime's stacks, and calls the runtime only when that stack must grow.

use super::{
    clf_frame, clf_frame_acquire, clf_frame_allocate, clf_frame_release, clf_frame_rewind,
};
use crate::error::{refusal, Error, Result};
use bytemuck::Zeroable;
use std::alloc::Layout;
use std::cell::Cell;
use std::fmt;
use std::ptr::{self, NonNull};
use std::slice;

/// A stack that a thread keeps between frames, so that opening the next one needs no lock.
struct Spare(Cell<Option<NonNull<clf_frame>>>);

impl Drop for Spare {
    fn drop(&mut self) {
        if let Some(stack) = self.0.take() {
            // SAFETY: no frame uses a spare stack.
            unsafe { clf_frame_release(stack.as_ptr()) };
        }
    }
}

thread_local! {
    static SPARE: Spare = const { Spare(Cell::new(None)) };
}

#[cold]
fn acquire() -> Result<NonNull<clf_frame>> {
    let mut stack = ptr::null_mut();
    // SAFETY: the result has room.
    let status = unsafe { clf_frame_acquire(&mut stack) };
    NonNull::new(stack).ok_or_else(|| Error::from_status(status, "clf_frame_acquire"))
}

/// Scratch memory for calls of the flat ABI, which is freed at once when the frame is dropped.
///
/// Operations put their variable-sized results and their errors in the frame too.
///
/// ```
/// let frame = clframe::abi::Frame::open()?;
/// let sizes = frame.copy(&[640u64, 480])?;
/// for _ in 0..1000 {
///     let inner = frame.nested()?;
///     inner.zeroed::<u8>(4096)?[0] = 1;
/// }
/// assert_eq!(sizes, [640, 480]);
/// # Ok::<(), clframe::Error>(())
/// ```
pub struct Frame<'outer> {
    stack: NonNull<clf_frame>,
    cursor: u64,
    limit: u64,
    /// Whether a nested frame is open. This frame can't allocate meanwhile, because closing the
    /// nested one would free that memory too.
    has_inner: Cell<bool>,
    /// The `has_inner` flag of the enclosing frame. An outermost frame has none, and owns its
    /// stack.
    outer: Option<&'outer Cell<bool>>,
}

impl Frame<'static> {
    /// Opens a frame that is independent of all others.
    #[inline]
    pub fn open() -> Result<Self> {
        let stack = match SPARE.try_with(|spare| spare.0.take()) {
            Ok(Some(stack)) => stack,
            _ => acquire()?,
        };
        Ok(Self::on(stack, None))
    }

    /// Runs an operation that allocates nothing in its frame unless it fails. The operation uses
    /// the thread's spare stack in place, which saves a launch the cost of opening a frame.
    ///
    /// # Safety
    ///
    /// The closure must only call one such operation. In particular, it must open no frame.
    #[inline(always)]
    pub(crate) unsafe fn run(operation: impl FnOnce(*mut clf_frame) -> i32) -> Result<()> {
        let Ok(Some(stack)) = SPARE.try_with(|spare| spare.0.get()) else {
            return Self::run_without_spare(operation);
        };
        // SAFETY: the stack is live, and only this thread uses it.
        let clf_frame { cursor, limit, .. } = unsafe { *stack.as_ptr() };
        match operation(stack.as_ptr()) {
            0 => Ok(()),
            status => Err(Self::error_on_spare(stack, cursor, limit, status)),
        }
    }

    #[cold]
    #[inline(never)]
    fn run_without_spare(operation: impl FnOnce(*mut clf_frame) -> i32) -> Result<()> {
        let frame = Self::open()?;
        frame.check(operation(frame.as_ptr()))
    }

    #[cold]
    fn error_on_spare(stack: NonNull<clf_frame>, cursor: u64, limit: u64, status: i32) -> Error {
        SPARE.with(|spare| spare.0.set(None));
        Self { stack, cursor, limit, has_inner: Cell::new(false), outer: None }.take_error(status)
    }
}

// Each allocation is memory of its own, so the borrows that come from `&self` don't overlap.
#[allow(clippy::mut_from_ref)]
impl<'outer> Frame<'outer> {
    #[inline]
    fn on(stack: NonNull<clf_frame>, outer: Option<&'outer Cell<bool>>) -> Self {
        // SAFETY: the stack is live, and only this thread uses it.
        let clf_frame { cursor, limit, .. } = unsafe { *stack.as_ptr() };
        Self { stack, cursor, limit, has_inner: Cell::new(false), outer }
    }

    #[inline]
    fn require_innermost(&self) -> Result<()> {
        if self.has_inner.get() {
            return Err(refusal!(
                CLF_FRAME_ORDER,
                "Frame",
                "a frame inside this one is still open"
            ));
        }
        Ok(())
    }

    /// Opens a frame inside this one, which can't allocate until the new one is dropped.
    #[inline]
    pub fn nested(&self) -> Result<Frame<'_>> {
        self.require_innermost()?;
        self.has_inner.set(true);
        Ok(Frame::on(self.stack, Some(&self.has_inner)))
    }

    /// Gives the pointer that an operation takes as its first argument. The operation's results
    /// then live in the innermost open frame.
    #[inline]
    pub fn as_ptr(&self) -> *mut clf_frame {
        self.stack.as_ptr()
    }

    /// Allocates uninitialised memory that lasts as long as the frame.
    #[inline]
    pub fn allocate(&self, layout: Layout) -> Result<NonNull<u8>> {
        self.require_innermost()?;
        // SAFETY: the stack is live, and nothing else refers to it during this call.
        let stack = unsafe { &mut *self.as_ptr() };
        // Addresses and a layout's size are below 2^63, so these sums can't overflow.
        let mask = layout.align() as u64 - 1;
        let start = (stack.cursor + mask) & !mask;
        let end = start + layout.size() as u64;
        match NonNull::new(start as *mut u8) {
            Some(memory) if end <= stack.limit => {
                stack.cursor = end;
                Ok(memory)
            }
            _ => self.grow(layout),
        }
    }

    #[cold]
    fn grow(&self, layout: Layout) -> Result<NonNull<u8>> {
        // Asking for a byte at least rules out a null result.
        let (size, alignment) = (layout.size().max(1) as u64, layout.align() as u64);
        let mut memory = ptr::null_mut();
        // SAFETY: the stack is live, and the result has room.
        self.check(unsafe { clf_frame_allocate(self.as_ptr(), size, alignment, &mut memory) })?;
        NonNull::new(memory.cast())
            .ok_or_else(|| refusal!(CLF_INTERNAL_ERROR, "clf_frame_allocate", "gave no memory"))
    }

    #[inline]
    pub(crate) fn allocate_array<T>(&self, count: usize) -> Result<*mut T> {
        let layout = Layout::array::<T>(count).map_err(|_| {
            let size = std::mem::size_of::<T>();
            refusal!(CLF_INVALID_ARGUMENT, "Frame", "{count} elements of {size} bytes are too many")
        })?;
        Ok(self.allocate(layout)?.as_ptr().cast())
    }

    /// Allocates `count` elements that are all zero.
    #[inline]
    pub fn zeroed<T: Zeroable + Copy>(&self, count: usize) -> Result<&mut [T]> {
        let start = self.allocate_array::<T>(count)?;
        // SAFETY: the memory is new, aligned and large enough, and zeros are valid elements.
        unsafe {
            start.write_bytes(0, count);
            Ok(slice::from_raw_parts_mut(start, count))
        }
    }

    /// Allocates a copy of the elements.
    #[inline]
    pub fn copy<T: Copy>(&self, elements: &[T]) -> Result<&mut [T]> {
        let start = self.allocate_array::<T>(elements.len())?;
        // SAFETY: the memory is new, aligned and large enough.
        unsafe {
            start.copy_from_nonoverlapping(elements.as_ptr(), elements.len());
            Ok(slice::from_raw_parts_mut(start, elements.len()))
        }
    }

    /// Turns the status of the last operation that used this frame into a result.
    #[inline]
    pub fn check(&self, status: i32) -> Result<()> {
        if status == 0 {
            Ok(())
        } else {
            Err(self.take_error(status))
        }
    }

    #[cold]
    fn take_error(&self, status: i32) -> Error {
        // SAFETY: closing a frame clears the error, so one that is set is in an open frame.
        unsafe {
            match ptr::replace(ptr::addr_of_mut!((*self.as_ptr()).error), ptr::null()).as_ref() {
                Some(error) if error.code == status => Error::from_flat(error),
                _ => Error::from_status(status, "clframe"),
            }
        }
    }
}

impl Drop for Frame<'_> {
    #[inline]
    fn drop(&mut self) {
        let stack = self.as_ptr();
        // SAFETY: the stack is live, and all that was allocated since `cursor` borrowed `self`.
        unsafe {
            if (*stack).limit == self.limit {
                (*stack).cursor = self.cursor;
            } else {
                clf_frame_rewind(stack, self.cursor);
            }
            (*stack).error = ptr::null();
        }
        if let Some(outer) = self.outer {
            outer.set(false);
            return;
        }
        let surplus = SPARE.try_with(|spare| spare.0.replace(Some(self.stack)));
        if let Some(stack) = surplus.unwrap_or(Some(self.stack)) {
            // SAFETY: no frame uses that stack any more.
            unsafe { clf_frame_release(stack.as_ptr()) };
        }
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Frame").finish_non_exhaustive()
    }
}
