"""Find the rows that are not observations of their own: totals, averages and copies."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from linbook.arrays import Indices, Mask, Matrix
from linbook.tables.column import Column
from linbook.tables.spelling import Cells, first_equal

_LABEL = re.compile(
    r"\b((sub)?tota+l[es]?|sum(s|ma|me|a)?|somme|\w*summe|\w*gesamt\w*|итого|всего|overall"
    r"|mean|average|avg|median|mittelwert|durchschnitt|moyenne|promedio)\b"
    r"|^(all|min|max|minimum|maximum|count|sd|std|st(d|andard)?\.? ?dev\w*|variance)\W*$"
    r"|計$|[合小総]計|総数|全体|全国|平均|中央値|^(標準偏差|分散|件数|最[大小]値?)$",
    re.IGNORECASE,
)
ROUNDING = 0.01  # how far a rounded mean may be off, against the range of its terms
FOOT = 6  # so few rows below the first total may be more statistics, whatever they are called


def find_totals(columns: Iterable[Column], numbers: Matrix, keep: Mask) -> tuple[Mask, Mask]:
    """Mark the totals and averages, by label and arithmetic both, and the rows in doubt.

    ``numbers`` has NaN where a cell is no number. The rows in ``keep`` are observations.
    """
    labels, is_lone = np.full(len(keep), "", dtype=object), np.zeros(len(keep), dtype=bool)
    for column in columns:
        for text in column.samples:
            if word := _LABEL.search(text):
                has_it = column.among([text]) & ~keep
                labels[has_it] = word[0].casefold()
                is_lone |= has_it & (has_it.sum() == 1)
    is_total, in_doubt = np.zeros_like(keep), np.zeros_like(keep)
    if len(numbers) < 2:
        return is_total, in_doubt
    adds_up = _adds_up(numbers, labels != "")
    steps = abs(np.diff(numbers, axis=0))
    has_twin = np.convolve(np.fmax.reduce(steps, axis=1) == 0, [1, 1]) > 0  # a single row's total
    for label in set(labels) - {""}:
        # "Average" may be one of several grades, and then a few of its rows add up by chance.
        if adds_up[has_it := labels == label].mean() >= 0.5:
            is_total |= has_it & (adds_up | has_twin)
            in_doubt |= has_it & ~is_total
    left = np.flatnonzero(~is_total & ~np.isnan(numbers).all(axis=1))
    if is_total.any() and 0 < len(below := left[left > is_total.argmax()]) <= FOOT:
        in_doubt[below] |= ~keep[below]
    for rows in (left, left[::-1]) if len(left) > 3 else ():
        in_doubt[rows[np.logical_and.accumulate(is_lone[rows])]] = True
        in_doubt[rows[0]] |= _sums_up(numbers[rows[0]], numbers[rows[1:]]) and not keep[rows[0]]
    return is_total, in_doubt


@np.errstate(invalid="ignore", divide="ignore")
def _adds_up(numbers: Matrix, is_labelled: Mask) -> Mask:
    """Mark the labelled rows in which most cells sum or average the run above, below, or all."""
    adds_up, places = np.zeros_like(is_labelled), np.flatnonzero(is_labelled)
    if not 0 < len(places) < len(numbers):
        return adds_up
    plain, cells = numbers[~is_labelled], numbers[places]
    here = places - np.arange(len(places))  # the count of plain rows above
    starts = np.unique([0, *here[here < len(plain)]])
    below, has_say = starts.searchsorted(here), np.nan_to_num(cells) != 0
    for cuts, run in (starts, below - 1), (starts, below % len(starts)), ([0], 0):
        total, count, spread = (each[run] for each in _of_runs(plain, cuts))
        miss = np.fmin(abs(cells - total) / count**0.5, abs(cells - total / count))
        agrees = miss < ROUNDING * np.fmin(spread, 3 * abs(cells))
        adds_up[places] |= 2 * agrees.sum(axis=1) > has_say.sum(axis=1)
    return adds_up


@np.errstate(invalid="ignore", divide="ignore")
def _sums_up(row: Matrix, others: Matrix) -> bool:
    """Whether a row is about the sum of all the others, or in every cell their mean."""
    (total, count, spread), cells = _of_runs(others, [0]), np.count_nonzero(np.nan_to_num(row))
    largest = np.abs(np.nan_to_num(others)).max(axis=0)
    is_sum = (abs(row - total) < 0.1 * abs(row)) & (abs(row) > 1.5 * largest)  # it may miss a row
    is_mean = abs(row - total / count) < ROUNDING / 2 * spread
    return bool(2 * is_sum.sum() >= cells > 0 or np.sum(is_mean & (row != 0)) >= max(cells, 2))


def _of_runs(values: Matrix, starts: Any) -> tuple[Matrix, Matrix, Matrix]:
    """The sum, the count and the range of the numbers in each run of rows."""
    total, count = (
        np.add.reduceat(v, starts) for v in (np.nan_to_num(values), 1.0 * (values == values))
    )
    return total, count, np.fmax.reduceat(values, starts) - np.fmin.reduceat(values, starts)


def copies(columns: Iterable[Cells]) -> Indices:
    """For each row, the position of the first row that it is a copy of; otherwise its own.

    With a few columns of few values, equal rows are to be expected. They count as copies only if
    they are rare rows, with far more twins than independent columns would give them.
    """
    codes = np.column_stack([
        first_equal(c.tolist()) if c.dtype == object else np.unique(c, return_inverse=True)[1]
        for c in columns
    ])  # fmt: skip
    n, first = len(codes), first_equal([row.tobytes() for row in codes])
    twins, expected = np.bincount(first)[first] - 1, np.full(n, n - 1.0)
    for column in codes.T if twins.any() else []:
        expected *= (np.bincount(column)[column] - 1) / (n - 1)
    is_rare = (expected < np.maximum(twins, 1) / 10) & (twins < n / 10)
    is_beyond_chance = twins[is_rare].sum() > 4 * expected[is_rare].sum()
    return np.where(is_rare & is_beyond_chance, first, np.arange(n))
