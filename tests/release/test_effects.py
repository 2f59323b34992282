"""Results that are right only if the library knows what each command reads, writes and waits for.

scripts/steps/test-release runs these on a library that is generated from the first release's
opencl.yaml. That file says nothing about effects, so the generator must get them right without it.
"""

from array import array
from collections.abc import Iterator

import pytest

import clframe as cl


@pytest.fixture
def queue() -> Iterator[cl.CommandQueue]:
    with cl.Context(cl.Device.preferred()) as context, context.create_command_queue() as queue:
        yield queue


def contents(queue: cl.CommandQueue, buffer: cl.Buffer) -> bytes:
    host = bytearray(buffer.size)
    queue.read_buffer(buffer, host)
    return bytes(host)


def test_finish_covers_an_asynchronous_read(queue: cl.CommandQueue) -> None:
    program = queue.context.build("kernel void store(global int* out, int v) { *out = v; }")
    store, out = program.create_kernel("store"), queue.context.create_buffer(4)
    for value in range(1, 21):
        host = array("i", [0])
        store.launch(queue, 1, out, value)
        queue.read_buffer_async(out, host)
        queue.finish()
        assert host[0] == value


def test_a_buffer_that_is_mapped_for_reading_can_be_read(queue: cl.CommandQueue) -> None:
    mapped, other = queue.context.buffer_from(b"data"), queue.context.buffer_from(b"none")
    with queue.map_buffer(mapped, cl.MapFlags.READ):
        assert contents(queue, mapped) == b"data"
        queue.copy_buffer(mapped, other)
        assert contents(queue, other) == b"data"


def test_a_buffer_that_is_mapped_for_reading_can_not_be_written(queue: cl.CommandQueue) -> None:
    mapped, other = queue.context.buffer_from(b"data"), queue.context.buffer_from(b"none")
    with queue.map_buffer(mapped, cl.MapFlags.READ):
        with pytest.raises(cl.Error, match="mapp"):
            queue.write_buffer(mapped, b"lost")
        with pytest.raises(cl.Error, match="mapp"):
            queue.fill_buffer(mapped, b"x")
        with pytest.raises(cl.Error, match="mapp"):
            queue.copy_buffer(other, mapped)
    assert contents(queue, mapped) == b"data"


def test_a_buffer_that_is_mapped_for_writing_can_not_be_read(queue: cl.CommandQueue) -> None:
    mapped = queue.context.buffer_from(b"data")
    with queue.map_buffer(mapped, cl.MapFlags.WRITE) as mapping:
        with mapping.view() as view:
            view[:] = b"news"
        with pytest.raises(cl.Error, match="mapp"):
            contents(queue, mapped)
    assert contents(queue, mapped) == b"news"
