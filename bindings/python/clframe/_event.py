"""Waiting for events, awaiting them, and their times."""

from __future__ import annotations

import ctypes
import sys

from . import _codecs, _notifications
from ._call import call
from ._errors import Error
from ._library import bind, take_stack
from ._object import Object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Sequence
    from typing import Any

    from typing_extensions import Self

    from ._generated.classes import Event
    from ._profile import EventProfile

_EVENTS = _codecs.list_of(_codecs.OBJECT)
# Python runs signal handlers only between native calls, so its main thread waits in slices.
_SLICE_MILLISECONDS = ctypes.c_uint64(100)


def _handles_signals() -> bool:
    threading = sys.modules.get("threading")
    return threading is None or threading.get_ident() == threading.main_thread().ident


def _wait(events: Sequence[Any]) -> None:
    ids, count = _EVENTS.encode(events, []), ctypes.c_uint64(len(events))
    stack = take_stack()
    try:
        if _handles_signals():
            wait, has_ended = bind("clf_event_wait_within"), stack.result
            arguments = (stack.frame, ids, count, _SLICE_MILLISECONDS, stack.result_pointer)
            while not (status := wait(*arguments)) and not has_ended[0]:
                pass
        else:
            status = bind("clf_event_wait_all")(stack.frame, ids, count)
        if status:
            raise stack.error(status)
    except Error as error:
        # A command's failure is reported once all have ended. After any other failure, the commands
        # may still be running.
        if error.command_status:
            _end_loans(events)
        raise
    finally:
        stack.give_back()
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
        _wait((self,))

    @staticmethod
    def wait_all(events: Iterable[Event] | Event) -> None:
        """Waits for all the commands to end, and fails with the status of the first that failed."""
        _wait(_EVENTS.items(events))

    def __await__(self) -> Generator[Any, None, None]:
        """As `wait`, in asyncio. Cancelling ends the waiting, not the command."""
        from ._awaiting import ending

        status = yield from ending(self).__await__()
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
