//! Streams chunks through a kernel, so that one is on its way up or down while another is computed.
//!
//! Each lane is a future with a queue, a buffer and pinned memory of its own. One thread runs them
//! all: while a lane awaits the device, the others fill, check and queue their chunks.

use clframe::{CommandQueueProperties, Context, Device, EventProfile, HostMemory, Kernel};
use futures_lite::future::try_zip;
use std::cell::Cell;
use std::error::Error;
use std::time::Duration;

const CHUNKS: u32 = 16;
const CHUNK_LENGTH: u32 = 1 << 20;
const ROUNDS: u32 = 64;

const SOURCE: &str = "
kernel void scramble(global uint* numbers, uint rounds) {
    uint x = numbers[get_global_id(0)];
    for (uint i = 0; i < rounds; ++i) x = x * 1664525 + 1013904223;
    numbers[get_global_id(0)] = x;
}";

/// What the kernel makes of a number. Its rounds add up to one multiplication and one addition.
fn scrambler() -> impl Fn(u32) -> u32 {
    let round = |x: u32, _| x.wrapping_mul(1664525).wrapping_add(1013904223);
    let (factor, term) = (1664525u32.wrapping_pow(ROUNDS), (0..ROUNDS).fold(0, round));
    move |x| x.wrapping_mul(factor).wrapping_add(term)
}

/// Takes chunks until none is left, and gives the times of its commands.
async fn lane(scramble: &Kernel, next: &Cell<u32>) -> Result<Vec<EventProfile>, Box<dyn Error>> {
    let (context, length) = (scramble.context()?, CHUNK_LENGTH as usize);
    let profiling = CommandQueueProperties::PROFILING_ENABLE;
    let queue = context.create_command_queue_with(|o| o.properties(profiling))?;
    let buffer = context.create_buffer(4 * length)?;
    let mut input = HostMemory::allocate_pinned(&context, 4 * length)?;
    let mut output = HostMemory::allocate_pinned(&context, 4 * length)?;
    let (expected, mut profiles) = (scrambler(), Vec::new());

    while next.get() < CHUNKS {
        let first = next.replace(next.get() + 1) * CHUNK_LENGTH;
        input.as_mut_slice()?.iter_mut().zip(first..).for_each(|(slot, number)| *slot = number);

        // A transfer owns its memory, and gives it back when it is awaited.
        let upload = queue.write_buffer_async(&buffer, input)?;
        // SAFETY: the buffer has an element for each work-item.
        let launch = unsafe { scramble.launch_async(&queue, length, (&buffer, ROUNDS))? };
        let download = queue.read_buffer_async(&buffer, output)?;
        let events = [upload.event().clone(), launch, download.event().clone()];
        (input, output) = try_zip(upload, download).await?;

        if !output.as_slice::<u32>()?.iter().copied().eq((first..).take(length).map(&expected)) {
            return Err(format!("the chunk that starts at {first} is wrong").into());
        }
        for event in events {
            profiles.push(event.profile()?);
        }
    }
    Ok(profiles)
}

/// The time during which at least one of the commands ran.
fn busy(profiles: &mut [EventProfile]) -> Duration {
    profiles.sort_by_key(|profile| profile.start);
    let (mut total, mut reached) = (Duration::ZERO, Duration::ZERO);
    for profile in profiles {
        total += profile.end.saturating_sub(profile.start.max(reached));
        reached = reached.max(profile.end);
    }
    total
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::preferred()?;
    let scramble = Context::new(&[&device])?.build(SOURCE)?.create_kernel("scramble")?;
    let next = Cell::new(0);
    let start = || lane(&scramble, &next);
    let (a, (b, c)) = pollster::block_on(try_zip(start(), try_zip(start(), start())))?;

    let mut profiles = [a, b, c].concat();
    let sum: Duration = profiles.iter().map(EventProfile::duration).sum();
    println!("{} chunks are correct on {}", profiles.len() / 3, device.name()?);
    println!(
        "their commands took {sum:.1?} one by one, and {:.1?} overlapped",
        busy(&mut profiles)
    );
    Ok(())
}
