"""What every object of the object layer can do."""

from __future__ import annotations

from . import _codecs
from ._call import query
from ._errors import Error
from ._generated.abi_constants import CLF_PACKED_FAILED
from ._ids import Identified
from ._library import bind
from ._packed import take_failure, unsigned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from typing_extensions import Self

# For each class, the property that its repr shows.
_SHOWN_PROPERTIES = {
    **dict.fromkeys(("Platform", "Device"), "name"),
    **dict.fromkeys(("Buffer", "HostMemory", "Mapping", "SvmMemory"), "size"),
    "Kernel": "function_name",
}
# For each class that has no constructor, what to call instead.
_MAKERS = {
    "Buffer": "context.create_buffer or context.buffer_from",
    "CommandQueue": "context.create_command_queue",
    "Device": "Device.preferred or platform.devices",
    "DeviceArray": "queue.array_from or queue.zeros",
    "Event": "a command's _async form, or context.create_user_event",
    "HostMemory": "HostMemory.allocate",
    "Image": "context.create_image or context.image_from",
    "Kernel": "program.create_kernel",
    "Platform": "Platform.all",
    "Program": "context.build",
    "Sampler": "context.create_sampler",
}


class Object(Identified):
    """An object of the runtime. Dropping the last reference to it releases it, as `close` does."""

    __slots__ = ("__weakref__", "_constants", "_hash")

    _constants: dict[str, Any]
    _hash: int

    def __init__(self, *arguments: NoReturn, **named: NoReturn) -> None:
        name = type(self).__name__
        raise TypeError(f"{name} has no constructor; use {_MAKERS.get(name, 'a method')}")

    def _remember(self, name: str, function: str, codec: _codecs.Codec) -> Any:
        """Reads a property whose value never changes, and keeps it until the object is closed."""
        if not hasattr(self, "_constants"):
            self._constants = {}
        # If another thread closes the object during the call, it drops this dictionary.
        constants = self._constants
        constants[name] = value = query(function, codec, self)
        return value

    def close(self) -> None:
        """Releases the object, once nothing uses it. It never waits, and may be repeated."""
        bind("clf_object_close")(self._owner)
        self._constants = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _identity(self) -> int | None:
        """A number that all wrappers of one native object share, or None once this is closed."""
        identity: int = unsigned["clf_object_identity"](self._owner)
        return None if identity == CLF_PACKED_FAILED and take_failure() else identity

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
        name = _SHOWN_PROPERTIES.get(type(self).__name__)
        try:
            return f"{name}={getattr(self, name)!r}" if name else f"{identity:#x}"
        except Error:
            return f"{identity:#x}"

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} can't be copied or sent to another process")
