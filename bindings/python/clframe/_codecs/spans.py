"""Codecs of the values that are passed as a pointer and a count."""

from __future__ import annotations

import ctypes
from array import array
from functools import cache

from .. import _host, _ids
from .._errors import UnfitError, wrong_type
from .._host import BYTES_OFFSET
from .._stack import read_bytes
from .base import SPAN, ZERO, Codec
from .scalars import OBJECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .base import Arguments

_NO_SPAN, _pack_span = bytes(SPAN.size), SPAN.pack


class Span(Codec):
    size = SPAN.size
    absent = (None, ZERO)
    stride = 1

    def encode(self, value: Any, kept: list[object]) -> bytes:
        """The bytes of all the value's elements."""
        raise NotImplementedError

    def decode(self, data: bytes) -> Any:
        raise NotImplementedError

    def add(self, value: Any, arguments: Arguments) -> None:
        data = self.encode(value, arguments.kept)
        arguments.values += (
            (data, ctypes.c_uint64(len(data) // self.stride)) if data else self.absent
        )

    def write(self, value: Any, kept: list[object]) -> bytes:
        data = self.encode(value, kept)
        kept.append(data)
        return SPAN.pack(_host.address_of_bytes(data) if data else 0, len(data) // self.stride)

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        address, count = SPAN.unpack_from(data, offset)
        return self.decode(read_bytes(address, count * self.stride))


class _Text(Span):
    def encode(self, value: Any, kept: list[object]) -> bytes:
        if not isinstance(value, str):
            raise wrong_type("a str", value)
        try:
            return value.encode()
        except UnicodeEncodeError as failure:
            raise UnfitError(str(failure)) from None

    def write(self, value: Any, kept: list[object]) -> bytes:
        # An algorithm's expression comes this way, so the usual text needs no further Python call.
        if type(value) is not str or not value.isascii():
            return super().write(value, kept)
        if not value:
            return _NO_SPAN
        kept.append(data := value.encode())
        return _pack_span(id(data) + BYTES_OFFSET, len(data))

    def decode(self, data: bytes) -> str:
        return data.decode("utf-8", "replace")


class _Bytes(Span):
    def encode(self, value: Any, kept: list[object]) -> bytes:
        return value if type(value) is bytes else _host.plain_view(value).tobytes()

    def write(self, value: Any, kept: list[object]) -> bytes:
        # A fill's pattern comes this way, so the usual values need no further Python call.
        if isinstance(value, _host.Typed):
            value = bytes(value)
        elif type(value) is not bytes:
            try:
                is_plain = "O" not in (view := memoryview(value)).format
            except (BufferError, TypeError, ValueError):
                is_plain = False
            value = view.tobytes() if is_plain else self.encode(value, kept)
        kept.append(value)
        return _pack_span(id(value) + BYTES_OFFSET if value else 0, len(value))

    def decode(self, data: bytes) -> bytes:
        return data


class List(Span):
    def __init__(self, element: Codec) -> None:
        self.element = element

    @property
    def stride(self) -> int:  # type: ignore[override]
        return self.element.size

    def items(self, value: Any) -> tuple[Any, ...]:
        """The elements of a value. None stands for no element, and one object for itself."""
        if value is None:
            return ()
        if isinstance(value, _ids.Identified):
            return (value,)
        if isinstance(value, str | bytes) or not hasattr(value, "__iter__"):
            raise wrong_type("a list", value)
        return tuple(value)

    def encode(self, value: Any, kept: list[object]) -> bytes:
        items = self.items(value)
        return self.element.write_all(items, kept)

    def decode(self, data: bytes) -> list[Any]:
        return [self.element.read(data, offset) for offset in range(0, len(data), self.stride)]


class _ObjectList(List):
    """Wait lists are of this type, so it has a quicker `write`."""

    def write(self, value: Any, kept: list[object]) -> bytes:
        if isinstance(value, _ids.Identified):
            return SPAN.pack(ctypes.addressof(value._owner), 1)
        # The tuple keeps the objects alive if another thread changes the list.
        items = tuple(value) if type(value) is list else self.items(value)
        try:
            ids = array("Q", [item._clf_id for item in items])
        except AttributeError:
            return super().write(items, kept)
        kept += items, ids
        return SPAN.pack(*ids.buffer_info()) if ids else _NO_SPAN


class InlineText(Codec):
    """A field of `size` bytes, which a NUL may end early."""

    def __init__(self, size: int) -> None:
        self.size = size

    def write(self, value: Any, kept: list[object]) -> bytes:
        data = TEXT.encode(value, kept)
        if len(data) > self.size:
            raise UnfitError(f"the text has {len(data)} bytes, and there is room for {self.size}")
        return data.ljust(self.size, b"\0")

    def read(self, data: bytes | memoryview, offset: int) -> str:
        return TEXT.decode(bytes(data[offset : offset + self.size]).partition(b"\0")[0])


TEXT = _Text()
BYTES = _Bytes()


@cache
def list_of(element: Codec) -> List:
    return _ObjectList(element) if element is OBJECT else List(element)
