//! Draws the Mandelbrot set. Usage: `mandelbrot OUT.png [WIDTH HEIGHT]`

use clframe::{Context, Device};
use std::error::Error;
use std::{env, fs};

// `clframe-gen kernels` wrote this from mandelbrot.cl.
include!("modules/mandelbrot.rs");

const MAX_ITERATIONS: i32 = 256;
const USAGE: &str = "usage: mandelbrot OUT.png [WIDTH HEIGHT], with sizes of 1 or more";

fn draw(width: i32, height: i32) -> clframe::Result<Vec<u8>> {
    let context = Context::new(&[Device::preferred()?])?;
    let queue = context.create_command_queue()?;
    let kernels = Mandelbrot::new(&context)?;
    let [columns, rows] = [width, height].map(|side| side as usize);
    let out = queue.create_array::<u8>([rows, columns])?;
    // SAFETY: each work-item writes one byte, and the array has one for each.
    unsafe { kernels.mandelbrot(&queue, [columns, rows], &out, width, height, MAX_ITERATIONS)? };
    out.read()
}

fn main() -> Result<(), Box<dyn Error>> {
    let size = |text: &str| text.parse::<i32>().ok().filter(|&size| size > 0).ok_or(USAGE);
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (path, width, height) = match &arguments[..] {
        [path] => (path, 800, 600),
        [path, width, height] => (path, size(width)?, size(height)?),
        _ => return Err(USAGE.into()),
    };
    let pixels = draw(width, height)?;

    let file = fs::File::create(path).map_err(|error| format!("{path}: {error}"))?;
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}
