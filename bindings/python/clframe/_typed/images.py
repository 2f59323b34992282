"""Images as arrays, and fill colours."""

from __future__ import annotations

from typing import Any

from .. import _codecs as c
from .._call import allocate, call, query
from .._elements import BYTE, Element, by_code, element_of, numpy, shape_of
from .._errors import UnfitError
from .._host import Typed
from .._ids import Identified
from . import arrays, host
from .reporting import reported_as

Part = tuple[tuple[int, ...], tuple[int, ...], bool]
"""A transfer's origin and region, and whether it has a pitch."""

_SHAPE = c.list_of(c.SIZE)


def _made(
    context: Identified, data: Any, element: Element, shape: Any, flags: int, normalized: bool
) -> Any:
    image = allocate(
        *("clf_context_image_from_array", c.OBJECT, context),
        host=(c.BYTES.or_none if data is None else c.HOST, data),
        dtype=(c.U64, element.code),
        shape=(_SHAPE, shape),
        flags=(c.enumeration("MemFlags", c.U64), flags),
        normalized=(c.BOOLEAN, normalized),
    )
    image._is_typed = True
    return image


@reported_as("Context.image_from")
def from_host(context: Identified, value: Any, dtype: object, flags: int, normalized: bool) -> Any:
    data, element, shape, _ = host.converted(
        value.read() if arrays.is_array(value) else value, dtype
    )
    return _made(context, data, element, shape, flags, normalized)


@reported_as("Context.create_image")
def create(context: Identified, shape: object, dtype: object, flags: int, normalized: bool) -> Any:
    return _made(context, None, element_of(dtype), shape_of(shape), flags, normalized)


def number_of(image: Identified) -> Element:
    return by_code[query("clf_image_element_type", c.U64, image)]


def part_of(origin: object, region: object, row_pitch: int, slice_pitch: int) -> Part:
    return _SHAPE.items(origin), _SHAPE.items(region), bool(row_pitch or slice_pitch)


def _shape_of_part(image: Any, part: Part) -> tuple[int, ...]:
    """The shape of the array for a part of the image. The runtime refuses one outside it."""
    origin, region, _ = part
    shape = list(image.shape)
    sides = min(len(shape), 3, 1 + bool(image.height) + bool(image.depth or image.array_size))
    for side in range(sides):
        rest = shape[sides - 1 - side] - (origin[side] if side < len(origin) else 0)
        wanted = region[side] if side < len(region) else 1 if region else rest
        shape[sides - 1 - side] = max(0, min(wanted, rest))
    return tuple(shape)


def _checked(image: Any, found: host.Host, part: Part) -> host.Host:
    """Refuses host memory of another type than the image's, or of another shape than the part's."""
    origin, region, has_pitch = part
    if not (origin or region or has_pitch):
        call(
            *("clf_image_check_array", None, image),
            dtype=(c.U64, found.element.code),
            shape=(_SHAPE, found.shape),
        )
        return found
    number = number_of(image)
    if found.element is not number:
        raise UnfitError(f"the image holds {number.name}, but the host holds {found.element.name}")
    if len(found.shape) > 1 and not has_pitch:
        wanted = _shape_of_part(image, part)
        # Axes of length 1 change nothing in memory.
        if [n for n in wanted if n != 1] != [n for n in found.shape if n != 1]:
            raise UnfitError(
                f"this part of the image has the shape {wanted}, with the height before the width, "
                f"but the host memory has {found.shape}"
            )
    return found


@reported_as("CommandQueue.write_image")
def source(image: Identified, value: Any, part: Part) -> Any:
    """The memory to write to a typed image from."""
    if host.is_untyped(value):
        return value
    found = host.converted(value, number_of(image) if host.is_listed(value) else None)
    if found.is_copy and part[2]:
        raise UnfitError("with a pitch, the memory must be C-contiguous, in the host's byte order")
    return _checked(image, found, part).data


@reported_as("CommandQueue.read_image")
def check_destination(image: Identified, value: Any, part: Part) -> None:
    """Refuses memory that can't take the pixels of a typed image."""
    if host.is_untyped(value) or not _checked(image, host.described(value), part).is_copy:
        return
    raise UnfitError(
        "the host memory must be C-contiguous and in the host's byte order; leave it out to get "
        "a new ndarray"
    )


@reported_as("CommandQueue.read_image")
def new_ndarray(image: Identified, part: Part) -> Any:
    dtype = number_of(image).dtype
    if part[2]:
        raise TypeError("a pitch describes host memory, so it needs `host`")
    return numpy().empty(_shape_of_part(image, part), dtype)


@reported_as("CommandQueue.fill_image")
def color_numbers(image: Any, color: Any) -> list[Any] | None:
    """The numbers of a colour that must be converted, or None if its bytes are the colour."""
    if host.is_listed(color):
        return list(color) if hasattr(color, "__len__") else [color]
    if not hasattr(image, "format") or host.is_untyped(color):
        return None
    data, element, _, is_copy = host.described(color)
    data = memoryview(data).tobytes()
    if element.is_struct or (element is BYTE and len(data) == 16):
        return None
    numbers = element.item.unpack(data)[: element.lanes if element.lanes == 3 else None]
    format = image.format
    stored = format.channel_data_type.name or ""
    wanted = "int32" if stored.startswith("SIGNED") else "float32"
    wanted = "uint32" if stored.startswith("UNSIGNED") else wanted
    count = 1 if format.channel_order.name == "DEPTH" else 4
    is_as_opencl_takes_it = element.item.name == wanted and len(numbers) == count
    is_as_given = isinstance(color, Typed) or not is_copy
    return None if is_as_opencl_takes_it and is_as_given else numbers
