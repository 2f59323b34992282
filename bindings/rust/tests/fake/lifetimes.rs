use crate::support::fake::{assert_clean, number, say};
use crate::support::*;
use std::collections::HashSet;

isolated! {
    fn a_hundred_thousand_rounds_release_each_handle_exactly_once() {
        let rig = Rig::new()?;
        let add = rig.kernel(ADD)?;
        for round in 0..100_000 {
            let buffer = rig.context.buffer_from(&[round as f32])?;
            let twin = buffer.clone();
            let event = unsafe { add.launch_async(&rig.queue, 1, (&buffer, twin, &buffer, 0.5f32))? };
            let read = rig.queue.read_buffer_async_with(&buffer, [0.0f32], |o| o.wait_for(&[event]))?;
            if round % 2 == 0 {
                assert_eq!(read.wait()?, [round as f32]);
            }
        }
        drop((add, rig));
        assert_clean();
    }

    fn a_million_ignored_events_and_transfers_leave_memory_flat() {
        let rig = Rig::new()?;
        let (add, buffer) = (rig.kernel(ADD)?, rig.context.create_buffer(64)?);
        let enqueue = |count: usize| -> Result<usize> {
            for index in 0..count {
                unsafe { add.launch_async(&rig.queue, 1, (&buffer, &buffer, &buffer, 0.0f32))? };
                if index % 20 == 0 {
                    rig.queue.write_buffer_async(&buffer, vec![0u8; 64])?;
                }
            }
            Ok(process::resident())
        };
        let (before, after) = (enqueue(50_000)?, enqueue(1_000_000)?);
        assert!(after < before + (8 << 20), "{before} bytes grew to {after}");
    }

    fn clones_and_query_results_equal_the_original_and_outlive_it() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(8)?;
        let contexts = [buffer.context()?, rig.context.clone(), Rig::new()?.context];
        assert_eq!(contexts.iter().collect::<HashSet<_>>().len(), 2);
        let twin = buffer.clone();
        buffer.close();
        assert!(format!("{twin:?}").ends_with(", size: 8 }"), "{twin:?}");
        drop((twin, contexts, rig));
        assert_clean();
    }

    fn native_handles_are_lent_retained_or_adopted() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(8)?;
        let native = buffer.native_handle()?;
        let references = || number(&format!("references {native:p}"));
        assert_eq!(references(), 1);
        unsafe { raw::clRetainMemObject(native.cast())? };
        drop(buffer);
        let retained = unsafe { Buffer::from_native(native)? };
        assert_eq!(references(), 2);
        drop(retained);
        let adopted = unsafe { Buffer::adopt_native(native)? };
        assert_eq!(references(), 1);
        drop((adopted, rig));
        assert_clean();
    }

    fn svm_memory_is_freed_after_the_work_that_uses_it() {
        let rig = Rig::new()?;
        let (add, memory) = (rig.kernel(ADD)?, rig.context.svm_alloc(16)?);
        let out = rig.context.create_buffer(16)?;
        rig.queue.svm_write(&memory, &ramp(4))?;
        let gate = rig.gate()?;
        unsafe { add.launch(&rig.queue, 4, (&memory, &memory, &out, 1.0f32))? };
        drop((memory, add));
        assert_eq!(number("live svm"), 1);
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&out)?, [0.0, 2.0, 4.0, 6.0]);
        drop((gate, out, rig));
        assert_clean();
    }

    fn a_pool_trims_itself_when_the_device_is_full() {
        let rig = Rig::new()?;
        say("memory-limit 0x600000");
        let pool = rig.context.create_buffer_pool()?;
        drop(pool.take(4 << 20)?);
        eventually("the buffer was idle", || pool.idle_size().unwrap() > 0);
        assert_eq!(pool.take(3 << 20)?.size()?, 3 << 20);
    }

    fn an_object_of_another_platform_is_an_error() {
        say("platforms 2");
        let devices: Vec<Device> = Platform::all()?.iter().flat_map(|p| p.devices().unwrap()).collect();
        refused(Context::new(&devices), ErrorCode::FOREIGN_OBJECT, &["platform"]);
        assert_clean();
    }

    fn offsets_past_four_gibibytes_reach_the_driver_whole() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(5 << 30)?;
        assert_eq!(buffer.size()?, 5 << 30);
        rig.queue.write_buffer_with(&buffer, &[7u64], |o| o.offset((1 << 32) + 8))?;
        let at = |offset| rig.queue.read_buffer_async_with(&buffer, [9u64], |o| o.offset(offset))?.wait();
        assert_eq!((at(8)?, at((1 << 32) + 8)?), ([0], [7]));
    }

    fn a_panic_while_options_are_set_leaks_nothing() {
        let rig = Rig::new()?;
        let (buffer, (host, freed)) = (rig.context.create_buffer(4)?, watched(ramp(1)));
        let event = rig.queue.marker_async()?;
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            rig.queue.read_buffer_async_with(&buffer, host, |o| {
                let _options = o.wait_for(&[event]);
                panic!("while options are set")
            })
        }));
        assert!(outcome.is_err() && freed.yet());
        drop((buffer, rig));
        assert_clean();
    }
}
