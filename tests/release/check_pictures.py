"""Checks the pictures that the first release's examples have drawn: check_pictures.py FOLDER"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from reference import blur, mandelbrot

SHOWN_RAYS = Path(__file__).parents[2] / "docs/ray-tracer.png"


def main() -> None:
    folder = Path(sys.argv[1])
    expected = mandelbrot(160, 120)
    for language in ("java", "python", "rust"):
        drawn = Image.open(folder / f"mandelbrot-{language}.png")
        assert np.array_equal(drawn, expected), f"{language} draws another Mandelbrot set"

    sharp = np.asarray(Image.open(folder / "mandelbrot-python.png").convert("RGBA"))
    blurred = np.asarray(Image.open(folder / "blurred.png").convert("RGBA"))
    assert np.abs(blurred - blur(sharp, 2)).max() < 1, "image_filter.py blurs wrongly"

    # The traced picture is small and noisy, so both are averaged down before they are compared.
    traced, shown = (
        np.asarray(Image.open(path).convert("RGB").resize((16, 9), Image.Resampling.BOX), float)
        for path in (folder / "rays.png", SHOWN_RAYS)
    )
    assert np.abs(traced - shown).mean() < 4, "RayTracer.java draws another scene"
    print("the examples' pictures are right")


if __name__ == "__main__":
    main()
