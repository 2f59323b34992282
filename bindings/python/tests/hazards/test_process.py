"""Callbacks, signals, fork and exit. Each test has a process of its own, on every driver."""

import asyncio
import itertools
import os
import signal
import threading
import time

import numpy as np
import pytest

import clframe as cl
from support import Rig, fails, own_process, posix_only


@own_process()
def test_one_thread_serves_callbacks_though_one_throws_and_one_blocks(rig):
    buffer, threads, reports, done = rig.context.buffer_from(b"abcd"), [], [], threading.Event()
    threading.excepthook = lambda report: reports.append(report.exc_value)
    host, ready = bytearray(4), threading.Event()

    def blocks(status):
        assert ready.wait(60)
        rig.queue.read_buffer(buffer, host)

    def counts(status):
        threads.append(threading.get_ident())
        if len(threads) == 10_000:
            done.set()

    for callback in [lambda status: 1 / 0, blocks, *[counts] * 10_000]:
        event = rig.context.create_user_event()
        event.set_callback(callback)
        event.set_status(0)
    del event
    ready.set()
    assert done.wait(120)
    assert len(set(threads)) == 1
    assert [type(report) for report in reports] == [ZeroDivisionError]
    assert host == b"abcd"


PENDING = []


@own_process()
def test_exit_does_not_wait_for_pending_work(rig):
    buffer, gate = rig.context.create_buffer(1 << 24), rig.context.create_user_event()
    busy = rig.context.create_command_queue()
    for _ in range(4):
        busy.write_buffer_async(rig.context.create_buffer(1 << 24), np.ones(1 << 24, np.uint8))
    event = rig.queue.read_buffer_async(buffer, np.empty(1 << 24, np.uint8), wait_for=gate)
    event.set_callback(lambda status: time.sleep(1000))
    PENDING.extend([rig, gate, event, np.asarray(cl.HostMemory.allocate(64))])
    assert event.command_execution_status > 0


@posix_only
@own_process()
def test_a_forked_child_is_told_to_spawn(rig):
    buffer = rig.context.create_buffer(64)
    rig.queue.write_buffer_async(buffer, bytes(64)).wait()
    child = os.fork()
    if child == 0:
        code = 1
        try:
            for use in (Rig, lambda: rig.queue.write_buffer_async(buffer, bytes(64))):
                with fails("CLF_FORKED", "spawn"):
                    use()
            buffer.close()
            code = 0
        finally:
            os._exit(code)
    assert os.waitpid(child, 0)[1] == 0
    assert not rig.read(buffer).any()


@posix_only
@own_process()
def test_signal_handlers_survive_listing_devices():
    seen = []
    for number in (signal.SIGTERM, signal.SIGUSR2, signal.SIGHUP):
        signal.signal(number, lambda number, frame: seen.append(number))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    assert [device for platform in cl.Platform.all() for device in platform.devices()]
    Rig().kernel()
    for number in (signal.SIGTERM, signal.SIGUSR2, signal.SIGHUP):
        signal.raise_signal(number)
    assert seen == [signal.SIGTERM, signal.SIGUSR2, signal.SIGHUP]
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


@posix_only
@own_process()
def test_ctrl_c_ends_a_wait_that_would_never_end(rig):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    gate = rig.context.create_user_event()

    def wait_until_interrupted():
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        gate.wait()

    with pytest.raises(KeyboardInterrupt):
        wait_until_interrupted()
    gate.set_status(0)
    gate.wait()


@own_process()
def test_a_blocking_call_releases_the_gil(rig):
    buffer, gate, host = (
        rig.context.buffer_from(b"abcd"),
        rig.context.create_user_event(),
        bytearray(4),
    )
    threading.Timer(0.05, gate.set_status, (0,)).start()
    rig.queue.read_buffer(buffer, host, wait_for=gate)
    assert host == b"abcd"


@own_process()
def test_events_are_awaited_together(rig):
    buffer, hosts = rig.context.buffer_from(bytes(range(50))), [bytearray(1) for _ in range(50)]

    async def main():
        await asyncio.gather(
            *[rig.queue.read_buffer_async(buffer, h, i) for i, h in enumerate(hosts)]
        )

    asyncio.run(main())
    assert b"".join(hosts) == bytes(range(50))


@posix_only
@own_process()
def test_memory_stays_flat_when_events_are_ignored(rig):
    import resource

    kernel, buffer = rig.kernel("kernel void idle(int step) {}"), rig.context.create_buffer(4)

    def peak_after(count):
        for step in range(count):
            kernel.launch_async(rig.queue, 1, step)
            if step % 50 == 0:
                rig.queue.write_buffer_async(buffer, bytes(4))
            if step % 1000 == 0:
                rig.queue.finish()
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024

    # Real drivers take too long over a million; the limit is the same for each command.
    count = 250_000 if rig.is_fake else 500 if rig.is_oclgrind else 8_000
    peaks = [peak_after(count) for _ in range(5)]
    # A leak shows in every round, whereas a backlog or a new malloc arena shows in one.
    assert min(b - a for a, b in itertools.pairwise(peaks)) < (1 << 18) + 8 * count
