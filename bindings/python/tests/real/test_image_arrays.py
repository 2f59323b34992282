"""Images that are made from arrays."""

import ctypes

import numpy as np
import pytest

import clframe as cl
from support import RGBA8, Rig, fails, image_desc

PIXELS = np.arange(3 * 5 * 4, dtype=np.uint8).reshape(3, 5, 4)
PEEK = """
kernel void peek(read_only image2d_t image, int2 at, global float4* out) {
    const sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    *out = read_imagef(image, exact, at);
}
"""


@pytest.fixture(scope="module")
def place():
    return Rig()


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "f2", ">f4"])
@pytest.mark.parametrize("shape", [(7,), (3, 5), (3, 5, 1), (3, 5, 4), (1, 4), (2, 3, 5, 4)])
def test_an_image_reads_back_as_the_array_that_it_was_made_from(place, shape, dtype):
    host = np.arange(np.prod(shape)).reshape(shape).astype(dtype, order="F")
    image = place.context.image_from(host)
    result = place.queue.read_image(image)
    assert image.shape == result.shape == shape
    assert image.dtype == result.dtype == host.dtype.newbyteorder("=")
    assert np.array_equal(result, host)
    x_axis = max(len(shape) - 2, min(len(shape) - 1, 1))
    assert np.array_equal(place.queue.read_image(image, origin=(1,)), np.delete(host, 0, x_axis))
    target = place.context.create_image(shape, dtype)
    place.queue.write_image(target, host[::-1])
    place.queue.read_image_async(target, result).wait()
    assert np.array_equal(result, host[::-1])


def test_kernels_see_x_as_the_second_axis(place):
    image = place.context.image_from(PIXELS.transpose(1, 0, 2), normalized=True)
    assert (image.width, image.height) == (3, 5)
    out = place.queue.zeros((), cl.Float4)
    place.context.build(PEEK)["peek"].launch(place.queue, 1, image, (2, 4), out)
    assert np.allclose(out.read() * 255, PIXELS[2, 4], atol=0.01)


def test_a_part_is_read_in_its_own_shape(place):
    image = place.context.image_from(PIXELS)
    assert np.array_equal(place.queue.read_image(image, None, (1, 2), (3, 1)), PIXELS[2:, 1:4])
    assert np.array_equal(place.queue.read_image(image, origin=(3, 1)), PIXELS[1:, 3:])
    with fails(None):
        place.queue.read_image(image, region=(6, 1))
    with fails("CLF_INVALID_ARGUMENT", "(2, 3, 4)", "(3, 2, 4)"):
        place.queue.write_image(image, PIXELS[:3, :2], region=(3, 2))
    with fails("CLF_INVALID_ARGUMENT", "uint8", "float64"):
        place.queue.write_image(image, np.zeros((2, 3, 4)), region=(3, 2))
    place.queue.write_image(image, PIXELS[1:, 2:], region=(3, 2))
    assert np.array_equal(place.queue.read_image(image)[:2, :3], PIXELS[1:, 2:])


@pytest.mark.parametrize(
    ("host", "phrase"),
    [(PIXELS[..., :3], "add a fourth"), (np.zeros((3, 5)), "double"), (PIXELS[:0], "length of 0")],
)
def test_an_array_that_fits_no_format_is_refused(place, host, phrase):
    with fails("CLF_INVALID_ARGUMENT", phrase):
        place.context.image_from(host)


@pytest.mark.parametrize(
    ("host", "phrase"),
    [
        (np.zeros((5, 3, 4), "u1"), "swapped"),
        (np.zeros((3, 5, 3), "u1"), "(3, 5, 3)"),
        (np.zeros((3, 5, 4), "f4"), "float"),
        (np.zeros((3, 5), "u4"), "uint"),
    ],
)
def test_a_transfer_with_another_array_is_refused(place, host, phrase):
    image, queue = place.context.image_from(PIXELS), place.queue
    for move in (
        queue.read_image,
        queue.write_image,
        queue.read_image_async,
        queue.write_image_async,
    ):
        with fails("CLF_INVALID_ARGUMENT", phrase):
            move(image, host)
    plain = bytearray(PIXELS.size)
    assert queue.read_image(image, plain) is None
    assert plain == PIXELS.tobytes()


def test_an_image_with_a_format_stays_bytes(place):
    image = place.context.image_from(RGBA8, image_desc(5, 3), PIXELS)
    packed = np.zeros((3, 5), "u4")
    place.queue.read_image(image, packed)
    assert packed.tobytes() == PIXELS.tobytes()
    assert np.array_equal(place.queue.read_image(image), PIXELS)


@pytest.mark.parametrize(
    "color",
    [
        (1, 0, 0, 1),
        [1.0, 0, 0, 1],
        cl.Int4(1, 0, 0, 1),
        cl.Float4(1, 0, 0, 1),
        np.array([1, 0, 0, 1]),
        (ctypes.c_float.__ctype_be__ * 4)(1, 0, 0, 1),
    ],
    ids=lambda color: type(color).__name__,
)
def test_a_fill_colour_follows_the_format(place, color):
    for dtype, normalized, one in (("f4", False, 1), ("i2", False, 1), ("u1", True, 255)):
        image = place.context.create_image((2, 3, 4), dtype, normalized=normalized)
        place.queue.fill_image(image, color)
        assert (place.queue.read_image(image) == [one, 0, 0, one]).all()


def test_a_colour_that_does_not_fit_is_refused(place):
    image = place.context.create_image((2, 3), np.uint8)
    place.queue.fill_image_async(image, 7).wait()
    for color in (0.5, 256, cl.Int4(-1), cl.Float4(0.5), (1, 2)):
        with fails("CLF_INVALID_ARGUMENT", "colour"):
            place.queue.fill_image(image, color)
    assert (place.queue.read_image(image) == 7).all()
