"""Every element type against every type of parameter. The rules are those of docs/arrays.md."""

import ctypes
import itertools

import numpy as np
import pytest

import clframe as cl
from support import Rig, fails

NUMBERS = {
    "Char": "i1", "UChar": "u1", "Short": "i2", "UShort": "u2", "Int": "i4", "UInt": "u4",
    "Long": "i8", "ULong": "u8", "Half": "f2", "Float": "f4", "Double": "f8",
}  # fmt: skip
TYPES = list(itertools.product(NUMBERS, (1, 2, 3, 4, 8, 16)))
COUNTING = np.arange(64)


class Pair(cl.Struct):
    tag: cl.UChar
    weight: cl.Float


class Ray(cl.Struct):
    length: cl.Float
    direction: cl.Float3


def class_name(number, lanes):
    return number + (str(lanes) if lanes > 1 else "")


def table_source(parameters):
    """One kernel with a pointer of each type. It gives the last lane of one's second element."""
    names = [class_name(*each).lower() for each in parameters]
    cases = []
    for index, (name, (_, lanes)) in enumerate(zip(names, parameters, strict=True)):
        lane = f".s{lanes - 1:x}" if lanes > 1 else ""
        value = f"vload_half(1, p{index})" if name == "half" else f"p{index}[1]{lane}"
        cases.append(f"if (which == {index}) *out = {value};")
    pointers = ", ".join(f"global const {name}* p{index}" for index, name in enumerate(names))
    return f"kernel void table(global float* out, int which, {pointers}) {{ {' '.join(cases)} }}"


OTHERS = """
typedef float real;
kernel void others(global float* out, global Pair* pair, global Ray* ray, global void* any,
                   global real* reals, constant float2* points, float2 value, local float4* tile) {
    tile[1] = 7;
    out[0] = pair ? pair[1].weight : ray ? ray[1].direction.z : any ? ((global uchar*)any)[0]
           : reals ? reals[1] : points[1].y;
    out[1] = value.x;
    out[2] = value.y + tile[1].w;
}
"""


@pytest.fixture(scope="module")
def place():
    rig = Rig()
    has_halves = "cl_khr_fp16" in rig.device.extensions
    rig.parameters = [
        (number, lanes)
        for number, lanes in TYPES
        if (number != "Half" or lanes == 1 or has_halves)
        and (number != "Double" or "cl_khr_fp64" in rig.device.extensions)
    ]
    pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" if has_halves else ""
    source = pragma + Pair.declaration + Ray.declaration + table_source(rig.parameters) + OTHERS
    rig.program = rig.context.build(source)
    rig.out = rig.queue.zeros(3, np.float32)
    return rig


def launch_table(place, index, array):
    pointers = [array if each == index else None for each in range(len(place.parameters))]
    place.program["table"].launch(place.queue, 1, place.out, index, *pointers)
    return place.out.read()[0]


def launch_others(place, value=(0, 0), tile=None, **given):
    pointers = [given.get(name) for name in ("pair", "ray", "any", "reals", "points")]
    tile = tile or cl.LocalMemory(2, cl.Float4)
    place.program["others"].launch(place.queue, 1, place.out, *pointers, value, tile)
    return place.out.read()


def arrays_of_every_type(queue):
    """Each array, with the dtype of its numbers, its lanes, and the numbers in memory order."""
    for number, lanes in TYPES:
        host = COUNTING.astype(NUMBERS[number]).reshape(-1, 4 if lanes in (1, 3) else lanes)
        yield (
            queue.array_from(host, getattr(cl, class_name(number, lanes))),
            host.dtype,
            lanes,
            host,
        )
    for part, whole in (("f4", "c8"), ("f8", "c16")):
        yield queue.array_from(COUNTING.astype(part).view(whole)), np.dtype(part), 2, COUNTING
    flags = (COUNTING % 2 == 1).reshape(-1, 4)
    yield queue.array_from(flags), np.dtype("u1"), 1, flags
    yield queue.zeros(16, Pair), np.dtype("V8"), 1, None


def test_a_pointer_takes_exactly_the_arrays_that_fit_it(place):
    for array, held, held_lanes, host in arrays_of_every_type(place.queue):
        for index, (number, lanes) in enumerate(place.parameters):
            wanted = np.dtype(NUMBERS[number])
            are_integers = {held.kind, wanted.kind} <= {"i", "u"}
            same_numbers = held == wanted or (are_integers and held.itemsize == wanted.itemsize)
            if same_numbers and held_lanes in (1, lanes):
                last_lane_of_second = (4 if lanes == 3 else lanes) + lanes - 1
                assert launch_table(place, index, array) == host.flat[last_lane_of_second]
            else:
                declared = f"{class_name(number, lanes).lower()}* p{index}"
                with fails("CLF_INVALID_KERNEL_ARGUMENT", declared, array.type_name, "view()"):
                    place.program["table"].set_argument(index + 2, array)


