"""Divide the rows into some to fit and some to test (Section 2.6).

Rows are dealt at random, which takes them to be interchangeable. Where they are not, ``groups``
keeps the rows of one subject together, and ``time`` tests only on rows later than those fitted.
"""

from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from linbook.arrays import Indices, Mask
from linbook.data.classes import encode, read_label_column, read_labels
from linbook.data.inputs import check_same_rows, read_flag, read_whole_number

Split: TypeAlias = tuple[Indices, Indices]


def fold_indices(
    y: Any,
    folds: Any = 5,
    seed: int = 0,
    stratify: bool = False,
    *,
    groups: Any = None,
    time: Any = None,
) -> list[Split]:
    """Shuffle the rows and deal them into folds, whose sizes differ by at most one.

    Parameters
    ----------
    y : n values or labels
    folds : int, or list of (train, test)
        From 2 to n. Your own folds, as positions or masks of rows, are checked and returned.
    seed : int
        The same seed gives the same folds.
    stratify : bool
        Whether each class of y is dealt evenly too. Each then needs a row for every fold or,
        if each row is a fold, two rows.
    groups : n labels, optional
        Rows with the same label, such as a patient's number, are dealt as one.
    time : n dates or numbers, optional
        Nothing is shuffled. The different times are cut into ``folds`` + 1 periods, and each
        period but the first is tested after a fit to those before it.

    Returns
    -------
    list of (train, test)
        For each fold, the positions of the rows to fit and of the rows inside it, both rising.

    Examples
    --------
    >>> y = np.array(list("aaabbb"))
    >>> [y[test].tolist() for train, test in fold_indices(y, folds=3, stratify=True)]
    [['a', 'b'], ['a', 'b'], ['a', 'b']]
    >>> fold_indices(y, folds=2, time=[2024, 2024, 2025, 2025, 2026, 2026])
    [(array([0, 1]), array([2, 3])), (array([0, 1, 2, 3]), array([4, 5]))]
    """
    unit, noun = _units(y, groups, time)
    if np.iterable(folds):
        if noun != "row":
            raise ValueError("Give your own folds, or groups or time, but not both.")
        return _read_folds(folds, len(unit))
    folds, count = read_whole_number(folds, "folds", least=2), unit.max() + 1
    if folds + (time is not None) > count:
        raise ValueError(f"{folds} folds are too many for {count} {noun}s.")
    if time is not None:
        period = unit * (folds + 1) // count
        return [_sides(period < k, period == k) for k in range(1, folds + 1)]
    least = 2 if folds == count else folds
    strata = _shuffled(y, unit, noun, seed, stratify, least, f"{folds} folds")
    sizes, fold = np.bincount(unit), np.empty(count, dtype=np.intp)
    largest_first = [units[np.argsort(-sizes[units], kind="stable")] for units in strata]
    fold[np.concatenate(largest_first)] = np.arange(count) % folds
    return [_sides(fold[unit] != k, fold[unit] == k) for k in range(folds)]


def train_test_split(
    y: Any,
    test_share: float = 0.25,
    seed: int = 0,
    stratify: bool = False,
    *,
    groups: Any = None,
    time: Any = None,
) -> Split:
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
    groups : n labels, optional
        Take that share of the groups, each with all its rows.
    time : n dates or numbers, optional
        Take that share of the different times, the latest ones, and nothing at random.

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
    unit, noun = _units(y, groups, time)
    if not (isinstance(test_share, Real) and 0 < test_share < 1):
        raise ValueError(f"test_share must lie strictly between 0 and 1, not {test_share!r}.")
    if not unit.any():
        raise ValueError(f"A split needs at least two {noun}s.")
    if time is None:
        strata = _shuffled(y, unit, noun, seed, stratify, 2, "the two sides of a split")
    else:
        strata = [np.arange(unit.max(), -1, -1)]
    is_test = np.zeros(unit.max() + 1, dtype=bool)
    for units in strata:
        is_test[units[: np.clip(round(test_share * len(units)), 1, len(units) - 1)]] = True
    return _sides(~is_test[unit], is_test[unit])


def _units(y: Any, groups: Any, time: Any) -> tuple[Indices, str]:
    """For each row the number of the unit that it moves with, and the word for such a unit."""
    n = len(read_label_column(y))
    if groups is not None and time is not None:
        raise ValueError("Give groups or time, but not both. For both, make your own folds.")
    if groups is None and time is None:
        return np.arange(n), "row"
    what, given = ("groups", groups) if time is None else ("time", time)
    check_same_rows(y, given, f"y and {what}")
    values, unit = encode(read_label_column(given, n, what), what=what)
    if time is not None and isinstance(values[0], str):
        raise ValueError("time holds text, which may not sort by date. Give dates or numbers.")
    return unit, what.removesuffix("s")


def _shuffled(
    y: Any, unit: Indices, noun: str, seed: int, stratify: bool, least: int, parts: str
) -> list[Indices]:
    """The units in random order: all together, or class by class with ``least`` in each."""
    seed = read_whole_number(seed, "seed", least=0)
    order = np.random.default_rng(seed).permutation(unit.max() + 1)
    if not read_flag(stratify, "stratify"):
        return [order]
    classes, codes = read_labels(y, len(unit))
    stratum = np.empty_like(order)
    for k in np.argsort(-np.bincount(codes), kind="stable"):
        members = np.unique(unit[codes == k])
        if len(members) < least:
            raise ValueError(
                f"Class {classes.tolist()[k]!r} has only {len(members)} {noun}"
                f"{'s' * (len(members) > 1)}, too few for {parts}. Merge it with another class or "
                "drop it" + (f", or use folds={len(members)}." if len(members) > 1 else ".")
            )
        stratum[members] = k  # so a group of several classes goes with its rarest
    # By first unit, so that renaming the classes changes nothing.
    return sorted((order[stratum[order] == k] for k in np.unique(stratum)), key=np.min)


def _read_folds(folds: Any, n: int) -> list[Split]:
    try:
        splits = [(np.arange(n)[list(a)], np.arange(n)[list(b)]) for a, b in folds]
    except (IndexError, TypeError, ValueError) as cause:
        raise ValueError(
            f"folds must be a number, or pairs (train, test) of positions among the {n} rows."
        ) from cause
    if len(splits) < 2:
        raise ValueError("Give at least two folds.")
    for k, (train, test) in enumerate(splits):
        if not (len(train) and len(test)) or np.isin(test, train).any():
            raise ValueError(f"Fold {k + 1} needs rows to fit and rows to test, and none in both.")
    return splits


def _sides(is_train: Mask, is_test: Mask) -> Split:
    return np.flatnonzero(is_train), np.flatnonzero(is_test)
