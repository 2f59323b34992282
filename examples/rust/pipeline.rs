//! Streams chunks through a kernel, so that one is on its way up or down while another is computed.
//!
//! Each lane is a future with a queue and an array of its own. One thread runs them all: while a
//! lane awaits the device, the others queue their commands.

use clframe::{
    CommandQueueProperties, Context, Device, DeviceType, EventProfile, HostMemory, Kernel, Result,
};
use futures_lite::future::try_zip;
use std::error::Error;
use std::time::Duration;

const LANE_CHUNKS: usize = 6;
const ROUNDS: u32 = 64;

const SOURCE: &str = "
kernel void scramble(global uint* numbers, uint rounds) {
    uint x = numbers[get_global_id(0)];
    for (uint i = 0; i < rounds; ++i) x = x * 1664525 + 1013904223;
    numbers[get_global_id(0)] = x;
}";

/// Gives a function that computes on the host what the kernel computes. All the kernel's rounds
/// together equal one multiplication and one addition.
fn scrambler() -> impl Fn(u32) -> u32 {
    let round = |x: u32, _| x.wrapping_mul(1664525).wrapping_add(1013904223);
    let (factor, term) = (1664525u32.wrapping_pow(ROUNDS), (0..ROUNDS).fold(0, round));
    move |x| x.wrapping_mul(factor).wrapping_add(term)
}

/// Uploads, scrambles and downloads each chunk in turn. Returns the chunks, and the profiles of the
/// commands.
async fn lane(
    scramble: &Kernel,
    chunks: Vec<HostMemory>,
    length: usize,
) -> Result<(Vec<HostMemory>, Vec<EventProfile>)> {
    let context = scramble.context()?;
    let profiling = CommandQueueProperties::PROFILING_ENABLE;
    let queue = context.create_command_queue_with(|o| o.properties(profiling))?;
    let numbers = queue.create_array::<u32>(length)?;
    let (mut done, mut profiles) = (Vec::new(), Vec::new());
    for chunk in chunks {
        // A transfer owns its memory, and gives it back when it is awaited.
        let mut upload = numbers.write_async(chunk)?;
        // SAFETY: the array has an element for each work-item.
        let launch = unsafe { scramble.launch_async(&queue, length, (&numbers, ROUNDS))? };
        let mut download = numbers.read_into_async((&mut upload).await?)?;
        done.push((&mut download).await?);
        profiles.extend([
            upload.event().profile()?,
            launch.profile()?,
            download.event().profile()?,
        ]);
    }
    Ok((done, profiles))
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
    let context = Context::new(&[&device])?;
    let scramble = context.build(SOURCE)?.create_kernel("scramble")?;

    // A discrete GPU gets large chunks, or it would finish one before this thread has queued the
    // next.
    let length: usize =
        if device.r#type()?.contains(DeviceType::GPU) && !device.host_unified_memory()? {
            1 << 24
        } else {
            1 << 20
        };
    let mut numbers = 0u32..;
    let mut next_chunk = |_| {
        let mut chunk = HostMemory::allocate_pinned(&context, 4 * length)?;
        chunk.as_mut_slice()?.iter_mut().zip(&mut numbers).for_each(|(slot, x)| *slot = x);
        Ok(chunk)
    };
    let mut next_lane = || -> Result<_> {
        Ok(lane(&scramble, (0..LANE_CHUNKS).map(&mut next_chunk).collect::<Result<_>>()?, length))
    };
    let lanes = try_zip(next_lane()?, try_zip(next_lane()?, next_lane()?));
    let (a, (b, c)) = pollster::block_on(lanes)?;

    let mut expected = (0..).map(scrambler());
    for (index, chunk) in a.0.iter().chain(&b.0).chain(&c.0).enumerate() {
        if !chunk.as_slice::<u32>()?.iter().copied().eq(expected.by_ref().take(length)) {
            return Err(format!("chunk {index} is wrong").into());
        }
    }
    let mut profiles = [a.1, b.1, c.1].concat();
    let sum: Duration = profiles.iter().map(EventProfile::duration).sum();
    println!("{} chunks are correct on {}", profiles.len() / 3, device.name()?);
    println!("their commands add up to {sum:.1?}, and overlapped into {:.1?}", busy(&mut profiles));
    Ok(())
}
