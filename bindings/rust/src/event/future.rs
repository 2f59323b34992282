//! An event as a future.

use super::Event;
use crate::abi::{self, Frame};
use crate::glue::Object;
use crate::notifications::{lock, Listener, Registration};
use crate::Result;
use std::cell::Cell;
use std::future::{Future, IntoFuture};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// How long a first poll asks for the command's status. A notification takes about as long to
/// arrive.
const SPIN: Duration = Duration::from_micros(50);
/// How long a thread does not spin after it has spun in vain. So long commands hold up an executor
/// for a twentieth of its time at most.
const REST: Duration = Duration::from_millis(1);

thread_local! {
    static RESTS_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Passes a command's final status from the notification thread to the task that awaits it. The
/// runtime sends that status only after it has waited for the command, so its results are visible.
#[derive(Default)]
pub(super) struct Ending(Mutex<State>);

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

impl Ending {
    /// Drops the waker: a command that never ends must not keep a cancelled task alive.
    pub(super) fn forget_task(&self) {
        let waker = lock(&self.0).waker.take();
        drop(waker);
    }
}

impl Event {
    /// Flushes the command's queue, and says whether the command has completed.
    fn flush_and_test(&self) -> Result<bool> {
        let frame = Frame::open()?;
        // SAFETY: the list has one id, which the runtime checks, and the result has room.
        unsafe {
            frame.receive(|result| {
                abi::clf_event_wait_within(frame.as_ptr(), &self.as_id(), 1, 0, result)
            })
        }
    }

    /// Gives the command's final status if it has one soon. After an error it gives `None`, since
    /// the runtime's notification then still tells how the command has ended.
    fn spin(&self) -> Option<i32> {
        if self.flush_and_test().ok()? {
            return Some(0);
        }
        let start = Instant::now();
        if RESTS_UNTIL.get().is_some_and(|end| start < end) {
            return None;
        }
        while start.elapsed() < SPIN {
            match self.command_execution_status().ok()?.0 {
                status if status <= 0 => return Some(status),
                // A CPU device may need this core to run the command.
                _ => std::thread::yield_now(),
            }
        }
        RESTS_UNTIL.set(Some(Instant::now() + REST));
        None
    }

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
            None => match self.spin() {
                Some(status) => return Poll::Ready(outcome(status)),
                None => self.listen()?,
            },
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
