"""The lasso: minimise ½‖y − Xw‖² + λ‖w‖₁ (Definition 2.10), at one λ or along its path."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Matrix, Names, Vector
from linbook.data.design import centre, read_regression_design
from linbook.data.inputs import read_penalties, read_penalty
from linbook.data.printing import feature_names, format_table
from linbook.language import tr
from linbook.models.fits import LinearFit
from linbook.solvers.lasso_path import solve_lasso

MAX_PRINTED_COLUMNS = 10


@dataclass(frozen=True, eq=False, repr=False)
class LassoPath(Frozen):
    """Lasso fits at several values of λ.

    Attributes
    ----------
    lams : (m,) array
        The values of λ.
    coefs : (m, d) array
        The weights, a row for each λ.
    intercepts : (m,) array
        The intercepts; 0 if none was fitted.
    names : tuple of str or None
        The column names of X, if it had any.
    optimality : float
        The worst violation of the optimality conditions over all rows, as in `lasso`.
    """

    lams: Vector
    coefs: Matrix
    intercepts: Vector
    names: Names
    optimality: float

    def __repr__(self) -> str:
        d = self.coefs.shape[1]
        title = [tr("Lasso path")]
        shown = np.arange(d)
        if d > MAX_PRINTED_COLUMNS:
            most_used = np.argsort(-np.count_nonzero(self.coefs, axis=0), kind="stable")
            shown = np.sort(most_used[:MAX_PRINTED_COLUMNS])
            title.append(tr("the {k} most used of {d} columns").format(k=len(shown), d=d))
        names = feature_names(self.names, d)
        rows = [
            [lam, np.count_nonzero(w), intercept, *w[shown]]
            for lam, w, intercept in zip(self.lams, self.coefs, self.intercepts, strict=True)
        ]
        header = ["λ", tr("nonzero"), tr("(intercept)"), *(names[j] for j in shown)]
        return format_table(tr(", ").join(title), header, rows)


def lasso(X: Any, y: Any, lam: float, intercept: bool = True) -> LinearFit:
    """Fit the lasso: minimise ½‖y − Xw − b‖² + λ‖w‖₁.

    The weights that the penalty removes are exactly zero. Where there are many minimisers, as
    with copied columns, the result is one whose nonzero weights lie on independent columns.
    The penalty depends on the columns' units, and they are not standardised for you.

    Parameters
    ----------
    X : (n, d) array or data frame
    y : (n,) array
    lam : float
        λ ≥ 0; scikit-learn's ``alpha`` is λ/n. With 0, the result is the least-squares fit
        with the smallest ‖w‖₁.
    intercept : bool
        Whether to fit the intercept b, which is not penalised.

    Returns
    -------
    LinearFit
        Its ``optimality``, at most 1e-8, is the violation of the optimality conditions relative
        to λ, allowing for rounding where λ is tiny. Its ``iterations`` count the times a column
        joined or left on the way from λ_max.

    Raises
    ------
    ConvergenceError
        If the result fails that check, or a row lies so far out that rounding would decide it.

    Examples
    --------
    >>> fit = lasso([[1, 1], [1, -1], [-1, 1], [-1, -1]], [9, 7, 3, 1], lam=6)
    >>> fit.coef, fit.intercept
    (array([1.5, 0. ]), 5.0)
    """
    design, target = read_regression_design(X, y, intercept)
    lam = read_penalty(lam)
    centred, mean = centre(target, intercept)
    path = solve_lasso(design, centred, np.array([lam]))
    return LinearFit(
        "Lasso",
        path.coefs[0],
        float(mean - design.mean @ path.coefs[0]),
        design.names,
        lam=lam,
        optimality=path.optimality,
        iterations=path.changes,
        has_intercept=design.intercept,
    )


def lasso_path(X: Any, y: Any, lams: Any = None, intercept: bool = True) -> LassoPath:
    """Fit the lasso at many values of λ, for the price of the smallest.

    The weights are piecewise linear in λ. They bend at *knots*, where a column joins or leaves
    the fit, so straight lines between the knots give the minimiser at every λ.

    Parameters
    ----------
    X, y, intercept
        As for `lasso`.
    lams : array, optional
        Values of λ ≥ 0; the result keeps their order. By default, the knots, falling from
        `lasso_lam_max` to 0, both included.

    Examples
    --------
    >>> lasso_path([[1, 1], [1, -1], [-1, 1], [-1, -1]], [9, 7, 3, 1])
    Lasso path
    λ   nonzero  (intercept)  x1  x2
    12        0            5   0   0
    4         1            5   2   0
    0         2            5   3   1
    """
    design, target = read_regression_design(X, y, intercept)
    centred, mean = centre(target, intercept)
    path = solve_lasso(design, centred, None if lams is None else read_penalties(lams))
    intercepts = mean - path.coefs @ design.mean
    return LassoPath(path.lams, path.coefs, intercepts, design.names, path.optimality)


def lasso_lam_max(X: Any, y: Any, intercept: bool = True) -> float:
    """The smallest λ at which every weight is zero: λ_max = max |x₍ⱼ₎ᵀy|.

    With an intercept, X and y are centred first.

    Examples
    --------
    >>> lasso_lam_max(np.eye(4), [3, -0.5, 1.2, -2], intercept=False)
    3.0
    """
    design, target = read_regression_design(X, y, intercept)
    return float(np.abs(centre(target, intercept)[0] @ design.centred).max(initial=0))
