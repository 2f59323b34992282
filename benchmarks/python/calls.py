"""The everyday calls of the table, as statements for clframe and for PyOpenCL.

PyOpenCL is used through the quickest of its public forms: `set_scalar_arg_dtypes`, `get_info`, and
constants that are looked up beforehand.
"""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyopencl

from contenders import SIZE, Ours, Theirs, require

BYTES = 4 * SIZE


class Row(NamedTuple):
    statements: dict[str, str]
    """For each contender, one step. Only "pyopencl" has PyOpenCL's variables."""
    check: str
    """What is true after three steps. `a` and `source` start with distinct numbers."""


def row(ours: str, theirs: str, check: str, **others: str) -> Row:
    return Row({"clframe": ours, "pyopencl": theirs, **others}, check)


ARGUMENTS = "a, b, out, 2.0, SIZE, step"
OUR_LAUNCH = f"kernel.launch(queue, SIZE, {ARGUMENTS}"
THEIR_LAUNCH = f"kernel(queue, SHAPE, None, {ARGUMENTS}"
LAUNCHED = "read(out)[0] == 2"
OUR_READ = "queue.read_buffer_async(a, host)"
THEIR_READ = "enqueue_copy(queue, host, a, is_blocking=False)"
WAS_READ = "same(host, read(a))"

ROWS = {
    "launch": row(f"{OUR_LAUNCH})", f"{THEIR_LAUNCH})", LAUNCHED),
    "launch with arrays": Row(
        {
            "clframe": "kernel.launch(queue, SIZE, x, y, z, 2.0, SIZE, step)",
            "buffers": f"{OUR_LAUNCH})",
        },
        "read(z)[0] + read(out)[0] == 2",
    ),
    "launch with an event": row(
        f"kernel.launch_async(queue, SIZE, {ARGUMENTS})", f"{THEIR_LAUNCH})", LAUNCHED
    ),
    "launch with a wait list": row(
        f"{OUR_LAUNCH}, wait_for=events)", f"{THEIR_LAUNCH}, wait_for=events)", LAUNCHED
    ),
    "launch, waited for": row(
        f"{OUR_LAUNCH}); queue.finish()", f"{THEIR_LAUNCH}); queue.finish()", LAUNCHED
    ),
    "launch with other buffers": row(
        f"a, b, out = sets[step & 1]; {OUR_LAUNCH})",
        f"a, b, out = sets[step & 1]; {THEIR_LAUNCH})",
        f"{LAUNCHED} and read(sets[1][2])[0] == 1",
    ),
    "launch on two queues": row(
        f"queue = queues[step & 1]; {OUR_LAUNCH})",
        f"queue = queues[step & 1]; {THEIR_LAUNCH})",
        "read(out)[0] in (1, 2)",
    ),
    "read 4 KiB": row("queue.read_buffer(a, host)", "enqueue_copy(queue, host, a)", WAS_READ),
    "write 4 KiB": row(
        "queue.write_buffer(b, source)", "enqueue_copy(queue, b, source)", "same(read(b), source)"
    ),
    "async read, waited for": row(f"{OUR_READ}.wait()", f"{THEIR_READ}.wait()", WAS_READ),
    "async read, awaited": row(
        f"await {OUR_READ}",
        f"await in_thread(None, {THEIR_READ}.wait)",
        WAS_READ,
        wait=f"{OUR_READ}.wait()",
    ),
    "copy": row(
        "queue.copy_buffer(a, b)",
        "enqueue_copy(queue, b, a, byte_count=BYTES)",
        "same(read(b), read(a))",
    ),
    "fill": row(
        "queue.fill_buffer(b, SEVEN)",
        "enqueue_fill_buffer(queue, b, SEVEN, 0, BYTES)",
        "all(read(b) == 7)",
    ),
    "create and release": row(
        "result = context.create_buffer(BYTES)",
        "result = Buffer(context, READ_WRITE, BYTES)",
        "result.size == BYTES",
    ),
    "buffer from an array": row(
        "result = context.buffer_from(source)",
        "result = Buffer(context, COPY_HOST_PTR, 0, source)",
        "same(read(result), source)",
    ),
    "map and unmap": row(
        "with queue.map_buffer(b) as mapping: mapping.view('I')[0] = step",
        "array = enqueue_map_buffer(queue, b, BOTH_WAYS, 0, SHAPE, WORD)[0]; "
        "array[0] = step; array.base.release()",
        "read(b)[0] == 2",
    ),
    "size": row("result = a.size", "result = a.get_info(MEM_SIZE)", "result == BYTES"),
    "event status": row(
        "result = event.command_execution_status", "result = event.get_info(STATUS)", "result == 0"
    ),
    "marker": row(
        "result = queue.marker_async()",
        "result = enqueue_marker(queue)",
        "result.command_execution_status == 0",
    ),
}

