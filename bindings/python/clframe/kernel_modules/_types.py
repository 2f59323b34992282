"""The bases of generated structs, unions and enums, whose layouts clang has computed."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn, TypeVar

from .._elements import foreign_code
from .._enums import Enumeration
from .._errors import Error
from .._numbers import Scalar, Vector
from .._structs import Struct, _convert, _dtype_of, _read, _size_of, _StructType

if TYPE_CHECKING:
    from typing_extensions import Self

_Enum = TypeVar("_Enum", bound="type[Enum]")


class Enum(Enumeration):
    """An enum of OpenCL C. Calling the class with any integer gives a value, named or not."""


_numbers: dict[type, Any] = {}


def stored_as(number: type[Scalar]) -> Callable[[_Enum], _Enum]:
    """Tells the scalar type that an enum has on the device."""

    def register(kind: _Enum) -> _Enum:
        _numbers[kind] = number
        return kind

    return register


def storage_of(kind: Any) -> Any:
    """An enum's scalar type, and any other type as it is."""
    return _numbers.get(kind, kind)


def converted(kind: Any, value: Any) -> Any:
    """The value as an instance of the kind's storage. Raises a TypeError or an Error if unfit."""
    if kind in _numbers:
        is_named = type(value) is int and value in kind.__members__.values()
        if not isinstance(value, kind) and not is_named:
            raise TypeError(f"expected a {kind.__name__}, got {value!r}")
        return _numbers[kind](value)
    if issubclass(kind, Vector) and not isinstance(value, kind):
        if isinstance(value, complex) or "complex" in type(value).__name__:
            value = (value.real, value.imag)
        elif not hasattr(value, "__len__") or isinstance(value, str | bytes):
            raise TypeError(f"expected a {kind.__name__} or a tuple, got {type(value).__name__}")
    if issubclass(kind, Record) and hasattr(value, "tobytes") and value.dtype == kind.dtype:
        return kind.from_bytes(value.tobytes()) if value.ndim == 0 else _convert(kind, value)
    return _convert(kind, value)


class _Field(NamedTuple):
    name: str
    offset: int
    kind: Any
    lengths: tuple[int, ...]

    def _items(self, offset: int, lengths: tuple[int, ...]) -> range:
        stride = _size_of(storage_of(self.kind)) * math.prod(lengths[1:])
        return range(offset, offset + stride * lengths[0], stride)

    def read(self, data: bytes, offset: int, lengths: tuple[int, ...]) -> Any:
        if lengths:
            return tuple(self.read(data, at, lengths[1:]) for at in self._items(offset, lengths))
        value = _read(storage_of(self.kind), data, offset)
        return self.kind(int(value)) if self.kind in _numbers else value

    def write(self, data: bytearray, offset: int, lengths: tuple[int, ...], value: Any) -> None:
        if not lengths:
            packed = bytes(converted(self.kind, value))
            data[offset : offset + len(packed)] = packed
            return
        items = list(value)
        if len(items) != lengths[0]:
            raise TypeError(f"expected {lengths[0]} elements, got {len(items)}")
        for at, item in zip(self._items(offset, lengths), items, strict=True):
            self.write(data, at, lengths[1:], item)


def field(name: str, offset: int, kind: type, *lengths: int) -> _Field:
    """A field at this offset in bytes. It is an array if it has lengths, outermost first."""
    return _Field(name, offset, kind, lengths)


class _RecordType(_StructType):
    _placed: tuple[_Field, ...]

    @property
    def offsets(cls) -> dict[str, int]:
        """In bytes, by the name of each field."""
        return {each.name: each.offset for each in cls._placed}

    @property
    def dtype(cls) -> Any:
        """The layout in a form that NumPy takes for a dtype."""
        return {
            "names": [each.name for each in cls._placed],
            "formats": [_dtype_of(storage_of(each.kind), each.lengths) for each in cls._placed],
            "offsets": [each.offset for each in cls._placed],
            "itemsize": cls._size,
        }

    @property
    def declaration(cls) -> NoReturn:
        raise AttributeError(f"{cls.__name__} is declared by the file that it was generated from")


class Record(Struct, metaclass=_RecordType):
    """An immutable struct or union. Its fields are read from its bytes, so they may overlap."""

    _placed: ClassVar[tuple[_Field, ...]] = ()

    @classmethod
    def _lay_out(cls, size: int = 0, alignment: int = 1, fields: tuple[_Field, ...] = ()) -> None:
        if size:  # This class has no layout, and a user's subclass inherits one.
            cls._placed, cls._size, cls._count, cls._alignment = fields, size, size, alignment
            cls._type = foreign_code([cls.__name__], (fields, size), size)

    def __init__(self, /, *values: object) -> None:
        """Takes a value for each field, or None to leave its bytes zero."""
        data = bytearray(self._size)
        written: list[tuple[range, str]] = []
        for each, value in zip(self._placed, values, strict=True):
            if value is None:
                continue
            name = f"{type(self).__name__}.{each.name}"
            size = _size_of(storage_of(each.kind)) * math.prod(each.lengths)
            for other, other_name in written:
                if each.offset < other.stop and other.start < each.offset + size:
                    raise TypeError(f"{name} shares its bytes with {other_name}: give only one")
            written.append((range(each.offset, each.offset + size), each.name))
            try:
                each.write(data, each.offset, each.lengths, value)
            except TypeError as failure:
                raise TypeError(f"{name}: {failure}") from None
            except Error as error:
                error.message = f"{name}: {error.message}"
                raise
        self._hold(bytes(data))

    def _hold(self, data: bytes) -> None:
        self._store(data)
        for each in self._placed:
            self.__dict__[each.name] = each.read(data, each.offset, each.lengths)

    @classmethod
    def _of_bytes(cls, data: bytes) -> Self:
        self = object.__new__(cls)
        self._hold(data)
        return self

    def _values(self) -> tuple[object, ...]:
        return tuple(self.__dict__[each.name] for each in self._placed)

    def __reduce__(self) -> tuple[Any, tuple[object, ...]]:
        return type(self).from_bytes, (self._bytes,)

    def __repr__(self) -> str:
        fields = ", ".join(f"{each.name}={self.__dict__[each.name]!r}" for each in self._placed)
        return f"{type(self).__name__}({fields})"
