//! Rust's benchmarks, on the device that `CLFRAME_DEVICE` chooses. Each prints JSON lines.

mod calls;
mod ours;
mod peers;
mod table;
mod threads;
mod timing;
mod transfers;

use clframe::{Context, Device};
use std::error::Error;

const USAGE: &str = "usage: bench table [WORK...] | memory [WORK...] | threads | transfers";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (command, works) = arguments.split_first().ok_or(USAGE)?;
    let device = Device::preferred()?;
    let name = device.name()?;
    println!(r#"{{"device": {name:?}}}"#);
    let context = Context::new(&[device])?;
    let runs_kernels = !name.starts_with("Fake");
    match command.as_str() {
        "table" => table::time(&context, runs_kernels, works),
        "memory" => table::check_memory(&context, works),
        "threads" => Ok(threads::time(&context)?),
        "transfers" => Ok(transfers::time(&context)?),
        _ => Err(USAGE.into()),
    }
}
