"""Waiting for events, awaiting them, and their times."""

from __future__ import annotations

import struct
import sys
from functools import cache

from . import _codecs, _notifications
from ._call import call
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
_pack_wait = struct.Struct("16sN").pack


@cache
def _awaiting() -> Any:
    """The module that needs asyncio, which is too slow to import with the package."""
    from . import _awaiting

    return _awaiting


def _handles_signals() -> bool:
    threading = sys.modules.get("threading")
    return threading is None or threading.get_ident() == threading.main_thread().ident


def _have_ended(events: Sequence[Any], entry: str, record: bytes) -> bool:
    """Makes one call that waits, and gives its result."""
    result: int = unsigned[entry](record)
    if result == CLF_PACKED_FAILED:
        try:
            check()
        except Error as error:
            # A command's failure is reported once all have ended. After any other failure, the
            # commands may still be running.
            if error.command_status:
                _end_loans(events)
            raise
    return result != 0


def _wait(events: Sequence[Any], ids: bytes) -> None:
    """Waits for the events, whose ids are in the span."""
    if _handles_signals():
        record = _pack_wait(ids, _SLICE_MILLISECONDS)
        while not _have_ended(events, "clf_event_wait_within", record):
            pass
    else:
        _have_ended(events, "clf_event_wait_all", ids)
    _end_loans(events)


def _end_loans(events: Sequence[Any]) -> None:
    """Frees the user's memory for resizing as soon as a wait returns, ahead of the notification."""
    for event in events:
        _notifications.forget(getattr(event, "_loan", 0))


class EventBase(Object):
    __slots__ = ("_loan",)

    def _with_loan(self, token: int) -> Self:
        self._loan = token
        return self

    def wait(self) -> None:
        """Waits for the command to end, and fails with its status if it failed."""
        _wait((self,), _EVENTS.write(self, []))

    @staticmethod
    def wait_all(events: Iterable[Event] | Event) -> None:
        """Waits for all the commands to end, and fails with the status of the first that failed."""
        items = _EVENTS.items(events)
        kept: list[object] = []
        _wait(items, _EVENTS.write(items, kept))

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
