"""The user's memory, reached through the buffer protocol without a copy."""

from __future__ import annotations

import ctypes

from . import _notifications
from ._errors import UnfitError, wrong_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol, TypeAlias

    from typing_extensions import Buffer

    class _Array(Protocol):
        """NumPy declares the buffer protocol only from Python 3.12."""

        @property
        def __array_interface__(self) -> Any: ...

    HostData: TypeAlias = "Buffer | _Array | Typed"

# Room for a Py_buffer, whose first word is the address.
_PyBuffer = ctypes.c_size_t * 16
_get_buffer = ctypes.pythonapi["PyObject_GetBuffer"]
_release_buffer = ctypes.pythonapi["PyBuffer_Release"]


class Viewable:
    """Memory of the runtime. A Python class can't have the buffer protocol before 3.12."""

    __slots__ = ()

    def view(self) -> memoryview:
        raise NotImplementedError


class Typed:
    """A value of an OpenCL C type, which serves as read-only memory.

    It lacks the buffer protocol on purpose: NumPy would take it for an array of bytes.
    """

    __slots__ = ()

    def __bytes__(self) -> bytes:
        raise NotImplementedError


def address_of_bytes(data: bytes) -> int:
    return ctypes.c_size_t.from_buffer(ctypes.c_char_p(data)).value


def _address_of(view: memoryview) -> int:
    if view.nbytes and not view.readonly:
        return ctypes.addressof(ctypes.c_char.from_buffer(view))
    buffer = _PyBuffer()
    _get_buffer(ctypes.py_object(view), buffer, 0)
    address: int = buffer[0]
    _release_buffer(buffer)
    return address


def holds_objects(view: memoryview) -> bool:
    # The names of a struct's fields stand between colons.
    return "O" in view.format and "O" in "".join(view.format.split(":")[::2])


def plain_view(value: Any) -> memoryview:
    """A new view, which holds the export: while it lives the memory can't move or be resized."""
    if isinstance(value, Typed):
        return memoryview(bytes(value))
    try:
        view = value.view() if isinstance(value, Viewable) else memoryview(value)
    except TypeError:
        raise wrong_type("memory, such as a NumPy array, bytes or a Float4", value) from None
    except (BufferError, ValueError) as failure:
        raise UnfitError(f"the {type(value).__name__} gives no plain memory: {failure}") from None
    if holds_objects(view):
        view.release()
        raise UnfitError("the array holds Python objects, not plain data")
    return view


class Export(_notifications.Entry):
    """One contiguous run of bytes, valid while this object lives."""

    __slots__ = ("_view", "address", "size")

    def __init__(self, value: object, writable: bool) -> None:
        view = plain_view(value)
        if not view.c_contiguous and view.nbytes:
            problem = (
                f"the memory is not C-contiguous (shape {view.shape}, strides {view.strides}); "
                "use a contiguous array, such as numpy.ascontiguousarray gives"
            )
        elif writable and view.readonly:
            problem = f"the {type(value).__name__} is read-only, and this call writes to it"
        else:
            self._view = view
            self.size = view.nbytes
            self.address = _address_of(view if view.nbytes else memoryview(b""))
            return
        view.release()
        raise UnfitError(problem)


def let_go_within(address: int, size: int) -> None:
    """Drops the held exports of a range that the runtime itself keeps for its commands."""
    for token, entry in _notifications.entries.copy().items():
        if isinstance(entry, Export) and address <= entry.address < address + size:
            _notifications.forget(token)
