"""The element types of arrays, and the one that a user's `dtype` stands for."""

from __future__ import annotations

import ctypes
import operator
import struct
import sys
import zlib
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from ._call import call
from ._codecs import BOOLEAN, TEXT, U64, Codec, list_of
from ._errors import UnfitError, wrong_type
from ._generated import abi_constants as abi
from ._host import Typed

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def loaded_numpy() -> Any:
    """NumPy if the user has imported it, and otherwise None."""
    return sys.modules.get("numpy")


def numpy() -> Any:
    """NumPy, for a user who has asked for an ndarray."""
    try:
        import numpy
    except ImportError:
        raise ImportError(
            "an ndarray needs NumPy, which is not installed; without it, read into memory of your "
            "own, such as an array.array, or use tolist()",
            name="numpy",
        ) from None
    return numpy


class _ByCode(dict[int, "Element"]):
    def __missing__(self, code: int) -> Element:
        """An algorithm can make vectors of a type that the program has never named."""
        lanes, number = divmod(code, 1 << abi.CLF_ARG_COUNT_SHIFT)
        item = self.get(number)
        if not isinstance(item, Number):
            raise KeyError(code)
        return _vector(item, lanes)


by_code = _ByCode()
"""The element for each clf_element_type that has been used."""


class Element:
    """The type of an array's elements."""

    lanes = 0
    """Of a vector. Any other element has none."""
    is_struct = False

    def __init__(self, code: int, size: int, name: str) -> None:
        self.code, self.size, self.name = code, size, name
        self.item = self
        """What an ndarray has as its elements. That differs only for a vector."""
        by_code[code] = self

    @cached_property
    def dtype(self) -> Any:
        """NumPy's dtype."""
        return numpy().dtype(self.plain_dtype)

    @property
    def plain_dtype(self) -> object:
        """What stands for the dtype until NumPy is imported."""
        return self.name

    def pack(self, values: Sequence[Any]) -> bytes:
        raise NotImplementedError

    def unpack(self, data: bytes | bytearray) -> list[Any]:
        raise NotImplementedError


class Number(Element):
    def __init__(self, code: int, name: str, letter: str) -> None:
        super().__init__(code, struct.calcsize(letter), name)
        self.letter = letter
        """For `struct`."""
        self.c_name = _TYPE_NAMES.get(letter, "uchar").lower()

    def _checked(self, value: Any) -> Any:
        """The value as `struct` takes it. It may be rounded only to a floating-point type."""
        is_complex = "complex" in type(value).__name__
        if is_complex or isinstance(value, str | bytes) or not hasattr(value, "__float__"):
            raise UnfitError(f"{self.name} can't hold a {type(value).__name__}")
        try:
            number = float(value) if self.letter in "efd" else int(value)
            struct.pack("<" + self.letter, number)
            if self.letter in "efd" or (number == value and (self is not BOOL or 0 <= number <= 1)):
                return number
        except (struct.error, OverflowError, TypeError, ValueError):
            pass
        raise UnfitError(f"{self.name} can't hold {value!r}")

    def pack(self, values: Sequence[Any]) -> bytes:
        pack = struct.Struct(f"<{len(values)}{self.letter}").pack
        if self is not BOOL and set(map(type, values)) <= {int, float}:
            try:
                return pack(*values)
            except (struct.error, OverflowError):
                pass
        return pack(*map(self._checked, values))

    def unpack(self, data: bytes | bytearray) -> list[Any]:
        return list(struct.unpack(f"<{len(data) // self.size}{self.letter}", data))


class Complex(Element):
    def __init__(self, code: int, name: str, part: Number) -> None:
        super().__init__(code, 2 * part.size, name)
        self.part = part

    def pack(self, values: Sequence[Any]) -> bytes:
        return self.part.pack(
            [getattr(value, side, value) for value in values for side in ("real", "imag")]
        )

    def unpack(self, data: bytes | bytearray) -> list[Any]:
        parts = self.part.unpack(data)
        return list(map(complex, parts[::2], parts[1::2]))


class Vector(Element):
    def __init__(self, number: Number, lanes: int) -> None:
        self.lanes, self.room = lanes, 4 if lanes == 3 else lanes
        name = _TYPE_NAMES[number.letter] + str(lanes)
        code = number.code | lanes << abi.CLF_ARG_COUNT_SHIFT
        super().__init__(code, number.size * self.room, name)
        self.item = number

    @cached_property
    def dtype(self) -> Any:
        return numpy().dtype((self.item.dtype, (self.lanes,)))

    @property
    def plain_dtype(self) -> object:
        return getattr(sys.modules["clframe"], self.name)

    def unpack(self, data: bytes | bytearray) -> list[Any]:
        numbers = self.item.unpack(data)
        return [numbers[at : at + self.lanes] for at in range(0, len(numbers), self.room)]


