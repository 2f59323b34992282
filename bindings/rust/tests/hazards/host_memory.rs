//! Host memory that is too small, dropped or forgotten.

use crate::support::*;

isolated! {
    fn too_little_host_memory_is_an_error_with_both_sizes() {
        let Rig { context, queue, .. } = Rig::new()?;
        let (buffer, mut small) = (context.create_buffer(4096)?, [0u8; 100]);
        let too_small = |result: Result<()>, needed| refused(result, ErrorCode::OUT_OF_BOUNDS, &["100", needed]);
        too_small(queue.read_buffer_with(&buffer, &mut small, |o| o.size(4096)), "4096");
        too_small(queue.write_buffer_async_with(&buffer, small, |o| o.size(101)).map(drop), "101");
        too_small(queue.read_buffer_rect(&buffer, &mut small, &[16, 16]), "256");
        too_small(context.buffer_from_with(&small, |o| o.size(333)).map(drop), "333");
        too_small(context.buffer_using_with(small, |o| o.size(333)).map(drop), "333");
        let square = image_2d(8, 8);
        too_small(context.image_from(&RGBA8, &square, &small).map(drop), "256");
        too_small(queue.read_image(&context.create_image(&RGBA8, &square)?, &mut small), "256");
    }

    fn sizes_that_overflow_are_errors() {
        let Rig { context, queue, .. } = Rig::new()?;
        let (buffer, mut host) = (context.create_buffer(64)?, [0u8; 64]);
        let outside = |result: Result<()>| refused(result, ErrorCode::OUT_OF_BOUNDS, &[]);
        outside(queue.read_buffer_with(&buffer, &mut host, |o| o.offset(usize::MAX - 8)));
        outside(queue.read_buffer_with(&buffer, &mut host, |o| o.size(usize::MAX)));
        outside(queue.read_buffer_rect(&buffer, &mut host, &[1 << 32, 1 << 32, 1]));
        outside(queue.read_buffer_rect_with(&buffer, &mut host, &[4, 3], |o| o.host_row_pitch(1 << 63)));
    }

    fn a_flag_can_not_make_the_driver_keep_borrowed_memory() {
        let rig = Rig::new()?;
        let copied = rig.context.buffer_from_with(&[0u8; 64], |o| o.flags(MemFlags::USE_HOST_PTR));
        refused(copied, ErrorCode::INVALID_ARGUMENT, &["host memory"]);
        let empty = rig.context.create_buffer_with(64, |o| o.flags(MemFlags::USE_HOST_PTR));
        refused(empty, ErrorCode::INVALID_HOST_PTR, &["host memory"]);
    }

    fn sliced_shared_and_empty_memory_gives_the_right_data() {
        let rig = Rig::new()?;
        let numbers = ramp(8);
        let buffer = rig.context.buffer_from(&numbers[2..6])?;
        let mut host = [-1.0f32; 6];
        rig.queue.read_buffer(&buffer, &mut host[1..5])?;
        rig.queue.read_buffer(&buffer, &mut host[..0])?;
        assert_eq!(host, [-1.0, 2.0, 3.0, 4.0, 5.0, -1.0]);
        let shared: std::sync::Arc<[f32]> = numbers[4..].into();
        rig.queue.write_buffer_async(&buffer, shared.clone())?;
        assert_eq!(rig.read::<f32>(&buffer)?, *shared);
    }

    fn a_dropped_transfer_keeps_its_memory_until_the_command_ends() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(64)?, rig.gate()?);
        let ((source, source_freed), (sink, sink_freed)) = (watched(ramp(16)), watched(vec![0.0; 16]));
        drop(rig.queue.write_buffer_async(&buffer, source)?);
        drop(rig.queue.read_buffer_async(&buffer, sink)?);
        assert!(!source_freed.yet() && !sink_freed.yet());
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&buffer)?, ramp(16));
        eventually("both were freed", || source_freed.yet() && sink_freed.yet());
    }

    fn a_forgotten_transfer_only_leaks() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(64)?, rig.gate()?);
        let (source, freed) = watched(ramp(16));
        std::mem::forget(rig.queue.write_buffer_async(&buffer, source)?);
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&buffer)?, ramp(16));
        assert!(!freed.yet());
    }

    fn memory_that_a_buffer_uses_lasts_until_the_driver_is_done() {
        let rig = Rig::new()?;
        let (host, freed) = watched(ramp(1024));
        let (using, out) = (rig.context.buffer_using(host)?, rig.context.create_buffer(4096)?);
        let gate = rig.gate()?;
        rig.queue.copy_buffer(&using, &out)?;
        drop(using);
        assert!(!freed.yet());
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&out)?, ramp(1024));
        drop((out, rig));
        eventually("the memory was freed", || freed.yet());
    }

    fn dropped_host_memory_is_counted_until_its_transfer_ends() {
        let rig = Rig::new()?;
        let (buffer, gate) = (rig.context.create_buffer(4096)?, rig.gate()?);
        let mut memory = HostMemory::allocate(4096)?;
        memory.as_mut_slice()?.copy_from_slice(&ramp(1024));
        drop(rig.queue.write_buffer_async(&buffer, memory)?);
        assert_eq!(HostMemory::total_size()?, 4096);
        gate.set_status(0)?;
        assert_eq!(rig.read::<f32>(&buffer)?, ramp(1024));
        eventually("it was freed", || HostMemory::total_size() == Ok(0));
    }

    fn a_mapping_outlives_its_buffer_and_refuses_what_lies_outside_it() {
        let rig = Rig::new()?;
        let buffer = rig.context.buffer_from(&ramp(16))?;
        let mut mapping = rig.queue.map_buffer_with(&buffer, |o| o.flags(MapFlags::READ))?;
        drop((buffer, rig));
        let mut last = [0.0f32];
        mapping.read(60, &mut last)?;
        assert_eq!(last, [15.0]);
        refused(mapping.read(61, &mut last), ErrorCode::OUT_OF_BOUNDS, &["61", "64"]);
        refused(mapping.read(usize::MAX, &mut last), ErrorCode::OUT_OF_BOUNDS, &["64"]);
        refused(mapping.write(0, &last), ErrorCode::INVALID_ARGUMENT, &["reading only"]);
        refused(unsafe { mapping.as_mut_slice::<u8>() }, ErrorCode::INVALID_ARGUMENT, &["reading only"]);
        mapping.unmap()?;
    }
}
