"""Views of HostMemory and of mappings, which never dangle."""

from __future__ import annotations

import ctypes
import gc
import struct

from . import _codecs, _host, _object
from ._call import call
from ._errors import refusal
from ._library import bind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from ._generated.classes import Event


class _ViewCodec(_codecs.Codec):
    """clf_view."""

    _struct = struct.Struct("QQI4x")
    size = _struct.size

    def read(self, data: bytes | memoryview, offset: int) -> tuple[int, ...]:
        return self._struct.unpack_from(data, offset)


_VIEW = _ViewCodec()


class _Lease:
    """Lives exactly as long as the views and arrays that come from one call of `view`."""

    __slots__ = ("_end", "_key")

    def __init__(self, end: Callable[[Any], None], key: object) -> None:
        self._end = end
        self._key = key

    def __del__(self) -> None:
        self._end(self._key)


class _Memory(_object.Object, _host.Viewable):
    __slots__ = ()

    def _lease(self) -> _Lease:
        raise NotImplementedError

    def view(self, format: str = "B") -> memoryview[Any]:
        """The memory without a copy, as elements of a `struct` format such as "f"."""
        lease = self._lease()
        try:
            address, size, writable = call("clf_object_view", _VIEW, self)
            window = (ctypes.c_ubyte * size).from_address(address)
            window.lease = lease
            view: memoryview[Any] = (
                memoryview(window).cast("B") if size else memoryview(bytearray())
            )
            del window
            if not writable:
                view = view.toreadonly()
            return view if format == "B" else view.cast(format)  # type: ignore[call-overload]
        finally:
            del lease

    def __buffer__(self, flags: int, /) -> memoryview:
        return self.view()

    @property
    def __array_interface__(self) -> dict[str, Any]:
        view = self.view()
        return {"version": 3, "shape": (len(view),), "typestr": "|u1", "data": view}


class HostMemoryBase(_Memory):
    __slots__ = ()

    def _lease(self) -> _Lease:
        """A second id keeps the bytes when this one is closed."""
        close = bind("clf_object_close", None, ctypes.c_void_p)
        return _Lease(close, call("clf_object_share", _codecs.U64, self))


class MappingBase(_Memory):
    """Python can't revoke a view, so a mapping stays mapped while there is one.

    There is no lock. Viewing and unmapping each announce themselves, and then look for the other.
    """

    __slots__ = ("_close_with_last_view", "_unmappers", "_viewers")

    def _own(self, identifier: int) -> None:
        self._viewers: set[object] = set()
        self._unmappers: set[object] = set()
        self._close_with_last_view = False
        super()._own(identifier)

    def _lease(self) -> _Lease:
        viewer = object()
        self._viewers.add(viewer)
        if self._unmappers:
            self._viewers.discard(viewer)
            raise refusal("CLF_CLOSED_OBJECT", "Mapping.view", "the mapping is being unmapped")
        return _Lease(self._end_view, viewer)

    def _end_view(self, viewer: object) -> None:
        self._viewers.discard(viewer)
        if self._close_with_last_view:
            self._unless_viewed(super().close)

    def _unless_viewed(self, unmap: Callable[[], object]) -> bool:
        unmapper = object()
        self._unmappers.add(unmapper)
        try:
            if self._viewers:
                return False
            unmap()
            return True
        finally:
            self._unmappers.discard(unmapper)

    def _unmap_by(self, name: str, unmap: Callable[[], object]) -> None:
        if self._unless_viewed(unmap):
            return
        # Garbage, or a command that the memory was lent to, may be all that holds a view.
        self._drop_lent_views()
        if self._viewers:
            gc.collect()
        if not self._unless_viewed(unmap):
            raise refusal(
                "CLF_STILL_MAPPED",
                f"Mapping.{name}",
                "arrays or views over the mapping still exist; delete them first (`del array`), "
                "after copying what you want to keep",
            )

    def _drop_lent_views(self) -> None:
        if self._identity() is not None:
            address, size, _ = call("clf_object_view", _VIEW, self)
            _host.let_go_within(address, size)

    def close(self) -> None:
        """Unmaps. If arrays over it still exist, this fails, and it is unmapped with the last."""
        self._close_with_last_view = True
        self._unmap_by("close", super().close)

    def __exit__(self, *failure: object) -> None:
        if failure[0] is None:
            self.close()
        else:
            # An error about views would hide the one that is on its way.
            self._close_with_last_view = True
            self._unless_viewed(super().close)

    def unmap(self, wait_for: Iterable[Event] | Event = ()) -> None:
        """Unmaps on the queue that mapped. No array over the mapping may exist."""
        waits = (_codecs.list_of(_codecs.OBJECT), wait_for)
        self._unmap_by(
            "unmap",
            lambda: call("clf_mapping_unmap", None, self, wait_for=waits, event=(_codecs.U64, 0)),
        )

    def unmap_async(self, wait_for: Iterable[Event] | Event = ()) -> Event:
        """As `unmap`, with an event."""
        waits = (_codecs.list_of(_codecs.OBJECT), wait_for)
        events: list[Event] = []
        self._unmap_by(
            "unmap_async",
            lambda: events.append(call("clf_mapping_unmap", _codecs.OBJECT, self, wait_for=waits)),
        )
        return events[0]
