//! The OpenCL calls that the peers' rows are made of: plain C calls, and opencl3's wrappers. Each
//! panics if it fails, and every handle that it is given must be valid.

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::event::Event;
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, ClMem};
use std::ffi::{c_void, CString};
use std::mem::{size_of, size_of_val, transmute, ManuallyDrop};
use std::ptr::{from_mut, from_ref, null, null_mut};

pub type Handle = *mut c_void;
pub type Callback = extern "C" fn(Handle, i32, *mut c_void);

const READ_WRITE: u64 = 1;
const COPY_HOST_PTR: u64 = 1 << 5;
const MAP_READ_WRITE: u64 = 3;
const MEM_SIZE: u32 = 0x1102;
const EXECUTION_STATUS: u32 = 0x11D3;

/// A launch whose arguments are set.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub queue: Handle,
    pub kernel: Handle,
    pub global: &'a [usize],
    pub local: Option<&'a usize>,
    pub wait_for: &'a [Handle],
}

/// A command makes an event only if its method returns one, where the library allows that.
pub trait Calls: Copy + 'static {
    unsafe fn set<T>(self, kernel: Handle, index: u32, value: &T);
    unsafe fn launch(self, launch: Launch);
    unsafe fn launch_async(self, launch: Launch) -> Handle;
    unsafe fn read<T>(self, queue: Handle, buffer: Handle, host: &mut [T]);
    unsafe fn read_async<T>(self, queue: Handle, buffer: Handle, host: &mut [T]) -> Handle;
    unsafe fn write<T>(self, queue: Handle, buffer: Handle, host: &[T]);
    unsafe fn copy(self, queue: Handle, from: Handle, to: Handle, size: usize);
    unsafe fn fill(self, queue: Handle, buffer: Handle, value: i32, size: usize);
    unsafe fn map(self, queue: Handle, buffer: Handle, size: usize) -> *mut c_void;
    unsafe fn unmap(self, queue: Handle, buffer: Handle, address: *mut c_void);
    unsafe fn marker(self, queue: Handle) -> Handle;
    unsafe fn flush(self, queue: Handle);
    unsafe fn finish(self, queue: Handle);
    /// Makes a buffer, with a copy of the host memory unless that is null.
    unsafe fn create(self, context: &Context, size: usize, host: *const c_void) -> Handle;
    unsafe fn size(self, buffer: Handle) -> usize;
    unsafe fn release_buffer(self, buffer: Handle);
    unsafe fn wait(self, event: Handle);
    unsafe fn status(self, event: Handle) -> i32;
    unsafe fn on_end(self, event: Handle, callback: Callback, data: *mut c_void);
    unsafe fn release_event(self, event: Handle);
}

fn flags_for(host: *const c_void) -> u64 {
    READ_WRITE | if host.is_null() { 0 } else { COPY_HOST_PTR }
}

