"""mypy must refuse exactly the lines that are marked, or it reports a mark as unused."""

import layouts
import samples

import clframe as cl


def misuse(queue: cl.CommandQueue, array: cl.DeviceArray, image: cl.Image) -> None:
    kernels, shapes = samples.Samples(queue.context), layouts.Layouts(queue.context)
    kernels.fill_int(queue, (2, 2), array, 1, local_size=(1, 1))
    kernels.step_async(queue, samples.Body.size, bodies=array, dt=1).wait()
    kernels.fill_int(queue, 4, array, 1.5)  # type: ignore[arg-type]
    kernels.fill_int(queue, 4, image, 1)  # type: ignore[arg-type]
    kernels.fill_int(queue, 4, [1, 2], 1)  # type: ignore[arg-type]
    kernels.fill_int(queue, 4, array)  # type: ignore[call-arg]
    kernels.fill_float(queue, 4, array, array)  # type: ignore[arg-type]
    kernels.numbers(queue, 1, array, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5)  # type: ignore[arg-type]
    kernels.vectors(queue, 1, array, 1j, (1, 2), cl.UChar4(), cl.Int16())  # type: ignore[arg-type]
    kernels.sum_groups(queue, 1, array, array, 1, None, array)  # type: ignore[arg-type]
    word = layouts.Word(real="1")  # type: ignore[arg-type]
    shapes.change(queue, 1, array, array, array, array, array, word, word)  # type: ignore[arg-type]
