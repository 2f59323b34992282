"""Codecs of the values that are passed as one number."""

from __future__ import annotations

import ctypes
import operator
import struct
from array import array
from functools import cache

from .. import _ids
from .._errors import UnfitError, wrong_type
from .._generated.abi_constants import CLF_WHOLE
from .._version import Version
from .base import Codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .base import Arguments

_ENUMERATIONS = "clframe._generated.enums"


class Scalar(Codec):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        self._struct = struct.Struct(ctype._type_)
        self.size = self._struct.size

    def encode(self, value: Any) -> float:
        """The number that stands for a value, which is in the type's range."""
        raise NotImplementedError

    def decode(self, number: Any) -> Any:
        return number

    def add(self, value: Any, arguments: Arguments) -> None:
        arguments.values.append(self.ctype(self.encode(value)))

    def write(self, value: Any, kept: list[object]) -> bytes:
        kept.append(value)
        return self._struct.pack(self.encode(value))

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        return self.decode(self._struct.unpack_from(data, offset)[0])

    def write_word(self, value: Any) -> bytes:
        """The form that a value has in a property list."""
        number = self.encode(value)
        if isinstance(number, int):
            return number.to_bytes(8, "little", signed=number < 0)
        return self._struct.pack(number).ljust(8, b"\0")


class Integer(Scalar):
    def __init__(self, ctype: Any, highest: int | None = None) -> None:
        super().__init__(ctype)
        count = 1 << (8 * self.size)
        self._lowest = -count // 2 if ctype(-1).value < 0 else 0
        self._highest = self._lowest + count - 1 if highest is None else highest

    def encode(self, value: Any) -> int:
        number = operator.index(value)
        if not self._lowest <= number <= self._highest:
            raise UnfitError(f"{number} is outside the range {self._lowest} to {self._highest}")
        return number


class Real(Scalar):
    def encode(self, value: Any) -> float:
        if not hasattr(value, "__float__"):
            raise wrong_type("a number", value)
        try:
            struct.pack("<" + self._struct.format, float(value))
        except OverflowError:
            raise UnfitError(f"{value} is too large for {self.size * 8} bits") from None
        return float(value)


class _Boolean(Scalar):
    def encode(self, value: Any) -> int:
        if value not in (False, True):
            raise wrong_type("a bool", value)
        return int(value)

    def decode(self, number: int) -> bool:
        return number != 0


class _Size(Integer):
    def encode(self, value: Any) -> int:
        if type(value) is int and 0 <= value <= self._highest:
            return value
        # Swapped flags and size would otherwise make a buffer of a few bytes.
        if type(value).__module__ == _ENUMERATIONS:
            raise wrong_type("a size", value)
        return super().encode(value)

    def write_all(self, values: tuple[Any, ...], kept: list[object]) -> bytes:
        return array("Q", map(self.encode, values)).tobytes()


class _Extent(_Size):
    absent = (ctypes.c_uint64(CLF_WHOLE),)


class _Version(Scalar):
    def encode(self, value: Any) -> int:
        if not isinstance(value, tuple):
            raise wrong_type("a Version", value)
        major, minor, patch = Version(*value)
        if not (0 <= major < 1024 and 0 <= minor < 1024 and 0 <= patch < 4096):
            raise UnfitError(f"{value} is outside the range 0.0.0 to 1023.1023.4095")
        return major << 22 | minor << 12 | patch

    def decode(self, number: int) -> Version:
        return Version(number >> 22, number >> 12 & 0x3FF, number & 0xFFF)


class _Object(Scalar):
    """Any clframe object. The runtime checks that it is of the class that the parameter needs."""

    def encode(self, value: Any) -> int:
        if not isinstance(value, _ids.Identified):
            raise wrong_type("a clframe object", value)
        return value._clf_id

    def decode(self, number: int) -> _ids.Identified | None:
        return _ids.adopt(_ids.object_owner()(number)) if number else None


class _OwnedId(Scalar):
    """A new id as a result, which is given as its owner instead of as a new object."""

    def __init__(self, owner_type: Callable[[], type[ctypes.c_uint64]]) -> None:
        super().__init__(ctypes.c_uint64)
        self._owner_type = owner_type

    def decode(self, number: int) -> ctypes.c_uint64:
        return self._owner_type()(number)


class Members(dict[int, "Any"]):
    """The values of flags or of an enumeration, by number. Calling their class is much slower."""

    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __missing__(self, number: int) -> Any:
        from .._generated import enums

        self[number] = member = getattr(enums, self._name)(number)
        return member


class _Enumeration(Integer):
    """Flags or an enumeration. Their classes are slow to load, so encoding goes by name."""

    def __init__(self, name: str, number: Integer) -> None:
        super().__init__(number.ctype)
        self._name = name
        self._members = Members(name)
        self._accepted: type = int
        """The enumeration's class, once one of its values has been seen."""

    def encode(self, value: Any) -> int:
        kind = type(value)
        if kind is self._accepted and self._lowest <= value <= self._highest:
            return value  # type: ignore[no-any-return]
        if kind.__module__ == _ENUMERATIONS:
            if kind.__name__ != self._name:
                raise wrong_type(self._name, value)
            self._accepted = kind
        return super().encode(value)

    def decode(self, number: int) -> Any:
        return self._members[number]


enumeration = cache(_Enumeration)

I8, U8 = Integer(ctypes.c_int8), Integer(ctypes.c_uint8)
I16, U16 = Integer(ctypes.c_int16), Integer(ctypes.c_uint16)
I32, U32 = Integer(ctypes.c_int32), Integer(ctypes.c_uint32)
I64, U64 = Integer(ctypes.c_int64), Integer(ctypes.c_uint64)
F32, F64 = Real(ctypes.c_float), Real(ctypes.c_double)
BOOLEAN = _Boolean(ctypes.c_uint32)
SIZE = _Size(ctypes.c_uint64)
EXTENT = _Extent(ctypes.c_uint64, highest=CLF_WHOLE - 1)
VERSION = _Version(ctypes.c_uint32)
OBJECT = _Object(ctypes.c_uint64)
OBJECT_ID = _OwnedId(_ids.object_owner)
INTERNAL_ID = _OwnedId(_ids.internal_owner)
