"""Events and notifications, on a driver that misbehaves on request."""

import asyncio
import threading
import weakref

import numpy as np
import pytest

import clframe as cl
from support import eventually, fails, fake


def run(awaitable):
    async def main():
        return await asyncio.wait_for(awaitable, 60)

    return asyncio.run(main())


@pytest.mark.parametrize("callbacks", ["early", "late", "never", "wrong-status"])
def test_awaiting_flushes_and_gives_the_real_outcome(rig, callbacks):
    buffer, host = rig.context.buffer_from(b"abcd"), bytearray(4)
    fake(f"run on-flush; callbacks {callbacks}")
    run(rig.queue.read_buffer_async(buffer, host))
    assert host == b"abcd"
    fake("fail-command -5")
    with fails(None) as caught:
        run(rig.queue.read_buffer_async(buffer, host))
    assert caught.value.command_status == -5
    host.extend(b"no longer held")


def test_a_cancelled_wait_leaves_the_command_and_its_memory_alone(rig):
    buffer, host = rig.context.buffer_from(b"abcd"), bytearray(4)
    gate = rig.context.create_user_event()
    event = rig.queue.read_buffer_async(buffer, host, wait_for=gate)

    async def cancel():
        task = asyncio.ensure_future(event)
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    assert run(cancel())
    with pytest.raises(BufferError):
        host.extend(b"still held")
    gate.set_status(0)
    run(event)
    assert host == b"abcd"


def test_a_callback_may_block_on_a_future(rig):
    first, second = rig.context.create_user_event(), rig.context.create_user_event()
    waiting, done = threading.Event(), threading.Event()

    def block(status):
        waiting.set()
        run(second)
        done.set()

    first.set_callback(block)
    first.set_status(0)
    assert waiting.wait(60)
    second.set_status(0)
    assert done.wait(60)


def test_a_wait_that_itself_fails_does_not_let_go_of_memory(rig):
    buffer, host = rig.context.create_buffer(4), bytearray(4)
    fake("hold")
    event = rig.queue.read_buffer_async(buffer, host)
    event.close()
    with fails("CLF_CLOSED_OBJECT"):
        event.wait()
    with pytest.raises(BufferError):
        host.extend(b"still held")


def test_waiting_for_all_lets_go_of_all(rig):
    buffer, hosts = rig.context.buffer_from(b"abcd"), [bytearray(4), bytearray(4)]
    fake("run on-flush; callbacks never")
    cl.Event.wait_all(rig.queue.read_buffer_async(buffer, host) for host in hosts)
    for host in hosts:
        host.extend(b"e")
    assert hosts == [b"abcde", b"abcde"]
    cl.Event.wait_all([])


def test_a_refused_call_holds_nothing(rig):
    buffer, host = rig.context.create_buffer(4), bytearray(64)
    with fails(None) as by_runtime:
        rig.queue.read_buffer_async(buffer, host)
    with fails(None) as by_python:
        rig.queue.read_buffer_async(buffer, host, offset=-1)
    host.extend(b"free, though both tracebacks live")
    assert by_runtime.value.name != by_python.value.name


def test_each_notification_is_a_closure_that_is_then_dropped(rig):
    seen = []

    def on_error(message):
        seen.append(message)

    context = cl.Context(rig.device, callback=on_error)
    closure = weakref.ref(on_error)
    del on_error
    fake("context-error overheated")
    with context.create_program_with_source("kernel void k() {}") as program:
        program.build(callback=lambda: seen.append("built"))
    with context.create_buffer(4) as buffer:
        buffer.set_destructor_callback(lambda: seen.append("buffer"))
    context.set_destructor_callback(lambda: seen.append("context"))
    context.close()
    eventually(lambda: len(seen) == 4 and closure() is None)
    assert sorted(seen) == ["buffer", "built", "context", "overheated"]


def test_closing_an_unset_user_event_fails_what_waits_for_it(rig):
    buffer = rig.context.create_buffer(4)
    event = rig.queue.write_buffer_async(
        buffer, np.zeros(1, np.int32), wait_for=rig.context.create_user_event()
    )
    with fails(None) as caught:
        event.wait()
    assert caught.value.command_status < 0
