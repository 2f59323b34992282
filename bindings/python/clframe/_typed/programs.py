"""Building a program from a path, and with defines and headers."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from typing import Any

from .. import _codecs as c
from .._call import call
from .._elements import Number, element_of, loaded_numpy
from .._errors import UnfitError, wrong_type
from .._host import Typed
from .._ids import Identified
from .reporting import reported_as

_TEXTS = c.list_of(c.TEXT)
_SUFFIXES = {"f": "f", "e": "f", "I": "u", "q": "L", "Q": "UL"}


def _literal(number: Any, letter: str) -> str:
    """OpenCL C for a number. `letter` is the `struct` format of its type, or "" if it has none."""
    if isinstance(number, float) and not math.isfinite(number):
        return "NAN" if math.isnan(number) else "INFINITY" if number > 0 else "(-INFINITY)"
    suffix = _SUFFIXES.get(letter, "")
    if isinstance(number, float):
        return f"{float(number)!r}{suffix}"
    if not -(1 << 63) <= number < 1 << 64:
        raise UnfitError(f"no 64-bit type holds {int(number)}")
    # C reads a negative number as the negation of a positive one, which must fit the type too.
    if number == -(1 << 63) or (letter == "i" and number == -(1 << 31)):
        return f"({number + 1}{suffix} - 1)"
    return f"{int(number)}{suffix or ('UL' if number >= 1 << 63 else '')}"


def _type_name(dtype: object) -> str:
    element = element_of(dtype)
    if element.is_struct and isinstance(dtype, type):
        return element.name
    if element.is_struct:
        raise UnfitError("a structured dtype has no name in OpenCL C; use a Struct")
    if element.lanes:
        return element.name.lower()
    number = getattr(element, "part", element)
    assert isinstance(number, Number)
    return number.c_name + ("" if number is element else "2")


def _text_of(value: Any) -> str:
    """A define's value as OpenCL C."""
    np = loaded_numpy()
    if isinstance(value, str):
        return value
    if value is None:
        return "1"
    if isinstance(value, type) or (np and isinstance(value, np.dtype)):
        return _type_name(value)
    if isinstance(value, Typed) or (np and isinstance(value, np.generic)):
        element = element_of(type(value))
        if isinstance(number := element.item, Number):
            lanes = number.unpack(bytes(value if isinstance(value, Typed) else value.data))
            lanes = lanes[: element.lanes or 1]
            text = ", ".join(_literal(lane, number.letter) for lane in lanes)
            return f"(({element.name.lower()})({text}))" if element.lanes else text
    if isinstance(value, int | float):
        return _literal(value, "")
    raise wrong_type("a str, a number, a vector such as a Float4, or a dtype", value)


def _items(name: str, given: object) -> dict[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise TypeError(f"{name}: {wrong_type('a dict', given)}")
    return dict(given or {})


@reported_as("Context.build")
def build(context: Identified, source: Any, options: str, defines: object, headers: object) -> Any:
    macros, texts = _items("defines", defines), _items("headers", headers)
    for name, value in macros.items():
        try:
            macros[name] = _text_of(value)
        except (TypeError, UnfitError) as failure:
            raise type(failure)(f"the define {name}: {failure}") from None
    is_file = isinstance(source, os.PathLike)
    return call(
        *("clf_context_build_file" if is_file else "clf_context_build_text", c.OBJECT, context),
        source=(c.BYTES, os.fsencode(source)) if is_file else (c.TEXT, source),
        options=(c.TEXT, options),
        define_names=(_TEXTS, macros),
        defines=(_TEXTS, macros.values()),
        header_names=(_TEXTS, texts),
        headers=(_TEXTS, texts.values()),
    )
