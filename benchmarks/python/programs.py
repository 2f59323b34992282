"""The table's two whole programs. The top of each file in benchmarks/kernels gives its steps."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl
import pyopencl.tools

import clframe as cl
from contenders import Ours, Theirs, require

KERNELS = Path(__file__).parents[1] / "kernels"
POINTS, GROUP, STEPS, SOLUTION = 4096, 256, 40, 204688.29
SIDE, FRAMES, TOTAL = 512, 20, 67352732

Run = Callable[[], None]


def our_kernels(ours: Ours, file: str, names: str) -> list[cl.Kernel]:
    program = ours.context.build((KERNELS / file).read_text())
    return [program.create_kernel(name) for name in names.split()]


def their_kernels(theirs: Theirs, file: str, **types: list[Any]) -> list[pyopencl.Kernel]:
    program = pyopencl.Program(theirs.context, (KERNELS / file).read_text()).build()
    kernels = [pyopencl.Kernel(program, name) for name in types]
    for kernel, dtypes in zip(kernels, types.values(), strict=True):
        kernel.set_scalar_arg_dtypes(dtypes)
    return kernels


def our_solver(ours: Ours) -> Run:
    start, multiply, dot_product, advance, turn = our_kernels(
        ours, "conjugate_gradient.cl", "start multiply dot_product advance turn"
    )
    x, r, p, q = (ours.buffer(4 * POINTS) for _ in range(4))
    queue, scalar, host = ours.queue, ours.buffer(4), np.zeros(1, np.float32)

    def dot(a: cl.Buffer, b: cl.Buffer) -> float:
        dot_product.launch(queue, GROUP, a, b, scalar, local_size=GROUP)
        queue.read_buffer(scalar, host)
        return host.item()

    def run() -> None:
        start.launch(queue, POINTS, x, r, p)
        rr = float(POINTS)
        for _ in range(STEPS):
            multiply.launch(queue, POINTS, p, q)
            advance.launch(queue, POINTS, x, r, p, q, rr / dot(p, q))
            last, rr = rr, dot(r, r)
            turn.launch(queue, POINTS, p, r, rr / last)
        require(abs(dot(x, x) / SOLUTION - 1) < 1e-3, "clframe's solver")

    return run


def their_solver(theirs: Theirs) -> Run:
    start, multiply, dot_product, advance, turn = their_kernels(
        theirs,
        "conjugate_gradient.cl",
        start=[None] * 3,
        multiply=[None] * 2,
        dot_product=[None] * 3,
        advance=[None, None, None, None, np.float32],
        turn=[None, None, np.float32],
    )
    x, r, p, q = (theirs.buffer(4 * POINTS) for _ in range(4))
    queue, scalar, host = theirs.queue, theirs.buffer(4), np.zeros(1, np.float32)
    points, group = (POINTS,), (GROUP,)

    def dot(a: pyopencl.Buffer, b: pyopencl.Buffer) -> float:
        dot_product(queue, group, group, a, b, scalar)
        pyopencl.enqueue_copy(queue, host, scalar)
        return host.item()

    def run() -> None:
        start(queue, points, None, x, r, p)
        rr = float(POINTS)
        for _ in range(STEPS):
            multiply(queue, points, None, p, q)
            advance(queue, points, None, x, r, p, q, rr / dot(p, q))
            last, rr = rr, dot(r, r)
            turn(queue, points, None, p, r, rr / last)
        require(abs(dot(x, x) / SOLUTION - 1) < 1e-3, "PyOpenCL's solver")

    return run


def our_pipeline(ours: Ours) -> Run:
    draw, blur, find_edges, add_columns = our_kernels(
        ours, "image_pipeline.cl", "draw blur find_edges add_columns"
    )
    queue, pool, pixels = ours.queue, ours.context.create_buffer_pool(), (SIDE, SIDE)
    totals, host, zero = ours.buffer(4 * SIDE), np.zeros(SIDE, np.uint32), np.uint32(0)

    def run() -> None:
        queue.fill_buffer(totals, zero)
        for frame in range(FRAMES):
            a, b, c = pool.take(SIDE * SIDE), pool.take(SIDE * SIDE), pool.take(SIDE * SIDE)
            draw.launch(queue, pixels, a, frame)
            blur.launch(queue, pixels, a, b)
            find_edges.launch(queue, pixels, b, c)
            add_columns.launch(queue, SIDE, c, totals)
            del a, b, c
        queue.read_buffer(totals, host)
        require(host.sum() == TOTAL, "clframe's pipeline")

    return run


def their_pipeline(theirs: Theirs) -> Run:
    draw, blur, find_edges, add_columns = their_kernels(
        theirs,
        "image_pipeline.cl",
        draw=[None, np.uint32],
        blur=[None] * 2,
        find_edges=[None] * 2,
        add_columns=[None] * 2,
    )
    queue, pixels, columns = theirs.queue, (SIDE, SIDE), (SIDE,)
    take: Any = pyopencl.tools.MemoryPool(pyopencl.tools.ImmediateAllocator(queue)).allocate
    totals, host, zero = theirs.buffer(4 * SIDE), np.zeros(SIDE, np.uint32), np.uint32(0)

    def run() -> None:
        pyopencl.enqueue_fill_buffer(queue, totals, zero, 0, 4 * SIDE)
        for frame in range(FRAMES):
            a, b, c = take(SIDE * SIDE), take(SIDE * SIDE), take(SIDE * SIDE)
            draw(queue, pixels, None, a, frame)
            blur(queue, pixels, None, a, b)
            find_edges(queue, pixels, None, b, c)
            add_columns(queue, columns, None, c, totals)
            del a, b, c
        pyopencl.enqueue_copy(queue, host, totals)
        require(host.sum() == TOTAL, "PyOpenCL's pipeline")

    return run


PROGRAMS = {
    "conjugate gradient": (our_solver, their_solver),
    "image pipeline": (our_pipeline, their_pipeline),
}
