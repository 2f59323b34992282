"""The modules of ../cases on a real driver. They must have been generated into Python's path."""

import inspect
import pickle
import pipes
import threading
from typing import Any

import idle
import image
import layouts
import numpy as np
import precision
import pytest
import samples

import clframe as cl


@pytest.fixture(scope="module")
def kernels(queue: cl.CommandQueue) -> samples.Samples:
    return samples.Samples(queue.context)


@pytest.fixture(scope="module")
def shapes(queue: cl.CommandQueue) -> layouts.Layouts:
    return layouts.Layouts(queue.context)


def test_layouts_are_those_of_the_drivers_compiler(queue: Any, shapes: layouts.Layouts) -> None:
    names = ["Ball", "Scene", "Packed", "PackedVector", "Aligned", "Word", "Tagged"]
    types = [getattr(layouts, name) for name in names]
    ours = [number for kind in types for number in (kind.size, *kind.offsets.values())]
    ours += [kind.alignment for kind in types]
    out = queue.zeros(len(ours), np.uint32)
    shapes.measure(queue, 1, out)
    assert out.tolist() == ours
    assert [np.dtype(kind.dtype).itemsize for kind in types] == [kind.size for kind in types]


def test_a_kernel_sees_every_field(queue: Any, shapes: layouts.Layouts) -> None:
    scene = layouts.Scene(count=3, grid=[[1, 2, 3], [4, 5, 6]], corners=[(0, 0, 0), (1, 2, 3)])
    given = [
        scene,
        layouts.Packed(1, -70000, (2, 60000)),
        layouts.PackedVector(kind=7),
        layouts.Aligned(5, 6),
        layouts.Tagged(low=-2, inner=layouts.TaggedInner(3, 1 << 40)),
    ]
    arrays = [queue.full(2, value, type(value)) for value in given]
    ball = layouts.Ball(9, (1, 2, 3), 0.5)
    shapes.change(queue, 2, *arrays, ball, layouts.Word(real=1.0))

    scene, packed, vector, aligned, tagged = (array.tolist()[1] for array in arrays)
    assert scene.balls == (layouts.Ball(), ball)
    assert (scene.grid, scene.corners[1]) == (((1, 2, 3), (4, 5, 9)), (1, 2, 3.5))
    assert (scene.mode, scene.id) == (layouts.Mode.MODE_BACK, 1)
    assert isinstance(scene.mode, layouts.Mode)
    assert (packed.value, vector.where, aligned.second) == (-10000, (7, 2), 11)
    assert (tagged.whole, tagged.inner.b, tagged.size) == (-65538, (1 << 40) - 3, 1)
    assert tagged.word.bits == 0x3F800000
    assert arrays[0].read()["balls"]["radius"].tolist() == [[0, 0.5]] * 2
    assert arrays[4].read()["word"]["real"].tolist() == [1, 1]


@pytest.mark.parametrize("kind", [layouts.Scene, layouts.Packed, layouts.Word, layouts.Tagged])
def test_an_ndarray_of_a_structs_dtype_keeps_its_bytes(queue: Any, kind: Any) -> None:
    host = (np.arange(3 * kind.size) % 50).astype(np.uint8).view(kind.dtype)
    array = queue.array_from(host)
    assert array.itemsize == kind.size
    assert array.read().tobytes() == host.tobytes()
    assert array.tolist()[1] == kind.from_bytes(host.tobytes(), kind.size)


def test_structs_are_immutable_values() -> None:
    word = layouts.Word(bytes=[1, 0, 0, 0, 5, 6])
    assert word.bits == 1
    assert pickle.loads(pickle.dumps(word)) == word
    assert repr(samples.Body(2)) == "Body(mass=Float(2.0), charge=Float(0.0))"
    assert layouts.Mode(77) == 77
    with pytest.raises(AttributeError, match="immutable"):
        word.bits = 2
    with pytest.raises(TypeError, match=r"Word\.bits shares its bytes with real"):
        layouts.Word(real=1, bits=1)
    with pytest.raises(TypeError, match=r"Packed\.rest: expected 2 elements, got 1"):
        layouts.Packed(rest=[1])
    with pytest.raises(cl.Error, match=r"Packed\.kind: UChar: 256 is out of range"):
        layouts.Packed(kind=256)


