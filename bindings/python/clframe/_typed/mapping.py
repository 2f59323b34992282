"""The mapping of an array."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._elements import Element, numpy
from .._errors import refusal
from .._host import Viewable

if TYPE_CHECKING:
    from typing_extensions import Self

    from .._generated.classes import Event, Mapping


class ArrayMapping(Viewable):
    """An array's memory, which the host can touch until this is closed.

    `numpy.asarray(mapping)` has the array's type and shape, and `mapping[...]` indexes it.

    In a `with` block these show a copy, which the end of the block writes back. So an ndarray may
    outlive the block, and then keeps its values. Without `with` there is no copy, and `close` fails
    while an ndarray or a view exists.
    """

    __slots__ = ("_copy", "_element", "_is_in_block", "_mapping", "_ndarray", "_shape")
    __module__ = "clframe"

    def __init__(self, mapping: Mapping, element: Element, shape: tuple[int, ...]) -> None:
        """Use DeviceArray.map."""
        self._mapping, self._element, self._shape = mapping, element, shape
        self._is_in_block = False
        self._copy: memoryview | None = None
        self._ndarray: Any = None

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def event(self) -> Event:
        """The event of the command that maps."""
        return self._mapping.event

    def _bytes(self) -> memoryview:
        if self._copy is not None:
            return self._copy[:]
        if not self._is_in_block:
            return self._mapping.view()
        with self._mapping.view() as mapped:
            copy = memoryview(bytearray(mapped))
            self._copy = copy.toreadonly() if mapped.readonly else copy
        return self._copy[:]

    def view(self, format: str | None = None) -> memoryview[Any]:
        """The memory as a memoryview, which needs no NumPy.

        By default it has the array's shape and numbers, with one more axis for the lanes of a
        vector or the parts of a complex number. Structs and halves, for which a memoryview has no
        format, are flat bytes. With a `struct` format such as "B", it is flat.
        """
        data: Any = self._bytes()
        number = getattr(self._element, "part", self._element.item)
        letter = getattr(number, "letter", "e")
        if format is not None or letter == "e" or not data.nbytes:
            return data.cast(format or letter.replace("e", "B"))  # type: ignore[no-any-return]
        lanes = () if number is self._element else (self._element.size // number.size,)
        return data.cast(letter, self._shape + lanes)  # type: ignore[no-any-return]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        array, element = self._ndarray, self._element
        if array is None:
            lanes = (element.size // element.item.size,) if element.lanes else ()
            array = numpy().frombuffer(self._bytes(), element.item.dtype)
            array = array.reshape(self._shape + lanes)
            array = array[..., :3] if element.lanes == 3 else array
            self._ndarray = array if self._is_in_block else None
        if dtype is not None and array.dtype != dtype and copy is False:
            raise ValueError(f"a mapping of {array.dtype} can't be seen as {dtype} without a copy")
        return array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("the mapped array has no axes, and so no length")
        return self._shape[0]

    def __getitem__(self, index: Any) -> Any:
        return self.__array__()[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.__array__()[index] = value

    def _write_back(self) -> None:
        if self._copy is not None and not self._copy.readonly:
            with self._mapping.view() as mapped:
                mapped[:] = self._copy
        if self._ndarray is not None:
            # A later write would not reach the device, so it had better fail.
            self._ndarray.flags.writeable = False
        self._copy, self._ndarray, self._is_in_block = None, None, False

    def close(self) -> None:
        """Unmaps. Every later command sees what was written. It may be repeated."""
        self._write_back()
        self._mapping.close()

    def __enter__(self) -> Self:
        if self._is_in_block or self._mapping._current_lease() is not None:
            reason = "enter the mapping's `with` block once, and before making arrays over it"
            raise refusal("CLF_STILL_MAPPED", "ArrayMapping", reason)
        self._is_in_block = True
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if self._mapping._identity() is None:
            return "<clframe.ArrayMapping closed>"
        return f"<clframe.ArrayMapping shape={self._shape} dtype={self._element.name}>"
