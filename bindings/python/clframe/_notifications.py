"""The token table, and the threads that serve it.

One thread drains the runtime's queue and never runs a user's callback. Those run in order on a
second, so one that blocks holds up neither futures nor the return of lent memory.
"""

from __future__ import annotations

import atexit
import ctypes
import itertools
import struct
import sys
from functools import cache

from . import _stack
from ._generated.abi_constants import CLF_EXITING, CLF_FORKED, CLF_NOTIFY_CALL, CLF_NOTIFY_LAST
from ._library import bind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from queue import SimpleQueue

_NOTIFICATION = struct.Struct("QIiQQ")
_TIMEOUT_MILLISECONDS = 3_600_000


class Entry:
    """What a token stands for."""

    __slots__ = ()

    def notify(self, status: int, message: str) -> None:
        """Runs on the draining thread, so it must not block."""


entries: dict[int, Entry] = {}
_tokens = itertools.count(1)
_threads: dict[str, object] = {}


def _start_once(name: str, work: Callable[[], None]) -> None:
    claim = object()
    if _threads.setdefault(name, claim) is claim:
        import threading

        try:
            threading.Thread(target=work, name=name, daemon=True).start()
        except RuntimeError:
            del _threads[name]
            # No thread can start during exit, when nothing would be notified anyway.
            if threading.main_thread().is_alive():
                raise


def register(entry: Entry) -> int:
    _start_once("clframe-notifications", _drain)
    token = next(_tokens)
    entries[token] = entry
    return token


def forget(token: int) -> None:
    entries.pop(token, None)


@cache
def _callbacks() -> SimpleQueue[Callable[[], object]]:
    from queue import SimpleQueue

    return SimpleQueue()


def defer(callback: Callable[[], object]) -> None:
    """Queues a user's callback. Only the draining thread may call this."""
    _callbacks().put(callback)
    _start_once("clframe-callbacks", _run_callbacks)


def _guarded(action: Callable[..., object], *arguments: object) -> None:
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
        _guarded(_callbacks().get())


def _deliver(token: int, flags: int, status: int, text: int, text_size: int) -> None:
    entry = entries.pop(token, None) if flags & CLF_NOTIFY_LAST else entries.get(token)
    if entry is not None and flags & CLF_NOTIFY_CALL:
        _guarded(entry.notify, status, _stack.read_text(text, text_size))


def _drain() -> None:
    take = bind("clf_notifications_take")
    timeout = ctypes.c_uint64(_TIMEOUT_MILLISECONDS)
    while True:
        stack = _stack.take()
        status = take(stack.frame, timeout, stack.result_pointer)
        if status in (CLF_EXITING, CLF_FORKED):
            return
        if status:
            del _threads["clframe-notifications"]
            raise stack.error(status)
        batch = _stack.read_bytes(stack.words[0], stack.words[1] * _NOTIFICATION.size)
        for notification in _NOTIFICATION.iter_unpack(batch):
            _deliver(*notification)
        stack.give_back()


@atexit.register
def _keep_lent_memory() -> None:
    """The driver may use lent memory while the interpreter tears its modules down."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(entries))
