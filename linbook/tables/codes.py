"""Numbers that stand for something other than an amount: a gap, an ID or a class."""

import re
from itertools import product

import numpy as np

from linbook.arrays import Vector
from linbook.data.classes import MANY_CLASSES

_ID_NAME = re.compile(r"(?i:(^|[ _.])id|^no\.?|^index)$|[a-z]I[Dd]$|[^ -~]ID$|番号|コード")
_NINES = [sign * (10.0**k - 1) for sign in (1, -1) for k in range(2, 16)]


def gap_codes(values: Vector) -> list[float]:
    """Up to three values at either end that stand apart from the rest, as 998 and 999 may."""
    distinct, counts = np.unique(values, return_counts=True)

    def stand_apart(ends: slice, rest: Vector) -> bool:
        codes, steps = distinct[ends], np.diff(rest)
        if not len(codes):
            return True
        gap, spread = max(codes[0] - rest[-1], rest[0] - codes[-1]), rest[-1] - rest[0]
        is_varied = len(rest) >= 10
        if gap > spread and (np.isin(codes, _NINES).all() or (is_varied and gap > 100 * spread)):
            return True
        # A long tail is not repeated, and doses of 1, 10 and 100 keep to their ratio.
        if counts[ends].max() < 2 or 0 in codes or np.ptp(codes) > gap / 3:
            return False
        if len(rest) == 2 and not np.isin(rest, [0, 1, 2]).all():
            return False
        if is_varied and codes[-1] < 0 <= rest[0] and not np.any(codes % 1):
            return bool(gap > 5 * np.median(steps))
        return bool(gap > max(spread if is_varied else 3 * spread, 11 * steps.max()))

    n, steps = len(distinct), np.diff(distinct)
    if n < 3 or (distinct[0] >= 0 and steps.max() < steps.sum() / 4):
        return []
    for low, high in sorted(product(range(4), repeat=2), key=sum, reverse=True):
        rest = distinct[low : n - high]
        if len(rest) > 1 and all(stand_apart(s, rest) for s in (slice(low), slice(n - high, n))):
            return [*distinct[:low], *distinct[n - high :]]
    return []


def is_id(name: str, values: Vector) -> bool:
    """Whole numbers that are headed like an ID, or that count the rows and are not years."""
    distinct = np.unique(values)
    if np.any(distinct % 1) or len(distinct) < 3:
        return False
    is_serial = len(distinct) > 0.98 * len(values) and np.ptp(distinct) < 1.5 * len(values)
    return bool(_ID_NAME.search(name) or (is_serial and not are_years(distinct)))


def are_years(values: Vector) -> bool:
    """Whether whole numbers lie where the years of a table do."""
    return bool(1500 <= values.min() <= values.max() <= 2100)


def may_be_classes(values: Vector) -> bool:
    """Whether numbers could be codes: whole and repeated, and either few or 1, 2, 3 and so on."""
    distinct = np.unique(values)
    if np.any(distinct % 1) or 2 * len(distinct) > len(values):
        return False
    return len(distinct) <= MANY_CLASSES or bool(0 <= distinct[0] < distinct[-1] <= len(distinct))


def may_be_postcodes(values: Vector) -> bool:
    """Whole numbers of five digits or more, all equally long."""
    digits = len(f"{values.min():.0f}")
    return bool(digits >= 5 and values.max() < 10**digits and not np.any(values % 1))
