"""Find an entry such as 999999999999, beside which the rest of its column is rounded away.

Such an entry takes over its column's mean and length. A fit may all but ignore its row, and then
depends on the digits of the other entries that centring has lost.
"""

import numpy as np

from linbook.arrays import EPS, Matrix, Vector

FAR = 1e10  # spreads from the middle: beside such an entry, the rest keep six digits
SMALL = 500  # nearer than this, the rest may be meant as zeros, like the tails of exp(−x²)
SAMPLE = 32  # rows


def far_entry(X: Matrix, lengths: Vector) -> tuple[int, int] | None:
    """The row and column of one, if there is any, given the lengths of the centred columns."""
    if lengths.max() < SMALL / 2:
        return None
    # Sorting every column would be slow. But a far entry makes its column long, and the values in
    # a few rows lie closer together than its spread; so only long and bunched columns are sorted.
    gaps = np.diff(np.sort(X[:: len(X) // SAMPLE + 1], axis=0), axis=0)
    closest = gaps.min(axis=0, where=gaps > 0, initial=np.inf)
    closest[np.count_nonzero(gaps, axis=0) < SAMPLE / 4] = 0  # too few values to tell
    for j in np.flatnonzero(lengths / FAR > closest / 2):
        # Among the distinct values a code counts once, however many rows hold it.
        for values in np.sort(X[:, j]), np.unique(X[:, j]):
            middle = values[(len(values) - 1) // 2]
            distances = np.abs(values - middle)
            real = np.sort(distances[distances > 4 * EPS * abs(middle)])
            if len(real) and real[-1] > max(FAR * real[3 * (len(real) - 1) // 4], SMALL):
                return int(np.argmax(np.abs(X[:, j] - middle))), int(j)
    return None
