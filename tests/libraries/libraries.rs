//! Tests the generated modules, which are in the folder that MODULES names.

use clframe::{CommandQueue, Complex, Context, Device, Half, Program, Result};

mod acme {
    include!(concat!(env!("MODULES"), "/acme.rs"));
}
mod blas {
    include!(concat!(env!("MODULES"), "/blas.rs"));
}
mod fft {
    include!(concat!(env!("MODULES"), "/fft.rs"));
}

fn start() -> Result<(Context, CommandQueue, Program)> {
    let context = Context::new(&[Device::preferred()?])?;
    let queue = context.create_command_queue()?;
    let kernels = context.build(include_str!("around.cl"))?;
    Ok((context, queue, kernels))
}

fn ramp(index: usize, period: usize) -> f32 {
    (index % period) as f32 - 3.0
}

#[test]
fn a_gemm_between_our_kernels() -> Result<()> {
    let (_, queue, kernels) = start()?;
    let (m, n, k) = (24, 16, 20);
    let a = queue.zeros::<f32>([m, k])?;
    let b = queue.zeros::<f32>([k, n])?;
    let c = queue.zeros::<f32>([m, n])?;
    let (rows, no) = (blas::Layout::RowMajor, blas::Transpose::No);
    // SAFETY: each array has the size that it is used with, or else CLBlast refuses it.
    unsafe {
        kernels.create_kernel("ramp")?.launch(&queue, m * k, (&a, 11))?;
        kernels.create_kernel("ramp")?.launch(&queue, k * n, (&b, 7))?;
        blas::sgemm(rows, no, no, m, n, k, 2.0, &a, 0, k, &b, 0, n, 0.0, &c, 0, n, &queue)?;
        drop(a);
        kernels.create_kernel("add_one")?.launch(&queue, m * n, (&c,))?;
        let error = blas::sscal(m * n + 1, 3.0, &c, 0, 1, &queue).unwrap_err();
        assert_eq!(error.name(), "CLBlastInsufficientMemoryX");
    }
    let product = |i| (0..k).map(move |j| ramp(i / n * k + j, 11) * ramp(j * n + i % n, 7));
    let expected: Vec<f32> = (0..m * n).map(|i| 2.0 * product(i).sum::<f32>() + 1.0).collect();
    assert_eq!(c.read()?, expected);
    Ok(())
}

#[test]
fn a_convolution_between_our_kernels() -> Result<()> {
    let (context, queue, kernels) = start()?;
    let n = 64;
    let (x, y) = (queue.zeros::<f32>(2 * n)?, queue.zeros::<f32>(2 * n)?);
    let plan = fft::create_default_plan(&context, fft::Dim::Dim1d, &[n])?;
    let (forward, backward) = (fft::Direction::Forward, fft::Direction::PLUS);
    // SAFETY: the arrays have an element for each work-item.
    unsafe {
        kernels.create_kernel("ramp")?.launch(&queue, 2 * n, (&x, 11))?;
        kernels.create_kernel("ramp")?.launch(&queue, 2 * n, (&y, 7))?;
        fft::enqueue_transform(&plan, forward, &queue, &[&x], &[], None)?;
        fft::enqueue_transform(&plan, forward, &queue, &[&y], &[], None)?;
        kernels.create_kernel("multiply")?.launch(&queue, n, (&x, &y))?;
        fft::enqueue_transform_async(&plan, backward, &queue, &[&x], &[], None, &[])?.wait()?;
        kernels.create_kernel("add_one")?.launch(&queue, 2 * n, (&x,))?;
    }
    assert_eq!(fft::get_plan_dim(&plan)?, (fft::Dim::Dim1d, 1));
    for (i, actual) in x.read()?.chunks(2).enumerate() {
        let (mut real, mut imaginary) = (1.0, 1.0);
        for j in 0..n {
            let (left, right) = (2 * j, 2 * ((n + i - j) % n));
            real += ramp(left, 11) * ramp(right, 7) - ramp(left + 1, 11) * ramp(right + 1, 7);
            imaginary += ramp(left, 11) * ramp(right + 1, 7) + ramp(left + 1, 11) * ramp(right, 7);
        }
        assert!((actual[0] - real).hypot(actual[1] - imaginary) < 1e-2, "element {i}");
    }
    Ok(())
}

#[test]
fn every_kind_of_value_passes() -> Result<()> {
    let (pair, small, half) = (Complex::new(3.0, 4.0), Complex::new(5.0, 6.0), Half::from_f32(1.5));
    #[rustfmt::skip]
    let echoed = acme::echo(
        -1, 2.5, pair, 7, small, 8.0, -9, pair, u32::MAX, pair, -10, 11.0, 12, small, -13, pair,
        half, -14, -15, 16,
    )?;
    assert_eq!(echoed[..9], [-1.0, 2.5, 3.0, 4.0, 7.0, 5.0, 6.0, 8.0, -9.0]);
    assert_eq!(echoed[22..], [f64::from(half.to_bits()), -14.0, -15.0, 16.0]);
    assert_eq!(acme::dot(&[2, -3], &[pair, pair])?, (2.0, Complex::new(-3.0, -4.0)));
    assert_eq!(acme::complement(0)?, u64::MAX);
    assert_eq!(acme::join("-", &["", "12345678", "é"])?, "-12345678-é");
    assert_eq!(acme::sign_of(1)?, acme::Sign::DEFAULT);
    assert_eq!(acme::sign_of(5).unwrap_err().name(), "CLF_LIBRARY_FAILED");
    assert_eq!(acme::fail(7).unwrap_err().name(), "ACME_ERROR_NEGATIVE");
    Ok(())
}

#[test]
fn a_command_waits_and_a_handle_ends_with_its_last_clone() -> Result<()> {
    let (context, queue, _) = start()?;
    let x = queue.zeros::<f32>(4)?;
    let gate = context.create_user_event()?;
    let done = acme::fill_async(&x, 4, 2.0, acme::Sign::Flipped, &queue, &[&gate])?;
    queue.flush()?;
    assert!(done.command_execution_status()?.0 > 0);
    gate.set_status(0)?;
    assert_eq!(x.read()?, [-2.0; 4]);
    let error = acme::fill(&x, 5, 2.0, acme::Sign::Kept, &queue).unwrap_err();
    assert_eq!(error.name(), "CLF_OUT_OF_BOUNDS");
    assert_eq!(acme::new_buffer(&context, 24)?.size()?, 24);

    let counter = acme::counter_new(&context, 5)?;
    let clone = counter.clone();
    counter.close();
    assert_eq!((acme::counter_next(&clone, &queue)?, acme::live_counters()?), (5, 1));
    drop(clone);
    assert_eq!(acme::live_counters()?, 0);
    Ok(())
}