class ClassStruct(Element):
    """A struct that is a subclass of clframe.Struct or of a ctypes structure."""

    is_struct = True

    def __init__(self, code: int, size: int, kind: Any) -> None:
        super().__init__(code, size, kind.__name__)
        self._kind = kind
        self._is_ours = issubclass(kind, Typed)

    @cached_property
    def dtype(self) -> Any:
        return numpy().dtype(self._kind.dtype if self._is_ours else self._kind)

    @property
    def plain_dtype(self) -> object:
        return self._kind

    def pack(self, values: Sequence[Any]) -> bytes:
        return b"".join(map(self._bytes_of, values))

    def _bytes_of(self, value: Any) -> bytes:
        if type(value) is tuple:
            return bytes(self._kind(*value))
        if isinstance(value, Typed | ctypes.Structure | ctypes.Union):
            if element_of(type(value)).code == self.code:
                return bytes(value)
        elif hasattr(value, "dtype") and value.dtype == self.dtype:
            return bytes(value.tobytes())
        raise UnfitError(f"{self.name} can't hold a {type(value).__name__}")

    def unpack(self, data: bytes | bytearray) -> list[Any]:
        read = self._kind.from_bytes if self._is_ours else self._kind.from_buffer_copy
        return [read(data, offset) for offset in range(0, len(data), self.size)]


class NumpyStruct(Element):
    """A struct that only a structured dtype describes."""

    is_struct = True

    def __init__(self, dtype: Any) -> None:
        super().__init__(foreign_code(dtype.names, dtype, dtype.itemsize), dtype.itemsize, "")
        self.name, self.dtype = str(dtype), dtype

    @property
    def plain_dtype(self) -> object:
        return self.dtype

    def pack(self, values: Sequence[Any]) -> bytes:
        for value in values:
            names = getattr(getattr(value, "dtype", None), "names", None)
            if type(value) is not tuple and names != self.dtype.names:
                raise UnfitError(f"{self.name} can't hold a {type(value).__name__}")
        try:
            records = numpy().array(list(values), self.dtype)
        except (OverflowError, TypeError, ValueError) as failure:
            raise UnfitError(f"the values don't fit {self.name}: {failure}") from None
        # NumPy silently cuts a number that does not fit its field.
        for index in range(len(self.dtype)):
            if (field := self.dtype[index]).kind != "V":
                _of_dtype(field).pack([value[index] for value in values])
        return bytes(records.tobytes())

    def unpack(self, data: bytes | bytearray) -> list[Any]:
        return list(numpy().frombuffer(data, self.dtype).tolist())


_TYPE_NAMES = {
    "b": "Char", "h": "Short", "i": "Int", "q": "Long", "e": "Half", "f": "Float", "d": "Double",
    "B": "UChar", "H": "UShort", "I": "UInt", "Q": "ULong",
}  # fmt: skip
_NUMBERS = {
    letter: Number(
        getattr(abi, f"CLF_ARG_{name.upper()}"),
        ("float" if letter in "efd" else "int" if letter.islower() else "uint")
        + str(8 * struct.calcsize(letter)),
        letter,
    )
    for letter, name in _TYPE_NAMES.items()
}
BYTE = _NUMBERS["B"]
BOOL = Number(abi.CLF_ELEMENT_BOOL, "bool", "?")
_COMPLEX64 = Complex(abi.CLF_ELEMENT_COMPLEX_FLOAT, "complex64", _NUMBERS["f"])
_COMPLEX128 = Complex(abi.CLF_ELEMENT_COMPLEX_DOUBLE, "complex128", _NUMBERS["d"])
_PLAIN: list[Element] = [*_NUMBERS.values(), BOOL, _COMPLEX64, _COMPLEX128]
# The keys are NumPy's names, such as "float32", and its short forms, such as "f4".
_BY_SHORT_FORM = {f"{each.name[0]}{each.size}": each for each in _PLAIN}
_BY_NAME: dict[Any, Element] = {
    **_NUMBERS,
    **_BY_SHORT_FORM,
    **{each.name: each for each in _PLAIN},
    **dict.fromkeys((bool, "?"), BOOL),
    **dict.fromkeys((int, "int"), _NUMBERS["q"]),
    **dict.fromkeys((float, "float", "double"), _NUMBERS["d"]),
    **dict.fromkeys((complex, "complex"), _COMPLEX128),
    "half": _NUMBERS["e"],
}
_UNFIT_KINDS = {
    "O": "Python objects",
    **dict.fromkeys("SUT", "strings"),
    **dict.fromkeys("Mm", "dates or times"),
}

