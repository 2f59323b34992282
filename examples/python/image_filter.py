"""Blurs a picture: image_filter.py IN OUT [SIGMA]. Needs NumPy and Pillow."""

import argparse
import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import clframe as cl

# One pass of a separable filter. Images convert their pixels to float4, and the sampler says what
# lies beyond the edge, so the kernel deals with neither.
SOURCE = """
kernel void convolve(read_only image2d_t source, sampler_t sampler, write_only image2d_t target,
                     global const float* weights, int radius, int2 direction) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int i = -radius; i <= radius; ++i)
        sum += weights[i + radius] * read_imagef(source, sampler, at + i * direction);
    write_imagef(target, at, sum);
}
"""


def blur(pixels: NDArray[np.uint8], sigma: float) -> NDArray[np.uint8]:
    """A Gaussian blur of an array of height x width x 4."""
    radius = math.ceil(3 * sigma)
    bell = np.exp(-0.5 * (np.arange(-radius, radius + 1) / sigma) ** 2)
    height, width, _ = pixels.shape

    with cl.Context(cl.Device.preferred()) as context:
        queue = context.create_command_queue()
        convolve = context.build(SOURCE)["convolve"]
        edge = context.create_sampler(False, cl.AddressingMode.CLAMP_TO_EDGE, cl.FilterMode.NEAREST)
        weights = queue.array_from(bell / bell.sum(), np.float32)
        # Kernels see the bytes of a normalized image as floats from 0 to 1.
        source = context.image_from(pixels, normalized=True)
        between = context.create_image(pixels.shape, np.float32)
        target = context.create_image(pixels.shape, np.uint8, normalized=True)

        convolve.launch(queue, (width, height), source, edge, between, weights, radius, (1, 0))
        convolve.launch(queue, (width, height), between, edge, target, weights, radius, (0, 1))
        result: NDArray[np.uint8] = queue.read_image(target)
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("sigma", type=float, nargs="?", default=2, help="in pixels (default: 2)")
    options = parser.parse_args()
    if not 0 < options.sigma <= 1000:
        parser.error("sigma must be over 0 and at most 1000")
    with Image.open(options.source) as picture:
        blurred = Image.fromarray(blur(np.asarray(picture.convert("RGBA")), options.sigma))
        keeps_alpha = picture.has_transparency_data
    blurred.convert("RGBA" if keeps_alpha else "RGB").save(options.target)
