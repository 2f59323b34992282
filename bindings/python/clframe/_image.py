"""Images that are made from arrays, and read as arrays."""

# mypy: no-warn-return-any

from __future__ import annotations

from ._lazy import typed
from ._object import Object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from ._array import Events, Shape
    from ._generated.classes import Event, Image
    from ._generated.enums import MemFlags
    from ._generated.records import ImageDesc, ImageFormat
    from ._host import HostData


class ImageBase(Object):
    __slots__ = ("_is_typed",)

    _is_typed: bool
    """Set on an image that was made from an array or a shape, whose transfers are checked."""

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array that holds the pixels, such as (height, width, channels)."""
        image: Image = self  # type: ignore[assignment]
        return tuple(image._shape)

    @property
    def dtype(self) -> Any:
        """The dtype of that array, or its name until NumPy is imported."""
        return typed.arrays.dtype_of(typed.images.number_of(self))


def _refuse_with_format(**options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise TypeError(f"{name} is not for an image with an ImageFormat, which says it all")


class ImageMaking(Object):
    __slots__ = ()

    _create_image: Callable[..., Image]
    _image_from: Callable[..., Image]

    def image_from(
        self,
        format: ImageFormat | object = None,
        desc: ImageDesc | object = None,
        host: object = None,
        flags: MemFlags | int = 0,
        *,
        dtype: object = None,
        normalized: bool = False,
    ) -> Image:
        """Makes an image that starts as a copy of an array: `image_from(array[, dtype])`.

        The array's shape is (width,), (height, width), (height, width, channels) or (depth, height,
        width, channels), with 1, 2 or 4 channels. A `dtype` converts it first. If `normalized`,
        kernels see integers of 8 or 16 bits as floats from 0 or -1 to 1, through read_imagef.

        `image_from(format, desc, host)` makes any kind of image, from bytes that are not checked.
        """
        is_array = not hasattr(format, "channel_order") and not hasattr(desc, "width")
        if is_array and (host is None or format is None):
            array, dtype = format if host is None else host, desc if dtype is None else dtype
            return typed.images.from_host(self, array, dtype, flags, normalized)
        _refuse_with_format(dtype=dtype, normalized=normalized)
        return self._image_from(format, desc, host, flags)

    def create_image(
        self,
        format: ImageFormat | Shape,
        desc: ImageDesc | object = None,
        flags: MemFlags | int = 0,
        *,
        dtype: object = None,
        normalized: bool = False,
    ) -> Image:
        """Makes an image whose pixels are undefined: `create_image(shape, dtype)`.

        It is the image that `image_from` gives for an array of that shape and dtype.
        `create_image(format, desc)` makes any kind of image.
        """
        if isinstance(format, tuple | list | int) and not hasattr(desc, "width"):
            dtype = desc if dtype is None else dtype
            return typed.images.create(self, format, dtype, flags, normalized)
        _refuse_with_format(dtype=dtype, normalized=normalized)
        return self._create_image(format, desc, flags)


class ImageCommands(Object):
    """A queue's commands on images."""

    __slots__ = ()

    _read_image: Callable[..., None]
    _read_image_async: Callable[..., Event]
    _write_image: Callable[..., None]
    _write_image_async: Callable[..., Event]
    _fill_image: Callable[..., None]
    _fill_image_async: Callable[..., Event]
    fill_image_color: Callable[..., None]
    fill_image_color_async: Callable[..., Event]

    def read_image(
        self,
        image: Image,
        host: HostData | None = None,
        origin: Iterable[int] = (),
        region: Iterable[int] = (),
        row_pitch: int = 0,
        slice_pitch: int = 0,
        wait_for: Events = (),
    ) -> Any:
        """Reads an image into host memory. Without `host`, it returns a new ndarray.

        `origin` and `region` choose a part, in pixels and in the order x, y, z. The pitches are the
        bytes from one row or slice of `host` to the next. If the image was made from an array,
        `host` must have that array's dtype and the part's shape, or be plain bytes.
        """
        result = None
        if host is None and isinstance(image, Object):
            origin, region, _ = part = typed.images.part_of(origin, region, row_pitch, slice_pitch)
            result = host = typed.images.new_ndarray(image, part)
        elif hasattr(image, "_is_typed"):
            origin, region, _ = part = typed.images.part_of(origin, region, row_pitch, slice_pitch)
            typed.images.check_destination(image, host, part)
        self._read_image(image, host, origin, region, row_pitch, slice_pitch, wait_for)
        return result

    def read_image_async(
        self,
        image: Image,
        host: HostData,
        origin: Iterable[int] = (),
        region: Iterable[int] = (),
        row_pitch: int = 0,
        slice_pitch: int = 0,
        wait_for: Events = (),
    ) -> Event:
        """Starts to read as `read_image` does, and keeps `host` until the command ends."""
        if hasattr(image, "_is_typed"):
            origin, region, _ = part = typed.images.part_of(origin, region, row_pitch, slice_pitch)
            typed.images.check_destination(image, host, part)
        return self._read_image_async(image, host, origin, region, row_pitch, slice_pitch, wait_for)

    def write_image(
        self,
        image: Image,
        host: HostData,
        origin: Iterable[int] = (),
        region: Iterable[int] = (),
        row_pitch: int = 0,
        slice_pitch: int = 0,
        wait_for: Events = (),
    ) -> None:
        """Writes host memory to an image, or to a part. The parameters are as in `read_image`."""
        if hasattr(image, "_is_typed"):
            origin, region, _ = part = typed.images.part_of(origin, region, row_pitch, slice_pitch)
            host = typed.images.source(image, host, part)
        self._write_image(image, host, origin, region, row_pitch, slice_pitch, wait_for)

    def write_image_async(
        self,
        image: Image,
        host: HostData,
        origin: Iterable[int] = (),
        region: Iterable[int] = (),
        row_pitch: int = 0,
        slice_pitch: int = 0,
        wait_for: Events = (),
    ) -> Event:
        """Starts to write as `write_image` does, and keeps `host` until the command ends."""
        if hasattr(image, "_is_typed"):
            origin, region, _ = part = typed.images.part_of(origin, region, row_pitch, slice_pitch)
            host = typed.images.source(image, host, part)
        return self._write_image_async(
            image, host, origin, region, row_pitch, slice_pitch, wait_for
        )

    def fill_image(
        self,
        image: Image,
        color: HostData | Sequence[float] | float,
        origin: Iterable[int] = (),
        region: Iterable[int] = (),
        wait_for: Events = (),
    ) -> None:
        """Sets every pixel of an image, or of a part, to one colour, such as (1, 0, 0, 1).

        The numbers are red, green, blue and alpha, or only those that the image has. They are
        converted to the image's format if they fit it. Plain bytes are passed as they are.
        """
        if (numbers := typed.images.color_numbers(image, color)) is None:
            self._fill_image(image, color, origin, region, wait_for)
        else:
            self.fill_image_color(image, numbers, origin, region, wait_for)

    def fill_image_async(
        self,
        image: Image,
        color: HostData | Sequence[float] | float,
        origin: Iterable[int] = (),
        region: Iterable[int] = (),
        wait_for: Events = (),
    ) -> Event:
        """As `fill_image`, and returns the command's event."""
        if (numbers := typed.images.color_numbers(image, color)) is None:
            return self._fill_image_async(image, color, origin, region, wait_for)
        return self.fill_image_color_async(image, numbers, origin, region, wait_for)
