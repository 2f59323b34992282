"""Buffers, images, mappings, SVM, host memory and pools."""

import ctypes
import gc
import weakref

import numpy as np
import pytest

import clframe as cl
from support import RGBA8, churn, eventually, fails, image_desc

X = np.arange(1024, dtype=np.float32)


def test_a_sub_buffer_is_part_of_its_parent(rig):
    whole = rig.context.buffer_from(X)
    part = whole.create_sub_buffer(cl.BufferRegion(origin=1024, size=64))
    rig.queue.fill_buffer(part, np.float32(-1))
    assert (part.offset, part.associated_memobject) == (1024, whole)
    assert whole.associated_memobject is None
    assert list(rig.read(whole)[255:273]) == [255, *[-1] * 16, 272]


def test_a_typed_value_serves_as_read_only_memory(rig):
    buffer = rig.context.buffer_from(cl.Float4(1, 2, 3, 4))
    rig.queue.fill_buffer(buffer, cl.Float(9), offset=8)
    assert list(rig.read(buffer)) == [1, 2, 9, 9]
    with fails("CLF_INVALID_ARGUMENT", "Float4 is read-only"):
        rig.queue.read_buffer(buffer, cl.Float4())


def test_rectangles_are_read_written_and_copied(rig):
    grid = np.arange(64, dtype=np.uint8).reshape(8, 8)
    source, target = rig.context.buffer_from(grid), rig.context.buffer_from(bytes(64))
    block = np.empty((2, 3), np.uint8)
    rig.queue.read_buffer_rect(source, block, (3, 2), buffer_origin=(1, 4), buffer_row_pitch=8)
    assert np.array_equal(block, grid[4:6, 1:4])
    rig.queue.write_buffer_rect(target, block, (3, 2), buffer_row_pitch=8)
    rig.queue.copy_buffer_rect(
        source, target, dst_origin=(6, 6), region=(2, 2), src_row_pitch=8, dst_row_pitch=8
    )
    expected = np.zeros_like(grid)
    expected[:2, :3], expected[6:, 6:] = block, grid[:2, :2]
    assert np.array_equal(rig.read(target, np.uint8).reshape(8, 8), expected)


def test_a_kernel_samples_an_image(rig):
    shift = rig.kernel("""
        kernel void shift(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
            int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imageui(out, at, read_imageui(in, sampler, at + (int2)(1, 0)));
        }""")
    pixels = np.arange(4 * 6 * 4, dtype=np.uint8).reshape(4, 6, 4)
    source = rig.context.image_from(RGBA8, image_desc(6, 4), pixels)
    target = rig.context.create_image(RGBA8, image_desc(6, 4))
    edge = rig.context.create_sampler(False, cl.AddressingMode.CLAMP_TO_EDGE, cl.FilterMode.NEAREST)
    shift.launch(rig.queue, (6, 4), source, edge, target)
    result = np.empty_like(pixels)
    rig.queue.read_image(target, result)
    assert np.array_equal(result, pixels[:, [1, 2, 3, 4, 5, 5]])
    with fails("CLF_INVALID_KERNEL_ARGUMENT", "argument 1", "Image"):
        shift.launch(rig.queue, (6, 4), source, source, target)


def test_an_image_is_filled_and_mapped(rig):
    image = rig.context.image_from(RGBA8, image_desc(4, 4), bytes(64))
    rig.queue.fill_image(image, cl.UInt4(1, 2, 3, 4), origin=(1, 2), region=(1, 1))
    with rig.queue.map_image(image, cl.MapFlags.READ) as mapping:
        at = 2 * mapping.row_pitch
        assert list(mapping.view()[at : at + 12]) == [0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 0]
        assert not np.asarray(mapping).flags.writeable


def test_writes_through_a_mapping_reach_the_buffer(rig):
    buffer = rig.context.buffer_from(X)
    mapping = rig.queue.map_buffer_async(buffer, offset=16, size=8)
    mapping.view("f")[1] = -5
    mapping.unmap_async().wait()
    assert list(rig.read(buffer)[4:7]) == [4, -5, 6]


def test_a_mapping_that_could_not_close_is_unmapped_with_its_last_array(rig):
    buffer = rig.context.buffer_from(X)
    with fails("CLF_STILL_MAPPED"), rig.queue.map_buffer(buffer) as mapping:
        array = np.asarray(mapping).view(np.float32)
    array[3] = -3
    del array
    assert repr(mapping) == "<clframe.Mapping closed>"
    assert rig.read(buffer)[3] == -3


def test_an_array_keeps_a_forgotten_mapping(rig):
    array = np.asarray(rig.queue.map_buffer(rig.context.buffer_from(X))).view(np.float32)
    churn()
    assert np.array_equal(array, X)


def test_an_error_inside_a_mapping_is_not_hidden_by_its_arrays(rig):
    def work():
        with rig.queue.map_buffer(rig.context.buffer_from(X)) as mapping:
            array = np.asarray(mapping)
            array[len(array)] = 0

    with pytest.raises(IndexError):
        work()


@pytest.mark.parametrize(
    "form",
    [
        lambda mapping: mapping,
        lambda mapping: mapping.view("f")[:],
        lambda mapping: np.asarray(mapping).view(np.float32).reshape(32, 32),
        lambda mapping: (ctypes.c_float * X.size).from_buffer(mapping.view()),
    ],
    ids=["itself", "memoryview", "numpy", "ctypes"],
)
def test_a_mapping_that_is_lent_to_a_command_can_be_closed(rig, form):
    out, gate = rig.context.create_buffer(X.nbytes), rig.context.create_user_event()
    with rig.queue.map_buffer(rig.context.buffer_from(X)) as mapping:
        other = rig.context.create_command_queue()
        event = other.write_buffer_async(out, form(mapping), wait_for=gate)
    churn()
    gate.set_status(0)
    event.wait()
    assert np.array_equal(rig.read(out), X)


