"""One call of a flat function, from Python values to a Python value."""

from __future__ import annotations

import ctypes
import gc
from itertools import starmap

from ._codecs.base import Arguments
from ._errors import Error, UnfitError, refusal
from ._generated.abi_constants import CLF_ADVICE_COLLECT
from ._library import bind, take_stack
from ._stack import pool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._codecs import Codec
    from ._ids import Identified

_OUT_OF_MEMORY = (
    "CL_MEM_OBJECT_ALLOCATION_FAILURE",
    "CL_OUT_OF_RESOURCES",
    "CL_OUT_OF_HOST_MEMORY",
)


def _encode(function: str, parameters: dict[str, tuple[Codec, Any]], into: Arguments) -> None:
    for name, (codec, value) in parameters.items():
        try:
            codec.add(value, into)
        except BaseException as failure:
            into.withdraw()
            if isinstance(failure, UnfitError):
                raise refusal("CLF_INVALID_ARGUMENT", function, f"{name}: {failure}") from None
            if isinstance(failure, TypeError):
                raise TypeError(f"{name}: {failure}") from None
            raise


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


_actions: dict[str, Any] = {}
_take, _give_back = pool.pop, pool.append


def act(function: str, receiver: Identified) -> None:
    """As `call` with no parameter and no result, but quick enough to follow every launch."""
    try:
        native, stack = _actions[function], _take()
    except LookupError:
        native, stack = _actions.setdefault(function, bind(function)), take_stack()
    if status := native(stack.frame, receiver._owner):
        try:
            raise stack.error(status)
        finally:
            stack.give_back()
    _give_back(stack)


def collect_or_raise(error: Error) -> None:
    """Releases forgotten objects if their memory may be what the failed call lacked."""
    if error.name not in _OUT_OF_MEMORY:
        raise error
    gc.collect()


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
