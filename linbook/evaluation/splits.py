"""Divide the rows at random into some to fit and some to test (Section 2.6).

Both functions take the rows to be interchangeable. They do not suit a series in time, or
several rows from one subject.
"""

from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linbook.data.classes import read_label_column, read_labels
from linbook.data.inputs import read_whole_number

Rows: TypeAlias = NDArray[np.intp]


def fold_indices(
    y: Any, folds: int = 5, seed: int = 0, stratify: bool = False
) -> list[tuple[Rows, Rows]]:
    """Shuffle the rows and deal them into folds, whose sizes differ by at most one.

    Parameters
    ----------
    y : n values or labels
    folds : int
        From 2 to n.
    seed : int
        The same seed gives the same folds.
    stratify : bool
        Whether each class of y is dealt evenly too. Each then needs a row for every fold.

    Returns
    -------
    list of (train, test)
        For each fold, the positions of the rows outside it and inside it, both rising.

    Examples
    --------
    >>> y = np.array(list("aaabbb"))
    >>> [y[test].tolist() for train, test in fold_indices(y, folds=3, stratify=True)]
    [['a', 'b'], ['a', 'b'], ['a', 'b']]
    """
    n = len(read_label_column(y))
    folds = read_whole_number(folds, "folds", least=2)
    if folds > n:
        raise ValueError(f"{folds} folds are too many for {n} rows: each fold needs a row.")
    groups = _shuffled_groups(y, seed, stratify, folds, f"{folds} folds")
    fold_of_row = np.empty(n, dtype=np.intp)
    fold_of_row[np.concatenate(groups)] = np.arange(n) % folds
    return [_sides(fold_of_row == k) for k in range(folds)]


def train_test_split(
    y: Any, test_share: float = 0.25, seed: int = 0, stratify: bool = False
) -> tuple[Rows, Rows]:
    """Set a random share of the rows aside for testing.

    Parameters
    ----------
    y : n values or labels
    test_share : float
        Strictly between 0 and 1. The count is rounded, leaving at least a row on each side.
    seed : int
        The same seed gives the same split.
    stratify : bool
        Whether to take that share of each class of y separately.

    Returns
    -------
    train, test : integer arrays
        Positions of rows, rising. Use them as ``X[train]``, or ``X.iloc[train]`` for a frame.

    Examples
    --------
    >>> y = np.array(list("aaaabbbbbbbb"))
    >>> train, test = train_test_split(y, stratify=True)
    >>> len(train), y[test].tolist()
    (9, ['a', 'b', 'b'])
    """
    n = len(read_label_column(y))
    if not (isinstance(test_share, Real) and 0 < test_share < 1):
        raise ValueError(f"test_share must lie strictly between 0 and 1, not {test_share!r}.")
    if n < 2:
        raise ValueError("A split needs at least two rows.")
    is_test = np.zeros(n, dtype=bool)
    for rows in _shuffled_groups(y, seed, stratify, 2, "the two sides of a split"):
        is_test[rows[: np.clip(round(test_share * len(rows)), 1, len(rows) - 1)]] = True
    return _sides(is_test)


def _shuffled_groups(y: Any, seed: int, stratify: bool, least: int, parts: str) -> list[Rows]:
    """The rows in random order: all together, or class by class with ``least`` in each."""
    seed = read_whole_number(seed, "seed", least=0)
    if not isinstance(stratify, bool | np.bool_):
        raise ValueError("stratify must be True or False; the classes are taken from y.")
    order = np.random.default_rng(seed).permutation(len(y))
    if not stratify:
        return [order]
    classes, codes = read_labels(y, len(order))
    groups = [order[codes[order] == k] for k in range(len(classes))]
    for label, rows in zip(classes.tolist(), groups, strict=True):
        if len(rows) < least:
            raise ValueError(
                f"Class {label!r} has only {len(rows)} row{'s' * (len(rows) > 1)}, too few for "
                f"{parts}. Merge it with another class or drop it"
                + (f", or use folds={len(rows)}." if len(rows) > 1 else ".")
            )
    # By first row, so that renaming the classes changes nothing.
    return sorted(groups, key=lambda rows: rows.min())


def _sides(is_test: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)
