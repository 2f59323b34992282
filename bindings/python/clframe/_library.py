"""Finds libclframe, checks it, and binds its functions, all on first use."""

from __future__ import annotations

import atexit
import ctypes
import os
import sys
from functools import cache

from . import _interpreter
from ._errors import Error, refusal
from ._generated.index import REQUIREMENTS
from ._stack import Stack, pool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FILE_NAME = {"win32": "clframe.dll", "darwin": "libclframe.dylib"}.get(
    sys.platform, "libclframe.so"
)
_ELF_MACHINES = {3: "x86", 21: "ppc64", 40: "arm", 62: "x86-64", 183: "aarch64", 243: "riscv"}


def _mismatch(reason: str) -> Error:
    return refusal("CLF_LIBRARY_MISMATCH", "loading libclframe", reason)


def _machine(path: str) -> str | None:
    """The processor that an ELF file is built for, or None for any other file."""
    try:
        with open(path, "rb") as file:
            header = file.read(20)
    except OSError:
        return None
    if not header.startswith(b"\x7fELF"):
        return None
    number = int.from_bytes(header[18:], "little")
    return _ELF_MACHINES.get(number, f"machine {number}")


def _other_processor(path: str) -> str | None:
    """A message if the library is for another processor, which the system reports as missing."""
    theirs, ours = _machine(path), _machine(sys.executable)
    if theirs and ours and theirs != ours:
        return f"{path} is built for {theirs}, but this Python is {ours}"
    return None


def _open(path: str) -> ctypes.CDLL:
    if ctypes.sizeof(ctypes.c_void_p) != 8:
        raise _mismatch("clframe needs a 64-bit Python")
    try:
        return ctypes.CDLL(path)
    except OSError as failure:
        if not os.path.exists(path):
            advice = "install clframe again, or set CLFRAME_LIBRARY to the library's path"
            raise _mismatch(f"{path} does not exist; {advice}") from None
        reason = _other_processor(path) or f"{path} can't be loaded: {failure}"
        if "GLIBC" in reason:
            reason += "; it was built for a newer system, so install clframe from its source"
        raise _mismatch(reason) from None


@cache
def library() -> ctypes.CDLL:
    """The loaded libclframe, which has every function that this package needs."""
    path = os.environ.get("CLFRAME_LIBRARY") or os.path.join(os.path.dirname(__file__), _FILE_NAME)
    loaded = _open(path)
    if not hasattr(loaded, "clf_abi_check"):
        raise _mismatch(f"{path} is not clframe's library: it has no clf_abi_check")
    stack = Stack(loaded)
    needs = " ".join(REQUIREMENTS).encode()
    status = loaded.clf_abi_check(stack.frame, needs, ctypes.c_uint64(len(needs)))
    if status:
        raise _mismatch(f"{path} does not fit this package: {stack.error(status)}")
    if _interpreter.is_main():  # The process goes on when a subinterpreter ends.
        atexit.register(loaded.clf_shut_down)
    return loaded


@cache
def bind(name: str, result: Any = ctypes.c_int32, *parameters: Any) -> Any:
    """The flat function of this name. Calling it releases the GIL.

    With no parameter types ctypes converts nothing, which is faster; each argument must then be
    bytes, None or a ctypes value.
    """
    function = library()[name]
    function.restype = result
    if parameters:
        function.argtypes = parameters
    return function


def take_stack() -> Stack:
    """A stack from the pool, or a new one if all are in use."""
    try:
        return pool.pop()
    except IndexError:
        pass
    return Stack(library())


def invoke(function: str, *arguments: object) -> None:
    """Calls a flat function with a frame and these ctypes values, and raises its error."""
    stack = take_stack()
    try:
        if status := bind(function)(stack.frame, *arguments):
            raise stack.error(status)
    finally:
        stack.give_back()
