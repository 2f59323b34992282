"""Making, reading, writing and filling device arrays."""

from __future__ import annotations

import ctypes
import math
import struct
from array import array as array_of
from typing import TYPE_CHECKING, Any

from .. import _codecs as c
from .._call import UNFIT, call, explain, query
from .._elements import Element, by_code, element_of, loaded_numpy, numpy, shape_of
from .._errors import UnfitError
from .._generated import abi_constants as abi
from .._host import Typed, Viewable, address_of_bytes
from .._ids import Identified
from .._launch.arguments import encode
from .._notifications import new_token
from .._packed import check, event_makers, lend, make, makers, unsigned
from . import host
from .mapping import ArrayMapping
from .reporting import reported_as

if TYPE_CHECKING:
    from .._array import DeviceArrayBase, Layout

_EVENTS = c.list_of(c.OBJECT)
_SHAPE = c.list_of(c.SIZE)
_FLAGS = c.enumeration("MemFlags", c.U64)
_POOL = c.OBJECT.or_none
# The type of the host's elements is left 0, since `host.matching` has checked it.
_pack_transfer = struct.Struct("N16s8x16s").pack
_pack_lending = struct.Struct("N16sN8x16s").pack
_pack_layout = struct.Struct("NNN").pack
_pack_memory = struct.Struct("NN").pack
_pack_value = struct.Struct("N8s").pack
_pack_fill = struct.Struct("NN8s16s").pack


def layout_of(array: Identified) -> Layout:
    element = by_code[query("clf_device_array_element_type", c.U64, array)]
    return element, tuple(query("clf_device_array_shape", _SHAPE, array))


def dtype_of(element: Element) -> Any:
    return element.dtype if loaded_numpy() else element.plain_dtype


def _made(
    function: str,
    queue: Identified,
    layout: Layout,
    flags: int,
    pool: Any,
    before: bytes = b"",
    after: bytes = b"",
) -> Any:
    """Calls a function that makes an array. Its other parameters are around the type and shape."""
    element, shape = layout
    try:
        lengths = array_of("Q", shape)
        middle = _pack_layout(element.code, *lengths.buffer_info())
        bits = flags if type(flags) is int else _FLAGS.encode(flags)
        last = _pack_memory(bits, 0 if pool is None else pool._clf_id)
    except UNFIT as failure:
        named = {"shape": (_SHAPE, shape), "flags": (_FLAGS, flags), "pool": (_POOL, pool)}
        raise explain(failure, function, **named) from None
    array = make(makers[function], b"".join((queue._owner, before, middle, after, last)), True)
    array._known_layout = layout
    return array


@reported_as("CommandQueue.create_array")
def create(queue: Identified, shape: object, dtype: object, flags: int, pool: object) -> Any:
    layout = element_of(dtype), shape_of(shape)
    return _made("clf_command_queue_create_array", queue, layout, flags, pool)


def _filled(
    queue: Identified, shape: object, value: object, dtype: object, flags: int, pool: object
) -> Any:
    if dtype is None and isinstance(value, list | tuple) and not isinstance(value, Typed):
        raise TypeError("a tuple needs a dtype, such as clframe.Float4")
    if dtype is None:
        dtype = type(value) if isinstance(value, Typed) else getattr(value, "dtype", type(value))
    layout = element_of(dtype), shape_of(shape)
    kept: list[object] = []
    filling = _pack_value(*_fill_value(value, layout[0], kept))
    return _made("clf_command_queue_full_array", queue, layout, flags, pool, after=filling)


full = reported_as("CommandQueue.full")(_filled)


@reported_as("CommandQueue.zeros")
def zeros(queue: Identified, shape: object, dtype: object, flags: int, pool: object) -> Any:
    return _filled(queue, shape, 0, element_of(dtype), flags, pool)


def is_array(value: object) -> bool:
    return hasattr(type(value), "_known_layout")


@reported_as("CommandQueue.array_from")
def from_host(queue: Identified, value: Any, dtype: object, flags: int, pool: object) -> Any:
    if is_array(value) and dtype is None:
        source = host.Host(read_bytes(value), *value._layout)
    else:
        source = host.converted(value.read() if is_array(value) else value, dtype)
    lent: list[object] = []
    try:
        layout, span = (source.element, source.shape), c.HOST.write(source.data, lent)
        return _made("clf_command_queue_array_from", queue, layout, flags, pool, before=span)
    finally:
        lent.clear()  # A traceback must not keep the user's memory locked.


