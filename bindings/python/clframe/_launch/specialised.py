"""Launch methods that are compiled for the classes of their arguments.

Such a method tests those classes, packs one clf_launch and makes one call. It encodes exactly as
the general launch does, to which it leaves whatever does not match or pack. A kernel gets it by
becoming an instance of a subclass: unlike a function stored on the kernel, that makes no reference
cycle, and Python calls it as fast as any method.
"""

from __future__ import annotations

import ctypes
import struct
from typing import Any

from .. import _object, _stack
from .._generated import abi_constants as abi
from .._generated.classes import Event, Kernel
from .._library import bind
from . import general
from .arguments import NULL, OBJECT, Slot, slot_of

_MOST_CLASSES = 1024
_classes: dict[tuple[object, ...], type[Kernel] | None] = {}

_METHOD = """
def {name}(self, queue, size, /, *arguments, local_size=None, offset=None, wait_for=None):
    try:
        [{names}] = arguments
        if {tests}:
            {steps}
            record = pack(self._clf_id, queue._clf_id, middle, {values})
            stack = take()
        else:
            stack = None
    except MISMATCH:
        stack = None
    if stack is None:
        return launch_any(self, queue, size, arguments, local_size, offset, wait_for, {event})
    status = {name}_record(stack.frame, record{result})
    if status:
        return finish(stack, status, record, {event})
    {ending}
"""
_ENDING = "give_back(stack)"
_EVENT_ENDING = """event = new(Event)
    event._clf_id = stack.words[0]
    give_back(stack)
    return event"""


class _Source:
    """The parts of a method, and the names that they use."""

    def __init__(self) -> None:
        self.format = "NN16s"
        self.tests: list[str] = []
        self.steps: list[str] = []
        self.values: list[str] = []
        self.scope: dict[str, Any] = {}

    def add_range(self, name: str, value: object) -> None:
        # One size needs no test of its class: only an integer packs.
        count = 0 if value is None else len(value) if isinstance(value, tuple) else 1
        if value is None:
            self.tests.append(f"{name} is None")
        elif isinstance(value, tuple):
            parts = [f"{name}{axis}" for axis in range(count)]
            self.tests.append(f"type({name}) is tuple")
            self.steps.append(f"[{', '.join(parts)}] = {name}")
            self.values += parts
        else:
            self.values.append(name)
        self.format += f"{count}N{24 - 8 * count}x"

    def add_wait_list(self, value: object) -> None:
        if value is None:
            self.tests.append("wait_for is None")
            self.format += "16x"
            return
        self.scope["Waits"] = type(value)
        self.tests.append("type(wait_for) is Waits")
        # The tuple keeps the events alive if another thread changes the list.
        self.steps.append(f"events = {'(wait_for,)' if type(value) is Event else '(*wait_for,)'}")
        self.steps.append("waits = array('Q', [event._clf_id for event in events])")
        self.values.append("*waits.buffer_info()")
        self.format += "NN"

    def add_argument(self, name: str, value: object, slot: Slot) -> None:
        if slot is NULL:
            self.tests.append(f"{name} is None")
        elif slot is not OBJECT:  # Only an object has an id.
            self.scope[f"Class_{name}"] = type(value)
            self.tests.append(f"type({name}) is Class_{name}")
        self.values.append(f"{name}.{slot.attribute}" if slot.attribute else name)
        self.format += slot.format


def _specialise(
    size: object,
    arguments: tuple[object, ...],
    local_size: object,
    offset: object,
    wait_for: object,
) -> type[Kernel] | None:
    """A class for launches like one that has succeeded, if there can be one."""
    from array import array

    slots = [slot for slot in map(slot_of, arguments) if slot is not None]
    if (
        len(slots) < len(arguments)
        or any(hasattr(r, "__iter__") and type(r) is not tuple for r in (size, local_size, offset))
        or type(wait_for) not in (type(None), list, tuple, Event)
        or _object.reports_leaks()
    ):
        return None
    source = _Source()
    for name, value in (("size", size), ("local_size", local_size), ("offset", offset)):
        source.add_range(name, value)
    source.add_wait_list(wait_for)
    names = [f"a{index}" for index in range(len(arguments))]
    for name, value, slot in zip(names, arguments, slots, strict=True):
        source.add_argument(name, value, slot)

    shape = len(size) if isinstance(size, tuple) else 1
    shape |= 0 if local_size is None else abi.CLF_LAUNCH_LOCAL_SIZE
    shape |= 0 if offset is None else abi.CLF_LAUNCH_OFFSET
    shape |= 0 if wait_for is None else abi.CLF_LAUNCH_WAIT
    types = (ctypes.c_uint32 * len(slots))(*[slot.type for slot in slots])
    scope = source.scope | {
        "types": types,
        "middle": struct.pack("IIQ", shape, len(slots), ctypes.addressof(types)),
        "pack": struct.Struct(source.format).pack,
        "array": array,
        # An IndexError is an empty pool, which the general launch fills.
        "MISMATCH": (
            AttributeError,
            IndexError,
            OverflowError,
            TypeError,
            ValueError,
            struct.error,
        ),
        "take": _stack.pool.pop,
        "give_back": _stack.pool.append,
        "launch_record": bind("clf_kernel_launch"),
        "launch_async_record": bind("clf_kernel_launch_async"),
        "launch_any": launch,
        "finish": general.finish,
        "new": object.__new__,
        "Event": Event,
    }
    members: dict[str, object] = {"__slots__": (), "__module__": Kernel.__module__}
    for name, wants_event in (("launch", False), ("launch_async", True)):
        text = _METHOD.format(
            name=name,
            names=", ".join(names),
            tests=" and ".join(source.tests) or "True",
            steps="; ".join(source.steps),
            values=", ".join(source.values),
            event=wants_event,
            result=", stack.result_pointer" if wants_event else "",
            ending=_EVENT_ENDING if wants_event else _ENDING,
        )
        exec(compile(text, "<clframe launch>", "exec"), scope)
        members[name] = scope[name]
        scope[name].__doc__ = getattr(Kernel, name).__doc__
    return type("Kernel", (Kernel,), members | {"_is_specialised": True})


def _form(value: object) -> object:
    return len(value) if type(value) is tuple else type(value)


def launch(
    kernel: Kernel,
    queue: Any,
    size: Any,
    arguments: tuple[object, ...],
    local_size: Any,
    offset: Any,
    wait_for: Any,
    wants_event: bool,
) -> object:
    """Launches a kernel whose class does not suit the arguments, and gives it one that does."""
    key = (_form(size), _form(local_size), _form(offset), type(wait_for), *map(type, arguments))
    suited = _classes.get(key)
    if suited is not None and suited is not type(kernel):
        kernel.__class__ = suited
        method = suited.launch_async if wants_event else suited.launch
        return method(
            kernel, queue, size, *arguments, local_size=local_size, offset=offset, wait_for=wait_for
        )
    event = general.launch(
        kernel, queue, size, arguments, local_size, offset, wait_for, wants_event
    )
    if key not in _classes:
        if len(_classes) >= _MOST_CLASSES:
            _classes.clear()
        suited = _classes[key] = _specialise(size, arguments, local_size, offset, wait_for)
        kernel.__class__ = suited or type(kernel)
    return event
