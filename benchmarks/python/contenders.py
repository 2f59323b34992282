"""The same kernel and buffers in clframe and in PyOpenCL, on the preferred device."""

import json

import numpy as np
import pyopencl

import clframe as cl

SOURCE = """
kernel void work(global const float* a, global const float* b, global int* out,
                 float scale, int count, int step) {
    if (get_global_id(0) == 0) out[0] = step;
}
"""
SIZE = 1024


class Ours:
    def __init__(self) -> None:
        self.device = cl.Device.preferred()
        print(json.dumps({"device": self.device.name}))
        self.context = cl.Context(self.device)
        self.queue = self.context.create_command_queue()
        self.kernel = self.context.build(SOURCE).create_kernel("work")
        self.buffers = [self.buffer(4 * SIZE) for _ in range(3)]

    def buffer(self, size: int) -> cl.Buffer:
        return self.context.create_buffer(size)


class Theirs:
    def __init__(self, device: cl.Device) -> None:
        devices = (each for found in pyopencl.get_platforms() for each in found.get_devices())
        # A loader lists a driver twice if two variables name it.
        same = next(each for each in devices if each.int_ptr == device.native_handle)
        self.context = pyopencl.Context([same])
        self.queue = pyopencl.CommandQueue(self.context)
        program = pyopencl.Program(self.context, SOURCE).build()
        self.plain, self.tuned = pyopencl.Kernel(program, "work"), pyopencl.Kernel(program, "work")
        types = [None, None, None, np.float32, np.int32, np.int32]
        self.tuned.set_scalar_arg_dtypes(types)
        self.buffers = [self.buffer(4 * SIZE) for _ in range(3)]

    def buffer(self, size: int) -> pyopencl.Buffer:
        return pyopencl.Buffer(self.context, pyopencl.mem_flags.READ_WRITE, size)


def require(is_right: bool, what: str) -> None:
    if not is_right:
        raise SystemExit(f"{what} gave a wrong result")
