use crate::support::*;
use pollster::block_on;

#[test]
fn a_pipeline_of_futures_spans_two_queues() -> Result<()> {
    let rig = Rig::new()?;
    let (add, other) = (rig.kernel(ADD)?, rig.context.create_command_queue()?);
    let buffer = rig.context.create_buffer(16)?;
    block_on(async {
        let write = other.write_buffer_async(&buffer, ramp(4).into_boxed_slice())?;
        other.flush()?;
        let arguments = (&buffer, &buffer, &buffer, 1.5f32);
        let launch =
            unsafe { add.launch_async_with(&rig.queue, 4, arguments, |o| o.wait_for(&[&write]))? };
        (&launch).await?;
        assert_eq!(launch.command_type()?, CommandType::NDRANGE_KERNEL);
        assert_eq!(*other.read_buffer_async(&buffer, write.await?)?.await?, [0.0, 3.0, 6.0, 9.0]);
        Ok(())
    })
}

#[test]
fn a_task_that_uses_the_device_can_move_to_another_thread() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let task = async move {
        let buffer = context.create_buffer(8)?;
        queue.write_buffer_async(&buffer, vec![3u32, 4])?.await?;
        let mapping = queue.map_buffer_async(&buffer)?;
        mapping.event()?.await?;
        let mut numbers = [0u32; 2];
        mapping.read(0, &mut numbers)?;
        mapping.unmap_async()?.await.map(|()| numbers)
    };
    assert_eq!(std::thread::spawn(|| block_on(task)).join().unwrap()?, [3, 4]);
    Ok(())
}

#[test]
fn a_launch_waits_for_its_wait_list() -> Result<()> {
    let rig = Rig::new()?;
    let (add, buffer) = (rig.kernel(ADD)?, rig.context.buffer_from(&[1.0f32])?);
    let gate = rig.context.create_user_event()?;
    unsafe {
        add.launch_with(&rig.queue, 1, (&buffer, &buffer, &buffer, 1), |o| o.wait_for(&[&gate]))?
    };
    let after = rig.queue.read_buffer_async(&buffer, [0.0f32])?;
    assert_ne!(after.event().command_execution_status()?, ExecutionStatus::COMPLETE);
    gate.set_status(0)?;
    Event::wait_all(&[&gate, after.event()])?;
    assert_eq!(after.wait()?, [2.0]);
    Ok(())
}

#[test]
fn finish_covers_a_transfer_that_was_flushed_before_it() -> Result<()> {
    let rig = Rig::new()?;
    let store = rig.kernel("kernel void k(global int* out, int value) { *out = value; }")?;
    let out = rig.context.create_buffer(4)?;
    for value in 1..=20 {
        unsafe { store.launch(&rig.queue, 1, (&out, value))? };
        let read = rig.queue.read_buffer_async(&out, [0])?;
        rig.queue.finish()?;
        assert_eq!(read.event().command_execution_status()?, ExecutionStatus::COMPLETE);
        assert_eq!(read.wait()?, [value]);
    }
    Ok(())
}

#[test]
fn a_profile_has_ordered_times_and_needs_a_profiling_queue() -> Result<()> {
    let rig = Rig::new()?;
    let profiling = CommandQueueProperties::PROFILING_ENABLE;
    let queue = rig.context.create_command_queue_with(|o| o.properties(profiling))?;
    let buffer = rig.context.create_buffer(1 << 16)?;
    let event = queue.fill_buffer_async(&buffer, &[1u32])?;
    event.wait()?;
    let profile = event.profile()?;
    assert!(profile.queued <= profile.start && profile.start <= profile.end, "{profile:?}");
    assert_eq!(profile.start.as_nanos(), event.profiling_command_start()?.into());
    assert_eq!(profile.duration(), profile.end - profile.start);
    let user = rig.context.create_user_event()?;
    refused(user.profile(), ErrorCode::PROFILING_INFO_NOT_AVAILABLE, &[]);
    Ok(())
}
