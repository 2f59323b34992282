//! Launches and transfers on the preferred device, beside plain OpenCL calls: a JSON line for each.

use clframe::{raw, Buffer, CommandQueue, Context, Device, HostMemory, Result};
use clframe_benchmarks::{summary, Work};
use std::cell::Cell;
use std::ptr::{null, null_mut};
use std::time::Instant;

const LARGE: usize = 256 << 20;

/// Measures the seconds that each contender takes in each round. The contenders take turns to go
/// first.
fn race<const N: usize>(rounds: usize, mut run: impl FnMut(usize)) -> [Vec<f64>; N] {
    let mut times = [(); N].map(|()| Vec::new());
    (0..N).for_each(&mut run);
    for round in 0..rounds {
        for which in (0..N).map(|turn| (turn + round) % N) {
            let start = Instant::now();
            run(which);
            times[which].push(start.elapsed().as_secs_f64());
        }
    }
    times
}

/// Each launch is waited for, so this is the time until its result can be used.
fn launches(context: &Context) -> Result<()> {
    const BATCH: usize = 200;
    let ours = Work::new(context)?;
    let theirs = ours.twin()?;
    let native = ours.queue.native_handle()?.cast();
    let finish_plainly = || assert_eq!(unsafe { raw::clFinish(native) }, Ok(0));
    let (bare_c, builder, tuned) = (theirs.bare_c(), theirs.opencl3(), theirs.opencl3_tuned());
    type Contender<'a> = (&'a str, &'a dyn Fn(i32), &'a dyn Fn());
    let contenders: [Contender; 4] = [
        ("clframe", &|step| ours.launch(step), &|| ours.queue.finish().unwrap()),
        ("plain", &bare_c, &finish_plainly),
        ("opencl3", &builder, &finish_plainly),
        ("opencl3_tuned", &tuned, &finish_plainly),
    ];
    let step = Cell::new(0);
    let batch = |which: usize| {
        let (_, launch, finish) = contenders[which];
        for _ in 0..BATCH {
            step.set(step.get() + 1);
            launch(step.get());
            finish();
        }
    };
    for which in 0..contenders.len() {
        batch(which);
        assert_eq!(ours.last_step()?, step.get());
    }
    for ((name, ..), times) in contenders.iter().zip(race::<4>(201, batch)) {
        let each = times.iter().map(|seconds| seconds * 1e9 / BATCH as f64).collect();
        println!("{}", summary(&format!("gpu_launch.{name}"), "ns", each));
    }
    Ok(())
}

fn rates(work: &str, times: [Vec<f64>; 2]) {
    for (name, times) in ["clframe", "plain"].into_iter().zip(times) {
        let rates = times.iter().map(|seconds| LARGE as f64 / seconds / 1e9).collect();
        println!("{}", summary(&format!("{work}.{name}"), "GB/s", rates));
    }
}

fn transfers(
    queue: &CommandQueue,
    buffer: &Buffer,
    host: &mut [u32],
    works: [&str; 2],
) -> Result<()> {
    let (plain_queue, plain_buffer) =
        (queue.native_handle()?.cast(), buffer.native_handle()?.cast());
    // A blocking write may return once the driver has a copy, so each is followed by a finish.
    let upload = |which, host: &[u32]| {
        if which == 0 {
            queue.write_buffer(buffer, host).unwrap();
        } else {
            let from = host.as_ptr().cast();
            let status = unsafe {
                raw::clEnqueueWriteBuffer(
                    plain_queue,
                    plain_buffer,
                    1,
                    0,
                    LARGE,
                    from,
                    0,
                    null(),
                    null_mut(),
                )
            };
            assert_eq!(status, Ok(0));
        }
        queue.finish().unwrap();
    };
    let download = |which, host: &mut [u32]| {
        if which == 0 {
            queue.read_buffer(buffer, host).unwrap();
        } else {
            let to = host.as_mut_ptr().cast();
            let status = unsafe {
                raw::clEnqueueReadBuffer(
                    plain_queue,
                    plain_buffer,
                    1,
                    0,
                    LARGE,
                    to,
                    0,
                    null(),
                    null_mut(),
                )
            };
            assert_eq!(status, Ok(0));
        }
    };
    // Check that clframe and the plain calls each read back what the other has written.
    for which in 0..2 {
        let numbers = (which as u32..).take(host.len());
        host.iter_mut().zip(numbers.clone()).for_each(|(slot, number)| *slot = number);
        upload(which, host);
        host.fill(0);
        download(1 - which, host);
        assert!(host.iter().copied().eq(numbers));
    }
    rates(works[0], race(15, |which| upload(which, host)));
    rates(works[1], race(15, |which| download(which, host)));
    Ok(())
}

fn main() -> Result<()> {
    let device = Device::preferred()?;
    println!(r#"{{"device": {:?}}}"#, device.name()?);
    let context = Context::new(&[device])?;
    launches(&context)?;

    let (queue, buffer) = (context.create_command_queue()?, context.create_buffer(LARGE)?);
    transfers(&queue, &buffer, &mut vec![0; LARGE / 4], ["upload_256MiB", "download_256MiB"])?;
    let mut pinned = HostMemory::allocate_pinned(&context, LARGE)?;
    transfers(&queue, &buffer, pinned.as_mut_slice()?, ["pinned_upload", "pinned_download"])
}
