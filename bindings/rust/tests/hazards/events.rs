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

    fn dropping_an_unset_user_event_fails_the_commands_that_wait_for_it() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(4)?, rig.context.create_user_event()?);
        let read = rig.queue.read_buffer_async_with(&buffer, [0u32], |o| o.wait_for(&[&gate]))?;
        drop(gate);
        assert!(block_on(read).unwrap_err().command_status().is_some());
    }
}
