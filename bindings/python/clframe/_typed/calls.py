"""How this package calls the runtime, and how it reports data that it can't use."""

from __future__ import annotations

from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from .._call import UNFIT, explain
from .._errors import UnfitError, refusal

if TYPE_CHECKING:
    from collections.abc import Callable

    from .._codecs import Codec
    from .._ids import Identified

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def reported_as(
    method: str,
) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]:
    """Makes a function raise an Error that names the method, in place of an UnfitError."""

    def decorate(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
        @wraps(function)
        def reporting(*arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Result:
            try:
                return function(*arguments, **named)
            except UnfitError as failure:
                reason = str(failure)
            raise refusal("CLF_INVALID_ARGUMENT", method, reason)

        return reporting

    return decorate


def record_of(
    function: str, receiver: Identified, kept: list[Any], /, **parameters: tuple[Codec, Any]
) -> bytes:
    """The record of a packed call. Its pointers are valid while the items of `kept` live."""
    try:
        words = [codec.write(value, kept).ljust(8, b"\0") for codec, value in parameters.values()]
    except UNFIT as failure:
        raise explain(failure, function, **parameters) from None
    return bytes(receiver._owner) + b"".join(words)
