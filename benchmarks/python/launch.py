"""A launch with three buffers and three scalars, one of which changes, beside PyOpenCL."""

from collections.abc import Callable
from time import perf_counter_ns

import numpy as np
import pyopencl

import clframe as cl
from report import compare

SOURCE = """
kernel void work(global const float* a, global const float* b, global float* out,
                 float scale, int count, int step) {}
"""
SIZE = 1024

Loop = Callable[[range], None]


def clframe_loops() -> dict[str, Loop]:
    context = cl.Context(cl.Device.preferred())
    queue = context.create_command_queue()
    kernel = context.build(SOURCE).create_kernel("work")
    a, b, out = (context.create_buffer(4 * SIZE) for _ in range(3))

    def launch(steps: range) -> None:
        for step in steps:
            kernel.launch(queue, SIZE, a, b, out, 2.0, SIZE, step)

    def launch_async(steps: range) -> None:
        for step in steps:
            kernel.launch_async(queue, SIZE, a, b, out, 2.0, SIZE, step)

    return {"python.launch.clframe": launch, "python.launch_async.clframe": launch_async}


def pyopencl_loops() -> dict[str, Loop]:
    context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
    queue = pyopencl.CommandQueue(context)
    program = pyopencl.Program(context, SOURCE).build()
    tuned, plain = pyopencl.Kernel(program, "work"), pyopencl.Kernel(program, "work")
    tuned.set_scalar_arg_dtypes([None, None, None, np.float32, np.int32, np.int32])
    a, b, out = (
        pyopencl.Buffer(context, pyopencl.mem_flags.READ_WRITE, 4 * SIZE) for _ in range(3)
    )
    size, scale, count = (SIZE,), np.float32(2), np.int32(SIZE)

    def launch_tuned(steps: range) -> None:
        for step in steps:
            tuned(queue, size, None, a, b, out, 2.0, SIZE, step)

    def launch_tutorial(steps: range) -> None:
        for step in steps:
            plain(queue, size, None, a, b, out, scale, count, np.int32(step))

    return {
        "python.launch.pyopencl": launch_tuned,
        "python.launch.pyopencl_tutorial": launch_tutorial,
    }


def timed(loop: Loop, count: int) -> Callable[[], float]:
    def measure() -> float:
        start = perf_counter_ns()
        loop(range(count))
        return (perf_counter_ns() - start) / count

    return measure


if __name__ == "__main__":
    loops = clframe_loops() | pyopencl_loops()
    compare(
        400,
        {name: timed(loop, 50 if "tutorial" in name else 1000) for name, loop in loops.items()},
    )
