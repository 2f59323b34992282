"""Packed calls, which give ctypes one argument to convert and need no stack from the pool.

support.h has the convention. The record is bytes, with 8 for each flat parameter between the frame
and the result. Where there is only one such parameter, pass that, such as an object's `_owner`:

    if unsigned["clf_command_queue_flush"](queue._owner):
        check()
    buffer = make(makers["clf_buffer_pool_take"], struct.pack("NN", pool._clf_id, size))
"""

from __future__ import annotations

import ctypes
import gc
from operator import itemgetter

from . import _ids
from ._errors import Error, collect_or_raise
from ._generated.abi_constants import CLF_ADVICE_COLLECT, CLF_ID_KIND_SHIFT, CLF_PACKED_FAILED
from ._library import bind, invoke, library
from ._notifications import entries, forget
from ._stack import error_in, frame_owner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_first, _new, _plain_classes = itemgetter(0), object.__new__, _ids.plain_classes
_advice = ctypes.pointer(ctypes.c_uint64())
"""Once there is an entry, this points to the runtime's CLF_ADVICE_ bits for packed calls."""


class _Entries(dict[str, "Any"]):
    """The packed entries that return one ctypes type, by name. Calling one releases the GIL."""

    __slots__ = ("_result_type",)

    def __init__(self, result_type: Callable[[], Any]) -> None:
        self._result_type = result_type

    def __missing__(self, name: str) -> Any:
        address, text = ctypes.c_uint64(), name.encode()
        invoke("clf_packed_advice", ctypes.byref(_advice))
        invoke("clf_packed_find", text, ctypes.c_uint64(len(text)), ctypes.byref(address))
        # The library's own type of function has no parameter types, so ctypes converts nothing.
        entry = library()._FuncPtr(address.value)
        entry.restype = self._result_type()
        self[name] = entry
        return entry


unsigned = _Entries(lambda: ctypes.c_uint64)
"""For an unsigned result, and for none."""
signed = _Entries(lambda: ctypes.c_int64)
# ctypes puts a new id into its owner before any bytecode runs, so an interrupt can't lose it.
makers = _Entries(_ids.object_owner)
event_makers = _Entries(_ids.event_owner)
internal_makers = _Entries(_ids.internal_owner)


def take_failure() -> Error | None:
    """Why an entry has returned CLF_PACKED_FAILED, or None if that was its true result."""
    frame = frame_owner(library())()
    status = bind("clf_packed_take_failure")(ctypes.byref(frame))
    return error_in(frame.value, status) if status else None


def check() -> None:
    """Raises the error of an entry that has returned CLF_PACKED_FAILED."""
    if error := take_failure():
        try:
            raise error
        finally:
            del error  # The traceback holds this variable, which would make a cycle.


def check_or_collect() -> None:
    """As `check`, but if memory ran out, this collects garbage and returns, for a second try."""
    try:
        check()
    except Error as error:
        collect_or_raise(error)


def make(entry: Any, record: object, allocates: bool = False) -> Any:
    """Calls an entry of `makers` or `event_makers`, and gives the new object or None.

    If it allocates and memory runs out, it is called once more after a collection.
    """
    owner = None
    try:
        owner = entry(record)
        number = owner.value
        if kind := _plain_classes[number >> CLF_ID_KIND_SHIFT]:
            made = _new(kind)
            made._owner, made._clf_id = owner, number
        elif number != CLF_PACKED_FAILED:
            made = _ids.adopt(owner) if number else None
        else:
            (check_or_collect if allocates else check)()
            return make(entry, record)
        if allocates and _advice[0] & CLF_ADVICE_COLLECT:
            _advice[0] = 0
            gc.collect()
        return made
    except BaseException:
        # A traceback keeps the variables, and must not keep the result of an interrupted call open.
        bind("clf_object_close")(owner)
        raise


def lend(entry: Any, record: bytes, token: int, lent: list[memoryview | bytes]) -> Any:
    """As `make`, for a call that keeps the memory in `lent` until the token's last notification.

    If an interrupt comes after the call has succeeded, the memory stays lent.
    """
    owners: list[ctypes.c_uint64] = []
    try:
        entries[token] = lent[0]
        # One bytecode both makes the call and stores its result, so no interrupt can lose it.
        owners += map(entry, (record,))
        if owners[0].value == CLF_PACKED_FAILED:
            forget(token)
            check()
        return make(_first, owners)._with_loan(token)
    except BaseException:
        if not owners or owners[0].value == CLF_PACKED_FAILED:
            forget(token)
        else:
            bind("clf_object_close")(owners[0])
        raise
