"""Convex polygons in the plane, as their corners in order."""

from collections.abc import Sequence

import numpy as np

from linbook.arrays import Matrix


def cut(box: Sequence[float], half_planes: Matrix) -> Matrix:
    """The corners of the part of the box where a₀x + a₁y + a₂ ≥ 0 for each row a."""
    left, right, bottom, top = box
    polygon = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    for a in half_planes:
        heights, kept = polygon @ a[:2] + a[2], []
        for i in range(len(polygon)):
            if (heights[i - 1] >= 0) != (heights[i] >= 0):
                share = heights[i] / (heights[i] - heights[i - 1])
                kept.append(polygon[i] + share * (polygon[i - 1] - polygon[i]))
            if heights[i] >= 0:
                kept.append(polygon[i])
        polygon = np.reshape(kept, (-1, 2))
    return polygon


def convex_hull(points: Matrix) -> Matrix:
    """The corners of the smallest convex polygon round some points that are not all on a line."""
    z = points @ [1, 1j]
    corners, heading = [z[np.lexsort(points.T)[0]]], 1  # the lowest point is a corner
    while len(corners) == 1 or corners[-1] != corners[0]:
        # Walking round anticlockwise, the next corner takes the least turn to the left.
        others = z[z != corners[-1]]
        corners.append(others[np.abs(np.angle((others - corners[-1]) / heading)).argmin()])
        heading = corners[-1] - corners[-2]
    return np.column_stack([np.real(corners[1:]), np.imag(corners[1:])])
