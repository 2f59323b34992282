use crate::support::*;
use pollster::block_on;
use std::sync::Arc;
use vector::{Float3, Float4, UChar4};

const KERNELS: &str = "
typedef float real;
kernel void turn(global float2* z, float2 by, real scale, uint count) {
    size_t i = get_global_id(0);
    if (i < count) z[i] = scale * (float2)(z[i].x * by.x - z[i].y * by.y, z[i].x * by.y + z[i].y * by.x);
}
kernel void reverse(global int* x, local int* shared) {
    size_t own = get_local_id(0);
    shared[own] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = shared[get_local_size(0) - 1 - own];
}";

#[test]
fn complex_numbers_a_typedef_and_a_rounded_range_reach_the_kernel() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let turn = context.build(KERNELS)?.create_kernel("turn")?;
    let (z, i) = (queue.full(13, Complex::new(1.0f32, 2.0))?, Complex::new(0.0f32, 1.0));
    let range = Range::new(13).local_size(4).round_up();
    unsafe { turn.launch(&queue, range, (&z, i, 2, z.size()?))? };
    unsafe { turn.launch(&queue, range, (&z, i, 2.5, 12))? };
    assert_eq!(z.slice(11..)?.read()?, [Complex::new(-5.0, -10.0), Complex::new(-4.0, 2.0)]);

    let parameters = turn.parameters()?;
    let types: Vec<_> = parameters.iter().map(|each| (&*each.name, &*each.resolved_type)).collect();
    assert_eq!(types, [("z", "float2*"), ("by", "float2"), ("scale", "float"), ("count", "uint")]);
    assert_eq!((&*parameters[2].declared_type, parameters[2].size), ("real", 4));
    Ok(())
}

#[test]
fn local_memory_and_slices_are_checked_as_arguments() -> Result<()> {
    let Rig { device, context, queue } = Rig::new()?;
    let reverse = context.build(KERNELS)?.create_kernel("reverse")?;
    let aligned = device.mem_base_addr_align()? as usize / 32;
    let all = queue.array_from(&Vec::from_iter(0..aligned as i32 + 4))?;
    let launch = |x: &DeviceArray<i32>, shared| unsafe {
        reverse.launch(&queue, Range::new(4).local_size(4), (x, shared))
    };
    launch(&all.slice(aligned..)?, LocalMemory::of::<i32>(4))?;
    assert_eq!(all.slice(aligned - 1..)?.read()?, [-1, 3, 2, 1, 0].map(|i| aligned as i32 + i));

    let wrong = ErrorCode::INVALID_KERNEL_ARGUMENT;
    refused(launch(&all, LocalMemory::of::<f64>(4)), wrong, &["local int* shared", "double"]);
    assert!(launch(&all, LocalMemory::of::<i32>(usize::MAX / 4 + 5)).is_err());
    refused(launch(&all.slice(1..)?, LocalMemory::of::<i32>(4)), wrong, &["copy()"]);
    Ok(())
}

#[test]
fn an_array_goes_wherever_a_buffer_goes() -> Result<()> {
    let rig = Rig::new()?;
    let (array, buffer) = (rig.queue.array_from(&ramp(4))?, rig.context.create_buffer(16)?);
    rig.queue.copy_buffer(&array, &buffer)?;
    rig.queue.fill_buffer(&array, &[7.0f32])?;
    rig.queue.migrate_mem_objects(&[&array])?;
    assert_eq!((rig.read::<f32>(&buffer)?, rig.read::<f32>(&array)?), (ramp(4), vec![7.0; 4]));
    assert_eq!((array.size()?, array.byte_size()?, MemObject::size(&array)?), (4, 16, 16));
    assert_eq!((array.context()?, array.queue()?), (rig.context.clone(), rig.queue.clone()));
    assert_eq!(rig.read::<f32>(&MemObject::clone(&array).downcast::<Buffer>()?)?, [7.0; 4]);
    assert!(array == array.clone() && array != array.copy()?);

    let tail = buffer.as_array_with::<f32>(&rig.queue, |o| o.offset(8))?;
    let one = buffer.as_array_with::<f32>(&rig.queue, |o| o.offset(4).shape([]))?;
    drop(buffer);
    assert_eq!((tail.read()?, one.read()?, one.shape()?), (vec![2.0, 3.0], vec![1.0], vec![]));
    refused(tail.buffer().map(drop), ErrorCode::MISALIGNED_SUB_BUFFER_OFFSET, &["copy()"]);
    Ok(())
}

#[test]
fn transfers_wait_for_their_lists_and_give_their_memory_back() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let (array, gate) = (queue.zeros::<f32>([2, 2])?, context.create_user_event()?);
    let written = array.write_async_with(Arc::new(ramp(4)), |o| o.wait_for(&[&gate]))?;
    let filled = array.at(0)?.fill_async_with(9.0, |o| o.wait_for(&[&written]))?;
    let read = array.read_async_with(|o| o.wait_for(&[&filled]))?;
    assert_ne!(read.event().command_execution_status()?, ExecutionStatus::COMPLETE);
    gate.set_status(0)?;
    assert_eq!((block_on(read)?, &*written.wait()?), (vec![9.0, 9.0, 2.0, 3.0], &ramp(4)));

    let pinned = array.read_into_async(HostMemory::allocate_pinned(&context, 16)?)?.wait()?;
    assert_eq!(pinned.as_slice::<f32>()?, [9.0, 9.0, 2.0, 3.0]);
    refused(array.read_into_async([0.0; 3]), ErrorCode::OUT_OF_BOUNDS, &["16", "12"]);
    refused(array.read_into(&mut [0.0; 5]), ErrorCode::OUT_OF_BOUNDS, &["16", "20"]);
    Ok(())
}

