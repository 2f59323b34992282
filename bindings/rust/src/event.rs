//! Events, which are also futures, and the profiling times of their commands.

use crate::abi::{self, Frame};
use crate::glue::{object, Handle, Object, Owner, Seal, SEAL};
use crate::notifications::{lock, Listener, Registration};
use crate::Result;
use std::future::{Future, IntoFuture};
use std::hash::{Hash, Hasher};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// The progress of one command. [`wait`](Self::wait) for it, or await it on any executor.
///
/// Awaiting flushes the command's queue. Dropping an event, awaited or not, cancels nothing.
///
/// ```
/// # use clframe::{Context, Device};
/// # let context = Context::new(&[Device::preferred()?])?;
/// # let queue = context.create_command_queue()?;
/// # let buffer = context.create_buffer(64)?;
/// # pollster::block_on(async {
/// queue.fill_buffer_async(&buffer, &[0u32])?.await?;
/// # Ok::<(), clframe::Error>(())
/// # })?;
/// # Ok::<(), clframe::Error>(())
/// ```
pub struct Event {
    handle: Handle,
    /// Where the future learns of the command's end. The first poll makes it.
    ending: Option<Arc<Ending>>,
}

object!(Event, command_execution_status);

/// Passes a command's final status from the notification thread to the task that awaits it. The
/// runtime sends that status only after it has waited for the command, so its results are visible.
#[derive(Default)]
struct Ending(Mutex<State>);

#[derive(Default)]
struct State {
    status: Option<i32>,
    waker: Option<Waker>,
}

impl Listener for Ending {
    fn notify(&self, status: i32) {
        let waker = {
            let mut state = lock(&self.0);
            state.status = Some(status);
            state.waker.take()
        };
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl Event {
    fn listen(&self) -> Result<Arc<Ending>> {
        let ending = Arc::new(Ending::default());
        let registration = Registration::listener(ending.clone())?;
        let frame = Frame::open()?;
        // SAFETY: the runtime checks the id.
        frame.check(unsafe {
            abi::clf_event_set_callback(frame.as_ptr(), self.as_id(), registration.token(), 0)
        })?;
        registration.keep();
        Ok(ending)
    }

    /// Tells when the command was queued, submitted, started and ended. The command must have
    /// completed, on a queue with
    /// [`PROFILING_ENABLE`](crate::CommandQueueProperties::PROFILING_ENABLE).
    pub fn profile(&self) -> Result<EventProfile> {
        Ok(EventProfile {
            queued: Duration::from_nanos(self.profiling_command_queued()?),
            submit: Duration::from_nanos(self.profiling_command_submit()?),
            start: Duration::from_nanos(self.profiling_command_start()?),
            end: Duration::from_nanos(self.profiling_command_end()?),
        })
    }
}

/// Turns a command's final status into a result, with the runtime's description of a failure.
fn outcome(status: i32) -> Result<()> {
    if status >= 0 {
        return Ok(());
    }
    let frame = Frame::open()?;
    // SAFETY: the frame is open.
    frame.check(unsafe { abi::clf_event_describe_failure(frame.as_ptr(), status) })
}

impl Future for Event {
    type Output = Result<()>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        let ending = match self.ending.take() {
            Some(ending) => ending,
            None => self.listen()?,
        };
        // Cloning or dropping a waker runs the executor's code, so both happen outside the lock.
        let mut waker = Some(context.waker().clone());
        let mut state = lock(&self.ending.insert(ending).0);
        let status = state.status;
        if status.is_none() {
            std::mem::swap(&mut state.waker, &mut waker);
        }
        drop(state);
        status.map_or(Poll::Pending, |status| Poll::Ready(outcome(status)))
    }
}

impl IntoFuture for &Event {
    type Output = Result<()>;
    type IntoFuture = Event;

    fn into_future(self) -> Event {
        self.clone()
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // A command that never ends must not keep a cancelled task alive.
        let waker = self.ending.as_ref().and_then(|ending| lock(&ending.0).waker.take());
        drop(waker);
    }
}

impl Owner for Event {
    #[inline]
    fn from_handle(handle: Handle, _: Seal) -> Self {
        Self { handle, ending: None }
    }

    fn into_handle(mut self) -> Handle {
        std::mem::take(&mut self.handle)
    }

    #[inline]
    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Clone for Event {
    /// Makes another reference to the same event, which can be awaited on its own.
    #[track_caller]
    fn clone(&self) -> Self {
        Self::from_handle(self.handle.clone(), SEAL)
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

impl Eq for Event {}

impl Hash for Event {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.handle.hash(state);
    }
}

/// The times of a command, each counted from the start of the device's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EventProfile {
    /// When the host put the command in its queue.
    pub queued: Duration,
    /// When the driver passed it to the device.
    pub submit: Duration,
    /// When it began to run.
    pub start: Duration,
    /// When it finished.
    pub end: Duration,
}

impl EventProfile {
    /// How long the command ran.
    pub fn duration(&self) -> Duration {
        self.end.saturating_sub(self.start)
    }
}
