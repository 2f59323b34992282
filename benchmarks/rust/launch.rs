//! Times launches on the fake driver in its `noop` mode, which leaves only the binding's own cost.

use clframe::{Context, Device, Result};
use clframe_benchmarks::{summary, Work};
use criterion::Criterion;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// Every contender runs once in each round, so that a slow spell of the machine hits them all.
const ROUNDS: usize = 3;

/// A function that makes the given number of launches, and returns the time that they took.
type Contender<'a> = Box<dyn FnMut(u64) -> Duration + 'a>;

fn timed<'a>(mut launch: impl FnMut(i32) + 'a) -> Contender<'a> {
    Box::new(move |launches| {
        let start = Instant::now();
        (0..launches).for_each(|step| launch(black_box(step as i32)));
        start.elapsed()
    })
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

/// Criterion's samples from all rounds, in nanoseconds.
fn samples(home: &Path, name: &str) -> Vec<f64> {
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        let text = fs::read(home.join(format!("{name}.{round}/new/sample.json"))).unwrap();
        let sample: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let column =
            |key: &str| sample[key].as_array().unwrap().iter().map(|x| x.as_f64().unwrap());
        times.extend(column("times").zip(column("iters")).map(|(time, count)| time / count));
    }
    times
}

fn main() -> Result<()> {
    let home = PathBuf::from(env::var_os("CRITERION_HOME").expect("run scripts/steps/bench-rust"));
    let context = Context::new(&[Device::preferred()?])?;
    let works = [Work::new(&context)?, Work::new(&context)?];
    let (ours, theirs) = (&works[0], works[0].twin()?);
    let mut contenders = [
        ("launch.clframe", timed(|step| ours.launch(step))),
        ("launch.c", timed(theirs.bare_c())),
        ("launch.opencl3", timed(theirs.opencl3())),
        ("launch.opencl3_tuned", timed(theirs.opencl3_tuned())),
        ("launch_async.clframe", timed(|step| ours.launch_async(step))),
        ("threads.one", on_threads(&works[..1])),
        ("threads.two", on_threads(&works)),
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
    let lines = contenders.map(|(name, _)| summary(name, "ns", samples(&home, name)) + "\n");
    fs::write(home.join("results.jsonl"), lines.concat()).unwrap();
    Ok(())
}
