"""Local memory, as a kernel's argument."""

from __future__ import annotations

import operator
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex

from ._errors import UnfitError
from ._generated import abi_constants as abi
from ._numbers import unfit

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._elements import Element


class LocalMemory:
    """A kernel argument: local memory for each work-group.

    `LocalMemory(256, numpy.float32)` is 256 elements, whose type is checked like an array's.
    Without a dtype, `size` is in bytes.
    """

    __slots__ = ("_count",)
    __module__ = "clframe"

    _type: ClassVar[int] = abi.CLF_ARG_LOCAL
    _element: ClassVar[Element | None] = None

    def __new__(cls, size: SupportsIndex = 0, dtype: object = None) -> Self:
        if dtype is None:
            return object.__new__(cls)
        from ._elements import element_of

        try:
            typed: type[Self] = _class_for(element_of(dtype))
        except UnfitError as failure:
            raise unfit(LocalMemory, str(failure)) from None
        return object.__new__(typed)

    def __init__(self, size: SupportsIndex, dtype: object = None) -> None:
        self._count = operator.index(size)
        if not 0 <= self.size < 1 << 64:
            raise unfit(LocalMemory, f"{self._count} is not a size")

    @property
    def size(self) -> int:
        """In bytes."""
        return self._count * (self._element.size if self._element else 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return LocalMemory, (self._count, self._element and self._element.plain_dtype)

    def __repr__(self) -> str:
        return f"LocalMemory({self._count}{f', {self._element.name}' if self._element else ''})"


@cache
def _class_for(element: Element) -> Any:
    """A launch chooses its encoding by each argument's class, so each element type has one."""
    code = element.code
    if element.is_struct:
        code = abi.CLF_ARG_STRUCT | element.size << abi.CLF_ARG_COUNT_SHIFT
    if code >> 32:
        raise UnfitError(f"a struct of {element.size} bytes is too large")
    members = {"_type": abi.CLF_ARG_LOCAL_ARRAY | code, "_element": element}
    return type(
        "LocalMemory", (LocalMemory,), {"__slots__": (), "__module__": "clframe", **members}
    )