@reported_as("Buffer.as_array")
def over(buffer: Identified, queue: object, dtype: object, shape: object, offset: int) -> Any:
    lengths = None if shape is None else shape_of(shape)
    array = call(
        *("clf_buffer_as_array", c.OBJECT, buffer),
        queue=(c.OBJECT, queue),
        dtype=(c.U64, element_of(dtype).code),
        # An empty list is passed as null, which would ask for the whole buffer.
        shape=(_SHAPE, (1,) if lengths == () else lengths),
        offset=(c.SIZE, offset),
    )
    if lengths != ():
        return array
    with array:
        return array.at(0)


@reported_as("DeviceArray.view")
def view(array: Identified, dtype: object) -> Any:
    return call("clf_device_array_view", c.OBJECT, array, dtype=(c.U64, element_of(dtype).code))


@reported_as("DeviceArray.reshape")
def full_shape(array: DeviceArrayBase, shape: object) -> tuple[int, ...]:
    """The shape, with a length of -1 replaced by the one that fits."""
    lengths = shape_of(shape)
    if -1 not in lengths:
        return lengths
    if lengths.count(-1) > 1:
        raise UnfitError(f"the shape {lengths} may have only one length of -1")
    size, others = math.prod(array.shape), -math.prod(lengths)
    if others <= 0 or size % others:
        raise UnfitError(f"the shape {lengths} can't have the array's {size} elements")
    return tuple(size // others if length == -1 else length for length in lengths)


def _fill_value(value: Any, element: Element, kept: list[object]) -> tuple[int, bytes]:
    """A value of one element, encoded like a kernel's argument."""
    if type(value) is int and value == 0:
        return abi.CLF_ARG_NULL, b""
    if element.is_struct:
        kept.append(data := element.pack([value]))
        code = abi.CLF_ARG_STRUCT | element.size << abi.CLF_ARG_COUNT_SHIFT
        return code, struct.pack("N", address_of_bytes(data))
    if type(value) is not float:
        if value is None or isinstance(value, Identified | str | bytes):
            raise TypeError(f"value: expected a number or a vector, got {type(value).__name__}")
        if hasattr(value, "tolist") and getattr(value, "ndim", 1) <= 1:
            value = value.tolist()
        if isinstance(value, bool | list):
            value = int(value) if isinstance(value, bool) else tuple(value)
    try:
        return encode(value, kept)
    except UnfitError as failure:
        raise UnfitError(f"an array of {element.name} can't be filled with {failure}") from None


def _waits(function: str, wait_for: object, kept: list[object]) -> bytes:
    if type(wait_for) is tuple and not wait_for:
        return b""
    try:
        return _EVENTS.write(wait_for, kept)
    except UNFIT as failure:
        raise explain(failure, function, wait_for=(_EVENTS, wait_for)) from None


@reported_as("DeviceArray.fill")
def fill(array: DeviceArrayBase, value: object, wait_for: object, wants_event: bool) -> Any:
    kept: list[object] = []
    value_type, word = _fill_value(value, array._layout[0], kept)
    waits = _waits("clf_device_array_fill", wait_for, kept)
    record = _pack_fill(array._clf_id, value_type, word, waits)
    if wants_event:
        return make(event_makers["clf_device_array_fill_async"], record)
    if unsigned["clf_device_array_fill"](record):
        check()
    return None


def _transfer(function: str, array: Identified, codec: c.Codec, data: Any, wait_for: Any) -> Any:
    """Calls one of the four functions that read and write."""
    kept: list[object] = []
    lent: list[Any] = []
    try:
        waits, span = _waits(function, wait_for, kept), codec.write(data, lent)
        if function.endswith("_async"):
            token = new_token()
            record = _pack_lending(array._clf_id, span, token, waits)
            return lend(event_makers[function], record, token, lent)
        if unsigned[function](_pack_transfer(array._clf_id, span, waits)):
            check()
        return None
    finally:
        lent.clear()  # A traceback must not keep the user's memory locked.


def _is_ready(value: Any, layout: Layout) -> bool:
    """Whether the value is an ndarray of numbers that needs no closer look."""
    element, shape = layout
    np = loaded_numpy()
    return (
        np is not None
        and type(value) is np.ndarray
        and value.dtype is element.dtype
        and value.shape == shape
        and value.flags.c_contiguous
        and not element.is_struct
    )


@reported_as("DeviceArray.write")
def write(array: DeviceArrayBase, value: Any, wait_for: Any, wants_event: bool) -> Any:
    layout = array._layout
    if not _is_ready(value, layout):
        if is_array(value):
            method = "copy_from_async" if wants_event else "copy_from"
            return getattr(array, method)(value, wait_for)
        value = host.matching(value, *layout).data
    function = "clf_device_array_write_async" if wants_event else "clf_device_array_write"
    return _transfer(function, array, c.HOST, value, wait_for)


def read_bytes(array: DeviceArrayBase) -> bytearray:
    element, shape = array._layout
    data = bytearray(element.size * math.prod(shape))
    _transfer("clf_device_array_read", array, c.WRITABLE_HOST, data, ())
    return data


def read_new(array: DeviceArrayBase, wait_for: object) -> Any:
    element, shape = array._layout
    if element.lanes == 3:
        rows = numpy().empty((*shape, 4), element.item.dtype)
    else:
        rows = numpy().empty(shape, element.dtype)
    data = rows.reshape(-1).view("u1") if element.is_struct else rows
    _transfer("clf_device_array_read", array, c.WRITABLE_HOST, data, wait_for)
    return rows[..., :3].copy() if element.lanes == 3 else rows


@reported_as("DeviceArray.read")
def read_into(array: DeviceArrayBase, out: Any, wait_for: object, wants_event: bool) -> Any:
    layout = array._layout
    data = out
    if not _is_ready(out, layout):
        is_memory = isinstance(out, Viewable) or not hasattr(out, "__array__")
        if host.is_listed(out) or not (is_memory or host.is_ndarray(out)):
            raise TypeError(f"out: expected an ndarray or memory, got {type(out).__name__}")
        data, _, _, is_copy = host.matching(out, *layout)
        if is_copy and (wants_event or not host.is_ndarray(out) or not out.flags.writeable):
            raise UnfitError(
                "out must be writable, C-contiguous and laid out as the array is: in the host's "
                "byte order, with the padding of structs, and with four lanes for a vector of three"
            )
        if is_copy:
            result = read_new(array, wait_for)
            (out[..., :3] if layout[0].lanes == 3 else out)[...] = result
            return None
    function = "clf_device_array_read_async" if wants_event else "clf_device_array_read"
    return _transfer(function, array, c.WRITABLE_HOST, data, wait_for)


def to_list(array: DeviceArrayBase, shape: tuple[int, ...]) -> Any:
    return host.nested(array._layout[0].unpack(read_bytes(array)), shape)


def assign(array: DeviceArrayBase, value: Any) -> None:
    """Fills the array with a value of one element, and otherwise writes to it."""
    element = array._layout[0]
    if isinstance(value, Typed | int | float | complex):
        is_one = True
    elif isinstance(value, list | tuple):
        is_lanes = len(value) == element.lanes and not hasattr(value[:1] and value[0], "__len__")
        is_one = is_lanes or (element.is_struct and isinstance(value, tuple))
    elif hasattr(value, "ndim") and not is_array(value):
        is_one = value.ndim == 0 or (element.lanes != 0 and value.shape == (element.lanes,))
    else:
        is_one = isinstance(value, ctypes.Structure | ctypes.Union | ctypes._SimpleCData)
    (fill if is_one else write)(array, value, (), False)


def map_array(array: DeviceArrayBase, function: str, flags: int, wait_for: object) -> ArrayMapping:
    layout = array._layout
    mapping = call(
        *(function, c.OBJECT, array),
        flags=(c.enumeration("MapFlags", c.U64), flags),
        wait_for=(_EVENTS, wait_for),
    )
    return ArrayMapping(mapping, *layout)
