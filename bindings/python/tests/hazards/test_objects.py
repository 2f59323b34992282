"""Misused objects and host memory. Each test has a process of its own, and runs on every driver."""

import ctypes
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import clframe as cl
from support import RGBA8, Rig, churn, eventually, fails, image_desc, own_process

X = np.arange(1024, dtype=np.float32)


@own_process()
def test_a_closed_object_is_refused_also_once_its_memory_is_reused(rig):
    add, buffer = rig.kernel(), rig.context.buffer_from(X)
    add.launch(rig.queue, 16, buffer, buffer, buffer, 1.0)
    buffer.close()
    successors = [rig.context.buffer_from(X) for _ in range(50)]
    with fails("CLF_CLOSED_OBJECT"):
        rig.queue.read_buffer(buffer, X.copy())
    with fails(None, "closed"):
        add.launch(rig.queue, 16, buffer, buffer, buffer, 1.0)
    add.close()
    with fails("CLF_CLOSED_OBJECT"):
        add.launch(rig.queue, 16, *successors[:3], 1.0)


@own_process()
def test_closing_during_another_threads_call_gives_an_error_or_the_result(rig):

    def read_until_closed(buffer, started):
        while True:
            assert np.array_equal(rig.read(buffer), X)
            started.set()

    with ThreadPoolExecutor(1) as thread:
        for _ in range(100):
            buffer, started = rig.context.buffer_from(X), threading.Event()
            reading = thread.submit(read_until_closed, buffer, started)
            assert started.wait(60)
            buffer.close()
            with fails("CLF_CLOSED_OBJECT"):
                reading.result()


@own_process()
def test_an_object_of_the_wrong_kind_or_context_is_refused(rig):
    add, foreign = rig.kernel(), Rig().context.buffer_from(X)
    with fails("CLF_WRONG_KIND", "Kernel"):
        rig.queue.read_buffer(add, X.copy())
    with fails("CLF_FOREIGN_OBJECT"):
        rig.queue.read_buffer(foreign, X.copy())
    with fails(None, "context"):
        add.launch(rig.queue, 16, foreign, foreign, foreign, 1.0)


@own_process()
def test_too_little_host_memory_is_refused_with_both_sizes(rig):
    context, queue, small = rig.context, rig.queue, bytearray(100)
    buffer, image = context.create_buffer(256), context.create_image(RGBA8, image_desc(8, 8))
    for transfer in (
        lambda: queue.read_buffer(buffer, small, size=256),
        lambda: queue.write_buffer_async(buffer, small, size=256),
        lambda: queue.read_buffer_rect(buffer, small, (16, 16)),
        lambda: queue.read_image(image, small),
        lambda: context.buffer_from(small, size=256),
        lambda: context.image_from(RGBA8, image_desc(8, 8), small),
    ):
        with fails("CLF_OUT_OF_BOUNDS", "100", "256"):
            transfer()
    with fails("CLF_OUT_OF_BOUNDS"):
        queue.read_buffer_rect(buffer, small, (1, 3), host_row_pitch=2**63)
    with fails("CLF_OUT_OF_BOUNDS"):
        queue.read_buffer(buffer, small, offset=2**64 - 50)


@own_process()
def test_odd_host_memory_gives_the_right_data_or_names_the_cause(rig):
    frozen = np.frombuffer(X.tobytes(), np.float32)
    for host in (frozen, X.tobytes(), X[100:200], memoryview(X)[3:], (ctypes.c_float * 2)(1, 2)):
        assert rig.read(rig.context.buffer_from(host)).tobytes() == bytes(host)
    buffer, target = rig.context.buffer_from(X), np.zeros(8, np.float32)
    rig.queue.read_buffer(buffer, target[2:5], offset=4)
    assert list(target) == [0, 0, 1, 2, 3, 0, 0, 0]
    with fails("CLF_INVALID_ARGUMENT", "read-only"):
        rig.queue.read_buffer(buffer, frozen)
    for strided in (X[::2], X[::-1], X.reshape(32, 32).T, np.broadcast_to(X[0], 8)):
        with fails("CLF_INVALID_ARGUMENT", "not C-contiguous"):
            rig.queue.write_buffer(buffer, strided)
    for objects in (np.array([None, "a"]), np.zeros(2, [("x", "f4"), ("y", "O")])):
        with fails("CLF_INVALID_ARGUMENT", "Python objects"):
            rig.queue.read_buffer(buffer, objects)
    rig.queue.read_buffer(buffer, np.zeros(2, [("Offset", "f4")]))
    rig.queue.read_buffer(buffer, bytearray())


