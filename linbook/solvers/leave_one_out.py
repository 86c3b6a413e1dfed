"""The leave-one-out error of ridge regression, for many λ from one SVD.

Leaving out row i turns its residual eᵢ into eᵢ / (1 − Hᵢᵢ). As λ falls both may approach 0,
so neither is computed as a difference. Each is its value for least squares, plus the share
λ / (σ² + λ) that ridge gives up in each singular direction. Where least squares fits a row
exactly whatever its y, as with all rows of wide data, the first parts vanish and λ cancels.
"""

import numpy as np

from linbook.arrays import EPS, Matrix, Vector
from linbook.data.design import Design
from linbook.solvers.svd import ROUND, SVD

NEARLY_ZERO = 1e-3
ONLY_ROUNDING = 1e-11
FEW_DIGITS = 1e-20  # a smaller 1 − Hᵢᵢ, unless it is exactly 0, has fewer than six
VANISHING = 1e-25  # √λ this far below every σ stands for the limit λ → 0


def leave_one_out_error(design: Design, svd: SVD, y: Vector, lams: Vector) -> Vector:
    """The mean of (eᵢ / (1 − Hᵢᵢ))² at each λ, for centred y."""
    U, sigma, _ = svd
    along = U.T @ y
    residual, slack = least_squares_part(U, y - U @ along, design.intercept)
    if slack.min() < FEW_DIGITS:
        design.refuse_far_entry()
    least = sigma.min(initial=np.inf)
    if sigma.max(initial=0) > ROUND * least and not slack.all():
        U = U.copy()
        U[slack == 0] = _sharpen(U[slack == 0], svd, design.length)
    root_lam = np.maximum(np.sqrt(lams), VANISHING * least)
    given_up = (root_lam / np.hypot(sigma[:, None], root_lam)) ** 2
    errors = (U * along) @ given_up + residual[:, None]
    errors /= U**2 @ given_up + slack[:, None]
    return np.einsum("ij,ij->j", errors, errors) / len(y)


def least_squares_part(U: Matrix, residual: Vector, intercept: bool) -> tuple[Vector, Vector]:
    """The residual and 1 − Hᵢᵢ at λ = 0, accurate in rows of high leverage too."""
    n, rank = U.shape
    if rank + intercept == n:
        return np.zeros(n), np.zeros(n)
    slack = 1 - intercept / n - np.vecdot(U, U)
    rows = np.flatnonzero(slack < NEARLY_ZERO)
    # I − H is a projection, so 1 − Hᵢᵢ is also the squared length of its row i.
    outside = -U[rows] @ U.T - intercept / n
    outside[np.arange(len(rows)), rows] += 1
    outside -= outside @ U @ U.T  # U is orthonormal only up to rounding
    outside[np.linalg.norm(outside, axis=1) < ONLY_ROUNDING] = 0
    residual[rows], slack[rows] = outside @ residual, np.sum(outside**2, axis=1)
    return residual, slack


def _sharpen(rows: Matrix, svd: SVD, length: Vector) -> Matrix:
    """Recompute rows of U so that their tiny entries, soon divided by σ², are accurate.

    For a row that is fitted exactly, some weights z change the fit in that row alone, and
    the row of U is ΣVᵀz. Often z needs only a few columns, and the rest of it is rounding.
    """
    z = rows / svd.sigma @ svd.V.T
    effects = np.abs(z) * length
    z[effects < ROUND**2 * EPS * effects.max(axis=1, keepdims=True)] = 0
    return z @ svd.V * svd.sigma
