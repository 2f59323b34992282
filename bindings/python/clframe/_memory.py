"""Views of HostMemory and of mappings, which never dangle.

Python can't revoke a view. So each view holds a lease: an open id of the object, for which the
runtime keeps the bytes valid.
"""

from __future__ import annotations

import ctypes
import gc
import struct
from _thread import RLock  # `threading` and `weakref` would slow `import clframe` down.
from _weakref import ref

from . import _codecs, _host
from ._call import call, unpacked
from ._errors import Error, refusal
from ._generated.abi_constants import CLF_PACKED_FAILED
from ._ids import internal_owner
from ._object import Object
from ._packed import check, internal_makers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from ._generated.classes import Event


_VIEW = struct.Struct("NNI")
"""The layout of clf_view: an address, a size in bytes, and whether the memory is writable."""
_EVENTS = _codecs.list_of(_codecs.OBJECT)


class _Lease:
    """Holds ids that are closed when the last view or array that has this lease is gone."""

    __slots__ = ("__weakref__", "owners")

    owners: list[ctypes.c_uint64]


def _second_id(memory: Object) -> ctypes.c_uint64:
    owner: ctypes.c_uint64 = internal_makers["clf_object_share"](memory._owner)
    if owner.value == CLF_PACKED_FAILED:
        check()
    return owner


class _Memory(Object, _host.Viewable):
    __slots__ = ()

    def _lease(self) -> _Lease:
        lease = _Lease()
        lease.owners = [_second_id(self)]
        return lease

    def view(self, format: str = "B") -> memoryview[Any]:
        """The memory without a copy, as elements of a `struct` format such as "f"."""
        lease = self._lease()
        try:
            address, size, writable = unpacked("clf_object_view", _VIEW, self)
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
            del lease  # A traceback must not count as a view.

    def __buffer__(self, flags: int, /) -> memoryview:
        return self.view()

    @property
    def __array_interface__(self) -> dict[str, Any]:
        view = self.view()
        return {"version": 3, "shape": (len(view),), "typestr": "|u1", "data": view}


class HostMemoryBase(_Memory):
    __slots__ = ()


def _no_lease() -> None:
    return None


def _still_viewed(method: str) -> Error:
    return refusal(
        "CLF_STILL_MAPPED",
        f"Mapping.{method}",
        "arrays or views over the mapping still exist; delete them first (`del array`), "
        "after copying what you want to keep. Arrays may outlive a `with` block over "
        "DeviceArray.map()",
    )


class MappingBase(_Memory):
    """All the views of a mapping share one lease, so the mapping can tell whether any is left."""

    __slots__ = ("_current_lease", "_lock")

    def _own(self, owner: ctypes.c_uint64) -> None:
        self._current_lease: Callable[[], _Lease | None] = _no_lease
        # The lock keeps one thread from making a view while another thread unmaps.
        self._lock = RLock()
        Object._own(self, owner)

    def _lease(self) -> _Lease:
        with self._lock:
            if (lease := self._current_lease()) is None:
                # The mapping's own id is enough, since it is not closed while there is a lease.
                lease = _Lease()
                lease.owners = [self._owner]
                self._current_lease = ref(lease)
            return lease

    def _drop_needless_views(self) -> None:
        """Drops the views that only a loan or garbage still holds."""
        if self._current_lease() is None:
            return
        # The runtime keeps a mapping that is lent to a command or a buffer, so such a loan can do
        # without its view.
        _host.end_loans_of(self._current_lease())
        if self._current_lease() is not None:
            gc.collect()

    def _close_now_or_with_last_view(self) -> bool:
        """Returns whether the mapping could be closed now."""
        with self._lock:
            lease = self._current_lease()
            if lease is None:
                Object.close(self)
            else:
                # An interrupt could drop the closing owner early, and the second id outlasts that.
                lease.owners.append(_second_id(self))
                lease.owners.append(internal_owner()(self._clf_id))
            return lease is None

    def close(self) -> None:
        """Unmaps. If arrays over it still exist, this fails, and it is unmapped with the last."""
        if self._current_lease() is not None:
            self._drop_needless_views()
        if not self._close_now_or_with_last_view():
            raise _still_viewed("close")

    def __exit__(self, *failure: object) -> None:
        if failure[0] is None:
            self.close()
        else:
            # An error about views would hide the exception that is leaving the block.
            self._close_now_or_with_last_view()

    def _unmap(self, method: str, result: _codecs.Codec | None, **parameters: Any) -> Any:
        self._drop_needless_views()
        with self._lock:
            if self._current_lease() is not None:
                raise _still_viewed(method)
            try:
                return call("clf_mapping_unmap", result, self, **parameters)
            finally:
                self._constants = {}  # Unmapping closes the id.

    def unmap(self, wait_for: Iterable[Event] | Event = ()) -> None:
        """Unmaps on the queue that mapped. No array over the mapping may exist."""
        self._unmap("unmap", None, wait_for=(_EVENTS, wait_for), event=(_codecs.U64, 0))

    def unmap_async(self, wait_for: Iterable[Event] | Event = ()) -> Event:
        """As `unmap`, and returns the event of the command that unmaps."""
        event: Event = self._unmap("unmap_async", _codecs.OBJECT, wait_for=(_EVENTS, wait_for))
        return event
