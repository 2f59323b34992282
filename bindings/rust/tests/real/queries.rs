//! Typed queries give what an object was made with, or what the driver says to a plain C call.

use crate::support::*;
use std::mem::size_of;
use std::ptr::null_mut;

/// Asks the driver about a device through the raw layer, which bypasses the runtime.
fn ask<T: Pod>(device: &Device, query: raw::cl_device_info) -> Result<Vec<T>> {
    let (device, mut size) = (device.native_handle()?.cast(), 0);
    assert_eq!(unsafe { raw::clGetDeviceInfo(device, query, 0, null_mut(), &mut size)? }, 0);
    let mut values = vec![T::zeroed(); size / size_of::<T>()];
    let room = values.as_mut_ptr().cast();
    assert_eq!(unsafe { raw::clGetDeviceInfo(device, query, size, room, null_mut())? }, 0);
    Ok(values)
}

fn ask_text(device: &Device, query: raw::cl_device_info) -> Result<String> {
    Ok(String::from_utf8(ask(device, query)?).unwrap().trim_end_matches('\0').to_owned())
}

#[test]
fn each_type_of_device_query_equals_the_drivers_own_answer() -> Result<()> {
    use raw::*;
    let device = &Device::preferred()?;
    assert_eq!(ask::<u32>(device, CL_DEVICE_MAX_COMPUTE_UNITS)?, [device.max_compute_units()?]);
    assert_eq!(ask::<u64>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)?, [device.max_mem_alloc_size()?]);
    assert_eq!(ask::<usize>(device, CL_DEVICE_IMAGE2D_MAX_WIDTH)?, [device.image2d_max_width()?]);
    assert_eq!(ask::<u32>(device, CL_DEVICE_ENDIAN_LITTLE)?, [u32::from(device.endian_little()?)]);
    assert_eq!(ask::<u32>(device, CL_DEVICE_LOCAL_MEM_TYPE)?, [device.local_mem_type()?.0]);
    assert_eq!(ask::<u64>(device, CL_DEVICE_SINGLE_FP_CONFIG)?, [device.single_fp_config()?.0]);
    assert_eq!(ask::<usize>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES)?, device.max_work_item_sizes()?);
    let platform = device.platform()?.native_handle()? as usize;
    assert_eq!(ask::<usize>(device, CL_DEVICE_PLATFORM)?, [platform]);
    assert_eq!(ask_text(device, CL_DRIVER_VERSION)?.trim(), device.driver_version()?.trim());
    let extensions = ask_text(device, CL_DEVICE_EXTENSIONS)?;
    assert_eq!(extensions.split_whitespace().collect::<Vec<_>>(), device.extensions()?);
    Ok(())
}

#[test]
fn queues_memory_and_samplers_tell_what_they_were_made_with() -> Result<()> {
    let Rig { device, context, queue } = Rig::new()?;
    assert_eq!((context.devices()?, queue.device()?), (vec![device.clone()], device));

    let buffer = context.create_buffer_with(72, |o| o.flags(MemFlags::WRITE_ONLY))?;
    assert_eq!((buffer.size()?, buffer.flags()?), (72, MemFlags::WRITE_ONLY));
    assert_eq!((buffer.r#type()?, buffer.associated_memobject()?), (MemObjectType::BUFFER, None));

    let image = context.create_image(&RGBA8, &image_2d(5, 3))?;
    assert_eq!((image.width()?, image.height()?, image.element_size()?), (5, 3, 4));
    assert_eq!((image.format()?, image.r#type()?), (RGBA8, MemObjectType::IMAGE2D));

    let sampler = context.create_sampler(true, AddressingMode::REPEAT, FilterMode::LINEAR)?;
    assert!(sampler.normalized_coords()?);
    assert_eq!(sampler.addressing_mode()?, AddressingMode::REPEAT);
    assert_eq!((sampler.filter_mode()?, sampler.context()?), (FilterMode::LINEAR, context));
    Ok(())
}

#[test]
fn a_kernel_and_its_event_tell_what_the_source_and_the_launch_said() -> Result<()> {
    const SOURCE: &str = "kernel __attribute__((reqd_work_group_size(4, 2, 1)))
                          void mark(global uint* marks, float x) { *marks = x; }";
    let rig = Rig::new()?;
    let program = rig.context.build(SOURCE)?;
    assert_eq!((program.source()?.as_str(), program.num_kernels()?), (SOURCE, 1));

    let kernel = program.create_kernel("mark")?;
    assert_eq!((kernel.function_name()?.as_str(), kernel.num_args()?), ("mark", 2));
    assert_eq!((kernel.program()?, kernel.compile_work_group_size()?), (program, vec![4, 2, 1]));
    assert_eq!([kernel.arg_name(0)?, kernel.arg_type_name(1)?], ["marks", "float"]);
    assert_eq!(kernel.arg_address_qualifier(0)?, KernelArgAddressQualifier::GLOBAL);

    let (marks, range) = (rig.context.create_buffer(4)?, Range::new([4, 2]).local_size([4, 2]));
    let event = unsafe { kernel.launch_async(&rig.queue, range, (&marks, 1.0f32))? };
    event.wait()?;
    assert_eq!(event.command_type()?, CommandType::NDRANGE_KERNEL);
    assert_eq!(event.command_execution_status()?, ExecutionStatus::COMPLETE);
    assert_eq!(event.command_queue()?, Some(rig.queue));
    Ok(())
}
