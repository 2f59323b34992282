"""The bases of the generated flags and enumerations, which keep values that have no name."""

from __future__ import annotations

import enum
from typing import Any


class _Open(enum.EnumMeta):
    def __call__(cls, value: Any, *rest: Any, **options: Any) -> Any:
        # Python refuses to look a value up in an enumeration that has no members.
        if isinstance(value, int) and not cls.__members__:
            return cls._missing_(value)  # type: ignore[attr-defined]
        return super().__call__(value, *rest, **options)


def name_of(kind: type[enum.Enum], number: int) -> str | int:
    """The first name that has this value, or else the number."""
    return next((name for name, item in kind.__members__.items() if item.value == number), number)


def names_of(flags: enum.IntFlag) -> list[str | int]:
    """The name, or else the number, of each bit that is set."""
    bits = (1 << place for place in range(flags.bit_length()))
    return [name_of(type(flags), bit) for bit in bits if int(flags) & bit]


# Python prints an IntEnum or an IntFlag as a number in some versions, and as a name in others.
def _text(self: Any) -> str:
    name = name_of(type(self), int(self))
    if isinstance(name, int) and isinstance(self, enum.IntFlag) and self:
        return "|".join(map(str, names_of(self)))
    return str(name)


def _format(self: Any, format_spec: str) -> str:
    return format(int(self), format_spec) if format_spec else _text(self)


def _reduce(self: Any, proto: object) -> tuple[type, tuple[int]]:
    return type(self), (int(self),)


class Flags(enum.IntFlag, metaclass=_Open):
    __str__, __format__, __reduce_ex__ = _text, _format, _reduce


class Enumeration(enum.IntEnum, metaclass=_Open):
    __str__, __format__, __reduce_ex__ = _text, _format, _reduce

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_ = "UNKNOWN"
        member._value_ = int(value)
        return member
