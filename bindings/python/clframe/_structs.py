"""Structs that are declared once in Python, and laid out as OpenCL C does."""

from __future__ import annotations

import re
import struct
import typing
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple

from ._errors import UnfitError
from ._host import plain_view
from ._numbers import Scalar, Stored, Vector, unfit

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._host import HostData

_C_WORDS = re.compile(
    r"(u?(char|short|int|long)|half|float|double)(2|3|4|8|16)?|bool|void|(un)?signed|const|volatile"
    r"|restrict|static|extern|auto|register|inline|struct|union|enum|typedef|sizeof|switch|case"
    r"|default|do|goto|true|false|kernel|local|private|constant|generic|pipe|read_only|write_only"
    r"|read_write|global|if|else|for|while|break|continue|return"
)


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or _C_WORDS.fullmatch(name):
        raise TypeError(f"{name!r} can't be a name in OpenCL C")


def _c_name(kind: Any) -> str:
    if issubclass(kind, Struct):
        return str(kind.__name__)
    ours = next(base for base in kind.__mro__ if base.__module__ == "clframe._types")
    return str(ours.__name__.lower())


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

    def declaration(self) -> str:
        return f"{_c_name(self.kind)} {self.name}" + (f"[{self.length}]" if self.length else "")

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
    is_known = isinstance(hint, type) and issubclass(hint, Scalar | Stored) and hint is not Struct
    if not is_known or not (length is None or (isinstance(length, int) and length > 0)):
        raise TypeError(
            f"field {name} needs a type such as clframe.Int, clframe.Float4 or a Struct, "
            "or Annotated[tuple[clframe.Int, ...], 8] for an array"
        )
    return hint, length


class _StructType(type):
    """These are the class's properties, so that a field may have the same name."""

    _fields: tuple[_Field, ...]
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

        Each has a guard, so the declarations of several structs can be joined.
        """
        return "".join(dict.fromkeys(cls._typedefs()))

    def _typedefs(cls) -> list[str]:
        inner = [f.kind for f in cls._fields if isinstance(f.kind, _StructType)]
        members = "".join(f"    {field.declaration()};\n" for field in cls._fields)
        guard = f"CLFRAME_STRUCT_{cls.__name__}"
        own = f"#ifndef {guard}\n#define {guard}\n"
        own += f"typedef struct {{\n{members}}} {cls.__name__};\n#endif\n"
        return [text for kind in inner for text in kind._typedefs()] + [own]


class Struct(Stored, metaclass=_StructType):
    """The base of an immutable struct, whose annotations are its fields.

    class Particle(clframe.Struct):
        position: clframe.Float3
        neighbours: Annotated[tuple[clframe.Int, ...], 4]
    """

    _fields: ClassVar[tuple[_Field, ...]] = ()
    _size: ClassVar[int] = 0
    _alignment: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        _check_name(cls.__name__)
        fields = []
        end, cls._alignment = 0, 1
        for name, hint in typing.get_type_hints(cls, include_extras=True).items():
            if name in Stored.__annotations__ or typing.get_origin(hint) is ClassVar:
                continue
            _check_name(name)
            kind, length = _element_and_length(name, hint)
            alignment = kind._alignment if issubclass(kind, Struct) else _size_of(kind)
            fields.append(_Field(name, kind, length, _round_up(end, alignment)))
            end = fields[-1].offset + _size_of(kind) * (length or 1)
            cls._alignment = max(cls._alignment, alignment)
        if not fields:
            raise TypeError(f"{cls.__name__} has no fields")
        cls._fields = tuple(fields)
        cls._size = cls._count = _round_up(end, cls._alignment)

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
        own = bytes(whole[offset : offset + cls._size])
        return cls(*[field.read(own) for field in cls._fields])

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
