"""Events as asyncio futures."""

from __future__ import annotations

import asyncio
import contextlib

from . import _codecs, _notifications
from ._call import call
from ._ids import Identified


class _Resolver(_notifications.Entry):
    """Passes a notification's status to a future, on the thread of the future's loop."""

    __slots__ = ("_future",)

    def __init__(self, future: asyncio.Future[int]) -> None:
        self._future = future

    def notify(self, status: int, message: str) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed, so nobody waits.
            self._future.get_loop().call_soon_threadsafe(self._resolve, status)

    def _resolve(self, status: int) -> None:
        if not self._future.cancelled():
            self._future.set_result(status)


def ending(event: Identified) -> asyncio.Future[int]:
    """A future that gets the event's final status: 0, or a negative code if it failed."""
    future: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    call(
        "clf_event_set_callback",
        None,
        event,
        callback=(_codecs.STATUS_CALLBACK, _Resolver(future)),
        status=(_codecs.I32, 0),
    )
    return future
