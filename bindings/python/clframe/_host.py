"""The user's memory, reached through the buffer protocol without a copy."""

from __future__ import annotations

import ctypes
import gc

from . import _notifications
from ._errors import UnfitError, wrong_type
from ._interpreter import with_finalizer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol, TypeAlias

    from typing_extensions import Buffer

    class _Array(Protocol):
        """NumPy declares the buffer protocol only from Python 3.12."""

        @property
        def __array_interface__(self) -> Any: ...

    HostData: TypeAlias = "Buffer | _Array | Typed"

# This is room for a Py_buffer, whose first word is the address.
_PyBuffer = with_finalizer(ctypes.c_size_t * 16, ctypes.pythonapi["PyBuffer_Release"])
_get_buffer = ctypes.pythonapi["PyObject_GetBuffer"]
_LONGEST_CHAIN_OF_VIEWS = 64


class Viewable:
    """Memory of the runtime. It has `view`, since a class can't export a buffer before 3.12."""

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


# In CPython an object's `id` is its address, and the contents of bytes end the object.
BYTES_OFFSET = bytes.__basicsize__ - 1
# This fails for memory that is read-only or not C-contiguous.
start_of = (ctypes.c_char * 0).from_buffer


def address_of_bytes(data: bytes) -> int:
    return id(data) + BYTES_OFFSET


def address_of(view: memoryview) -> int:
    """The address of contiguous memory. It is not null, even if the memory is empty."""
    if not view.nbytes:
        return address_of_bytes(b"")
    if not view.readonly:
        return ctypes.addressof(start_of(view))
    buffer = _PyBuffer()
    _get_buffer(ctypes.py_object(view), buffer, 0)
    address: int = buffer[0]
    return address


def holds_objects(view: memoryview) -> bool:
    """Whether the memory has pointers to Python objects, which no device may read or write."""
    # In a format, the names of a struct's fields stand between colons.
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


def _viewed_by(holder: Any) -> Any:
    """The object whose memory a memoryview, a NumPy array or a ctypes value shows, if any."""
    if isinstance(holder, memoryview):
        return holder.obj
    if type(holder).__name__ == "_buffer_wrapper":  # Python 3.12 wraps what `__buffer__` gives.
        held = gc.get_referents(holder)
    elif isinstance(holder, ctypes.Array | ctypes.Structure):
        held = list((holder._objects or {}).values())
    else:
        return getattr(holder, "base", None)
    return next((item for item in held if isinstance(item, memoryview)), None)


def contiguous_view(value: object, writable: bool) -> memoryview:
    """As `plain_view`, for memory that a call uses where it is."""
    view = plain_view(value)
    if not view.c_contiguous and view.nbytes:
        problem = (
            f"the memory is not C-contiguous (shape {view.shape}, strides {view.strides}); "
            "use a contiguous array, such as numpy.ascontiguousarray gives"
        )
    elif writable and view.readonly:
        problem = f"the {type(value).__name__} is read-only, and this call writes to it"
    else:
        return view
    view.release()
    raise UnfitError(problem)


def _has_lease(view: memoryview, lease: object) -> bool:
    """Whether the memory is part of a view of the runtime's memory that holds the lease."""
    holder: Any = view
    for _ in range(_LONGEST_CHAIN_OF_VIEWS):
        if isinstance(holder, ctypes.Array) and getattr(holder, "lease", view) is lease:
            return 0 <= address_of(view) - ctypes.addressof(holder) <= len(holder) - view.nbytes
        if (holder := _viewed_by(holder)) is None:
            break
    return False


def end_loans_of(lease: object) -> None:
    """Lets go of the lent views that hold a lease.

    An address would not identify them. Two mappings can have one address, and so can a mapping and
    the array that its buffer uses.
    """
    for token, entry in _notifications.entries.copy().items():
        if isinstance(entry, memoryview) and _has_lease(entry, lease):
            _notifications.forget(token)
