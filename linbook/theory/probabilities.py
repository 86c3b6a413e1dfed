"""From scores to probabilities, without overflow."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linbook.arrays import Matrix


def sigmoid(t: ArrayLike) -> Any:
    """The logistic function σ(t) = 1 / (1 + e⁻ᵗ), of a number or of each entry of an array.

    For t < 0 it is computed as eᵗ / (1 + eᵗ), so that no exponential exceeds 1.

    Examples
    --------
    >>> sigmoid([-1000, 0, np.log(3), 1000])
    array([0.  , 0.5 , 0.75, 1.  ])
    """
    scores = np.asarray(t, dtype=float)
    if np.isnan(scores).any():
        raise ValueError("The scores have a gap (NaN).")
    small = np.exp(-np.abs(scores))
    return np.where(scores >= 0, 1, small) / (1 + small)


def softmax(z: ArrayLike) -> Matrix:
    """The probabilities pₖ = exp(zₖ) / Σⱼ exp(zⱼ), along the last axis (Definition 2.19).

    The largest score is subtracted first, which changes nothing (Proposition 2.20) and
    prevents overflow. A score of −∞ has probability 0.

    Examples
    --------
    >>> softmax([800, 801, 798]).round(6)
    array([0.259496, 0.705385, 0.035119])
    """
    powers = np.exp(_less_largest(z)[0])
    return powers / powers.sum(axis=-1, keepdims=True)


def log_sum_exp(z: ArrayLike) -> Any:
    """log Σⱼ exp(zⱼ) along the last axis, as m + log Σⱼ exp(zⱼ − m) with m = max zⱼ.

    Examples
    --------
    >>> print(log_sum_exp([1000, 1000]).round(4))
    1000.6931
    """
    shifted, largest = _less_largest(z)
    # logaddexp keeps terms far below 1, which adding them to 1 first would round away.
    return largest + np.logaddexp.reduce(shifted, axis=-1)


def one_hot(codes: ArrayLike, K: int) -> Matrix:
    """Replace each class index y in 0, …, K − 1 by the unit vector e_y of length K.

    Examples
    --------
    >>> one_hot([2, 0], 3)
    array([[0., 0., 1.],
           [1., 0., 0.]])
    """
    if not isinstance(K, int | np.integer) or K < 1:
        raise ValueError(f"K must be a whole number of classes, not {K!r}.")
    indices = np.asarray(codes)
    matches = indices[..., None] == np.arange(K)
    strays = indices[~matches.any(axis=-1)]
    if strays.size:
        raise ValueError(f"Class indices run from 0 to {K - 1}, but one is {strays.tolist()[0]!r}.")
    return matches.astype(float)


def _less_largest(z: ArrayLike) -> tuple[Matrix, Any]:
    scores = np.asarray(z, dtype=float)
    if scores.ndim == 0 or scores.shape[-1] == 0:
        raise ValueError(f"Give one score for each class, not an array of shape {scores.shape}.")
    largest = scores.max(axis=-1)
    if not np.isfinite(largest).all():
        raise ValueError("The scores have a gap (NaN), or their largest is infinite.")
    with np.errstate(over="ignore"):
        return scores - largest[..., None], largest