#[test]
fn an_array_from_a_pool_has_its_own_values_and_gives_its_memory_back() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let pool = context.create_buffer_pool()?;
    assert_eq!(queue.array_from_with(&ramp(64), |o| o.pool(&pool))?.read()?, ramp(64));
    queue.finish()?;
    eventually("the memory came back", || pool.idle_size().is_ok_and(|size| size >= 256));
    assert_eq!(queue.zeros_with::<f32>(64, |o| o.pool(&pool))?.read()?, [0.0; 64]);
    let both = queue.create_array_with::<f32>(1, |o| o.pool(&pool).flags(MemFlags::READ_ONLY));
    refused(both, ErrorCode::INVALID_ARGUMENT, &["pool"]);
    Ok(())
}

#[test]
fn a_mapping_refuses_what_lies_outside_it_and_a_misaligned_borrow() -> Result<()> {
    let Rig { context, queue, .. } = Rig::new()?;
    let buffer = context.buffer_from(&ramp(9))?;
    let shifted = buffer.as_array_with::<Float4>(&queue, |o| o.offset(4).shape([2, 1]))?;
    let mut mapping = shifted.map_async_with(|o| o.flags(MapFlags::READ))?;
    block_on(mapping.event()?)?;
    assert_eq!(*mapping.get([1, 0])?, [5.0, 6.0, 7.0, 8.0]);
    match unsafe { mapping.as_slice() } {
        // A driver that maps a copy may align it.
        Ok(slice) => assert_eq!(slice.as_ptr() as usize % 16, 0),
        error => drop(refused(error, ErrorCode::INVALID_ARGUMENT, &["aligned to 16"])),
    }
    let outside = ErrorCode::OUT_OF_BOUNDS;
    refused(mapping.get([0, 1]), outside, &["[2, 1]", "[0, 1]"]);
    refused(mapping.get(0), outside, &["[2, 1]", "[0]"]);
    refused(mapping.read(usize::MAX, &mut [Float4::default()]), outside, &["of 2"]);
    refused(mapping.set([0, 0], Float4::default()), ErrorCode::INVALID_ARGUMENT, &["reading only"]);
    refused(shifted.fill(Float4::default()), ErrorCode::STILL_MAPPED, &[]);
    mapping.unmap_async()?.wait()?;

    let whole = buffer.as_array::<f32>(&queue)?;
    unsafe { whole.map()?.as_mut_slice()?.reverse() };
    assert_eq!(whole.slice(..2)?.read()?, [8.0, 7.0]);
    assert_eq!(unsafe { whole.slice(..0)?.map()?.as_slice()? }, []);
    Ok(())
}

#[test]
fn debug_shows_the_type_and_the_shape() -> Result<()> {
    let shown = format!("{:?}", Rig::new()?.queue.zeros::<Float3>([2, 0, 5])?);
    assert!(shown.ends_with(r#"type_name: "float3", shape: [2, 0, 5] }"#), "{shown}");
    Ok(())
}

#[test]
fn an_image_takes_its_format_and_axes_from_an_array() -> Result<()> {
    let rig = Rig::new()?;
    let (context, queue, numbers) = (&rig.context, &rig.queue, Vec::from_iter(0..24u8));
    let image = context.image_from_array(&numbers, [2, 3, 4])?;
    assert_eq!((image.format()?, image.height()?, image.width()?), (RGBA8, 2, 3));
    assert_eq!(
        (image.shape()?, queue.read_image_array::<u8>(&image)?),
        (vec![2, 3, 4], numbers.clone())
    );
    let pixels = queue.read_image_array::<UChar4>(&image)?;
    assert_eq!(*pixels[5], [20, 21, 22, 23]);

    let fractions = context.image_from_array_with(&pixels, [2, 3], |o| o.normalized(true))?;
    let scaled = context.create_image_of::<Float4>([2, 3])?;
    let scale = rig.kernel(
        "kernel void k(read_only image2d_t in, write_only image2d_t out) {
            int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imagef(out, at, round(255 * read_imagef(in, at)));
        }",
    )?;
    unsafe { scale.launch(queue, [3, 2], (&fractions, &scaled))? };
    assert_eq!(queue.read_image_array::<f32>(&scaled)?, ramp(24));

    queue.write_image_array(&image, &[UChar4::splat(1); 6], [2, 3])?;
    queue.fill_image_color_with(&image, &[9.0, 8.0, 7.0, 6.0], |o| o.origin(&[2, 1]))?;
    assert_eq!(queue.read_image_array::<u8>(&image)?[19..], [1, 9, 8, 7, 6]);

    let invalid = ErrorCode::INVALID_ARGUMENT;
    refused(queue.write_image_array(&image, &numbers, [3, 2, 4]), invalid, &["swapped"]);
    refused(queue.read_image_array::<f32>(&image), invalid, &["uchar", "float"]);
    refused(context.image_from_array(&numbers, [2, 4, 3]), invalid, &["3 channels"]);
    refused(queue.fill_image_color(&image, &[0.5; 4]), invalid, &["whole numbers"]);
    refused(context.image_from_array::<u8>(&[], [2, 3, 4]), ErrorCode::OUT_OF_BOUNDS, &["24"]);
    refused(
        queue.write_image_array(&image, &[0u8; 25], [2, 3, 4]),
        ErrorCode::OUT_OF_BOUNDS,
        &["25"],
    );
    Ok(())
}
