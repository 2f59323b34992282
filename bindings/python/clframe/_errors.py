"""The one exception of the package."""

from __future__ import annotations

import gc

from ._generated import abi_constants

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._generated.enums import ErrorCode

_OUT_OF_MEMORY = (
    "CL_MEM_OBJECT_ALLOCATION_FAILURE",
    "CL_OUT_OF_RESOURCES",
    "CL_OUT_OF_HOST_MEMORY",
)


class Error(Exception):
    """A failure of OpenCL, or a call that clframe refused."""

    __module__ = "clframe"

    name: str
    """The code's name, such as "CL_INVALID_VALUE"."""
    call: str
    """The OpenCL function that failed, or else clframe's."""
    message: str
    """The full description, which includes the name and the call."""
    log: str
    """The compiler's output, for a failed build."""
    command_status: int
    """The status of the command that failed, if that is the cause; otherwise 0."""

    def __init__(
        self, code: int, name: str, call: str, message: str, log: str = "", command_status: int = 0
    ) -> None:
        super().__init__(code, name, call, message, log, command_status)
        self._code, self.name, self.call, self.message = code, name, call, message
        self.log, self.command_status = log, command_status

    @property
    def code(self) -> ErrorCode:
        """OpenCL's error code, or one of clframe's."""
        from ._generated.enums import ErrorCode

        return ErrorCode(self._code)

    def __str__(self) -> str:
        return self.message


class UnfitError(Exception):
    """A value of the right type that can't be used. The caller turns this into an `Error`."""


def refusal(name: str, call: str, reason: str) -> Error:
    """An error that Python raises itself, rather than the runtime. `name` is a CLF_ status."""
    return Error(getattr(abi_constants, name), name, call, f"{call}: {reason} ({name})")


def wrong_type(expected: str, value: object) -> TypeError:
    return TypeError(f"expected {expected}, got {type(value).__name__}")


def collect_or_raise(error: Error) -> None:
    """Releases forgotten objects if their memory may be what the failed call lacked."""
    if error.name not in _OUT_OF_MEMORY:
        raise error
    gc.collect()
