//! rustc must refuse exactly the lines that are marked.

include!("cases.rs");

use clframe::vector::{Float2, Int16, UChar4};
use clframe::{CommandQueue, DeviceArray, Image, Null, Result};

pub unsafe fn misuse(
    (kernels, queue, image): (&samples::Samples, &CommandQueue, &Image),
    (ints, floats): (&DeviceArray<i32>, &DeviceArray<f32>),
    (longs, balls): (&DeviceArray<i64>, &DeviceArray<layouts::Ball>),
    (two, bytes, many): (Float2, UChar4, Int16),
) -> Result<()> {
    kernels.fill_int(queue, 4, ints, 1)?;
    kernels.fill_int(queue, 4, floats, 1)?; // wrong
    kernels.fill_int(queue, 4, longs, 1)?; // wrong
    kernels.fill_int(queue, 4, image, 1)?; // wrong
    kernels.fill_int(queue, 4, ints, 1.5)?; // wrong
    kernels.fill_int(queue, 4, ints)?; // wrong
    kernels.step(queue, 1, balls, 1.0)?; // wrong
    kernels.numbers(queue, 1, longs, 0, 0, 0, 0, 0, 0, 0, 0, 0.0, 5)?; // wrong
    kernels.vectors(queue, 1, floats, two, two, bytes, many)?; // wrong
    kernels.sum_groups(queue, 1, ints, ints, 1, Null, ints)?; // wrong
    Ok(())
}