def test_structs_typedefs_and_void_take_the_arrays_that_fit_them(place):
    for array, held, lanes, host in arrays_of_every_type(place.queue):
        assert launch_others(place, any=array)[0] == 0
        if held == "f4" and lanes == 1:
            assert launch_others(place, reals=array)[0] == 1
        else:
            with fails("CLF_INVALID_KERNEL_ARGUMENT", "real* reals", array.type_name):
                launch_others(place, reals=array)
        if host is not None:
            with fails("CLF_INVALID_KERNEL_ARGUMENT", "Pair* pair", array.type_name):
                launch_others(place, pair=array)
    rays = place.queue.array_from([Ray(), Ray(1, (2, 3, 4))])
    assert launch_others(place, ray=rays)[0] == 4
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "Pair* pair", "struct Ray (32 bytes)"):
        launch_others(place, pair=rays)


def test_scalars_must_make_whole_vectors(place):
    float3, float4 = (place.parameters.index(("Float", lanes)) for lanes in (3, 4))
    rows = np.arange(12, dtype=np.float32).reshape(4, 3)
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "float3*", "not 3"):
        launch_table(place, float3, place.queue.array_from(rows))
    assert launch_table(place, float3, place.queue.array_from(rows, cl.Float3)) == 5
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "float4*", "9 elements"):
        launch_table(place, float4, place.queue.array_from(rows[:3]))


class CtypesPair(ctypes.Structure):
    _fields_ = (("tag", ctypes.c_uint8), ("weight", ctypes.c_float))


PAIRS = [(1, 1.5), (2, 2.5)]
SHIFTED = {"names": ["tag", "weight"], "formats": ["u1", "f4"], "itemsize": 8}


@pytest.mark.parametrize(
    "host",
    [
        np.array(PAIRS, Pair.dtype),
        np.array(PAIRS, [("tag", "u1"), ("weight", "f4")]),
        np.array(PAIRS, [("t", "u1"), ("w", ">f4")]),
        np.array(PAIRS, SHIFTED | {"offsets": [0, 1]}),
        np.array(PAIRS, SHIFTED | {"offsets": [4, 0]}),
        np.array(PAIRS, [("tag", "u1"), ("weight", "f4")]).view(np.recarray),
        (CtypesPair * 2)(*PAIRS),
        [Pair(*each) for each in PAIRS],
    ],
    ids=["Struct's", "packed", "big-endian", "shifted", "reordered", "recarray", "ctypes", "list"],
)
def test_a_struct_of_any_layout_reaches_the_kernel_in_opencls(place, host):
    pairs = place.queue.array_from(host)
    assert launch_others(place, pair=pairs)[0] == 2.5
    assert pairs.read().tolist() == PAIRS
    pairs.fill(0)
    pairs.write(host)
    assert pairs.read().tolist() == PAIRS


def test_a_struct_whose_layout_is_in_doubt_is_refused(place):
    class Packed(ctypes.Structure):
        _pack_, _layout_, _fields_ = 1, "ms", CtypesPair._fields_

    with fails("CLF_INVALID_ARGUMENT", "'v'", "Struct"):
        place.queue.array_from(np.zeros(2, [("tag", "u1"), ("v", "i2", 2), ("n", "i8")]))
    with fails("CLF_INVALID_ARGUMENT", "_pack_"):
        place.queue.array_from((Packed * 2)())
    unpadded = np.array([(0, 0), (1, (2, 3, 4))], [("length", "f4"), ("direction", "f4", 3)])
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "Ray* ray", "16 bytes"):
        launch_others(place, ray=place.queue.array_from(unpadded))
    assert launch_others(place, ray=place.queue.array_from(unpadded, Ray))[0] == 4


@pytest.mark.parametrize("value", [1 + 2j, np.complex64(1 + 2j), np.complex128(1 + 2j)])
def test_complex_numbers_are_vectors_of_two(place, value):
    points = place.queue.array_from(np.array([0, 3 + 4j], np.complex64))
    assert list(launch_others(place, value, points=points)) == [4, 1, 2 + 7]


def test_local_memory_with_a_type_is_checked_like_an_array(place):
    reals = place.queue.zeros(2, np.float32)
    for tile in (cl.LocalMemory(8, np.float32), cl.LocalMemory(2, cl.Float4), cl.LocalMemory(32)):
        assert tile.size == 32
        assert launch_others(place, tile=tile, reals=reals)[2] == 7
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "float4* tile", "int"):
        launch_others(place, tile=cl.LocalMemory(8, np.int32), reals=reals)
