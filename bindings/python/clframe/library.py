"""What the modules of `clframe-gen library` are built on. Later releases keep these names."""

from __future__ import annotations

import enum
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from . import _call, _codecs, _ids
from ._errors import UnfitError, refusal, wrong_type
from ._generated.classes import Buffer, DeviceArray, Event
from ._object import Object

__all__ = ["Enumeration", "Function", "Handle", "Memory", "Unsigned"]

Memory: TypeAlias = Buffer | DeviceArray
"""What a `cl_mem` parameter takes. An array's element type is checked."""

_Result = TypeVar("_Result")
_WORDS = _codecs.list_of(_codecs.U64)
_EVENTS = _codecs.list_of(_codecs.OBJECT)
_WORD = struct.Struct("Q")
_SIGNED = struct.Struct("q")
_REAL = struct.Struct("d")


class Enumeration(enum.IntEnum):
    """The base of a library's enumerations."""


class Handle(Object):
    """The base of a library's own objects, such as plans."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._description()}>"


class Unsigned:
    """Stands for an integer of 64 bits that has no sign."""


def _bits(number: float) -> int:
    word: int = _WORD.unpack(_REAL.pack(number))[0]
    return word


def _items(kind: Any, value: Any) -> tuple[Any, ...]:
    if kind is Memory and (value is None or isinstance(value, Object)):
        return () if value is None else (value,)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise wrong_type("a list", value)
    return tuple(value)


def _encode(kind: Any, value: Any, kept: list[object]) -> list[int]:
    """The words of one argument. `kept` keeps the objects of a list alive."""
    if isinstance(kind, list):
        items = _items(kind[0], value)
        kept.append(items)
        return [len(items), *(word for item in items for word in _encode(kind[0], item, kept))]
    if kind is int or kind is Unsigned:
        return [int((_codecs.I64 if kind is int else _codecs.U64).encode(value)) % (1 << 64)]
    if kind is float:
        return [_bits(_codecs.F64.encode(value))]
    if kind is complex:
        if isinstance(value, complex) or hasattr(type(value), "__complex__"):
            return [_bits(complex(value).real), _bits(complex(value).imag)]
        return [_bits(_codecs.F64.encode(value)), 0]
    if value is None and (kind is Memory or issubclass(kind, Object)):
        return [0]  # The runtime knows whether the parameter is optional.
    if not isinstance(value, kind):
        expected = "a Buffer or a DeviceArray" if kind is Memory else f"a {kind.__name__}"
        raise wrong_type(expected, value)
    if isinstance(value, str):
        data = value.encode()
        return [len(data), *memoryview(data + bytes(-len(data) % _WORD.size)).cast("Q")]
    return [value._clf_id if isinstance(value, Object) else int(value) % (1 << 64)]


def _decode(kind: Any, words: Iterator[int]) -> Any:
    word = next(words)
    data = _WORD.pack(word)
    if isinstance(kind, list):
        return [_decode(kind[0], words) for _ in range(word)]
    if kind is Unsigned:
        return word
    if kind is float:
        return _REAL.unpack(data)[0]
    if kind is complex:
        return complex(_REAL.unpack(data)[0], _decode(float, words))
    if kind is str:
        text = b"".join(_WORD.pack(next(words)) for _ in range(0, word, _WORD.size))
        return text[:word].decode(errors="replace")
    if issubclass(kind, Handle):
        handle = object.__new__(kind)
        handle._own(_ids.object_owner()(word))
        return handle
    if issubclass(kind, Object):
        return _ids.adopt(_ids.object_owner()(word))
    number = _SIGNED.unpack(data)[0]
    if kind is not int and number not in set(kind):
        raise UnfitError(f"the library gave {number}, which is no {kind.__name__}")
    return kind(number)


class Function(Generic[_Result]):
    """One function of a library, which is opened at the first call.

    `library` and `description` are the runtime's descriptions. Each input and output has a class,
    or a list of one class if it is a list of those.
    """

    def __init__(
        self, library: str, description: str, inputs: Mapping[str, Any], outputs: Sequence[Any] = ()
    ) -> None:
        self._library, self._description = library, description
        self._inputs, self._outputs = inputs, outputs
        self._number = 0

    def call(self, *arguments: object, wait_for: Iterable[Event] | Event = ()) -> _Result:
        """Gives None, the one output, or a tuple of the outputs."""
        words = self._run(arguments, wait_for, wants_event=False)
        try:
            values = tuple(_decode(kind, words) for kind in self._outputs)
        except UnfitError as reason:
            raise refusal("CLF_LIBRARY_FAILED", self._symbol, str(reason)) from None
        result: Any = values[0] if len(values) == 1 else values or None
        return result  # type: ignore[no-any-return]

    def start(self, *arguments: object, wait_for: Iterable[Event] | Event = ()) -> Event:
        """Enqueues a command, and gives its event."""
        event: Event = _decode(Event, self._run(arguments, wait_for, wants_event=True))
        return event

    @property
    def _symbol(self) -> str:
        return self._description.partition(";")[0].partition(" ")[0]

    def _run(self, arguments: Sequence[object], wait_for: Any, wants_event: bool) -> Iterator[int]:
        words: list[int] = []
        kept: list[object] = []
        for (name, kind), value in zip(self._inputs.items(), arguments, strict=True):
            try:
                words += _encode(kind, value, kept)
            except TypeError as reason:
                raise TypeError(f"{name}: {reason}") from None
            except (UnfitError, OverflowError, UnicodeError) as reason:
                raise refusal("CLF_INVALID_ARGUMENT", self._symbol, f"{name}: {reason}") from None
        if not self._number:
            self._number = _call.call(
                "clf_library_find",
                _codecs.U64,
                None,
                library=(_codecs.TEXT, self._library),
                function=(_codecs.TEXT, self._description),
            )
        results: list[int] = _call.call(
            "clf_library_call",
            _WORDS,
            None,
            function=(_codecs.U64, self._number),
            arguments=(_WORDS, words),
            wait_for=(_EVENTS, wait_for),
            wants_event=(_codecs.BOOLEAN, wants_event),
        )
        return iter(results)
