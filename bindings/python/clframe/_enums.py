"""The bases of the generated flags and enumerations, which are open sets."""

from __future__ import annotations

import enum
from typing import Any


class _Open(enum.EnumMeta):
    def __call__(cls, value: Any, *rest: Any, **options: Any) -> Any:
        # Python refuses to look a value up in an enumeration that has no members.
        if isinstance(value, int) and not cls.__members__:
            return cls._missing_(value)  # type: ignore[attr-defined]
        return super().__call__(value, *rest, **options)


class Flags(enum.IntFlag, metaclass=_Open):
    def __reduce_ex__(self, protocol: object) -> tuple[type[Flags], tuple[int]]:
        return type(self), (int(self),)


class Enumeration(enum.IntEnum, metaclass=_Open):
    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_ = "UNKNOWN"
        member._value_ = int(value)
        return member

    def __reduce_ex__(self, protocol: object) -> tuple[type[Enumeration], tuple[int]]:
        return type(self), (int(self),)
