//! Exits, forks, signals and long runs.

use crate::support::*;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};

extern "C" {
    fn fork() -> c_int;
    fn waitpid(process: c_int, status: *mut c_int, options: c_int) -> c_int;
    fn _exit(status: c_int) -> !;
    fn signal(number: c_int, handler: extern "C" fn(c_int)) -> usize;
    fn raise(number: c_int) -> c_int;
}

/// Leaves a transfer and a callback behind an unset user event.
fn leave_work_pending(rig: &Rig) -> Result<Event> {
    let (buffer, gate) = (rig.context.create_buffer(1 << 20)?, rig.gate()?);
    let read = rig.queue.read_buffer_async(&buffer, vec![0u8; 1 << 20])?;
    assert_ne!(read.event().command_execution_status()?, ExecutionStatus::COMPLETE);
    read.event().set_callback(|_| loop {
        std::thread::park();
    })?;
    Ok(gate)
}

isolated! {
    fn exiting_with_work_pending_is_prompt_and_clean() {
        let rig = Rig::new()?;
        let gate = leave_work_pending(&rig);
        if gate.is_ok() {
            std::process::exit(0);
        }
        gate?;
    }

    fn returning_from_main_with_work_pending_is_prompt_and_clean() {
        leave_work_pending(&Rig::new()?)?;
    }

    fn a_forked_child_gets_an_error_that_suggests_spawning() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(4)?;
        rig.queue.write_buffer_async(&buffer, [1u32])?.wait()?;
        let child = unsafe { fork() };
        if child == 0 {
            let errors = [
                rig.queue.write_buffer(&buffer.clone(), &[2u32]).err(),
                rig.queue.write_buffer_async(&buffer, [2u32]).err(),
                Device::preferred().err(),
            ];
            let right = |error: Error| error.code() == ErrorCode::FORKED && error.message().contains("spawn");
            drop((buffer, rig));
            unsafe { _exit(errors.into_iter().any(|error| !error.is_some_and(right)).into()) };
        }
        let mut status = -1;
        assert_eq!((unsafe { waitpid(child, &mut status, 0) }, status), (child, 0));
        assert_eq!(rig.read::<u32>(&buffer)?, [1]);
    }

    fn large_numbers_of_ignored_events_leave_memory_flat() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(64)?;
        let enqueue = |batches: usize| -> Result<usize> {
            for _ in 0..batches {
                for _ in 0..500 {
                    rig.queue.marker_async()?;
                    rig.queue.write_buffer_async(&buffer, vec![1u8; 64])?;
                }
                // What a driver has yet to run takes memory too.
                rig.queue.finish()?;
            }
            Ok(process::resident())
        };
        // A leak shows in every round, whereas a new malloc arena shows in one.
        let sizes = [enqueue(20)?, enqueue(50)?, enqueue(50)?, enqueue(50)?, enqueue(50)?];
        assert!(sizes.windows(2).any(|pair| pair[1] < pair[0] + (1 << 20)), "it grew: {sizes:?}");
    }

    fn listing_devices_leaves_signal_handlers_in_place() {
        const SIGINT: c_int = 2;
        static CAUGHT: AtomicBool = AtomicBool::new(false);
        extern "C" fn catch(_: c_int) {
            CAUGHT.store(true, Ordering::SeqCst);
        }
        unsafe { signal(SIGINT, catch) };
        let _rig = Rig::new()?;
        assert_eq!(unsafe { signal(SIGINT, catch) }, catch as *const () as usize);
        unsafe { raise(SIGINT) };
        assert!(CAUGHT.load(Ordering::SeqCst));
    }
}
