"""Compiles a method that packs one kernel's launch and makes one call.

It leaves whatever does not pack, and every error in an argument, to the generated method.
"""

from __future__ import annotations

import ctypes
import inspect
import struct
from array import array
from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from textwrap import indent
from typing import Any

from .. import _ids, _packed
from .._errors import Error
from .._generated import abi_constants as abi
from .._launch import general
from .._launch.arguments import Slot, slot_of
from .._numbers import Stored
from .._types import Float
from ._signatures import OBJECT, Local, Signature
from ._types import storage_of

# The user's names for parameters never start with an underscore, so all other names here do.
# Python fills plain defaults faster than keyword-only ones. `_extra` keeps a surplus argument from
# passing for the local size.
_METHOD = """
def method(self, {queue}, {size}, /, {parameters} _extra=_ABSENT,
           {local_size}=None, {offset}=None, {wait_for}=None, {round_up}=False):
    try:
        if _extra is not _ABSENT{tests}:
            raise _TypeError
        if {wait_for} is None:
{pack}
        else:
            # `_events` keeps the events alive if another thread changes the list.
            if _type({wait_for}) is _list or _type({wait_for}) is _tuple:
                _events = _tuple({wait_for})
            else:
                _events = ({wait_for},)
            if _len(_events) == 1:
                _waits = _addressof(_events[0]._owner)
            else:
                _ids = _array("Q", _map(_id_of, _events))
                _waits = _ids.buffer_info()[0]
{pack_waiting}
    except _MISMATCH:
        pass
    else:
{call}
        _result = _recover(_record, {with_event})
        if _result is not _ABSENT:
            return _result
    return _general(
        self, {queue}, {size}, {parameters} *(() if _extra is _ABSENT else (_extra,)),
        {local_size}={local_size}, {offset}={offset}, {wait_for}={wait_for}, {round_up}={round_up})
"""
_CALL = """
        if not _launch(_record):
            return None"""
_CALL_WITH_EVENT = """
        _event = _new(_Event)
        _event._owner = _owner = _launch_async(_record)
        _event._clf_id = _number = _owner.value
        if _number != _FAILED:
            return _event"""
_ABSENT = object()
_OPTIONS = ("local_size", "offset", "wait_for", "round_up")


def _recover(record: bytes, with_event: bool) -> object:
    try:
        return general.recover(record, with_event)
    except Error as error:
        if error.name != "CLF_INVALID_KERNEL_ARGUMENT":
            raise
    return _ABSENT


def _slot(kind: Any) -> Slot:
    if kind is OBJECT:
        return Slot(abi.CLF_ARG_OBJECT, "N", "_clf_id")
    if isinstance(kind, Local):
        return Slot(kind.of(0)._type, "N")
    # `struct` would pack too large a float as infinity, while the runtime refuses it.
    slot = slot_of(0.0 if kind is Float else storage_of(kind)())
    assert slot is not None
    return slot


def _block(head: str, body: str) -> str:
    return f"{head}\n{indent(body, '    ')}\n"


