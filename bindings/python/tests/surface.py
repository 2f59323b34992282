"""Prints the package's public names and signatures, in a form that every Python version shares."""

import ctypes
import dataclasses
import enum
import inspect
import re

import clframe
from clframe import abi, raw

PROTOCOLS = {"__array_interface__", "__await__", "__buffer__", "__bytes__", "__enter__"}
CONSTRUCTORS = ("__init__", "__new__")


def is_ours(item):
    return item.__module__.startswith("clframe")


class Spelled(str):
    """An annotation as it is in the source, less the private prefixes."""

    def __repr__(self):
        return re.sub(r"\b_(\w+\.)?", "", self)


def spelled(annotation):
    if annotation is inspect.Parameter.empty:
        return annotation
    return Spelled(annotation.__name__ if type(annotation) is type else annotation)


def signature(function):
    given = inspect.signature(function)
    parameters = [p.replace(annotation=spelled(p.annotation)) for p in given.parameters.values()]
    return str(inspect.Signature(parameters, return_annotation=spelled(given.return_annotation)))


def members_of(kind):
    """What users get from its private bases counts as its own."""
    members = {}
    for base in reversed([*kind.__mro__, *type(kind).__mro__]):
        if is_ours(base) and (base is kind or base.__name__ not in clframe.__all__):
            members |= vars(base)
    for name, member in sorted(members.items()):
        member = getattr(member, "__func__", member)
        if name.startswith("_") and name not in PROTOCOLS and name not in CONSTRUCTORS:
            continue
        if isinstance(member, property):
            yield name + signature(member.fget).partition(")")[2]
        elif inspect.isfunction(member):
            yield name + signature(member)


def lines_of_class(kind):
    if issubclass(kind, enum.Enum):
        return [f"{name} = {member.value}" for name, member in sorted(kind.__members__.items())]
    if dataclasses.is_dataclass(kind):
        return [field.name + " (keyword)" * field.kw_only for field in dataclasses.fields(kind)]
    if issubclass(kind, ctypes.Structure | ctypes.Union):
        return [name for name, *_ in getattr(kind, "_fields_", ()) if not name.startswith("_")]
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return [*kind._fields, *(m for m in members_of(kind) if not m.startswith("__new__"))]
    return [*(n for n in inspect.get_annotations(kind) if n[0] != "_"), *members_of(kind)]


def describe(module):
    print(f"module {module.__name__}")
    names = getattr(module, "__all__", None) or (n for n in dir(module) if not n.startswith("_"))
    for name in sorted(names):
        item = getattr(module, name)
        if isinstance(item, type):
            public = [base.__name__ for base in item.__bases__ if base.__name__ in clframe.__all__]
            print(f"class {name}" + "".join(f"({base})" for base in public))
            for line in lines_of_class(item):
                print(f"  {line}")
        elif inspect.isfunction(item):
            print(f"def {name}({', '.join(inspect.signature(item).parameters)})")
        else:
            print(f"const {name} = {item!r}")


if __name__ == "__main__":
    for layer in (clframe, abi, raw):
        describe(layer)
