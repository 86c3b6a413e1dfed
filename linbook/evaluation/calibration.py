"""Judge predicted probabilities: the log loss and the calibration curve (Section 2.7)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Frozen, Matrix, Vector
from linbook.data.inputs import read_whole_number
from linbook.data.printing import format_table
from linbook.evaluation.scores import read_binary_scores, read_class_scores
from linbook.language import tr

ROUNDING_PER_CLASS = 0.005
"""Probabilities typed to two decimals miss a sum of 1 by at most this much each."""


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationCurve(Frozen):
    """Predicted probabilities beside observed frequencies, for each bin that is not empty.

    Attributes
    ----------
    predicted : array
        The mean predicted probability in each bin.
    observed : array
        The share of its rows that are positive.
    counts : integer array
        The number of its rows.
    """

    predicted: Vector
    observed: Vector
    counts: NDArray[np.intp]

    def __repr__(self) -> str:
        rows = zip(self.predicted, self.observed, self.counts, strict=True)
        header = [tr("predicted"), tr("observed"), tr("rows")]
        return format_table(tr("Calibration curve"), header, rows)


def log_loss(y: Any, probabilities: Any, classes: Any = None) -> float:
    """The mean of −log pᵢ, where pᵢ is the probability given to the true class of row i.

    Nothing is clipped: a true class with probability 0 makes the loss infinite.

    Parameters
    ----------
    y : n labels
    probabilities : (n, K) or (n,) array
        A column for each class or, for two classes, the probability of the second.
    classes : K labels, optional
        The order of the classes: pass the fit's ``classes``. By default they are the sorted
        labels of y, and a single column is for the positive class, as in `roc_curve`.

    Examples
    --------
    >>> round(log_loss(["no", "yes"], [0.5, 0.5]), 4)
    0.6931
    """
    codes, table = read_class_scores(y, probabilities, classes, "probabilities")
    _check_range(table)
    if table.shape[1] == 1:
        table = np.hstack([1 - table, table])
    totals = table.sum(axis=1)
    row = int(np.argmax(np.abs(totals - 1)))
    if abs(totals[row] - 1) > ROUNDING_PER_CLASS * table.shape[1]:
        raise ValueError(
            f"The probabilities in row {row} (counting from 0) sum to {totals[row]:g}, not 1."
        )
    with np.errstate(divide="ignore"):
        return 0.0 - float(np.mean(np.log(table[np.arange(len(codes)), codes])))


def calibration_curve(
    y: Any, probabilities: Any, bins: int = 10, positive: Any = None
) -> CalibrationCurve:
    """Group the rows by predicted probability, and find the share of positives in each group.

    Parameters
    ----------
    y : n labels
    probabilities : (n,) array
        The predicted probability of the positive class.
    bins : int
        The number B of bins: [0, 1/B], (1/B, 2/B], …, (1 − 1/B, 1]. Empty ones are left out.
    positive : label, optional
        As for `roc_curve`.

    Examples
    --------
    >>> calibration_curve([0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.8, 0.9], bins=2)
    Calibration curve
    predicted  observed  rows
    0.2        0.333333     3
    0.85              1     2
    """
    is_positive, p = read_binary_scores(y, probabilities, positive, "probabilities")
    _check_range(p)
    bins = read_whole_number(bins, "bins", least=1)
    bin_of_row = np.searchsorted(np.arange(1, bins) / bins, p)
    _, group, counts = np.unique(bin_of_row, return_inverse=True, return_counts=True)
    return CalibrationCurve(
        np.bincount(group, p) / counts, np.bincount(group, is_positive) / counts, counts
    )


def _check_range(probabilities: Matrix) -> None:
    outside = probabilities[(probabilities < 0) | (probabilities > 1)]
    if len(outside):
        raise ValueError(f"Probabilities lie between 0 and 1, but one is {outside[0]}.")
