"""Codecs of what the user lends to a call: host memory and closures."""

from __future__ import annotations

import ctypes
from functools import partial

from .. import _host, _notifications
from .._errors import wrong_type
from .base import SPAN, Codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .base import Arguments

    Payload = Callable[[int, str], tuple[object, ...]]

_pack_span, _addressof, _start_of = SPAN.pack, ctypes.addressof, _host.start_of


class _Host(Codec):
    """Host memory. If it is `held`, the driver goes on using it after the call has returned."""

    def __init__(self, *, writable: bool, held: bool) -> None:
        self._writable = writable
        self._held = held

    def write(self, value: Any, kept: list[Any]) -> bytes:
        """The address and the size. `kept` gets what holds the memory in place."""
        if type(value) is bytes and not self._writable:
            kept.append(value)
            return _pack_span(_host.address_of_bytes(value), len(value))
        view: memoryview | None
        try:
            # This is all that writable, contiguous numbers need.
            view = memoryview(value)
            if "O" not in view.format and (size := view.nbytes):
                span = _pack_span(_addressof(_start_of(view)), size)
                kept.append(view)
                return span
        except (BufferError, TypeError, ValueError):
            pass
        finally:
            view = None  # A traceback must not hold the memory.
        kept.append(_host.contiguous_view(value, self._writable))
        return _pack_span(_host.address_of(kept[-1]), kept[-1].nbytes)

    def add(self, value: Any, arguments: Arguments) -> None:
        kept: list[Any] = arguments.kept
        arguments.values += map(ctypes.c_uint64, SPAN.unpack(self.write(value, kept)))
        if self._held:
            arguments.loan = arguments.add_token(kept[-1])


class _Closure(_notifications.Entry):
    __slots__ = ("_function", "_payload")

    def __init__(self, function: Callable[..., object], payload: Payload) -> None:
        self._function = function
        self._payload = payload

    def notify(self, status: int, message: str) -> None:
        _notifications.defer(partial(self._function, *self._payload(status, message)))


class _Callback(Codec):
    """A callable, whose arguments `payload` picks from a notification's status and message."""

    def __init__(self, payload: Payload) -> None:
        self._payload = payload

    def add(self, value: Any, arguments: Arguments) -> None:
        if isinstance(value, _notifications.Entry):
            arguments.add_token(value)
        elif callable(value):
            arguments.add_token(_Closure(value, self._payload))
        else:
            raise wrong_type("a callable", value)


HOST = _Host(writable=False, held=False)
WRITABLE_HOST = _Host(writable=True, held=False)
HELD_HOST = _Host(writable=False, held=True)
HELD_WRITABLE_HOST = _Host(writable=True, held=True)
CALLBACK = _Callback(lambda status, message: ())
STATUS_CALLBACK = _Callback(lambda status, message: (status,))
MESSAGE_CALLBACK = _Callback(lambda status, message: (message,))
