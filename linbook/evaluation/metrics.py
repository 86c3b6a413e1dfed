"""Measures of how well predicted numbers match the truth (Section 2.7)."""

from typing import Any

import numpy as np

from linbook.arrays import Vector
from linbook.data.design import Design, norm
from linbook.data.inputs import check_same_rows, read_target


def mse(y: Any, predicted: Any) -> float:
    """The mean squared error (1/n) Σ (yᵢ − ŷᵢ)².

    Examples
    --------
    >>> import linbook as lb
    >>> lb.mse([1, 3], [1, 5])
    2.0
    """
    return float(np.mean(_residuals(y, predicted) ** 2))


def rmse(y: Any, predicted: Any) -> float:
    """The root mean squared error √((1/n) Σ (yᵢ − ŷᵢ)²), in the unit of y.

    Examples
    --------
    >>> rmse([0, 0, 0, 0], [1, 7, 1, 7])
    5.0
    """
    residuals = _residuals(y, predicted)
    return float(norm(residuals) / np.sqrt(len(residuals)))


def mae(y: Any, predicted: Any) -> float:
    """The mean absolute error (1/n) Σ |yᵢ − ŷᵢ|, in the unit of y.

    Examples
    --------
    >>> mae([0, 0], [1, 7])
    4.0
    """
    return float(np.mean(np.abs(_residuals(y, predicted))))


def r_squared(y: Any, predicted: Any) -> float:
    """R² = 1 − Σ (yᵢ − ŷᵢ)² / Σ (yᵢ − ȳ)²: negative for predictions worse than the mean ȳ.

    Raises
    ------
    ValueError
        If y is constant up to rounding, so that the ratio is undefined.

    Examples
    --------
    >>> round(r_squared([1, 2, 3], [1, 2, 4]), 12)
    0.5
    """
    truth = Design(read_target(y, None))
    if truth.constant[0]:
        raise ValueError("R² is undefined, because y is constant.")
    return float(1 - (norm(_residuals(y, predicted)) / truth.length[0]) ** 2)


def _residuals(y: Any, predicted: Any) -> Vector:
    check_same_rows(y, predicted, "y and predicted")
    truth = read_target(y, None)
    return truth - read_target(predicted, len(truth), "predicted")
