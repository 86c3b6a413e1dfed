"""Read class labels: for a fit, or beside the verdicts or scores to be judged against them.

A fit needs two classes or more. The labels given to a metric may all belong to one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Indices, Mask, Matrix, Vector
from linbook.data.conversion import as_array, as_numbers, is_gap, refuse_gap, row_labels
from linbook.data.design import Design
from linbook.data.inputs import check_same_rows, read_column, read_target

MANY_CLASSES = 20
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


def list_classes(classes: NDArray[Any]) -> str:
    """The first few classes, for an error message."""
    shown = ", ".join(map(repr, classes[:MAX_LISTED].tolist()))
    return f"[{shown}{', …' if len(classes) > MAX_LISTED else ''}]"


def positive_position(classes: NDArray[Any], positive: Any) -> int:
    """Where the positive class stands among the sorted classes: by default, last of two."""
    if positive is None:
        if len(classes) != 2:
            raise ValueError(
                f"The labels are {list_classes(classes)}, not two classes. "
                "Say with positive= which one counts as positive."
            )
        return 1
    if positive not in classes.tolist():
        raise ValueError(f"positive={positive!r} is not among the labels {list_classes(classes)}.")
    return classes.tolist().index(positive)


def read_binary_scores(y: Any, scores: Any, positive: Any, what: str) -> tuple[Mask, Vector]:
    """Return which rows are positive, and one score for each row."""
    check_same_rows(y, scores, f"y and {what}")
    classes, codes = encode(read_label_column(y))
    values = read_target(scores, len(codes), what)
    return codes == positive_position(classes, positive), values


def read_class_scores(
    y: Any, scores: Any, classes: Any, what: str
) -> tuple[NDArray[Any], Indices, Matrix]:
    """Return the classes, each row's position among them, and the scores as a table.

    The table has a column for each class or, for two classes, may have the second's alone.
    A frame whose columns are named after the classes is matched to them by name.
    """
    check_same_rows(y, scores, f"y and {what}")
    present, codes = encode(read_label_column(y))
    classes = present if classes is None else read_label_column(classes, None, "classes")
    listed = classes.tolist()
    if len(set(listed)) < len(listed) or not set(present.tolist()) <= set(listed):
        raise ValueError(f"classes must list each label of y, {list_classes(present)}, once.")
    codes = np.array([listed.index(label) for label in present.tolist()])[codes]

    if hasattr(scores, "columns") and set(scores.columns) == set(listed):
        scores = scores.iloc[:, [list(scores.columns).index(label) for label in listed]]
    table = as_array(scores, what)
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2 or len(table) != len(codes):
        raise ValueError(f"{what} has shape {table.shape}, but y has {len(codes)} rows.")
    if len(classes) != max(table.shape[1], 2):
        raise ValueError(
            f"{what} has shape {table.shape}, which does not suit the classes "
            f"{list_classes(classes)}. Either a class has no column, or y lacks a class."
        )
    columns = [as_numbers(column, what, row_labels(scores)) for column in table.T]
    return classes, codes, np.column_stack(columns)


def _looks_continuous(classes: NDArray[Any], n: int) -> bool:
    """Numbers that seldom repeat, or that are many and fractional, are measurements."""
    count = len(classes)
    if classes.dtype.kind not in "iuf" or count == 2:
        return False
    if classes.dtype.kind == "f" and np.any(classes % 1):
        return count > MANY_CLASSES or 2 * count > n
    return count > MANY_CLASSES and 4 * count > n
