"""What Python says about the end of a command, and of a program."""

import asyncio
import queue
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import clframe as cl
from support import ROOT, fails, output_of


def wait_on_another_thread(event):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(event.wait).result()


def await_it(event):
    async def main():
        await event

    asyncio.run(main())


def read_behind_a_gate(rig):
    gate, host = rig.context.create_user_event(), bytearray(b"none")
    event = rig.queue.read_buffer_async(rig.context.buffer_from(b"data"), host, wait_for=gate)
    return gate, event, host


@pytest.mark.parametrize(
    "wait", [cl.Event.wait, cl.Event.wait_all, wait_on_another_thread, await_it]
)
def test_every_wait_reports_a_command_that_never_ran(rig, wait):
    gate, event, host = read_behind_a_gate(rig)
    gate.set_status(-5)
    with fails(None) as caught:
        wait(event)
    assert caught.value.command_status == event.command_execution_status < 0
    assert host == b"none"
    host.clear()


@pytest.mark.parametrize(("status", "contents"), [(0, b"data"), (-5, b"none")])
def test_a_callback_sees_the_outcome_and_the_memory_that_goes_with_it(rig, status, contents):
    gate, event, host = read_behind_a_gate(rig)
    seen = queue.SimpleQueue()
    event.set_callback(lambda outcome: seen.put((outcome < 0, bytes(host))))
    gate.set_status(status)
    assert seen.get(timeout=60) == (status < 0, contents)


def test_finish_covers_an_asynchronous_read(rig):
    data = bytes(range(256)) * (1 << 14)
    buffer = rig.context.buffer_from(data)
    for _ in range(5):
        host = bytearray(len(data))
        rig.queue.read_buffer_async(buffer, host)
        rig.queue.finish()
        assert host == data


START = """
import time, clframe as cl
context = cl.Context(cl.Device.preferred())
queue = context.create_command_queue()
"""


@pytest.mark.parametrize("ending", ["queue.finish()", "event.wait()"])
def test_exit_keeps_what_a_finished_kernel_has_printed(ending):
    program = r"""
kernel = context.build('kernel void say(int x) { printf("said %d\\n", x); }').create_kernel("say")
event = kernel.launch_async(queue, 1, 42)
"""
    assert "said 42\n" in output_of("-c", START + program + ending)


@pytest.mark.parametrize("seconds", [0, 0.007, 0.021])
def test_exit_while_the_driver_prepares_launches_does_not_crash(seconds):
    # The time in the source keeps the driver from taking the kernel out of its own cache.
    program = f"""
source = "kernel void f(global float* x) {{ x[get_global_id(0)] = %d; }}" % (time.time_ns() % 10**6)
kernel = context.build(source).create_kernel("f")
for size in range(1, 5):
    kernel.launch(context.create_command_queue(), size, context.create_buffer(64))
time.sleep({seconds})
print("end")
"""
    assert output_of("-c", START + program) == "end\n"


def test_the_manuals_first_example_is_right_again_from_the_program_cache(tmp_path):
    page = (ROOT / "docs/python.md").read_text()
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    for _ in ("fresh", "cached"):
        program = example + "print(float(data[1023]))"
        assert (
            output_of("-c", program, CLFRAME_CACHE="on", CLFRAME_CACHE_DIR=tmp_path) == "2046.0\n"
        )
        assert len(list(tmp_path.glob("*.clprogram"))) == 1
