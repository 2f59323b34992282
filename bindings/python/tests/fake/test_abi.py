"""The flat layer and its frames."""

import ctypes
from ctypes import byref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clframe import abi
from support import fails

allocations = st.tuples(
    st.one_of(st.integers(0, 200), st.integers(0, 300_000)), st.sampled_from([1, 2, 8, 64, 4096])
)
scopes = st.recursive(
    st.lists(allocations), lambda inner: st.lists(inner | allocations), max_leaves=8
)


def fill(frame, steps, marks):
    made = []
    for step in steps:
        if isinstance(step, list):
            with abi.Frame(frame) as inner:
                fill(inner, step, marks)
            continue
        size, alignment = step
        address, mark = frame.allocate(size, alignment), next(marks) % 256
        assert address % alignment == 0
        ctypes.memset(address, mark, size)
        made.append((address, size, mark))
    for address, size, mark in made:
        assert ctypes.string_at(address, size) == bytes([mark]) * size


@given(scopes)
def test_allocations_are_aligned_apart_and_never_move(steps):
    with abi.Frame() as frame:
        fill(frame, steps, iter(range(1 << 30)))


def test_closing_gives_the_memory_back():
    with abi.Frame() as outer:
        outer.allocate(8)
        with abi.Frame(outer) as first:
            address = first.allocate(8)
            first.allocate(10_000_000)
        with abi.Frame(outer) as second:
            assert second.allocate(8) == address


@pytest.mark.parametrize(
    ("size", "alignment"), [(2**64 - 1, 8), (2**63, 4096), (2**64, 8), (-1, 8), (8, 3), (8, -8)]
)
def test_an_impossible_allocation_fails_and_the_frame_goes_on(size, alignment):
    with abi.Frame() as frame:
        with fails(None):
            frame.allocate(size, alignment)
        assert frame.new(ctypes.c_uint64).value == 0


def test_only_the_innermost_open_frame_can_be_used():
    outer = abi.Frame()
    inner = abi.Frame(outer)
    for misuse in (outer.close, lambda: outer.allocate(8), lambda: abi.Frame(outer)):
        with fails("CLF_FRAME_ORDER", "still open"):
            misuse()
    inner.close()
    inner.close()
    with fails("CLF_FRAME_ORDER", "closed"):
        inner.allocate(8)
    outer.close()


def test_a_result_is_placed_in_the_frame():
    with abi.Frame() as frame:
        device, name = abi.clf_device(), frame.new(abi.clf_text)
        frame.check(abi.clf_device_preferred(frame, byref(device)))
        frame.check(abi.clf_device_name(frame, device.value, byref(name)))
        assert device.value >> abi.CLF_ID_KIND_SHIFT == abi.CLF_KIND_DEVICE
        assert ctypes.string_at(name.data, name.count) == b"Fake device 0.0"


def test_a_status_becomes_an_error():
    with abi.Frame() as frame:
        needs = b"clf_from_the_future"
        status = abi.clf_abi_check(frame, needs, len(needs))
        assert status == abi.CLF_LIBRARY_MISMATCH
        with fails("CLF_LIBRARY_MISMATCH", "clf_from_the_future"):
            frame.check(status)
