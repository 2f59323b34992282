"""The types of a generated kernel's parameters, and the general launch that converts to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from .. import _codecs
from .._call import call
from .._errors import Error
from .._ids import Identified
from .._local import LocalMemory
from ._types import converted, storage_of

if TYPE_CHECKING:
    from .._generated.classes import Kernel

OBJECT = Identified
"""The type of a pointer, an image, a sampler, a pipe or a queue, which the runtime tells apart."""


class Local:
    """The type of a `local` pointer, whose argument counts elements of `kind`, or else bytes."""

    def __init__(self, kind: type | None = None) -> None:
        self.element = storage_of(kind)

    def of(self, count: Any) -> LocalMemory:
        return count if isinstance(count, LocalMemory) else LocalMemory(count, self.element)


def _refuse(kernel: Kernel, index: int, value: object, reason: object) -> NoReturn:
    """Raises the runtime's error, which names the kernel and the parameter."""
    shown = repr(value) if isinstance(value, int | float) else f"a {type(value).__name__}"
    call(
        "clf_kernel_refuse_argument",
        None,
        kernel,
        index=(_codecs.U32, index),
        got=(_codecs.TEXT, f"{shown} ({reason})"),
    )
    raise AssertionError("the runtime did not refuse the argument")


class Signature:
    """A kernel's name in OpenCL C, and for each parameter OBJECT, a Local or the value's class."""

    def __init__(self, name: str, *types: type | Local) -> None:
        self.name, self.types = name, types

    def typed(self, kernel: Kernel, arguments: list[Any]) -> list[object]:
        """The arguments with the parameters' own types, as Kernel.launch takes them."""
        result: list[object] = []
        for kind, value in zip(self.types, arguments, strict=True):
            try:
                if isinstance(kind, Local):
                    result.append(kind.of(value))
                elif kind is OBJECT:
                    result.append(value)
                else:
                    result.append(converted(kind, value))
                continue
            except (TypeError, ValueError, OverflowError) as failure:
                reason = str(failure)
            except Error as error:
                reason = error.message
            _refuse(kernel, len(result), value, reason)
        return result