@pytest.mark.parametrize("end", ["close", "unmap", "unmap_async"])
def test_a_mapping_does_not_end_the_loan_of_the_array_at_its_address(rig, end):
    host = X.copy()
    watched, buffer = weakref.ref(host), rig.context.buffer_using(host)
    del host
    mapping = rig.queue.map_buffer(buffer)
    view = mapping.view("f")
    with fails("CLF_STILL_MAPPED"):
        getattr(mapping, end)()
    del view
    mapping.close()
    churn()
    assert watched() is not None
    assert np.array_equal(rig.read(buffer), X)


def test_a_mapping_does_not_end_the_loan_of_another_mapping_at_its_address(rig):
    buffer, out = rig.context.buffer_from(X), rig.context.create_buffer(X.nbytes)
    first, second = (rig.queue.map_buffer(buffer, cl.MapFlags.READ) for _ in range(2))
    array, gate = np.asarray(second), rig.context.create_user_event()
    event = rig.context.create_command_queue().write_buffer_async(out, array, wait_for=gate)
    watched, view = weakref.ref(array), first.view()
    del array
    with fails("CLF_STILL_MAPPED"):
        first.close()
    assert watched() is not None
    gate.set_status(0)
    event.wait()
    assert view.tobytes() == rig.read(out).tobytes() == X.tobytes()


@pytest.mark.parametrize("pinned", [False, True])
def test_host_memory_is_seen_without_a_copy_and_outlives_closing(rig, pinned):
    gc.collect()
    before = cl.HostMemory.total_size()
    memory = (
        cl.HostMemory.allocate_pinned(rig.context, X.nbytes)
        if pinned
        else cl.HostMemory.allocate(X.nbytes)
    )
    array = np.asarray(memory).view(np.float32)
    assert (memory.pinned, memory.size, array.any()) == (pinned, X.nbytes, False)
    rig.queue.read_buffer_async(rig.context.buffer_from(X), memory).wait()
    memory.close()
    churn()
    assert np.array_equal(array, X)
    assert cl.HostMemory.total_size() == before + X.nbytes
    with fails("CLF_CLOSED_OBJECT"):
        memory.view()
    del array
    eventually(lambda: cl.HostMemory.total_size() == before)


def test_host_memory_may_be_empty_or_aligned():
    assert np.asarray(cl.HostMemory.allocate(0)).size == 0
    assert np.asarray(cl.HostMemory.allocate(8, 1 << 16)).ctypes.data % (1 << 16) == 0


def test_svm_is_written_launched_on_and_mapped(rig):
    rig.needs_svm()
    with rig.context.svm_alloc(2 * X.nbytes) as memory:
        first, second = memory.slice(0, X.nbytes), memory.slice(X.nbytes)
        rig.queue.svm_write(first, X)
        rig.kernel().launch(rig.queue, X.size, first, first, second, 3)
        with rig.queue.svm_map(second, cl.MapFlags.READ) as mapping:
            assert mapping.view("f").tolist() == list(X * 6)


def test_a_pool_reuses_and_trims(rig):
    pool = rig.context.create_buffer_pool()
    with pool.take(X.nbytes) as block:
        rig.queue.write_buffer(block, X)
        assert np.array_equal(rig.read(block), X)
    rig.queue.finish()
    eventually(lambda: pool.idle_size >= X.nbytes)
    again = pool.take(X.nbytes)
    assert pool.idle_size == 0
    again.close()
    pool.trim()
    assert pool.idle_size == 0


def test_a_profile_has_ordered_times(rig):
    queue = rig.context.create_command_queue(properties=cl.CommandQueueProperties.PROFILING_ENABLE)
    buffer = rig.context.buffer_from(X)
    event = rig.kernel().launch_async(queue, X.size, buffer, buffer, buffer, 1)
    event.wait()
    profile = event.profile
    assert profile.queued_ns <= profile.submit_ns <= profile.start_ns <= profile.end_ns
    assert profile.queued_ns < profile.end_ns
    assert profile.duration.total_seconds() == pytest.approx(profile.duration_ns / 1e9, abs=1e-6)


def test_values_are_right_on_both_sides_of_two_gibibytes(rig):
    edge, size = 2**31, 2**31 + 4096
    if rig.device.max_mem_alloc_size < size:
        pytest.skip("the device allows no buffer over 2 GiB")
    double = rig.kernel("kernel void twice(global uchar* data) { data[get_global_id(0)] *= 2; }")
    host = np.zeros(size, np.uint8)
    host[edge - 2 : edge + 2], host[-1] = (1, 2, 3, 4), 5
    with rig.context.create_buffer(size) as buffer:
        rig.queue.write_buffer(buffer, host)
        double.launch(rig.queue, 8192, buffer, offset=edge - 4096)
        with rig.queue.map_buffer(buffer) as mapping:
            assert list(mapping.view()[edge - 2 : edge + 2]) == [2, 4, 6, 8]
            np.asarray(mapping)[edge + 2] = 9
        rig.queue.read_buffer(buffer, host)
    assert [*host[edge - 2 : edge + 3], host[-1]] == [2, 4, 6, 8, 9, 10]
