"""The interface of a codec, and the argument list that codecs fill."""

from __future__ import annotations

import ctypes
import struct

from .. import _notifications

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ZERO = ctypes.c_uint64(0)
SPAN = struct.Struct("NN")
"""An address and a count."""


class Arguments:
    """The native arguments of one call, and what has to stay alive for them."""

    __slots__ = ("_tokens", "kept", "loan", "values")

    def __init__(self, frame: object) -> None:
        self.values: list[object] = [frame]
        self.kept: list[object] = []
        """What must stay alive until the call returns."""
        self.loan = 0
        """The token of host memory that the driver goes on using after the call, if any."""
        self._tokens: tuple[int, ...] = ()

    def add_token(self, entry: _notifications.Entry | memoryview | bytes) -> int:
        """Passes a new token, which keeps the entry alive until the runtime is done with it."""
        token = _notifications.new_token()
        self._tokens += (token,)
        _notifications.entries[token] = entry
        self.values.append(ctypes.c_uint64(token))
        return token

    def withdraw(self) -> None:
        """Forgets the tokens of a call that has failed or was never made."""
        for token in self._tokens:
            _notifications.forget(token)


class Codec:
    """Converts values of one type. A codec has only the methods that its type needs.

    It raises TypeError for a value of the wrong type, and UnfitError for any other bad value.
    """

    size = 0
    """The bytes that a value takes in memory: as a result, a list element or a record's field."""
    absent: tuple[object, ...] = (ZERO,)
    """The arguments that stand for a parameter that is left out."""

    def add(self, value: Any, arguments: Arguments) -> None:
        """Appends the native arguments that stand for a parameter."""
        raise NotImplementedError

    def write(self, value: Any, kept: list[object]) -> bytes:
        """The value's form in memory. Pointers in it are valid while the items of `kept` live."""
        raise NotImplementedError

    def write_all(self, values: tuple[Any, ...], kept: list[object]) -> bytes:
        """The form in memory of an array of values."""
        return b"".join([self.write(value, kept) for value in values])

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        """The value whose form in memory is at `offset`. It owns every id in that form."""
        raise NotImplementedError

    @property
    def or_none(self) -> Codec:
        """This codec, for a parameter that may be None."""
        return _Optional(self)


class _Optional(Codec):
    def __init__(self, codec: Codec) -> None:
        self._codec = codec

    def add(self, value: Any, arguments: Arguments) -> None:
        if value is None:
            arguments.values += self._codec.absent
        else:
            self._codec.add(value, arguments)

    def write(self, value: Any, kept: list[object]) -> bytes:
        return b"" if value is None else self._codec.write(value, kept)
