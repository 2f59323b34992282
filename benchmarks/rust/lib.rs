//! The launch that the benchmarks time, as clframe, plain C calls and opencl3 each make it. It has
//! three buffers and three scalars, one of which changes every time.

use clframe::raw::{self, cl_command_queue, cl_event, cl_kernel, cl_mem};
use clframe::{Buffer, CommandQueue, Context, Kernel, Result};
use opencl3::kernel::ExecuteKernel;
use std::ffi::c_void;
use std::mem::{self, ManuallyDrop};
use std::ptr::{from_ref, null, null_mut};

const SOURCE: &str = "
kernel void work(global const float* a, global const float* b, global int* out, int count,
                 float scale, int step) {
    if (get_global_id(0) == 0) out[0] = step;
}";
const SIZE: usize = 1024;
const COUNT: i32 = SIZE as i32;

/// The objects of a launch. Each contender needs a kernel of its own, because clframe remembers a
/// kernel's arguments and would miss another contender's changes.
pub struct Work {
    pub queue: CommandQueue,
    kernel: Kernel,
    buffers: [Buffer; 3],
}

impl Work {
    pub fn new(context: &Context) -> Result<Self> {
        let buffer = || context.create_buffer(4 * SIZE);
        Ok(Self {
            queue: context.create_command_queue()?,
            kernel: context.build(SOURCE)?.create_kernel("work")?,
            buffers: [buffer()?, buffer()?, buffer()?],
        })
    }

    /// Makes a copy that has a new kernel, but the same queue and buffers.
    pub fn twin(&self) -> Result<Self> {
        let kernel = self.kernel.program()?.create_kernel("work")?;
        Ok(Self { queue: self.queue.clone(), kernel, buffers: self.buffers.clone() })
    }

    /// Reads back the changing scalar, as the last launch that the device ran has stored it.
    pub fn last_step(&self) -> Result<i32> {
        Ok(self.queue.read_buffer_async(&self.buffers[2], [0])?.wait()?[0])
    }

    #[inline]
    pub fn launch(&self, step: i32) {
        let [a, b, out] = &self.buffers;
        unsafe { self.kernel.launch(&self.queue, SIZE, (a, b, out, COUNT, 2.0f32, step)) }.unwrap();
    }

    #[inline]
    pub fn launch_async(&self, step: i32) {
        let [a, b, out] = &self.buffers;
        unsafe { self.kernel.launch_async(&self.queue, SIZE, (a, b, out, COUNT, 2.0f32, step)) }
            .unwrap();
    }

    fn natives(&self) -> (cl_command_queue, cl_kernel, [cl_mem; 3]) {
        let buffers = self.buffers.each_ref().map(|buffer| buffer.native_handle().unwrap().cast());
        let (queue, kernel) = (self.queue.native_handle(), self.kernel.native_handle());
        (queue.unwrap().cast(), kernel.unwrap().cast(), buffers)
    }

    /// Launches as a C program does: six `clSetKernelArg` calls and one enqueue, made straight to
    /// the ICD loader.
    pub fn bare_c(&self) -> impl Fn(i32) + '_ {
        type Sizes = *const usize;
        type SetArg = unsafe extern "system" fn(cl_kernel, u32, usize, *const c_void) -> i32;
        type Enqueue = unsafe extern "system" fn(
            cl_command_queue,
            cl_kernel,
            u32,
            Sizes,
            Sizes,
            Sizes,
            u32,
            *const cl_event,
            *mut cl_event,
        ) -> i32;
        let address = |name| raw::function_address(name).unwrap();
        let set: SetArg = unsafe { mem::transmute(address(c"clSetKernelArg")) };
        let enqueue: Enqueue = unsafe { mem::transmute(address(c"clEnqueueNDRangeKernel")) };
        let (queue, kernel, [a, b, out]) = self.natives();
        move |step| unsafe {
            let status = set(kernel, 0, 8, from_ref(&a).cast())
                | set(kernel, 1, 8, from_ref(&b).cast())
                | set(kernel, 2, 8, from_ref(&out).cast())
                | set(kernel, 3, 4, from_ref(&COUNT).cast())
                | set(kernel, 4, 4, from_ref(&2.0f32).cast())
                | set(kernel, 5, 4, from_ref(&step).cast())
                | enqueue(queue, kernel, 1, null(), &SIZE, null(), 0, null(), null_mut());
            assert_eq!(status, 0);
        }
    }

    /// opencl3's wrappers of the same objects, which must not release them.
    fn in_opencl3(
        &self,
    ) -> ManuallyDrop<(opencl3::command_queue::CommandQueue, opencl3::kernel::Kernel)> {
        let (queue, kernel, _) = self.natives();
        ManuallyDrop::new((
            opencl3::command_queue::CommandQueue::new(queue.cast(), 3),
            opencl3::kernel::Kernel::new(kernel.cast()),
        ))
    }

    /// Launches through opencl3's builder, which always makes an event.
    pub fn opencl3(&self) -> impl Fn(i32) + '_ {
        let (theirs, (.., [a, b, out])) = (self.in_opencl3(), self.natives());
        move |step| unsafe {
            let (queue, kernel) = &*theirs;
            let mut launch = ExecuteKernel::new(kernel);
            launch.set_arg(&a).set_arg(&b).set_arg(&out);
            launch.set_arg(&COUNT).set_arg(&2.0f32).set_arg(&step);
            launch.set_global_work_size(SIZE).enqueue_nd_range(queue).unwrap();
        }
    }

    /// Launches through opencl3's plain wrappers, and sets only the argument that has changed.
    pub fn opencl3_tuned(&self) -> impl Fn(i32) + '_ {
        self.opencl3()(0);
        let theirs = self.in_opencl3();
        move |step| unsafe {
            let (queue, kernel) = &*theirs;
            kernel.set_arg(5, &step).unwrap();
            queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &SIZE, null(), &[]).unwrap();
        }
    }
}

/// Formats the quartiles of the samples as a line of JSON.
pub fn summary(name: &str, unit: &str, mut samples: Vec<f64>) -> String {
    samples.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
    format!(
        r#"{{"name": "rust.{name}", "unit": "{unit}", "median": {median:.3}, "low": {low:.3}, "high": {high:.3}}}"#
    )
}
