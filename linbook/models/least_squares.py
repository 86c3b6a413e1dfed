"""Least squares, and how far its coefficients can be trusted (Section 2.1)."""

from typing import Any

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.data.design import (
    Design,
    centre,
    column_lengths,
    norm,
    read_design,
    read_regression_design,
    read_stated_design,
)
from linbook.data.inputs import read_noise_sd
from linbook.models.fits import LinearFit
from linbook.solvers.refinement import normal_equations_violation, refine
from linbook.solvers.svd import SVD, decompose


def ols(X: Any, y: Any, intercept: bool = True) -> LinearFit:
    """Minimise ‖y − Xw − b‖² (Theorem 2.1).

    If the columns are dependent, exactly or up to rounding, the minimiser with the least
    ‖w‖ is returned, and ``rank`` says so.

    Parameters
    ----------
    X : (n, d) array or frame
        The features; a flat array is one feature.
    y : (n,) array
        The target.
    intercept : bool
        Whether to fit b, which is no part of ‖w‖.

    Returns
    -------
    LinearFit

    Raises
    ------
    ConvergenceError
        If a row lies so far from the others that rounding would decide the fit.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.ols([0, 1, 2], [1, 3, 5])
    Least squares, rank 2 of 2
    term         coef
    (intercept)     1
    x1              2
    """
    design, target = read_regression_design(X, y, intercept)
    svd = decompose(design)
    w, b = _solve(design, svd, target)
    return LinearFit(
        "Least squares",
        w,
        b,
        design.names,
        rank=len(svd.sigma) + design.intercept,
        optimality=normal_equations_violation(design, target, w),
        has_intercept=design.intercept,
    )


def _solve(design: Design, svd: SVD, y: Vector) -> tuple[Vector, float]:
    """ŵ = X⁺y = Σ (uᵢᵀy/σᵢ) vᵢ for centred X and y (Theorem 2.1), and b = ȳ − x̄ᵀŵ."""
    centred, mean = centre(y, design.intercept)
    w = svd.V @ (svd.U.T @ centred / svd.sigma)
    return refine(design, svd, y, w, float(mean - design.mean @ w))


def ols_covariance(X: Any, noise_sd: float = 1, *, intercept: bool | None = None) -> Matrix:
    """The covariance σ_ε²(XᵀX)⁻¹ of the least-squares weights (Proposition 2.2).

    It is d × d, to match ``coef``, and needs independent columns. ``intercept`` must be given:
    True for the fit that `ols` makes by default, which centres X, and False to take X as it is.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.ols_covariance(lb.correlated_design(50, 0.98), intercept=False).round(4)
    array([[ 0.5051, -0.4949],
           [-0.4949,  0.5051]])
    """
    svd = _full_rank_svd(read_stated_design(X, intercept))
    root = read_noise_sd(noise_sd) * svd.V / svd.sigma  # as (XᵀX)⁻¹ = VΣ⁻²Vᵀ
    return root @ root.T


def standard_errors(X: Any, y: Any, intercept: bool = True) -> Vector:
    """The standard errors of the least-squares coefficients, **the intercept's first**.

    They are the square roots of the diagonal of s²(XᵀX)⁻¹, where X includes the column of
    ones if there is an intercept, and s² = ‖e‖² / (n − rank) estimates the noise variance.

    Returns
    -------
    (d + 1,) array, or (d,) without an intercept

    Examples
    --------
    >>> import linbook as lb
    >>> lb.standard_errors([0, 1, 2, 3], [1, 3, 4, 8]).round(4)
    array([0.7937, 0.4243])
    """
    design, target = read_regression_design(X, y, intercept)
    n, d = design.given.shape
    if n <= d + intercept:
        raise ValueError(f"Estimating the noise needs more than {d + intercept} rows, not {n}.")
    svd = _full_rank_svd(design)
    residual = centre(target, intercept)[0] - design.centred @ _solve(design, svd, target)[0]
    root = svd.V / svd.sigma
    errors = column_lengths(root.T)
    if intercept:  # b = ȳ − x̄ᵀw, and ȳ is uncorrelated with w
        errors = np.append(np.sqrt(1 / n + np.sum((design.mean @ root) ** 2)), errors)
    return norm(residual) / np.sqrt(n - d - intercept) * errors


def variance_inflation(X: Any) -> Vector:
    """The variance inflation factors 1 / (1 − Rⱼ²).

    Rⱼ² is that of column j regressed on the others and an intercept. The factor is infinite
    for a column that is constant, or a combination of others.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.variance_inflation(lb.correlated_design(50, 0.98)).round(2)
    array([25.25, 25.25])
    """
    design = read_design(X, intercept=True)
    svd = decompose(design)
    length = np.where(design.constant, 1, design.length)[:, None]
    factors = np.sum((length * svd.V / svd.sigma) ** 2, axis=1)
    # A weight is determined if its unit vector lies in the row space, of columns at unit length.
    row_space = np.linalg.qr(svd.V * svd.sigma / length).Q
    return np.where(np.sum(row_space**2, axis=1) > 1 - 1e-9, factors, np.inf)


def _full_rank_svd(design: Design) -> SVD:
    svd = decompose(design)
    rank, d = len(svd.sigma) + design.intercept, len(design.mean) + design.intercept
    if rank < d:
        raise ValueError(
            f"The design has rank {rank} of {d}, so the data do not determine its coefficients. "
            "Drop the columns that are constant or depend on others."
        )
    return svd
