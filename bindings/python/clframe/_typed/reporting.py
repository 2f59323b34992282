"""How this package reports data that it can't use."""

from __future__ import annotations

from functools import wraps
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from .._errors import UnfitError, refusal

if TYPE_CHECKING:
    from collections.abc import Callable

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
