//! Loans: host memory that the driver goes on using after a call has returned.
//!
//! A borrow can't protect such memory, since `mem::forget` ends a borrow without running any code.
//! So the call takes the memory by value. A transfer's [`Pending`] owns it, and the runtime need
//! not know. Only if the `Pending` is dropped early does the memory go to the table of tokens, until
//! the runtime says that the command has ended. Memory that an object uses goes there at once.

use crate::abi::{self, clf_span, clf_token, Frame};
use crate::error::{refusal, Result};
use crate::glue::Object;
use crate::notifications::{Listener, Registration};
use crate::Event;
use bytemuck::Pod;
use std::cell::UnsafeCell;
use std::fmt;
use std::future::Future;
use std::mem::{self, size_of_val};
use std::pin::Pin;
use std::ptr;
use std::sync::Arc;
use std::task::{ready, Context, Poll};

/// Owned memory that a driver can read after a call has returned.
///
/// # Safety
///
/// The bytes that [`lend`](Self::lend) gives must stay readable, on any thread, until the value
/// is next used, moved or dropped.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be lent to the driver past the call",
    note = "pass an owner of plain data, such as a `Vec`, `HostMemory` or an `Arc` of one"
)]
pub unsafe trait Lend: Send + 'static {
    /// Gives the bytes that the driver may read.
    fn lend(&self) -> Result<*const [u8]>;
}

/// Owned memory that a driver can also write after a call has returned.
///
/// # Safety
///
/// As for [`Lend`]. Meanwhile the bytes must also be writable with any values, and safe code must
/// have no reference to them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be lent to the driver to write past the call",
    note = "pass the only owner of plain data, such as a `Vec` or `HostMemory`; \
            an `_async` transfer gives it back when it is awaited"
)]
pub unsafe trait LendMut: Lend {
    /// Gives the bytes that the driver may write.
    fn lend_mut(&mut self) -> Result<*mut [u8]>;
}

/// Owned memory that may stand for the elements of a [`DeviceArray<T>`](crate::DeviceArray): an
/// owner of `T`, or one of plain bytes such as [`HostMemory`](crate::HostMemory).
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not own elements of type `{T}`",
    note = "pass an owner of the array's element type, such as a `Vec<{T}>`, or use `view()`"
)]
pub trait LendElements<T>: Lend {}

fn bytes<T: Pod>(elements: &[T]) -> *const [u8] {
    ptr::slice_from_raw_parts(elements.as_ptr().cast(), size_of_val(elements))
}

fn bytes_mut<T: Pod>(elements: &mut [T]) -> *mut [u8] {
    let size = size_of_val(elements);
    ptr::slice_from_raw_parts_mut(elements.as_mut_ptr().cast(), size)
}

macro_rules! lend_elements {
    (read [$($generics:tt)*] $owner:ty) => {
        // SAFETY: the value keeps its elements alive, and they are plain data.
        unsafe impl<T: Pod + Send + Sync, $($generics)*> Lend for $owner {
            fn lend(&self) -> Result<*const [u8]> {
                Ok(bytes(&self[..]))
            }
        }

        impl<T: Pod + Send + Sync, $($generics)*> LendElements<T> for $owner {}
    };
    (write [$($generics:tt)*] $owner:ty) => {
        lend_elements!(read [$($generics)*] $owner);

        // SAFETY: the value owns its elements alone, so nothing else can refer to them.
        unsafe impl<T: Pod + Send + Sync, $($generics)*> LendMut for $owner {
            fn lend_mut(&mut self) -> Result<*mut [u8]> {
                Ok(bytes_mut(&mut self[..]))
            }
        }
    };
}