def test_a_kernel_may_have_the_name_of_a_built_in(queue: Any, kernels: samples.Samples) -> None:
    bodies = queue.zeros(3, samples.Body)
    kernels.step(queue, 3, bodies, 0.25)
    kernels.step_async(queue, 2, dt=1, bodies=bodies).wait()
    assert bodies.read()["mass"].tolist() == [1.25, 1.25, 0.25]
    assert "step" in kernels.program.kernel_names
    assert kernels.program["step"].function_name == "step"
    assert kernels.program["widen"].parameters[1].name == "length"


LIMITS = [-128, 255, -32768, 65535, -(1 << 31), (1 << 32) - 1, -(1 << 63), (1 << 64) - 1]


def test_numbers_have_their_whole_range(queue: Any, kernels: Any) -> None:
    out = queue.zeros(10, np.int64)
    for mode in (samples.Mode.MODE_BACK, -1):  # These take the quick way and the general one.
        out.fill(0)
        kernels.numbers(queue, 1, out, *LIMITS, np.float32(1.5), mode)
        assert out.tolist() == [*LIMITS[:-1], -1, 6, -1]


@pytest.mark.parametrize(
    ("index", "value"),
    [
        *((i, limit + (1 if limit > 0 else -1)) for i, limit in enumerate(LIMITS)),
        *((0, 1.0), (4, "1"), (4, None), (8, 1e39), (8, "1.5"), (8, 1j)),
        *((9, 3), (9, layouts.Mode.MODE_ON), (9, 5.0)),
    ],
)
def test_a_wrong_number_is_refused(queue: Any, kernels: Any, index: int, value: object) -> None:
    given: list[object] = [0] * 9 + [samples.Mode.MODE_ON]
    given[index] = value
    with pytest.raises(cl.Error, match=f"kernel numbers, argument {index + 1} "):
        kernels.numbers(queue, 1, queue.zeros(10, np.int64), *given)


def test_a_wrong_array_or_count_is_refused(queue: Any, kernels: Any, shapes: Any) -> None:
    floats = queue.zeros(4, np.float32)
    for wrong in (floats, np.zeros(4, np.int32), 3, queue):
        with pytest.raises(cl.Error, match=r"argument 0 \(global int\* out\)"):
            kernels.fill_int(queue, 4, wrong, 1)
    with pytest.raises(cl.Error, match="argument 0"):
        kernels.step(queue, 1, queue.zeros(1, layouts.Ball), 1.0)
    with pytest.raises(cl.Error, match=r"argument 5 .*expected a Ball"):
        shapes.change(queue, 1, *[None] * 5, layouts.Scene(), layouts.Word())
    with pytest.raises(TypeError, match=r"fill_float\(\) missing 1 required .* 'value'"):
        kernels.fill_float(queue, 4, floats)
    with pytest.raises(TypeError, match=r"fill_float\(\) takes 5 positional arguments but 6"):
        kernels.fill_float(queue, 4, floats, 1.0, 4)


def test_vectors_are_typed_values_tuples_or_complex(queue: Any, kernels: Any) -> None:
    out = queue.zeros(8, np.float32)
    rest = cl.Float3(3, 4, 5), cl.UChar4(6, 0, 0, 255), cl.Int16(range(16))
    for given in ((cl.Float2(1, 2), *rest), (1 + 2j, *map(tuple, rest))):
        out.fill(0)
        kernels.vectors(queue, 1, out, *given)
        assert out.tolist() == [1, 2, 4, 5, 6, 255, 0, 15]
    for wrong in (1.0, (1, 2, 3), cl.Float4()):
        with pytest.raises(cl.Error, match="argument 1"):
            kernels.vectors(queue, 1, out, wrong, *rest)


