//! A launch through the module of work.cl beside `Kernel::launch`.

use clframe::{Context, Device, Result};
use std::time::Instant;

include!(concat!(env!("MODULES"), "/work.rs"));

const STEPS: i32 = 20_000;
const ROUNDS: usize = 200;

#[inline(never)]
fn time(launch: impl Fn(i32) -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    (0..STEPS).try_for_each(launch)?;
    Ok(start.elapsed().as_nanos() as f64 / f64::from(STEPS))
}

fn main() -> Result<()> {
    let context = Context::new(&[Device::preferred()?])?;
    let queue = context.create_command_queue()?;
    let module = Work::new(&context)?;
    let kernel = module.program().create_kernel("work")?;
    let (a, b) = (queue.zeros::<f32>(1024)?, queue.zeros::<f32>(1024)?);
    let out = queue.zeros::<i32>(1024)?;
    let (mut ours, mut plain) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        // SAFETY: the kernel writes only the first element.
        unsafe {
            ours.push(time(|step| module.work(&queue, 1024, &a, &b, &out, 2.0, 1024, step))?);
            plain.push(time(|step| kernel.launch(&queue, 1024, (&a, &b, &out, 2f32, 1024, step)))?);
        }
    }
    for (contender, mut samples) in [("clframe", ours), ("kernel", plain)] {
        samples.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quartile| samples[quartile * ROUNDS / 4]);
        print!(r#"{{"name": "rust.launch through a module.{contender}", "unit": "ns", "#);
        println!(r#""median": {median:.1}, "low": {low:.1}, "high": {high:.1}}}"#);
    }
    Ok(())
}
