"""The public names that load on first use, which keeps `import clframe` quick."""

import sys

from ._codecs.structures import RecordClasses
from ._generated import classes, index

_SCALARS = "Char UChar Short UShort Int UInt Long ULong Half Float Double"
_TYPES = [name + lanes for name in _SCALARS.split() for lanes in ("", "2", "3", "4", "8", "16")]
# For each of these names, the module that defines it.
_HOMES = {
    **dict.fromkeys(index.ENUMS, "_generated.enums"),
    **dict.fromkeys(index.RECORDS, "_generated.records"),
    **dict.fromkeys(_TYPES, "_types"),
    "ArrayMapping": "_typed.mapping",
    "LocalMemory": "_local",
    "EventProfile": "_profile",
    "Struct": "_structs",
}
_LAYERS = ["abi", "library", "raw"]

__all__ = sorted(["Error", "Version", *classes.__all__, *_HOMES])  # noqa: PLE0605


def _find_record_class(name: str) -> object:
    from ._generated import records

    return getattr(records, name)


RecordClasses.find = _find_record_class


def __getattr__(name: str) -> object:
    if name not in _HOMES and name not in _LAYERS:
        raise AttributeError(f"module 'clframe' has no attribute {name!r}")
    from importlib import import_module

    module = import_module(f"clframe.{_HOMES.get(name, name)}")
    value = module if name in _LAYERS else getattr(module, name)
    setattr(sys.modules["clframe"], name, value)
    return value


def __dir__() -> list[str]:
    return __all__ + _LAYERS
