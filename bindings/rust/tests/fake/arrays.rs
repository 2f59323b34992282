use crate::support::fake::{assert_clean, number, say};
use crate::support::*;

isolated! {
    fn sizes_and_indices_have_64_bits() {
        {
            let queue = Rig::new()?.queue;
            let huge = queue.create_array::<u8>((1 << 32) + 8)?;
            huge.slice(1 << 32..)?.fill(7)?;
            huge.at((1 << 32) + 7)?.write(&[9])?;
            assert_eq!(huge.slice((1 << 32) + 6..)?.read()?, [7, 9]);
            assert_eq!(huge.view::<u64>()?.shape()?, [(1 << 29) + 1]);
            refused(queue.zeros::<f32>([1 << 32, 1 << 32]), ErrorCode::OUT_OF_BOUNDS, &["too large"]);
        }
        assert_clean();
    }

    fn a_launch_with_the_same_arrays_calls_the_driver_once() {
        let rig = Rig::new()?;
        let (add, x, out) = (rig.kernel(ADD)?, rig.queue.array_from(&ramp(3))?, rig.queue.zeros::<f32>(3)?);
        unsafe { add.launch(&rig.queue, 3, (&x, &x, &out, 2))? };
        say("record");
        unsafe { add.launch(&rig.queue, 3, (&x, &x, &out, 2))? };
        assert_eq!((say("trace").lines().count(), number("count clEnqueueNDRangeKernel")), (1, 1));
        assert_eq!(out.read()?, [0.0, 4.0, 8.0]);
    }

    fn a_dropped_write_keeps_its_memory_though_its_slice_is_dropped_too() {
        let rig = Rig::new()?;
        let (array, (host, freed)) = (rig.queue.zeros::<f32>(8)?, watched(ramp(4)));
        say("hold");
        array.slice(4..)?.write_async(host)?;
        assert!(!freed.yet());
        say("resume");
        eventually("the memory was freed", || freed.yet());
        assert_eq!(array.slice(4..)?.read()?, ramp(4));
    }
}
