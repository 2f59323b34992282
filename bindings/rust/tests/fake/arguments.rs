use crate::support::fake::{number, say};
use crate::support::*;
use vector::*;

const WRONG: ErrorCode = ErrorCode::INVALID_KERNEL_ARGUMENT;

/// What the driver gets when a kernel with these parameters is launched with these arguments.
fn received(rig: &Rig, parameters: &str, arguments: impl Arguments) -> Result<String> {
    let kernel = rig.kernel(&format!("kernel void k({parameters}) {{}}"))?;
    unsafe { kernel.launch(&rig.queue, 1, arguments)? };
    Ok(say("arguments").trim_end().replace('\n', ", "))
}

kernel_struct! {
    struct Pair { tag: u8, value: u32 }
}

isolated! {
    fn numbers_are_converted_to_the_parameters_type() {
        let rig = Rig::new()?;
        let got = received(&rig, "float a, uchar b, long c, int d, half e, float f", (3, 255, -1i8, 7usize, 1.0, 0.5f64));
        assert_eq!(got?, "00004040, ff, ffffffffffffffff, 07000000, 003c, 0000003f");
    }

    fn a_number_that_does_not_fit_names_the_kernel_the_argument_and_the_types() {
        let rig = Rig::new()?;
        refused(received(&rig, "uchar level", (256,)), WRONG, &["kernel k", "argument 0", "uchar level", "256"]);
        refused(received(&rig, "uint count", (-1,)), WRONG, &["uint count", "-1"]);
        refused(received(&rig, "long count", (u64::MAX,)), WRONG, &["long count"]);
        refused(received(&rig, "int count", (2.0f32,)), WRONG, &["int count", "float"]);
    }

    fn the_wrong_count_or_kind_is_refused_before_the_driver_sees_it() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(4)?;
        refused(received(&rig, "float scale", (&buffer,)), WRONG, &["float scale", "Buffer"]);
        refused(received(&rig, "global int* data", (5u64,)), WRONG, &["data"]);
        refused(received(&rig, "local int* data", (&buffer,)), WRONG, &["data", "Buffer"]);
        refused(received(&rig, "read_only image2d_t picture", (&buffer,)), WRONG, &["picture", "Buffer"]);
        refused(received(&rig, "float4 colour", (Float2::splat(1.0),)), WRONG, &["float4", "float2"]);
        refused(received(&rig, "int a, int b", (1,)), WRONG, &["2", "1"]);
        assert_eq!(number("count clEnqueueNDRangeKernel"), 0);
    }

    fn a_range_of_too_many_dimensions_is_refused_whatever_their_number() {
        struct Many;
        impl<const N: usize> Dimensions<N> for Many {
            fn into_array(self) -> [usize; N] {
                [1; N]
            }
        }
        let rig = Rig::new()?;
        let kernel = rig.kernel("kernel void k() {}")?;
        let four = unsafe { kernel.launch(&rig.queue, Range::<4>::new(Many), ()) };
        refused(four, ErrorCode::INVALID_ARGUMENT, &["1 to 3 dimensions"]);
        // The bits of this number would read as one dimension with an offset.
        let hundreds = unsafe { kernel.launch(&rig.queue, Range::<0x201>::new(Many), ()) };
        refused(hundreds, ErrorCode::INVALID_ARGUMENT, &["1 to 3 dimensions"]);
        assert_eq!(number("count clEnqueueNDRangeKernel"), 0);
    }

    fn objects_nulls_local_memory_vectors_and_structs_arrive() {
        let rig = Rig::new()?;
        let buffer = rig.context.create_buffer(4)?;
        let pointers = "global int* a, global int* b, global int* c, local int* d";
        let got = received(&rig, pointers, (Some(&buffer), None::<&Buffer>, Null, LocalMemory(64)));
        assert_eq!(got?, "mem, null, null, local 64");
        let pair = Pair { tag: 1, value: 2, ..Default::default() };
        let got = received(&rig, "short3 a, half b, Pair c", (Short3::new([1, 2, -1]), Half::from_f32(2.0), pair));
        assert_eq!(got?, "01000200ffff0000, 0040, 0100000002000000");
        assert_eq!(received(&rig, "", ())?, "");
    }

    fn typed_numbers_pass_as_they_are_without_argument_info() {
        say("arg-info never");
        let got = received(&Rig::new()?, "short a, float b, ulong c", (-2i16, 2.0f32, 3usize));
        assert_eq!(got?, "feff, 00000040, 0300000000000000");
    }

    fn a_list_of_any_length_can_be_made_at_run_time() {
        let rig = Rig::new()?;
        let parameters: Vec<_> = (0..40).map(|i| format!("uchar p{i}")).collect();
        let boxed: Vec<Box<dyn Argument>> = (0..40).map(|i| Box::new(i) as _).collect();
        let expected: Vec<_> = (0..40).map(|i| format!("{i:02x}")).collect();
        assert_eq!(received(&rig, &parameters.join(", "), &boxed)?, expected.join(", "));
        let borrowed: [&dyn Argument; 2] = [&UChar2::new([1, 2]), &LocalMemory(8)];
        assert_eq!(received(&rig, "uchar2 a, local int* b", borrowed)?, "0102, local 8");
    }

    fn refused_launches_leave_the_threads_frames_as_they_were() {
        let rig = Rig::new()?;
        let add = rig.kernel(ADD)?;
        let next_free = || Ok(abi::Frame::open()?.zeroed::<u8>(1)?.as_ptr());
        let launch = || refused(unsafe { add.launch(&rig.queue, 1, ()) }, ErrorCode::INVALID_KERNEL_ARGUMENT, &["takes 4"]);
        let before: Result<_> = next_free();
        (0..10_000).for_each(|_| drop(launch()));
        assert_eq!(next_free(), before);
        let open = abi::Frame::open()?;
        let kept = open.copy(&[7u8; 64])?;
        launch();
        assert_eq!(kept, [7; 64]);
    }

    fn only_changed_arguments_are_set_and_no_event_is_made() {
        let rig = Rig::new()?;
        let (add, buffer) = (rig.kernel(ADD)?, rig.context.create_buffer(4)?);
        for scale in [1, 2, 2, 3] {
            unsafe { add.launch(&rig.queue, 1, (&buffer, &buffer, &buffer, scale))? };
        }
        assert_eq!((number("count clSetKernelArg"), number("live event")), (6, 0));
    }
}
