"""Find the columns that depend on others, up to rounding.

Divide each column by the size of its own rounding error. Units are then gone, and the error
of the whole matrix has norm 1 at most. Errors of that size move no singular value by more
than 1, so the singular values above 1 are real, and their number is the rank.

The solution of least norm does depend on units. Where they differ much it needs more: a recipe
for each column in terms of a few independent ones. Gram–Schmidt gives it, if it always takes
next the column with the longest remainder, and drops each remainder once that is only rounding.
Otherwise the rounding in a column of size 1e9 would pass for a multiple of one of size 1e-9.
"""

import numpy as np

from linbook.arrays import Indices, Matrix, Vector

ALIKE = 1e3  # the greatest ratio of roundings at which units need no special care


def row_space(X: Matrix, rounding: Vector) -> Matrix | None:
    """An orthonormal basis (d × rank) of the span of the rows; None if the rank is d."""
    signal = above_rounding(X, rounding)
    if len(signal) == len(rounding):
        return None
    if rounding.max() < ALIKE * rounding.min():
        return np.linalg.qr((signal * rounding).T).Q
    _, recipes = find_recipes(signal, rounding)
    # Orthonormalising by Cholesky keeps the recipes' tiny entries accurate, and those multiply
    # the huge weights of columns in tiny units.
    return np.linalg.solve(np.linalg.cholesky(recipes @ recipes.T), recipes).T


def above_rounding(X: Matrix, rounding: Vector) -> Matrix:
    """As many rows as the rank, with the Gram matrix of X / rounding but for its noise."""
    unitless = X / rounding
    # The triangular factor of the long side is small, and has the same singular values.
    if len(X) >= len(rounding):
        square = unitless = np.asarray(np.linalg.qr(unitless, mode="r"))
    else:
        square = np.asarray(np.linalg.qr(unitless.T, mode="r")).T
    left, singular_values, _ = np.linalg.svd(square)
    return left[:, singular_values > 1].T @ unitless


def find_recipes(signal: Matrix, rounding: Vector) -> tuple[Indices, Matrix]:
    """From `above_rounding`: ``chosen`` and ``recipes``, with X ≈ X[:, chosen] @ recipes."""
    remainders, recipes = signal.copy(), np.zeros_like(signal)
    chosen: list[int] = []
    for k in range(len(remainders)):
        lengths = np.linalg.norm(remainders, axis=0)
        # A remainder carries its own column's rounding and that of each ingredient.
        spent = lengths <= np.sqrt(1 + np.sum(recipes[:k] ** 2, axis=0))
        if spent.all():
            break
        remainders[:, spent] = 0
        j = int(np.argmax(np.where(spent, 0, lengths * rounding)))
        shares = remainders[:, j] @ remainders / lengths[j] ** 2
        shares[j] = 1
        remainders -= np.outer(remainders[:, j], shares)
        recipes[:k] -= np.outer(recipes[:k, j], shares)
        recipes[k] = shares
        chosen.append(j)
    return np.array(chosen), recipes[: len(chosen)] * rounding / rounding[chosen, None]
