"""Read the scores or probabilities that a metric judges, and match them to the classes."""

from typing import Any

import numpy as np

from linbook.arrays import Indices, Mask, Matrix, Vector
from linbook.data.classes import encode, list_classes, read_label_column
from linbook.data.conversion import as_array, as_numbers, row_labels
from linbook.data.inputs import check_same_rows, read_target
from linbook.data.positive import scored_rows


def read_binary_scores(y: Any, scores: Any, positive: Any, what: str) -> tuple[Mask, Vector]:
    """Return which rows are positive, and one score for each row."""
    check_same_rows(y, scores, f"y and {what}")
    classes, codes = encode(read_label_column(y))
    values = read_target(scores, len(codes), what)
    return scored_rows(y, classes, codes, scores, positive, "Name it with positive=."), values


def read_class_scores(y: Any, scores: Any, classes: Any, what: str) -> tuple[Indices, Matrix]:
    """Return each row's position among the classes, and the scores as a table.

    The table has a column for each class or, for two classes, may have the second's alone.
    A frame whose columns are named after the classes is matched to them by name.
    """
    check_same_rows(y, scores, f"y and {what}")
    present, codes = encode(read_label_column(y))
    listed = (present if classes is None else read_label_column(classes, None, "classes")).tolist()
    if len(set(listed)) < len(listed) or not set(present.tolist()) <= set(listed):
        raise ValueError(f"classes must list each label of y, {list_classes(present)}, once.")
    codes = np.array([listed.index(label) for label in present.tolist()])[codes]

    if hasattr(scores, "columns") and len(listed) > 1 and set(scores.columns) == set(listed):
        scores = scores.iloc[:, [list(scores.columns).index(label) for label in listed]]
    table = as_array(scores, what)
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2 or len(table) != len(codes):
        raise ValueError(f"{what} has shape {table.shape}, but y has {len(codes)} rows.")
    table = np.column_stack([as_numbers(column, what, row_labels(scores)) for column in table.T])
    fix = "Give log_loss the fit's classes=, or give a column for each class."
    if table.shape[1] == 1 and classes is None:
        codes = scored_rows(y, present, codes, scores, None, fix).astype(np.intp)
    elif len(listed) != max(table.shape[1], 2):
        raise ValueError(
            f"{what} has shape {table.shape}, which does not suit the classes "
            f"{list_classes(np.array(listed))}. Either a class has no column, or y lacks a class. "
            + fix
        )
    return codes, table
