"""Frames, for callers of the flat ABI."""

from __future__ import annotations

import ctypes
from typing import Any, TypeVar

from ._errors import refusal
from ._generated import abi_functions, abi_types
from ._layout import alignment_of
from ._library import take_stack
from ._stack import Stack

_Data = TypeVar("_Data")


class Frame:
    """A scope of scratch memory, and the first argument of flat functions.

    It is for one thread at a time. Its memory, and the results that calls place in it, are valid
    until it closes.
    """

    __module__ = "clframe.abi"

    def __init__(self, parent: Frame | None = None) -> None:
        """Opens a frame, inside `parent` if that is given."""
        self._stack: Stack = parent._innermost() if parent else take_stack()
        self._pointer: Any = ctypes.cast(self._stack.frame, ctypes.POINTER(abi_types.clf_frame))
        self._parent = parent
        self._has_child = self._is_closed = False
        self._mark = ctypes.c_uint64()
        self.check(abi_functions.clf_frame_open(self._pointer, ctypes.byref(self._mark)))
        if parent:
            parent._has_child = True

    def _innermost(self) -> Stack:
        if self._is_closed:
            raise refusal("CLF_FRAME_ORDER", "Frame", "the frame is closed")
        if self._has_child:
            raise refusal("CLF_FRAME_ORDER", "Frame", "a frame inside this one is still open")
        return self._stack

    @property
    def _as_parameter_(self) -> Any:
        self._innermost()
        return self._pointer

    def check(self, status: int) -> None:
        """Raises the error of a flat function that was given this frame, if it failed."""
        if status:
            raise self._innermost().error(status)

    def allocate(self, size: int, alignment: int = 8) -> int:
        """The address of uninitialised memory. The alignment is a power of two."""
        self._innermost()
        if not (0 <= size < 1 << 64 and 0 <= alignment < 1 << 64):
            reason = f"size {size} or alignment {alignment} is out of range"
            raise refusal("CLF_INVALID_ARGUMENT", "Frame.allocate", reason)
        address = ctypes.c_void_p()
        self.check(abi_functions.clf_frame_allocate(self, size, alignment, ctypes.byref(address)))
        return address.value or 0

    def new(self, kind: type[_Data]) -> _Data:
        """A zeroed value of a ctypes type. It must not be used once the frame has closed."""
        ctype: Any = kind
        address = self.allocate(ctypes.sizeof(ctype), alignment_of(ctype))
        ctypes.memset(address, 0, ctypes.sizeof(ctype))
        value: _Data = ctype.from_address(address)
        return value

    def close(self) -> None:
        """Frees the frame's memory. It may be repeated, but frames close from the inside out."""
        if self._is_closed:
            return
        self._innermost()
        self.check(abi_functions.clf_frame_close(self, self._mark.value))
        self._is_closed = True
        if self._parent:
            self._parent._has_child = False
        else:
            self._stack.give_back()

    def __enter__(self) -> Frame:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
