"""What reaches the driver for each kind of argument, on both paths of a launch."""

import ctypes
import enum
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clframe as cl
from clframe import raw
from support import fails, fake


class Pair(cl.Struct):
    key: cl.UChar
    value: cl.Int


class CPair(ctypes.Structure):
    _fields_ = (("key", ctypes.c_uint8), ("value", ctypes.c_int32))


class Level(enum.IntEnum):
    HIGH = 3


def kernel_taking(rig, declaration):
    return rig.kernel(f"kernel void k({declaration} x) {{}}")


def packed(form, *values):
    return struct.pack("<" + form, *values).hex()


@pytest.mark.parametrize(
    ("declaration", "value", "expected"),
    [
        ("float", 3, packed("f", 3)),
        ("float", 0.1, packed("f", 0.1)),
        ("float", np.float64(2), packed("f", 2)),
        ("float", np.array(2, np.float32), packed("f", 2)),
        ("double", 2, packed("d", 2)),
        ("half", 1.5, packed("e", 1.5)),
        ("char", -128, "80"),
        ("int", Level.HIGH, packed("i", 3)),
        ("int", np.int64(-5), packed("i", -5)),
        ("ulong", 2**64 - 1, "ff" * 8),
        ("long", -(2**63), packed("q", -(2**63))),
        ("float2", (1, 2.5), packed("2f", 1, 2.5)),
        ("int4", (1, np.int8(2), cl.Int(3), -4), packed("4i", 1, 2, 3, -4)),
        ("ulong2", (1, 2**63), packed("2Q", 1, 2**63)),
        ("float3", cl.Float3(1, 2, 3), packed("4f", 1, 2, 3, 0)),
        ("float4", raw.cl_float4((1, 2, 3, 4)), packed("4f", 1, 2, 3, 4)),
        ("real", cl.Float(2), packed("f", 2)),
        ("real", cl.Half(2), packed("e", 2)),
        ("real", np.float16(2), packed("e", 2)),
        ("real", np.float32(2), packed("f", 2)),
        ("real", np.float64(2), packed("d", 2)),
        ("real", ctypes.c_float(2), packed("f", 2)),
        ("index", np.uint16(7), packed("H", 7)),
        ("index", np.uint64(2**64 - 1), "ff" * 8),
        ("index", ctypes.c_int64(-7), packed("q", -7)),
        ("index", cl.UChar(255), "ff"),
        ("lanes", cl.Short16(3), packed("h", 3) * 16),
        ("Pair", Pair(1, 2), packed("B3xi", 1, 2)),
        ("Pair", CPair(1, 2), packed("B3xi", 1, 2)),
        ("Pair", np.frombuffer(bytes(Pair(1, 2)), Pair.dtype)[0], packed("B3xi", 1, 2)),
        ("global float*", None, "null"),
        ("local float*", cl.LocalMemory(64), "local 64"),
    ],
)
def test_an_argument_arrives_as_its_parameter_needs(rig, declaration, value, expected):
    for _ in ("general", "specialised"):
        kernel_taking(rig, declaration).launch(rig.queue, 1, value)
        assert fake("arguments") == expected + "\n"


@pytest.mark.parametrize(
    ("declaration", "good", "bad", "phrase"),
    [
        ("int", 1, 1.0, "argument 0 (int x)"),
        ("int", 1, True, "got a bool"),
        ("int", 1, np.True_, "got a bool"),
        ("int", 1, 2**31, "2147483648"),
        ("int", 1, 2**63, "9223372036854775808"),
        ("uint", 1, -1, "-1"),
        ("ulong", 1, 2**64, "no 64-bit type"),
        ("long", 1, -(2**63) - 1, "no 64-bit type"),
        ("float", 1.0, 1e300, "float x"),
        ("float", 1.0, "1", "kernel k, argument 0 (float x): got a str"),
        ("float", 1.0, None, "float x"),
        ("float", 1.0, np.array(1, ">f4"), "got an ndarray"),
        ("float", 1.0, np.complex64(1), "got a complex64"),
        ("long", 1, np.timedelta64(1, "s"), "got a timedelta64"),
        ("long", 1, ctypes.c_void_p(1), "got a c_void_p"),
        ("int2", (1, 2), (1, 2.5), "int2 x"),
        ("int2", (1, 2), (1, True), "holds a bool"),
        ("int2", (1, 2), (1, 2, 3, 4, 5), "a tuple of 5"),
        ("long2", (1, 2), (-1, 2**63), "no 64-bit type"),
        ("float4", cl.Float4(), cl.Float2(), "float4 x"),
        ("global float*", None, np.zeros(4), "buffer_from"),
        ("global float*", None, 0, "float"),
        ("real", cl.Float(1), 1.0, "clframe.Float(2)"),
    ],
)
def test_a_bad_argument_is_refused_also_after_a_good_one(rig, declaration, good, bad, phrase):
    kernel = kernel_taking(rig, declaration)
    for launch in ("launch", "launch_async"):
        with fails("CLF_INVALID_KERNEL_ARGUMENT", phrase):
            getattr(kernel, launch)(rig.queue, 1, bad)
        kernel.launch(rig.queue, 1, good)
    with fails("CLF_INVALID_KERNEL_ARGUMENT", phrase):
        kernel.set_argument(0, bad)


