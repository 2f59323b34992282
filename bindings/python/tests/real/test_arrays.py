"""Device arrays in everyday use."""

import asyncio
import copy
import ctypes
import pickle
import weakref
from array import array
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

import clframe as cl
from support import ADD, Rig, churn, eventually, fails, output_of

X = np.arange(1024, dtype=np.float32)
GRID = np.arange(12, dtype=np.int32).reshape(3, 4)


class Body(cl.Struct):
    position: cl.Float3
    links: Annotated[tuple[cl.Int, ...], 5]


@pytest.fixture(scope="module")
def place():
    rig = Rig()
    rig.add = rig.context.build(ADD)["add"]
    return rig


@pytest.fixture
def queue(place):
    return place.queue


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        (array("h", [1, -2]), np.array([1, -2], "i2")),
        (array("L", [1, 2]), np.array([1, 2], "L")),
        (array("d"), np.zeros(0)),
        (b"ab", np.array([97, 98], "u1")),
        (memoryview(array("i", range(12)))[::5], np.array([0, 5, 10], "i4")),
        (memoryview(GRID.T), GRID.T),
        (memoryview(np.array([1j], "c8")), np.array([1j], "c8")),
        (((ctypes.c_float * 2) * 2)((1, 2), (3, 4)), np.array([[1, 2], [3, 4]], "f4")),
        ((ctypes.c_int32.__ctype_be__ * 2)(1, 2), np.array([1, 2], "i4")),
        (np.float16(2), np.array(2, "f2")),
        (cl.UShort(2), np.array(2, "u2")),
        (np.broadcast_to(np.int8(3), (2, 2)), np.full((2, 2), 3, "i1")),
        ([cl.Int2(1, 2), cl.Int2(3, 4)], np.array([[1, 2], [3, 4]], "i4")),
    ],
    ids=lambda each: type(each).__name__,
)
def test_any_typed_memory_becomes_an_array(queue, host, expected):
    result = queue.array_from(host).read()
    assert (result.dtype, result.shape) == (expected.dtype, expected.shape)
    assert np.array_equal(result, expected)


@pytest.mark.parametrize(
    ("host", "dtype", "phrase"),
    [
        (np.array([None]), None, "Python objects"),
        (np.array([1], object), "f4", "Python objects"),
        (np.array(["1"]), "f4", "strings"),
        (np.zeros(1, [("name", "S4")]), None, "strings"),
        (np.zeros(1, "datetime64[s]"), None, "dates"),
        (np.ma.array([1, 2], mask=[0, 1]), None, "masked"),
        (np.array([1j]), "f8", "can't be converted"),
        (np.zeros(8), cl.Float4, "last axis"),
        (np.zeros(8), Body, "can't be converted"),
        (bytes(8), "f4", "view()"),
        ([[1, 2], [3]], "i4", "differ in length"),
        ([1, [2]], "i4", "can't hold a list"),
        (["1"], "f4", "can't hold a str"),
        ([(1.5,)], [("count", "i4")], "can't hold 1.5"),
    ],
)
def test_data_that_a_device_cannot_hold_is_refused(queue, host, dtype, phrase):
    with fails("CLF_INVALID_ARGUMENT", "array_from", phrase):
        queue.array_from(host, dtype)


@pytest.mark.skipif(np.dtype("g").itemsize == 8, reason="long double is double")
def test_long_doubles_need_a_conversion(queue):
    with fails("CLF_INVALID_ARGUMENT", "no type"):
        queue.array_from(np.ones(2, np.longdouble))
    assert queue.array_from(np.ones(2, np.longdouble), float).tolist() == [1, 1]


def test_a_dtype_can_be_named_in_many_ways(queue):
    for dtype in (np.float32, np.dtype(">f4"), "float32", "f4", "single", cl.Float, ctypes.c_float):
        assert queue.zeros(2, dtype).type_name == "float"
    for dtype in (float, int, bool, complex, "float", "float16", "int8"):
        assert queue.create_array((), dtype).dtype == np.dtype(dtype)
    for value in (2.5, 2, True, np.int16(2), np.complex64(2j)):
        assert queue.full(2, value).dtype == np.full(2, value).dtype
    for dtype in (None, "float4", 4):
        with pytest.raises(TypeError, match="expected a dtype"):
            queue.zeros(2, dtype)
    with pytest.raises(TypeError, match="need a dtype"):
        queue.array_from([1.0])
    with pytest.raises(TypeError, match="shape"):
        queue.zeros(2.0, "f4")
    with fails("CLF_INVALID_ARGUMENT", "shape", "-1"):
        queue.zeros((2, -1), "f4")