_vector = cache(Vector)


def number_in(view: memoryview) -> Element | None:
    """The type of a view's elements in either byte order, if they are real numbers."""
    letter = view.format.lstrip("@=<>!")
    if letter in ("l", "L", "n", "N"):
        return _BY_SHORT_FORM[f"{'i' if letter.islower() else 'u'}{view.itemsize}"]
    found = {"c": BYTE, "?": BOOL}.get(letter) or _NUMBERS.get(letter)
    return found if found and found.size == view.itemsize else None


class _StructCode(Codec):
    """Reads the type of a clf_struct_layout."""

    size = 40

    def read(self, data: bytes | memoryview, offset: int) -> Any:
        return U64.read(data, offset)


def foreign_code(words: Sequence[str], identity: object, size: int) -> int:
    """A type for a struct that clframe has not laid out, by which the runtime tells it from others.

    The runtime gets it as one array of bytes. Its name for messages is made of the words.
    """
    if not size:
        raise UnfitError("the struct has no bytes")
    name = "_".join(word for word in words[:4] if word.isascii() and word.isidentifier())
    code: int = call(
        "clf_struct_define",
        _StructCode(),
        None,
        name=(TEXT, name or "unnamed"),
        field_names=(list_of(TEXT), [f"bytes_{zlib.crc32(repr(identity).encode())}"]),
        field_types=(list_of(U64), (BYTE.code, 1, size)),
        allow_reserved_names=(BOOLEAN, True),
    )
    return code


def _misplaced(field: str, advice: str) -> UnfitError:
    return UnfitError(
        f"the struct is not laid out as OpenCL C would: field {field!r} lacks its alignment. "
        f"{advice}, or declare a clframe.Struct"
    )


def _ctypes_alignment(kind: Any) -> int:
    """The alignment in OpenCL C of a ctypes type, whose fields must all have theirs."""
    while issubclass(kind, ctypes.Array):
        kind = kind._type_
    if not issubclass(kind, ctypes.Structure | ctypes.Union):
        with memoryview(kind()) as view:
            if number_in(view) is None or view.format.startswith(">"):
                raise UnfitError(f"a struct for a device can't have a field of {kind.__name__}")
            return view.itemsize
    largest = 1
    for name, field, *bits in kind._fields_:
        if bits:
            raise UnfitError(f"OpenCL C has no bit fields, such as {name!r}")
        alignment = _ctypes_alignment(field)
        if getattr(kind, name).offset % alignment or ctypes.sizeof(kind) % alignment:
            raise _misplaced(name, "Remove _pack_")
        largest = max(largest, alignment)
    return largest


def _dtype_alignment(dtype: Any) -> int:
    """The least alignment in OpenCL C of a dtype, whose fields must be aligned and in order."""
    if dtype.subdtype:
        return _dtype_alignment(dtype.base)
    if dtype.names is None:
        return 1 if dtype.kind == "V" else _of_dtype(dtype).size
    largest, end = 1, 0
    for name in dtype.names:
        field, offset, *_ = dtype.fields[name]
        alignment = _dtype_alignment(field)
        if offset < end or offset % alignment or dtype.itemsize % alignment:
            raise _misplaced(name, "Give the dtype align=True")
        largest, end = max(largest, alignment), offset + field.itemsize
    return largest


def _laid_out(dtype: Any) -> Any:
    """The structured dtype with OpenCL C's layout.

    Fields that are all numbers have only one such layout. A field that is an array may also be a
    vector, which is aligned differently, so then the dtype must already have a possible one.
    """
    fields = [dtype[name] for name in dtype.names]
    if any(field.kind == "V" for field in fields):
        _dtype_alignment(dtype)
        return dtype
    offsets, end, largest = [], 0, 1
    for field in fields:
        size = _of_dtype(field).size
        offsets.append(end + -end % size)
        end, largest = offsets[-1] + size, max(largest, size)
    if offsets == [dtype.fields[name][1] for name in dtype.names] and not dtype.itemsize % largest:
        return dtype
    layout = {"names": dtype.names, "formats": fields, "offsets": offsets}
    return numpy().dtype(layout | {"itemsize": end + -end % largest})


