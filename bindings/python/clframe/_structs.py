"""Structs that are declared once in Python, and laid out as OpenCL C does."""

from __future__ import annotations

import struct
import typing
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple

from ._call import call
from ._codecs import BOOLEAN, TEXT, U64, Codec, list_of
from ._errors import Error, UnfitError
from ._generated import abi_constants
from ._host import plain_view
from ._numbers import Scalar, Stored, Vector, unfit

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._host import HostData


class _Layout(Codec):
    """Reads a clf_struct_layout as its type, size, alignment and offsets."""

    size = 40

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        return *struct.unpack_from("QQQ", data, offset), list_of(U64).read(data, offset + 24)


def _ask_runtime(function: str, result: Codec, /, **parameters: tuple[Codec, Any]) -> Any:
    """A struct that libclframe refuses is a mistake in a class statement, and so a TypeError."""
    try:
        return call(function, result, None, **parameters)
    except Error as error:
        if error.name != "CLF_INVALID_ARGUMENT":
            raise
        raise TypeError(error.message) from None


def _type_of(kind: Any) -> int:
    """The number by which clf_struct_define knows a type."""
    if issubclass(kind, Struct):
        return int(kind._type)
    if issubclass(kind, Vector):
        return _type_of(kind._element) | int(kind._count) << abi_constants.CLF_ARG_COUNT_SHIFT
    ours = next(base for base in kind.__mro__ if base.__module__ == "clframe._types")
    return int(getattr(abi_constants, f"CLF_ARG_{ours.__name__.upper()}"))


def _size_of(kind: Any) -> int:
    return struct.calcsize(kind._letter) if issubclass(kind, Scalar) else int(kind._size)


def _dtype_of(kind: Any, lengths: tuple[int, ...]) -> object:
    if issubclass(kind, Struct):
        return (kind.dtype, lengths) if lengths else kind.dtype
    if issubclass(kind, Vector):
        # NumPy has no gaps between an array's elements, so there a 3-vector shows its padding.
        lengths += (4 if kind._count == 3 and lengths else kind._count,)
    return ("<" + kind._letter, lengths) if lengths else "<" + kind._letter


def _convert(kind: Any, value: Any) -> Any:
    if isinstance(value, kind):
        return value
    if issubclass(kind, Struct):
        raise TypeError(f"expected a {kind.__name__}, got {type(value).__name__}")
    return kind(value)


def _read(kind: Any, data: bytes, offset: int) -> Any:
    if issubclass(kind, Struct):
        return kind.from_bytes(data, offset)
    count = kind._count if issubclass(kind, Vector) else 1
    return kind(*struct.unpack_from(f"<{count}{kind._letter}", data, offset))


class _Field(NamedTuple):
    name: str
    kind: Any
    length: int | None
    """Of an array."""
    offset: int

    def convert(self, value: Any) -> Any:
        if self.length is None:
            return self.kind() if value is None else _convert(self.kind, value)
        if value is None:
            return (self.kind(),) * self.length
        items = tuple(_convert(self.kind, item) for item in value)
        if len(items) != self.length:
            raise TypeError(f"expected {self.length} elements, got {len(items)}")
        return items

    def read(self, data: bytes) -> Any:
        size = _size_of(self.kind)
        items = [_read(self.kind, data, self.offset + i * size) for i in range(self.length or 1)]
        return items if self.length else items[0]


def _element_and_length(name: str, hint: Any) -> tuple[Any, int | None]:
    length = None
    if typing.get_origin(hint) is Annotated:
        sequence, length, *_ = typing.get_args(hint)
        hint = next(iter(typing.get_args(sequence)), None)
    is_known = isinstance(hint, type) and issubclass(hint, Scalar | Stored)
    # The runtime lays out only structs whose fields it knows, which rules out generated ones.
    is_known = is_known and getattr(hint, "_fields", None) != ()
    if not is_known or not (length is None or (isinstance(length, int) and length > 0)):
        raise TypeError(
            f"field {name} needs a type such as clframe.Int, clframe.Float4 or a Struct, "
            "or Annotated[tuple[clframe.Int, ...], 8] for an array"
        )
    return hint, length


