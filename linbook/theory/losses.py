"""The losses that Newton's method minimises, and the objective that each makes with X and λ.

A loss is made from the labels Y and the scores XW, both n × K, with K = 1 unless it is softmax.
It gives each row's ℓ and its two derivatives in the scores, and `Objective` adds the chain rule.
Newton's method uses nothing else, so another model is another loss. A `Family` is a loss that also
says how y is distributed, which is all that inference needs.
"""

from functools import cache, cached_property
from math import lgamma
from typing import Any, Protocol, Self

import numpy as np

from linbook.arrays import EPS, Matrix, Vector
from linbook.data.design import norm
from linbook.theory.probabilities import sigmoid


class Loss(Protocol):
    """ℓ(yᵢ, zᵢ) at the scores zᵢ of all rows."""

    Y: Matrix
    scores: Matrix
    values: Vector  # each row's ℓ
    slopes: Matrix  # its gradient in its scores
    variances: Matrix  # the diagonal of its Hessian in them

    def __init__(self, Y: Matrix, scores: Matrix) -> None: ...

    @staticmethod
    def link(mean: Vector, /) -> Vector:
        """The scores at which a row of Y has this mean."""

    def bend(self, change: Matrix) -> Matrix:
        """Each row's Hessian times a change of its scores."""

    def directions(self) -> Matrix:
        """Orthonormal columns that span those changes of a row's scores which matter."""


class Family(Loss, Protocol):
    """A loss with one score a row: minus the log-likelihood of a generalised linear model.

    Then ℓ′ = μ − y, and ℓ″ is the variance of y. A row's weight divides that variance.
    """

    has_noise: bool = False  # whether the variances have an unknown factor, to be estimated
    deviances: Vector  # twice the excess of each row's ℓ over its value at μ = y

    @staticmethod
    def mean(scores: Vector, /) -> Vector:
        """The mean μ of y at these scores: the inverse of the link."""

    def log_likelihood(self, weights: Vector) -> float:
        """That of all the rows, with its constants."""

    def shape(self, weights: Vector) -> tuple[Any, Any]:
        """The skewness of each y, and how free its variance is to be wrong if its mean is right.

        The second is 1 + (excess kurtosis − skewness²)/2: 0 for a label, and 1 for Gaussian noise.
        """

    def bend(self, change: Matrix) -> Matrix:
        return self.variances * change

    def directions(self) -> Matrix:
        return np.ones((1, 1))


class SquaredLoss(Family):
    """ℓ(y, t) = (y − t)²/2, with ℓ′ = t − y and ℓ″ = 1."""

    has_noise = True
    link = mean = staticmethod(np.asarray)

    def __init__(self, Y: Matrix, scores: Matrix) -> None:
        self.Y, self.scores, self.slopes, self.variances = Y, scores, scores - Y, np.ones_like(Y)
        self.deviances = self.slopes[:, 0] ** 2
        self.values = self.deviances / 2

    def log_likelihood(self, weights: Vector) -> float:
        sd = norm(np.sqrt(weights) * self.slopes[:, 0]) / np.sqrt(len(weights))  # the likeliest
        return float(np.sum(np.log(weights / (2 * np.pi * np.e)) / 2 - np.log(sd)))

    def shape(self, weights: Vector) -> tuple[Any, Any]:
        return 0, 1


class LogisticLoss(Family):
    """ℓ(y, t) = log(1 + eᵗ) − yt (Definition 2.14), with ℓ′ = p − y and ℓ″ = p(1 − p).

    y is a label, 0 or 1; or the share of successes in a group, whose trials are its weight.
    """

    mean = staticmethod(sigmoid)

    def __init__(self, Y: Matrix, scores: Matrix) -> None:
        self.Y, self.scores, signs = Y, scores, np.copysign(1, scores)
        # Written for the less likely class, with its odds and its y, nothing overflows or cancels.
        size = np.abs(scores)
        odds, y = np.exp(-size), np.where(signs > 0, 1 - Y, Y)
        self.values = (np.log1p(odds) + y * size)[:, 0]
        self.slopes = signs * (y - odds * (1 - y)) / (1 + odds)
        self.variances = odds / (1 + odds) ** 2

    @staticmethod
    def link(mean: Vector) -> Vector:
        return np.log(mean / (1 - mean))

    @cached_property
    def deviances(self) -> Vector:  # type: ignore[override]
        entropy = -sum(y * np.log(np.where(y > 0, y, 1)) for y in (self.Y[:, 0], 1 - self.Y[:, 0]))
        return 2 * np.maximum(self.values - entropy, 0)

    def log_likelihood(self, weights: Vector) -> float:
        k = np.round(weights * self.Y[:, 0])
        orders = _log_factorials(weights) - _log_factorials(k) - _log_factorials(weights - k)
        return orders - float(weights @ self.values)

    def shape(self, weights: Vector) -> tuple[Any, Any]:
        sd = np.maximum(np.sqrt(weights * self.variances[:, 0]), EPS)
        return (1 - 2 * sigmoid(self.scores[:, 0])) / sd, 1 - 1 / weights


