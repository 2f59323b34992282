use crate::support::fake::{assert_clean, say};
use crate::support::{refused, ErrorCode, Result};
use clframe::raw::*;
use std::ptr::{null, null_mut};

/// A context on each platform, in the order of the platforms' names.
fn contexts() -> Result<Vec<(cl_platform_id, cl_context)>> {
    let mut platforms = clframe::Platform::all()?;
    platforms.sort_by_key(|platform| platform.name().unwrap());
    let open = |platform: &clframe::Platform| unsafe {
        let (platform, mut device) = (platform.native_handle()?.cast(), null_mut());
        assert_eq!(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &mut device, null_mut())?, 0);
        Ok((platform, clCreateContext(null(), 1, &device, None, null_mut(), null_mut())?))
    };
    platforms.iter().map(open).collect()
}

unsafe fn make_a_semaphore(extensions: &Extensions, context: cl_context) -> Result<cl_int> {
    let properties = [CL_SEMAPHORE_TYPE_KHR.into(), CL_SEMAPHORE_TYPE_BINARY_KHR.into(), 0];
    unsafe {
        let made = extensions.clCreateSemaphoreWithPropertiesKHR(
            context,
            properties.as_ptr(),
            null_mut(),
        )?;
        extensions.clReleaseSemaphoreKHR(made)
    }
}

isolated! {
    fn extension_functions_go_to_their_own_platform_or_name_the_extension() {
        say("platforms 3; extension 2 cl_khr_semaphore none");
        let contexts = contexts()?;
        say("record");
        for (index, &(platform, context)) in contexts.iter().enumerate() {
            let outcome = unsafe { make_a_semaphore(&Extensions::new(platform)?, context) };
            if index == 2 {
                refused(outcome, ErrorCode::UNSUPPORTED, &["cl_khr_semaphore", "Fake 2"]);
            } else {
                assert_eq!(outcome?, CL_SUCCESS);
            }
            unsafe { clReleaseContext(context)? };
        }
        assert_eq!(say("trace").matches("clCreateSemaphoreWithPropertiesKHR@1(").count(), 1);
        assert_clean();
    }

    fn an_unchecked_look_up_finds_what_is_not_listed() {
        let (platform, _) = contexts()?[0];
        let find = |extensions: Extensions| extensions.function_address("cl_unlisted", c"clRetainSemaphoreKHR");
        refused(find(unsafe { Extensions::new(platform)? }), ErrorCode::UNSUPPORTED, &["cl_unlisted"]);
        find(unsafe { Extensions::unchecked(platform)? })?;
    }

    fn a_platform_before_1_2_is_not_asked_for_a_look_up_that_it_lacks() {
        say("version 0 1.1");
        let extensions = unsafe { Extensions::new(contexts()?[0].0)? };
        refused(extensions.function_address("cl_khr_icd", c"clAbsentKHR"), ErrorCode::UNSUPPORTED, &["clAbsentKHR"]);
        assert_eq!(say("problems"), "");
    }

    fn a_missing_symbol_is_an_error_and_a_failed_call_is_its_status() {
        refused(function_address(c"clAbsent"), ErrorCode::UNSUPPORTED, &["clAbsent"]);
        let mut status = 0;
        let buffer = unsafe { clCreateBuffer(contexts()?[0].1, 0, 0, null_mut(), &mut status)? };
        assert_eq!((buffer, status), (null_mut(), CL_INVALID_BUFFER_SIZE));
    }
}
