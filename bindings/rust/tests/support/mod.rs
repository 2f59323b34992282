//! What the tests have in common.

#[macro_use]
pub mod process;
pub mod fake;

pub use clframe::*;

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The time limit for anything that a test waits for. Only a failing test reaches it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The fake driver runs this kernel too.
pub const ADD: &str = "
kernel void add(global const float* a, global const float* b, global float* out, float scale) {
    size_t i = get_global_id(0);
    out[i] = (a[i] + b[i]) * scale;
}";

pub const RGBA8: ImageFormat = ImageFormat {
    channel_order: ChannelOrder::RGBA,
    channel_data_type: ChannelType::UNSIGNED_INT8,
};

pub fn image_2d(width: usize, height: usize) -> ImageDesc {
    ImageDesc { r#type: MemObjectType::IMAGE2D, width, height, ..Default::default() }
}

pub struct Rig {
    pub device: Device,
    pub context: Context,
    pub queue: CommandQueue,
}

impl Rig {
    pub fn new() -> Result<Self> {
        let device = Device::preferred()?;
        let context = Context::new(&[&device])?;
        let queue = context.create_command_queue()?;
        Ok(Self { device, context, queue })
    }

    /// Builds a program that has one kernel, and gives that kernel.
    pub fn kernel(&self, source: &str) -> Result<Kernel> {
        Ok(self.context.build(source)?.create_kernels()?.remove(0))
    }

    pub fn read<T: Pod>(&self, buffer: &Buffer) -> Result<Vec<T>> {
        let mut host = vec![T::zeroed(); buffer.size()? / std::mem::size_of::<T>()];
        self.queue.read_buffer(buffer, &mut host)?;
        Ok(host)
    }

    /// Holds back all later commands of the queue, until the event's status is set.
    pub fn gate(&self) -> Result<Event> {
        let gate = self.context.create_user_event()?;
        self.queue.barrier_with(|o| o.wait_for(&[&gate]))?;
        Ok(gate)
    }
}

pub fn ramp(count: usize) -> Vec<f32> {
    (0..count).map(|i| i as f32).collect()
}

/// Asserts that a call has failed with that code, and with each phrase in its message.
#[track_caller]
pub fn refused<T: Debug>(result: Result<T>, code: ErrorCode, phrases: &[&str]) -> Error {
    let error = result.expect_err("the call should have been refused");
    assert_eq!(error.code(), code, "{error}");
    for phrase in phrases {
        assert!(error.message().contains(phrase), "{phrase:?} is not in: {error}");
    }
    error
}

/// Waits for something that a background thread brings about.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE / 4;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came true that {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Host memory that reports when it is freed. It then overwrites its contents, so that a driver
/// which still reads them gives a wrong result.
#[derive(Debug)]
pub struct Watched {
    pub numbers: Vec<f32>,
    freed: Freed,
}

#[derive(Clone, Debug, Default)]
pub struct Freed(Arc<AtomicBool>);

impl Freed {
    pub fn yet(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

pub fn watched(numbers: Vec<f32>) -> (Watched, Freed) {
    let freed = Freed::default();
    (Watched { numbers, freed: freed.clone() }, freed)
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.numbers.fill(f32::NAN);
        std::hint::black_box(&self.numbers);
        self.freed.0.store(true, Ordering::SeqCst);
    }
}

unsafe impl Lend for Watched {
    fn lend(&self) -> Result<*const [u8]> {
        self.numbers.lend()
    }
}

unsafe impl LendMut for Watched {
    fn lend_mut(&mut self) -> Result<*mut [u8]> {
        self.numbers.lend_mut()
    }
}

impl LendElements<f32> for Watched {}