class PoissonLoss(Family):
    """ℓ(y, t) = eᵗ − yt (Definition 3.26) plus a constant, with ℓ′ = μ − y and ℓ″ = μ = eᵗ.

    The constant makes ℓ = 1 at μ = y: Newton's method measures its progress relative to ℓ.
    """

    link: Any = np.log
    mean: Any = np.exp

    def __init__(self, Y: Matrix, scores: Matrix) -> None:
        self.Y, self.scores = Y, scores
        excess = scores - np.log(np.where(Y > 0, Y, 1))  # log(μ/y)
        with np.errstate(over="ignore"):  # a step too long costs infinity, and is halved
            self.variances = np.exp(scores)
            half = np.where(Y > 0, np.expm1(excess) - excess, 0) * Y
            self.deviances = 2 * np.where(Y > 0, half, self.variances)[:, 0]
        self.values, self.slopes = 1 + self.deviances / 2, self.variances - Y

    def log_likelihood(self, weights: Vector) -> float:
        y = self.Y[self.Y > 0]
        return float(y @ (np.log(y) - 1) - _log_factorials(y) - self.deviances.sum() / 2)

    def shape(self, weights: Vector) -> tuple[Any, Any]:
        return 1 / np.maximum(np.sqrt(self.variances[:, 0]), EPS), 1


def weighted(family: Any, weights: Vector) -> type[Family]:
    """The loss in which each row counts by its weight."""

    class Weighted(family):
        def __init__(self, Y: Matrix, scores: Matrix) -> None:
            super().__init__(Y, scores)
            self.values *= weights
            self.slopes *= weights[:, None]
            self.variances *= weights[:, None]

    return Weighted


def _log_factorials(counts: Vector) -> float:
    """Σ log(k!), with one call of lgamma for each different count."""
    values, times = np.unique(counts, return_counts=True)
    return float(times @ [lgamma(k + 1) for k in values])


class SoftmaxLoss:
    """ℓ(y, z) = log Σ exp(zₖ) − z_y (Definition 2.19), for one-hot Y.

    Its gradient is p − e_y and its Hessian diag(p) − ppᵀ (Proposition 2.20).
    """

    def __init__(self, Y: Matrix, scores: Matrix) -> None:
        self.Y, self.scores = Y, scores
        behind = -self._margins(scores)
        self.values = np.logaddexp.reduce(behind, axis=1)
        self._p = np.exp(behind - self.values[:, None])
        mistakes = self._p * (1 - Y)  # the probability of each wrong class
        # 1 − p_y is the sum of the mistakes, which stays accurate however small it is.
        self.slopes = mistakes - Y * mistakes.sum(axis=1, keepdims=True)
        self.variances = self._p * (1 - self._p)

    @staticmethod
    def link(mean: Vector) -> Vector:
        return np.log(mean) - np.log(mean).mean()

    def _margins(self, scores: Matrix) -> Matrix:
        """z_y − zₖ for each class k."""
        return (self.Y * scores).sum(axis=-1, keepdims=True) - scores

    def bend(self, change: Matrix) -> Matrix:
        margins = self._margins(change)  # any common shift would do; this one cancels least
        return self._p * ((self._p * margins).sum(axis=-1, keepdims=True) - margins)

    def directions(self) -> Matrix:
        return _sum_zero_basis(self.Y.shape[1])


@cache
def _sum_zero_basis(K: int) -> Matrix:
    """Helmert's orthonormal basis of the K-vectors that sum to zero."""
    k, j = np.arange(K)[:, None], np.arange(1, K)
    return ((k < j) - j * (k == j)) / np.sqrt(j * (j + 1))


class Objective:
    """L(W) = (1/n) Σ ℓ(yᵢ, Wᵀxᵢ) + ½ Σ λⱼ‖row j of W‖², at one d × K matrix W.

    ``lams`` is a column of d penalties, and ``loss`` is taken at the scores XW.
    """

    def __init__(self, X: Matrix, lams: Matrix, W: Matrix, loss: Loss) -> None:
        self.X, self.lams, self.W, self.loss = X, lams, W, loss
        self.value = float(loss.values.sum()) / len(X) + float(np.vdot(lams * W, W)) / 2

    def gradient(self) -> Matrix:
        """Xᵀ(P − Y)/n + λW (Theorem 2.16)."""
        return self.X.T @ self.loss.slopes / len(self.X) + self.lams * self.W

    def hessian(self, C: Matrix | None = None) -> Matrix:
        """XᵀDX/n + λI (Theorem 2.16), in the order of ``W.ravel()``.

        With K scores there is a block XᵀDX for each two of them. Given orthonormal columns C,
        this is the Hessian in B, where W = BCᵀ.
        """
        C = np.eye(self.W.shape[1]) if C is None else C
        (n, d), q = self.X.shape, C.shape[1]
        # D[k, l] holds cₖᵀ∇²ℓ cₗ for each row. With one score that is the text's p(1 − p).
        D = C.T @ self.loss.bend(C.T[:, None, :]).mT
        H = np.empty((d * q, d * q))
        for k in range(q):
            for l in range(k + 1):
                H[k::q, l::q] = H[l::q, k::q] = (self.X.T * D[k, l]).dot(self.X)
        return H / n + np.diag(self.lams.repeat(q))

    def hessian_times(self, V: Matrix) -> Matrix:
        """∇²L applied to a d × K matrix V, with no need to form it."""
        return self.X.T @ self.loss.bend(self.scores_of(V)) / len(self.X) + self.lams * V

    def scores_of(self, V: Matrix) -> Matrix:
        """XV, stored column by column, since NumPy is slow along short rows."""
        return (V.T @ self.X.T).T

    def moved(self, step: Matrix, change: Matrix) -> Self:
        """The objective at W + step, given the change of the scores."""
        loss = type(self.loss)(self.loss.Y, self.loss.scores + change)
        return type(self)(self.X, self.lams, self.W + step, loss)
