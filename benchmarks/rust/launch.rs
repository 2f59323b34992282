//! A launch with three buffers and three scalars, one of them changing, on the do-nothing driver.

use clframe::raw::{self, cl_command_queue, cl_event, cl_kernel, cl_mem};
use clframe::{Buffer, CommandQueue, Context, Device, Kernel, Result};
use criterion::Criterion;
use opencl3::kernel::ExecuteKernel;
use std::ffi::c_void;
use std::hint::black_box;
use std::path::PathBuf;
use std::ptr::{from_ref, null, null_mut};
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{env, fs, mem, thread};

const SOURCE: &str = "kernel void work(global const float* a, global const float* b, \
                      global float* out, int count, float scale, int step) {}";
const SIZE: usize = 1024;
const COUNT: i32 = SIZE as i32;
/// Every contender runs once in each round, so that a slow spell of the machine hits them all.
const ROUNDS: usize = 3;

/// Times that many launches.
type Contender<'a> = Box<dyn FnMut(u64) -> Duration + 'a>;

fn timed<'a>(mut launch: impl FnMut(i32) + 'a) -> Contender<'a> {
    Box::new(move |launches| {
        let start = Instant::now();
        (0..launches).for_each(|step| launch(black_box(step as i32)));
        start.elapsed()
    })
}

struct Work {
    queue: CommandQueue,
    kernel: Kernel,
    buffers: [Buffer; 3],
}

impl Work {
    fn new(context: &Context) -> Result<Self> {
        let buffer = || context.create_buffer(4 * SIZE);
        Ok(Self {
            queue: context.create_command_queue()?,
            kernel: context.build(SOURCE)?.create_kernel("work")?,
            buffers: [buffer()?, buffer()?, buffer()?],
        })
    }

    fn launch(&self, step: i32) {
        let [a, b, out] = &self.buffers;
        unsafe { self.kernel.launch(&self.queue, SIZE, (a, b, out, COUNT, 2.0f32, step)) }.unwrap();
    }

    fn launch_async(&self, step: i32) {
        let [a, b, out] = &self.buffers;
        unsafe { self.kernel.launch_async(&self.queue, SIZE, (a, b, out, COUNT, 2.0f32, step)) }
            .unwrap();
    }

    fn native_buffers(&self) -> [cl_mem; 3] {
        self.buffers.each_ref().map(|buffer| buffer.native_handle().unwrap().cast())
    }
}

/// The seven calls of a C program, straight to the ICD loader's symbols.
fn bare_c(work: &Work) -> Result<Contender<'_>> {
    type Sizes = *const usize;
    type SetArg = unsafe extern "system" fn(cl_kernel, u32, usize, *const c_void) -> i32;
    type Enqueue = unsafe extern "system" fn(
        cl_command_queue,
        cl_kernel,
        u32,
        Sizes,
        Sizes,
        Sizes,
        u32,
        *const cl_event,
        *mut cl_event,
    ) -> i32;
    let set: SetArg = unsafe { mem::transmute(raw::function_address(c"clSetKernelArg")?) };
    let enqueue: Enqueue =
        unsafe { mem::transmute(raw::function_address(c"clEnqueueNDRangeKernel")?) };
    let (queue, kernel) = (work.queue.native_handle()?.cast(), work.kernel.native_handle()?.cast());
    let [a, b, out] = work.native_buffers();
    Ok(timed(move |step| unsafe {
        let status = set(kernel, 0, 8, from_ref(&a).cast())
            | set(kernel, 1, 8, from_ref(&b).cast())
            | set(kernel, 2, 8, from_ref(&out).cast())
            | set(kernel, 3, 4, from_ref(&COUNT).cast())
            | set(kernel, 4, 4, from_ref(&2.0f32).cast())
            | set(kernel, 5, 4, from_ref(&step).cast())
            | enqueue(queue, kernel, 1, null(), &SIZE, null(), 0, null(), null_mut());
        assert_eq!(status, 0);
    }))
}

