"""The confusion matrix of a classifier's predictions, and the ratios read from it (Section 2.7).

Labels may be of any sortable kind. With more than two classes, ``positive=`` sets one against
all the rest.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Frozen
from linbook.data.classes import check_class_count, encode, read_label_column
from linbook.data.inputs import check_same_rows
from linbook.data.positive import require_positive, spelling
from linbook.data.printing import format_table
from linbook.language import tr


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(Frozen):
    """How often each class was taken for each class.

    Attributes
    ----------
    counts : (K, K) integer array
        ``counts[j, k]`` rows are truly ``classes[j]`` and were predicted as ``classes[k]``.
    classes : (K,) array
        The labels that occur in the truth or in the predictions, sorted.
    """

    counts: NDArray[np.int64]
    classes: NDArray[Any]

    def __repr__(self) -> str:
        labels = [str(label) for label in self.classes]
        rows = [[label, *row] for label, row in zip(labels, self.counts, strict=True)]
        return format_table(tr("Confusion matrix"), [tr("true \\ predicted"), *labels], rows)


def confusion_matrix(y: Any, predicted: Any) -> ConfusionMatrix:
    r"""Count the rows by true class (down) and predicted class (across).

    Examples
    --------
    >>> confusion_matrix(["no", "no", "no", "yes"], ["no", "yes", "no", "yes"])
    Confusion matrix
    true \ predicted  no  yes
    no                 2    1
    yes                0    1
    """
    classes, truth, predictions = _read_predictions(y, predicted)
    K = len(classes)
    check_class_count(classes)
    counts = np.bincount(K * truth + predictions, minlength=K * K).reshape(K, K)
    return ConfusionMatrix(counts.astype(np.int64), classes)  # 64 bits in a browser too


def accuracy(y: Any, predicted: Any) -> float:
    """The share of rows whose class is predicted correctly, (1/n) Σ 1{ŷᵢ = yᵢ}.

    Examples
    --------
    >>> accuracy([0, 0, 0, 1], [0, 1, 0, 1])
    0.75
    """
    _, truth, predictions = _read_predictions(y, predicted)
    return float(np.mean(truth == predictions))


def precision(y: Any, predicted: Any, positive: Any = None) -> float:
    """TP / (TP + FP): the share of positive predictions that are right.

    Name the positive class with ``positive`` unless it is evident: 1 beside 0 or −1, True or yes
    in any case, or the top of an ordered categorical.
    If no prediction is positive, the ratio is undefined and a ValueError says so.

    Examples
    --------
    >>> precision([0, 0, 0, 1], [0, 1, 0, 1])
    0.5
    """
    is_positive, called_positive = _positives(y, predicted, positive)
    return _share(is_positive[called_positive], "Precision", "no row is predicted positive")


def recall(y: Any, predicted: Any, positive: Any = None) -> float:
    """TP / (TP + FN): the share of positive rows that are found. Also called sensitivity.

    ``positive`` is as for `precision`.
    If no row is positive, the ratio is undefined and a ValueError says so.

    Examples
    --------
    >>> recall([0, 0, 0, 1], [0, 1, 0, 1])
    1.0
    """
    is_positive, called_positive = _positives(y, predicted, positive)
    return _share(called_positive[is_positive], "Recall", "no row of y is positive")


def specificity(y: Any, predicted: Any, positive: Any = None) -> float:
    """TN / (TN + FP): the share of negative rows that are called negative.

    ``positive`` is as for `precision`.
    If no row is negative, the ratio is undefined and a ValueError says so.

    Examples
    --------
    >>> specificity([0, 0, 1, 1], [0, 1, 1, 1])
    0.5
    """
    is_positive, called_positive = _positives(y, predicted, positive)
    return _share(~called_positive[~is_positive], "Specificity", "no row of y is negative")


def f1(y: Any, predicted: Any, positive: Any = None) -> float:
    """F₁ = 2TP / (2TP + FP + FN), the harmonic mean of precision and recall.

    ``positive`` is as for `precision`.

    Examples
    --------
    >>> f1([0, 1, 1, 1], [0, 1, 1, 0])
    0.8
    """
    is_positive, called_positive = _positives(y, predicted, positive)
    both_ways = np.append(called_positive[is_positive], is_positive[called_positive])
    return _share(both_ways, "F₁", "no row is positive or predicted positive")


def _read_predictions(
    y: Any, predicted: Any
) -> tuple[NDArray[Any], NDArray[np.intp], NDArray[np.intp]]:
    check_same_rows(y, predicted, "y and predicted")
    truth = read_label_column(y)
    n = len(truth)
    predictions = read_label_column(predicted, n, "predicted")
    classes, codes = encode(truth, predictions, what="y and predicted")
    if predictions.dtype.kind == "f":
        strays = predictions[(predictions % 1 != 0) & ~np.isin(codes[n:], codes[:n])]
        if len(strays):
            raise ValueError(
                f"predicted holds {strays[0]:g}, which is no label of y. Pass classes, as from "
                "predict, and not probabilities or scores."
            )
    never_predicted = {spelling(c): c for c in np.delete(classes, codes[n:]).tolist()}
    for stray in np.delete(classes, codes[:n]).tolist():
        if spelling(stray) in never_predicted:
            raise ValueError(
                f"predicted has {stray!r} where y has {never_predicted[spelling(stray)]!r}. "
                "Spell the labels alike."
            )
    return classes, codes[:n], codes[n:]


def _positives(
    y: Any, predicted: Any, positive: Any
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    classes, truth, predictions = _read_predictions(y, predicted)
    position = require_positive(y, classes, positive)
    return truth == position, predictions == position


def _share(successes: NDArray[np.bool_], name: str, cause: str) -> float:
    if len(successes) == 0:
        raise ValueError(f"{name} is undefined (0/0), because {cause}.")
    return float(successes.mean())
