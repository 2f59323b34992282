//! The scenarios of tests/conformance/README.md. It asks for objects to be closed newest first,
//! which is the order in which Rust drops local variables.

use crate::support::fake::{assert_clean, number, say};
use crate::support::*;

type Scenario = fn(&Context, &CommandQueue) -> Result<()>;

fn vector_add(context: &Context, queue: &CommandQueue) -> Result<()> {
    let program = context.build(
        "kernel void add(global const float* a, global const float* b, global float* out, float scale) {}",
    )?;
    let add = program.create_kernel("add")?;
    let a = context.buffer_from(&ramp(16))?;
    let b = context.buffer_from(&[1.0f32; 16])?;
    let out = context.create_buffer(64)?;
    unsafe { add.launch(queue, 16, (&a, &b, &out, 2.0f32))? };
    unsafe { add.launch(queue, 16, (&a, &b, &out, 3.0f32))? };
    let mut host = [0.0f32; 16];
    queue.read_buffer(&out, &mut host)?;
    assert_eq!(host, std::array::from_fn(|i| (i as f32 + 1.0) * 3.0));
    Ok(())
}

fn transfers(context: &Context, queue: &CommandQueue) -> Result<()> {
    let a = context.create_buffer(64)?;
    let b = context.create_buffer(64)?;
    queue.write_buffer(&a, &ramp(16))?;
    let gate = context.create_user_event()?;
    let copied = queue.copy_buffer_async_with(&a, &b, |o| o.size(64).wait_for(&[&gate]))?;
    gate.set_status(0)?;
    copied.wait()?;
    queue.fill_buffer_with(&b, &[0u32], |o| o.size(16))?;
    let mut host = [-1.0f32; 16];
    queue.read_buffer(&b, &mut host)?;
    assert_eq!(host, std::array::from_fn(|i| if i < 4 { 0.0 } else { i as f32 }));
    queue.finish()
}

fn images(context: &Context, queue: &CommandQueue) -> Result<()> {
    let image = context.create_image(&RGBA8, &image_2d(4, 4))?;
    let sampler = context.create_sampler(false, AddressingMode::CLAMP, FilterMode::NEAREST)?;
    queue.write_image(&image, &ramp(16))?;
    let mut host = vec![0.0f32; 16];
    queue.read_image(&image, &mut host)?;
    assert_eq!((host, image.width()?, sampler.filter_mode()?), (ramp(16), 4, FilterMode::NEAREST));
    Ok(())
}

fn maps(context: &Context, queue: &CommandQueue) -> Result<()> {
    let whole = context.create_buffer(256)?;
    let part = whole.create_sub_buffer(&BufferRegion { origin: 128, size: 64 })?;
    queue.write_buffer(&part, &ramp(16))?;
    let mapping = queue.map_buffer_with(&whole, |o| o.offset(128).size(64))?;
    assert_eq!(unsafe { mapping.as_slice::<f32>()? }, ramp(16));
    mapping.close();
    queue.finish()
}

fn queries(context: &Context, queue: &CommandQueue) -> Result<()> {
    let device = Device::preferred()?;
    assert_eq!(device.name()?, "Fake device 0.0");
    assert_eq!(device.max_compute_units()?, 4);
    assert_eq!(device.max_work_item_sizes()?, [1024, 1024, 64]);
    assert_eq!(context.num_devices()?, 1);
    assert_eq!(queue.context()?, *context);
    Ok(())
}

fn run(scenario: Scenario) -> Result<()> {
    let context = Context::new(&[Device::preferred()?])?;
    let queue = context.create_command_queue()?;
    scenario(&context, &queue)
}

fn matches_its_trace(name: &str, scenario: Scenario) -> Result<()> {
    run(scenario)?;
    assert_clean();
    say("record");
    run(scenario)?;
    let path = format!("{}/tests/conformance/traces/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(say("trace"), std::fs::read_to_string(path).unwrap());
    Ok(())
}

fn survives_each_failure(scenario: Scenario) -> Result<()> {
    run(scenario)?;
    let mut errors = 0;
    for call in 1.. {
        assert_clean();
        say(&format!("fail * {call}"));
        if let Err(error) = run(scenario) {
            assert_eq!(error.code(), ErrorCode(-9999), "call {call}: {error}");
            errors += 1;
        }
        if number("fired") == 0 {
            break;
        }
    }
    assert!(errors > 0);
    Ok(())
}

macro_rules! scenarios {
    ($($name:ident),*) => {$(
        mod $name {
            isolated! {
                fn makes_the_calls_that_every_language_makes() {
                    super::matches_its_trace(stringify!($name), super::$name)?;
                }

                fn reports_each_failed_call_and_leaks_nothing() {
                    super::survives_each_failure(super::$name)?;
                }
            }
        }
    )*};
}

scenarios!(vector_add, transfers, images, maps, queries);