def test_local_memory_is_counted_in_elements(queue: Any, kernels: samples.Samples) -> None:
    values, sums = queue.array_from(np.arange(8, dtype=np.int32)), queue.zeros(2, np.int32)
    kernels.sum_groups(queue, 8, values, 4, 1, None, sums, local_size=4)
    assert sums.tolist() == [6, 22]
    start = queue.context.buffer_from(np.array([10], np.int32))
    kernels.sum_groups(queue, 8, values, cl.LocalMemory(16), 1, start, sums, local_size=4)
    assert sums.tolist() == [16, 32]
    too_many = queue.device.local_mem_size // 4 + 1
    with pytest.raises(cl.Error, match="local"):
        kernels.sum_groups(queue, 8, values, too_many, 1, start, sums, local_size=4)


@pytest.mark.parametrize("waits", [0, 1, 2])
@pytest.mark.parametrize(
    ("size", "options", "cells"),
    [
        (3, {}, [0, 1, 2]),
        ((3,), {}, [0, 1, 2]),
        ([3], {}, [0, 1, 2]),
        (3, {"local_size": 2, "round_up": True}, [0, 1, 2, 3]),
        (2, {"offset_": 1}, [1, 2]),
        ((1, 2), {"local_size": (1, 2), "offset_": (2, 0)}, [2, 6]),
        ((2, 1, 1), {"offset_": (0, 1, 0)}, [4, 5]),
    ],
)
def test_launch_options_yield_to_parameters(
    queue: Any, kernels: Any, size: Any, options: Any, cells: list[int], waits: int
) -> None:
    grid = queue.zeros(8, np.int32)
    events = [grid.fill_async(0) for _ in range(waits)] or None
    given = {"queue": grid, "size": 4, "offset": 1, "range": 2, "waitFor": 4}
    kernels.place_async(queue, size, **given, **options, wait_for=events).wait()
    assert grid.tolist() == [7 * (cell in cells) for cell in range(8)]


def test_a_launch_waits_for_its_events(queue: Any, kernels: samples.Samples) -> None:
    out, gate = queue.zeros(1, np.int32), queue.context.create_user_event()
    opened = threading.Event()

    def open_gate() -> None:
        opened.set()
        gate.set_status(0)

    timer = threading.Timer(0.05, open_gate)
    timer.start()
    kernels.fill_int_async(queue, 1, out, 3, wait_for=gate).wait()
    assert opened.is_set()
    timer.join()
    assert out.tolist() == [3]


def test_awkward_names_and_text(queue: Any, kernels: samples.Samples) -> None:
    text = queue.zeros(17, np.uint8)
    kernels.lambda_(queue, 1, class_=text, self_=1, fn=0, in_=1, a_b=0, aB=1)
    assert bytes(text.tolist()) == '""" */ \\u0041 é'.encode() + bytes([21])
    assert "\"\"\" ''' \\u000a \\N{x}" in (inspect.getdoc(kernels.lambda_) or "")
    out, seen = queue.zeros(1, np.int32), []
    for method in (kernels.close_, kernels.close_async_2, kernels.close_async):
        method(queue, 1, out)
        seen += out.tolist()
    assert seen == [1, 2, 3]
    idle.Idle(queue.context).nothing_async(queue, 1).wait()


def test_methods_have_their_kernels_comments(kernels: samples.Samples) -> None:
    doc = inspect.getdoc(kernels.step) or ""
    assert doc.startswith("Moves the bodies.\n\nIts name is also")
    assert "bodies: global Body* bodies. Changed in place." in doc
    assert list(inspect.signature(kernels.step).parameters)[2:4] == ["bodies", "dt"]


