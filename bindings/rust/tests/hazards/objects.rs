//! Objects that are closed, foreign or shared between threads.

use crate::support::*;
use abi::Object;
use std::sync::mpsc;
use std::thread;

isolated! {
    fn a_closed_id_is_an_error_also_once_its_slot_is_reused() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(16)?;
        unsafe { abi::clf_object_close(buffer.as_id()) };
        let successor = rig.context.create_buffer(32)?;
        refused(buffer.size(), ErrorCode::CLOSED_OBJECT, &["closed"]);
        drop(buffer);
        assert_eq!(successor.size()?, 32);
    }

    fn closing_during_calls_on_other_threads_completes_or_fails_them() {
        let rig = Rig::new()?;
        for _ in 0..50 {
            let buffer = rig.context.buffer_from(&ramp(64))?;
            let (sender, reads) = mpsc::channel();
            thread::scope(|scope| {
                scope.spawn(|| loop {
                    match rig.read::<f32>(&buffer) {
                        Ok(numbers) => sender.send(numbers).unwrap(),
                        Err(error) => break assert_eq!(error.code(), ErrorCode::CLOSED_OBJECT),
                    }
                });
                assert_eq!(reads.recv_timeout(PATIENCE), Ok(ramp(64)));
                unsafe { abi::clf_object_close(buffer.as_id()) };
            });
            assert!(reads.try_iter().all(|numbers| numbers == ramp(64)));
        }
    }

    fn an_object_of_the_wrong_kind_or_context_is_an_error() {
        let (rig, other) = (Rig::new()?, Rig::new()?);
        let foreign = other.context.create_buffer(16)?;
        refused(rig.read::<u8>(&foreign), ErrorCode::FOREIGN_OBJECT, &["context"]);
        let (add, own) = (rig.kernel(ADD)?, rig.context.create_buffer(16)?);
        refused(unsafe { add.launch(&rig.queue, 4, (&own, &foreign, &own, 1.0f32)) }, ErrorCode::FOREIGN_OBJECT, &["context"]);
        let disguised = unsafe { Buffer::from_id(rig.queue.clone().into_id()) };
        refused(disguised.size(), ErrorCode::WRONG_KIND, &["CommandQueue"]);
    }

    fn children_outlive_their_dropped_parents() {
        let Rig { context, queue, .. } = Rig::new()?;
        let add = context.build(ADD)?.create_kernel("add")?;
        let buffer = context.buffer_from(&[1.0f32])?;
        drop(context);
        unsafe { add.launch(&queue, 1, (&buffer, &buffer, &buffer, 2.0f32))? };
        assert_eq!(queue.read_buffer_async(&buffer, [0.0f32])?.wait()?, [4.0]);
    }

    fn an_argument_dropped_while_the_launch_is_queued_still_counts() {
        let rig = Rig::new()?;
        let (add, out) = (rig.kernel(ADD)?, rig.context.create_buffer(16)?);
        let (a, b) = (rig.context.buffer_from(&ramp(4))?, rig.context.buffer_from(&[1.0f32; 4])?);
        let gate = rig.gate()?;
        unsafe { add.launch(&rig.queue, 4, (a, b, &out, 2.0f32))? };
        drop(add);
        let _successor = rig.context.buffer_from(&[-1.0f32; 4])?;
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&out)?, [2.0, 4.0, 6.0, 8.0]);
    }

    fn an_argument_dropped_before_the_launch_is_an_error_that_names_it() {
        let rig = Rig::new()?;
        let (add, out) = (rig.kernel(ADD)?, rig.context.create_buffer(16)?);
        let a = rig.context.buffer_from(&ramp(4))?;
        unsafe { add.set_arguments((&out, &a, &out, 1.0f32))? };
        drop(a);
        let launch = unsafe { rig.queue.nd_range_kernel(&add, &[4]) };
        refused(launch, ErrorCode::CLOSED_OBJECT, &["kernel add", "argument 1", "closed"]);
    }

    fn an_argument_set_from_a_dropped_clone_counts_while_its_buffer_lives() {
        let rig = Rig::new()?;
        let (add, out) = (rig.kernel(ADD)?, rig.context.create_buffer(16)?);
        let (a, b) = (rig.context.buffer_from(&ramp(4))?, rig.context.buffer_from(&[1.0f32; 4])?);
        unsafe { add.set_arguments((a.clone(), &a, out.clone(), 1.0f32))? };
        unsafe { rig.queue.nd_range_kernel(&add, &[4])? };
        assert_eq!(rig.read::<f32>(&out)?, [0.0, 2.0, 4.0, 6.0]);

        // The same holds the other way round, when the original goes and the clone stays.
        let clone = b.clone();
        unsafe { add.set_argument(1, b)? };
        unsafe { rig.queue.nd_range_kernel(&add, &[4])? };
        assert_eq!(rig.read::<f32>(&out)?, [1.0, 2.0, 3.0, 4.0]);

        // A launch sets arguments too, which a later command can use.
        unsafe { add.launch(&rig.queue, 4, (clone.clone(), clone.clone(), out.clone(), 1.0f32))? };
        unsafe { add.set_argument(3, 3.0f32)? };
        unsafe { rig.queue.nd_range_kernel(&add, &[4])? };
        assert_eq!(rig.read::<f32>(&out)?, [6.0; 4]);
    }

    fn a_pooled_buffer_is_not_handed_out_while_queued_work_uses_it() {
        let rig = Rig::new()?;
        let (pool, other_queue) = (rig.context.create_buffer_pool()?, rig.context.create_command_queue()?);
        let (first, out) = (pool.take(64)?, rig.context.create_buffer(64)?);
        rig.queue.write_buffer(&first, &ramp(16))?;
        let gate = rig.gate()?;
        rig.queue.copy_buffer(&first, &out)?;
        drop(first);
        other_queue.write_buffer(&pool.take(64)?, &[-1.0f32; 16])?;
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&out)?, ramp(16));
    }

    fn launches_from_several_threads_each_get_their_own_arguments() {
        let rig = Rig::new()?;
        let (add, ones) = (rig.kernel(ADD)?, rig.context.buffer_from(&[0.5f32; 8])?);
        // The threads only launch, and this one runs the queues: Oclgrind can't run two at once.
        let mut work = Vec::new();
        for first in [0u16, 1000, 2000, 3000] {
            let outputs = (first..first + 100).map(|scale| Ok((f32::from(scale), rig.context.create_buffer(32)?)));
            work.push((rig.context.create_command_queue()?, outputs.collect::<Result<Vec<_>>>()?));
        }
        let start = std::sync::Barrier::new(work.len());
        thread::scope(|scope| {
            for (queue, outputs) in &work {
                let (add, ones, start) = (&add, &ones, &start);
                scope.spawn(move || {
                    start.wait();
                    for (scale, out) in outputs {
                        unsafe { add.launch(queue, 8, (ones, ones, out, scale)).unwrap() };
                    }
                });
            }
        });
        for (queue, outputs) in &work {
            queue.finish()?;
            for (scale, out) in outputs {
                assert_eq!(rig.read::<f32>(out)?, [*scale; 8]);
            }
        }
    }
}
