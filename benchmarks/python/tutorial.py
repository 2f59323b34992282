"""PyOpenCL's launch as its tutorial writes it, without `set_scalar_arg_dtypes`."""

import numpy as np

from contenders import SIZE, Ours, Theirs
from report import compare, timed


def main() -> None:
    theirs = Theirs(Ours().device)
    kernel, queue, (a, b, out) = theirs.plain, theirs.queue, theirs.buffers
    size, scale, count = (SIZE,), np.float32(2), np.int32(SIZE)

    def launch(steps: range) -> None:
        for step in steps:
            kernel(queue, size, None, a, b, out, scale, count, np.int32(step))

    compare(400, {"launch.pyopencl_tutorial": timed(launch, 50)})


if __name__ == "__main__":
    main()
