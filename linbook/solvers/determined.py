"""Which weights the data determine, when columns depend on each other up to rounding."""

from typing import Any

import numpy as np

from linbook.arrays import EPS, Mask, Vector
from linbook.data.design import Design, column_lengths, norm
from linbook.solvers.svd import SVD


def inflation(design: Design, svd: SVD) -> Vector:
    """The diagonal of (XᵀX)⁻¹ for columns at unit length; infinite for an undetermined weight."""
    factors = np.sum((design.length[:, None] * svd.V / svd.sigma) ** 2, axis=1)
    # A determined weight has a row of V of length 1. Asking of no others spares a d × d matrix.
    maybe = np.sum(svd.V**2, axis=1) > 1 / 2
    maybe[maybe] = is_determined(design, svd, np.flatnonzero(maybe)[:, None] == range(len(maybe)))
    return np.where(maybe, factors, np.inf)


def is_determined(design: Design, svd: SVD, A: Any, ones: Vector | float = 0) -> Mask:
    """For each row a of A, whether all minimisers agree on aᵀw + ones · (b + x̄ᵀw).

    They do if a lies in the span of the centred rows. Rounding tilts that span, and may leave a
    outside it by the size of the rounding times the standard error of aᵀŵ at unit noise.
    """
    n, d = design.given.shape
    if len(svd.sigma) == d:
        return np.ones(len(A), dtype=bool)
    unit = np.where(design.constant, np.where(design.mean, np.abs(design.mean), 1), design.length)
    span = np.linalg.qr((svd.U.T @ design.centred / unit).T).Q
    involvement = np.sqrt(np.abs(1 - np.sum(span**2, axis=1)))  # of each column in a dependence
    rounding = norm(involvement * design.rounding / unit) + np.sqrt(n) * EPS
    outside = column_lengths((A / unit - A / unit @ span @ span.T).T)
    error = np.hypot(column_lengths((A @ svd.V / svd.sigma).T), ones / np.sqrt(n))
    return outside <= 10 * rounding * error