class _Text:
    """Writes the method's text, and collects the global variables that the text needs."""

    def __init__(self, general_method: Callable[..., Any], index: int, kernel: Signature) -> None:
        _, queue, size, *rest = inspect.signature(general_method).parameters
        self.parameters, options = rest[: -len(_OPTIONS)], rest[-len(_OPTIONS) :]
        self.names = dict(zip(_OPTIONS, options, strict=True), queue=queue, size=size)
        self.slots = [_slot(kind) for kind in kernel.types]
        self.types = (ctypes.c_uint32 * len(self.slots))(*[slot.type for slot in self.slots])
        self.scope: dict[str, Any] = {"_types": self.types}  # The records have only its address.
        self.ids = f"self._id{index}, {queue}._clf_id"
        self.tests = ""
        self.values = []
        for name, kind, slot in zip(self.parameters, kernel.types, self.slots, strict=True):
            self.values.append(f"{name}.{slot.attribute}" if slot.attribute else name)
            if isinstance(kind, type) and (issubclass(kind, Stored) or storage_of(kind) != kind):
                self.tests += f" or _type({name}) is not {self._constant(kind)}"

    def _constant(self, value: object) -> str:
        name = f"_constant{len(self.scope)}"
        self.scope[name] = value
        return name

    def _pack(self, dimensions: int, ranges: list[str], shape: int) -> str:
        """The statements that pack a launch which has these of the size, local size and offset."""
        steps, parts, form = "", [], "NN16s"
        for option in ("size", "local_size", "offset"):
            count = max(dimensions, 1) if option in ranges else 0
            form += f"{count}N{24 - 8 * count}x"
            if count and dimensions:
                axes = [f"_{option}{axis}" for axis in range(count)]
                steps += f"[{', '.join(axes)}] = {self.names[option]}\n"
                parts += axes
            elif count:
                parts.append(self.names[option])
        waits = shape & abi.CLF_LAUNCH_WAIT
        form += ("NN" if waits else "16x") + "".join(slot.format for slot in self.slots)
        plain, rounded = (
            self._constant(
                struct.pack(
                    "IIQ",
                    *(shape | flag | max(dimensions, 1), len(self.slots)),
                    ctypes.addressof(self.types),
                )
            )
            for flag in (0, abi.CLF_LAUNCH_ROUND_UP)
        )
        middle = f"{rounded} if {self.names['round_up']} else {plain}"
        items = [self.ids, middle, *parts, *(["_waits, _len(_events)"] if waits else [])]
        pack = self._constant(struct.Struct(form).pack)
        return f"{steps}_record = {pack}({', '.join(items + self.values)})"

    def _branches(self, dimensions: int, ranges: list[str], left: list[str], shape: int) -> str:
        if not left:
            return self._pack(dimensions, ranges, shape)
        option, *rest = left
        flag = abi.CLF_LAUNCH_OFFSET if option == "offset" else abi.CLF_LAUNCH_LOCAL_SIZE
        absent = self._branches(dimensions, ranges, rest, shape)
        given = self._branches(dimensions, [*ranges, option], rest, shape | flag)
        return _block(f"if {self.names[option]} is None:", absent) + _block("else:", given)

    def packing(self, shape: int) -> str:
        """Statements that set `_record` for each form of range. 0 dimensions are a plain number."""
        size = self.names["size"]
        heads = {
            0: f"if _type({size}) is not _tuple:",
            2: f"elif _len({size}) == 2:",
            3: f"elif _len({size}) == 3:",
            1: "else:",
        }
        text = "".join(
            _block(head, self._branches(count, ["size"], ["local_size", "offset"], shape))
            for count, head in heads.items()
        )
        return indent(text, " " * 12)


def compiled(
    general_method: Callable[..., Any], index: int, kernel: Signature, with_event: bool
) -> Callable[..., Any]:
    """A quicker method that does what the generated one does."""
    if _ids.reports_leaks():  # Only the general launch notes where an event was made.
        return general_method
    text = _Text(general_method, index, kernel)
    source = _METHOD.format(
        parameters="".join(f"{name}, " for name in text.parameters),
        tests=text.tests,
        pack=text.packing(0),
        pack_waiting=text.packing(abi.CLF_LAUNCH_WAIT),
        call=_CALL_WITH_EVENT if with_event else _CALL,
        with_event=with_event,
        **text.names,
    )
    scope: dict[str, Any] = text.scope | {
        "_ABSENT": _ABSENT,
        "_Event": _ids.classes[abi.CLF_KIND_EVENT],
        "_FAILED": abi.CLF_PACKED_FAILED,
        "_MISMATCH": (AttributeError, OverflowError, TypeError, ValueError, struct.error),
        "_addressof": ctypes.addressof,
        "_general": general_method,
        "_id_of": attrgetter("_clf_id"),
        "_launch": _packed.unsigned["clf_kernel_launch"],
        "_launch_async": _packed.event_makers["clf_kernel_launch_async"],
        "_new": object.__new__,
        "_recover": _recover,
        **{f"_{each.__name__}": each for each in (TypeError, array, len, list, map, tuple, type)},
    }
    exec(compile(source, "<clframe launch>", "exec"), scope)
    method: Callable[..., Any] = scope["method"]
    return wraps(general_method)(method)
