"""A second import of the package, and a second interpreter, in one process."""

import os
import subprocess
from pathlib import Path

import pytest

from support import environment, output_of

USE = """
import threading
import clframe as cl

def connect(cl):
    context = cl.Context(cl.Device.preferred())
    return context, context.create_command_queue()

def check_notifications(context, queue):
    for _ in range(200):
        called, host = threading.Event(), bytearray(4)
        event = queue.read_buffer_async(context.buffer_from(b"data"), host)
        event.set_callback(lambda status: called.set())
        assert called.wait(60) and host == b"data"
"""
SECOND_IMPORT = """
import importlib, sys
first = connect(cl)
check_notifications(*first)
assert importlib.reload(cl) is cl
for name in [name for name in sys.modules if name.startswith("clframe")]:
    del sys.modules[name]
second = connect(importlib.import_module("clframe"))
assert type(second[0]) is not type(first[0])
check_notifications(*second)
check_notifications(*first)
print(sorted(thread.name for thread in threading.enumerate()))
"""
IN_SUBINTERPRETER = """
context, queue = connect(cl)
host = bytearray(4)
queue.read_buffer(context.buffer_from(b"data"), host)
assert host == b"data"
try:
    check_notifications(context, queue)
except cl.Error as error:
    print(error.name, "main interpreter" in error.message, flush=True)
"""
TWO_SUBINTERPRETERS = f"""
from concurrent import interpreters
for _ in ("before the main interpreter's first use", "after it"):
    other = interpreters.create()
    other.exec({USE + IN_SUBINTERPRETER!r})
    other.close()
    check_notifications(*connect(cl))
"""


def test_two_imports_of_the_package_both_get_their_notifications():
    threads = output_of("-c", USE + SECOND_IMPORT)
    assert threads == "['MainThread', 'clframe-callbacks', 'clframe-notifications']\n"


@pytest.mark.host
def test_a_subinterpreter_is_refused_notifications_and_leaves_the_runtime_running():
    newest = Path(os.environ["TOOLS"], "python-3.15/bin/python")
    command = [newest, "-c", USE + TWO_SUBINTERPRETERS]
    child = subprocess.run(
        command, env=environment(), capture_output=True, text=True, timeout=240, check=False
    )
    assert (child.returncode, child.stderr) == (0, "")
    assert child.stdout == "CLF_UNSUPPORTED True\n" * 2
