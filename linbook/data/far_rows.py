"""Refuse an entry such as 999999999999, beside which the rest of its column is rounded away.

Such an entry takes over its column's mean and length. A fit may all but ignore its row, and then
depends on the digits of the other entries that centring has lost.
"""

import numpy as np

from linbook.arrays import EPS, Matrix, Names, Vector
from linbook.errors import ConvergenceError

FAR = 1e10  # spreads from the middle: beside such an entry, the rest keep six digits
SMALL = 500  # nearer than this, the rest may be meant as zeros, like the tails of exp(−x²)
SAMPLE = 32  # rows


def refuse_far_rows(X: Matrix, lengths: Vector, names: Names) -> None:
    """Raise an error that names the row, given the lengths of the centred columns."""
    if lengths.max() < SMALL / 2:
        return
    # Beside a far entry the other values look bunched, which a few rows are enough to show.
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
                row = int(np.argmax(np.abs(X[:, j] - middle)))
                raise ConvergenceError(
                    f"Row {row} (counting from 0) of X has {X[row, j]:g} in column "
                    f"{names[j] if names else j!r}, so far from the other values that rounding "
                    "would decide the fit. If it is a code for a missing value, drop such rows "
                    "or fill them in; otherwise take logarithms, or use a lower degree."
                )
