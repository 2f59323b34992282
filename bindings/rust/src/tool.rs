//! The runtime's command-line tool.

use crate::abi::{clf_span, clf_tool_run, Frame};
use crate::error::Result;
use std::env::{self, consts};
use std::process::ExitCode;
use std::ptr;

/// Runs clframe's tool with this program's arguments. `info` lists the platforms and devices, and
/// `doctor` finds out why OpenCL does not work.
///
/// `cargo install` makes the program `clframe` of this. To get it without compiling the runtime
/// again, put the lines below into your package's `src/bin/clframe.rs`, and use
/// `cargo run --bin clframe doctor`. Do nothing before the call, because `doctor` starts the program
/// again for each driver that it tries.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     clframe::run_tool()
/// }
/// ```
pub fn run_tool() -> ExitCode {
    match run() {
        Ok(status) => ExitCode::from(u8::try_from(status).unwrap_or(1)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<i32> {
    let name = "clframe";
    let host = format!("Rust on {}", consts::ARCH);
    let words: Vec<_> = env::args_os().skip(1).map(|word| word.into_encoded_bytes()).collect();
    let arguments: Vec<_> = words
        .iter()
        .map(|word| clf_span { data: word.as_ptr().cast(), count: word.len() as u64 })
        .collect();
    let frame = Frame::open()?;
    let mut status = 0;
    // SAFETY: each pointer comes with the length of its memory, which outlives the call.
    frame.check(unsafe {
        clf_tool_run(
            frame.as_ptr(),
            name.as_ptr().cast(),
            name.len() as u64,
            host.as_ptr().cast(),
            host.len() as u64,
            ptr::null(),
            0,
            arguments.as_ptr(),
            arguments.len() as u64,
            &mut status,
        )
    })?;
    Ok(status)
}
