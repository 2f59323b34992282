"""The interface of a codec."""

from __future__ import annotations

import ctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._call import Arguments

ZERO = ctypes.c_uint64(0)


class Codec:
    """Raises TypeError for a value of the wrong type, and UnfitError for any other bad one.

    Each type has only the forms in which it can cross.
    """

    size = 0
    """Of its stored form, which is that of a result, a list element and a field."""
    absent: tuple[object, ...] = (ZERO,)
    """The arguments that stand for a parameter that is left out."""

    def add(self, value: Any, arguments: Arguments) -> None:
        """Passes a parameter."""
        raise NotImplementedError

    def write(self, value: Any, kept: list[object]) -> bytes:
        """Gives the stored form, which is valid while the contents of `kept` live."""
        raise NotImplementedError

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        """Takes the stored form, and owns any id in it."""
        raise NotImplementedError

    @property
    def or_none(self) -> Codec:
        return _Optional(self)


class _Optional(Codec):
    def __init__(self, codec: Codec) -> None:
        self._codec = codec

    def add(self, value: Any, arguments: Arguments) -> None:
        if value is None:
            arguments.values += self._codec.absent
        else:
            self._codec.add(value, arguments)