def test_defines_that_keep_the_signatures_work(queue: Any) -> None:
    with samples.Samples(queue.context, defines={"FACTOR": 3, "OTHER_WAY": 1}) as other:
        bodies = queue.zeros(1, samples.Body)
        other.step(queue, 1, bodies, 2.0)
        assert bodies.tolist() == [samples.Body(mass=106)]
    with pytest.raises(cl.Error, match="closed"):
        other.step(queue, 1, bodies, 2.0)


@pytest.mark.parametrize(
    ("name", "value", "subject"),
    [
        ("REAL", "int", "layout of Body"),
        ("WHOLE_CHARGE", "1", "layout of Body"),
        ("short", "int", "signature of kernel numbers"),
        ("SWAPPED", "1", "signature of kernel subtract"),
        ("WITHOUT", "1", "signature of kernel subtract"),
    ],
)
def test_a_define_that_changes_a_type_is_refused(
    queue: Any, name: str, value: str, subject: str
) -> None:
    with pytest.raises(cl.Error, match=f"the define {name}={value} changes the {subject},"):
        samples.Samples(queue.context, defines={name: value})


def test_a_refusal_blames_only_the_cause(queue: Any) -> None:
    with pytest.raises(cl.Error, match="the define REAL=int changes"):
        samples.Samples(queue.context, defines={"FACTOR": 2, "REAL": "int"})
    with pytest.raises(cl.Error, match='the options "-DREAL=int" change'):
        samples.Samples(queue.context, "-DREAL=int")


def test_the_log_has_the_original_file_and_line(queue: Any) -> None:
    lines = samples._FILES["samples.cl"].splitlines()
    line = 1 + next(i for i, text in enumerate(lines) if "undeclared" in text)
    with pytest.raises(cl.Error, match=f"samples.cl:{line}:") as caught:
        samples.Samples(queue.context, defines={"BROKEN": 1})
    assert caught.value.name == "CL_BUILD_PROGRAM_FAILURE"


def test_images_and_samplers(queue: Any) -> None:
    if not queue.device.image_support:
        pytest.skip("the device has no images")
    context, pixels = queue.context, np.arange(16, dtype=np.float32).reshape(2, 2, 4)
    source, target = context.image_from(pixels), context.image_from(0 * pixels)
    sampler = context.create_sampler(False, cl.AddressingMode.NONE, cl.FilterMode.NEAREST)
    image.Image(context).clip(queue, (2, 2), source, sampler, target, image.Range(3, 9))
    assert np.array_equal(queue.read_image(target), pixels.clip(3, 9))


def test_half_and_double(queue: Any, kernels: samples.Samples) -> None:
    wide = queue.zeros(2, np.float32)
    kernels.widen(queue, 2, queue.array_from(np.array([0.5, -3], np.float16)), wide)
    assert wide.tolist() == [0.5, -3]
    if not {"cl_khr_fp16", "cl_khr_fp64"} <= set(queue.device.extensions):
        pytest.skip("the device has no half or double arithmetic")
    out = queue.zeros(1, precision.Mixed)
    precision.Precision(queue.context).mix_in(queue, 1, out, 1.5, 0.1, 1 + 3j)
    assert out.tolist() == [precision.Mixed(1.5, (0.1, 3 * 0.1))]


def test_pipes_and_atomics(queue: Any) -> None:
    if "OpenCL 3" not in queue.device.version or not queue.device.pipe_support:
        pytest.skip("the device has no pipes")
    module, pipe = pipes.Pipes(queue.context), queue.context.create_pipe(pipes.Packet.size, 8)
    total, node = queue.zeros(1, np.int32), queue.zeros(1, pipes.Node)
    module.produce(queue, 4, pipe, 10.0)
    module.consume(queue, 4, pipe, total, node)
    assert (total.tolist(), node.tolist()) == ([46], [pipes.Node(next=0, visits=4)])
