"""The array algorithms beside PyOpenCL's, and beside CuPy's on an NVIDIA GPU that has it.

Usage: algorithms.py [ROW...]. Each call makes a new result and is waited for, and each library
takes its memory from a pool. Every result is checked, and a library that fails in one row is
reported at the end.
"""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter_ns
from typing import Any

import numpy as np
import pyopencl.algorithm
import pyopencl.array
import pyopencl.elementwise
import pyopencl.tools
from numpy.typing import NDArray

import clframe as cl
from contenders import Ours, Theirs, require
from report import Measure, compare, timed

Floats = NDArray[np.float32]
Work = Callable[[Any], Any]

# The names are those of results.ALGORITHMS.
EXPECTED: dict[str, Work] = {
    "copy": lambda x: x,
    "sum": np.sum,
    "2 * x + x": lambda x: 3 * x,
    "elementwise": lambda x: 3 * x,
    "cumsum": np.cumsum,
    "sort": np.sort,
}
SMALL = {"1,024": 1 << 10}
ON_GPU, ON_CPU = {"64M": 64 << 20}, {"8M": 8 << 20}
# How many calls a library makes in one turn, by the number of elements.
STEPS = {SMALL["1,024"]: 20, ON_GPU["64M"]: 5, ON_CPU["8M"]: 1}
ROW_NANOSECONDS = 2_000_000_000


@dataclass(frozen=True)
class Library:
    upload: Callable[[Floats], Any]
    download: Work
    wait: Callable[[], object]
    works: dict[str, Work]


def with_clframe(ours: Ours) -> Library:
    queue = ours.queue
    works: dict[str, Work] = {
        "sum": lambda x: x.sum(),
        "2 * x + x": lambda x: 2 * x + x,
        "elementwise": lambda x: queue.elementwise("2 * x + x", x=x),
        "cumsum": lambda x: x.cumsum(),
        "sort": lambda x: x.sorted(),
    }
    return Library(queue.array_from, np.asarray, queue.finish, works)


def with_driver(ours: Ours, count: int) -> Library:
    """The driver's copy between two arrays that exist, which is the measure of the bandwidth."""
    target = ours.queue.create_array(count, np.float32)

    def copy(x: cl.DeviceArray) -> cl.DeviceArray:
        target.copy_from(x)
        return target

    return Library(ours.queue.array_from, np.asarray, ours.queue.finish, {"copy": copy})


def with_pyopencl(theirs: Theirs) -> Library:
    context, queue = theirs.context, theirs.queue
    pool = pyopencl.tools.MemoryPool(pyopencl.tools.ImmediateAllocator(queue))
    kernel = pyopencl.elementwise.ElementwiseKernel(
        context, "float* y, const float* x", "y[i] = 2 * x[i] + x[i]"
    )
    # It sorts only by integers. The bits of floats that are not negative have their order.
    sorter = pyopencl.algorithm.RadixSort(context, "float* x", "as_uint(x[i])", ["x"])

    def elementwise(x: Any) -> Any:
        y = pyopencl.array.empty_like(x)
        kernel(y, x)
        return y

    works: dict[str, Work] = {
        "sum": lambda x: pyopencl.array.sum(x).get(),
        "2 * x + x": lambda x: 2 * x + x,
        "elementwise": elementwise,
        "cumsum": pyopencl.array.cumsum,
        "sort": lambda x: sorter(x, key_bits=32)[0][0],
    }
    return Library(
        lambda host: pyopencl.array.to_device(queue, host, allocator=pool),
        lambda x: x.get(),
        queue.finish,
        works,
    )


def with_cupy() -> Library:
    cupy = importlib.import_module("cupy")
    works: dict[str, Work] = {
        "sum": lambda x: x.sum().item(),
        "2 * x + x": lambda x: 2 * x + x,
        "elementwise": cupy.ElementwiseKernel("float32 x", "float32 y", "y = 2 * x + x", "triple"),
        "cumsum": cupy.cumsum,
        "sort": cupy.sort,
    }
    return Library(cupy.asarray, cupy.asnumpy, cupy.cuda.Stream.null.synchronize, works)


def checked_measure(name: str, library: Library, row: str, host: Floats) -> Measure:
    work, wait, x = library.works[row], library.wait, library.upload(host)
    result = work(x) if row == "sum" else library.download(work(x))
    # A library that adds many floats one after the other is off in the fourth digit.
    tolerance = 1e-3 if "sum" in row else 1e-7
    expected = EXPECTED[row](host.astype(np.float64))
    require(np.allclose(result, expected, rtol=tolerance, atol=0), f"{name}'s {row}")

    def loop(steps: range) -> None:
        for _ in steps:
            work(x)
            wait()

    timed_loop = timed(loop, STEPS[host.size])

    def measure() -> float:
        # Each library has its own context, and a GPU takes 0.15 ms to change to another.
        loop(range(1))
        return timed_loop()

    return measure


def main(rows: list[str]) -> None:
    ours = Ours()
    libraries = {"clframe": with_clframe(ours), "pyopencl": with_pyopencl(Theirs(ours.device))}
    if "NVIDIA" in ours.device.vendor and importlib.util.find_spec("cupy"):
        libraries["cupy"] = with_cupy()
    large = ON_CPU if ours.device.type == cl.DeviceType.CPU else ON_GPU
    failures: list[str] = []
    for size, count in (large | SMALL).items():
        host = np.random.default_rng(0).random(count, np.float32)
        for row in ["copy", *rows] if size in large else rows:
            contenders = {"clframe": with_driver(ours, count)} if row == "copy" else libraries
            measures: dict[str, Measure] = {}
            for name, library in contenders.items():
                try:
                    measures[f"{row} of {size}.{name}"] = checked_measure(name, library, row, host)
                except (Exception, SystemExit) as failure:
                    failures.append(f"{name}'s {row} of {size}: {failure!r}")
            if not measures:
                continue
            start = perf_counter_ns()
            for measure in measures.values():
                measure()
            compare(max(5, ROW_NANOSECONDS // (perf_counter_ns() - start)), measures)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    known = [row for row in EXPECTED if row != "copy"]
    if unknown := set(sys.argv[1:]) - {*known}:
        sys.exit(f"no such row: {', '.join(sorted(unknown))}. The rows are: {', '.join(known)}")
    main(sys.argv[1:] or known)
