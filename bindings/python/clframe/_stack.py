"""Frame stacks: the scratch memory that each call of a flat function borrows from a pool."""

from __future__ import annotations

import ctypes
import struct
from collections import deque
from functools import cache

from ._errors import Error
from ._interpreter import with_finalizer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ERROR = struct.Struct("ii8Q")
"""The layout of clf_error."""


class _Header(ctypes.Structure):
    """The layout of clf_frame."""

    _fields_ = [(name, ctypes.c_uint64) for name in ("cursor", "limit", "error", "advice")]


# Slicing a pointer is several times quicker than `string_at`, but a null one can't be sliced.
_FROM_ADDRESS_1: Any = ctypes.cast(1, ctypes.POINTER(ctypes.c_char))


def read_bytes(address: int, size: int) -> bytes:
    return _FROM_ADDRESS_1[address - 1 : address - 1 + size] if size else b""


def read_text(address: int, size: int) -> str:
    return read_bytes(address, size).decode("utf-8", "replace")


def error_in(frame: int, status: int) -> Error:
    """The error of the last flat function that failed on the clf_frame at this address."""
    error = _Header.from_address(frame).error if frame else 0
    if not error:
        return Error(status, "", "", f"clframe failed with status {status}")
    code, command_status, *spans = _ERROR.unpack(read_bytes(error, _ERROR.size))
    name, call, message, log = map(read_text, spans[::2], spans[1::2])
    return Error(code, name, call, message, log, command_status)


@cache
def frame_owner(loaded: ctypes.CDLL) -> type[ctypes.c_uint64]:
    return with_finalizer(ctypes.c_uint64, loaded["clf_frame_release"])  # type: ignore[no-any-return]


class Stack:
    """A clf_frame, and room for a result. Only whoever took it from the pool may use it.

    A stack that is dropped instead of given back, as after an interrupt, returns to the runtime.
    """

    __slots__ = (
        "_base",
        "_library",
        "_limit",
        "_owner",
        "frame",
        "header",
        "result",
        "result_pointer",
    )

    RESULT_SIZE = 256

    def __init__(self, loaded: ctypes.CDLL) -> None:
        self._owner = frame_owner(loaded)()
        if loaded.clf_frame_acquire(ctypes.byref(self._owner)):
            raise MemoryError("no memory for a frame")
        self._library = loaded
        self.header = _Header.from_address(self._owner.value)
        self.frame = ctypes.byref(self.header)
        self._base, self._limit = self.header.cursor, self.header.limit
        room = (ctypes.c_uint64 * (self.RESULT_SIZE // 8))()
        self.result_pointer = ctypes.byref(room)
        self.result = memoryview(room).cast("B")

    def error(self, status: int) -> Error:
        """The error of the last flat function that failed on this stack."""
        return error_in(self._owner.value, status)

    def give_back(self) -> None:
        """Frees what the call has left in the frame, and returns the stack to the pool."""
        if self.header.limit == self._limit:
            self.header.cursor = self._base
        else:
            self._library.clf_frame_rewind(self.frame, ctypes.c_uint64(self._base))
        pool.append(self)


# There is a pool rather than a stack for each thread, because finalizers and signal handlers make
# calls in the middle of other calls. A deque needs no lock, so a forked child can't inherit one
# that is held.
pool: deque[Stack] = deque()
