"""Encodes a kernel's arguments as the type codes and 8-byte values that launch.h describes."""

from __future__ import annotations

import ctypes
import operator
import struct
from typing import Any, NamedTuple

from .._errors import UnfitError
from .._generated import abi_constants as abi
from .._host import address_of_bytes, holds_objects
from .._ids import Identified
from .._local import LocalMemory
from .._numbers import Scalar, Stored

_LANES = (2, 3, 4, 8, 16)
# The type code for each format letter of the `struct` module.
_TYPED = {
    "b": abi.CLF_ARG_CHAR,
    "B": abi.CLF_ARG_UCHAR,
    "h": abi.CLF_ARG_SHORT,
    "H": abi.CLF_ARG_USHORT,
    "i": abi.CLF_ARG_INT,
    "I": abi.CLF_ARG_UINT,
    "q": abi.CLF_ARG_LONG,
    "Q": abi.CLF_ARG_ULONG,
    "e": abi.CLF_ARG_HALF,
    "f": abi.CLF_ARG_FLOAT,
    "d": abi.CLF_ARG_DOUBLE,
}
_LARGEST_COUNT = (1 << (32 - abi.CLF_ARG_COUNT_SHIFT)) - 1


class Slot(NamedTuple):
    """How every value of one class is encoded."""

    type: int
    """A CLF_ARG_ code, with the count of lanes or bytes where it has one."""
    format: str
    """The `struct` format, in native mode, that packs a value into 8 bytes."""
    attribute: str = ""
    """The attribute of the value that is packed, or "" to pack the value itself."""


# Of the 64-bit letters, struct packs "n" and "N" fastest.
OBJECT = Slot(abi.CLF_ARG_OBJECT, "N", "_clf_id")
NULL = Slot(abi.CLF_ARG_NULL, "?7x")
_BARE: dict[type, Slot] = {
    int: Slot(abi.CLF_ARG_INTEGER, "n"),
    float: Slot(abi.CLF_ARG_REAL, "d"),
    type(None): NULL,
}


def _counted(code: int, count: int) -> int:
    if count > _LARGEST_COUNT:
        raise UnfitError(f"a struct of {count} bytes, which is too large")
    return code | count << abi.CLF_ARG_COUNT_SHIFT


def _typed(letter: str, attribute: str = "") -> Slot:
    return Slot(_TYPED[letter], f"{letter}{8 - struct.calcsize(letter)}x", attribute)


def _letter_of(view: memoryview) -> str | None:
    """The key of _TYPED for the elements of a view, if they are numbers in the host's order."""
    letter = view.format.lstrip("@=<")
    if letter in ("l", "L"):
        letter = {"l4": "i", "L4": "I", "l8": "q", "L8": "Q"}[f"{letter}{view.itemsize}"]
    return letter if letter in _TYPED else None


def _view_of(value: Any) -> memoryview | None:
    try:
        return memoryview(value)
    except (TypeError, ValueError, BufferError):
        return None


def slot_of(value: object) -> Slot | None:
    """The slot for a value's class, or None if the class alone does not decide the encoding."""
    kind = type(value)
    if kind in _BARE:
        return _BARE[kind]
    if isinstance(value, Identified):
        return OBJECT
    if isinstance(value, LocalMemory):
        return Slot(value._type, "N", "_count")
    if isinstance(value, Scalar):
        return _typed(value._letter)
    if isinstance(value, Stored):
        code = _TYPED[value._letter] if value._letter else abi.CLF_ARG_STRUCT
        return Slot(_counted(code, value._count), "N", "_address")
    is_ctypes = isinstance(value, ctypes._SimpleCData)
    if is_ctypes or (kind.__module__ == "numpy" and hasattr(kind, "__round__")):
        view = _view_of(value)
        letter = view is not None and view.ndim == 0 and _letter_of(view)
        return _typed(letter, "value" if is_ctypes else "") if letter else None
    if kind is not bool and isinstance(value, int | float):
        return _BARE[int if isinstance(value, int) else float]
    return None


def _described(value: object) -> str:
    name = type(value).__name__
    return f"{'an' if name[0] in 'aeioAEIO' or name == 'ndarray' else 'a'} {name}"


def _bare_vector(lanes: Any) -> tuple[int, bytes]:
    if len(lanes) not in _LANES:
        raise UnfitError(f"a tuple of {len(lanes)}, but a vector has 2, 3, 4, 8 or 16 numbers")
    numbers = []
    for lane in lanes:
        slot = slot_of(lane)
        if slot is None or slot is NULL or slot.attribute not in ("", "value"):
            raise UnfitError(f"a tuple that holds {_described(lane)}")
        number = lane.value if slot.attribute else lane
        numbers.append(float(number) if slot.format[0] in "efd" else operator.index(number))
    if any(isinstance(number, float) for number in numbers):
        code, letter = abi.CLF_ARG_REAL, "d"
    elif max(numbers) >= 1 << 63:
        code, letter = abi.CLF_ARG_UNSIGNED, "Q"
    else:
        code, letter = abi.CLF_ARG_INTEGER, "q"
    try:
        return _counted(code, len(lanes)), struct.pack(f"{len(lanes)}{letter}", *numbers)
    except (struct.error, OverflowError):
        raise UnfitError("a tuple of integers that no 64-bit type holds") from None


def _from_memory(value: Any) -> tuple[int, bytes]:
    """Encodes a NumPy or ctypes struct, an array with no dimensions, or a raw layer's vector."""
    view = _view_of(value)
    if view is None or holds_objects(view):
        raise UnfitError(_described(value))
    if view.ndim:
        raise UnfitError(
            f"{_described(value)}; copy it with queue.array_from or context.buffer_from"
        )
    if hasattr(value, "_lanes_"):
        element = _letter_of(memoryview(value.s)) or ""
        code = abi.CLF_ARG_HALF if "half" in type(value).__name__ else _TYPED[element]
        return _counted(code, value._lanes_), bytes(value)
    if isinstance(value, ctypes.Structure | ctypes.Union) or view.format.startswith("T{"):
        return _counted(abi.CLF_ARG_STRUCT, view.nbytes), view.tobytes()
    if view.format in ("Zf", "Zd"):
        return _counted(_TYPED[view.format[1]], 2), view.tobytes()
    letter = _letter_of(view)
    if letter is None:
        raise UnfitError(_described(value))
    return _TYPED[letter], view.tobytes()


def encode(value: Any, kept: list[object]) -> tuple[int, bytes]:
    """An argument's type code and 8 bytes. An UnfitError's text follows "got" in the message."""
    slot = slot_of(value)
    if slot is not None:
        packed = getattr(value, slot.attribute) if slot.attribute else value
        try:
            return slot.type, struct.pack(slot.format, packed)
        except (struct.error, OverflowError):
            if not 0 <= value < 1 << 64:
                raise UnfitError("an integer that no 64-bit type holds") from None
            return abi.CLF_ARG_UNSIGNED, struct.pack("Q", value)
    if type(value) is complex:
        value = (value.real, value.imag)
    code, data = _bare_vector(value) if isinstance(value, tuple) else _from_memory(value)
    if code <= abi.CLF_ARG_CODE_MASK:
        return code, data.ljust(8, b"\0")
    kept.append(data)
    return code, struct.pack("Q", address_of_bytes(data))
