use crate::support::fake::say;
use crate::support::process::in_child;
use crate::support::*;

#[test]
fn without_a_loader_both_layers_name_what_they_tried() {
    let name = test_name!(without_a_loader_both_layers_name_what_they_tried);
    in_child(name, &[("CLFRAME_OPENCL", "libabsent.so")], || {
        refused(Platform::all(), ErrorCode::NO_LOADER, &["libabsent.so"]);
        let from_raw = unsafe { raw::clFinish(std::ptr::null_mut()) };
        assert_eq!(refused(from_raw, ErrorCode::NO_LOADER, &["libabsent.so"]).call(), "clFinish");
        Ok(())
    });
}

#[test]
fn the_leak_report_has_the_line_of_each_forgotten_object_and_no_other() {
    const LINE: u32 = line!();
    fn forget_some() -> Result<()> {
        let rig = Rig::new()?;
        std::mem::forget(rig.context.create_buffer(4)?);
        std::mem::forget(rig.context.build(ADD)?.create_kernels()?);
        std::mem::forget(rig.queue.clone());
        Ok(())
    }
    let name = test_name!(the_leak_report_has_the_line_of_each_forgotten_object_and_no_other);
    let Some(report) = in_child(name, &[("CLFRAME_DEBUG", "leaks")], forget_some) else { return };
    for (class, line) in [("Buffer", LINE + 3), ("Kernel", LINE + 4), ("CommandQueue", LINE + 5)] {
        let place = format!("{}:{line}", file!());
        assert!(
            report.lines().any(|entry| entry.contains(class) && entry.contains(&place)),
            "{report}"
        );
    }
    assert_eq!(report.matches(".rs:").count(), 3, "{report}");
}

#[test]
fn a_trace_is_written_at_exit_with_host_calls_and_kernel_names() {
    let path = std::env::temp_dir().join(format!("clframe-trace-{}.json", std::process::id()));
    let name = test_name!(a_trace_is_written_at_exit_with_host_calls_and_kernel_names);
    let launch = || {
        let rig = Rig::new()?;
        let buffer = rig.context.buffer_from(&ramp(4))?;
        unsafe { rig.kernel(ADD)?.launch(&rig.queue, 4, (&buffer, &buffer, &buffer, 1.0f32))? };
        rig.queue.finish()
    };
    if in_child(name, &[("CLFRAME_TRACE", path.to_str().unwrap())], launch).is_some() {
        let trace = std::fs::read_to_string(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        assert!(trace.contains("clf_kernel_launch") && trace.contains("\"add\""), "{trace}");
    }
}

isolated! {
    fn without_a_driver_there_are_no_platforms_and_advice_on_what_to_install() {
        say("platforms 0");
        assert_eq!(Platform::all()?, []);
        refused(Device::preferred(), ErrorCode::NO_DEVICE, &["nstall"]);
    }

    fn a_function_that_the_platform_lacks_is_an_error() {
        say("version 0 1.2; extension 0 cl_khr_semaphore none; extension 0 cl_khr_command_buffer none");
        let rig = Rig::new()?;
        refused(rig.context.svm_alloc(64), ErrorCode::UNSUPPORTED, &["2.0"]);
        refused(CommandBufferKhr::new(&[&rig.queue]), ErrorCode::UNSUPPORTED, &["cl_khr_command_buffer"]);
        assert_eq!(say("problems"), "");
    }
}
