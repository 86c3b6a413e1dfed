import numpy as np
import pytest
from scipy.spatial import ConvexHull

from linbook.figures.polygons import convex_hull


@pytest.mark.parametrize("seed", range(10))
def test_the_hull_has_the_corners_that_qhull_finds_in_their_order(seed):
    points = np.random.default_rng(seed).normal(size=(3 + 2 * seed, 2))
    found, expected = convex_hull(points), points[ConvexHull(points).vertices]
    assert any(np.array_equal(np.roll(found, k, axis=0), expected) for k in range(len(found)))
