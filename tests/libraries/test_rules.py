"""What each rule of the YAML file does at run time, on a library of our own."""

import os
import shutil
import subprocess
import sys
import threading

import acme
import numpy as np
import pytest

import clframe as cl

KEPT = acme.Sign.KEPT


def run(program, **variables):
    return subprocess.run(
        [sys.executable, "-c", "import acme\n" + program],
        env={**os.environ, **variables},
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


def test_every_kind_of_number_arrives_in_registers_and_on_the_stack():
    given = [-1, 2.5, 3 + 4j, 65535, 5 - 6j, 1e300, -(2**31), 7 + 8j, 2**32 - 1, 9 + 10j]
    given += [-(2**50), 11.5, 2**40, 12 + 13j, -14, 15 + 16j, 1.5, -17, -18, 19]
    expected = []
    for value in given:
        expected += [value.real, value.imag] if isinstance(value, complex) else [value]
    expected[-4] = np.float16(1.5).view(np.uint16)
    assert acme.echo(*given) == expected
    assert acme.complement(2**63) == 2**63 - 1
    assert acme.complement(0) == 2**64 - 1


def test_lists_give_their_count_and_must_agree(refused):
    assert acme.dot(np.array([2, -3]), [1 + 2j, 4]) == (2.0, -10 + 4j)
    assert acme.dot([], []) == (0.0, 0j)
    refused(lambda: acme.dot([1, 2], [1j]), "CLF_INVALID_ARGUMENT", "values must have 2 items")
    refused(lambda: acme.dot([40000], [1]), "CLF_INVALID_ARGUMENT", "weights is 40000")


def test_text_goes_in_and_out(refused):
    assert acme.join("–", ["", "12345678", "é"]) == "–12345678–é"  # noqa: RUF001
    refused(lambda: acme.join("a\0b", []), "CLF_INVALID_ARGUMENT", "separator")


def test_values_out_of_range_and_of_other_types_are_refused(queue, refused):
    x = queue.zeros(4, np.float32)
    refused(lambda: acme.fill(x, -1, 1, KEPT, queue), "CLF_INVALID_ARGUMENT", "n must be from 0")
    refused(lambda: acme.fill(x, 4, 1e39, KEPT, queue), "CLF_INVALID_ARGUMENT", "range of float")
    refused(lambda: acme.fail(2**31), "CLF_INVALID_ARGUMENT", "range of int")
    refused(lambda: acme.fail(2**64 - 1), "CLF_INVALID_ARGUMENT", "status")
    refused(lambda: acme.complement(-1), "CLF_INVALID_ARGUMENT", "bits")
    refused(lambda: acme.fill(None, 4, 1, KEPT, queue), "CLF_INVALID_ARGUMENT", "x", "null")
    for arguments, name in [
        ((x, 4.0, 1, KEPT, queue), "n"),
        ((x, 4, "1", KEPT, queue), "value"),
        ((x, 4, 1, 1, queue), "sign"),
        ((x.read(), 4, 1, KEPT, queue), "x"),
        ((x, 4, 1, KEPT, x), "queue"),
    ]:
        with pytest.raises(TypeError, match=f"^{name}: "):
            acme.fill(*arguments)


def test_statuses_become_named_errors(refused):
    assert acme.fail(0) is None
    error = refused(lambda: acme.fail(7), "ACME_ERROR_NEGATIVE", "must not be negative", "7")
    assert (error.code, error.call) == (cl.ErrorCode.LIBRARY_FAILED, "acme_fail")
    assert refused(lambda: acme.fail(-30), "CL_INVALID_VALUE").code == cl.ErrorCode.INVALID_VALUE
    refused(lambda: acme.fail(-1001), "CLF_LIBRARY_FAILED", "-1001")


def test_enumerations_come_back_as_members(refused):
    assert acme.sign_of(-1) is acme.Sign.FLIPPED
    assert acme.sign_of(1) is acme.Sign.DEFAULT is KEPT
    refused(lambda: acme.sign_of(5), "CLF_LIBRARY_FAILED", "5, which is no Sign")


def test_a_handle_is_destroyed_once_and_then_refused(context, queue, refused):
    before = acme.live_counters()
    with acme.counter_new(context, 5) as counter:
        assert [acme.counter_next(counter, queue) for _ in range(2)] == [5, 6]
        assert acme.live_counters() == before + 1
    counter.close()
    assert acme.live_counters() == before
    refused(lambda: acme.counter_next(counter, queue), "CLF_CLOSED_OBJECT", "counter is a Counter")
    acme.counter_new(context, 0)
    refused(lambda: acme.counter_new(context, -1), "ACME_ERROR_NEGATIVE")
    assert acme.live_counters() == before


def test_a_buffer_that_the_library_makes_is_the_callers(context, refused):
    buffer = acme.new_buffer(context, 24)
    assert (type(buffer), buffer.size, buffer.reference_count) == (cl.Buffer, 24, 1)
    refused(lambda: acme.new_buffer(context, 0), "CLF_LIBRARY_FAILED", "gave null")


def test_closed_foreign_mapped_and_mistyped_objects_are_refused(context, queue, refused):
    x, closed = queue.zeros(4, np.float32), queue.zeros(4, np.float32)
    closed.close()
    other = cl.Context(context.devices)
    foreign = other.create_buffer(16)
    doubles = queue.zeros(4, np.float64)

    def fill(memory, n=4):
        return lambda: acme.fill(memory, n, 1, KEPT, queue)

    refused(fill(closed), "CLF_CLOSED_OBJECT", "x is", "acme_fill")
    refused(fill(foreign), "CLF_FOREIGN_OBJECT", "x is")
    refused(fill(doubles), "CLF_INVALID_ARGUMENT", "x must hold float, but is an array of double")
    refused(fill(x, 5), "CLF_OUT_OF_BOUNDS", "x must hold 5 elements of float, but holds 4")
    counter = acme.counter_new(other, 0)
    refused(lambda: acme.counter_next(counter, queue), "CLF_FOREIGN_OBJECT", "counter")
    with x.map(cl.MapFlags.READ):
        refused(fill(x), "CLF_STILL_MAPPED", "x")
        assert acme.first(x, queue) == 0
    assert not x.read().any()


def test_a_command_follows_an_unmap(queue):
    x = queue.zeros(4, np.float32)
    with x.map() as mapped:
        np.asarray(mapped)[:] = 3
    assert acme.first(x, queue) == 3


def test_a_slice_is_a_buffer_of_its_own(queue, refused):
    x = queue.zeros(4096, np.float32)
    acme.fill(x[1024:2048], 1024, 2, acme.Sign.FLIPPED, queue)
    assert acme.size(queue, x[1024:2048]) == 4096
    assert np.array_equal(x.read(), np.repeat([0, -2, 0, 0], 1024))
    refused(lambda: acme.size(queue, x[1:]), "CL_MISALIGNED_SUB_BUFFER_OFFSET", "copy()")
    assert acme.size(queue) == 0


def test_a_pooled_block_shows_only_its_buffer_and_is_reused(context, queue):
    pool = context.create_buffer_pool()
    with pool.take(1001 * 4) as buffer:
        assert acme.size(queue, buffer) == 1001 * 4
        acme.fill(buffer, 1001, 6, KEPT, queue)
        assert (buffer.as_array(queue, np.float32).read() == 6).all()
    queue.finish()
    with pool.take(1001 * 4) as again:
        assert acme.first(again, queue) == 6


def test_a_pool_keeps_a_block_from_others_until_the_command_has_run(context, queue):
    pool, other = context.create_buffer_pool(), context.create_command_queue()
    gate = context.create_user_event()
    with pool.take(4096) as first:
        acme.fill(first, 1024, 1, KEPT, queue, wait_for=gate)
    second = pool.take(4096).as_array(other, np.float32)
    filled = second.fill_async(2)
    other.flush()
    gate.set_status(0)
    filled.wait()
    queue.finish()
    assert (second.read() == 2).all()


@pytest.mark.parametrize("has_wait_list", [False, True])
def test_a_command_waits_and_gives_an_event(context, queue, has_wait_list):
    ones, x = queue.full(4, 1, np.float32), queue.zeros(4, np.float32)
    gate = context.create_user_event()
    if has_wait_list:
        done = acme.copy_async(ones, x, 4, queue, wait_for=[gate])
    else:
        done = acme.fill_async(x, 4, 1, KEPT, queue, wait_for=gate)
    ones.close()
    queue.flush()
    assert done.command_execution_status > cl.ExecutionStatus.RUNNING
    gate.set_status(0)
    done.wait()
    assert (x.read() == 1).all()


def test_a_command_keeps_its_order_with_an_arrays_own_queue(context, queue):
    other, gate = context.create_command_queue(), context.create_user_event()
    x, y = other.zeros(4, np.float32), other.zeros(4, np.float32)
    x.fill(5, wait_for=gate)
    acme.copy(x, y, 4, queue)
    copy = y.copy()
    gate.set_status(0)
    assert (copy.read() == 5).all()


def test_a_function_without_a_queue_gets_an_array_once_its_work_has_ended(context, queue, refused):
    x, gate, device = queue.zeros(4, np.float32), context.create_user_event(), context.devices[0]
    x.fill(5, wait_for=gate)
    threading.Timer(0.05, gate.set_status, [0]).start()
    assert acme.peek(x, context, device) == 5
    with x.map():
        refused(lambda: acme.peek(x, context, device), "CLF_STILL_MAPPED")


def test_a_queue_out_of_order_is_refused(context, queue, refused):
    unordered = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    if unordered not in context.devices[0].queue_properties:
        pytest.skip("the device has only queues that are in order")
    other = context.create_command_queue(properties=unordered)
    x = queue.zeros(4, np.float32)
    refused(lambda: acme.fill(x, 4, 1, KEPT, other), "CL_INVALID_COMMAND_QUEUE", "in-order")


def test_the_trace_has_the_commands_name(tmp_path):
    program = """import clframe as cl
context = cl.Context(cl.Device.preferred())
queue = context.create_command_queue()
acme.fill(context.create_buffer(4), 1, 1, acme.Sign.KEPT, queue)
queue.finish()"""
    assert run(program, CLFRAME_TRACE=str(tmp_path / "trace.json")).returncode == 0
    assert '"acme_fill"' in (tmp_path / "trace.json").read_text()


def test_the_library_is_set_up_and_torn_down_once():
    result = run("print(acme.starts(), acme.starts(), flush=True)", ACME_VERBOSE="1")
    assert result.stdout == "1 1\nacme stopped\n"


def test_a_missing_library_or_function_says_what_to_install(refused):
    errors = run("acme.starts()", CLFRAME_LIBRARY_ACME="").stderr
    assert "Acme could not be opened. Tried libacme.so (" in errors
    assert 'Build it from "acme.c". If it is' in errors
    assert "CLF_NO_LIBRARY" in errors
    refused(acme.absent, "CLF_UNSUPPORTED", "has no function acme_absent")


def test_a_library_with_another_loader_is_refused(tmp_path):
    """The copy has another soname, so the system loads the usual loader beside it."""
    with open("/proc/self/maps") as maps:
        acme.starts()
        loader = next(line.split()[-1] for line in maps if "libOpenCL.so" in line)
    copy = tmp_path / "loader.so"
    shutil.copy(loader, copy)
    copy.write_bytes(copy.read_bytes().replace(b"libOpenCL.so.1\0", b"libOtherCL.so1\0"))
    assert "links another OpenCL loader" in run("acme.starts()", CLFRAME_OPENCL=str(copy)).stderr


def test_a_description_of_a_later_release_is_refused(refused):
    for library, function in [
        ("format 2", "acme_starts"),
        (acme._LIBRARY, "acme_starts; x novelty"),
        (acme._LIBRARY, "acme_fill; x memory float length=n,+"),
    ]:
        refused(cl.library.Function(library, function, {}).call, "CLF_LIBRARY_MISMATCH", "Update")