def test_structs_are_filled_and_read_as_values_and_as_records(queue):
    body = Body((1, 2, 3), range(5))
    bodies = queue.zeros(3000, Body)
    bodies[1:].fill(body)
    assert bodies[:2].tolist() == [Body(), body]
    host = bodies.read()
    assert host.dtype == bodies.dtype == np.dtype(Body.dtype)
    assert (host["links"][1:] == np.arange(5)).all()
    bodies[0] = host[1]
    bodies[1:3] = queue.array_from(np.zeros(2, Body.dtype))
    assert bodies[:2].tolist() == [body, Body()]
    with fails("CLF_INVALID_ARGUMENT", "Body can't hold"):
        bodies.fill(np.zeros((), [("other", "u1", Body.size)]))


def test_a_fill_converts_its_value_or_refuses_it(queue):
    assert queue.full(2, 1, np.float32).tolist() == [1, 1]
    assert queue.full(2, 1j, np.complex64).tolist() == [1j, 1j]
    assert queue.full(1, np.array([1, 2, 3]), cl.Float3).tolist() == [[1, 2, 3]]
    for value, dtype in ((2.5, "i4"), (256, "u1"), (-1, "u8"), (1j, "f4"), ((1, 2), cl.Int4)):
        with fails("CLF_INVALID_ARGUMENT", "can't be filled"):
            queue.full(2, value, dtype)
    with pytest.raises(TypeError, match="NoneType"):
        queue.zeros(2, "f4").fill(None)


@pytest.mark.parametrize(
    ("host", "phrase"),
    [
        (np.zeros((3, 4), "f4"), "holds float32"),
        (np.zeros((3, 4), "u4"), "holds uint32"),
        (np.zeros(48, "u1"), "holds uint8"),
        (np.zeros((4, 3), "i4"), "(4, 3)"),
        (np.zeros(12, "i4"), "(12,)"),
        (array("f", [0] * 12), "holds float32"),
        (array("i", [0] * 11), "44"),
        (bytearray(49), "49"),
    ],
)
def test_a_transfer_with_another_dtype_or_shape_is_refused(queue, host, phrase):
    grid = queue.array_from(GRID)
    for transfer in (grid.read, grid.write, grid.read_async, grid.write_async):
        with fails(None, phrase):
            transfer(host)
    assert np.array_equal(grid, GRID)


def test_memory_that_cannot_take_a_read_is_refused(queue):
    grid = queue.array_from(GRID)
    with fails("CLF_INVALID_ARGUMENT", "read-only"):
        grid.read(bytes(48))
    with fails("CLF_INVALID_ARGUMENT", "C-contiguous"):
        grid.read_async(np.zeros((4, 3), "i4").T)
    for out in (GRID.tolist(), grid):
        with pytest.raises(TypeError, match="out"):
            grid.read(out)


def test_async_transfers_keep_their_memory(place, queue):
    x, out, gate = (
        queue.zeros(X.shape, X.dtype),
        np.zeros_like(X),
        place.context.create_user_event(),
    )
    x.write_async(X[::-1].astype(">f4"), wait_for=gate)
    x[:2].fill_async(-1)
    event = x.read_async(out)
    churn()
    assert repr(x) == "<clframe.DeviceArray shape=(1024,) dtype=float32>"
    gate.set_status(0)

    async def wait():
        await event

    asyncio.run(wait())
    assert np.array_equal(out, [-1, -1, *X[-3::-1]])


def test_parts_that_are_not_contiguous_are_refused(queue):
    grid = queue.array_from(GRID)
    for index in (np.s_[::2], np.s_[::-1], np.s_[:, 1], np.s_[1:, :2]):
        with fails("CLF_INVALID_ARGUMENT", "contiguous"):
            grid[index]
    for index in ([0, 1], None, True, 1.0, "name", GRID > 1):
        with pytest.raises(TypeError, match="an integer or a slice"):
            grid[index]


def test_pythons_protocols_work_or_fail_clearly(queue):
    grid = queue.array_from(GRID)
    assert (len(grid), grid.queue) == (3, queue)
    assert [row.tolist() for row in reversed(grid)] == GRID[::-1].tolist()
    assert (int(grid[1, 2]), float(grid[-1][-1]), bool(grid[0, 0])) == (6, 11, False)
    assert (grid == GRID).all()
    assert np.array(grid, dtype=float, copy=True).dtype == float
    for duplicate in (copy.copy(grid), copy.deepcopy({1: grid})[1]):
        duplicate.fill(0)
    assert {grid: 1}[grid] == 1
    assert grid.tolist() == GRID.tolist()
    for error, misuse in [
        (ValueError, lambda: bool(grid)),
        (ValueError, lambda: grid.__array__(copy=False)),
        (TypeError, lambda: grid == grid.copy()),
        (TypeError, lambda: grid != 0),
        (TypeError, lambda: grid != grid),
        (TypeError, lambda: grid == range(6)),
        (TypeError, lambda: iter(grid[0, 0])),
        (TypeError, lambda: pickle.dumps(grid)),
    ]:
        with pytest.raises(error):
            misuse()
    row = grid[1]
    grid.close()
    assert repr(grid) == "<clframe.DeviceArray closed>"
    assert row.tolist() == [4, 5, 6, 7]
    with fails("CLF_CLOSED_OBJECT"):
        grid.read()


