"""Find the rows that are not observations of their own: totals, averages and copies."""

import numpy as np
import pandas as pd

from linbook.arrays import Indices, Mask, Matrix

CHANCE = 1e-3  # of taking some observation of a table for a summary


def summary_rows(numbers: Matrix) -> Mask:
    """Mark the rows that sum or average the rows above them, or below them, whatever their label.

    ``numbers`` has NaN for a gap. A summary matches in most of its cells, and so closely, against
    the spread of each column, that no observation is likely to do so by chance.
    """
    low, middle, high = pd.DataFrame(numbers).quantile([0.25, 0.5, 0.75]).to_numpy()
    room = np.fmax(high - low, np.abs(numbers - middle))
    half_step = 1e-9 * np.abs(numbers)
    for decimals in range(6, -1, -1):  # half a unit in the last place that each cell shows
        half_step[numbers.round(decimals) == numbers] = 10.0**-decimals / 2

    @np.errstate(divide="ignore", invalid="ignore")
    def matches(rows: Indices, follows_one: bool) -> Indices:
        """The places of those rows that sum or average all the rows before them."""
        values, step = numbers[rows], half_step[rows]
        is_filled, terms = ~np.isnan(values), np.nan_to_num(values)
        sums, counts = terms.cumsum(axis=0) - terms, is_filled.cumsum(axis=0) - is_filled
        slack = step * np.sqrt(counts)  # the terms were rounded too
        # The 3 in 1, 2, 3, 4, 5, 6 is no total, and a copy of the row above is no average.
        is_sum = (abs(values - sums) <= slack) & (follows_one | (abs(values) > abs(middle)))
        is_mean = (abs(values - sums / counts) <= 1.1 * step) & (values != np.roll(values, 1, 0))
        is_match = (is_sum | is_mean) & (counts >= 2 - follows_one)
        chances = np.fmin(2 * np.where(is_sum, slack, step) / room[rows], 1)
        is_unlikely = np.prod(chances, axis=1, where=is_match) * len(rows) < CHANCE
        return np.flatnonzero(is_unlikely & (2 * is_match.sum(axis=1) > is_filled.sum(axis=1)))

    is_summary = np.zeros(len(numbers), dtype=bool)
    for rows in np.arange(len(numbers)), np.arange(len(numbers))[::-1]:
        # A subtotal covers the rows since the last summary, and a grand total those from the start.
        rows, last = rows[~is_summary[rows]], 0
        while found := [s + k for s in {0, last} for k in matches(rows[s:], s > 0)]:
            last = min(found)
            is_summary[rows[last]], rows = True, np.delete(rows, last)
    return is_summary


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
