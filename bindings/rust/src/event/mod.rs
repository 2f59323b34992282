//! Events, which are also futures, and the profiling times of their commands.

mod future;
mod wait_list;

pub(crate) use wait_list::WaitList;

use crate::glue::{object, Handle, Owner, Seal, SEAL};
use crate::Result;
use future::Ending;
use std::hash::{Hash, Hasher};
use std::mem::{take, ManuallyDrop};
use std::ptr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// The progress of one command. [`wait`](Self::wait) for it, or await it on any executor.
///
/// Awaiting flushes the command's queue. The first poll waits up to 50 µs for a short command,
/// which saves waking two threads. Dropping an event, awaited or not, cancels nothing.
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
    handle: ManuallyDrop<Handle>,
    /// Owns the id in place of `handle`, once the event has been in a wait list.
    shared: OnceLock<Arc<Handle>>,
    /// Where the future learns of the command's end, if its first poll came too early.
    ending: Option<Arc<Ending>>,
}

object!(Event, command_execution_status);

impl Event {
    /// Gives an owner of this event's own id. That is cheaper than a second id from the runtime.
    #[inline]
    fn share(&self) -> Arc<Handle> {
        // SAFETY: the closure runs once, and from then on `handle` is never dropped or given away.
        self.shared.get_or_init(|| Arc::new(unsafe { ptr::read(&*self.handle) })).clone()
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

impl Drop for Event {
    #[inline]
    fn drop(&mut self) {
        if let Some(ending) = &self.ending {
            ending.forget_task();
        }
        if self.shared.get_mut().is_none() {
            drop(take(&mut *self.handle));
        }
    }
}

impl Owner for Event {
    #[inline]
    fn from_handle(handle: Handle, _: Seal) -> Self {
        Self { handle: ManuallyDrop::new(handle), shared: OnceLock::new(), ending: None }
    }

    fn into_handle(mut self) -> Handle {
        match self.shared.take() {
            None => take(&mut *self.handle),
            Some(shared) => {
                self.handle = ManuallyDrop::default();
                Arc::unwrap_or_clone(shared)
            }
        }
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
        Self::from_handle(Handle::clone(&self.handle), SEAL)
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
