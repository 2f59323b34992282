"""The base of a generated module's class."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .._errors import wrong_type
from .._generated.classes import Context, Event, Program
from ._quick import compiled
from ._signatures import Signature

if TYPE_CHECKING:
    from typing_extensions import Self

_Method = TypeVar("_Method", bound=Callable[..., Any])


class Module:
    """A built program and its kernels. Any thread may launch them."""

    _signatures: ClassVar[tuple[Signature, ...]] = ()

    program: Program
    """The program. `program[name]` gives the kernel that has this name in OpenCL C."""

    def __init_subclass__(cls, signatures: tuple[Signature, ...] = ()) -> None:
        cls._signatures = signatures or cls._signatures

    def __init__(
        self,
        context: Context,
        source: str,
        files: Mapping[str, str],
        options: str,
        defines: Mapping[str, object] | None,
    ) -> None:
        if not isinstance(context, Context):
            raise TypeError(f"context: {wrong_type('a Context', context)}")
        self.program = context.build(source, options, defines=defines, headers=files)
        self._kernels = [self.program.create_kernel(each.name) for each in self._signatures]
        for index, kernel in enumerate(self._kernels):
            setattr(self, f"_id{index}", kernel._clf_id)

    def _launch(self, index: int, queue: Any, size: Any, given: list[Any], *options: Any) -> None:
        """Launches the kernel of this index. The options are those of Kernel.launch, in order."""
        self._call("launch", index, queue, size, given, options)

    def _launch_async(
        self, index: int, queue: Any, size: Any, given: list[Any], *options: Any
    ) -> Event:
        event: Event = self._call("launch_async", index, queue, size, given, options)
        return event

    def _call(
        self, method: str, index: int, queue: Any, size: Any, given: list[Any], options: Any
    ) -> Any:
        kernel = self._kernels[index]
        local_size, offset, wait_for, round_up = options
        return getattr(kernel, method)(
            queue, size, *self._signatures[index].typed(kernel, given),
            local_size=local_size, offset=offset, wait_for=wait_for, round_up=round_up,
        )  # fmt: skip

    def close(self) -> None:
        """Closes the program and its kernels. It never waits, and queued launches still run."""
        for kernel in self._kernels:
            kernel.close()
        self.program.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


class _Pending:
    """Stands in for a method until its first use, since compiling a quick one takes 2 ms."""

    def __init__(self, method: Callable[..., Any], index: int, with_event: bool) -> None:
        self._method, self._index, self._with_event = method, index, with_event

    def __set_name__(self, owner: type[Module], name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        signature = self._owner._signatures[self._index]
        quick = compiled(self._method, self._index, signature, self._with_event)
        setattr(self._owner, self._name, quick)
        return quick.__get__(instance, owner)


def launches(index: int, *, with_event: bool = False) -> Callable[[_Method], _Method]:
    """Marks the method that launches the kernel of this index, so that it is made quick.

    The method takes a queue, a range, the kernel's arguments, and the options of Kernel.launch.
    """

    def mark(method: Any) -> Any:
        return _Pending(method, index, with_event)

    return mark