def outcome(action, *arguments):
    try:
        action(*arguments)
    except cl.Error as error:
        return error.name
    return fake("arguments")


@pytest.mark.parametrize("declaration", ["uchar", "int", "ulong", "half", "float"])
def test_both_paths_agree_on_any_number(rig, declaration):
    kernel = kernel_taking(rig, declaration)

    @given(st.integers(-(2**65), 2**65) | st.integers(-300, 300) | st.floats() | st.booleans())
    def check(value):
        # A list for the size keeps a launch on the general path.
        general = outcome(kernel.launch, rig.queue, [1], value)
        assert outcome(kernel.launch, rig.queue, 1, value) == general

    check()


def test_the_count_and_the_kind_are_checked(rig):
    add, buffer = rig.kernel(), rig.context.create_buffer(64)
    for _ in ("general", "specialised"):
        with fails("CLF_INVALID_KERNEL_ARGUMENT", "add", "4", "3"):
            add.launch(rig.queue, 16, buffer, buffer, buffer)
        with pytest.raises((cl.Error, TypeError), match="arguments"):
            add.launch(rig.queue, 16, buffer, buffer, buffer, 1.0, *[4] * 20)
        for surplus in range(1, 5):
            with fails("CLF_INVALID_KERNEL_ARGUMENT", "add", "4"):
                add.launch(rig.queue, 16, buffer, buffer, buffer, 1.0, *[4] * surplus)
        with fails("CLF_INVALID_KERNEL_ARGUMENT", "argument 3 (float scale): got a Buffer"):
            add.launch(rig.queue, 16, buffer, buffer, buffer, buffer)
        add.launch(rig.queue, 16, buffer, buffer, buffer, 1.0)


def test_a_launch_skips_unchanged_arguments_and_makes_no_event(rig):
    add, buffer = rig.kernel(), rig.context.create_buffer(64)
    launch = add.launch
    launch(rig.queue, 16, buffer, buffer, buffer, 1.0)
    fake("record")
    launch(rig.queue, 16, buffer, buffer, buffer, 2.0)
    assert fake("count clSetKernelArg") == "1"
    assert "event=null" in fake("trace")
    assert isinstance(add, cl.Kernel)


@pytest.mark.parametrize(
    ("size", "options", "expected"),
    [
        (np.int64(8), {}, ["work_dim=1", "global_work_size=[8]", "local_work_size=null"]),
        (2**33, {"local_size": 4}, [f"global_work_size=[{2**33}]", "local_work_size=[4]"]),
        ((8, 6), {"offset": (1, 2)}, ["global_work_size=[8 6]", "global_work_offset=[1 2]"]),
        ((8, 6, 4), {"local_size": (4, 3, 2)}, ["work_dim=3", "local_work_size=[4 3 2]"]),
        (np.array([8, 6]), {"local_size": [2, 2]}, ["work_dim=2", "local_work_size=[2 2]"]),
        ((8,), {"local_size": 2, "wait_for": []}, ["local_work_size=[2]", "event_wait_list=null"]),
    ],
)
def test_the_range_arrives(rig, size, options, expected):
    kernel = kernel_taking(rig, "int")
    for _ in ("general", "specialised"):
        fake("record")
        kernel.launch(rig.queue, size, 1, **options)
        assert [part for part in expected if part not in fake("trace")] == []


@pytest.mark.parametrize(
    "wrap", [lambda e: e, lambda e: [e], lambda e: (e, e), lambda e: iter([e])]
)
def test_a_launch_waits_for_its_list(rig, wrap):
    kernel = kernel_taking(rig, "int")
    for _ in ("general", "specialised"):
        gate = rig.context.create_user_event()
        event = kernel.launch_async(rig.queue, 1, 1, wait_for=wrap(gate))
        assert event.command_execution_status > 0
        gate.set_status(0)
        event.wait()


def test_a_bad_range_is_refused(rig):
    kernel = kernel_taking(rig, "int")
    kernel.launch(rig.queue, 1, 1)
    for size, local_size in [(-1, None), (2**64, None), ((), None), ((1,) * 4, None), ((4, 4), 2)]:
        with fails("CLF_INVALID_ARGUMENT", "size"):
            kernel.launch(rig.queue, size, 1, local_size=local_size)
    with pytest.raises(TypeError, match="size"):
        kernel.launch(rig.queue, 1.0, 1)
    with pytest.raises(TypeError, match="queue"):
        kernel.launch(None, 1, 1)


def test_arguments_can_be_set_without_a_launch(rig):
    add, buffer = rig.kernel(), rig.context.create_buffer(64)
    add.set_arguments(buffer, buffer, buffer, 1)
    add.set_argument(3, 2)
    rig.queue.task(add)
    assert fake("arguments").split() == ["mem", "mem", "mem", packed("f", 2)]
    for index in (4, -1):
        with fails(None, str(index)):
            add.set_argument(index, 1)