# The variables are parameters, so that a step reads them as quickly as it would in a function.
LOOP = """
async def loop(steps, {names}):
    in_thread, result = asyncio.get_running_loop().run_in_executor, None
    for step in steps:
        {statement}
    for queue in queues:
        queue.finish()
    return result
"""


class Side:
    """The variables of one library's statements."""

    def __init__(self, rig: Ours | Theirs, **own: Any) -> None:
        a, b, out = rig.buffers
        self.variables: dict[str, Any] = own | {
            "SIZE": SIZE,
            "SHAPE": (SIZE,),
            "BYTES": BYTES,
            "SEVEN": np.uint32(7),
            "context": rig.context,
            "queue": rig.queue,
            "a": a,
            "b": b,
            "out": out,
            "sets": [rig.buffers, [rig.buffer(BYTES) for _ in range(3)]],
            "host": np.zeros(SIZE, np.uint32),
            "source": np.arange(SIZE, dtype=np.uint32) + 5000,
            "events": [own["event"]],
            "same": np.array_equal,
        }
        own["event"].wait()

    def loop(self, statement: str) -> Callable[[range], Any]:
        """A coroutine function that runs the steps, and waits for their commands."""
        scope: dict[str, Any] = {"asyncio": asyncio}
        exec(LOOP.format(names=", ".join(self.variables), statement=statement), scope)
        values = self.variables.values()
        return lambda steps: scope["loop"](steps, *values)

    async def verify(self, name: str, statement: str, check: str) -> None:
        variables = self.variables
        variables["host"][:] = 0
        for buffer in (each for buffers in variables["sets"] for each in buffers):
            variables["write"](buffer, variables["host"])
        variables["write"](variables["a"], variables["source"] + 5000)
        variables["queue"].finish()
        result = await self.loop(statement)(range(3))
        require(eval(check, variables | {"result": result}), f"{name}: {statement}")


def our_side(ours: Ours) -> Side:
    def read(buffer: Any) -> object:
        host = np.empty(SIZE, np.uint32)
        ours.queue.read_buffer(buffer, host)
        return host

    x, y, z = (ours.queue.zeros(SIZE, dtype) for dtype in (np.float32, np.float32, np.int32))
    side = Side(
        ours,
        x=x,
        y=y,
        z=z,
        kernel=ours.kernel,
        queues=[ours.queue, ours.context.create_command_queue()],
        event=ours.queue.marker_async(),
        read=read,
        write=ours.queue.write_buffer,
    )
    side.variables["sets"].append([x, y, z])  # A check starts from zeros in these too.
    return side


def their_side(theirs: Theirs) -> Side:
    def read(buffer: Any) -> object:
        host = np.empty(SIZE, np.uint32)
        pyopencl.enqueue_copy(theirs.queue, host, buffer)
        return host

    functions = "Buffer enqueue_copy enqueue_fill_buffer enqueue_map_buffer enqueue_marker"
    return Side(
        theirs,
        kernel=theirs.tuned,
        queues=[theirs.queue, pyopencl.CommandQueue(theirs.context)],
        event=pyopencl.enqueue_marker(theirs.queue),
        read=read,
        write=lambda buffer, host: pyopencl.enqueue_copy(theirs.queue, buffer, host),
        READ_WRITE=pyopencl.mem_flags.READ_WRITE,
        COPY_HOST_PTR=pyopencl.mem_flags.READ_WRITE | pyopencl.mem_flags.COPY_HOST_PTR,
        BOTH_WAYS=pyopencl.map_flags.READ | pyopencl.map_flags.WRITE,
        MEM_SIZE=pyopencl.mem_info.SIZE,
        STATUS=pyopencl.event_info.COMMAND_EXECUTION_STATUS,
        WORD=np.dtype(np.uint32),
        **{name: getattr(pyopencl, name) for name in functions.split()},
    )
