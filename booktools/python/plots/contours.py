"""Level curves, by marching squares. Plot's own would also run along the edge of the grid."""

from typing import Any

import numpy as np


def round_levels(z: Any, count: int) -> Any:
    """About `count` round levels, as matplotlib chooses them."""
    low, high = np.nanmin(z), np.nanmax(z)
    least = (high - low) / (count + 1) or 1
    steps = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10]) * 10 ** np.floor(np.log10(least))
    step = steps[steps >= least][0]
    return step * np.arange(np.floor(low / step + 1e-10), np.ceil(high / step - 1e-10) + 1)


def level_curves(x: Any, y: Any, z: Any, level: float) -> Any:
    """Rows of (x, y), with a row of NaN after each curve."""
    index = np.arange(z.size).reshape(z.shape)
    squares = np.stack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]], -1)
    above = z.flat[squares] > level
    crossed = above.any(-1) & ~above.all(-1) & np.isfinite(z.flat[squares]).all(-1)
    # A curve keeps the higher ground on one side. A side is (lower corner, higher corner).
    after = {}
    for corners, high in zip(squares[crossed].tolist(), above[crossed].tolist(), strict=True):
        ups = [k for k in range(4) if high[k] > high[k - 1]]
        downs = [k for k in range(4) if high[k] < high[k - 1]]
        turn = -1 if len(ups) == 2 and z.flat[corners].mean() > level else 1  # at a saddle
        for up in ups:
            down = min(downs, key=lambda k: turn * (k - up) % 4)
            after[corners[up - 1], corners[up]] = corners[down], corners[down - 1]
    sides = []
    for side in [*(after.keys() - after.values()), *after]:  # open curves first, from their ends
        if side in after:
            sides.append(side)
            while sides[-1] in after:
                sides.append(after.pop(sides[-1]))
            sides.append((-1, -1))
    a, b = np.array(sides, int).reshape(-1, 2).T
    share = (level - z.flat[a]) / np.where(a < 0, np.nan, z.flat[b] - z.flat[a])
    return np.column_stack([v.flat[a] + share * (v.flat[b] - v.flat[a]) for v in (x, y)])