macro_rules! loader_functions {
    ($($name:ident($($parameter:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case, clippy::type_complexity)]
        struct Loader {
            $($name: unsafe extern "system" fn($($parameter),*) -> $result,)*
        }

        impl Loader {
            #[allow(clippy::missing_transmute_annotations)]
            fn open() -> Self {
                let find = |name| clframe::raw::function_address(&CString::new(name).unwrap());
                unsafe { Self { $($name: transmute(find(stringify!($name)).unwrap()),)* } }
            }
        }
    };
}

type Sizes = *const usize;
type Events = *const Handle;
type Made = *mut Handle;
type In = *const c_void;
type Out = *mut c_void;

loader_functions! {
    clSetKernelArg(Handle, u32, usize, In) -> i32;
    clEnqueueNDRangeKernel(Handle, Handle, u32, Sizes, Sizes, Sizes, u32, Events, Made) -> i32;
    clEnqueueReadBuffer(Handle, Handle, u32, usize, usize, Out, u32, Events, Made) -> i32;
    clEnqueueWriteBuffer(Handle, Handle, u32, usize, usize, In, u32, Events, Made) -> i32;
    clEnqueueCopyBuffer(Handle, Handle, Handle, usize, usize, usize, u32, Events, Made) -> i32;
    clEnqueueFillBuffer(Handle, Handle, In, usize, usize, usize, u32, Events, Made) -> i32;
    clEnqueueMapBuffer(Handle, Handle, u32, u64, usize, usize, u32, Events, Made, *mut i32) -> Out;
    clEnqueueUnmapMemObject(Handle, Handle, Out, u32, Events, Made) -> i32;
    clEnqueueMarkerWithWaitList(Handle, u32, Events, Made) -> i32;
    clFlush(Handle) -> i32;
    clFinish(Handle) -> i32;
    clCreateBuffer(Handle, u64, usize, In, *mut i32) -> Handle;
    clGetMemObjectInfo(Handle, u32, usize, Out, *mut usize) -> i32;
    clReleaseMemObject(Handle) -> i32;
    clWaitForEvents(u32, Events) -> i32;
    clGetEventInfo(Handle, u32, usize, Out, *mut usize) -> i32;
    clSetEventCallback(Handle, i32, Callback, Out) -> i32;
    clReleaseEvent(Handle) -> i32;
}

/// Calls that go straight to the ICD loader, as a C program's do.
#[derive(Clone, Copy)]
pub struct Plain(&'static Loader);

/// Calls a function of the loader, and checks its status.
macro_rules! call {
    ($plain:ident.$name:ident($($argument:expr),*)) => {
        assert!(($plain.0.$name)($($argument),*) == 0, concat!(stringify!($name), " failed"))
    };
}

/// Gives what a call writes through its pointer.
fn result_of<T>(mut result: T, call: impl FnOnce(*mut T)) -> T {
    call(from_mut(&mut result));
    result
}

impl Plain {
    pub fn new() -> Self {
        Self(Box::leak(Box::new(Loader::open())))
    }

    #[inline(always)]
    unsafe fn enqueue(self, launch: Launch, event: Made) {
        let Launch { queue, kernel, global, local, wait_for } = launch;
        let (axes, local) = (global.len() as u32, local.map_or(null(), from_ref));
        let waits = wait_for.len() as u32;
        let list = if waits == 0 { null() } else { wait_for.as_ptr() };
        let global = global.as_ptr();
        call!(self.clEnqueueNDRangeKernel(
            queue,
            kernel,
            axes,
            null(),
            global,
            local,
            waits,
            list,
            event
        ));
    }

    unsafe fn read_into<T>(self, queue: Handle, buffer: Handle, host: &mut [T], event: Made) {
        let (blocks, size, host) = (event.is_null().into(), size_of_val(host), host.as_mut_ptr());
        call!(self.clEnqueueReadBuffer(
            queue,
            buffer,
            blocks,
            0,
            size,
            host.cast(),
            0,
            null(),
            event
        ));
    }
}

impl Calls for Plain {
    unsafe fn set<T>(self, kernel: Handle, index: u32, value: &T) {
        call!(self.clSetKernelArg(kernel, index, size_of::<T>(), from_ref(value).cast()));
    }
    #[inline(always)]
    unsafe fn launch(self, launch: Launch) {
        self.enqueue(launch, null_mut());
    }
    unsafe fn launch_async(self, launch: Launch) -> Handle {
        result_of(null_mut(), |event| self.enqueue(launch, event))
    }
    unsafe fn read<T>(self, queue: Handle, buffer: Handle, host: &mut [T]) {
        self.read_into(queue, buffer, host, null_mut());
    }
    unsafe fn read_async<T>(self, queue: Handle, buffer: Handle, host: &mut [T]) -> Handle {
        result_of(null_mut(), |event| self.read_into(queue, buffer, host, event))
    }
    unsafe fn write<T>(self, queue: Handle, buffer: Handle, host: &[T]) {
        let (size, host) = (size_of_val(host), host.as_ptr().cast());
        call!(self.clEnqueueWriteBuffer(queue, buffer, 1, 0, size, host, 0, null(), null_mut()));
    }
    unsafe fn copy(self, queue: Handle, from: Handle, to: Handle, size: usize) {
        call!(self.clEnqueueCopyBuffer(queue, from, to, 0, 0, size, 0, null(), null_mut()));
    }
    unsafe fn fill(self, queue: Handle, buffer: Handle, value: i32, size: usize) {
        let value = from_ref(&value).cast();
        call!(self.clEnqueueFillBuffer(queue, buffer, value, 4, 0, size, 0, null(), null_mut()));
    }
    unsafe fn map(self, queue: Handle, buffer: Handle, size: usize) -> *mut c_void {
        let (map, flags) = (self.0.clEnqueueMapBuffer, MAP_READ_WRITE);
        let address = map(queue, buffer, 1, flags, 0, size, 0, null(), null_mut(), null_mut());
        assert!(!address.is_null(), "clEnqueueMapBuffer failed");
        address
    }
    unsafe fn unmap(self, queue: Handle, buffer: Handle, address: *mut c_void) {
        call!(self.clEnqueueUnmapMemObject(queue, buffer, address, 0, null(), null_mut()));
    }
    unsafe fn marker(self, queue: Handle) -> Handle {
        result_of(null_mut(), |made| {
            call!(self.clEnqueueMarkerWithWaitList(queue, 0, null(), made))
        })
    }
    unsafe fn flush(self, queue: Handle) {
        call!(self.clFlush(queue));
    }
    unsafe fn finish(self, queue: Handle) {
        call!(self.clFinish(queue));
    }
    unsafe fn create(self, context: &Context, size: usize, host: *const c_void) -> Handle {
        let buffer =
            (self.0.clCreateBuffer)(context.get(), flags_for(host), size, host, null_mut());
        assert!(!buffer.is_null(), "clCreateBuffer failed");
        buffer
    }
    unsafe fn size(self, buffer: Handle) -> usize {
        result_of(0, |to| {
            call!(self.clGetMemObjectInfo(buffer, MEM_SIZE, 8, to.cast(), null_mut()))
        })
    }
    unsafe fn release_buffer(self, buffer: Handle) {
        call!(self.clReleaseMemObject(buffer));
    }
    unsafe fn wait(self, event: Handle) {
        call!(self.clWaitForEvents(1, &event));
    }
    unsafe fn status(self, event: Handle) -> i32 {
        let query = EXECUTION_STATUS;
        result_of(-1, |to| call!(self.clGetEventInfo(event, query, 4, to.cast(), null_mut())))
    }
    unsafe fn on_end(self, event: Handle, callback: Callback, data: *mut c_void) {
        call!(self.clSetEventCallback(event, 0, callback, data));
    }
    unsafe fn release_event(self, event: Handle) {
        call!(self.clReleaseEvent(event));
    }
}

/// opencl3's thinnest wrappers, each of which makes an event if it is a command. Its objects hold
/// only a handle, so wrapping one for each call costs nothing.
#[derive(Clone, Copy)]
pub struct Opencl3;

pub fn as_queue(queue: Handle) -> ManuallyDrop<CommandQueue> {
    ManuallyDrop::new(CommandQueue::new(queue, 3))
}

pub fn as_kernel(kernel: Handle) -> ManuallyDrop<Kernel> {
    ManuallyDrop::new(Kernel::new(kernel))
}

fn as_buffer<T>(buffer: Handle) -> ManuallyDrop<Buffer<T>> {
    ManuallyDrop::new(Buffer::new(buffer))
}

fn as_event(event: Handle) -> ManuallyDrop<Event> {
    ManuallyDrop::new(Event::new(event))
}

fn kept(event: opencl3::Result<Event>) -> Handle {
    ManuallyDrop::new(event.unwrap()).get()
}

impl Calls for Opencl3 {
    unsafe fn set<T>(self, kernel: Handle, index: u32, value: &T) {
        as_kernel(kernel).set_arg(index, value).unwrap();
    }
    #[inline(always)]
    unsafe fn launch(self, launch: Launch) {
        self.release_event(self.launch_async(launch));
    }
    #[inline(always)]
    unsafe fn launch_async(self, launch: Launch) -> Handle {
        let Launch { queue, kernel, global, local, wait_for } = launch;
        let (axes, local) = (global.len() as u32, local.map_or(null(), from_ref));
        let queue = as_queue(queue);
        kept(queue.enqueue_nd_range_kernel(kernel, axes, null(), global.as_ptr(), local, wait_for))
    }
    unsafe fn read<T>(self, queue: Handle, buffer: Handle, host: &mut [T]) {
        as_queue(queue).enqueue_read_buffer(&as_buffer(buffer), 1, 0, host, &[]).unwrap();
    }
    unsafe fn read_async<T>(self, queue: Handle, buffer: Handle, host: &mut [T]) -> Handle {
        kept(as_queue(queue).enqueue_read_buffer(&as_buffer(buffer), 0, 0, host, &[]))
    }
    unsafe fn write<T>(self, queue: Handle, buffer: Handle, host: &[T]) {
        as_queue(queue).enqueue_write_buffer(&mut as_buffer(buffer), 1, 0, host, &[]).unwrap();
    }
    unsafe fn copy(self, queue: Handle, from: Handle, to: Handle, size: usize) {
        let (from, mut to) = (as_buffer::<u8>(from), as_buffer(to));
        as_queue(queue).enqueue_copy_buffer(&from, &mut to, 0, 0, size, &[]).unwrap();
    }
    unsafe fn fill(self, queue: Handle, buffer: Handle, value: i32, size: usize) {
        as_queue(queue)
            .enqueue_fill_buffer(&mut as_buffer(buffer), &[value], 0, size, &[])
            .unwrap();
    }
    unsafe fn map(self, queue: Handle, buffer: Handle, size: usize) -> *mut c_void {
        let (queue, buffer, mut address) = (as_queue(queue), as_buffer::<u8>(buffer), null_mut());
        queue.enqueue_map_buffer(&buffer, 1, MAP_READ_WRITE, 0, size, &mut address, &[]).unwrap();
        address
    }
    unsafe fn unmap(self, queue: Handle, buffer: Handle, address: *mut c_void) {
        as_queue(queue).enqueue_unmap_mem_object(buffer, address, &[]).unwrap();
    }
    unsafe fn marker(self, queue: Handle) -> Handle {
        kept(as_queue(queue).enqueue_marker_with_wait_list(&[]))
    }
    unsafe fn flush(self, queue: Handle) {
        as_queue(queue).flush().unwrap();
    }
    unsafe fn finish(self, queue: Handle) {
        as_queue(queue).finish().unwrap();
    }
    unsafe fn create(self, context: &Context, size: usize, host: *const c_void) -> Handle {
        let buffer = Buffer::<u8>::create(context, flags_for(host), size, host.cast_mut());
        ManuallyDrop::new(buffer.unwrap()).get()
    }
    unsafe fn size(self, buffer: Handle) -> usize {
        as_buffer::<u8>(buffer).size().unwrap()
    }
    unsafe fn release_buffer(self, buffer: Handle) {
        drop(Buffer::<u8>::new(buffer));
    }
    unsafe fn wait(self, event: Handle) {
        as_event(event).wait().unwrap();
    }
    unsafe fn status(self, event: Handle) -> i32 {
        as_event(event).command_execution_status().unwrap().0
    }
    unsafe fn on_end(self, event: Handle, callback: Callback, data: *mut c_void) {
        as_event(event).set_callback(0, callback, data).unwrap();
    }
    unsafe fn release_event(self, event: Handle) {
        drop(Event::new(event));
    }
}
