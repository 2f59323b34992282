//! Queries, records and property lists, there and back.

use crate::support::fake::{assert_clean, say};
use crate::support::*;

isolated! {
    fn odd_replies_are_kept_or_decoded_leniently() {
        let device = Device::preferred()?;
        say(&format!("reply {} hex 61ff6200", raw::CL_DEVICE_VENDOR));
        say(&format!("reply {} u32 77", raw::CL_DEVICE_LOCAL_MEM_TYPE));
        assert_eq!(device.vendor()?, "a\u{FFFD}b");
        assert_eq!(device.local_mem_type()?, DeviceLocalMemType(77));
        assert_eq!(device.get_info(raw::CL_DEVICE_LOCAL_MEM_TYPE)?, 77u32.to_ne_bytes());
    }

    fn a_name_that_fills_its_array_needs_no_terminator() {
        let device = Device::preferred()?;
        say(&format!("reply {} hex 05104000{}", raw::CL_DEVICE_ILS_WITH_VERSION, "78".repeat(64)));
        let expected = NameVersion { version: Version::new(1, 1, 5), name: "x".repeat(64) };
        assert_eq!(device.ils_with_version()?, [expected]);
    }

    fn a_query_that_would_make_the_driver_follow_pointers_is_refused_as_bytes() {
        let program = Rig::new()?.context.build(ADD)?;
        refused(program.get_info(raw::CL_PROGRAM_BINARIES), ErrorCode::INVALID_ARGUMENT, &["binaries"]);
        assert!(program.binaries()?[0].ends_with(ADD.as_bytes()));
    }

    fn a_memory_object_tells_its_class() {
        let rig = Rig::new()?;
        let whole = rig.context.create_buffer(256)?;
        assert_eq!(whole.associated_memobject()?, None);
        let part = whole.create_sub_buffer(&BufferRegion { origin: 128, size: 64 })?;
        let parent = part.associated_memobject()?.unwrap();
        assert_eq!((parent.downcast_ref(), parent.downcast_ref::<Image>()), (Some(&whole), None));
        refused(parent.clone().downcast::<Pipe>(), ErrorCode::WRONG_KIND, &["Pipe"]);
        assert_eq!(parent.downcast::<Buffer>()?, whole);
        assert_eq!(rig.context.create_pipe(4, 10)?.max_packets()?, 10);
    }

    fn a_property_list_comes_back_as_it_went_in() {
        let device = Device::preferred()?;
        let platform = device.platform()?;
        let list = ContextProperties::new().with_interop_user_sync(false).with_platform(&platform);
        let context = Context::new_with(&[&device], |o| o.properties(&list))?;
        let back = context.properties()?;
        assert_eq!((back.platform(), back.interop_user_sync()), (Some(platform), Some(false)));
        assert_eq!(back, list);
        assert!(format!("{back:?}").ends_with("interop_user_sync: false }"), "{back:?}");
        drop(context);
        assert_clean();
    }

    fn an_unknown_key_is_kept_but_must_be_vouched_for_before_it_is_used_again() {
        let device = Device::preferred()?;
        let list = unsafe { ContextProperties::new().with_unknown(0x7777, &[5]) };
        let back = Context::new_with(&[&device], |o| o.properties(&list))?.properties()?;
        assert_eq!(back.unknown().collect::<Vec<_>>(), [(0x7777, &[5][..])]);
        let again = Context::new_with(&[&device], |o| o.properties(&back));
        refused(again, ErrorCode::INVALID_ARGUMENT, &["0x7777"]);
    }

    fn an_extension_object_takes_a_nested_list_and_is_released() {
        let rig = Rig::new()?;
        let list = SemaphorePropertiesKhr::new()
            .with_type(SemaphoreTypeKhr::BINARY)
            .with_device_handle_list(&[&rig.device]);
        assert_eq!(list.device_handle_list(), Some(vec![rig.device.clone()]));
        let semaphore = rig.context.create_semaphore_khr(&list)?;
        rig.queue.signal_semaphores_khr(&[&semaphore])?;
        assert_eq!(say("count clEnqueueSignalSemaphoresKHR"), "1");
        drop((semaphore, rig));
        assert_clean();
    }
}
