"""Launching kernels and setting their arguments."""

from __future__ import annotations

from functools import cache

from ._object import Object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, SupportsIndex, TypeAlias

    from ._generated.classes import CommandQueue, Event

    Range: TypeAlias = SupportsIndex | Sequence[SupportsIndex]


@cache
def _launching() -> Any:
    """The package that launches. It is loaded on first use, to keep `import clframe` quick."""
    from . import _launch

    return _launch


class KernelBase(Object):
    """After a launch, a kernel's class is a subclass that is quick for arguments of those types."""

    __slots__ = ()

    _argument_count: int | None = None
    """How many arguments the kernel takes. Only such a subclass knows."""

    def launch(
        self,
        queue: CommandQueue,
        size: Range,
        /,
        *arguments: object,
        local_size: Range | None = None,
        offset: Range | None = None,
        wait_for: Iterable[Event] | Event | None = None,
        round_up: bool = False,
    ) -> None:
        """Checks and sets all the arguments, and enqueues the kernel over `size` work-items.

        An argument is a DeviceArray or another clframe object, None, a LocalMemory, a number, a
        tuple for a vector, a Struct, or a typed value: Float(2), Int4(1, 2, 3, 4), or a NumPy or
        ctypes scalar. With `round_up`, each side of `size` grows to a multiple of the local size,
        and the kernel must let the extra work-items return.
        """
        if len(arguments) == self._argument_count:
            # The caller has kept this bound method from before the first launch, and the subclass
            # has a quicker one.
            self.launch(
                queue, size, *arguments,
                local_size=local_size, offset=offset, wait_for=wait_for, round_up=round_up,
            )  # fmt: skip
        else:
            _launching().launch(
                self, queue, size, arguments, local_size, offset, wait_for, round_up, False
            )

    def launch_async(
        self,
        queue: CommandQueue,
        size: Range,
        /,
        *arguments: object,
        local_size: Range | None = None,
        offset: Range | None = None,
        wait_for: Iterable[Event] | Event | None = None,
        round_up: bool = False,
    ) -> Event:
        """As `launch`, and returns the launch's event."""
        if len(arguments) == self._argument_count:
            return self.launch_async(
                queue, size, *arguments,
                local_size=local_size, offset=offset, wait_for=wait_for, round_up=round_up,
            )  # fmt: skip
        event: Event = _launching().launch(
            self, queue, size, arguments, local_size, offset, wait_for, round_up, True
        )
        return event

    def set_arguments(self, *arguments: object) -> None:
        """Sets the arguments in order, for a command that takes the kernel as it is."""
        _launching().set_arguments(self, 0, arguments)

    def set_argument(self, index: int, value: object) -> None:
        """Sets one argument, for a command that takes the kernel as it is."""
        _launching().set_arguments(self, index, (value,))
