"""Images as arrays, and fill colours."""

from __future__ import annotations

from typing import Any

from .. import _codecs as c
from .._call import allocate, call, query
from .._elements import BYTE, Element, by_code, element_of, numpy, shape_of
from .._errors import UnfitError
from .._ids import Identified
from . import arrays, host
from .calls import reported_as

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


def _checked(image: Identified, found: host.Host) -> host.Host:
    call(
        *("clf_image_check_array", None, image),
        dtype=(c.U64, found.element.code),
        shape=(_SHAPE, found.shape),
    )
    return found


@reported_as("CommandQueue.write_image")
def source(image: Identified, value: Any) -> Any:
    """The memory to write to a whole image from."""
    if host.is_untyped(value):
        return value
    found = host.converted(value, number_of(image) if host.is_listed(value) else None)
    return _checked(image, found).data


@reported_as("CommandQueue.read_image")
def check_destination(image: Identified, value: Any) -> None:
    """Refuses typed memory that is not what a whole image holds."""
    if host.is_untyped(value) or not _checked(image, host.described(value)).is_copy:
        return
    raise UnfitError(
        "the host memory must be C-contiguous and in the host's byte order; leave it out to get "
        "a new ndarray"
    )


@reported_as("CommandQueue.read_image")
def new_ndarray(image: Any, origin: tuple[int, ...], region: tuple[int, ...]) -> Any:
    """An ndarray for a part of the image. The runtime refuses a part that is not inside it."""
    shape = list(image.shape)
    has_channels = len(shape) > 3 or len(shape) > 1 + bool(image.height) + bool(image.array_size)
    sides = len(shape) - has_channels
    for side in range(sides):
        rest = shape[sides - 1 - side] - (origin[side] if side < len(origin) else 0)
        wanted = region[side] if side < len(region) else 1 if region else rest
        shape[sides - 1 - side] = max(0, min(wanted, rest))
    return numpy().empty(shape, number_of(image).dtype)


@reported_as("CommandQueue.fill_image")
def color_numbers(image: Any, color: Any) -> list[Any] | None:
    """The numbers of a colour that must be converted, or None if its bytes are the colour."""
    if host.is_listed(color):
        return list(color) if hasattr(color, "__len__") else [color]
    if not isinstance(image, Identified) or host.is_untyped(color):
        return None
    data, element, _, is_copy = host.described(color)
    data = memoryview(data).tobytes()
    if element.is_struct or (element is BYTE and len(data) == 16):
        return None
    numbers = element.item.unpack(data)[: element.lanes if element.lanes == 3 else None]
    format = image.format  # type: ignore[attr-defined]
    stored = format.channel_data_type.name or ""
    wanted = "int32" if stored.startswith("SIGNED") else "float32"
    wanted = "uint32" if stored.startswith("UNSIGNED") else wanted
    count = 1 if format.channel_order.name == "DEPTH" else 4
    is_as_opencl_takes_it = element.item.name == wanted and len(numbers) == count
    return None if is_as_opencl_takes_it and not (is_copy and host.is_ndarray(color)) else numbers
