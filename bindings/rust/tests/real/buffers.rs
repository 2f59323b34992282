use crate::support::*;

#[test]
fn fills_and_copies_take_offsets_and_default_to_the_rest() -> Result<()> {
    let rig = Rig::new()?;
    let (source, target) =
        (rig.context.buffer_from(&[1u16, 2, 3, 4])?, rig.context.create_buffer(12)?);
    rig.queue.fill_buffer(&target, &[8u16, 9])?;
    rig.queue.copy_buffer_with(&source, &target, |o| o.src_offset(2).dst_offset(4))?;
    rig.queue.migrate_mem_objects(&[&source, &target])?;
    assert_eq!(rig.read::<u16>(&target)?, [8, 9, 2, 3, 4, 9]);
    Ok(())
}

#[test]
fn rectangles_are_read_written_and_copied() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let (grid, corner) = (context.buffer_from(&[0u8; 16])?, context.create_buffer(4)?);
    queue.write_buffer_rect_with(&grid, &[1u8, 2, 3, 4], &[2, 2], |o| {
        o.buffer_origin(&[1, 1]).buffer_row_pitch(4)
    })?;
    let middle = queue
        .read_buffer_rect_async_with(&grid, vec![9u8; 8], &[4, 2], |o| o.buffer_origin(&[0, 1]))?;
    assert_eq!(middle.wait()?, [0, 1, 2, 0, 0, 3, 4, 0]);
    queue.copy_buffer_rect_with(&grid, &corner, &[2, 2], |o| {
        o.src_origin(&[2, 1]).src_row_pitch(4)
    })?;
    assert_eq!(queue.read_buffer_async(&corner, [9u8; 4])?.wait()?, [2, 0, 4, 0]);
    Ok(())
}

#[test]
fn a_sub_buffer_shares_its_parents_bytes() -> Result<()> {
    let rig = Rig::new()?;
    let origin = rig.device.mem_base_addr_align()? as usize / 8;
    let whole = rig.context.buffer_from(&vec![0u8; origin + 8])?;
    let part = whole.create_sub_buffer(&BufferRegion { origin, size: 4 })?;
    rig.queue.write_buffer(&part, &[7u8; 4])?;
    assert_eq!(rig.read::<u8>(&whole)?[origin - 1..origin + 5], [0, 7, 7, 7, 7, 0]);
    assert_eq!(part.offset()?, origin);
    Ok(())
}

#[test]
fn what_is_written_through_a_mapping_reaches_the_buffer() -> Result<()> {
    let rig = Rig::new()?;
    let buffer = rig.context.buffer_from(&ramp(4))?;
    let mut mapping = rig.queue.map_buffer_async_with(&buffer, |o| o.offset(4))?;
    mapping.write(0, &[10.0f32])?;
    unsafe { mapping.as_mut_slice::<f32>()?[2] += 0.5 };
    let unmapped = mapping.unmap_async()?;
    unmapped.wait()?;
    assert_eq!(rig.read::<f32>(&buffer)?, [0.0, 10.0, 2.0, 3.5]);
    Ok(())
}

#[test]
fn a_mapping_is_host_memory_for_a_transfer() -> Result<()> {
    let rig = Rig::new()?;
    let (source, target) = (rig.context.buffer_from(&ramp(4))?, rig.context.create_buffer(16)?);
    rig.queue.read_buffer_async(&source, rig.queue.map_buffer(&target)?)?.wait()?.unmap()?;
    assert_eq!(rig.read::<f32>(&target)?, ramp(4));
    Ok(())
}

#[test]
fn pinned_memory_goes_into_a_transfer_and_comes_back() -> Result<()> {
    let rig = Rig::new()?;
    let buffer = rig.context.buffer_from(&ramp(1000))?;
    let pinned = HostMemory::allocate_pinned(&rig.context, 4000)?;
    let pinned = rig.queue.read_buffer_async(&buffer, pinned)?.wait()?;
    assert_eq!((pinned.pinned()?, pinned.as_slice::<f32>()?), (true, &ramp(1000)[..]));
    let shared = std::sync::Arc::new(pinned);
    rig.queue.fill_buffer(&buffer, &[0u8])?;
    rig.queue.write_buffer_async(&buffer, shared.clone())?;
    assert_eq!(rig.read::<f32>(&buffer)?, shared.as_slice::<f32>()?);
    Ok(())
}

#[test]
fn a_pool_reuses_an_idle_buffer_until_it_is_trimmed() -> Result<()> {
    let rig = Rig::new()?;
    let pool = rig.context.create_buffer_pool()?;
    rig.queue.fill_buffer(&pool.take(4096)?, &[1u8])?;
    rig.queue.finish()?;
    eventually("the buffer was idle", || pool.idle_size().unwrap() >= 4096);
    let again = pool.take(4096)?;
    assert_eq!(pool.idle_size()?, 0);
    drop(again);
    eventually("the buffer was idle again", || pool.idle_size().unwrap() >= 4096);
    pool.trim()?;
    assert_eq!(pool.idle_size()?, 0);
    Ok(())
}

/// On a discrete device, transfers of this size are staged through pinned memory.
#[test]
fn large_transfers_of_ordinary_memory_keep_their_order_and_their_memory() -> Result<()> {
    const COUNT: u32 = (10 << 20) + 3;
    let rig = Rig::new()?;
    let (first, second): (Vec<u32>, Vec<u32>) = ((0..COUNT).collect(), (7..COUNT + 7).collect());
    let buffer = rig.context.buffer_from(&first)?;
    let gate = rig.gate()?;
    let before = rig.queue.read_buffer_async(&buffer, vec![0u32; first.len()])?;
    rig.queue.write_buffer_async(&buffer, second.clone())?;
    // Ending its event early would give safe code memory that is still being written.
    assert!(before.event().set_status(0).is_err());
    gate.set_status(0)?;
    assert!(rig.read::<u32>(&buffer)? == second && before.wait()? == first);
    rig.queue.write_buffer_with(&buffer, &first[1..], |o| o.offset(4))?;
    let after = rig.read::<u32>(&buffer)?;
    assert!(after[0] == 7 && after[1..] == first[1..]);
    Ok(())
}

#[test]
fn large_transfers_maps_and_launches_work_on_both_sides_of_two_gibibytes() -> Result<()> {
    const MIDDLE: usize = 1 << 31;
    let rig = Rig::new()?;
    if rig.device.max_mem_alloc_size()? < (MIDDLE + 4096) as u64 {
        return Ok(());
    }
    let mut host = vec![0u8; MIDDLE + 4096];
    host[MIDDLE - 2..MIDDLE + 2].copy_from_slice(&[1, 2, 3, 4]);
    let buffer = rig.context.create_buffer(host.len())?;
    rig.queue.write_buffer(&buffer, &host)?;
    let kernel =
        rig.kernel("kernel void k(global uchar16* data) { data[get_global_id(0)] += (uchar)10; }")?;
    unsafe { kernel.launch(&rig.queue, host.len() / 16, (&buffer,))? };
    rig.queue.read_buffer(&buffer, &mut host)?;
    assert_eq!(host[MIDDLE - 3..MIDDLE + 3], [10, 11, 12, 13, 14, 10]);
    assert_eq!((host[0], host[host.len() - 1]), (10, 10));
    let mapping = rig.queue.map_buffer_with(&buffer, |o| o.flags(MapFlags::READ))?;
    assert_eq!(unsafe { mapping.as_slice::<u8>()? }[MIDDLE - 2..], host[MIDDLE - 2..]);
    Ok(())
}
