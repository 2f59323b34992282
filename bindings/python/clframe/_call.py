"""The general call of a flat function, which has a codec for each value and takes any type."""

from __future__ import annotations

import ctypes
import gc
import struct
from itertools import starmap

from ._codecs.base import SPAN, Arguments
from ._errors import Error, UnfitError, collect_or_raise, refusal
from ._generated.abi_constants import CLF_ADVICE_COLLECT
from ._library import bind, take_stack
from ._stack import Stack, pool, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._codecs import Codec
    from ._ids import Identified

UNFIT = (AttributeError, OverflowError, TypeError, UnfitError, struct.error)
"""What packing a bad argument raises."""


def _named(failure: Exception, function: str, parameter: str) -> Exception:
    """What the user gets for a codec's exception."""
    if isinstance(failure, UnfitError):
        return refusal("CLF_INVALID_ARGUMENT", function, f"{parameter}: {failure}")
    return TypeError(f"{parameter}: {failure}")


def _encode(function: str, parameters: dict[str, tuple[Codec, Any]], into: Arguments) -> None:
    for name, (codec, value) in parameters.items():
        try:
            codec.add(value, into)
        except BaseException as failure:
            into.withdraw()
            if isinstance(failure, TypeError | UnfitError):
                raise _named(failure, function, name) from None
            raise


def explain(failure: Exception, function: str, /, **parameters: tuple[Codec, Any]) -> Exception:
    """The error for arguments that could not be packed, which names the first that is bad."""
    kept: list[object] = []
    try:
        for name, (codec, value) in parameters.items():
            try:
                codec.write(value, kept)
            except (TypeError, UnfitError) as reason:
                return _named(reason, function, name)
    finally:
        kept.clear()
    # An iterator can't show its bad element a second time.
    for name, (_, value) in parameters.items():
        if hasattr(value, "__next__") and isinstance(failure, TypeError | UnfitError):
            return _named(failure, function, name)
    return failure


def call(
    function: str,
    result: Codec | None,
    receiver: Identified | None,
    /,
    **parameters: tuple[Codec, Any],
) -> Any:
    """Passes the frame, the receiver, each (codec, value) in order, and room for the result.

    An exception from a signal handler, such as KeyboardInterrupt, can arise between any two
    bytecodes. If the function had succeeded by then, its result is closed, and what was lent to it
    stays lent. Otherwise the loans are withdrawn.
    """
    native = bind(function)
    stack = take_stack()
    room = stack.result
    arguments = Arguments(stack.frame)
    statuses: list[int] = []
    try:
        values = arguments.values
        if receiver is not None:
            values.append(receiver._owner)
        if parameters:
            _encode(function, parameters, arguments)
        if result is not None and result.size > len(room):
            room = memoryview(bytearray(result.size))
            values.append(ctypes.byref(ctypes.c_char.from_buffer(room)))
        elif result is not None:
            values.append(stack.result_pointer)

        # One bytecode both makes the call and stores its status, so no interrupt can lose it.
        statuses += starmap(native, (values,))
        if statuses[0]:
            arguments.withdraw()
            raise stack.error(statuses[0])
        if stack.header.advice & CLF_ADVICE_COLLECT:
            stack.header.advice = 0
            gc.collect()
        if result is None:
            return None
        if arguments.loan:
            return result.read(room, 0)._with_loan(arguments.loan)
        return result.read(room, 0)
    except BaseException:
        if statuses != [0]:
            arguments.withdraw()
        elif result is not None:
            # This copy of the result is dropped at once, which closes every id in it.
            result.read(room, 0)
        raise
    finally:
        # A traceback keeps this function's variables, and must not keep the user's memory locked.
        arguments.kept.clear()
        stack.give_back()


def unpacked(function: str, layout: struct.Struct, receiver: Identified, /) -> tuple[Any, ...]:
    """Gives the fields of a result that is a small struct with no id and no span in it."""
    stack = take_stack()
    if status := bind(function)(stack.frame, receiver._owner, stack.result_pointer):
        try:
            raise stack.error(status)
        finally:
            stack.give_back()
    fields = layout.unpack_from(stack.result)
    pool.append(stack)
    return fields


def query_text(function: str, receiver: Identified, /) -> str:
    """As `query`, for the commonest of its results."""
    stack = take_stack()
    try:
        if status := bind(function)(stack.frame, receiver._owner, stack.result_pointer):
            raise stack.error(status)
        return read_text(*SPAN.unpack_from(stack.result))
    finally:
        stack.give_back()


def query(function: str, result: Codec, receiver: Identified, /) -> Any:
    """As `call` with no parameter, but quicker."""
    if result.size > Stack.RESULT_SIZE:
        return call(function, result, receiver)
    native = bind(function)
    stack = take_stack()
    statuses: list[int] = []
    try:
        statuses += starmap(native, ((stack.frame, receiver._owner, stack.result_pointer),))
        if statuses[0]:
            raise stack.error(statuses[0])
        return result.read(stack.result, 0)
    except BaseException:
        if statuses == [0]:
            result.read(stack.result, 0)  # As in `call`, this closes every id in the result.
        raise
    finally:
        stack.give_back()


def allocate(
    function: str,
    result: Codec | None,
    receiver: Identified | None,
    /,
    **parameters: tuple[Codec, Any],
) -> Any:
    """As `call`, but tries once more after a collection if memory runs out."""
    for name, (codec, value) in parameters.items():
        if hasattr(value, "__next__"):  # The first attempt would use an iterator up.
            parameters[name] = (codec, tuple(value))
    try:
        return call(function, result, receiver, **parameters)
    except Error as error:
        collect_or_raise(error)
    return call(function, result, receiver, **parameters)
