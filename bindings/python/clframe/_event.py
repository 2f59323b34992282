"""Waiting for events, awaiting them, and their times."""

from __future__ import annotations

import ctypes
import sys

from . import _codecs, _notifications, _object, _stack
from ._call import call
from ._errors import Error
from ._library import bind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Sequence
    from typing import Any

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
    stack = _stack.take()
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
        # After any other failure, the commands may still be running.
        if error.command_status:
            _let_go(events)
        raise
    finally:
        stack.give_back()
    _let_go(events)


def _let_go(events: Sequence[EventBase]) -> None:
    for event in events:
        _notifications.forget(getattr(event, "_lent", 0))


class EventBase(_object.Object):
    __slots__ = ("_lent",)

    def _note_lent(self, token: int) -> None:
        self._lent = token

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
        _let_go((self,))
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
