"""Gives a kernel launch methods that suit its arguments.

A kernel gets them by becoming an instance of a subclass. Unlike a function stored on the kernel,
that makes no reference cycle, and Python calls it as fast as any method.
"""

from __future__ import annotations

import ctypes
import struct
from array import array
from functools import wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from .. import _ids, _packed
from .._errors import refusal
from .._generated import abi_constants as abi
from . import general
from .arguments import Slot, slot_of
from .source import Source

if TYPE_CHECKING:
    from .._generated.classes import Kernel

_ABSENT = object()
# These send a launch to the general path.
_MISMATCH = (AttributeError, OverflowError, TypeError, ValueError, struct.error)
_MOST_CLASSES = 1024
_classes: dict[tuple[object, ...], type[Kernel] | None] = {}
"""The subclass for each combination of argument classes, or None where there can be none."""


def _scope(shape: int, slots: list[Slot], source: Source) -> dict[str, Any]:
    """The global variables of the methods that `source` writes."""
    types = (ctypes.c_uint32 * len(slots))(*[slot.type for slot in slots])
    middle = struct.Struct("IIQ").pack
    return source.classes | {
        "ABSENT": _ABSENT,
        "FAILED": abi.CLF_PACKED_FAILED,
        "MISMATCH": _MISMATCH,
        "Event": _ids.classes[abi.CLF_KIND_EVENT],
        "addressof": ctypes.addressof,
        "array": array,
        "id_of": attrgetter("_clf_id"),
        "new": object.__new__,
        "types": types,  # This keeps the array alive, since `middle` has only its address.
        "middle": middle(shape, len(slots), ctypes.addressof(types)),
        "middle_waiting": middle(shape | abi.CLF_LAUNCH_WAIT, len(slots), ctypes.addressof(types)),
        "pack": struct.Struct(source.format(waits=False)).pack,
        "pack_waiting": struct.Struct(source.format(waits=True)).pack,
        "launch_record": _packed.unsigned["clf_kernel_launch"],
        "launch_async_record": _packed.event_makers["clf_kernel_launch_async"],
        "recover": general.recover,
        "mismatch": _mismatch,
    }


def _specialise(
    size: object, arguments: tuple[object, ...], local_size: object, offset: object, round_up: bool
) -> type[Kernel] | None:
    """A class for launches like one that has succeeded, if there can be one."""
    slots = [slot for slot in map(slot_of, arguments) if slot is not None]
    ranges = {"size": size, "local_size": local_size, "offset": offset}
    if (
        len(slots) < len(arguments)
        or any(hasattr(value, "__iter__") and type(value) is not tuple for value in ranges.values())
        or _ids.reports_leaks()
    ):
        return None
    source = Source(round_up)
    for name, value in ranges.items():
        source.add_range(name, value)
    for value, slot in zip(arguments, slots, strict=True):
        source.add_argument(value, slot)

    shape = len(size) if isinstance(size, tuple) else 1
    shape |= 0 if local_size is None else abi.CLF_LAUNCH_LOCAL_SIZE
    shape |= 0 if offset is None else abi.CLF_LAUNCH_OFFSET
    shape |= abi.CLF_LAUNCH_ROUND_UP if round_up else 0
    scope = _scope(shape, slots, source)
    base, methods = _ids.classes[abi.CLF_KIND_KERNEL], {}
    for name, wants_event in (("launch", False), ("launch_async", True)):
        exec(compile(source.method(name, wants_event), "<clframe launch>", "exec"), scope)
        methods[name] = wraps(getattr(base, name))(scope[name])
    members = {"__slots__": (), "__module__": base.__module__, "__doc__": base.__doc__}
    return type(base.__name__, (base,), members | methods | {"_argument_count": len(arguments)})


def _mismatch(kernel: Kernel, queue: Any, size: Any, given: list[object], *rest: Any) -> object:
    """Takes over from a specialised method whose arguments are not those that it was made for."""
    if given[-1] is not _ABSENT:
        reason = f"kernel {kernel.function_name} takes {len(given) - 1} arguments: got more"
        raise refusal("CLF_INVALID_KERNEL_ARGUMENT", "Kernel.launch", reason)
    return launch(kernel, queue, size, tuple(a for a in given if a is not _ABSENT), *rest)


def _form(value: object) -> object:
    """What a specialised method assumes about a size: the length of a tuple, or else the class."""
    return len(value) if type(value) is tuple else type(value)


def launch(
    kernel: Kernel,
    queue: Any,
    size: Any,
    arguments: tuple[object, ...],
    local_size: Any,
    offset: Any,
    wait_for: Any,
    round_up: bool,
    wants_event: bool,
) -> object:
    """Launches a kernel whose class may not suit the arguments, and gives it one that does."""
    key = (_form(size), _form(local_size), _form(offset), bool(round_up), *map(type, arguments))
    suited = _classes.get(key)
    # A kernel only takes a class with its true count of arguments, which an earlier launch showed.
    if suited and suited is not type(kernel) and len(arguments) == kernel._argument_count:
        kernel.__class__ = suited
        method = suited.launch_async if wants_event else suited.launch
        return method(
            kernel, queue, size, *arguments,
            local_size=local_size, offset=offset, wait_for=wait_for, round_up=round_up,
        )  # fmt: skip
    event = general.launch(
        kernel, queue, size, arguments, local_size, offset, wait_for, round_up, wants_event
    )
    if key not in _classes:
        if len(_classes) >= _MOST_CLASSES:
            _classes.clear()
        suited = _classes[key] = _specialise(size, arguments, local_size, offset, round_up)
    kernel.__class__ = suited or type(kernel)
    return event