def test_slices_are_kernel_arguments_where_the_device_can_address_them(place, queue):
    x, out = queue.array_from(X), queue.zeros(X.shape, X.dtype)
    place.add.launch(queue, 256, x[256:], x[512:768], out[768:], 1)
    assert np.array_equal(out, np.concatenate([np.zeros(768), X[256:512] + X[512:768]]))
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "argument 0", "copy()"):
        place.add.launch(queue, 1, x[1:], x, out, 1)
    place.add.launch(queue, 1, x[1:].copy(), x, out, 1)
    assert out[0].item() == 1
    place.add.launch(queue, 0, x[:0], x[:0], out[:0], 1)


@pytest.mark.parametrize("is_pooled", [False, True])
def test_slices_may_be_dropped_while_their_launches_run(place, queue, is_pooled):
    pool = place.context.create_buffer_pool() if is_pooled else None
    x, out = queue.full(512, 1, "f4", pool=pool), queue.zeros(512, "f4", pool=pool)
    for step in range(1000):
        part = slice(step % 2 * 256, step % 2 * 256 + 256)
        place.add.launch(queue, 1, x[part], out[part], out[part], 1)
        x.fill(1)
    assert (out[0].item(), out[256].item()) == (500, 500)


def test_a_slice_does_not_keep_the_memory_of_a_closed_array(place, queue):
    host = np.zeros(512, np.float32)
    watched, x = weakref.ref(host), place.context.buffer_using(host).as_array(queue, "f4")
    place.add.launch(queue, 1, x[256:], x[256:], x[:256], 1)
    place.add.launch(queue, 1, *[queue.zeros(1, "f4")] * 3, 1)  # Rusticl holds the last arguments.
    queue.finish()
    del host, x
    eventually(lambda: watched() is None)


def test_an_array_goes_where_a_buffer_does(place, queue):
    buffer = place.context.buffer_from(X)
    x = buffer.as_array(queue, np.float32, (2, 128), offset=1024)
    assert np.array_equal(x, X[256:512].reshape(2, 128))
    assert buffer.as_array(queue, cl.Float4).shape == (256,)
    assert buffer.as_array(queue, np.float32, (), 8).item() == 2
    out = queue.zeros(256, np.float32)
    queue.copy_buffer(x, out)
    assert np.array_equal(place.read(out.buffer), X[256:512])


@pytest.mark.parametrize("in_order", [True, False])
def test_commands_on_other_queues_are_ordered_with_an_arrays_own(place, in_order):
    any_order = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    if not in_order and not place.device.queue_on_host_properties & any_order:
        pytest.skip("the device has no out-of-order queues")
    own, other = (
        place.context.create_command_queue(properties=0 if in_order else any_order)
        for _ in range(2)
    )
    pool = place.context.create_buffer_pool()
    for step in range(1, 6):
        gate = place.context.create_user_event()
        x, out = own.array_from(X, pool=pool), own.zeros(X.shape, X.dtype, pool=pool)
        x[512:].fill(step, wait_for=gate)
        place.add.launch(other, X.size, x, x, out, step)
        x.fill(-1)
        moved = out.with_queue(other)
        gate.set_status(0)
        expected = np.concatenate([X[:512], np.full(512, step)]) * 2 * step
        assert np.array_equal(out, expected)
        assert np.array_equal(moved, expected)


def test_an_ndarray_may_outlive_the_block_of_its_mapping(place, queue):
    grid = queue.array_from(GRID)
    with grid[1:].map() as mapping:
        host = np.asarray(mapping)
        row = host[0]
        assert (host.dtype, host.shape) == (GRID.dtype, (2, 4))
        row *= -1
        mapping[1, 3] = mapping.view()[1, 2]
        with fails("CLF_STILL_MAPPED"):
            grid.fill(0)
    expected = [[-4, -5, -6, -7], [8, 9, 10, 10]]
    assert grid.with_queue(place.context.create_command_queue())[1:].tolist() == expected
    grid.fill(0)
    queue.finish()
    grid.close()
    churn()
    assert host.tolist() == expected
    with pytest.raises(ValueError, match="read-only"):
        host[0] = 1
    with fails("CLF_CLOSED_OBJECT"):
        np.asarray(mapping)


