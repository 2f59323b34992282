//! What a call costs beyond the driver's work, counted in allocations and in driver calls.

use crate::support::fake::{assert_clean, number, say};
use crate::support::*;
use clframe::abi::Object;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Counts Rust's allocations on this thread in the second of two runs.
fn allocations(mut work: impl FnMut() -> Result<()>) -> Result<usize> {
    work()?;
    let before = ALLOCATIONS.get();
    work()?;
    Ok(ALLOCATIONS.get() - before)
}

isolated! {
    fn everyday_calls_allocate_nothing() {
        let rig = Rig::new()?;
        let (add, ended, queue) = (rig.kernel(ADD)?, rig.queue.marker_async()?, &rig.queue);
        let image = rig.context.create_image(&RGBA8, &image_2d(4, 4))?;
        let count = allocations(|| {
            let mut host = [0.0f32; 4];
            let (a, b) = (rig.context.buffer_from(&host)?, rig.context.create_buffer(16)?);
            let launched = unsafe { add.launch_async_with(queue, 4, (&a, &a, &b, 2), |o| o.wait_for(&[&ended]))? };
            pollster::block_on(launched)?;
            queue.copy_buffer_with(&a, &b, |o| o.wait_for(&[&ended, &ended]))?;
            queue.fill_buffer(&b, &[1u8])?;
            queue.read_buffer(&b, &mut host)?;
            queue.write_image_with(&image, &host, |o| o.origin(&[1, 1]).region(&[2, 2]))?;
            queue.map_buffer(&a)?.unmap()
        })?;
        assert_eq!(count, allocations(|| pollster::block_on(async { Ok(()) }))?);
    }

    fn a_transfer_that_is_waited_for_allocates_only_a_place_for_its_memory() {
        let rig = Rig::new()?;
        let buffer = rig.context.buffer_from(&ramp(4))?;
        assert_eq!(allocations(|| rig.queue.read_buffer_async(&buffer, [0.0f32; 4])?.wait().map(drop))?, 1);
    }

    fn awaiting_a_command_that_has_ended_needs_no_callback() {
        let rig = Rig::new()?;
        say("run on-flush; record");
        pollster::block_on(rig.queue.marker_async()?)?;
        assert_eq!((number("count clSetEventCallback"), number("pending")), (0, 0));
    }

    fn a_wait_list_of_any_length_keeps_events_that_were_dropped() {
        for length in 0..10 {
            let rig = Rig::new()?;
            let gates: Vec<_> = (0..length).map(|_| rig.context.create_user_event()).collect::<Result<_>>()?;
            let marker = rig.queue.marker_async_with(|o| o.wait_for(&gates.clone()))?;
            for gate in &gates {
                assert_ne!(marker.command_execution_status()?, ExecutionStatus::COMPLETE);
                gate.set_status(0)?;
            }
            marker.wait()?;
        }
        assert_clean();
    }

    fn an_event_gives_up_an_id_of_its_own_while_it_is_in_a_wait_list() {
        {
            let rig = Rig::new()?;
            let event = rig.queue.marker_async()?;
            let options = options::CommandQueueMarker::default().wait_for(&[&event]);
            drop(unsafe { Event::from_id(event.into_id()) });
            rig.queue.marker_async_with(|_| options)?.wait()?;
        }
        assert_clean();
    }
}
