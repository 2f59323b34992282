"""Hands `doctor` to libclframe, and reports the one fault that it can't: its own absence."""

import os
import platform
import signal
import sys
import textwrap

from .. import _library
from .._call import call
from .._codecs import BYTES, I32, TEXT, list_of
from .._errors import Error

PROBE = "doctor-probe"
"""The first argument of the processes that libclframe starts, to try one driver in each."""


def _host() -> str:
    return f"Python {platform.python_version()} on {platform.machine()}: {sys.executable}"


def run(arguments: list[str]) -> int:
    """Runs libclframe's tool with these arguments, and returns the exit status."""
    # Python's own handler would only raise its exception after the last driver has been tried.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status: int = call(
        "clf_tool_run",
        I32,
        None,
        name=(TEXT, "python -m clframe"),
        host=(BYTES, os.fsencode(_host())),
        command=(list_of(BYTES), map(os.fsencode, [sys.executable, "-m", "clframe"])),
        arguments=(list_of(BYTES), map(os.fsencode, arguments)),
    )
    return status


def examine(timeout: float) -> int:
    try:
        _library.library()
    except Error as error:
        chosen = os.environ.get("CLFRAME_LIBRARY")
        advice = "Correct or unset CLFRAME_LIBRARY." if chosen else "Install clframe again."
        finding = textwrap.indent(error.message, " " * 10).lstrip()
        print(f"clframe\n  ok      {_host()}\n  FAILED  {finding}\n\nWhat to do next\n  {advice}")
        return 1
    return run(["doctor", "--timeout", str(timeout)])
