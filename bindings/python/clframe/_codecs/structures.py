"""Codecs of records and property lists. Their classes load only when a value is converted."""

from __future__ import annotations

import struct
from functools import cache

from .._errors import UnfitError, wrong_type
from .._host import address_of_bytes
from .base import Codec
from .scalars import OBJECT, U64
from .spans import List, Span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar

    from .base import Arguments

_ENTRY = struct.Struct("QQ")
"""The start of an entry in a property list: its key, and the count of words that follow."""


class RecordClasses:
    """The record classes are built on the codecs, so `_exports` supplies the way to find them."""

    find: ClassVar[Callable[[str], Any]]


@cache
def _class_named(name: str) -> Any:
    return RecordClasses.find(name)


def _checked_class(name: str, value: object) -> Any:
    kind = _class_named(name)
    if not isinstance(value, kind):
        raise wrong_type(name, value)
    return kind


def _in_field(name: str, write: Callable[..., bytes], *arguments: object) -> bytes:
    try:
        return write(*arguments)
    except (TypeError, UnfitError) as failure:
        raise type(failure)(f"{name}: {failure}") from None


class _Record(Codec):
    absent = (None,)

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def size(self) -> int:  # type: ignore[override]
        return int(_class_named(self._name)._size)

    def add(self, value: Any, arguments: Arguments) -> None:
        arguments.values.append(self.write(value, arguments.kept))

    def address(self, value: Any, kept: list[object]) -> int:
        """The address of the value's form in memory, which lives as long as `kept`."""
        data = self.write(value, kept)
        kept.append(data)
        return address_of_bytes(data)

    def write(self, value: Any, kept: list[object]) -> bytes:
        data = bytearray(self.size)
        for name, codec, offset in _checked_class(self._name, value)._fields:
            field = getattr(value, name)
            if field is not None or codec is not OBJECT:
                data[offset : offset + codec.size] = _in_field(name, codec.write, field, kept)
        return bytes(data)

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        kind = _class_named(self._name)
        return kind(*[codec.read(data, offset + at) for _, codec, at in kind._fields])


def _entry(key: int, codec: Any, value: Any) -> bytes:
    scalar: Any = codec.element if isinstance(codec, List) else codec
    items = codec.items(value) if isinstance(codec, List) else (value,)
    return _ENTRY.pack(U64.encode(key), len(items)) + b"".join(map(scalar.write_word, items))


class _Properties(Span):
    stride = 8

    def __init__(self, name: str) -> None:
        self._name = name

    def encode(self, value: Any, kept: list[object]) -> bytes:
        known = [
            _in_field(name, _entry, key, codec, getattr(value, name))
            for name, codec, key in _checked_class(self._name, value)._keys
            if getattr(value, name) is not None
        ]
        unknown = [
            _in_field("unknown", _entry, key, List(U64), words) for key, words in value.unknown
        ]
        return b"".join(known + unknown)

    def decode(self, data: bytes) -> Any:
        kind = _class_named(self._name)
        keys = {key: (name, codec) for name, codec, key in kind._keys}
        fields: dict[str, object] = {}
        unknown = []
        at = 0
        while at < len(data):
            key, count = _ENTRY.unpack_from(data, at)
            words = range(at + _ENTRY.size, at + _ENTRY.size + 8 * count, 8)
            name, codec = keys.get(key, (None, None))
            if name and isinstance(codec, List):
                fields[name] = [codec.element.read(data, word) for word in words]
            elif name and codec and count == 1:
                fields[name] = codec.read(data, words.start)
            else:
                unknown.append((key, [U64.read(data, word) for word in words]))
            at = words.stop
        return kind(unknown=unknown, **fields)


record = cache(_Record)
properties = cache(_Properties)
