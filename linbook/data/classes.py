"""Read class labels: for a fit, or for a metric.

A fit needs two classes or more. The labels given to a metric may all belong to one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Indices
from linbook.data.conversion import as_numbers, is_gap, refuse_gap, row_labels
from linbook.data.design import Design
from linbook.data.inputs import check_same_rows, read_column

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
