"""The three smooth objectives with their gradients and Hessians, as functions of w, X and y.

No intercept is added: for one, give X a column of ones. The classifiers' formulas are in `losses`.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linbook.arrays import Matrix, Vector
from linbook.data.inputs import read_penalties, read_penalty, read_regression, read_weights
from linbook.theory.losses import LogisticLoss, Objective, SoftmaxLoss
from linbook.theory.probabilities import one_hot


def squared_loss(w: ArrayLike, X: Any, y: Any, lam: float = 0) -> float:
    """‖y − Xw‖² + λ‖w‖²: least squares, or ridge when λ > 0 (Definition 2.4).

    Examples
    --------
    >>> squared_loss([1], [[1], [2]], [1, 4], lam=3)
    7.0
    """
    w, X, y = _read(w, X, y)
    residual = y - X @ w
    return float(residual @ residual + read_penalty(lam) * w @ w)


def squared_gradient(w: ArrayLike, X: Any, y: Any, lam: float = 0) -> Vector:
    """2Xᵀ(Xw − y) + 2λw, the gradient of `squared_loss`.

    Examples
    --------
    >>> squared_gradient([1], [[1], [2]], [1, 4])
    array([-8.])
    """
    w, X, y = _read(w, X, y)
    return 2 * X.T @ (X @ w - y) + 2 * read_penalty(lam) * w


def squared_hessian(w: ArrayLike, X: Any, y: Any, lam: float = 0) -> Matrix:
    """2XᵀX + 2λI, the Hessian of `squared_loss`, the same at every w.

    Examples
    --------
    >>> squared_hessian([1], [[1], [2]], [1, 4])
    array([[10.]])
    """
    w, X, y = _read(w, X, y)
    return 2 * X.T @ X + 2 * read_penalty(lam) * np.eye(len(w))


def logistic_loss(w: ArrayLike, X: Any, y: Any, lam: ArrayLike = 0) -> float:
    """(1/n) Σ ℓ(yᵢ, wᵀxᵢ) + (λ/2)‖w‖², with ℓ(y, t) = log(1 + eᵗ) − yt (Definition 2.14).

    Parameters
    ----------
    w : (d,) array
    X : (n, d) array
    y : (n,) array of 0 and 1
    lam : float or (d,) array
        With one λⱼ for each weight the penalty is ½ Σ λⱼwⱼ², so that the weight of a column of
        ones can go unpenalised.

    Examples
    --------
    >>> logistic_loss([40], [[1]], [0])
    40.0
    """
    return _logistic(w, X, y, lam).value


def logistic_gradient(w: ArrayLike, X: Any, y: Any, lam: ArrayLike = 0) -> Vector:
    """Xᵀ(p − y)/n + λw with p = σ(Xw), the gradient of `logistic_loss` (Theorem 2.16).

    Examples
    --------
    >>> logistic_gradient([0], [[1], [3]], [0, 1])
    array([-0.5])
    """
    return _logistic(w, X, y, lam).gradient()[:, 0]


def logistic_hessian(w: ArrayLike, X: Any, y: Any, lam: ArrayLike = 0) -> Matrix:
    """XᵀDX/n + λI with D = diag(pᵢ(1 − pᵢ)), the Hessian of `logistic_loss` (Theorem 2.16).

    Examples
    --------
    >>> logistic_hessian([0], [[1], [3]], [0, 1])
    array([[1.25]])
    """
    return _logistic(w, X, y, lam).hessian()


def softmax_loss(W: ArrayLike, X: Any, y: Any, lam: ArrayLike = 0) -> float:
    """(1/n) Σ ℓ(yᵢ, Wᵀxᵢ) + (λ/2)‖W‖²_F, with ℓ(y, z) = log Σ exp(zⱼ) − z_y (Definition 2.19).

    Parameters
    ----------
    W : (d, K) array
        One column of weights for each class.
    X : (n, d) array
    y : (n,) array of class indices 0, …, K − 1
        Not every class need occur.
    lam : float or (d,) array
        With one λⱼ for each row of W, the row of a column of ones can go unpenalised.

    Examples
    --------
    >>> round(softmax_loss([[0, 0, 0]], [[1], [2]], [0, 2]), 4)  # log 3
    1.0986
    """
    return _softmax(W, X, y, lam).value


def softmax_gradient(W: ArrayLike, X: Any, y: Any, lam: ArrayLike = 0) -> Matrix:
    """Xᵀ(P − Y)/n + λW, the d × K gradient of `softmax_loss` (Proposition 2.20).

    Row i of P is softmax(Wᵀxᵢ), and row i of Y is the one-hot label.

    Examples
    --------
    >>> softmax_gradient([[0, 0, 0]], [[3]], [0])
    array([[-2.,  1.,  1.]])
    """
    return _softmax(W, X, y, lam).gradient()


def softmax_hessian(W: ArrayLike, X: Any, y: Any, lam: ArrayLike = 0) -> Matrix:
    """(1/n) Σ xᵢxᵢᵀ ⊗ (diag(pᵢ) − pᵢpᵢᵀ) + λI, the Hessian of `softmax_loss` (Proposition 2.20).

    It is dK × dK, with rows and columns in the order of ``W.ravel()``.

    Examples
    --------
    >>> softmax_hessian([[0, 0]], [[2]], [0])
    array([[ 1., -1.],
           [-1.,  1.]])
    """
    return _softmax(W, X, y, lam).hessian()


def _read(w: ArrayLike, X: Any, y: Any) -> tuple[Vector, Matrix, Vector]:
    X, y, _ = read_regression(X, y)
    return read_weights(w, X.shape[1]), X, y


def _logistic(w: ArrayLike, X: Any, y: Any, lam: ArrayLike) -> Objective:
    w, X, y = _read(w, X, y)
    strays = y[(y != 0) & (y != 1)]
    if strays.size:
        raise ValueError(f"The logistic loss needs labels 0 and 1, but y has {strays[0]:g}.")
    W = w[:, None]
    return Objective(X, _row_penalties(lam, len(W)), W, LogisticLoss(y[:, None], X @ W))


def _softmax(W: ArrayLike, X: Any, y: Any, lam: ArrayLike) -> Objective:
    X, y, _ = read_regression(X, y)
    W = read_weights(W, X.shape[1], "W", ndim=2)
    return Objective(X, _row_penalties(lam, len(W)), W, SoftmaxLoss(one_hot(y, W.shape[1]), X @ W))


def _row_penalties(lam: ArrayLike, d: int) -> Matrix:
    lams = read_penalties(lam)
    if np.ndim(lam) and len(lams) != d:
        raise ValueError(f"lam (λ) has {len(lams)} entries; give one number, or {d} to match X.")
    return np.resize(lams, (d, 1))
