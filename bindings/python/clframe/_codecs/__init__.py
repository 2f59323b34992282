"""How each type of the object layer crosses the ABI. Generated methods name a codec per value."""

from .base import Codec
from .lending import (
    CALLBACK,
    HELD_HOST,
    HELD_WRITABLE_HOST,
    HOST,
    MESSAGE_CALLBACK,
    STATUS_CALLBACK,
    WRITABLE_HOST,
)
from .scalars import (
    BOOLEAN,
    EXTENT,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    OBJECT,
    U8,
    U16,
    U32,
    U64,
    VERSION,
    enumeration,
)
from .spans import BYTES, TEXT, InlineText, list_of
from .structures import properties, record

__all__ = [
    "BOOLEAN",
    "BYTES",
    "CALLBACK",
    "EXTENT",
    "F32",
    "F64",
    "HELD_HOST",
    "HELD_WRITABLE_HOST",
    "HOST",
    "I8",
    "I16",
    "I32",
    "I64",
    "MESSAGE_CALLBACK",
    "OBJECT",
    "STATUS_CALLBACK",
    "TEXT",
    "U8",
    "U16",
    "U32",
    "U64",
    "VERSION",
    "WRITABLE_HOST",
    "Codec",
    "InlineText",
    "enumeration",
    "list_of",
    "properties",
    "record",
]
