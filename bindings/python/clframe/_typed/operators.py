"""Python's operators and NumPy's ufuncs on device arrays. The runtime has the rules for types."""

from __future__ import annotations

import struct
from typing import Any

from .._errors import UnfitError, refusal
from .._generated import abi_constants as abi
from .._ids import classes
from .._numbers import Vector
from .._packed import internal_makers, make, makers
from . import host
from .algorithms import encode_operand
from .arrays import is_array

_FUNCTION = "clf_device_array_arithmetic"
_UFUNCS = {
    name.lower(): getattr(abi, f"CLF_ARITHMETIC_{name}")
    for name in (
        *("ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "FLOOR_DIVIDE", "REMAINDER", "POWER"),
        *("NEGATIVE", "ABSOLUTE"),
    )
}
_USUAL_OPERANDS = {classes[abi.CLF_KIND_DEVICE_ARRAY], float, int}
_pack = struct.Struct("NN8sN8sN").pack


def _is_operand(value: Any) -> bool:
    """Whether the value is a device array, one number, or a vector such as a Float4."""
    if isinstance(value, int | float | complex | Vector) or is_array(value):
        return True
    # A subclass of ndarray, such as a masked array, has a meaning that its number would lose.
    return type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0


def _unsupported(value: object) -> Any:
    """Refuses host data, and leaves any other operand to its own class."""
    if host.is_ndarray(value) or isinstance(value, list | tuple):
        raise TypeError(
            f"an operand is a DeviceArray, a number or a vector such as Float4, not "
            f"{type(value).__name__}; "
            "copy it with queue.array_from, or read the device's array"
        )
    return NotImplemented


def binary(operation: int, left: object, right: object, out: Any = None) -> Any:
    """Runs an operation, into `out` if that is given. A unary one ignores `right`."""
    for operand in (left, right):
        if type(operand) not in _USUAL_OPERANDS and not _is_operand(operand):
            return _unsupported(operand)
    kept: list[object] = []
    try:
        left_type, left_word = encode_operand(left, kept)
        right_type, right_word = encode_operand(right, kept)
    except UnfitError as failure:
        raise refusal("CLF_INVALID_ARGUMENT", _FUNCTION, f"an operand is {failure}") from None
    out_id = 0 if out is None else out._clf_id
    record = _pack(operation, left_type, left_word, right_type, right_word, out_id)
    if out is None:
        return make(makers[_FUNCTION], record, True)
    make(internal_makers[_FUNCTION], record)
    return out


def refuse_comparison(other: object) -> Any:
    if not _is_operand(other):
        return NotImplemented  # An ndarray then reads the array, and compares the elements.
    raise TypeError(
        "<, <=, > and >= do not compare a DeviceArray's elements; use an expression, as in "
        'x.select("x > 0") or queue.elementwise("x > 0", x=x, dtype=bool)'
    )


def needs_numpy(options: dict[str, Any]) -> bool:
    """Whether a reduction has options beyond the defaults that numpy.sum and the like pass on."""
    return any(
        value is not None or name not in ("axis", "dtype", "out") for name, value in options.items()
    )


def on_host(value: Any) -> Any:
    return value.read() if is_array(value) else value


def apply_ufunc(ufunc: Any, method: str, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Runs one of the operators on the device, and any other ufunc on copies in host memory."""
    outputs = options.get("out", ())
    operation = _UFUNCS.get(ufunc.__name__) if method == "__call__" else None
    is_plain = options.keys() <= {"out"} and all(map(is_array, outputs))
    if operation and is_plain and all(map(_is_operand, inputs)):
        return binary(operation, inputs[0], inputs[-1], *outputs)
    if any(map(is_array, inputs[:1] if method == "at" else outputs)):
        raise TypeError(
            f"numpy.{ufunc.__name__} can't write to a DeviceArray here; use queue.elementwise"
        )
    options = {name: on_host(value) for name, value in options.items()}
    return getattr(ufunc, method)(*map(on_host, inputs), **options)
