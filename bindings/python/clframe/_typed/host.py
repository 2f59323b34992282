"""The type and the shape of the user's data, and its conversion to those of an array."""

from __future__ import annotations

import ctypes
import math
import mmap
import sys
from array import array
from typing import Any, NamedTuple

from .._elements import (
    BYTE,
    Complex,
    Element,
    element_of,
    loaded_numpy,
    number_in,
)
from .._errors import UnfitError, wrong_type
from .._host import Typed, Viewable
from .mapping import ArrayMapping

_UNTYPED = (bytes, bytearray, mmap.mmap)
_SEQUENCES = (list, tuple, range)


class Host(NamedTuple):
    """Elements in C order and in the host's byte order."""

    data: Any
    """Contiguous memory. It is the user's own unless `is_copy`."""
    element: Element
    shape: tuple[int, ...]
    is_copy: bool = False


def is_untyped(value: object) -> bool:
    """Whether the value is plain bytes, rather than an array of 8-bit numbers."""
    if isinstance(value, memoryview):
        return value.format == "B" and value.ndim == 1 and is_untyped(value.obj)
    # A view of HostMemory or of a Mapping is one of a ctypes array that has a lease.
    is_ours = isinstance(value, Viewable) or hasattr(value, "lease")
    return isinstance(value, _UNTYPED) or (is_ours and not isinstance(value, ArrayMapping))


def is_ndarray(value: object) -> bool:
    np = loaded_numpy()
    return np is not None and isinstance(value, np.ndarray)


def _as_ndarray(value: Any) -> Any:
    masked = sys.modules.get("numpy.ma")
    if masked and isinstance(value, masked.MaskedArray):
        raise UnfitError("a device has no masked arrays; use the array's filled() or its data")
    return loaded_numpy().asarray(value)


def _from_ndarray(given: Any, element: Element) -> Host:
    """The array with the element's dtype. It is copied only if it has to be."""
    plain = given.astype(element.dtype, order="C", copy=False)
    # The buffer protocol has no format for some structured dtypes.
    data = plain.reshape(-1).view("u1") if element.is_struct else plain
    return Host(data, element, given.shape, plain is not given)


def _from_buffer(value: Any, view: memoryview) -> Host | None:
    kind: Any = type(value)
    while issubclass(kind, ctypes.Array):
        kind = kind._type_
    shape = view.shape or ()
    if issubclass(kind, ctypes.Structure | ctypes.Union):
        return Host(value, element_of(kind), shape)
    number = number_in(view)
    if number is None:
        return None
    if view.format[0] in ">!" and number.size > 1:
        swapped = array({2: "H", 4: "I", 8: "Q"}[number.size], view.tobytes())
        swapped.byteswap()
        return Host(swapped, number, shape, True)
    return (
        Host(value, number, shape)
        if view.c_contiguous
        else Host(view.tobytes(), number, shape, True)
    )


def _memory_or_ndarray(value: Any) -> Any:
    """A Host for memory that is not NumPy's, or else an ndarray."""
    np = loaded_numpy()
    if np and isinstance(value, np.ndarray | np.generic):
        return _as_ndarray(value)
    if isinstance(value, Typed):
        return Host(bytes(value), element_of(type(value)), (), True)
    if isinstance(value, ArrayMapping):
        return value.__array__()
    if isinstance(value, Viewable):
        value = value.view()
    try:
        view = memoryview(value)
    except TypeError:
        if np and (hasattr(value, "__array__") or hasattr(value, "__array_interface__")):
            return _as_ndarray(value)
        raise wrong_type("an array, a list or memory", value) from None
    with view:
        if host := _from_buffer(value, view):
            return host
        if np and view.format.lstrip("@=<>!")[0] in "TZ":
            return _as_ndarray(value)
        raise UnfitError(f"OpenCL has no type for elements of the format {view.format!r}")


def described(value: Any) -> Host:
    """Memory with its own type and shape."""
    np = loaded_numpy()
    found = value if np and type(value) is np.ndarray else _memory_or_ndarray(value)
    return found if isinstance(found, Host) else _from_ndarray(found, element_of(found.dtype))


def is_listed(value: object) -> bool:
    """Whether the value is Python's numbers or lists, which have no element type of their own."""
    return type(value) in (*_SEQUENCES, bool, int, float, complex) or (
        isinstance(value, _SEQUENCES) and not isinstance(value, Typed)
    )


def _flattened(value: Any, element: Element) -> tuple[list[Any], tuple[int, ...]]:
    """The innermost items of nested lists, and the shape of the nest."""

    def is_axis(item: object) -> bool:
        if isinstance(item, tuple):
            return not element.is_struct
        return isinstance(item, list | range | array) or getattr(item, "ndim", 0) > 0

    items, shape = [value], []
    while items and is_axis(items[0]):
        shape.append(len(items[0]))
        if not all(is_axis(item) and len(item) == shape[-1] for item in items):
            raise UnfitError(f"the lists at depth {len(shape)} differ in length")
        if len(shape) > 64:
            raise UnfitError("the lists are nested too deeply")
        items = [inner for item in items for inner in item]
    return items, tuple(shape)


def _packed(items: list[Any], shape: tuple[int, ...], element: Element) -> Host:
    if element.lanes and shape == (0,):  # An empty list can't show the axis of the lanes.
        shape = (0, element.lanes)
    return Host(element.item.pack(items), element.item, shape, True)


