"""The two rules that set small numbers exactly to zero."""

from typing import Any

import numpy as np

from linbook.arrays import Vector
from linbook.data.inputs import read_penalty, read_target


def soft_threshold(z: Any, lam: float) -> Vector:
    """Move z towards zero by λ, and stop at zero: S_λ(z) = sign(z) max(|z| − λ, 0).

    This is the one minimiser of ½(t − z)² + λ|t| (Lemma 2.11), and so the lasso on an
    orthonormal design (Theorem 2.12).

    Parameters
    ----------
    z : number or array
        The result has its shape.
    lam : float
        λ ≥ 0.

    Examples
    --------
    >>> soft_threshold([3, -0.5, 1.2, -2], lam=1)
    array([ 2. ,  0. ,  0.2, -1. ])
    """
    z, lam = _read_numbers(z), read_penalty(lam)
    return np.sign(z) * np.maximum(np.abs(z) - lam, 0) + 0.0  # adding 0 turns −0 into 0


def hard_threshold(z: Any, threshold: float) -> Vector:
    """Keep z as it is where |z| > threshold, and put zero elsewhere.

    With threshold √(2λ), this minimises ½‖z − w‖² + λ‖w‖₀ (Example 2.13).

    Parameters
    ----------
    z : number or array
        The result has its shape.
    threshold : float
        Zero or more.

    Examples
    --------
    >>> hard_threshold([3, -0.5, 1.2, -2], threshold=2**0.5)
    array([ 3.,  0.,  0., -2.])
    """
    z = _read_numbers(z)
    try:
        threshold = read_penalty(threshold)
    except ValueError:
        raise ValueError(
            f"threshold must be one finite number, 0 or more, not {threshold!r}."
        ) from None
    return z * (np.abs(z) > threshold) + 0.0


def _read_numbers(z: Any) -> Vector:
    return read_target(np.ravel(z), None, "z").reshape(np.shape(z))
