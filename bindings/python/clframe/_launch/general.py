"""The general launch, which takes arguments of any class and reports every error."""

from __future__ import annotations

import struct
from typing import Any

from .. import _codecs
from .._call import call, query
from .._errors import Error, UnfitError, collect_or_raise, refusal
from .._generated import abi_constants as abi
from .._host import address_of_bytes
from .._ids import Identified
from .._packed import check, check_or_collect, event_makers, make, unsigned
from .arguments import encode

_EVENTS = _codecs.list_of(_codecs.OBJECT)
_SIZES = _codecs.list_of(_codecs.U64)
_HEADER = struct.Struct("QQIIQ24s24s24sQQ")
"""The layout of clf_launch, up to the values of the arguments."""


class _Array(_codecs.Codec):
    """Passes bytes as a pointer alone, where another parameter gives the count."""

    def add(self, value: bytes, arguments: Any) -> None:
        arguments.values.append(value)


def _check_complex(kernel: Identified, index: int, value: object) -> None:
    """The runtime gets a complex number as a vector, and would call it one when it refuses it."""
    types = query("clf_kernel_parameter_types", _codecs.list_of(_codecs.U32), kernel)
    wanted = types[index] if 0 <= index < len(types) else 0
    if wanted and wanted >> abi.CLF_ARG_COUNT_SHIFT != 2:
        raise UnfitError(f"a {type(value).__name__}, which is only for a float2 or a double2")


def _encode_all(
    kernel: Identified, first: int, arguments: tuple[object, ...], kept: list[object]
) -> tuple[bytes, bytes]:
    """The array of the arguments' type codes, and the array of their values."""
    types, values = [], []
    for index, argument in enumerate(arguments, first):
        try:
            code, value = encode(argument, kept)
            if code >> abi.CLF_ARG_COUNT_SHIFT == 2 and hasattr(argument, "imag"):
                _check_complex(kernel, index, argument)
        except UnfitError as failure:
            got = str(failure)
        else:
            types.append(code)
            values.append(value)
            continue
        call(
            "clf_kernel_refuse_argument",
            None,
            kernel,
            index=(_codecs.U32, index),
            got=(_codecs.TEXT, got),
        )
    return struct.pack(f"{len(types)}I", *types), b"".join(values)


def set_arguments(kernel: Identified, first: int, arguments: tuple[object, ...]) -> None:
    kept: list[object] = []
    types, values = _encode_all(kernel, first, arguments, kept)
    call(
        "clf_kernel_set_arguments",
        None,
        kernel,
        index=(_codecs.U32, first),
        types=(_Array(), types),
        values=(_Array(), values),
        count=(_codecs.U64, len(arguments)),
    )


def _range(value: Any, dimensions: int | None) -> bytes:
    is_sequence = hasattr(value, "__iter__") and getattr(value, "ndim", 1) != 0
    data = _SIZES.encode(value if is_sequence else (value,), [])
    count = len(data) // 8
    if dimensions is None and not 1 <= count <= 3:
        raise UnfitError(f"it has {count} dimensions, and must have 1 to 3")
    if dimensions is not None and count != dimensions:
        raise UnfitError(f"it has {count} dimensions, and size has {dimensions}")
    return data


def _named(name: str, encoder: Any, *arguments: object) -> Any:
    try:
        return encoder(*arguments)
    except UnfitError as failure:
        raise refusal("CLF_INVALID_ARGUMENT", "Kernel.launch", f"{name}: {failure}") from None
    except TypeError as failure:
        raise TypeError(f"{name}: {failure}") from None


def launch(
    kernel: Identified,
    queue: object,
    size: object,
    arguments: tuple[object, ...],
    local_size: object,
    offset: object,
    wait_for: object,
    round_up: object,
    wants_event: bool,
) -> object:
    kept: list[object] = []
    queue_id = _named("queue", _codecs.OBJECT.encode, queue)
    sizes = _named("size", _range, size, None)
    shape = dimensions = len(sizes) // 8
    local_sizes = offsets = b""
    if local_size is not None:
        local_sizes = _named("local_size", _range, local_size, dimensions)
        shape |= abi.CLF_LAUNCH_LOCAL_SIZE
    if offset is not None:
        offsets = _named("offset", _range, offset, dimensions)
        shape |= abi.CLF_LAUNCH_OFFSET
    if round_up:
        shape |= abi.CLF_LAUNCH_ROUND_UP
    waits = _named("wait_for", _EVENTS.encode, wait_for, kept)
    if waits:
        shape |= abi.CLF_LAUNCH_WAIT
    types, values = _encode_all(kernel, 0, arguments, kept)
    record = _HEADER.pack(
        *(kernel._clf_id, queue_id, shape, len(arguments), address_of_bytes(types)),
        *(sizes, local_sizes, offsets, address_of_bytes(waits), len(waits) // 8),
    )
    return submit(record + values, wants_event)


def submit(record: bytes, wants_event: bool, is_first_try: bool = True) -> Any:
    """Enqueues a clf_launch, and returns any event. It tries once more if memory runs out."""
    try:
        if wants_event:
            return make(event_makers["clf_kernel_launch_async"], record)
        if unsigned["clf_kernel_launch"](record):
            check()
        return None
    except Error as error:
        if not is_first_try:
            raise
        collect_or_raise(error)
    return submit(record, wants_event, False)


def recover(record: bytes, wants_event: bool) -> Any:
    """Takes over from a launch whose first try has failed."""
    check_or_collect()
    return submit(record, wants_event, False)
