"""The parts of an array that an index stands for."""

from __future__ import annotations

import math
import operator
from typing import Any

from .._errors import UnfitError
from .reporting import reported_as

_ADVICE = "a device array is contiguous, so use a kernel, or read it and index the result"


def _position(index: Any, length: int, axis: int) -> int:
    try:
        position = operator.index(index)
    except TypeError:
        position = None
    if position is None or isinstance(index, bool):
        raise TypeError(
            f"an index is an integer or a slice, not a {type(index).__name__}; {_ADVICE}"
        )
    if not -length <= position < length:
        raise IndexError(f"index {position} is outside axis {axis}, whose length is {length}")
    return position % length


@reported_as("DeviceArray[...]")
def part(array: Any, key: object) -> Any:
    """A new array over the part. Integers may be followed by one slice, and then by whole axes."""
    element, shape = array._layout
    if type(key) is int and shape:
        row = array.at(_position(key, shape[0], 0))
        row._known_layout = element, shape[1:]
        return row
    indices: list[Any] = list(key) if isinstance(key, tuple) else [key]
    if dots := [at for at, index in enumerate(indices) if index is ...]:
        indices[dots[0] : dots[0] + 1] = [slice(None)] * (len(shape) - len(indices) + 1)
    if len(indices) > len(shape):
        raise IndexError(f"the array has {len(shape)} axes, but the index has {len(indices)}")

    # The part is the rows from `first` to `end`, once the axes so far have been merged into one.
    first, end, merged = 0, 1, 0
    kept: tuple[int, ...] = ()
    for axis, (index, length) in enumerate(zip(indices, shape, strict=False)):
        if not isinstance(index, slice):
            start = _position(index, length, axis)
            rows = range(start, start + 1)
        elif (rows := range(length)[index]).step != 1:
            raise UnfitError(f"a slice can't have the step {rows.step}; {_ADVICE}")
        if not kept:
            first = first * length + rows.start
            end, merged = first + len(rows), axis + 1
            kept = (len(rows),) if isinstance(index, slice) else ()
        elif not isinstance(index, slice) or len(rows) != length:
            raise UnfitError(
                f"axis {axis} must be whole after a slice of an earlier one; {_ADVICE}"
            )

    if merged == 1:
        result = array.slice(first, end) if kept else array.at(first)
    else:
        with array._reshape((math.prod(shape[:merged]), *shape[merged:])) as rows_of_all:
            result = rows_of_all.slice(first, end) if kept else rows_of_all.at(first)
    result._known_layout = element, kept + shape[merged:]
    return result