lend_elements!(write [] Vec<T>);
lend_elements!(write [] Box<[T]>);
lend_elements!(write [const N: usize] [T; N]);
lend_elements!(read [] Arc<[T]>);
lend_elements!(read [] &'static [T]);

/// Implements `Lend` for an `Arc` of a type whose bytes can't be moved or freed through a shared
/// reference.
macro_rules! lend_shared {
    ([$($generics:tt)*] $owner:ty) => {
        // SAFETY: this reference keeps the bytes alive, and the others can't free or move them.
        unsafe impl<$($generics)*> $crate::Lend for std::sync::Arc<$owner> {
            fn lend(&self) -> $crate::Result<*const [u8]> {
                (**self).lend()
            }
        }
    };
}
pub(crate) use lend_shared;

lend_shared!([T: Pod + Send + Sync] Vec<T>);
lend_shared!([T: Pod + Send + Sync, const N: usize] [T; N]);

impl<T, M: LendElements<T>> LendElements<T> for Arc<M> where Self: Lend {}

/// Holds lent memory at a fixed address. The table of tokens only keeps a slot alive: its contents
/// are touched by one `Loan`, and later by the `Pending` that the loan turns into.
struct Slot<M>(UnsafeCell<Option<M>>);

// SAFETY: the table's reference to the slot is only ever dropped, so the memory may move to another
// thread, but two threads never use it at once.
unsafe impl<M: Send> Sync for Slot<M> {}

impl<M: Send> Listener for Slot<M> {}

/// Memory that is about to be lent to a command that has an event. If the call fails, dropping the
/// loan frees the memory.
pub(crate) struct Loan<M> {
    pub(crate) bytes: clf_span,
    slot: Arc<Slot<M>>,
}

impl<M: Lend> Loan<M> {
    fn new(memory: M, lend: impl FnOnce(&mut M) -> Result<*const [u8]>) -> Result<Self> {
        let slot = Arc::new(Slot(UnsafeCell::new(None)));
        // SAFETY: nothing else has the slot yet.
        let bytes = lend(unsafe { &mut *slot.0.get() }.insert(memory))?;
        Ok(Self { bytes: clf_span { data: bytes.cast(), count: length(bytes) }, slot })
    }

    pub(crate) fn readable(memory: M) -> Result<Self> {
        Self::new(memory, |memory| memory.lend())
    }

    pub(crate) fn writable(memory: M) -> Result<Self>
    where
        M: LendMut,
    {
        Self::new(memory, |memory| Ok(memory.lend_mut()?.cast_const()))
    }

    /// The token that asks for no notification.
    pub(crate) fn token(&self) -> clf_token {
        0
    }

    /// Completes the loan. The memory stays at least until the command's event ends.
    pub(crate) fn until(self, event: Event) -> Pending<M> {
        Pending { event, slot: Some(self.slot), abandon: |slot, event| keep_until_end(slot, event) }
    }

    /// Changes the loan into one that the runtime ends, for a call that gives no event.
    pub(crate) fn with_token(self) -> Result<TokenLoan> {
        Ok(TokenLoan { bytes: self.bytes, registration: Registration::listener(self.slot)? })
    }
}

/// Memory that is about to be lent for as long as the runtime says, such as to a memory object.
pub(crate) struct TokenLoan {
    pub(crate) bytes: clf_span,
    registration: Registration,
}

impl TokenLoan {
    pub(crate) fn token(&self) -> clf_token {
        self.registration.token()
    }

    /// Completes the loan. The memory stays until the token's last notification.
    pub(crate) fn keep(self) {
        self.registration.keep();
    }
}

/// Has the notification thread free the memory once the command has ended. If that can't be
/// arranged, as in a forked child, the memory is leaked.
fn keep_until_end(slot: Arc<dyn Listener>, event: &Event) {
    let Ok(registration) = Registration::listener(slot.clone()) else {
        return mem::forget(slot);
    };
    // The table now has the only reference, so the user's destructor never runs on this thread.
    drop(slot);
    let token = registration.token();
    registration.keep();
    // SAFETY: the closure is one operation with no result, and the runtime checks the id.
    let _ = unsafe { Frame::run(|frame| abi::clf_event_notify_end(frame, event.as_id(), token)) };
}

// This stands in for `<*const [u8]>::len`, which needs Rust 1.79.
fn length(bytes: *const [u8]) -> u64 {
    ptr::NonNull::new(bytes.cast_mut()).map_or(0, |bytes| bytes.len() as u64)
}

/// A transfer that owns its host memory. [`wait`](Self::wait) or await it to get the memory back.
///
/// Dropping it blocks nothing and cancels nothing: the memory is freed when the command has ended.
///
/// ```
/// # use clframe::{Context, Device};
/// # let context = Context::new(&[Device::preferred()?])?;
/// # let queue = context.create_command_queue()?;
/// # let buffer = context.create_buffer(12)?;
/// queue.write_buffer_async(&buffer, vec![1u32, 2, 3])?;
/// let read = queue.read_buffer_async(&buffer, vec![0u32; 3])?;
/// assert_eq!(read.wait()?, [1, 2, 3]);
/// # Ok::<(), clframe::Error>(())
/// ```
pub struct Pending<M> {
    event: Event,
    /// This is `None` once the memory has been given back.
    slot: Option<Arc<Slot<M>>>,
    /// Calls `keep_until_end`, which needs bounds on `M` that `Drop` can't have.
    abandon: fn(Arc<Slot<M>>, &Event),
}

impl<M> Pending<M> {
    /// The event of the command. A `Pending` can also stand in a wait list itself.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// Waits for the command to end, and gives the memory back. If it failed, the memory is freed.
    pub fn wait(mut self) -> Result<M> {
        self.finish(self.event.wait())
    }

    fn finish(&mut self, outcome: Result<()>) -> Result<M> {
        // The command has ended if the wait succeeded or reports the command's status. After any
        // other error it may still be running, so the memory must be kept.
        let ended =
            outcome.as_ref().map_or_else(|error| error.command_status().is_some(), |()| true);
        let slot = if ended { self.slot.take() } else { None };
        // SAFETY: the driver is done with the memory, and nothing else looks inside the slot.
        let memory = slot.and_then(|slot| unsafe { (*slot.0.get()).take() });
        outcome?;
        memory.ok_or_else(|| {
            refusal!(CLF_CLOSED_OBJECT, "Pending", "it has given its result already")
        })
    }
}

impl<M> Drop for Pending<M> {
    fn drop(&mut self) {
        if let Some(slot) = self.slot.take() {
            (self.abandon)(slot, &self.event);
        }
    }
}

impl<M> Future for Pending<M> {
    type Output = Result<M>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<M>> {
        let outcome = ready!(Pin::new(&mut self.event).poll(context));
        Poll::Ready(self.finish(outcome))
    }
}

impl<M> AsRef<Event> for Pending<M> {
    fn as_ref(&self) -> &Event {
        &self.event
    }
}

impl<M> fmt::Debug for Pending<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Pending").field("event", &self.event).finish_non_exhaustive()
    }
}
