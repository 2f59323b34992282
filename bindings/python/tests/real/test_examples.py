"""The examples that need one device, checked against NumPy."""

import numpy as np
import pytest
from PIL import Image

from reference import blur, mandelbrot
from support import EXAMPLES, output_of


def test_the_vector_add_is_correct():
    assert output_of(EXAMPLES / "vector_add.py").startswith("Python: correct on ")


def test_the_mandelbrot_set_has_the_pixels_that_numpy_computes(tmp_path):
    output_of(EXAMPLES / "mandelbrot.py", tmp_path / "out.png", 43, 30)
    with Image.open(tmp_path / "out.png") as picture:
        assert np.array_equal(picture, mandelbrot(43, 30))


@pytest.mark.parametrize(("shape", "sigma"), [((23, 37, 4), 1.5), ((2, 1, 3), 4)])
def test_the_image_filter_blurs_as_numpy_does(tmp_path, shape, sigma):
    pixels = np.random.default_rng(1).integers(0, 256, shape, np.uint8)
    Image.fromarray(pixels).save(tmp_path / "in.png")
    output_of(EXAMPLES / "image_filter.py", tmp_path / "in.png", tmp_path / "out.png", sigma)
    with Image.open(tmp_path / "out.png") as picture:
        # OpenCL allows an error of 0.6 in rounding to a byte.
        assert np.abs(np.asarray(picture) - blur(pixels, sigma)).max() < 0.61
