"""What the tests share."""

import ctypes
import functools
import gc
import inspect
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import clframe as cl

ROOT = Path(__file__).parents[3]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
DRIVERS = BUILD / "drivers"
EXAMPLES = ROOT / "examples/python"
IS_WINDOWS = sys.platform == "win32"
FAKE_LIBRARY = BUILD / ("bin/libfake_opencl.dll" if IS_WINDOWS else "lib/libfake_opencl.so")
posix_only = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no fork, getrusage or such signals")
ADD = """
kernel void add(global const float* a, global const float* b, global float* out, float scale) {
    size_t i = get_global_id(0);
    out[i] = (a[i] + b[i]) * scale;
}
"""
RGBA8 = cl.ImageFormat(cl.ChannelOrder.RGBA, cl.ChannelType.UNSIGNED_INT8)


def fake(command):
    """Controls the fake driver."""
    control = ctypes.CDLL(FAKE_LIBRARY).fake_opencl_control
    control.restype = ctypes.c_char_p
    reply = control(command.encode()).decode()
    assert not reply.startswith("error: "), reply
    return reply


def image_desc(width, height):
    return cl.ImageDesc(cl.MemObjectType.IMAGE2D, width=width, height=height)


class Rig:
    """A context and a queue on the preferred device."""

    def __init__(self):
        self.device = cl.Device.preferred()
        self.context = cl.Context(self.device)
        self.queue = self.context.create_command_queue()
        self.is_fake = self.device.name.startswith("Fake")
        self.is_oclgrind = "Oclgrind" in self.device.name

    def kernel(self, source=ADD):
        (kernel,) = self.context.build(source).create_kernels()
        return kernel

    def read(self, buffer, dtype=np.float32):
        host = np.empty(buffer.size // np.dtype(dtype).itemsize, dtype)
        self.queue.read_buffer(buffer, host)
        return host

    def needs_svm(self):
        """Skips the test if the device says that it has no shared virtual memory."""
        is_old = self.device.platform.version.startswith("OpenCL 1.")
        if is_old or not self.device.svm_capabilities:
            with fails(None):
                self.context.svm_alloc(64)
            pytest.skip("the device has no SVM")


@contextmanager
def fails(name, *phrases):
    """Expects an error with this name, or any if it is None, whose message has the phrases."""
    with pytest.raises(cl.Error) as caught:
        yield caught
    assert name in (None, caught.value.name), caught.value
    for phrase in phrases:
        assert phrase in caught.value.message


def eventually(condition):
    """Waits for what another thread or the collector does."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        gc.collect()
        time.sleep(0.005)


def churn():
    """Collects, and then overwrites memory that may have been freed too soon."""
    gc.collect()
    return [
        np.full(size, 0xEE, np.uint8) for size in (64, 4096, 1 << 18, 1 << 20) for _ in range(4)
    ]


def environment(**variables):
    """The environment for a new interpreter. A variable that is None is removed."""
    path = [Path(cl.__file__).parents[1], Path(__file__).parent, os.environ.get("PYTHONPATH", "")]
    merged = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path)), **variables}
    return {name: str(value) for name, value in merged.items() if value is not None}


def interpreter(*arguments, launcher=(), **variables):
    """Runs a new interpreter, under the command `launcher` if one is given."""
    return subprocess.run(
        [*launcher, sys.executable, "-X", "faulthandler", *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=240,
        check=False,
    )


def python(program, **variables):
    return interpreter("-c", program, **variables)


def output_of(*arguments, **variables):
    """The output of a new interpreter, which must succeed."""
    child = interpreter(*arguments, **variables)
    assert child.returncode == 0, child.stdout + child.stderr
    return child.stdout


_SKIPPED = 77


def own_process(make_launcher=tuple, **variables):
    """Runs a test, which may take a Rig, in a new interpreter that must exit cleanly."""

    def decorate(test):
        file = inspect.getfile(test)

        def parent():
            program = f"import runpy; runpy.run_path({file!r})[{test.__name__!r}].child()"
            child = python(program, launcher=make_launcher(), **variables)
            if child.returncode == _SKIPPED:
                pytest.skip(child.stdout.strip())
            assert child.returncode == 0, child.stdout + child.stderr
            assert "Traceback" not in child.stderr

        def child():
            try:
                test(*[Rig() for _ in inspect.signature(test).parameters])
            except pytest.skip.Exception as reason:
                print(reason)
                sys.exit(_SKIPPED)
            if Path(os.environ.get("OCL_ICD_VENDORS", "")).name == "fake":
                assert fake("problems") == "", fake("problems")

        functools.update_wrapper(parent, test)
        del parent.__wrapped__
        parent.child = child
        return parent

    return decorate