def test_a_mapping_without_a_block_is_not_copied(queue):
    points = queue.zeros(4, cl.Float3)
    mapping = points.map_async()
    host = np.asarray(mapping)
    host[1] = (1, 2, 3)
    with fails("CLF_STILL_MAPPED"):
        mapping.close()
    del host
    with points.map(cl.MapFlags.READ) as mapping, points[:0].map() as nothing:
        assert mapping[1].tolist() == [1, 2, 3]
        assert not np.asarray(mapping).flags.writeable
        assert np.asarray(nothing).shape == (0, 3)


WITHOUT_NUMPY = """
import sys
from array import array
import clframe as cl
assert "clframe._typed" not in sys.modules
context = cl.Context(cl.Device.preferred())
queue = context.create_command_queue()
x = queue.array_from(array("f", range(6))).reshape(2, -1)
x[1] = [7, 8, 9]
x[0, 0] = 5
assert (x.dtype, x.read(array("f", [0] * 6))) == ("float32", array("f", [5, 1, 2, 7, 8, 9]))
with x.map() as mapping:
    view = mapping.view()
    view[0, 1] = 6
vectors = queue.array_from(x.tolist(), cl.Short3)
assert queue.zeros(1, vectors.dtype).type_name == "short3"
assert vectors.tolist() == [[5, 6, 2], [7, 8, 9]], repr(vectors)
assert queue.array_from(array("i", [1, 2]), "float16").tolist() == [1, 2]
assert "numpy" not in sys.modules
sys.modules["numpy"] = None
try:
    x.read()
except ImportError as error:
    assert "tolist()" in str(error)
    del sys.modules["numpy"]
assert x.read().shape == (2, 3)
print("done")
"""


def test_numpy_is_imported_only_for_an_ndarray():
    assert output_of("-c", WITHOUT_NUMPY) == "done\n"


BLUR = """\ufeff#include "common.h"\r
#include "beside.h"\r
kernel void blur(global const T* x, global T* y, int count) {\r
    int i = get_global_id(0);\r
    if (i < count) y[i] = x[i] * SCALE + RADIUS * SIGN + STEP.y + sizeof(WIDE) + ON;\r
    else y[i] = -1;\r
}\r
kernel void other(int unused) {}\r
"""


def test_a_program_is_built_from_a_path_with_defines_and_headers(place, queue, tmp_path):
    folder = tmp_path / "it's a folder"
    folder.mkdir()
    (folder / "blur.cl").write_bytes(BLUR.encode())
    (folder / "beside.h").write_text("#define SIGN -1")
    defines = {"RADIUS": 3, "T": np.float32, "STEP": cl.Int2(1, 2), "WIDE": cl.Long(-1), "ON": True}
    program = place.context.build(
        folder / "blur.cl",
        defines=defines | {"HALF": np.float32(0.5)},
        headers={"common.h": "#define SCALE HALF"},
    )
    x, y = queue.array_from(X[:5]), queue.zeros(10, np.float32)
    for _ in range(2):  # The second launch takes the quick path.
        y.fill(0)
        program["blur"].launch(queue, x.size, x, y, x.size, local_size=4, round_up=True)
        assert y.tolist() == [8, 8.5, 9, 9.5, 10, -1, -1, -1, 0, 0]
    with fails("CL_INVALID_WORK_GROUP_SIZE", "round_up"):
        program["blur"].launch(queue, x.size, x, y, x.size, local_size=4)

    assert sorted(program) == sorted(each.function_name for each in program.kernels)
    assert ("blur" in program, "blu" in program) == (True, False)
    assert [each.name for each in program["blur"].parameters] == ["x", "y", "count"]
    with program["other"] as kernel:
        assert kernel is program["other"]
    assert program["other"].function_name == "other"
    with fails("CL_INVALID_KERNEL_NAME", "blur") as caught:
        program["blu"]
    assert isinstance(caught.value, KeyError)


def test_a_build_with_bad_input_says_what_to_change(place):
    with fails("CL_BUILD_PROGRAM_FAILURE", "Path('blur.cl')"):
        place.context.build("blur.cl")
    with fails("CLF_INVALID_ARGUMENT", "missing.cl"):
        place.context.build(Path("missing.cl"))
    with pytest.raises(TypeError, match="define N"):
        place.context.build(ADD, defines={"N": [1]})
    with pytest.raises(TypeError, match="defines"):
        place.context.build(ADD, defines=["N=1"])
