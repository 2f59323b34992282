use crate::support::fake::{assert_clean, say};
use crate::support::*;
use pollster::block_on;
use std::future::Future;
use std::pin::Pin;
use std::sync::{mpsc, Arc};
use std::task::{self, Poll, Wake, Waker};

struct Signal(mpsc::Sender<()>);

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.0.send(()).unwrap();
    }
}

/// Polls once. The receiver gets each wake-up, and ends when the waker is dropped.
fn poll<F: Future + Unpin>(future: &mut F) -> (Poll<F::Output>, mpsc::Receiver<()>) {
    let (sender, receiver) = mpsc::channel();
    let waker = Waker::from(Arc::new(Signal(sender)));
    (Pin::new(future).poll(&mut task::Context::from_waker(&waker)), receiver)
}

isolated! {
    fn futures_end_however_the_driver_runs_commands_and_calls_back() {
        let rig = Rig::new()?;
        let buffer = rig.context.buffer_from(&ramp(4))?;
        for callbacks in ["early", "late", "never", "wrong-status"] {
            for run in ["at-once", "on-flush"] {
                say(&format!("callbacks {callbacks}; run {run}"));
                assert_eq!(block_on(rig.queue.read_buffer_async(&buffer, vec![0.0f32; 4])?)?, ramp(4));
                say("fail-command -5");
                let (host, freed) = watched(ramp(4));
                let error = block_on(rig.queue.read_buffer_async(&buffer, host)?).unwrap_err();
                assert_eq!(error.command_status(), Some(ExecutionStatus(-5)), "{callbacks}, {run}");
                assert!(freed.yet());
            }
        }
    }

    fn a_future_wakes_only_its_latest_waker() {
        let gate = Rig::new()?.context.create_user_event()?;
        let mut future = gate.clone();
        let ((first, stale), (second, latest)) = (poll(&mut future), poll(&mut future));
        assert!(first.is_pending() && second.is_pending());
        gate.set_status(0)?;
        assert_eq!((latest.recv().is_ok(), stale.recv().is_ok()), (true, false));
        assert_eq!(poll(&mut future).0, Poll::Ready(Ok(())));
    }

    fn cancelling_a_wait_lets_go_of_the_task_but_not_of_the_memory() {
        let rig = Rig::new()?;
        let (buffer, (host, freed)) = (rig.context.create_buffer(16)?, watched(ramp(4)));
        say("hold");
        let mut write = rig.queue.write_buffer_async(&buffer, host)?;
        let (outcome, wake_ups) = poll(&mut write);
        drop(write);
        assert!(outcome.is_pending() && wake_ups.recv().is_err() && !freed.yet());
        say("resume");
        eventually("the memory was freed", || freed.yet());
        assert_eq!(rig.read::<f32>(&buffer)?, ramp(4));
    }

    fn polling_a_finished_transfer_again_is_an_error() {
        let rig = Rig::new()?;
        let mut read = rig.queue.read_buffer_async(&rig.context.buffer_from(&[3u8])?, [0u8])?;
        assert_eq!(block_on(&mut read)?, [3]);
        refused(block_on(read), ErrorCode::CLOSED_OBJECT, &["already"]);
    }

    fn a_wait_that_fails_before_the_command_ends_keeps_the_memory() {
        let rig = Rig::new()?;
        let (buffer, (host, freed)) = (rig.context.create_buffer(16)?, watched(ramp(4)));
        say("hold; fail clWaitForEvents 1 -5");
        let error = rig.queue.write_buffer_async(&buffer, host)?.wait().unwrap_err();
        assert_eq!((error.code(), freed.yet()), (ErrorCode::OUT_OF_RESOURCES, false));
        say("resume");
        eventually("the memory was freed", || freed.yet());
    }

    fn a_failed_call_frees_its_memory_and_its_closure_at_once() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(16)?;
        let ((host, host_freed), (captured, closure_freed)) = (watched(ramp(4)), watched(ramp(1)));
        say("fail clEnqueueWriteBuffer 1; fail clCreateContext 1");
        assert!(rig.queue.write_buffer_async(&buffer, host).is_err());
        let keeps = move |_: &str| assert_eq!(std::hint::black_box(&captured).numbers.len(), 1);
        assert!(Context::new_with(&[&rig.device], |o| o.callback(keeps)).is_err());
        assert!(host_freed.yet() && closure_freed.yet());
    }

    fn a_callback_may_wait_for_a_future_on_another_thread() {
        let rig = Rig::new()?;
        let (first, second) = (rig.context.create_user_event()?, rig.context.create_user_event()?);
        let (sender, receiver) = mpsc::channel();
        first.set_callback(move |_| {
            let awaited = second.clone();
            let waiter = std::thread::spawn(move || block_on(awaited));
            second.set_status(0).unwrap();
            sender.send(waiter.join().unwrap()).unwrap();
        })?;
        first.set_status(0)?;
        assert_eq!(receiver.recv(), Ok(Ok(())));
    }

    fn a_destructor_that_panics_does_not_stop_notifications() {
        struct Bomb;
        impl Drop for Bomb {
            fn drop(&mut self) {
                std::panic::panic_any(Payload);
            }
        }
        struct Payload;
        impl Drop for Payload {
            fn drop(&mut self) {
                panic!("the payload panics too");
            }
        }
        unsafe impl Lend for Bomb {
            fn lend(&self) -> Result<*const [u8]> {
                Ok(&[1u8; 4])
            }
        }
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(4)?, rig.gate()?);
        rig.queue.write_buffer_async(&buffer, Bomb)?;
        gate.set_status(0)?;
        assert_eq!(block_on(rig.queue.read_buffer_async(&buffer, [0u8; 4])?)?, [1; 4]);
    }

    fn every_notification_is_a_closure_that_is_dropped_afterwards() {
        let (sender, receiver) = mpsc::channel();
        let report = |what: &'static str| {
            let sender = sender.clone();
            move || sender.send(what.to_owned()).unwrap()
        };
        let errors = sender.clone();
        let on_error = move |text: &str| errors.send(text.to_owned()).unwrap();
        let context = Context::new_with(&[Device::preferred()?], |o| o.callback(on_error))?;
        say("context-error first error");
        say("context-error second error");
        context.create_program_with_source(ADD)?.build_with(|o| o.callback(report("built")))?;
        context.create_buffer(4)?.set_destructor_callback(report("buffer gone"))?;
        context.set_destructor_callback(report("context gone"))?;
        drop((context, sender));
        let heard: Vec<_> = receiver.iter().collect();
        assert_eq!(heard, ["first error", "second error", "built", "buffer gone", "context gone"]);
        assert_clean();
    }
}