def _subclasses(kind: Any) -> Iterator[Any]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)


@cache
def _numpy_struct(dtype: Any) -> Element:
    return NumpyStruct(dtype)


def _struct_with(dtype: Any) -> Element | None:
    """An ndarray with a Struct's dtype holds that Struct. The newest class wins."""
    structs = sys.modules.get("clframe._structs")
    kinds: list[Any] = list(_subclasses(structs.Struct)) if structs else []
    for kind in reversed(kinds):
        if kind._size == dtype.itemsize and _of_class(kind).dtype == dtype:
            return _of_class(kind)
    return None


def _of_structured(dtype: Any) -> Element:
    given = numpy().dtype((numpy().void, dtype)).newbyteorder("=")
    # A generated struct may be packed, or a union, which no other dtype may be.
    if found := _struct_with(given):
        return found
    dtype = _laid_out(given)
    return _struct_with(dtype) or _numpy_struct(dtype)


@cache
def _of_number_dtype(dtype: Any) -> Element:
    if dtype.subdtype and dtype.shape in ((2,), (3,), (4,), (8,), (16,)):
        number = _of_dtype(dtype.base)
        if isinstance(number, Number) and number is not BOOL:
            return _vector(number, dtype.shape[0])
    if found := _BY_SHORT_FORM.get(f"{dtype.kind}{dtype.itemsize}"):
        return found
    if dtype.kind in _UNFIT_KINDS:
        raise UnfitError(
            f"the dtype {dtype} holds {_UNFIT_KINDS[dtype.kind]}, which no device has; "
            "convert them to numbers first"
        )
    raise UnfitError(f"OpenCL has no type for the dtype {dtype}; convert it to another first")


def _of_dtype(dtype: Any) -> Element:
    return _of_number_dtype(dtype) if dtype.names is None else _of_structured(dtype)


@cache
def _of_class(kind: Any) -> Element:
    if kind in _BY_NAME:
        return _BY_NAME[kind]
    if getattr(kind, "_letter", None) and issubclass(kind, Typed):
        number = _NUMBERS[kind._letter]
        return _vector(number, kind._count) if issubclass(kind, tuple) else number
    if getattr(kind, "_type", None) and issubclass(kind, Typed):
        return ClassStruct(kind._type, kind._size, kind)
    if hasattr(kind, "_lanes_"):  # A vector of the raw layer, where a half is an unsigned short.
        lane: Any = _NUMBERS["e"] if "half" in kind.__name__ else number_in(memoryview(kind().s))
        return _vector(lane, kind._lanes_)
    if issubclass(kind, ctypes.Structure | ctypes.Union):
        _ctypes_alignment(kind)
        size = ctypes.sizeof(kind)
        return ClassStruct(foreign_code([kind.__name__], id(kind), size), size, kind)
    if issubclass(kind, ctypes._SimpleCData) and (found := number_in(memoryview(kind()))):
        return found
    if (np := loaded_numpy()) and issubclass(kind, np.generic):
        return _of_dtype(np.dtype(kind))
    raise UnfitError(f"OpenCL has no type for {kind.__name__}")


def element_of(dtype: Any) -> Element:
    """The element type for a class of clframe, ctypes or Python, or for what NumPy takes."""
    if isinstance(dtype, type):
        return _of_class(dtype)
    np = loaded_numpy()
    if np and isinstance(dtype, np.dtype):
        return _of_dtype(dtype)
    if isinstance(dtype, Element):
        return dtype
    if isinstance(dtype, str) and (found := _BY_NAME.get(dtype.lstrip("<>=|"))):
        return found
    if np and isinstance(dtype, str | list | tuple | dict):
        try:
            return _of_dtype(np.dtype(dtype))
        except (TypeError, ValueError):
            pass
    expected = 'a dtype, such as numpy.float32, "float32", clframe.Float4 or a Struct'
    if isinstance(dtype, str):
        raise TypeError(f"expected {expected}, got {dtype!r}")
    raise wrong_type(expected, dtype)


def shape_of(shape: Any) -> tuple[int, ...]:
    """The lengths in a shape, which may also be a single one."""
    try:
        if type(shape) is int or not hasattr(shape, "__len__") or getattr(shape, "ndim", 1) == 0:
            return (operator.index(shape),)
        return tuple(map(operator.index, shape))
    except TypeError:
        raise TypeError(f"a shape is an integer or a tuple of integers, not {shape!r}") from None
