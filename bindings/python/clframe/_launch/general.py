"""The launch that takes any arguments, and gives every error."""

from __future__ import annotations

import struct
from typing import Any

from .. import _codecs, _stack
from .._call import call, collect_or_raise
from .._errors import UnfitError, refusal
from .._generated import abi_constants as abi
from .._host import address_of_bytes
from .._library import bind
from .._object import Object, adopt
from .arguments import encode

_FUNCTIONS = {False: "clf_kernel_launch", True: "clf_kernel_launch_async"}
_EVENTS = _codecs.list_of(_codecs.OBJECT)
_SIZES = _codecs.list_of(_codecs.U64)
_HEADER = struct.Struct("QQIIQ24s24s24sQQ")
"""clf_launch."""


class _Array(_codecs.Codec):
    """Bytes whose count is another parameter."""

    def add(self, value: bytes, arguments: Any) -> None:
        arguments.values.append(value)


def _encode_all(
    kernel: Object, first: int, arguments: tuple[object, ...], kept: list[object]
) -> tuple[bytes, bytes]:
    """The types and the values."""
    types, values = [], []
    for index, argument in enumerate(arguments, first):
        try:
            code, value = encode(argument, kept)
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


def set_arguments(kernel: Object, first: int, arguments: tuple[object, ...]) -> None:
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
    kernel: Object,
    queue: object,
    size: object,
    arguments: tuple[object, ...],
    local_size: object,
    offset: object,
    wait_for: object,
    wants_event: bool,
) -> Object | None:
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
    waits = _named("wait_for", _EVENTS.encode, wait_for, kept)
    if waits:
        shape |= abi.CLF_LAUNCH_WAIT
    types, values = _encode_all(kernel, 0, arguments, kept)
    record = _HEADER.pack(
        *(kernel._clf_id, queue_id, shape, len(arguments), address_of_bytes(types)),
        *(sizes, local_sizes, offsets, address_of_bytes(waits), len(waits) // 8),
    )
    record += values
    stack = _stack.take()
    return finish(stack, _submit(stack, record, wants_event), record, wants_event)


def _submit(stack: _stack.Stack, record: bytes, wants_event: bool) -> int:
    result = (stack.result_pointer,) if wants_event else ()
    return int(bind(_FUNCTIONS[wants_event])(stack.frame, record, *result))


def finish(stack: _stack.Stack, status: int, record: bytes, wants_event: bool) -> Object | None:
    """Deals with the status of a launch, and gives the stack back."""
    try:
        if status:
            collect_or_raise(stack.error(status))
            status = _submit(stack, record, wants_event)
        if status:
            raise stack.error(status)
        return adopt(stack.words[0]) if wants_event else None
    finally:
        stack.give_back()
