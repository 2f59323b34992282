"""Launches and 256 MiB transfers on a real device, beside PyOpenCL. Every result is checked."""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter_ns
from typing import Any

import numpy as np
import pyopencl
from numpy.typing import NDArray

import clframe as cl
from contenders import SIZE, SOURCE, Ours, Theirs, require
from report import Loop, Measure, compare, timed

LARGE = 256 << 20
STEPS = 200

Words = NDArray[np.uint32]
Transfer = Callable[[Words], object]


def plain_launches(ours: Ours) -> Loop:
    """A launch loop in C. It runs in this process, since launch times differ between processes."""
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("plain_launch.c"), f"{folder}/plain.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        launch = ctypes.CDLL(library).launch_plainly
    loader = ctypes.CDLL("libOpenCL.so.1")
    functions = loader.clSetKernelArg, loader.clEnqueueNDRangeKernel, loader.clFinish
    kernel = ours.context.build(SOURCE).create_kernel("work")
    addresses = [ctypes.cast(each, ctypes.c_void_p).value for each in functions]

    def loop(steps: range) -> None:
        buffers = (each.native_handle for each in ours.buffers)
        handles = ours.queue.native_handle, kernel.native_handle, *buffers
        pointers = (ctypes.c_void_p * 8)(*addresses, *handles)
        require(launch(pointers, SIZE, len(steps)) == 0, "a plain launch")

    return loop


def launches(ours: Ours, theirs: Theirs) -> None:
    """Measures launches that are each waited for before the next one starts."""

    def our_loop(steps: range) -> None:
        kernel, queue, (a, b, out) = ours.kernel, ours.queue, ours.buffers
        for step in steps:
            kernel.launch(queue, SIZE, a, b, out, 2.0, SIZE, step)
            queue.finish()

    def their_loop(steps: range) -> None:
        kernel, queue, (a, b, out), size = theirs.tuned, theirs.queue, theirs.buffers, (SIZE,)
        for step in steps:
            kernel(queue, size, None, a, b, out, 2.0, SIZE, step)
            queue.finish()

    loops = {
        "gpu_launch.plain": plain_launches(ours),
        "gpu_launch.clframe": our_loop,
        "gpu_launch.pyopencl": their_loop,
    }
    compare(201, {name: timed(loop, STEPS) for name, loop in loops.items()})
    last = np.zeros((2, 1), np.int32)
    ours.queue.read_buffer(ours.buffers[2], last[0])
    pyopencl.enqueue_copy(theirs.queue, last[1], theirs.buffers[2])
    require(bool((last == STEPS - 1).all()), "a launch")


def rate(transfer: Transfer, host: Words) -> Measure:
    def measure() -> float:
        start = perf_counter_ns()
        transfer(host)
        return host.nbytes / (perf_counter_ns() - start)

    return measure


def transfers(ours: Ours, theirs: Theirs) -> None:
    our_buffer, their_buffer = ours.context.create_buffer(LARGE), theirs.buffer(LARGE)

    # A blocking write may return before the bytes have arrived.
    def our_upload(host: Words) -> None:
        ours.queue.write_buffer(our_buffer, host)
        ours.queue.finish()

    def their_upload(host: Words) -> None:
        pyopencl.enqueue_copy(theirs.queue, their_buffer, host)
        theirs.queue.finish()

    def our_download(host: Words) -> None:
        ours.queue.read_buffer(our_buffer, host)

    def their_download(host: Words) -> None:
        pyopencl.enqueue_copy(theirs.queue, host, their_buffer)

    def measure(names: tuple[str, str], rounds: int, our_host: Words, their_host: Words) -> None:
        sides = {
            "clframe": (our_upload, our_download, our_host),
            "pyopencl": (their_upload, their_download, their_host),
        }
        for side, (upload, download, host) in sides.items():
            expected = np.random.default_rng().integers(0, 2**32, host.size, np.uint32)
            host[:] = expected
            upload(host)
            host[:] = 0
            download(host)
            require(np.array_equal(host, expected), f"{side}'s transfer")
        ups = {f"{names[0]}.{side}": rate(up, host) for side, (up, _, host) in sides.items()}
        downs = {f"{names[1]}.{side}": rate(down, host) for side, (_, down, host) in sides.items()}
        compare(rounds, ups, "GB/s")
        compare(rounds, downs, "GB/s")

    ordinary = np.empty(LARGE // 4, np.uint32)
    measure(("upload_256MiB", "download_256MiB"), 15, ordinary, ordinary)

    our_pinned = np.asarray(cl.HostMemory.allocate_pinned(ours.context, LARGE)).view(np.uint32)
    backing = pyopencl.Buffer(theirs.context, pyopencl.mem_flags.ALLOC_HOST_PTR, LARGE)
    both_ways: Any = pyopencl.map_flags.READ | pyopencl.map_flags.WRITE
    their_pinned, _ = pyopencl.enqueue_map_buffer(
        theirs.queue, backing, both_ways, 0, ordinary.shape, ordinary.dtype
    )
    measure(("pinned_upload", "pinned_download"), 15, our_pinned, their_pinned)


if __name__ == "__main__":
    ours = Ours()
    theirs = Theirs(ours.device)
    launches(ours, theirs)
    transfers(ours, theirs)
