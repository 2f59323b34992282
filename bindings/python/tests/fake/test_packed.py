"""Packed calls, and the values that are remembered."""

import ast
import asyncio
import inspect
import json
import struct
import threading

import numpy as np
import pytest

import clframe as cl
from clframe import _packed, abi, raw
from clframe._generated import classes
from support import ROOT, fails, fake

LETTERS = {"uint64_t": "N", "int64_t": "n", "uint32_t": "I", "int32_t": "i"}


def test_every_record_has_the_parameters_of_its_flat_function():
    api = json.loads((ROOT / "bindings/api.json").read_text())
    flat = {function["name"]: function["parameters"] for function in api["flat"]["functions"]}
    checked = 0
    for method in ast.walk(ast.parse(inspect.getsource(classes))):
        nodes = list(ast.walk(method)) if isinstance(method, ast.FunctionDef) else []
        for packer in (n.id for n in nodes if getattr(n, "id", "").startswith("_pack_")):
            (name,) = {n.value for n in nodes if isinstance(n, ast.Constant) and n.value in flat}
            types = [each["type"] for each in flat[name][1:] if each["name"] != "result"]
            expected = ["N" if "pointers" in each else LETTERS[each["primitive"]] for each in types]
            letters = packer.removeprefix("_pack_").replace("s", "NN").replace("o", "NNNN")
            assert letters == "".join(expected), name
            assert getattr(classes, packer).__self__.size == 8 * len(types), name
            checked += 1
    assert checked > 200


def test_a_result_may_be_the_number_that_marks_a_failure(rig):
    fake(f"reply {raw.CL_DEVICE_MAX_COMPUTE_UNITS} u32 {abi.CLF_PACKED_FAILED}")
    assert rig.device.max_compute_units == abi.CLF_PACKED_FAILED
    assert rig.context.create_buffer(abi.CLF_PACKED_FAILED).size == abi.CLF_PACKED_FAILED


def test_a_failure_waits_for_its_caller_while_other_calls_fail(rig):
    record = struct.pack("NNN", rig.context._clf_id, 0, 0)
    assert _packed.unsigned["clf_context_create_buffer"](record) == abi.CLF_PACKED_FAILED
    closed = rig.context.create_command_queue()
    closed.close()
    # A signal handler or a finalizer could do this before the first caller goes on.
    for _ in range(20):
        with fails("CLF_CLOSED_OBJECT"):
            closed.flush()
    with fails(None, "clCreateBuffer"):
        _packed.check()


def test_each_thread_gets_its_own_errors(rig):
    buffer, messages = rig.context.create_buffer(4), {}

    def fail_often(offset):
        for _ in range(300):
            with fails("CLF_OUT_OF_BOUNDS") as caught:
                rig.queue.read_buffer(buffer, bytearray(4), offset)
            messages.setdefault(offset, set()).add(caught.value.message)

    threads = [threading.Thread(target=fail_often, args=(1000 + n,)) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(messages) == 4
    for offset, (message,) in messages.items():
        assert str(offset) in message


def test_an_operation_whose_result_lives_in_the_frame_has_no_entry():
    for name in ("clf_device_name", "clf_frame_open", "clf_no_such_thing"):
        with fails("CLF_INVALID_ARGUMENT", name):
            _packed.unsigned[name]


def test_unusual_arguments_give_the_same_result_as_plain_ones(rig):
    buffer, host = rig.context.buffer_from(b"abcdefgh", cl.MemFlags.READ_ONLY), bytearray(2)
    events = [rig.queue.marker_async(), rig.queue.marker_async()]
    for wait_for in (None, [], events, events[0], iter(events), set(events)):
        host[:] = bytes(2)
        rig.queue.read_buffer(buffer, host, np.int8(3), np.uint64(2), wait_for)
        assert host == b"de"


def test_a_bad_element_of_an_iterator_is_blamed_on_its_parameter(rig):
    with pytest.raises(TypeError, match="wait_for: expected a clframe object, got int"):
        rig.queue.marker(iter([rig.queue.marker_async(), 7]))
    with pytest.raises(AttributeError, match="no_such_event"):
        rig.queue.marker(each.no_such_event for each in [rig])


def test_a_launch_takes_any_wait_list_after_any_other(rig):
    kernel = rig.kernel("kernel void k(int x) {}")
    for form in (list, tuple, iter):
        for count in (2, 0, 1):
            gates = [rig.context.create_user_event() for _ in range(count)]
            kernel.launch(rig.queue, 1, 0)
            event = kernel.launch_async(rig.queue, 1, 0, wait_for=form(gates))
            for gate in gates:
                assert event.command_execution_status > 0
                gate.set_status(0)
            event.wait()


@pytest.mark.parametrize("end", [cl.Mapping.close, cl.Mapping.unmap, cl.Mapping.unmap_async])
def test_a_remembered_value_ends_with_its_object(rig, end):
    buffer = rig.context.create_buffer(64)
    mapping = rig.queue.map_buffer(buffer, size=16)
    assert [(buffer.size, mapping.size, mapping.row_pitch) for _ in "12"] == [(64, 16, 0)] * 2
    end(mapping)
    buffer.close()
    for closed in (buffer, mapping):
        with fails("CLF_CLOSED_OBJECT"):
            closed.size  # noqa: B018


def test_awaiting_an_ended_event_lets_other_tasks_run(rig):
    event, order = rig.queue.marker_async(), []
    event.wait()

    async def main():
        asyncio.get_running_loop().call_soon(order.append, "other")
        await event
        order.append("own")

    asyncio.run(main())
    assert order == ["other", "own"]
