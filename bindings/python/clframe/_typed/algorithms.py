"""The codecs of the algorithms' generated methods, and the two calls that are written by hand."""

from __future__ import annotations

import ctypes
import os
import struct
from functools import lru_cache
from typing import Any

from .. import _codecs as c
from .._call import allocate
from .._codecs.scalars import Scalar
from .._elements import BOOL, Complex, Element, by_code, element_of, loaded_numpy, shape_of
from .._errors import UnfitError
from .._generated import abi_constants as abi
from .._host import BYTES_OFFSET, address_of_bytes
from .._ids import Identified
from .._launch.arguments import encode
from .arrays import is_array
from .reporting import reported_as

_DISTRIBUTIONS = {"uniform": abi.CLF_RANDOM_UNIFORM, "normal": abi.CLF_RANDOM_NORMAL}
_REALS = (abi.CLF_ARG_HALF, abi.CLF_ARG_FLOAT, abi.CLF_ARG_DOUBLE)
_pack_word = struct.Struct("N").pack
_pack_code = struct.Struct("I").pack
_pack_integer = struct.Struct("n").pack
_pack_real = struct.Struct("d").pack
_pack_operands = struct.Struct("NNNN").pack
_OBJECT_CODE = _pack_code(abi.CLF_ARG_OBJECT)


def _as_result(element: Element, value: Any) -> Any:
    """A number as NumPy's scalar of its type, if the user has imported NumPy."""
    if element.lanes or element.is_struct or not loaded_numpy():
        return value
    return element.dtype.type(value)


class _Number(c.Codec):
    """Reads a clf_number."""

    _layout = struct.Struct("Nndd")
    size = _layout.size

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        code, integer, real, imaginary = self._layout.unpack_from(data, offset)
        element = by_code[code]
        if code in _REALS:
            return _as_result(element, real)
        if isinstance(element, Complex):
            return _as_result(element, complex(real, imaginary))
        if code == abi.CLF_ARG_ULONG:
            integer %= 1 << 64
        return _as_result(element, bool(integer) if element is BOOL else integer)


class OneElement(c.Codec):
    """Reads the bytes of one element of an array's type."""

    size = c.BYTES.size

    def __init__(self, array: Any) -> None:
        self._element: Element = array._layout[0]

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        (value,) = self._element.unpack(c.BYTES.read(data, offset))
        return _as_result(self._element, value)


class _Dtype(Scalar):
    def encode(self, value: Any) -> int:
        return element_of(value).code


def encode_operand(value: Any, kept: list[object]) -> tuple[int, bytes]:
    """An operand's type code and 8 bytes. An UnfitError's text follows "got" in the message."""
    if isinstance(value, Identified):
        return abi.CLF_ARG_OBJECT, _pack_word(value._clf_id)
    if type(value) is float:
        return abi.CLF_ARG_REAL, _pack_real(value)
    if type(value) is int and -(1 << 63) <= value < 1 << 63:
        return abi.CLF_ARG_INTEGER, _pack_integer(value)
    # Kernels take neither bools nor complex numbers as such, so `encode` does not know them.
    is_single = getattr(value, "ndim", None) == 0
    kind = value.dtype.kind if is_single and hasattr(value, "dtype") else ""
    if type(value) is bool or kind == "b":
        return abi.CLF_ELEMENT_BOOL, _pack_word(bool(value))
    if isinstance(value, complex) or kind == "c":
        element = element_of(value.dtype if kind else complex)
        kept.append(parts := element.pack([complex(value)]))
        code = element.code if kind else abi.CLF_OPERAND_COMPLEX
        return code, _pack_word(address_of_bytes(parts))
    if value is None:
        raise UnfitError("None")
    return encode(value, kept)


@lru_cache(maxsize=256)
def _names(*names: str) -> tuple[int, list[object]]:
    """The address of a list of clf_text, and all the memory that the list needs."""
    kept: list[object] = []
    kept.append(texts := c.TEXT.write_all(names, kept))
    return address_of_bytes(texts), kept


class _Operands(c.Codec):
    """Writes the four words that stand for a dictionary of arrays and values."""

    def write(self, value: dict[str, object], kept: list[object]) -> bytes:
        names, types, values = _names(*value), b"", b""
        for name, operand in value.items():
            if isinstance(operand, Identified):
                types += _OBJECT_CODE
                values += _pack_word(operand._clf_id)
                continue
            try:
                code, word = encode_operand(operand, kept)
            except UnfitError as failure:
                raise UnfitError(f"for {name}, got {failure}") from None
            types += _pack_code(code)
            values += word
        kept += names, types, values
        return _pack_operands(
            names[0], id(types) + BYTES_OFFSET, id(values) + BYTES_OFFSET, len(value)
        )


class _Pair(c.Codec):
    """Reads a clf_sorted_pairs."""

    size = 2 * c.OBJECT.size

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        return c.OBJECT.read(data, offset), c.OBJECT.read(data, offset + c.OBJECT.size)


NUMBER = _Number()
DTYPE = _Dtype(ctypes.c_uint64)
OPERANDS = _Operands()


def sorted_pairs(keys: Identified, values: object) -> Any:
    return allocate("clf_device_array_sorted_with", _Pair(), keys, values=(c.OBJECT, values))


@reported_as("CommandQueue.random")
def random(
    queue: Identified,
    shape: Any,
    dtype: object,
    distribution: str,
    seed: int | None,
    stream: int,
    counter: int,
    out: Any,
) -> Any:
    if is_array(shape) and out is None:
        shape, out = None, shape
    if is_array(out):
        shape = out.shape if shape is None else shape
        dtype = out._layout[0] if dtype is None else dtype
    if distribution not in _DISTRIBUTIONS:
        raise UnfitError(f'the distribution is "uniform" or "normal", not {distribution!r}')
    return allocate(
        *("clf_command_queue_random", c.OBJECT, queue),
        dtype=(DTYPE, "float32" if dtype is None else dtype),
        shape=(c.list_of(c.SIZE), shape_of(shape)),
        distribution=(c.U32, _DISTRIBUTIONS[distribution]),
        seed=(c.U64, int.from_bytes(os.urandom(8), "little") if seed is None else seed),
        stream=(c.U64, stream),
        counter=(c.U64, counter),
        out=(c.OBJECT.or_none, out),
    )
