"""The frame stacks that calls borrow."""

from __future__ import annotations

import ctypes
import struct
from collections import deque

from ._errors import Error
from ._library import library

_ERROR = struct.Struct("ii8Q")


class _Header(ctypes.Structure):
    """clf_frame."""

    _fields_ = [(name, ctypes.c_uint64) for name in ("cursor", "limit", "error", "advice")]


def read_bytes(address: int, size: int) -> bytes:
    return ctypes.string_at(address, size) if size else b""


def read_text(address: int, size: int) -> str:
    return read_bytes(address, size).decode(errors="replace")


class Stack:
    """A clf_frame, and room for a result. Only whoever took it from the pool may use it."""

    __slots__ = ("_base", "_library", "frame", "header", "result", "result_pointer", "words")

    RESULT_SIZE = 256

    def __init__(self, loaded: ctypes.CDLL) -> None:
        address = ctypes.c_uint64()
        if loaded.clf_frame_acquire(ctypes.byref(address)):
            raise MemoryError("no memory for a frame")
        self._library = loaded
        self.header = _Header.from_address(address.value)
        self.frame = ctypes.byref(self.header)
        self._base = self.header.cursor
        room = (ctypes.c_uint64 * (self.RESULT_SIZE // 8))()
        self.result_pointer = ctypes.byref(room)
        self.result = memoryview(room).cast("B")
        self.words = self.result.cast("Q")

    def __del__(self) -> None:
        if hasattr(self, "frame"):
            self._library.clf_frame_release(self.frame)

    def error(self, status: int) -> Error:
        """Why the last operation failed."""
        if not self.header.error:
            return Error(status, "", "", f"clframe failed with status {status}")
        code, command_status, *spans = _ERROR.unpack(read_bytes(self.header.error, _ERROR.size))
        name, call, message, log = map(read_text, spans[::2], spans[1::2])
        return Error(code, name, call, message, log, command_status)

    def give_back(self) -> None:
        if self.header.cursor != self._base:
            self._library.clf_frame_rewind(self.frame, ctypes.c_uint64(self._base))
        pool.append(self)


# A pool rather than a stack for each thread: finalizers and signal handlers make calls in the
# middle of others. It needs no lock, which a forked child could inherit locked.
pool: deque[Stack] = deque()


def take() -> Stack:
    try:
        return pool.pop()
    except IndexError:
        pass
    return Stack(library())
