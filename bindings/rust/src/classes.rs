//! The classes that the runtime knows by name. Their methods are generated.

use crate::abi;
use crate::glue::{abstract_class, class, object_argument, subclass};

class! {
    /// One vendor's OpenCL driver. [`Platform::all`] lists them.
    shared Platform, name
}

class! {
    /// A GPU, CPU or accelerator, or part of one. [`Device::preferred`] picks one.
    shared Device, name
}

class! {
    /// Devices that share memory objects and programs. Nearly everything else is made from one.
    shared Context
}

class! {
    /// Runs commands on one device: in order, unless it was made with other properties.
    shared CommandQueue
}

class! {
    /// A [`Buffer`], an [`Image`] or a [`Pipe`]. [`downcast_ref`](Self::downcast_ref) tells which.
    shared MemObject, size
}
abstract_class!(MemObject);

subclass! {
    /// Bytes of device memory, which a kernel takes as any type. A
    /// [`DeviceArray`](crate::DeviceArray) has a type that is checked.
    Buffer: MemObject = abi::CLF_KIND_BUFFER, size
}

subclass! {
    /// Pixels in device memory, in one, two or three dimensions.
    Image: MemObject = abi::CLF_KIND_IMAGE, size
}

subclass! {
    /// A queue of packets between kernels.
    Pipe: MemObject = abi::CLF_KIND_PIPE
}

class! {
    /// How a kernel reads an image: its coordinates, its edges and its filter.
    shared Sampler
}

class! {
    /// Kernels as source, intermediate code or binaries. [`Context::build`] makes one.
    shared Program
}

class! {
    /// A function of a program. Several threads may [`launch`](Self::launch) it at once.
    shared Kernel, function_name
}

class! {
    /// Shared virtual memory, which is freed after the queued work that uses it.
    shared SvmMemory, size
}

class! {
    /// Hands out buffers, and reuses their memory once they are dropped and idle.
    shared BufferPool
}

object_argument!(MemObject, Buffer, Image, Pipe, Sampler, SvmMemory, CommandQueue);
