"""The scenarios of tests/conformance."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest

import clframe as cl
from support import RGBA8, ROOT, eventually, fake, image_desc, python

X = np.arange(16, dtype=np.float32)
SOURCE = (
    "kernel void add(global const float* a, global const float* b, global float* out, "
    "float scale) {}"
)


def vector_add(own, context, queue, host):
    program = own(context.build(SOURCE))
    add = own(program.create_kernel("add"))
    a = own(context.buffer_from(X))
    b = own(context.buffer_from(np.ones(16, np.float32)))
    out = own(context.create_buffer(64))
    add.launch(queue, 16, a, b, out, 2.0)
    add.launch(queue, 16, a, b, out, 3.0)
    queue.read_buffer(out, host)
    assert list(host) == list((X + 1) * 3)


def transfers(own, context, queue, host):
    a = own(context.create_buffer(64))
    b = own(context.create_buffer(64))
    queue.write_buffer(a, X)
    gate = own(context.create_user_event())
    copied = own(
        queue.copy_buffer_async(a, b, src_offset=0, dst_offset=0, size=64, wait_for=[gate])
    )
    gate.set_status(0)
    copied.wait()
    queue.fill_buffer(b, bytes(4), offset=0, size=16)
    queue.read_buffer(b, host)
    assert list(host) == [0, 0, 0, 0, *range(4, 16)]
    queue.finish()


def images(own, context, queue, host):
    image = own(context.create_image(RGBA8, image_desc(4, 4)))
    sampler = own(context.create_sampler(False, cl.AddressingMode.CLAMP, cl.FilterMode.NEAREST))
    queue.write_image(image, X)
    queue.read_image(image, host)
    assert list(host) == list(X)
    assert image.width == 4
    assert sampler.filter_mode is cl.FilterMode.NEAREST


def maps(own, context, queue, host):
    whole = own(context.create_buffer(256))
    part = own(whole.create_sub_buffer(cl.BufferRegion(origin=128, size=64)))
    queue.write_buffer(part, X)
    mapping = own(queue.map_buffer(whole, offset=128, size=64))
    assert mapping.view().tobytes() == X.tobytes()
    mapping.close()
    queue.finish()


def queries(own, context, queue, host):
    device = cl.Device.preferred()
    assert device.name == "Fake device 0.0"
    assert device.max_compute_units == 4
    assert device.max_work_item_sizes == [1024, 1024, 64]
    assert context.num_devices == 1
    assert own(queue.context) == context


def play(scenario):
    with ExitStack() as stack:
        context = stack.enter_context(cl.Context(cl.Device.preferred()))
        queue = stack.enter_context(context.create_command_queue())
        scenario(stack.enter_context, context, queue, np.zeros(16, np.float32))


def check_trace(scenario):
    play(scenario)
    fake("record")
    play(scenario)
    golden = (ROOT / f"tests/conformance/traces/{scenario.__name__}.txt").read_text()
    assert fake("trace") == golden, fake("trace")


def check_failures(scenario):
    errors = []
    for call in itertools.count(1):
        fake(f"fail * {call}")
        try:
            play(scenario)
        except cl.Error as error:
            errors.append(error.code)
        if fake("fired") == "0":
            break
        eventually(lambda: fake("live") == "0")
        assert fake("problems") == ""
    assert set(errors) == {-9999}, errors


def check(scenario):
    # The main thread polls where others wait in the driver, so that Ctrl-C can end its wait.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(check_trace, scenario).result()
        thread.submit(check_failures, scenario).result()
    check_failures(scenario)


@pytest.mark.parametrize("name", ["vector_add", "transfers", "images", "maps", "queries"])
def test_a_scenario_has_the_golden_trace_and_survives_each_failure(name):
    program = f"import runpy; m = runpy.run_path({__file__!r}); m['check'](m[{name!r}])"
    child = python(program, CLFRAME_CACHE="off")
    assert child.returncode == 0, child.stderr
