"""Awaiting events in asyncio."""

from __future__ import annotations

import asyncio
import contextlib
import ctypes
import struct
from collections.abc import Generator
from time import perf_counter
from typing import Any

from . import _codecs, _interpreter, _notifications
from ._call import call
from ._generated.abi_constants import CLF_PACKED_FAILED
from ._ids import Identified
from ._packed import take_failure, unsigned

# A notification passes through three threads, and takes about this long.
_POLLING_SECONDS = 200e-6
_pack_poll = struct.Struct("NNN").pack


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


def _ending(event: Identified) -> asyncio.Future[int]:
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


def final_status(event: Identified) -> Generator[Any, None, int]:
    """Suspends the task until the event has ended, and for at least one turn of its loop.

    At first the event is asked in each turn, so that a short command needs no other thread.
    """
    asyncio.get_running_loop()
    if _interpreter.is_main():
        poll = unsigned["clf_event_wait_within"]
        record = _pack_poll(ctypes.addressof(event._owner), 1, 0)
        deadline = perf_counter() + _POLLING_SECONDS
        has_yielded = False
        while not (has_ended := poll(record)) and perf_counter() < deadline:
            has_yielded = True
            yield
        if has_ended == CLF_PACKED_FAILED:
            take_failure()  # The notification reports it.
        elif has_ended:
            if not has_yielded:
                yield
            return 0
    return (yield from _ending(event).__await__())
