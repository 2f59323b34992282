"""One call of a flat function, from Python values to a Python value."""

from __future__ import annotations

import ctypes
import gc

from . import _notifications, _stack
from ._errors import Error, UnfitError, refusal
from ._generated.abi_constants import CLF_ADVICE_COLLECT
from ._library import bind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._codecs import Codec
    from ._object import Object

_OUT_OF_MEMORY = (
    "CL_MEM_OBJECT_ALLOCATION_FAILURE",
    "CL_OUT_OF_RESOURCES",
    "CL_OUT_OF_HOST_MEMORY",
)


class Arguments:
    """What codecs make of a call's parameters."""

    __slots__ = ("kept", "lent", "tokens", "values")

    def __init__(self) -> None:
        self.values: list[object] = []
        self.kept: list[object] = []
        """What must stay alive until the call returns."""
        self.tokens: list[int] = []
        self.lent = 0
        """The token of host memory that the driver goes on using."""

    def register(self, entry: _notifications.Entry) -> int:
        token = _notifications.register(entry)
        self.tokens.append(token)
        self.values.append(ctypes.c_uint64(token))
        return token

    def withdraw(self) -> None:
        """For a call that surely did not succeed. After an interrupt, one can't be sure."""
        for token in self.tokens:
            _notifications.forget(token)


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
    function: str, result: Codec | None, receiver: Object | None, /, **parameters: tuple[Codec, Any]
) -> Any:
    """Passes the frame, the receiver, each (codec, value) in order, and room for the result."""
    native = bind(function)
    stack = _stack.take()
    arguments = Arguments()
    try:
        values = arguments.values
        if receiver is not None:
            values.append(ctypes.c_uint64(receiver._clf_id))
        if parameters:
            _encode(function, parameters, arguments)
        room = stack.result
        if result is not None and result.size > len(room):
            room = memoryview(bytearray(result.size))
            values.append(ctypes.byref(ctypes.c_char.from_buffer(room)))
        elif result is not None:
            values.append(stack.result_pointer)

        status = native(stack.frame, *values)
        if status:
            arguments.withdraw()
            raise stack.error(status)
        value = None if result is None else result.read(room, 0)
        if arguments.lent and value is not None:
            value._note_lent(arguments.lent)
        if stack.header.advice & CLF_ADVICE_COLLECT:
            stack.header.advice = 0
            gc.collect()
        return value
    finally:
        # A traceback keeps this function's variables, and must not keep the user's memory locked.
        arguments.kept.clear()
        stack.give_back()


_actions: dict[str, Any] = {}
_take, _give_back = _stack.pool.pop, _stack.pool.append
# Of the ways to make a 64-bit argument, this is the fastest.
_as_word = ctypes.c_void_p.from_param


def act(function: str, receiver: Object) -> None:
    """As `call` with no parameter and no result, but quick enough to follow every launch."""
    try:
        native, stack = _actions[function], _take()
    except LookupError:
        native, stack = _actions.setdefault(function, bind(function)), _stack.take()
    if status := native(stack.frame, _as_word(receiver._clf_id)):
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
    function: str, result: Codec | None, receiver: Object | None, /, **parameters: tuple[Codec, Any]
) -> Any:
    """As `call`, but tries once more after a collection if memory runs out."""
    for name, (codec, value) in parameters.items():
        if hasattr(value, "__next__"):
            parameters[name] = (codec, tuple(value))
    try:
        return call(function, result, receiver, **parameters)
    except Error as error:
        collect_or_raise(error)
    return call(function, result, receiver, **parameters)
