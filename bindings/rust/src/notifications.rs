//! Delivers the runtime's notifications to closures, futures and lent memory.
//!
//! Each of these outlives the call that made it, so it is kept in a table under a number, its
//! token, which the runtime names in its notifications. One thread takes the notifications. It
//! wakes futures and frees lent memory itself, but passes closures on to a second thread, so that a
//! closure may block on a future. Both threads start when first needed, and neither keeps the
//! process alive.

use crate::abi::{self, clf_notification, clf_token, Frame};
use crate::error::{refusal, Result};
use crate::glue::{elements_of, text_of};
use crate::ExecutionStatus;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{mpsc, Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;
use std::{mem, process, thread};

/// A user's closure, wrapped so that all kinds of callback take both a status and a message.
pub(crate) struct Callback(Box<Closure>);
type Closure = dyn FnMut(i32, &str) + Send;

impl Callback {
    pub(crate) fn plain(closure: impl FnOnce() + Send + 'static) -> Self {
        Self::status(|_| closure())
    }

    pub(crate) fn status(closure: impl FnOnce(ExecutionStatus) + Send + 'static) -> Self {
        let mut closure = Some(closure);
        Self(Box::new(move |status, _| {
            if let Some(closure) = closure.take() {
                closure(ExecutionStatus(status));
            }
        }))
    }

    pub(crate) fn message(mut closure: impl FnMut(&str) + Send + 'static) -> Self {
        Self(Box::new(move |_, message| closure(message)))
    }

    pub(crate) fn register(callback: impl Into<Option<Self>>) -> Result<Registration> {
        match callback.into() {
            Some(callback) => Registration::new(Entry::Closure(Arc::new(Mutex::new(callback)))),
            None => Ok(Registration(0)),
        }
    }
}

/// A future's state or a loan's memory, which the table keeps alive until the runtime is done with
/// its token.
pub(crate) trait Listener: Send + Sync {
    /// Gets a command's final status. This runs on the thread that takes the notifications, so it
    /// must not wait for another one.
    fn notify(&self, _status: i32) {}
}

#[derive(Clone)]
enum Entry {
    Closure(Arc<Mutex<Callback>>),
    Listener(Arc<dyn Listener>),
}

type Job = Box<dyn FnOnce() + Send>;

struct Table {
    entries: BTreeMap<clf_token, Entry>,
    last_token: clf_token,
    draining: bool,
    jobs: Option<mpsc::Sender<Job>>,
}

static TABLE: Mutex<Table> =
    Mutex::new(Table { entries: BTreeMap::new(), last_token: 0, draining: false, jobs: None });
/// The id of the process that started the two threads, or 0. A forked child has another id.
static PROCESS: AtomicU32 = AtomicU32::new(0);

/// Locks a mutex even if it is poisoned. A panic under these locks can only come from a user's
/// closure, which leaves none of this module's data half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Locks the table. In a forked child, the thread that held the lock may no longer exist, and
/// waiting would hang: this then gives `None`.
fn table() -> Option<MutexGuard<'static, Table>> {
    match TABLE.try_lock() {
        Ok(table) => Some(table),
        Err(TryLockError::WouldBlock) if is_forked() => None,
        Err(_) => Some(lock(&TABLE)),
    }
}

fn is_forked() -> bool {
    let home = PROCESS.load(Ordering::Relaxed);
    home != 0 && home != process::id()
}

fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> Result<()> {
    match thread::Builder::new().name(name.to_owned()).spawn(body) {
        Ok(_) => Ok(()),
        Err(error) => Err(refusal!(CLF_INTERNAL_ERROR, name, "can't start this thread: {error}")),
    }
}

/// An entry in the table, on its way into an operation. Dropping this removes the entry, which is
/// right if the operation fails. After a success, call [`keep`](Self::keep).
pub(crate) struct Registration(clf_token);

impl Registration {
    pub(crate) fn listener(listener: Arc<dyn Listener>) -> Result<Self> {
        Self::new(Entry::Listener(listener))
    }

    fn new(entry: Entry) -> Result<Self> {
        let Some(mut table) = table() else {
            return Err(refusal!(
                CLF_FORKED,
                "clframe",
                "a forked child can't use OpenCL; spawn it"
            ));
        };
        if !table.draining {
            PROCESS.store(process::id(), Ordering::Relaxed);
            spawn("clframe-notify", drain)?;
            table.draining = true;
        }
        if matches!(entry, Entry::Closure(_)) && table.jobs.is_none() {
            let (sender, jobs) = mpsc::channel::<Job>();
            spawn("clframe-callback", move || jobs.into_iter().for_each(contain))?;
            table.jobs = Some(sender);
        }
        table.last_token += 1;
        let token = table.last_token;
        table.entries.insert(token, entry);
        Ok(Self(token))
    }

    pub(crate) fn token(&self) -> clf_token {
        self.0
    }

    /// Leaves the entry in the table until the runtime's last notification for its token.
    pub(crate) fn keep(self) {
        mem::forget(self);
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if self.0 != 0 {
            forget(self.0);
        }
    }
}

fn forget(token: clf_token) {
    // Dropping the entry runs the user's destructors, so the table is unlocked first.
    let entry = table().and_then(|mut table| table.entries.remove(&token));
    drop(entry);
}

/// Runs a user's code and stops its panic, which the panic hook has already reported.
fn contain(code: impl FnOnce()) {
    if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(code)) {
        // Dropping the payload can panic in turn.
        mem::forget(panic::catch_unwind(AssertUnwindSafe(|| drop(payload))));
    }
}

fn drain() {
    loop {
        match take_and_deliver() {
            Ok(()) => {}
            Err(error) if error.code().0 == abi::CLF_EXITING => return,
            // Any other error means that memory has run out. The notifications stay queued for the
            // next try.
            Err(_) => thread::sleep(Duration::from_millis(10)),
        }
    }
}

fn take_and_deliver() -> Result<()> {
    const AN_HOUR: u64 = 3_600_000;
    let frame = Frame::open()?;
    let mut list = abi::clf_span::default();
    // SAFETY: the result has room, and then holds notifications until the frame closes.
    unsafe {
        frame.check(abi::clf_notifications_take(frame.as_ptr(), AN_HOUR, &mut list))?;
        for notification in elements_of::<clf_notification>(list) {
            deliver(notification, text_of(notification.message));
        }
    }
    Ok(())
}

fn deliver(notification: &clf_notification, message: String) {
    let clf_notification { token, flags, status, .. } = *notification;
    let call = flags & abi::CLF_NOTIFY_CALL != 0;
    let mut table = lock(&TABLE);
    let entry = match flags & abi::CLF_NOTIFY_LAST {
        0 => table.entries.get(&token).cloned(),
        _ => table.entries.remove(&token),
    };
    let jobs = table.jobs.clone();
    drop(table);
    match (entry, jobs) {
        (Some(Entry::Closure(callback)), Some(jobs)) => {
            // Sending can't fail, because the callback thread never ends.
            let _ = jobs.send(Box::new(move || {
                if call {
                    contain(|| (lock(&callback).0)(status, &message));
                }
            }));
        }
        (Some(Entry::Listener(listener)), _) => contain(move || {
            if call {
                listener.notify(status);
            }
        }),
        _ => {}
    }
}
