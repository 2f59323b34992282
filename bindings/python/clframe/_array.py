"""Device arrays in Python's idiom, and the methods that make them."""

# mypy: no-warn-return-any

from __future__ import annotations

from ._errors import Error
from ._lazy import typed
from ._object import Object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from types import EllipsisType
    from typing import Any, SupportsIndex, TypeAlias, TypeVar, overload

    from ._elements import Element
    from ._generated.classes import BufferPool, CommandQueue, DeviceArray, Event
    from ._generated.enums import MapFlags, MemFlags
    from ._host import HostData
    from ._typed.mapping import ArrayMapping

    Shape: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
    Layout: TypeAlias = tuple[Element, tuple[int, ...]]
    Events: TypeAlias = Iterable[Event] | Event
    _Axis: TypeAlias = SupportsIndex | slice | EllipsisType
    _Out = TypeVar("_Out", bound=HostData)


class DeviceArrayBase(Object):
    __slots__ = ("_known_layout",)

    _known_layout: Layout
    _reshape: Callable[[tuple[int, ...]], DeviceArray]
    copy: Callable[[], DeviceArray]

    @property
    def _layout(self) -> Layout:
        """The element type and the shape."""
        try:
            return self._known_layout
        except AttributeError:
            pass
        self._known_layout = typed.arrays.layout_of(self)
        return self._known_layout

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis, outermost first. A vector's lanes are not an axis."""
        return self._layout[1]

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self._layout[1])

    @property
    def dtype(self) -> Any:
        """NumPy's dtype of the elements. For a vector it has the lanes as its shape.

        Until NumPy is imported, this is the dtype's name, or the class of a vector or a struct.
        """
        return typed.arrays.dtype_of(self._layout[0])

    @property
    def itemsize(self) -> int:
        """The size of one element in bytes."""
        return self._layout[0].size

    @property
    def nbytes(self) -> int:
        """The size of all elements in bytes."""
        array: DeviceArray = self  # type: ignore[assignment]
        return array.byte_size

    if TYPE_CHECKING:

        @overload
        def read(self, out: None = None, wait_for: Events = ()) -> Any: ...
        @overload
        def read(self, out: _Out, wait_for: Events = ()) -> _Out: ...

    def read(self, out: Any = None, wait_for: Events = ()) -> Any:
        """Reads the elements into a new ndarray, or into `out`, and returns that.

        `out` must have the array's dtype and shape, or be plain bytes of the array's size. In an
        ndarray, the lanes of vectors are the last axis.
        """
        if out is None:
            return typed.arrays.read_new(self, wait_for)
        typed.arrays.read_into(self, out, wait_for, False)
        return out

    def read_async(self, out: HostData, wait_for: Events = ()) -> Event:
        """Starts to read into `out`, which must be C-contiguous, and is kept until the end."""
        return typed.arrays.read_into(self, out, wait_for, True)

    def write(self, host: object, wait_for: Events = ()) -> None:
        """Writes data of the array's dtype and shape, nested lists, or plain bytes of its size."""
        typed.arrays.write(self, host, wait_for, False)

    def write_async(self, host: object, wait_for: Events = ()) -> Event:
        """Starts to write, and keeps the host memory until the command ends."""
        return typed.arrays.write(self, host, wait_for, True)

    def fill(self, value: object, wait_for: Events = ()) -> None:
        """Sets every element to a number, a vector or a struct. The value is converted if it fits.

        One number sets all lanes of a vector, and 0 also clears a struct.
        """
        typed.arrays.fill(self, value, wait_for, False)

    def fill_async(self, value: object, wait_for: Events = ()) -> Event:
        """As `fill`, and returns the command's event."""
        return typed.arrays.fill(self, value, wait_for, True)

    def tolist(self) -> Any:
        """Reads the elements as nested lists. It needs no NumPy."""
        return typed.arrays.to_list(self, self.shape)

    def item(self) -> Any:
        """Reads the only element. It needs no NumPy."""
        if self.shape.count(1) != self.ndim:
            raise ValueError(
                f"an array of the shape {self.shape} is not a single value; index it or read it"
            )
        return typed.arrays.to_list(self, ())

    def reshape(self, *shape: Shape) -> DeviceArray:
        """The same elements in another shape, which shares the memory. One length may be -1."""
        return self._reshape(typed.arrays.full_shape(self, shape[0] if len(shape) == 1 else shape))

    def view(self, dtype: object) -> DeviceArray:
        """The same bytes as elements of another type. The last axis grows or shrinks to fit."""
        return typed.arrays.view(self, dtype)

    def map(self, flags: MapFlags | int = 0, wait_for: Events = ()) -> ArrayMapping:
        """Maps the array until the mapping is closed. No flags mean reading and writing."""
        return typed.arrays.map_array(self, "clf_device_array_map", flags, wait_for)

    def map_async(self, flags: MapFlags | int = 0, wait_for: Events = ()) -> ArrayMapping:
        """Starts to map the array. The mapping's event ends when it is ready."""
        return typed.arrays.map_array(self, "clf_device_array_map_async", flags, wait_for)

    def __getitem__(self, index: _Axis | tuple[_Axis, ...]) -> DeviceArray:
        """A contiguous part, which shares the memory. One element is an array with no axes."""
        return typed.indexing.part(self, index)

    def __setitem__(self, index: _Axis | tuple[_Axis, ...], value: object) -> None:
        """Fills the part with one element, writes host data to it, or copies an array into it."""
        with self[index] as part:
            typed.arrays.assign(part, value)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("the array has no axes, and so no length; use item()")
        return self.shape[0]

    def __iter__(self) -> Iterator[DeviceArray]:
        return (self[index] for index in range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a DeviceArray can't become an ndarray without a copy; use map()")
        result = self.read()
        return result if dtype is None else result.astype(dtype, copy=False)

    def __bool__(self) -> bool:
        value = self.item()
        if self._layout[0].lanes or self._layout[0].is_struct:
            raise ValueError(f"a {self._layout[0].name} is neither true nor false")
        return bool(value)

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def __eq__(self, other: object) -> bool:
        # NumPy reads this array, and compares the elements.
        if isinstance(other, str) or hasattr(other, "__array_interface__"):
            return NotImplemented
        # Even `x == x` is refused, since it is the usual test for NaN.
        if any(hasattr(other, name) for name in ("__float__", "__len__", "imag")):
            raise TypeError(
                "== does not compare a DeviceArray's elements; read them first, or use `is`"
            )
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._clf_id)

    def __copy__(self) -> DeviceArray:
        return self.copy()

    def __deepcopy__(self, memo: object) -> DeviceArray:
        return self.copy()

    def __reduce__(self) -> Any:
        raise TypeError("a DeviceArray can't be pickled; pickle the result of its read()")

    def _description(self) -> str:
        try:
            if hasattr(self, "_clf_id") and self._identity() is not None:
                return f"shape={self.shape} dtype={self._layout[0].name}"
        except Error:
            pass
        return "closed"


