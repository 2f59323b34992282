"""Draws the Mandelbrot set: mandelbrot.py OUT.png [WIDTH HEIGHT]. Needs Pillow."""

import argparse

from mandelbrot_kernels import Mandelbrot
from PIL import Image

import clframe as cl

MAX_ITERATIONS = 256


def draw(width: int, height: int) -> Image.Image:
    with cl.Context(cl.Device.preferred()) as context:
        queue = context.create_command_queue()
        kernels = Mandelbrot(context)  # `clframe-gen kernels` wrote it from mandelbrot.cl.
        out = queue.create_array((height, width), "uint8")
        kernels.mandelbrot(queue, (width, height), out, width, height, MAX_ITERATIONS)
        pixels = out.read(bytearray(out.nbytes))
    return Image.frombytes("L", (width, height), pixels)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("width", type=int, nargs="?", default=800)
    parser.add_argument("height", type=int, nargs="?", default=600)
    options = parser.parse_args()
    if min(options.width, options.height) < 1:
        parser.error("the width and the height must be at least 1")
    draw(options.width, options.height).save(options.out, "PNG")
