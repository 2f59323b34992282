//! Callbacks and waits that go wrong.

use crate::support::*;
use pollster::block_on;
use std::collections::HashSet;
use std::sync::mpsc;
use std::thread;

#[test]
fn one_thread_serves_ten_thousand_callbacks_though_one_panics_and_one_blocks() {
    let name =
        test_name!(one_thread_serves_ten_thousand_callbacks_though_one_panics_and_one_blocks);
    let output = process::in_child(name, &[], || {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.buffer_from(&ramp(4))?, rig.gate()?);
        let marker = rig.queue.marker_async()?;
        let (sender, calls) = mpsc::channel();
        for index in 0..10_000 {
            let (sender, queue, buffer) = (sender.clone(), rig.queue.clone(), buffer.clone());
            marker.set_callback(move |status| {
                assert_ne!(index, 100, "this callback panics");
                if index == 200 {
                    let read = queue.read_buffer_async(&buffer, vec![0.0f32; 4]).unwrap();
                    assert_eq!(block_on(read).unwrap(), ramp(4));
                    queue.finish().unwrap();
                }
                sender.send((status, thread::current().id())).unwrap();
            })?;
        }
        drop(sender);
        gate.set_status(0)?;
        // The channel ends only once every closure has also been dropped.
        let calls: Vec<_> = calls.iter().collect();
        assert_eq!(calls.len(), 9_999);
        assert_eq!(calls[0].0, ExecutionStatus::COMPLETE);
        assert_eq!(calls.into_iter().collect::<HashSet<_>>().len(), 1);
        Ok(())
    });
    assert!(output.map_or(true, |output| output.contains("this callback panics")));
}

isolated! {
    fn waiting_on_a_failed_command_gives_its_status_and_frees_its_memory() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(64)?, rig.context.create_user_event()?);
        let (host, freed) = watched(ramp(16));
        let read = rig.queue.read_buffer_async_with(&buffer, host, |o| o.wait_for(&[&gate]))?;
        let event = read.event().clone();
        gate.set_status(-77)?;
        let status = read.wait().unwrap_err().command_status();
        assert!(freed.yet());
        assert_eq!(status, Some(event.command_execution_status()?));
        assert_eq!(block_on(event).unwrap_err().command_status(), status);
        assert_eq!(gate.wait().unwrap_err().command_status(), Some(ExecutionStatus(-77)));
    }

    fn a_command_behind_a_failed_event_fails_in_every_way_of_waiting() {
        type Wait = fn(Pending<Watched>) -> Option<ExecutionStatus>;
        let ways: [(&str, Wait); 6] = [
            ("wait", |read| read.wait().err()?.command_status()),
            ("await", |read| block_on(read).err()?.command_status()),
            ("the event's wait", |read| read.event().wait().err()?.command_status()),
            ("wait_all", |read| Event::wait_all(&[read]).err()?.command_status()),
            ("the event's future", |read| block_on(read.event().clone()).err()?.command_status()),
            ("a callback", |read| {
                let (sender, receiver) = mpsc::channel();
                read.event().set_callback(move |status| sender.send(status).unwrap()).unwrap();
                receiver.recv().ok()
            }),
        ];
        for (name, wait) in ways {
            // A failed command may leave its queue unusable, so each way gets a new one.
            let rig = Rig::new()?;
            let (buffer, gate) = (rig.context.buffer_from(&ramp(4))?, rig.context.create_user_event()?);
            let (host, freed) = watched(vec![0.0; 4]);
            let read = rig.queue.read_buffer_async_with(&buffer, host, |o| o.wait_for(&[&gate]))?;
            gate.set_status(-5)?;
            let status = wait(read);
            assert!(status.is_some_and(|status| status.0 < 0), "{name} gave {status:?}");
            eventually("the memory was freed", || freed.yet());
        }
    }

    fn a_future_and_a_callback_that_wait_already_hear_of_a_failed_event() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.buffer_from(&ramp(4))?, rig.context.create_user_event()?);
        let mut read = rig.queue.read_buffer_async_with(&buffer, [0.0f32; 4], |o| o.wait_for(&[&gate]))?;
        let (sender, receiver) = mpsc::channel();
        read.event().set_callback(move |status| sender.send(status).unwrap())?;
        assert!(block_on(futures_lite::future::poll_once(&mut read)).is_none());
        gate.set_status(-5)?;
        let status = receiver.recv().unwrap();
        assert!(status.0 < 0, "{status:?}");
        assert_eq!(read.event().command_execution_status()?, status);
        assert_eq!(block_on(read).unwrap_err().command_status(), Some(status));
    }

    fn a_dropped_transfer_behind_a_failed_event_frees_its_memory() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(16)?, rig.context.create_user_event()?);
        let (host, freed) = watched(ramp(4));
        drop(rig.queue.write_buffer_async_with(&buffer, host, |o| o.wait_for(&[&gate]))?);
        assert!(!freed.yet());
        gate.set_status(-5)?;
        eventually("the memory was freed", || freed.yet());
    }

    fn dropping_an_unset_user_event_fails_the_commands_that_wait_for_it() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(4)?, rig.context.create_user_event()?);
        let read = rig.queue.read_buffer_async_with(&buffer, [0u32], |o| o.wait_for(&[&gate]))?;
        drop(gate);
        assert!(block_on(read).unwrap_err().command_status().is_some());
    }
}
