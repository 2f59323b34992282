"""Typed numbers, vectors and structs, without a kernel."""

import copy
import pickle
from typing import Annotated

import numpy as np
import pytest

import clframe as cl
from support import fails


class Ray(cl.Struct):
    origin: cl.Float3
    direction: cl.Float3
    colour: cl.Float3
    uv: cl.Float2
    depth: cl.Int
    size: cl.Int = 5
    dtype: cl.Int


class Bundle(cl.Struct):
    tag: "cl.UChar"
    rays: Annotated[tuple[Ray, ...], 2]
    corners: Annotated[list[cl.Short3], 3]


def test_a_typed_number_is_a_number_of_that_precision():
    assert cl.Float(0.1) == float(np.float32(0.1))
    assert cl.Half(2049) == 2048
    assert cl.Int(3) + 1 == 4
    assert (repr(cl.UChar(3)), f"{cl.UChar(3)}", repr(cl.Double(1))) == (
        "UChar(3)",
        "3",
        "Double(1.0)",
    )


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (cl.Char, 128),
        (cl.UInt, -1),
        (cl.ULong, 2**64),
        (cl.Half, 1e6),
        (cl.Float, 1e39),
        (cl.Double, 10**400),
        (cl.UChar4, 256),
        (cl.LocalMemory, -1),
    ],
    ids=lambda case: getattr(case, "__name__", ""),
)
def test_a_number_out_of_range_is_refused(kind, value):
    with fails("CLF_INVALID_ARGUMENT", str(value)):
        kind(value)


@pytest.mark.parametrize(
    ("make", "phrase"),
    [
        (lambda: cl.Int(1.5), "float"),
        (lambda: cl.Float("1"), "str"),
        (lambda: cl.Float4(1, 2), "takes 4 numbers"),
        (lambda: Ray(depth=1.5), "Ray.depth"),
        (lambda: Ray(dept=1), "no field dept"),
        (lambda: Ray(0, origin=0), "two values"),
        (lambda: Bundle(1, None, None, 4), "3 fields"),
        (lambda: Bundle(rays=[Ray()]), "expected 2 elements"),
        (lambda: Bundle(rays=[1, 2]), "expected a Ray"),
    ],
)
def test_a_malformed_value_is_a_type_error(make, phrase):
    with pytest.raises(TypeError, match=phrase):
        make()


@pytest.mark.parametrize(
    ("fields", "phrase"),
    [
        ({}, "no fields"),
        ({"x": int}, "field x needs a type"),
        ({"x": Annotated[list[cl.Int], 0]}, "field x needs a type"),
        ({"float4": cl.Int}, "can't be a name"),
        ({"größe": cl.Int}, "can't be a name"),
    ],
)
def test_a_struct_that_c_could_not_have_is_refused(fields, phrase):
    with pytest.raises(TypeError, match=phrase):
        type("Bad", (cl.Struct,), {"__annotations__": fields})


def test_three_lanes_take_the_room_of_four():
    assert (Ray.size, Ray.alignment, np.dtype(Ray.dtype).itemsize) == (80, 16, 80)
    assert list(Ray.offsets.values()) == [0, 16, 32, 48, 56, 60, 64]


def test_numpy_and_python_see_the_same_fields():
    bundle = Bundle(7, [Ray(), Ray(uv=(1, 2))], [(1, 2, 3), 4, cl.Short3(5, 6, 7)])
    array = np.frombuffer(bytearray(bytes(bundle) * 2), Bundle.dtype)
    assert array["rays"]["uv"][1, 1].tolist() == [1, 2]
    assert array["rays"]["size"][0].tolist() == [5, 5]
    assert array["corners"][0, :, :3].tolist() == [[1, 2, 3], [4, 4, 4], [5, 6, 7]]
    array["tag"][1] = 9
    assert Bundle.from_bytes(array) == bundle
    assert Bundle.from_bytes(array, Bundle.size).tag == 9
    with fails("CLF_INVALID_ARGUMENT", "outside"):
        Bundle.from_bytes(array, Bundle.size + 1)


@pytest.mark.parametrize("value", [cl.Half(1), cl.Float3(1, 2, 3), Ray(uv=(1, 2))])
def test_values_are_immutable_and_can_be_copied(value):
    for twin in (copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert (type(twin), bytes(twin), hash(twin)) == (type(value), bytes(value), hash(value))
    with pytest.raises(AttributeError):
        value.uv = 1


def test_a_vector_is_made_from_a_sequence_and_does_not_act_as_a_tuple():
    assert cl.Float2(np.array([1, 2])) == cl.Float2([1, 2]) == cl.Float2(1, 2)
    assert cl.Int2(np.array(3)) == (3, 3)
    for operation in (lambda v: v + v, lambda v: v * 2, lambda v: 2 * v):
        with pytest.raises(TypeError, match="no arithmetic"):
            operation(cl.Float2(1, 2))
    with pytest.raises(TypeError, match="takes 2 numbers, not 1"):
        cl.Float2([1])


def test_flags_and_enumerations_print_their_names():
    flags = cl.MemFlags.READ_ONLY | cl.MemFlags.HOST_NO_ACCESS | 1 << 50
    assert str(flags) == f"READ_ONLY|HOST_NO_ACCESS|{1 << 50}"
    assert f"{cl.DeviceType.ALL} {cl.MemFlags(0)} {cl.DeviceType.CUSTOM:#x}" == "ALL 0 0x10"
    assert f"{cl.FilterMode.LINEAR} {cl.FilterMode(7)}" == "LINEAR 7"
