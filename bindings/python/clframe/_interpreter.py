"""What the package needs from CPython's own C API."""

from __future__ import annotations

import ctypes
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _c_function(name: str, result: Any, *parameters: Any) -> Any:
    # Indexing gives a new function object, so other users of `pythonapi` keep their own types.
    function = ctypes.pythonapi[name]
    function.restype, function.argtypes = result, parameters
    return function


_as_method = _c_function("PyInstanceMethod_New", ctypes.py_object, ctypes.py_object)


def with_finalizer(base: Any, release: Any) -> Any:
    """A subclass of a ctypes type, whose instances are passed to the C function `release` at death.

    A `__del__` that is written in Python can be interrupted, which loses both the resource and the
    KeyboardInterrupt. This finalizer runs no bytecode, so no signal handler can run inside it.
    """
    return type("Owner", (base,), {"__slots__": (), "__del__": _as_method(release)})


@cache
def is_main() -> bool:
    """Whether this is the process's main interpreter, rather than a subinterpreter."""
    current = _c_function("PyInterpreterState_Get", ctypes.c_void_p)()
    number: int = _c_function("PyInterpreterState_GetID", ctypes.c_int64, ctypes.c_void_p)(current)
    return number == 0


def keep_for_ever(value: object) -> None:
    """Keeps a value alive even while the interpreter tears its modules down."""
    _c_function("Py_IncRef", None, ctypes.py_object)(value)
