"""The lasso's objective and its optimality conditions (Section 2.3)."""

from typing import Any

import numpy as np

from linbook.arrays import Matrix
from linbook.data.inputs import read_penalty, read_regression, read_weights


def lasso_objective(w: Any, X: Any, y: Any, lam: float) -> float:
    """The lasso's objective, ½‖y − Xw‖² + λ‖w‖₁. For a fit with an intercept b, pass y − b.

    Examples
    --------
    >>> lasso_objective([2, 0], np.eye(2), [3, -0.5], lam=1)
    2.625
    """
    X, y, _ = read_regression(X, y)
    w = read_weights(w, X.shape[1])
    residual = y - X @ w
    return float(residual @ residual / 2 + read_penalty(lam) * np.abs(w).sum())


def lasso_violation(w: Any, X: Any, y: Any, lam: float) -> float:
    """How far w is from meeting the lasso's optimality conditions: 0 exactly at a minimiser.

    With cⱼ = x₍ⱼ₎ᵀ(y − Xw), this is the largest of |cⱼ − λ sign wⱼ| where wⱼ ≠ 0, and of
    max(|cⱼ| − λ, 0) where wⱼ = 0. For a fit with an intercept b, pass y − b.

    Examples
    --------
    >>> lasso_violation([2, 0], np.eye(2), [3, -0.5], lam=1)
    0.0
    >>> lasso_violation([0, 0], np.eye(2), [3, -0.5], lam=1)
    2.0
    """
    X, y, _ = read_regression(X, y)
    w = read_weights(w, X.shape[1])
    return float(violations(w, X.T @ (y - X @ w), read_penalty(lam)).max())


def violations(w: Matrix, correlations: Matrix, lam: Matrix | float) -> Matrix:
    """Entry by entry, the distance from the correlation to λ times a subgradient of |w|."""
    return np.maximum(np.abs(correlations - lam * np.sign(w)) - lam * (w == 0), 0)
