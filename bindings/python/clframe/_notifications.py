"""The table of what each token stands for, and the threads that deliver notifications.

A token is the number by which the runtime knows a callback, or host memory that is lent to it. One
thread drains the runtime's queue of notifications and never runs a user's callback. Callbacks run
in order on a second thread, so one that blocks holds up neither futures nor the end of a loan.
"""

from __future__ import annotations

import atexit
import ctypes
import itertools
import struct
import sys

from . import _interpreter
from ._errors import refusal
from ._generated.abi_constants import CLF_EXITING, CLF_FORKED, CLF_NOTIFY_CALL, CLF_NOTIFY_LAST
from ._library import bind, library, take_stack
from ._stack import read_bytes, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LIST = struct.Struct("QQ")
_NOTIFICATION = struct.Struct("QIiQQ")
_TIMEOUT_MILLISECONDS = 3_600_000


class Entry:
    """What a callback's token stands for. That of host memory stands for a view, or for bytes."""

    __slots__ = ()

    def notify(self, status: int, message: str) -> None:
        """Takes a notification. This runs on the draining thread, so it must not block."""
        raise NotImplementedError


# The runtime has one queue of notifications for the whole process. The state is therefore kept on
# `sys`, where a second import of this package finds it and does not start a rival thread.
_shared: dict[object, Any] = vars(sys).setdefault("_clframe_notifications", {})
entries: dict[int, Entry | memoryview | bytes] = _shared.setdefault("entries", {})
_tokens: itertools.count[int] = _shared.setdefault("tokens", itertools.count(1))
_started: set[object] = _shared.setdefault("started", set())
_running: dict[object, object] = _shared.setdefault("running", {})


def _start_thread(key: object, name: str, work: Callable[[], None]) -> None:
    """Makes sure that one thread does the work that `key` stands for."""
    import threading

    # The thread claims the work itself. If the starter did, an interrupt could leave it undone.
    def run() -> None:
        if _running.setdefault(key, run) is run:
            try:
                work()
            except BaseException:
                del _running[key]
                _started.discard(key)
                raise

    try:
        threading.Thread(target=run, name=name, daemon=True).start()
    except RuntimeError:
        # No thread can start during exit, when nothing would be notified anyway.
        if threading.main_thread().is_alive():
            raise
    else:
        _started.add(key)


def new_token() -> int:
    """An unused token, whose notifications will be delivered to its item of `entries`."""
    key = library()._handle
    if key not in _started:
        if not _interpreter.is_main():
            raise refusal(
                "CLF_UNSUPPORTED",
                "clframe",
                "callbacks, `await`, and calls that keep host memory (`_async` transfers and "
                "`buffer_using`) work only in the main interpreter, and this is a subinterpreter. "
                "Use the blocking calls here, or move this work to the main interpreter",
            )
        _start_thread(key, "clframe-notifications", _drain)
    return next(_tokens)


def forget(token: int) -> None:
    """Drops a token's callback, or lets go of its memory."""
    entries.pop(token, None)


def defer(callback: Callable[[], object]) -> None:
    """Queues a user's callback. Only a draining thread may call this."""
    if "callbacks" not in _started:
        from queue import SimpleQueue

        _shared.setdefault("callbacks", SimpleQueue())
        _start_thread("callbacks", "clframe-callbacks", _run_callbacks)
    _shared["callbacks"].put(callback)


def _guarded(action: Callable[..., object], *arguments: object) -> None:
    """Runs an action, and reports its exception without ending the thread."""
    try:
        action(*arguments)
    except BaseException:
        import contextlib
        import threading

        report = threading.ExceptHookArgs([*sys.exc_info(), threading.current_thread()])
        with contextlib.suppress(BaseException):
            threading.excepthook(report)


def _run_callbacks() -> None:
    while True:
        _guarded(_shared["callbacks"].get())


def _notify(token: int, flags: int, status: int, message: str) -> None:
    entry: Any = entries.pop(token, None) if flags & CLF_NOTIFY_LAST else entries.get(token)
    if entry is not None:
        _guarded(entry.notify, status, message)


def _drain() -> None:
    take = bind("clf_notifications_take")
    timeout = ctypes.c_uint64(_TIMEOUT_MILLISECONDS)
    while True:
        stack = take_stack()
        status = take(stack.frame, timeout, stack.result_pointer)
        if status in (CLF_EXITING, CLF_FORKED):
            return
        if status:
            raise stack.error(status)
        address, count = _LIST.unpack_from(stack.result)
        batch = read_bytes(address, count * _NOTIFICATION.size)
        for token, flags, status, text, text_size in _NOTIFICATION.iter_unpack(batch):
            if flags & CLF_NOTIFY_CALL:
                _notify(token, flags, status, read_text(text, text_size))
            elif flags & CLF_NOTIFY_LAST:
                entries.pop(token, None)
        stack.give_back()


@atexit.register
def _keep_lent_memory() -> None:
    """The driver may use lent memory while the interpreter tears its modules down."""
    _interpreter.keep_for_ever(entries)
