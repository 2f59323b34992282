"""What every object of the object layer can do."""

from __future__ import annotations

import ctypes
import os
import sys
from functools import cache

from . import _codecs
from ._call import call
from ._errors import Error
from ._generated.abi_constants import CLF_ID_KIND_SHIFT
from ._library import bind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import ClassVar, NoReturn

    from typing_extensions import Self

_PACKAGE = os.path.dirname(__file__) + os.sep
_TELLING_QUERIES = {
    **dict.fromkeys(("Platform", "Device"), "name"),
    **dict.fromkeys(("Buffer", "HostMemory", "Mapping", "SvmMemory"), "size"),
    "Kernel": "function_name",
}
_MAKERS = {
    "Buffer": "context.create_buffer or context.buffer_from",
    "CommandQueue": "context.create_command_queue",
    "Device": "Device.preferred or platform.devices",
    "Event": "a command's _async form, or context.create_user_event",
    "HostMemory": "HostMemory.allocate",
    "Image": "context.create_image or context.image_from",
    "Kernel": "program.create_kernel",
    "Platform": "Platform.all",
    "Program": "context.build",
    "Sampler": "context.create_sampler",
}
classes: dict[int, type[Object]] = {}
"""By kind."""


@cache
def reports_leaks() -> bool:
    return bool(call("clf_debug_reports_leaks", _codecs.BOOLEAN, None))


def _users_line() -> str:
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    if frame is None:
        return "clframe"
    return f"{frame.f_code.co_filename}:{frame.f_lineno}".encode(errors="replace").decode()


def close_id(identifier: int) -> None:
    bind("clf_object_close")(ctypes.c_uint64(identifier))


class Object:
    """Owns one id of the runtime. The id stays after closing, since it is never used again."""

    __slots__ = ("__weakref__", "_clf_id", "_hash")

    _clf_id: int
    _hash: int
    _collect: ClassVar[Callable[[int], None]]

    def __init_subclass__(cls, kind: int = 0) -> None:
        if kind:
            classes[kind] = cls

    def __init__(self, *arguments: NoReturn, **named: NoReturn) -> None:
        name = type(self).__name__
        raise TypeError(f"{name} has no constructor; use {_MAKERS.get(name, 'a method')}")

    def _own(self, identifier: int) -> None:
        if not hasattr(Object, "_collect"):
            # Kept on the class, which outlives the modules at exit. Of the 64-bit types, ctypes
            # converts to c_void_p fastest.
            Object._collect = bind("clf_object_collect", None, ctypes.c_void_p)
        self._clf_id = identifier
        if reports_leaks():
            call("clf_object_set_origin", None, self, origin=(_codecs.TEXT, _users_line()))

    def _note_lent(self, token: int) -> None:
        """Learns of the host memory that was lent to the call that made this object."""

    def close(self) -> None:
        """Releases the object, once nothing uses it. It never waits, and may be repeated."""
        close_id(self._clf_id)

    def __del__(self) -> None:
        try:  # noqa: SIM105 - suppress() would double the cost of an event
            self._collect(self._clf_id)  # type: ignore[call-arg, misc]
        except AttributeError:
            pass  # Its constructor failed.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _identity(self) -> int | None:
        """None once closed."""
        try:
            return int(call("clf_object_identity", _codecs.U64, self))
        except Error:
            return None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Object):
            return NotImplemented
        if self._clf_id == other._clf_id:
            return True
        identity = self._identity()
        return identity is not None and identity == other._identity()

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):
            self._hash = hash(self._identity() or self._clf_id)
        return self._hash

    def __repr__(self) -> str:
        return f"<clframe.{type(self).__name__} {self._description()}>"

    def _description(self) -> str:
        identity = self._identity() if hasattr(self, "_clf_id") else None
        if identity is None:
            return "closed"
        name = _TELLING_QUERIES.get(type(self).__name__)
        try:
            return f"{name}={getattr(self, name)!r}" if name else f"{identity:#x}"
        except Error:
            return f"{identity:#x}"

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} can't be copied or sent to another process")


def adopt(identifier: int) -> Object:
    """Wraps an id that the runtime has just given."""
    instance = object.__new__(classes[identifier >> CLF_ID_KIND_SHIFT])
    instance._own(identifier)
    return instance