/// opencl3 through its builder, and by hand with only the changed argument set. It always makes an
/// event.
fn opencl3_contenders(work: &Work) -> [Contender<'_>; 2] {
    let open = || {
        let device = Device::preferred().unwrap().native_handle().unwrap();
        let context = opencl3::context::Context::from_device(&device.into()).unwrap();
        let queue = opencl3::command_queue::CommandQueue::create_default(&context, 0).unwrap();
        let program = opencl3::program::Program::create_and_build_from_source(&context, SOURCE, "");
        (queue, opencl3::kernel::Kernel::create(&program.unwrap(), "work").unwrap())
    };
    let [a, b, out] = work.native_buffers();
    let (queue, kernel) = open();
    let builder = timed(move |step| unsafe {
        let mut launch = ExecuteKernel::new(&kernel);
        launch
            .set_arg(&a)
            .set_arg(&b)
            .set_arg(&out)
            .set_arg(&COUNT)
            .set_arg(&2.0f32)
            .set_arg(&step);
        launch.set_global_work_size(SIZE).enqueue_nd_range(&queue).unwrap();
    });
    let (queue, kernel) = open();
    unsafe {
        (0..).zip([a, b, out]).for_each(|(index, buffer)| kernel.set_arg(index, &buffer).unwrap());
        kernel.set_arg(3, &COUNT).and(kernel.set_arg(4, &2.0f32)).unwrap();
    }
    let by_hand = timed(move |step| unsafe {
        kernel.set_arg(5, &step).unwrap();
        queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &SIZE, null(), &[]).unwrap();
    });
    [builder, by_hand]
}

/// Shares the launches out among one thread for each piece of work.
fn on_threads(works: &[Work]) -> Contender<'_> {
    Box::new(move |launches| {
        let (share, ready) = (launches.div_ceil(works.len() as u64), Barrier::new(works.len()));
        let run = |work: &Work| {
            ready.wait();
            let start = Instant::now();
            (start, start + timed(|step| work.launch(step))(share))
        };
        let spans: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> = works.iter().map(|work| scope.spawn(|| run(work))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        spans.iter().map(|span| span.1).max().unwrap()
            - spans.iter().map(|span| span.0).min().unwrap()
    })
}

/// The quartiles of Criterion's samples from all rounds, as a line of JSON.
fn summary(home: &std::path::Path, name: &str) -> String {
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        let text = fs::read(home.join(format!("{name}.{round}/new/sample.json"))).unwrap();
        let sample: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let column =
            |key: &str| sample[key].as_array().unwrap().iter().map(|x| x.as_f64().unwrap());
        times.extend(column("times").zip(column("iters")).map(|(time, count)| time / count));
    }
    times.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| times[times.len() * quarter / 4]);
    format!(
        r#"{{"name": "rust.{name}", "unit": "ns", "median": {median:.2}, "low": {low:.2}, "high": {high:.2}}}"#
    )
}

fn main() -> Result<()> {
    let home = PathBuf::from(env::var_os("CRITERION_HOME").expect("run scripts/steps/bench-rust"));
    let context = Context::new(&[Device::preferred()?])?;
    let works = [Work::new(&context)?, Work::new(&context)?, Work::new(&context)?];
    let [ours, _, theirs] = &works;
    let [builder, by_hand] = opencl3_contenders(theirs);
    let mut contenders = [
        ("launch.clframe", timed(|step| ours.launch(step))),
        ("launch.c", bare_c(theirs)?),
        ("launch.opencl3", builder),
        ("launch.opencl3_tuned", by_hand),
        ("launch_async.clframe", timed(|step| ours.launch_async(step))),
        ("threads.one", on_threads(&works[..1])),
        ("threads.two", on_threads(&works[..2])),
    ];

    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(20)
        .nresamples(1001);
    for round in 0..ROUNDS {
        for (name, contender) in &mut contenders {
            criterion.bench_function(&format!("{name}.{round}"), |bencher| {
                bencher.iter_custom(&mut *contender)
            });
        }
    }
    let lines = contenders.map(|(name, _)| summary(&home, name) + "\n");
    fs::write(home.join("results.jsonl"), lines.concat()).unwrap();
    Ok(())
}
