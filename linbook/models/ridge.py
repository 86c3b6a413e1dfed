"""Ridge regression, for one λ or for many (Section 2.2)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Matrix, Names, Vector
from linbook.data.design import centre, read_regression_design
from linbook.data.inputs import read_new_features, read_penalties, read_penalty
from linbook.data.printing import format_table
from linbook.language import tr
from linbook.models.fits import LinearFit
from linbook.models.least_squares import ols
from linbook.solvers.leave_one_out import leave_one_out_error
from linbook.solvers.refinement import normal_equations_violation
from linbook.solvers.svd import SVD, decompose
from linbook.theory.shrinkage import shrinkage_factors


@dataclass(frozen=True, eq=False, repr=False)
class RidgePath(Frozen):
    """Ridge fits for m values of λ, in the order given.

    Attributes
    ----------
    lams : (m,) array
        The penalties.
    coefs : (m, d) array
        The weights, one row for each λ.
    intercepts : (m,) array
        The intercepts; zeros if none was fitted.
    df : (m,) array
        The effective degrees of freedom, without the intercept.
    loo_error : (m,) array
        The mean squared error of predicting each row from a fit to the others.
    names : tuple of str or None
        The column names of X, if it had any.
    """

    lams: Vector
    coefs: Matrix
    intercepts: Vector
    df: Vector
    loo_error: Vector
    names: Names = None

    def predict(self, X: Any) -> Matrix:
        """Return Xw + b, with one column for each λ."""
        features = read_new_features(X, self.coefs.shape[1], self.names)
        return features @ self.coefs.T + self.intercepts

    def __repr__(self) -> str:
        norms = np.hypot.reduce(self.coefs, axis=1, initial=0.0)
        rows = zip(self.lams, self.df, norms, self.loo_error, strict=True)
        return format_table(
            tr("Ridge path"), ["λ", tr("df"), "‖w‖", tr("leave-one-out error")], rows
        )


def ridge(X: Any, y: Any, lam: float, intercept: bool = True) -> LinearFit:
    """Minimise ‖y − Xw − b‖² + λ‖w‖² (Definition 2.4).

    Parameters
    ----------
    X : (n, d) array or frame
        The features, of any shape and rank. They are not standardised.
    y : (n,) array
        The target.
    lam : float
        The penalty λ ≥ 0. At 0 the fit is that of `ols`, the limit in Corollary 2.7.
    intercept : bool
        Whether to fit b, which is not penalised.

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
    >>> lb.ridge([0, 1, 2], [1, 3, 5], lam=2)
    Ridge, λ = 2, rank 2 of 2
    term         coef
    (intercept)     2
    x1              1
    """
    lam = read_penalty(lam)
    if lam == 0:
        return replace(ols(X, y, intercept), method="Ridge", lam=lam)
    design, target = read_regression_design(X, y, intercept)
    centred, mean = centre(target, intercept)
    svd = decompose(design)
    w = _weights(svd, centred, lam)
    return LinearFit(
        "Ridge",
        w,
        float(mean - design.mean @ w),
        design.names,
        lam=lam,
        rank=len(svd.sigma) + design.intercept,
        optimality=normal_equations_violation(design, target, w, lam),
        has_intercept=design.intercept,
    )


def ridge_path(X: Any, y: Any, lams: Any, intercept: bool = True) -> RidgePath:
    """Fit `ridge` for every λ in ``lams`` from one SVD, with the leave-one-out error of each.

    That error is the mean of (eᵢ / (1 − Hᵢᵢ))², where e is the residual and H the hat matrix.

    Returns
    -------
    RidgePath

    Examples
    --------
    >>> import linbook as lb
    >>> lb.ridge_path([0, 1, 2, 3], [1, 3, 4, 8], lams=[0, 5])
    Ridge path
    λ   df  ‖w‖  leave-one-out error
    0    1  2.2              2.23356
    5  0.5  1.1              6.90232
    """
    lams = read_penalties(lams)
    design, target = read_regression_design(X, y, intercept)
    if len(target) < 2:
        raise ValueError("The leave-one-out error needs at least two rows.")
    centred, mean = centre(target, intercept)
    svd = decompose(design)
    coefs = _weights(svd, centred, lams[:, None])
    return RidgePath(
        lams=lams,
        coefs=coefs,
        intercepts=mean - coefs @ design.mean,
        df=shrinkage_factors(svd.sigma, lams).sum(axis=1),
        loo_error=leave_one_out_error(design, svd, centred, lams),
        names=design.names,
    )


def _weights(svd: SVD, y: Vector, lam: float | Matrix) -> Matrix:
    """ŵ = Σ σᵢ/(σᵢ² + λ) (uᵢᵀy) vᵢ (Theorem 2.6). A column of λ gives a row for each."""
    U, sigma, V = svd
    return (U.T @ y / (sigma + lam / sigma)) @ V.T  # divided through by σ, so no square overflows
