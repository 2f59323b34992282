//! Adds two vectors on the preferred device, and checks the result against the host's.

use clframe::{Context, Device};
use std::error::Error;

const SOURCE: &str = "
kernel void add(global const float* a, global const float* b, global float* out, float scale) {
    size_t i = get_global_id(0);
    out[i] = (a[i] + b[i]) * scale;
}";

fn main() -> Result<(), Box<dyn Error>> {
    let x: Vec<f32> = (0..100_000).map(|i| i as f32).collect();
    let y: Vec<f32> = x.iter().map(|value| 1.0 - value / 2.0).collect();

    let device = Device::preferred()?;
    let context = Context::new(&[&device])?;
    let queue = context.create_command_queue()?;
    let add = context.build(SOURCE)?.create_kernel("add")?;
    let (a, b) = (queue.array_from(&x)?, queue.array_from(&y)?);
    let out = queue.create_array::<f32>(x.len())?;
    // SAFETY: each work-item touches one element, and the arrays have one for each.
    unsafe { add.launch(&queue, x.len(), (&a, &b, &out, 2.0))? };
    let result = out.read()?;

    if let Some(i) = (0..x.len()).find(|&i| result[i] != (x[i] + y[i]) * 2.0) {
        return Err(format!("element {i} is wrong: {}", result[i]).into());
    }
    println!("Rust: correct on {}", device.name()?);
    Ok(())
}
