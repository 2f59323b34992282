"""A launch with three buffers and three scalars, one of which changes, on the do-nothing driver."""

import numpy as np

from contenders import SIZE, Ours, Theirs
from report import Measure, compare, timed


def our_measures(ours: Ours) -> dict[str, Measure]:
    kernel, queue, (a, b, out) = ours.kernel, ours.queue, ours.buffers

    def launch(steps: range) -> None:
        for step in steps:
            kernel.launch(queue, SIZE, a, b, out, 2.0, SIZE, step)

    def launch_async(steps: range) -> None:
        for step in steps:
            kernel.launch_async(queue, SIZE, a, b, out, 2.0, SIZE, step)

    return {
        "launch.clframe": timed(launch, 1000),
        "launch_async.clframe": timed(launch_async, 1000),
    }


def their_measures(theirs: Theirs) -> dict[str, Measure]:
    tuned, plain, queue, (a, b, out) = theirs.tuned, theirs.plain, theirs.queue, theirs.buffers
    size, scale, count = (SIZE,), np.float32(2), np.int32(SIZE)

    def launch_tuned(steps: range) -> None:
        for step in steps:
            tuned(queue, size, None, a, b, out, 2.0, SIZE, step)

    def launch_tutorial(steps: range) -> None:
        for step in steps:
            plain(queue, size, None, a, b, out, scale, count, np.int32(step))

    return {
        "launch.pyopencl": timed(launch_tuned, 1000),
        "launch_async.pyopencl": timed(launch_tuned, 1000),
        "launch.pyopencl_tutorial": timed(launch_tutorial, 50),
    }


if __name__ == "__main__":
    ours = Ours()
    compare(400, our_measures(ours) | their_measures(Theirs(ours.device)))
