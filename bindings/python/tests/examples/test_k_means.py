"""The example that mixes the array algorithms with its own kernels, checked against NumPy."""

import runpy

import numpy as np

import reference
from support import EXAMPLES, output_of


def test_it_finds_the_clusters_that_numpy_finds(rig):
    example = runpy.run_path(EXAMPLES / "k_means.py")
    points = example["make_points"](rig.queue, 3001, 5)
    centres, labels, error = example["k_means"](points, 5)
    expected_centres, expected_labels, expected_error = reference.k_means(points.read(), 5)
    np.testing.assert_array_equal(labels, expected_labels)
    np.testing.assert_allclose(centres, expected_centres, atol=1e-4)
    np.testing.assert_allclose(error, expected_error, rtol=1e-4)


def test_it_reports_every_point():
    *clusters, _ = output_of(EXAMPLES / "k_means.py", 1000, 3).splitlines()
    assert len(clusters) == 3
    assert sum(int(line.split()[2]) for line in clusters) == 1000
