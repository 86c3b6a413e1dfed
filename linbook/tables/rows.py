"""Find the rows that are not observations of their own: totals, averages and copies."""

import numpy as np
import pandas as pd

from linbook.arrays import Indices, Mask, Matrix, Vector

CHANCE = 1e-3  # of taking some observation of a table for a summary
WITNESSES = 4  # columns


def summary_rows(numbers: Matrix, target: int | None) -> Mask:
    """Mark the rows that sum or average the rows next to them, whatever their label.

    ``numbers`` has NaN for a gap, and ``target`` is the target's column if it is among them.
    """
    is_summary, count = np.zeros(len(numbers), dtype=bool), -1
    while count < (count := is_summary.sum()):  # a grand total shows once the subtotals are out
        for order in np.arange(len(numbers)), np.arange(len(numbers))[::-1]:
            rows = order[~is_summary[order]]
            found = rows[_sum_or_average_those_above(numbers[rows], target)]
            is_summary[found] = True
            # Among subtotals, that of a single row is a copy of it.
            opens = np.append(True, is_summary[order[:-1]])[:-1] & ~is_summary[order[:-1]]
            above, below = numbers[order[:-1]], numbers[order[1:]]
            is_copy = ((above == below) | np.isnan(below)).all(axis=1)
            is_summary[order[1:][opens & is_copy & is_summary.any()]] = True
    return is_summary


@np.errstate(all="ignore")
def _sum_or_average_those_above(values: Matrix, target: int | None) -> Mask:
    """For each cell, find the chance of its being so near a sum or a mean by accident."""
    n, terms = len(values), np.nan_to_num(values)
    step = 1e-9 * np.abs(terms)
    for decimals in range(6, -7, -1):  # a unit in the last place that each cell shows
        step[terms.round(decimals) == terms] = 10.0**-decimals
    before = terms.cumsum(axis=0) - terms
    counts, nonzero = ((a.cumsum(axis=0) - a) for a in (~np.isnan(values), terms != 0))
    as_sum, ranks = np.ones_like(terms), np.ones_like(terms)
    for j, (column, sums) in enumerate(zip(terms.T, before.T, strict=True)):
        # The rows from `start` on add up to a cell if the sums before the two differ by it.
        order = sums.argsort()
        start = order[((sums[order[1:]] + sums[order[:-1]]) / 2).searchsorted(sums - column)]
        miss = np.fmax(2 * np.abs(sums - column - sums[start]), step[:, j])
        ranks[:, j] = n - np.sort(np.abs(column)).searchsorted(np.abs(column))
        run = nonzero[:, j] - nonzero[start, j]  # each of these terms was rounded too
        matches = (run > 1) & (miss <= step[:, j] * np.sqrt(run)) & (ranks[:, j] < n / 2)
        as_sum[matches, j] = (miss * n / np.ptp(sums))[matches]

    spread = np.subtract(*pd.DataFrame(values).quantile([0.75, 0.25]).to_numpy())
    matches = (np.abs(values - before / counts) <= 0.55 * step) & (counts > 1)
    as_mean = np.where(matches & (values != np.roll(values, 1, axis=0)), step / spread, 1)
    if target is not None:  # the centre of a designed experiment is the mean of its factors alone
        as_mean[as_mean[:, target] > 0.01] = 1
    # Any row might have matched a mean, but only one as large might have matched a sum.
    rivals = ranks.max(axis=1, where=as_sum < 1, initial=1)
    return (_jointly(as_sum) * rivals < CHANCE) | (_jointly(as_mean) * n < CHANCE)


def _jointly(chances: Matrix) -> Vector:
    """The chance that some few cells of a row all match as well as its best few do."""
    best = np.sort(np.fmin(chances, 1), axis=1)[:, :WITNESSES]
    k = np.arange(best.shape[1])
    return np.cumprod(best * (chances.shape[1] - k) / (k + 1), axis=1).min(axis=1, initial=1)


def copies(table: pd.DataFrame) -> Indices:
    """For each row, the position of the first row that it is a copy of; otherwise its own.

    With a few columns of few values, equal rows are to be expected. They count as copies only if
    they are rare rows, with far more twins than independent columns would give them.
    """
    n = len(table)
    hashes = pd.util.hash_pandas_object(table, index=False).to_numpy()
    _, first, group, sizes = np.unique(hashes, True, True, True)
    twins, expected = sizes[group] - 1, np.full(n, n - 1.0)
    for _, column in table.items() if twins.any() else []:
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        expected *= (np.bincount(codes)[codes] - 1) / (n - 1)
    is_rare = (expected < np.maximum(twins, 1) / 10) & (twins < n / 10)
    is_beyond_chance = twins[is_rare].sum() > 4 * expected[is_rare].sum()
    return np.where(is_rare & is_beyond_chance, first[group], np.arange(n))
