"""Read class labels: for a fit, or for a metric.

A fit needs two classes or more. The labels given to a metric may all belong to one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Indices, Vector
from linbook.data.conversion import as_array, as_numbers, is_gap, name_row, refuse_gap, row_labels
from linbook.data.design import Design, read_regression_design
from linbook.data.inputs import check_same_rows, read_column, read_per_row

MANY_CLASSES = 20
MAX_CLASSES = 1000
MAX_LISTED = 6


def read_classification(X: Any, y: Any, intercept: bool) -> tuple[Design, NDArray[Any], Indices]:
    """Return the design, the sorted classes and each row's position among them."""
    design = Design(X, intercept)
    design.refuse_far_entry()  # a classifier may all but ignore its row, and go by the rest
    check_same_rows(X, y)
    classes, codes = read_labels(y, len(design.given))
    if len(classes) > MANY_CLASSES and 2 * np.sum(np.bincount(codes) == 1) > len(codes):
        raise ValueError(
            f"y has {len(classes)} different labels in {len(codes)} rows, and most occur once. "
            "They look like identifiers, or measurements stored as text, not classes."
        )
    check_class_count(classes)
    return design, classes, codes


def read_groups(X: Any, y: Any, trials: Any, intercept: bool) -> tuple[Design, Vector, Vector]:
    """Return the design, each row's share of successes (NaN of no trials), and its trials."""
    design, successes = read_regression_design(X, y, intercept)
    design.refuse_far_entry()
    trials = read_per_row(trials, X, len(successes), "trials")
    if (bad := (successes % 1 + trials % 1 > 0) | (successes < 0) | (successes > trials)).any():
        row = int(bad.argmax())
        raise ValueError(
            f"y has {successes[row]} successes of {trials[row]} trials in "
            f"{name_row(row, row_labels(y))}. Both must be whole numbers, with 0 ≤ y ≤ trials. "
            "For shares, give y = np.round(shares * trials)."
        )
    if successes.sum() in (0, trials.sum()):
        raise ValueError("All the trials have one outcome; a fit needs successes and failures.")
    return design, successes / np.where(trials > 0, trials, np.nan), trials


def refuse_counts(y: Any) -> None:
    """Refuse numbers that are likelier to be shares or counts of successes than two labels."""
    labels = as_array(y, "y")
    if labels.dtype.kind not in "iuf" or not (
        labels.size and 0 <= labels.min() <= labels.max() < np.inf
    ):
        return
    values = np.unique(labels)
    K, is_whole, repeats = len(values), not np.any(values % 1), 2 * len(values) <= labels.size
    # Two values are labels as a rule, though not 3 and 7 in a table of two rows.
    are_counts = is_whole and (K > 2 or (labels.size == 2 and values[-1] > 2))
    if are_counts or (not is_whole and values[-1] <= 1):
        message = (
            f"y has the values {list_classes(values)}, but logistic takes labels of two classes. "
            "If these are counts or shares of successes, give the counts as y, and the size of "
            "each group as trials=."
        )
        if K == 2:
            message += " If they are labels, name one as positive=."
        elif is_whole and repeats and np.ptp(values) < K:  # as codes for classes would
            message += " If they are classes, use softmax_regression."
        raise ValueError(message)


def read_labels(y: Any, n: int) -> tuple[NDArray[Any], Indices]:
    """Return the sorted classes, two or more, and each row's position among them."""
    classes, codes = encode(read_label_column(y, n))
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes.tolist()}; a classifier needs two.")
    if _looks_continuous(classes, n):
        raise ValueError(
            f"y looks continuous: {len(classes)} different numbers in {n} rows. Use a regression "
            "such as ols, or pass the labels as text if they really are classes."
        )
    return classes, codes


def read_label_column(y: Any, n: int | None = None, what: str = "y") -> NDArray[Any]:
    """Return n labels without gaps (any count if n is None). A single column is flattened."""
    labels, index = read_column(y, n, what), row_labels(y)
    if labels.dtype.kind in "OUMm":
        for row, label in enumerate(labels):
            if is_gap(label) or (isinstance(label, str) and not label.strip()):
                refuse_gap(what, row, index)
        if labels.dtype.kind == "O" and all(isinstance(label, int | float) for label in labels):
            labels = np.array(labels.tolist())
    if labels.dtype.kind in "fc":
        as_numbers(labels, what, index)
    return labels


def encode(*columns: NDArray[Any], what: str = "y") -> tuple[NDArray[Any], Indices]:
    """The sorted classes of all the columns, and the position among them of each label in turn."""
    if len({column.dtype.kind in "biuf" for column in columns}) > 1:
        # NumPy would otherwise turn the numbers into text.
        columns = tuple(column.astype(object) for column in columns)
    labels = np.concatenate(columns)
    try:
        classes = np.unique(labels)
        return classes, classes.searchsorted(labels)
    except TypeError:
        kinds = sorted({type(label).__name__ for label in labels})
        raise ValueError(f"The labels in {what} cannot be sorted: they are {kinds}.") from None


def check_class_count(classes: NDArray[Any]) -> None:
    """Refuse so many classes that a table of K × K numbers or more would be of no use."""
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"There are {len(classes)} different labels; the limit is {MAX_CLASSES}.")


def list_classes(classes: NDArray[Any]) -> str:
    """The first few classes, for an error message."""
    shown = ", ".join(map(repr, classes[:MAX_LISTED].tolist()))
    return f"[{shown}{', …' if len(classes) > MAX_LISTED else ''}]"


def _looks_continuous(classes: NDArray[Any], n: int) -> bool:
    """Numbers that seldom repeat, or that are many and fractional, are measurements."""
    count = len(classes)
    if classes.dtype.kind not in "iuf" or count == 2:
        return False
    if classes.dtype.kind == "f" and np.any(classes % 1):
        return count > MANY_CLASSES or 2 * count > n
    return count > MANY_CLASSES and 4 * count > n
