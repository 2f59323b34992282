"""Who owns the ids that the runtime gives out.

An owner is a `c_uint64` that holds one id and closes it when the owner dies. It can be passed to a
flat function as that id, or by reference as the place for a result. Closing an id twice does
nothing, so an id may have several owners: the first one to die closes it.
"""

from __future__ import annotations

import ctypes
import os
import sys
from functools import cache

from ._generated.abi_constants import CLF_ID_KIND_SHIFT
from ._interpreter import with_finalizer
from ._library import bind, invoke, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from typing_extensions import Self

_PACKAGE = os.path.dirname(__file__) + os.sep

classes: dict[int, Any] = {}
"""The class of the object layer for each CLF_KIND_ number."""
plain_classes: list[Any] = [None] * (1 << (64 - CLF_ID_KIND_SHIFT))
"""By kind, each class for which `adopt` has only had to set `_owner` and `_clf_id`."""


@cache
def object_owner() -> type[ctypes.c_uint64]:
    """The type of owner for a user's object, which the leak report lists if it was never closed."""
    return with_finalizer(ctypes.c_uint64, bind("clf_object_collect", None))  # type: ignore[no-any-return]


@cache
def event_owner() -> type[ctypes.c_uint64]:
    """As `object_owner`, but faster: it keeps the GIL to release."""
    collect = ctypes.PYFUNCTYPE(None)(("clf_object_collect", library()))
    return with_finalizer(ctypes.c_uint64, collect)  # type: ignore[no-any-return]


@cache
def internal_owner() -> type[ctypes.c_uint64]:
    """The type of owner for an id that is meant to close with it, and so is no leak."""
    return with_finalizer(ctypes.c_uint64, bind("clf_object_close", None))  # type: ignore[no-any-return]


@cache
def reports_leaks() -> bool:
    """Whether CLFRAME_DEBUG asks for the leak report."""
    answer = ctypes.c_uint32()
    invoke("clf_debug_reports_leaks", ctypes.byref(answer))
    return bool(answer)


def _users_line() -> bytes:
    """The file and line of the innermost caller that is outside this package."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    if frame is None:
        return b"clframe"
    return f"{frame.f_code.co_filename}:{frame.f_lineno}".encode(errors="replace")


class Identified:
    """The part of every object that holds its id. A closed id is kept, since none is used twice."""

    __slots__ = ("_clf_id", "_owner")

    _clf_id: int
    _owner: ctypes.c_uint64

    def __init_subclass__(cls, kind: int = 0) -> None:
        if kind:
            classes[kind] = cls

    def _own(self, owner: ctypes.c_uint64) -> None:
        self._owner = owner
        self._clf_id = owner.value
        if reports_leaks():
            origin = _users_line()
            invoke("clf_object_set_origin", owner, origin, ctypes.c_uint64(len(origin)))

    def _with_loan(self, token: int) -> Self:
        """Takes note of the host memory that was lent to the call that made this object."""
        return self


def adopt(owner: ctypes.c_uint64) -> Identified:
    """Makes the object for an id that the runtime has just given, of the class of its kind."""
    kind = owner.value >> CLF_ID_KIND_SHIFT
    instance: Identified = object.__new__(classes[kind])
    instance._own(owner)
    if type(instance)._own is Identified._own and not reports_leaks():
        plain_classes[kind] = classes[kind]
    return instance
