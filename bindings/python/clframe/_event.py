"""Waiting for events, awaiting them, and their times."""

from __future__ import annotations

import struct
import sys
from ctypes import addressof
from functools import cache

from . import _codecs, _notifications
from ._call import call
from ._codecs.base import SPAN
from ._errors import Error
from ._generated.abi_constants import CLF_PACKED_FAILED
from ._object import Object
from ._packed import check, unsigned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Sequence
    from typing import Any

    from typing_extensions import Self

    from ._generated.classes import Event
    from ._profile import EventProfile

_EVENTS = _codecs.list_of(_codecs.OBJECT)
# Python runs signal handlers only between native calls, so its main thread waits in slices.
_SLICE_MILLISECONDS = 100
_pack_wait = struct.Struct("NNN").pack


@cache
def _awaiting() -> Any:
    """The module that needs asyncio, which is too slow to import with the package."""
    from . import _awaiting

    return _awaiting


def _wait(events: Sequence[Any], address: int) -> None:
    """Waits for the events, whose ids are at the address."""
    threading = sys.modules.get("threading")
    if threading is None or threading.get_ident() == threading.main_thread().ident:
        wait = unsigned["clf_event_wait_within"]
        record = _pack_wait(address, len(events), _SLICE_MILLISECONDS)
        while not (result := wait(record)):
            pass
    else:
        result = unsigned["clf_event_wait_all"](SPAN.pack(address, len(events)))
    if result == CLF_PACKED_FAILED:
        try:
            check()
        except Error as error:
            # A command's failure is reported once all have ended. After any other failure, the
            # commands may still be running.
            if error.command_status:
                _end_loans(events)
            raise
    _end_loans(events)


def _end_loans(events: Sequence[Any]) -> None:
    """Frees the user's memory for resizing as soon as a wait returns, ahead of the notification."""
    for event in events:
        _notifications.entries.pop(getattr(event, "_loan", 0), None)


class EventBase(Object):
    __slots__ = ("_loan",)

    def _with_loan(self, token: int) -> Self:
        self._loan = token
        return self

    def wait(self) -> None:
        """Waits for the command to end, and fails with its status if it failed."""
        _wait((self,), addressof(self._owner))

    @staticmethod
    def wait_all(events: Iterable[Event] | Event) -> None:
        """Waits for all the commands to end, and fails with the status of the first that failed."""
        items = _EVENTS.items(events)
        kept: list[object] = []
        _wait(items, SPAN.unpack(_EVENTS.write(items, kept))[0])

    def __await__(self) -> Generator[Any, None, None]:
        """As `wait`, in asyncio. Cancelling ends the waiting, not the command."""
        status = yield from _awaiting().final_status(self)
        _end_loans((self,))
        if status < 0:
            call("clf_event_describe_failure", None, None, status=(_codecs.I32, status))

    @property
    def profile(self) -> EventProfile:
        """The times of a command that has ended, on a queue with profiling enabled."""
        from ._profile import EventProfile

        event: Event = self  # type: ignore[assignment]
        return EventProfile(
            event.profiling_command_queued,
            event.profiling_command_submit,
            event.profiling_command_start,
            event.profiling_command_end,
        )
