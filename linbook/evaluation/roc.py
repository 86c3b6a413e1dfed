"""Judge how well scores rank the rows: the ROC curve and the area under it (Section 2.7)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Frozen, Vector
from linbook.data.printing import format_table
from linbook.evaluation.scores import read_binary_scores, read_class_scores
from linbook.language import tr


@dataclass(frozen=True, eq=False, repr=False)
class RocCurve(Frozen):
    """The rates of the rule "positive if score ≥ threshold", from (0, 0) to (1, 1).

    Attributes
    ----------
    thresholds : array
        ∞, and then each distinct score, falling.
    false_positive_rate, true_positive_rate : arrays
        The shares of the negative and of the positive rows that reach each threshold.
    """

    thresholds: Vector
    false_positive_rate: Vector
    true_positive_rate: Vector

    def __repr__(self) -> str:
        rows = zip(self.thresholds, self.false_positive_rate, self.true_positive_rate, strict=True)
        header = [tr("threshold"), tr("false positive rate"), tr("true positive rate")]
        return format_table(tr("ROC curve"), header, rows)


def roc_curve(y: Any, scores: Any, positive: Any = None) -> RocCurve:
    """The points (FP / n₋, TP / n₊) as the threshold falls. Tied scores cross it together.

    Parameters
    ----------
    y : n labels
    scores : (n,) array
        Larger for rows more likely to be positive. Only their order matters.
    positive : label, optional
        Not needed for a logistic fit's own scores, or if it is evident as for `precision`. Failing
        that it is the class that sorts last, and must be named if the scores favour the other.

    Examples
    --------
    >>> roc_curve([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.8])
    ROC curve
    threshold  false positive rate  true positive rate
    inf                          0                   0
    0.8                          0                 0.5
    0.4                        0.5                   1
    0.1                          1                   1
    """
    thresholds, false, true = _counts(*read_binary_scores(y, scores, positive, "scores"))
    return RocCurve(thresholds, false / false[-1], true / true[-1])


def roc_auc(y: Any, scores: Any, positive: Any = None) -> float:
    """The area under `roc_curve`, which is P(S₊ > S₋) + ½ P(S₊ = S₋).

    S₊ and S₋ are the scores of a random positive and a random negative row. The pairs are
    never listed: one sort does the work, in O(n log n).

    Examples
    --------
    >>> roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.8])
    0.875
    """
    return _area(*read_binary_scores(y, scores, positive, "scores"))


def one_vs_rest_auc(y: Any, scores: Any) -> Vector:
    """For each class k, in sorted order, the `roc_auc` of column k for class k against the rest.

    Parameters
    ----------
    y : n labels of K classes
    scores : (n, K) array
        A column for each class, as from a softmax fit's ``predict_proba``.

    Examples
    --------
    >>> one_vs_rest_auc(list("abc"), [[0.6, 0.3, 0.1], [0.2, 0.4, 0.4], [0.1, 0.5, 0.4]])
    array([1.  , 0.5 , 0.75])
    """
    codes, table = read_class_scores(y, scores, None, "scores")
    if table.shape[1] == 1:
        table = np.hstack([-table, table])
    return np.array([_area(codes == k, column) for k, column in enumerate(table.T)])


def _counts(
    is_positive: NDArray[np.bool_], scores: Vector
) -> tuple[Vector, NDArray[np.int64], NDArray[np.int64]]:
    """The falling thresholds, and the false and the true positives at each."""
    if is_positive.all() or not is_positive.any():
        lacking = "negative" if is_positive.all() else "positive"
        raise ValueError(f"The ROC curve is undefined, because no row of y is {lacking}.")
    negated, level = np.unique(-scores, return_inverse=True)
    false, true = (  # in a browser, products of the default integers would overflow
        np.bincount(level[rows] + 1, minlength=len(negated) + 1).cumsum(dtype=np.int64)
        for rows in (~is_positive, is_positive)
    )
    return np.append(np.inf, -negated), false, true


def _area(is_positive: NDArray[np.bool_], scores: Vector) -> float:
    """The trapezium rule in whole numbers, so that only the last division rounds."""
    _, false, true = _counts(is_positive, scores)
    return float(np.diff(false) @ (true[1:] + true[:-1]) / (2 * false[-1] * true[-1]))
