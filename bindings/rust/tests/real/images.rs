use crate::support::*;

/// Four by four pixels, each with its own index in every channel.
fn pixels() -> Vec<[u8; 4]> {
    (0..16).map(|i| [i; 4]).collect()
}

#[test]
fn a_kernel_reads_an_image_through_a_sampler_that_is_dropped_meanwhile() -> Result<()> {
    let rig = Rig::new()?;
    let shift = rig.kernel(
        "kernel void k(read_only image2d_t in, sampler_t edge, write_only image2d_t out) {
            int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imageui(out, at, read_imageui(in, edge, at + (int2)(2, 0)));
        }",
    )?;
    let input = rig.context.image_from(&RGBA8, &image_2d(4, 4), &pixels())?;
    let output = rig.context.create_image(&RGBA8, &image_2d(4, 1))?;
    let sampler =
        rig.context.create_sampler(false, AddressingMode::CLAMP_TO_EDGE, FilterMode::NEAREST)?;
    let gate = rig.gate()?;
    unsafe { shift.launch(&rig.queue, [4, 1], (input, sampler, &output))? };
    gate.set_status(0)?;
    let row = rig.queue.read_image_async(&output, [[0u8; 4]; 4])?.wait()?;
    assert_eq!(row, [[2; 4], [3; 4], [3; 4], [3; 4]]);
    Ok(())
}

#[test]
fn regions_are_filled_copied_and_read() -> Result<()> {
    let rig = Rig::new()?;
    let image = rig.context.image_from(&RGBA8, &image_2d(4, 4), &pixels())?;
    assert_eq!((image.format()?, image.height()?), (RGBA8, 4));
    rig.queue.fill_image_with(&image, &[99u32; 4], |o| o.origin(&[3, 3]))?;
    let buffer = rig.context.create_buffer(16)?;
    rig.queue.copy_image_to_buffer_with(&image, &buffer, |o| o.src_origin(&[2, 2]))?;
    assert_eq!(rig.read::<[u8; 4]>(&buffer)?, [[10; 4], [11; 4], [14; 4], [99; 4]]);
    let mut column = [[0u8; 4]; 2];
    rig.queue.read_image_with(&image, &mut column, |o| o.origin(&[1]).region(&[1, 2]))?;
    assert_eq!(column, [[1; 4], [5; 4]]);
    Ok(())
}

#[test]
fn a_mapped_image_is_read_by_its_row_pitch() -> Result<()> {
    let rig = Rig::new()?;
    let image = rig.context.image_from(&RGBA8, &image_2d(4, 4), &pixels())?;
    let mapping = rig.queue.map_image_with(&image, |o| o.flags(MapFlags::READ))?;
    let mut pixel = [0u8; 4];
    mapping.read(3 * mapping.row_pitch()? + 8, &mut pixel)?;
    assert_eq!(pixel, [14; 4]);
    Ok(())
}

#[test]
fn another_queue_sees_what_was_written_through_a_closed_mapping() -> Result<()> {
    const SIDE: usize = 1024;
    let rig = Rig::new()?;
    let other = rig.context.create_command_queue()?;
    let image = rig.context.create_image(&RGBA8, &image_2d(SIDE, SIDE))?;
    let mut seen = vec![0u8; SIDE * SIDE * 4];
    for value in 1..=20 {
        let mut mapping = rig.queue.map_image_with(&image, |o| o.flags(MapFlags::WRITE))?;
        mapping.write(0, &vec![value; mapping.size()?])?;
        match value % 3 {
            0 => mapping.unmap()?,
            1 => drop(mapping.unmap_async()?),
            _ => drop(mapping),
        }
        other.read_image(&image, &mut seen)?;
        assert!(seen == vec![value; seen.len()], "round {value} saw stale pixels");
    }
    Ok(())
}

#[test]
fn an_image_is_made_over_a_buffer_in_a_listed_format() -> Result<()> {
    let rig = Rig::new()?;
    let kind = MemObjectType::IMAGE1D_BUFFER;
    let formats =
        rig.context.supported_image_formats_with(kind, |o| o.flags(MemFlags::READ_ONLY))?;
    assert!(formats.contains(&RGBA8));
    let buffer = rig.context.buffer_from(&pixels())?;
    let over = ImageDesc {
        r#type: kind,
        width: 16,
        mem_object: Some(buffer.into()),
        ..Default::default()
    };
    let image = rig.context.create_image(&RGBA8, &over)?;
    assert_eq!(rig.queue.read_image_async(&image, vec![[0u8; 4]; 16])?.wait()?, pixels());
    Ok(())
}
