"""Least squares, and how far its coefficients can be trusted (Section 2.1)."""

from typing import Any

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.data.design import (
    Design,
    centre,
    read_design,
    read_regression_design,
    read_stated_design,
)
from linbook.data.inputs import read_noise_sd, read_per_row, refuse_negative, stored_precision
from linbook.models.fits import LinearFit, Training
from linbook.solvers.determined import inflation
from linbook.solvers.newton import Coordinates
from linbook.solvers.refinement import normal_equations_violation, refine
from linbook.solvers.svd import SVD, decompose


def ols(X: Any, y: Any, intercept: bool = True, *, weights: Any = None) -> LinearFit:
    """Minimise ‖y − Xw − b‖² (Theorem 2.1).

    If the columns are dependent, exactly or up to rounding, the minimiser with the least
    ‖w‖ is returned, and ``rank`` says so.

    Parameters
    ----------
    X : (n, d) array or frame
        The features; a flat array is one feature. With no columns, the fit is the mean of y.
    y : (n,) array
        The target.
    intercept : bool
        Whether to fit b, which is no part of ‖w‖.
    weights : (n,) array, optional
        Multiplies each squared residual: 1 over the row's noise variance, up to a common factor
        (Theorem 3.18). They are not counts of repeated rows. A row of weight 0 is left out.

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
    if weights is None:
        svd = decompose(design)
        w, b = _solve(design, svd, target)
        rank, optimality = len(svd.sigma), normal_equations_violation(design, target, w)
    else:
        given, weights = weights, read_per_row(weights, X, len(target), "weights")
        refuse_negative(weights, "weights", given)
        w, b, rank, optimality = _solve_weighted(design, target, weights)
    return LinearFit(
        "Least squares" if weights is None else "Weighted least squares",
        w,
        b,
        design.names,
        rank=rank + design.intercept,
        optimality=optimality,
        has_intercept=design.intercept,
        training=Training.of(design, target, weights, y_precision=stored_precision(y)),
    )


def _solve(design: Design, svd: SVD, y: Vector) -> tuple[Vector, float]:
    """ŵ = X⁺y = Σ (uᵢᵀy/σᵢ) vᵢ for centred X and y (Theorem 2.1), and b = ȳ − x̄ᵀŵ."""
    centred, mean = centre(y, design.intercept)
    w = svd.V @ (svd.U.T @ centred / svd.sigma)
    b = float(mean - design.mean @ w)
    return refine(design, svd, y, w, b) if w.size else (w, b)


def _solve_weighted(design: Design, y: Vector, weights: Vector) -> tuple[Vector, float, int, float]:
    """Multiply each row by the root of its weight, once the rank has been decided without them."""
    if not (used := weights > 0).any():
        raise ValueError("Every weight is 0, which leaves no rows to fit.")
    coordinates = Coordinates(design.part(used), 0)
    if coordinates.Z.size == 0:
        raise ValueError("X is 0 in every row that has a weight, and there is no intercept.")
    root = np.sqrt(weights[used] / weights.max())
    scaled, target = Design(root[:, None] * coordinates.Z, intercept=False), root * y[used]
    v, _ = _solve(scaled, decompose(scaled), target)
    w, b = coordinates.restore(v)
    return w, float(b), len(coordinates.svd.sigma), normal_equations_violation(scaled, target, v)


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
    design = read_stated_design(X, intercept)
    svd = decompose(design)
    rank, d = len(svd.sigma) + design.intercept, len(design.mean) + design.intercept
    if rank < d:
        raise ValueError(
            f"The design has rank {rank} of {d}, so the data do not determine its coefficients. "
            "Drop the columns that are constant or depend on others."
        )
    root = read_noise_sd(noise_sd) * svd.V / svd.sigma  # as (XᵀX)⁻¹ = VΣ⁻²Vᵀ
    return root @ root.T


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
    return inflation(design, decompose(design))