class ArrayMaking(Object):
    """A queue's methods that make arrays.

    A `dtype` is whatever NumPy takes for one, a class such as Float or Float4, or a Struct. `flags`
    are those of the array's buffer. With a `pool`, the memory comes from that pool.
    """

    __slots__ = ()

    def array_from(
        self,
        host: object,
        dtype: object = None,
        *,
        flags: MemFlags | int = 0,
        pool: BufferPool | None = None,
    ) -> DeviceArray:
        """Makes an array with the type, the shape and the values of an ndarray or other memory.

        With a `dtype`, which nested lists need, the numbers are converted if they fit. For a vector
        type such as Float4, the last axis gives the lanes.
        """
        return typed.arrays.from_host(self, host, dtype, flags, pool)

    def create_array(
        self,
        shape: Shape,
        dtype: object,
        *,
        flags: MemFlags | int = 0,
        pool: BufferPool | None = None,
    ) -> DeviceArray:
        """Makes an array whose contents are undefined."""
        return typed.arrays.create(self, shape, dtype, flags, pool)

    def zeros(
        self,
        shape: Shape,
        dtype: object,
        *,
        flags: MemFlags | int = 0,
        pool: BufferPool | None = None,
    ) -> DeviceArray:
        """Makes an array of zeros, such as `zeros((480, 640), numpy.float32)`."""
        return typed.arrays.zeros(self, shape, dtype, flags, pool)

    def full(
        self,
        shape: Shape,
        value: object,
        dtype: object = None,
        *,
        flags: MemFlags | int = 0,
        pool: BufferPool | None = None,
    ) -> DeviceArray:
        """Makes an array whose elements all have one value. By default it has the value's type."""
        return typed.arrays.full(self, shape, value, dtype, flags, pool)


class BufferBase(Object):
    __slots__ = ()

    def as_array(
        self, queue: CommandQueue, dtype: object, shape: Shape | None = None, offset: int = 0
    ) -> DeviceArray:
        """An array over the bytes from `offset` on. By default it is flat, and takes them all."""
        return typed.arrays.over(self, queue, dtype, shape, offset)
