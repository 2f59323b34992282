"""What the modules that `clframe-gen kernels` writes are built on.

A program uses the generated module, and needs nothing from here. These names are stable, so a
module that one release wrote works with later ones.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex, TypeAlias

from .._generated.classes import Buffer, DeviceArray, Event, SvmMemory
from ._module import Module, launches
from ._signatures import OBJECT, Local, Signature
from ._types import Enum, Record, field, stored_as

Defines: TypeAlias = Mapping[str, object]
Events: TypeAlias = Iterable[Event] | Event | None
Pointer: TypeAlias = DeviceArray | Buffer | SvmMemory | None
"""For a `global` or `constant` pointer. A launch checks an array's type; the rest are bytes."""
Range: TypeAlias = SupportsIndex | Sequence[SupportsIndex]

__all__ = [
    "OBJECT",
    "Defines",
    "Enum",
    "Events",
    "Local",
    "Module",
    "Pointer",
    "Range",
    "Record",
    "Sequence",
    "Signature",
    "field",
    "launches",
    "stored_as",
]
