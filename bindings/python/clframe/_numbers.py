"""The bases of the values that carry an OpenCL C type."""

from __future__ import annotations

import operator
import struct
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, SupportsFloat, SupportsIndex, TypeVar

from ._errors import Error, refusal, wrong_type
from ._host import Typed, address_of_bytes

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Self

_Lane = TypeVar("_Lane", int, float)


def unfit(kind: type, reason: str) -> Error:
    return refusal("CLF_INVALID_ARGUMENT", kind.__name__, reason)


class Scalar(Typed):
    __slots__ = ()

    _letter: ClassVar[str]
    """For `struct`."""

    def __init_subclass__(cls, letter: str = "") -> None:
        if letter:
            cls._letter = letter

    @classmethod
    def _fitted(cls, number: float) -> Any:
        try:
            return struct.unpack("<" + cls._letter, struct.pack("<" + cls._letter, number))[0]
        except (struct.error, OverflowError):
            raise unfit(cls, f"{number} is out of range") from None

    def __bytes__(self) -> bytes:
        return struct.pack("<" + self._letter, self)


class Integer(Scalar, int):
    __slots__ = ()

    def __new__(cls, value: SupportsIndex = 0) -> Self:
        return int.__new__(cls, cls._fitted(operator.index(value)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({int(self)})"

    def __str__(self) -> str:
        return str(int(self))


class Real(Scalar, float):
    __slots__ = ()

    def __new__(cls, value: SupportsFloat = 0.0) -> Self:
        if not hasattr(value, "__float__"):
            raise wrong_type("a number", value)
        return float.__new__(cls, cls._fitted(value))  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({float(self)})"

    def __str__(self) -> str:
        return str(float(self))


class Stored(Typed):
    """An immutable value that a launch passes by its address."""

    _letter: ClassVar[str] = ""
    """Of a vector's lanes."""
    _count: ClassVar[int]
    """A vector's lanes, or a struct's bytes."""
    _bytes: bytes
    _address: int

    def _store(self, data: bytes) -> None:
        self.__dict__.update(_bytes=data, _address=address_of_bytes(data))

    def __bytes__(self) -> bytes:
        return self._bytes

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)


class Vector(Stored, tuple[_Lane, ...]):
    """Made from its lanes, from a sequence of them, from one number for all, or from none."""

    _element: ClassVar[Any]
    _size: ClassVar[int]

    def __init_subclass__(cls, of: type[Scalar] | None = None, lanes: int = 0) -> None:
        if of is not None:
            cls._element, cls._letter, cls._count = of, of._letter, lanes
            cls._size = struct.calcsize(of._letter) * (4 if lanes == 3 else lanes)

    def __new__(cls, *lanes: _Lane | Iterable[_Lane]) -> Self:
        given: tuple[Any, ...] = lanes or (0,)
        if len(given) == 1:
            is_sequence = hasattr(given[0], "__iter__") and getattr(given[0], "ndim", 1) != 0
            given = tuple(given[0]) if is_sequence else given * cls._count
        if len(given) != cls._count:
            raise TypeError(f"{cls.__name__} takes {cls._count} numbers, not {len(given)}")
        form = struct.Struct(f"<{cls._count}{cls._letter}")
        data = form.pack(*map(cls._element, given))
        self = tuple.__new__(cls, form.unpack(data))
        self._store(data.ljust(cls._size, b"\0"))
        return self

    def _no_arithmetic(self, other: object) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} has no arithmetic; use numpy.array(vector)")

    # A tuple's operators would join and repeat.
    __add__ = __mul__ = __rmul__ = _no_arithmetic

    def __reduce__(self) -> tuple[type[Self], tuple[_Lane, ...]]:
        return type(self), tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"
