"""Two ways to descend to the lasso's minimiser, as plain as the text, keeping every iterate."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.data.inputs import read_penalty, read_regression
from linbook.theory.descent import Iterates, check_limits
from linbook.theory.lasso import lasso_objective, violations
from linbook.theory.thresholds import soft_threshold


def coordinate_descent(
    X: Any, y: Any, lam: float, *, sweeps: int = 1000, tolerance: float = 1e-8
) -> Iterates:
    """Minimise ½‖y − Xw‖² + λ‖w‖₁ over one weight at a time, from w = 0, with no intercept.

    With r the residual of the other columns, Lemma 2.11 gives wⱼ ← S_λ(x₍ⱼ₎ᵀr) / ‖x₍ⱼ₎‖².
    One iterate is one sweep through all the columns.

    Parameters
    ----------
    X : (n, d) array or data frame
    y : (n,) array
    lam : float
        λ ≥ 0.
    sweeps : int
        The most sweeps to make.
    tolerance : float
        Stop once `lasso_violation` is at most tolerance × λ; when λ = 0, once every column has
        |x₍ⱼ₎ᵀ(y − Xw)| ≤ tolerance × ‖x₍ⱼ₎‖‖y‖. With 0, make exactly ``sweeps`` sweeps.

    Examples
    --------
    >>> run = coordinate_descent([[1, 1], [0, 1]], [4, 1], lam=1)
    >>> run.points[:3]
    array([[0.  , 0.  ],
           [3.  , 0.5 ],
           [2.5 , 0.75]])
    >>> run.solution.round(6)
    array([2., 1.])
    """
    X, y, _ = read_regression(X, y)
    lam = read_penalty(lam)
    check_limits("sweeps", sweeps, tolerance)
    squared_lengths = np.sum(X**2, axis=0)

    def sweep(w: Vector) -> Vector:
        w = w.copy()
        residual = y - X @ w
        for j in np.flatnonzero(squared_lengths):  # a column of zeros keeps the weight 0
            residual += w[j] * X[:, j]
            w[j] = soft_threshold(X[:, j] @ residual, lam) / squared_lengths[j]
            residual -= w[j] * X[:, j]
        return w

    return _repeat(sweep, X, y, lam, sweeps, tolerance)


def proximal_gradient(
    X: Any, y: Any, lam: float, *, steps: int = 10_000, tolerance: float = 1e-8
) -> Iterates:
    """Minimise ½‖y − Xw‖² + λ‖w‖₁ by thresholded gradient steps, from w = 0, with no intercept.

    A step is w ← S_{γλ}(w + γXᵀ(y − Xw)). The learning rate is γ = 1/σ₁², with σ₁ the largest
    singular value of X, so the objective never rises.

    Parameters
    ----------
    X, y, lam, tolerance
        As for `coordinate_descent`.
    steps : int
        The most steps to take.

    Examples
    --------
    >>> proximal_gradient(np.eye(4), [3, -0.5, 1.2, -2], lam=1).solution
    array([ 2. ,  0. ,  0.2, -1. ])
    """
    X, y, _ = read_regression(X, y)
    lam = read_penalty(lam)
    check_limits("steps", steps, tolerance)
    learning_rate = 1 / float(np.linalg.norm(X, 2)) ** 2 if X.any() else 1.0

    def step(w: Vector) -> Vector:
        return soft_threshold(w + learning_rate * (X.T @ (y - X @ w)), learning_rate * lam)

    return _repeat(step, X, y, lam, steps, tolerance)


def _repeat(
    update: Callable[[Vector], Vector],
    X: Matrix,
    y: Vector,
    lam: float,
    limit: int,
    tolerance: float,
) -> Iterates:
    """Repeat w ← update(w) until the optimality conditions hold or the limit is reached."""
    allowed = tolerance * (lam or np.linalg.norm(X, axis=0) * np.linalg.norm(y))
    points = [np.zeros(X.shape[1])]
    while True:
        w = points[-1]
        converged = bool(np.all(violations(w, X.T @ (y - X @ w), lam) <= allowed))
        if len(points) > limit or (converged and tolerance > 0):
            break
        points.append(update(w))
    values = [lasso_objective(w, X, y, lam) for w in points]
    return Iterates(np.array(points), np.array(values), converged)
