"""The bases of the generated records and property lists."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import ClassVar

from ._codecs import Codec
from ._codecs.spans import List


class Record:
    _size: ClassVar[int]
    _fields: ClassVar[tuple[tuple[str, Codec, int], ...]]
    """Each field's name, codec and offset."""


@dataclass(frozen=True, kw_only=True, repr=False)
class PropertyList:
    unknown: Sequence[tuple[int, Sequence[int]]] = ()
    """Keys that have no field, each with its values. They go to the driver unchecked."""

    _keys: ClassVar[tuple[tuple[str, Codec, int], ...]]
    """Each field's name, its codec, and its key in OpenCL's property list."""

    def __post_init__(self) -> None:
        # Lists become tuples, so that the value is immutable and can be hashed.
        object.__setattr__(self, "unknown", tuple((key, tuple(v)) for key, v in self.unknown))
        for name, codec, _ in self._keys:
            value = getattr(self, name)
            if isinstance(codec, List) and isinstance(value, Iterable):
                object.__setattr__(self, name, codec.items(value))

    def __repr__(self) -> str:
        given = (
            f"{field.name}={getattr(self, field.name)!r}"
            for field in fields(self)
            if getattr(self, field.name) != field.default
        )
        return f"{type(self).__name__}({', '.join(given)})"
