"""Gives ctypes classes the layouts that the generator measured."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type)
_Field = tuple[str, Any, int]
"""A name, a type and an offset."""

# Before Python 3.13, an empty array of one of these is the only way to align a class.
_ALIGNERS = (ctypes.c_int16, ctypes.c_int32, ctypes.c_int64, ctypes.c_longdouble)


def alignment_of(kind: Any) -> int:
    """A type's alignment in C. Before Python 3.13, ctypes.alignment stops at 16 or less."""
    return int(getattr(kind, "_align_", 0) or ctypes.alignment(kind))


def _end(field: _Field) -> int:
    return field[2] + ctypes.sizeof(field[1])


def _in_order(fields: list[_Field]) -> list[tuple[str, Any]]:
    """Fields that don't overlap, with padding where ctypes would not put it."""
    members: list[tuple[str, Any]] = []
    end = 0
    for field in fields:
        name, kind, offset = field
        if end + -end % ctypes.alignment(kind) != offset:
            members.append((f"_padding{end}", ctypes.c_char * (offset - end)))
        members.append((name, kind))
        end = _end(field)
    return members


def _overlaid(fields: list[_Field], start: int) -> dict[str, Any]:
    """The members of a union that begins at `start`."""
    members, anonymous = [], []
    for name, kind, offset in fields:
        if offset == start:
            members.append((name, kind))
        else:
            shifted = {"_fields_": _in_order([(name, kind, offset - start)])}
            members.append((f"_at_{name}", type("member", (ctypes.Structure,), shifted)))
            anonymous.append(f"_at_{name}")
    return {"_anonymous_": anonymous, "_fields_": members}


def _in_sequence(fields: list[_Field]) -> dict[str, Any]:
    """The members of a struct. Fields that overlap share an anonymous union."""
    groups: list[list[_Field]] = []
    for field in sorted(fields, key=lambda field: field[2]):
        if groups and field[2] < max(map(_end, groups[-1])):
            groups[-1].append(field)
        else:
            groups.append([field])
    merged, anonymous = [], []
    for group in groups:
        name, kind, offset = group[0]
        if len(group) > 1:
            name, kind = f"_union{offset}", type("union", (ctypes.Union,), _overlaid(group, offset))
            anonymous.append(name)
        merged.append((name, kind, offset))
    return {"_anonymous_": anonymous, "_fields_": _in_order(merged)}


def record(*fields: _Field, size: int, alignment: int) -> Callable[[_Class], _Class]:
    def lay_out(kind: Any) -> Any:
        is_union = issubclass(kind, ctypes.Union)
        layout = _overlaid([*fields], 0) if is_union else _in_sequence([*fields])
        members = layout["_fields_"]
        natural = max((ctypes.alignment(member) for _, member in members), default=1)
        end = max(map(_end, fields), default=0)
        if end + -end % natural < size:
            members.append(("_tail", ctypes.c_char * (size if is_union else size - end)))
        if natural < alignment:
            aligner = [a for a in _ALIGNERS if ctypes.alignment(a) <= alignment][-1]
            members.append(("_aligner", aligner * 0))
        if natural > alignment:
            kind._pack_, kind._layout_ = alignment, "ms"
        kind._align_ = alignment
        kind._anonymous_ = layout["_anonymous_"]
        kind._fields_ = members
        return kind

    return lay_out


def _lane(index: int) -> property:
    def write(self: Any, value: float) -> None:
        self.s[index] = value

    return property(lambda self: self.s[index], write)


def vector(element: Any, *, lanes: int, size: int, alignment: int) -> Callable[[_Class], _Class]:
    """The array `s` holds the lanes, which are also x, y, z and w, and s0 to sF."""

    def lay_out(kind: Any) -> Any:
        kind._lanes_ = lanes
        for index in range(lanes):
            for name in (f"s{index:X}", *"xyzw"[index : index + 1]):
                setattr(kind, name, _lane(index))
        array = element * (size // ctypes.sizeof(element))
        return record(("s", array, 0), size=size, alignment=alignment)(kind)

    return lay_out
