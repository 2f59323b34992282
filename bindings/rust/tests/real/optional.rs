//! Features that a driver may lack. Each works where it is offered, and is an error elsewhere.

use super::programs::stored;
use crate::support::*;

/// `kernel void store(global uint* out) { *out = 42; }`, assembled from instructions of an opcode
/// and its operands.
fn spir_v() -> Vec<u32> {
    let name = [u32::from_le_bytes(*b"stor"), u32::from(b'e')];
    let instructions: [(u32, &[u32]); 15] = [
        (17, &[4]),                      // Capability Addresses
        (17, &[6]),                      // Capability Kernel
        (14, &[2, 2]),                   // MemoryModel Physical64 OpenCL
        (15, &[6, 6, name[0], name[1]]), // EntryPoint Kernel %6
        (21, &[1, 32, 0]),               // %1 = TypeInt
        (43, &[1, 2, 42]),               // %2 = Constant
        (19, &[3]),                      // %3 = TypeVoid
        (32, &[4, 5, 1]),                // %4 = TypePointer CrossWorkgroup
        (33, &[5, 3, 4]),                // %5 = TypeFunction
        (54, &[3, 6, 0, 5]),             // %6 = Function
        (55, &[4, 7]),                   // %7 = FunctionParameter
        (248, &[8]),                     // %8 = Label
        (62, &[7, 2]),                   // Store
        (253, &[]),                      // Return
        (56, &[]),                       // FunctionEnd
    ];
    let mut words = vec![0x0723_0203, 0x0001_0000, 0, 9, 0];
    for (opcode, operands) in instructions {
        words.push(((operands.len() as u32 + 1) << 16) | opcode);
        words.extend(operands);
    }
    words
}

#[test]
fn spir_v_runs() -> Result<()> {
    let rig = Rig::new()?;
    let program = unsafe { rig.context.create_program_with_il(&spir_v()) };
    if !rig.device.il_version().unwrap_or_default().iter().any(|il| il.starts_with("SPIR-V")) {
        assert!(program.and_then(|program| program.build()).is_err());
        return Ok(());
    }
    let program = program?;
    program.build()?;
    assert_eq!(stored(&rig, &program)?, 42);
    Ok(())
}

#[test]
fn a_sub_device_runs_kernels() -> Result<()> {
    let parent = Device::preferred()?;
    let parts = parent.create_sub_devices(&DevicePartition::new().with_by_counts(&[1]));
    if parent.partition_max_sub_devices()? < 2 {
        assert!(parts.is_err());
        return Ok(());
    }
    let device = parts?.remove(0);
    assert_eq!((device.max_compute_units()?, device.parent_device()?), (1, Some(parent)));
    assert_eq!(device.partition_type()?.by_counts(), Some(vec![1]));
    let context = Context::new(&[&device])?;
    let rig = Rig { queue: context.create_command_queue()?, context, device };
    let program = rig.context.build("kernel void store(global uint* out) { *out = 5; }")?;
    assert_eq!(stored(&rig, &program)?, 5);
    Ok(())
}

#[test]
fn a_command_buffer_is_recorded_once_and_replayed() -> Result<()> {
    const NAME: &str = "cl_khr_command_buffer";
    let rig = Rig::new()?;
    let commands = CommandBufferKhr::new(&[&rig.queue]);
    let listed = rig.device.extensions_with_version().unwrap_or_default();
    if !listed.iter().any(|entry| entry.name == NAME && entry.version >= Version::new(0, 9, 5)) {
        refused(commands, ErrorCode::UNSUPPORTED, &[NAME]);
        return Ok(());
    }
    let (commands, add, buffer) = (commands?, rig.kernel(ADD)?, rig.context.buffer_from(&ramp(4))?);
    unsafe {
        add.set_arguments((&buffer, &buffer, &buffer, 1.0f32))?;
        commands.nd_range_kernel(&add, &[4])?;
    }
    commands.finish_recording()?;
    for _ in 0..3 {
        commands.enqueue_async()?.wait()?;
    }
    assert_eq!(rig.read::<f32>(&buffer)?, [0.0, 8.0, 16.0, 24.0]);
    Ok(())
}

#[test]
fn svm_memory_is_written_mapped_and_freed_after_its_kernel() -> Result<()> {
    let rig = Rig::new()?;
    let input = rig.context.svm_alloc(32);
    if rig.device.svm_capabilities().unwrap_or_default().is_empty() {
        refused(input, ErrorCode::UNSUPPORTED, &["clSVMAlloc"]);
        return Ok(());
    }
    let (input, output, add) = (input?, rig.context.svm_alloc(16)?, rig.kernel(ADD)?);
    rig.queue.svm_write(&input, &ramp(8))?;
    rig.queue.svm_map(&input)?.write(0, &[10.0f32])?;
    let (gate, second_half) = (rig.gate()?, input.slice(16)?);
    unsafe { add.launch(&rig.queue, 4, (input, second_half, &output, 1.0f32))? };
    gate.set_status(0)?;
    assert_eq!(rig.queue.svm_read_async(&output, [0.0f32; 4])?.wait()?, [14.0, 6.0, 8.0, 10.0]);
    Ok(())
}

#[test]
fn a_queue_is_made_from_a_property_list() -> Result<()> {
    let rig = Rig::new()?;
    let profiling = CommandQueueProperties::PROFILING_ENABLE;
    let list = QueueProperties::new().with_properties(profiling);
    let queue = rig.context.create_command_queue_with_properties(&list);
    if rig.device.platform()?.version()?.starts_with("OpenCL 1.") {
        refused(queue, ErrorCode::UNSUPPORTED, &["2.0"]);
        return Ok(());
    }
    assert_eq!(queue?.properties()?, profiling);
    Ok(())
}
