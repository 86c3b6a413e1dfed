"""Matrix–vector products with about 40 more bits than float64, from ordinary arithmetic.

Cut each number into slices, like digits in a large base. A product of two slices is short,
so a whole sum of such products fits into one float64, and the matrix product of two slices
has no rounding error at all. Only the products with the last slices are rounded, and they
are tiny. A long number is kept as a pair (high, low) that stands for the exact sum.
"""

from collections.abc import Iterator
from math import fsum
from typing import TypeAlias

import numpy as np

from linbook.arrays import Matrix, Vector

Pair: TypeAlias = tuple[Vector, Vector]

BLOCK_SIZE = 2**15  # entries of X cut at a time, so that the slices stay in the cache


def two_sum(a: Vector, b: Vector | float) -> Pair:
    """Return a + b as rounded, and exactly what the rounding lost."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def add(pair: Pair, b: Vector | float) -> Pair:
    """Add ordinary numbers to long ones."""
    total, lost = two_sum(pair[0], b)
    return two_sum(total, lost + pair[1])


def long_sum(pair: Pair) -> float:
    """The sum of long numbers, rounded only at the end."""
    return fsum(pair[0].tolist()) + float(pair[1].sum())


def _power_of_two_above(size: Vector | float) -> Vector:
    """A scale that can be divided out with no rounding."""
    return np.ldexp(1.0, np.frexp(size)[1])


class LongProducts:
    """Accurate products of a matrix X with long vectors, given a bound on each column's entries."""

    def __init__(self, X: Matrix, bounds: Vector) -> None:
        self.X, self.unit = X, _power_of_two_above(bounds)

    def times(self, w: Pair) -> Pair:
        """Xw."""
        high, low = np.empty(len(self.X)), np.empty(len(self.X))
        for rows, block in self._blocks():
            high[rows], low[rows] = _product(block, w[0] * self.unit, w[1] * self.unit)
        return high, low

    def transposed_times(self, r: Pair) -> Vector:
        """Xᵀr, rounded only at the end."""
        total = np.zeros_like(self.unit), np.zeros_like(self.unit)
        for rows, block in self._blocks():
            high, low = _product(block.T, r[0][rows], r[1][rows])
            total = add((total[0], total[1] + low), high)
        return total[0] * self.unit

    def _blocks(self) -> Iterator[tuple[slice, Matrix]]:
        height = max(16, BLOCK_SIZE // len(self.unit))
        for start in range(0, len(self.X), height):
            rows = slice(start, start + height)
            yield rows, self.X[rows] / self.unit


def _product(A: Matrix, high: Vector, low: Vector) -> Pair:
    """A(high + low), for entries of A below 1. A is overwritten."""
    bits = (53 - len(high).bit_length()) // 2
    unit = _power_of_two_above(np.abs(high).max())
    A1, A2, A3 = _cut(A, bits)
    v1, v2, v3 = _cut(high / unit, bits)
    v3 += low / unit
    total, lost = two_sum(A1 @ v1, A1 @ v2 + A2 @ v1)
    return total * unit, (lost + A1 @ v3 + A2 @ (v2 + v3) + A3 @ (high / unit)) * unit


def _cut(values: Matrix, bits: int) -> list[Matrix]:
    """Cut numbers below 1 into two slices and the rest, which overwrites ``values``."""
    slices = []
    for level in (1, 2):
        big = 1.5 * 2.0 ** (52 - level * bits)  # adding it pushes the lower bits out
        part = values + big
        part -= big
        values -= part
        slices.append(part)
    return [*slices, values]
