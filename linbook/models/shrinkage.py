"""What ridge regression does on a given design, whatever y is (Section 2.2).

λ = 0 stands for the limit, least squares of least norm.
"""

from typing import Any

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.data.design import read_design, read_stated_design
from linbook.data.inputs import read_noise_sd, read_penalties, read_penalty, read_weights
from linbook.solvers.svd import decompose
from linbook.theory.shrinkage import shrinkage_factors, squared_bias, variance


def effective_df(X: Any, lam: Any, *, intercept: bool | None = None) -> Any:
    """The effective degrees of freedom tr H_λ = Σ σᵢ² / (σᵢ² + λ) (Corollary 2.7).

    ``intercept`` must be given, as for `hat_matrix`. With one, the σᵢ are those of the centred
    columns, and the intercept adds 1, which a `RidgePath` leaves out of its ``df``.

    Returns
    -------
    float, or an array like ``lam``

    Examples
    --------
    >>> import linbook as lb
    >>> round(lb.effective_df(lb.correlated_design(50, 0.98), lam=1, intercept=False), 4)
    1.49
    """
    design = read_stated_design(X, intercept)
    kept = shrinkage_factors(decompose(design).sigma, read_penalties(lam))
    return _like(lam, kept.sum(axis=1) + design.intercept)


def hat_matrix(X: Any, lam: float = 0, *, intercept: bool | None = None) -> Matrix:
    """The n × n matrix H_λ = X(XᵀX + λI)⁻¹Xᵀ, which takes y to ŷ.

    At λ = 0 it is the orthogonal projection on Im X, at any rank (Theorem 2.1).

    Parameters
    ----------
    X : (n, d) array or frame
    lam : float
    intercept : bool
        Must be given. True is for the fit that `ols` and `ridge` make by default: the columns
        are centred, and 1/n is added to every entry. False takes X as it is, as the theorems do.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.hat_matrix([1, 2], intercept=False).round(4)
    array([[0.2, 0.4],
           [0.4, 0.8]])
    """
    design = read_stated_design(X, intercept)
    U, sigma, _ = decompose(design)
    root = U * np.sqrt(shrinkage_factors(sigma, read_penalty(lam)))
    return root @ root.T + design.intercept / len(U)


def ridge_bias_variance(X: Any, w_true: Any, lam: Any, noise_sd: float = 1) -> tuple[Any, Any]:
    """The two parts of E‖ŵ_λ − w*‖², when y = Xw* + ε (Theorem 2.8).

    With αᵢ = vᵢᵀw*, the squared bias is Σ λ²αᵢ² / (σᵢ² + λ)² plus the squared length of the
    part of w* in the null space of X. The variance is σ_ε² Σ σᵢ² / (σᵢ² + λ)².

    Parameters
    ----------
    X : (n, d) array
        The design, of any rank, taken as it is. For a fit with an intercept, centre it first.
    w_true : (d,) array
        The weights w* that generate y.
    lam : float or (m,) array
        The penalty λ ≥ 0.
    noise_sd : float
        The standard deviation σ_ε of the uncorrelated noise.

    Returns
    -------
    squared_bias, variance : floats, or arrays like ``lam``

    Examples
    --------
    >>> import linbook as lb
    >>> X = lb.correlated_design(50, 0.98)
    >>> [round(part, 4) for part in lb.ridge_bias_variance(X, [1, 1], lam=8)]
    [0.0112, 0.021]
    """
    _, sigma, V = decompose(read_design(X, intercept=False))
    w, lams = read_weights(w_true, len(V), "w_true"), read_penalties(lam)
    alpha = V.T @ w
    unseen = np.sum((w - V @ alpha) ** 2) if len(sigma) < len(w) else 0.0
    return (
        _like(lam, squared_bias(sigma, alpha, lams) + unseen),
        _like(lam, variance(sigma, read_noise_sd(noise_sd), lams)),
    )


def ridge_mse(X: Any, w_true: Any, lam: Any, noise_sd: float = 1) -> Any:
    """The error E‖ŵ_λ − w*‖² of Theorem 2.8: the sum of the parts in `ridge_bias_variance`.

    Returns
    -------
    float, or an array like ``lam``

    Examples
    --------
    >>> import linbook as lb
    >>> lb.ridge_mse(lb.correlated_design(50, 0.98), [1, 1], lam=[0, 1, 8]).round(4)
    array([1.0101, 0.2601, 0.0322])
    """
    return sum(ridge_bias_variance(X, w_true, lam, noise_sd))


def _like(lam: Any, values: Vector) -> Vector | float:
    return values if np.ndim(lam) else float(values[0])