@own_process()
def test_memory_dropped_during_a_transfer_is_kept_until_it_ends(rig):
    buffer, gate = rig.context.create_buffer(1 << 20), rig.context.create_user_event()
    source, target = np.arange(1 << 18, dtype=np.float32), np.zeros(1 << 18, np.float32)
    watched = [weakref.ref(source), weakref.ref(target)]
    rig.queue.write_buffer_async(buffer, source, wait_for=gate)
    rig.queue.read_buffer_async(buffer, target).close()
    del source, target
    churn()
    assert all(array() is not None for array in watched)
    gate.set_status(0)
    assert np.array_equal(rig.read(buffer), np.arange(1 << 18))
    eventually(lambda: all(array() is None for array in watched))


@own_process()
def test_memory_that_a_buffer_uses_is_kept_until_the_driver_is_done(rig):
    host, gate = X.copy(), rig.context.create_user_event()
    watched = weakref.ref(host)
    shared, out = rig.context.buffer_using(host), rig.context.create_buffer(X.nbytes)
    rig.queue.copy_buffer(shared, out, wait_for=gate)
    del host
    shared.close()
    churn()
    assert watched() is not None
    gate.set_status(0)
    assert np.array_equal(rig.read(out), X)
    eventually(lambda: watched() is None)


@own_process()
def test_an_argument_that_is_dropped_or_closed_still_gives_the_result(rig):
    add, gate = rig.kernel(), rig.context.create_user_event()
    a, out = rig.context.buffer_from(X), rig.context.create_buffer(X.nbytes)
    add.launch(rig.queue, X.size, a, rig.context.buffer_from(X), out, 2.0, wait_for=gate)
    a.close()
    others = [rig.context.buffer_from(-X) for _ in range(8)]
    gate.set_status(0)
    assert np.array_equal(rig.read(out), X * 4)

    add.set_arguments(others.pop(), others.pop(), out, 1.0)
    others = [rig.context.buffer_from(X * 9) for _ in range(8)]
    try:
        rig.queue.task(add)
    except cl.Error as error:
        refusal = error.message
    else:
        refusal = "closed" if rig.read(out)[0] == 0 else "a wrong result"
    assert "closed" in refusal


@own_process()
def test_svm_is_freed_after_the_work_that_uses_it(rig):
    rig.needs_svm()
    memory, out = rig.context.svm_alloc(X.nbytes), rig.context.create_buffer(X.nbytes)
    rig.queue.svm_write(memory, X)
    gate = rig.context.create_user_event()
    rig.kernel().launch(rig.queue, X.size, memory, memory, out, 1.0, wait_for=gate)
    memory.close()
    other_queue = rig.context.create_command_queue()
    successor = rig.context.svm_alloc(X.nbytes)
    other_queue.svm_write(successor, -X)
    gate.set_status(0)
    assert np.array_equal(rig.read(out), X * 2)


@own_process()
def test_a_pool_does_not_hand_out_memory_that_queued_work_uses(rig):
    pool, gate = rig.context.create_buffer_pool(), rig.context.create_user_event()
    block, out = pool.take(X.nbytes), rig.context.create_buffer(X.nbytes)
    rig.queue.write_buffer(block, X)
    rig.queue.copy_buffer(block, out, wait_for=gate)
    block.close()
    rig.context.create_command_queue().write_buffer(pool.take(X.nbytes), -X)
    gate.set_status(0)
    assert np.array_equal(rig.read(out), X)


@own_process()
def test_a_mapping_is_never_touched_after_unmapping(rig):
    buffer = rig.context.buffer_from(X)
    mapping = rig.queue.map_buffer(buffer)
    array = np.asarray(mapping).view(np.float32)[8:]
    with fails("CLF_STILL_MAPPED", "del array"):
        mapping.unmap()
    array[0] = -1
    del array
    mapping.unmap()
    for touch in (
        mapping.view,
        lambda: np.asarray(mapping),
        lambda: rig.context.buffer_from(mapping),
    ):
        with fails("CLF_CLOSED_OBJECT"):
            touch()
    assert rig.read(buffer)[8] == -1


@own_process()
def test_threads_that_launch_one_kernel_each_get_their_own_arguments(rig):
    add, ones = rig.kernel(), rig.context.buffer_from(np.ones(4, np.float32))
    outs = [rig.context.create_buffer(16) for _ in range(800)]

    def work(thread):
        kind = (int, float, np.float32, cl.Float)[thread]
        for scale in range(thread, len(outs), 4):
            add.launch(rig.queue, 4, ones, ones, outs[scale], kind(scale))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(4)))
    assert [list(rig.read(out)) for out in outs] == [[2 * scale] * 4 for scale in range(800)]


@own_process()
def test_waiting_on_a_failed_command_gives_its_status_and_lets_go_of_memory(rig):
    buffer, host = rig.context.create_buffer(64), bytearray(64)
    gate = rig.context.create_user_event()
    event = rig.queue.read_buffer_async(buffer, host, wait_for=gate)
    with pytest.raises(BufferError):
        host.clear()
    gate.set_status(-42)
    with fails(None) as caught:
        event.wait()
    assert caught.value.command_status == event.command_execution_status < 0
    host.clear()
