"""What the examples compute, in NumPy."""

import math

import numpy as np


def mandelbrot(width, height, max_iterations=256):
    step = np.float32((13 << 20) // width * 2.0**-22)
    rows, columns = np.indices((height, width), np.float32)
    real, imaginary = (columns - width // 2) * step - 0.625, (rows - height // 2) * step
    x, y, counts = np.zeros_like(real), np.zeros_like(real), np.zeros(real.shape, int)
    for _ in range(max_iterations):
        inside = x * x + y * y <= 4
        x, y = np.where(inside, (x * x - y * y + real, 2 * x * y + imaginary), (x, y))
        counts += inside
    return np.where(counts == max_iterations, 0, 255 - 255 * 12 // (counts + 12)).astype(np.uint8)


def blur(pixels, sigma):
    """In one pass over both axes, and not rounded."""
    radius = math.ceil(3 * sigma)
    offsets = np.indices((2 * radius + 1,) * 2) - radius
    weights = np.exp(-(offsets**2).sum(0) / (2 * sigma**2))
    padded = np.pad(pixels, [(radius, radius)] * 2 + [(0, 0)], "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, weights.shape, (0, 1))
    return (windows * weights).sum((-2, -1)) / weights.sum()


def count_primes(limit):
    sieve = np.arange(limit) >= 2
    for number in range(2, math.isqrt(limit) + 1):
        sieve[number * number :: number] = False
    return int(sieve.sum())


def k_means(points, clusters):
    """Lloyd's algorithm in double precision, from centres that are each the farthest point."""
    points = points.astype(float)

    def distances(centres):
        return ((points[:, None] - centres) ** 2).sum(axis=2)

    centres = points[:1]
    while len(centres) < clusters:
        centres = np.vstack([centres, points[distances(centres).min(axis=1).argmax()]])
    before, labels = None, distances(centres).argmin(axis=1)
    while not np.array_equal(before, labels):
        centres = np.array([points[labels == each].mean(axis=0) for each in range(clusters)])
        before, labels = labels, distances(centres).argmin(axis=1)
    return centres, labels, distances(centres).min(axis=1).sum()