class _StructType(type):
    """These are the class's properties, so that a field may have the same name."""

    _fields: tuple[_Field, ...]
    _type: int
    _size: int
    _alignment: int

    @property
    def size(cls) -> int:
        """In bytes, as OpenCL C's sizeof."""
        return cls._size

    @property
    def alignment(cls) -> int:
        return cls._alignment

    @property
    def offsets(cls) -> dict[str, int]:
        """In bytes, by the name of each field."""
        return {field.name: field.offset for field in cls._fields}

    @property
    def dtype(cls) -> Any:
        """The layout in a form that NumPy takes for a dtype."""
        return {
            "names": [field.name for field in cls._fields],
            "formats": [_dtype_of(f.kind, (f.length,) if f.length else ()) for f in cls._fields],
            "offsets": [field.offset for field in cls._fields],
            "itemsize": cls._size,
        }

    @property
    def declaration(cls) -> str:
        """The typedef in OpenCL C, after those of the structs that it holds.

        The declarations of several structs can be joined, unless two that differ have one name.
        """
        return str(_ask_runtime("clf_struct_declaration", TEXT, type=(U64, cls._type)))


class Struct(Stored, metaclass=_StructType):
    """The base of an immutable struct, whose annotations are its fields.

    class Particle(clframe.Struct):
        position: clframe.Float3
        neighbours: Annotated[tuple[clframe.Int, ...], 4]
    """

    _fields: ClassVar[tuple[_Field, ...]] = ()
    _type: ClassVar[int] = 0
    _size: ClassVar[int] = 0
    _alignment: ClassVar[int] = 1

    def __init_subclass__(cls, **layout: Any) -> None:
        cls._lay_out(**layout)

    @classmethod
    def _lay_out(cls) -> None:
        hints = {
            name: _element_and_length(name, hint)
            for name, hint in typing.get_type_hints(cls, include_extras=True).items()
            if name not in Stored.__annotations__ and typing.get_origin(hint) is not ClassVar
        }
        for name in (cls.__name__, *hints):
            if name.startswith("_"):
                raise TypeError(f"{name!r} can't be a name in a Struct: it starts with '_'")
        types: list[int] = []
        for kind, length in hints.values():
            types += (_type_of(kind), 1, length) if length else (_type_of(kind), 0)
        cls._type, cls._size, cls._alignment, offsets = _ask_runtime(
            "clf_struct_define",
            _Layout(),
            name=(TEXT, cls.__name__),
            field_names=(list_of(TEXT), hints),
            field_types=(list_of(U64), types),
            allow_reserved_names=(BOOLEAN, False),
        )
        cls._count = cls._size
        cls._fields = tuple(
            _Field(name, *hints[name], offset) for name, offset in zip(hints, offsets, strict=True)
        )

    def __init__(self, /, *values: object, **named: object) -> None:
        """Takes the fields in order or by name. One that is left out has its default, or zero."""
        kind = type(self).__name__
        given = dict(zip(type(self).offsets, values, strict=False))
        if len(given) < len(values):
            raise TypeError(f"{kind} has {len(given)} fields, not {len(values)}")
        for name in named:
            if name in given or name not in type(self).offsets:
                problem = "has two values for" if name in given else "has no field"
                raise TypeError(f"{kind} {problem} {name}")
        given |= named
        data = bytearray(self._size)
        for field in self._fields:
            try:
                value = field.convert(given.get(field.name, getattr(self, field.name, None)))
            except TypeError as failure:
                raise TypeError(f"{kind}.{field.name}: {failure}") from None
            self.__dict__[field.name] = value
            packed = b"".join(map(bytes, value if field.length else (value,)))
            data[field.offset : field.offset + len(packed)] = packed
        self._store(bytes(data))

    @classmethod
    def from_bytes(cls, data: HostData, offset: int = 0) -> Self:
        """Copies the struct that starts `offset` bytes into the memory."""
        try:
            view = plain_view(data)
        except UnfitError as failure:
            raise unfit(cls, str(failure)) from None
        if not 0 <= offset <= view.nbytes - cls._size:
            raise unfit(cls, f"{cls._size} bytes at {offset} are outside {view.nbytes} bytes")
        whole = view.cast("B") if view.c_contiguous else view.tobytes()
        return cls._of_bytes(bytes(whole[offset : offset + cls._size]))

    @classmethod
    def _of_bytes(cls, data: bytes) -> Self:
        return cls(*[field.read(data) for field in cls._fields])

    def _values(self) -> tuple[object, ...]:
        return tuple(self.__dict__[field.name] for field in self._fields)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), self._values()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        fields = ", ".join(f"{f.name}={self.__dict__[f.name]!r}" for f in self._fields)
        return f"{type(self).__name__}({fields})"