def _check_cast(given: Any, cast: Any) -> None:
    """Refuses a conversion that has changed a number by more than the rounding of a float."""
    np = loaded_numpy()
    for name in given.dtype.names or ():
        _check_cast(given[name], cast[name])
    if given.dtype.names or np.can_cast(given.dtype, cast.dtype):
        return
    lost = np.isinf(cast) & np.isfinite(given) if cast.dtype.kind in "fc" else cast != given
    if lost.any():
        raise UnfitError(
            f"{cast.dtype} can't hold {given[lost].flat[0]}; if numbers may be cut or wrapped, "
            "convert them with astype first"
        )


def _cast(given: Any, item: Element) -> Host:
    """Converts an ndarray's numbers, or its fields to those of the same names."""
    np = loaded_numpy()
    if given.dtype == item.dtype:
        return _from_ndarray(given, item)
    if given.dtype.kind not in "biufc":
        element_of(given.dtype)
    drops_a_part = given.dtype.kind == "c" and not isinstance(item, Complex)
    if drops_a_part or given.dtype.names != item.dtype.names:
        raise UnfitError(f"an array of {given.dtype} can't be converted to {item.name}")
    for name in given.dtype.names or ():
        if given.dtype[name].shape != item.dtype[name].shape:
            raise UnfitError(f"field {name!r} must have the shape {item.dtype[name].shape}")
    with np.errstate(all="ignore"):
        cast = given.astype(item.dtype, order="C")
    _check_cast(given, cast)
    return _from_ndarray(cast, item)._replace(is_copy=True)


def padded(host: Host) -> Host:
    """Gives each row of three numbers a fourth, as a vector of three has."""
    row = 3 * host.element.size
    rows = memoryview(host.data).tobytes()
    data = bytearray(len(rows) // 3 * 4)
    for byte in range(row):
        data[byte :: row + host.element.size] = rows[byte::row]
    return Host(data, host.element, (*host.shape[:-1], 4), True)


def _as_vectors(host: Host, vector: Any) -> Host:
    if host.shape[-1:] not in ((vector.lanes,), (vector.room,)):
        raise UnfitError(
            f"the last axis must have the {vector.lanes} lanes of a {vector.name}, but the shape "
            f"is {host.shape}; reshape the data, or make an array of numbers and use view()"
        )
    data = padded(host).data if host.shape[-1] == 3 else host.data
    return Host(data, vector, host.shape[:-1], host.is_copy or data is not host.data)


def converted(value: Any, dtype: object) -> Host:
    """The value's elements, converted to the dtype unless that is None."""
    if dtype is None:
        return described(value) if not is_listed(value) else converted(value, _dtype_in(value))
    element = element_of(dtype)
    item = element.item
    if is_listed(value):
        host = _packed(*_flattened(value, element), element)
    elif not isinstance(host := _memory_or_ndarray(value), Host):
        host = _cast(host, item)
    elif host.element is element:
        return host
    elif host.element is not item:
        if is_untyped(value):
            raise UnfitError(
                f"plain bytes have no numbers to convert to {element.name}; to take them as they "
                "are, leave the dtype out and use the array's view()"
            )
        source = host.element
        items, _ = _flattened(source.unpack(memoryview(host.data).tobytes()), source)
        host = _packed(items, host.shape + ((source.lanes,) if source.lanes else ()), element)
    return _as_vectors(host, element) if element.lanes else host


def _dtype_in(value: Any) -> type:
    """The type of a list's first item, if that is a typed value such as a Float4 or a Struct."""
    for _ in range(64):
        if isinstance(value, Typed):
            return type(value)
        if not isinstance(value, _SEQUENCES) or not value:
            break
        value = value[0]
    raise TypeError('Python numbers and lists need a dtype, such as "float32" or numpy.int32')


def _is_same(given: Element, wanted: Element) -> bool:
    if given.is_struct and wanted.is_struct and given.code != wanted.code:
        return loaded_numpy() is not None and bool(given.dtype == wanted.dtype)
    return given.code == wanted.code


def matching(value: Any, element: Element, shape: tuple[int, ...]) -> Host:
    """The value as the other side of a transfer. Only lists are converted.

    The runtime checks the size. Memory that can only be flat, such as an array.array, may be so.
    """
    if is_listed(value):
        host = converted(value, element)
    elif is_untyped(value) and (not isinstance(value, memoryview) or value.c_contiguous):
        return Host(value, BYTE, shape)
    else:
        host = described(value)
    is_flat = len(host.shape) == 1 and isinstance(value, array | memoryview | ctypes.Array)
    if is_flat and host.element in (element.item, getattr(element, "part", None)):
        return host
    if not _is_same(host.element, element):
        if host.element is not element.item:
            raise UnfitError(
                f"the array holds {element.name}, but the host memory holds {host.element.name}; "
                "convert it, or use the array's view()"
            )
        if host.shape[:-1] != shape:
            raise _other_shape((*shape, element.lanes), host.shape)
        host = _as_vectors(host, element)
    if host.shape != shape and not (is_flat and host.shape == (math.prod(shape),)):
        raise _other_shape(shape, host.shape)
    return host


def _other_shape(wanted: tuple[int, ...], given: tuple[int, ...]) -> UnfitError:
    return UnfitError(f"the host data must have the shape {wanted}, but has {given}")


def nested(items: list[Any], shape: tuple[int, ...]) -> Any:
    """Items in C order as nested lists, or the only one if the shape has no axes."""
    if len(shape) <= 1:
        return items if shape else items[0]
    step = math.prod(shape[1:])
    return [nested(items[row * step : (row + 1) * step], shape[1:]) for row in range(shape[0])]
