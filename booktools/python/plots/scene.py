"""Turn recorded marks into JSON, with no more points than a page can draw at once."""

import math
from typing import Any

import numpy as np

from booktools.python.drawing import NeedsNotebook
from linbook.language import tr

MAX_POINTS = 20_000  # in a figure
PIXELS_PER_POINT = 8  # an image costs less


def thinned(panel: dict[str, Any], marks: list[dict[str, Any]], budget: int) -> dict[str, Any]:
    """The panel with its marks, of which the largest are thinned to fit the budget."""
    share = _fair_share([len(mark.get("x", ())) for mark in marks], budget)
    kept, is_thinned, room = [], False, 5 * budget
    for mark in sorted(marks, key=lambda mark: mark["zorder"]):
        if mark["kind"] == "image":
            if panel["x"]["isLog"] or panel["y"]["isLog"]:
                raise NeedsNotebook(tr("an image on a log scale"))
            values, side = mark["values"], math.isqrt(PIXELS_PER_POINT * budget)
            fewer = values[np.ix_(*(_evenly(np.arange(n), side) for n in values.shape))]
            is_thinned |= fewer.size < values.size
            mark = mark | {"values": fewer.ravel(), "columns": fewer.shape[1]}
        elif mark["kind"] in ("line", "dot", "area") and len(mark["x"]) > share:
            rows, is_thinned = _sample(mark, panel, share), True
            mark = {k: v[rows] if isinstance(v, np.ndarray) else v for k, v in mark.items()}
        if (room := room - len(mark.get("x", ()))) < 0:
            raise NeedsNotebook(tr("so many bars or lines"))
        kept.append(
            {key: _listed(value, panel.get(key.rstrip("2"))) for key, value in mark.items()}
        )
    if legend := panel.get("legend"):  # a swatch needs only the style of the first point
        entries = [
            entry
            | {
                "marks": [
                    {k: _listed(v[:1]) if isinstance(v, np.ndarray) else v for k, v in mark.items()}
                    for mark in entry["marks"]
                ]
            }
            for entry in legend["entries"]
        ]
        panel = panel | {"legend": legend | {"entries": entries}}
    return panel | {"marks": kept, "isThinned": is_thinned}


def _fair_share(counts: list[int], budget: int) -> int:
    """The most points that a mark may keep, if the smaller ones keep all of theirs."""
    for k, count in enumerate(sorted(counts)):
        if count * (len(counts) - k) > budget:
            return max(budget // (len(counts) - k), 50)
        budget -= count
    return max(counts, default=0)


def _evenly(rows: Any, count: int) -> Any:
    return rows if len(rows) <= count else rows[np.linspace(0, len(rows) - 1, count).astype(int)]


def _sample(mark: dict[str, Any], panel: dict[str, Any], count: int) -> Any:
    """Rows from all over, the gaps, and a row from each occupied cell, so that outliers stay."""
    side = math.isqrt(count // 2)
    x, y = (_along(mark[key], panel[key]) for key in "xy")
    is_seen, is_gap = (abs(x - 0.5) <= 0.5) & (abs(y - 0.5) <= 0.5), np.isnan(x + y)
    seen, one_in_cell = np.flatnonzero(is_seen), np.zeros((side + 1, side + 1), int)
    one_in_cell[(side * x[seen]).astype(int), (side * y[seen]).astype(int)] = seen
    changes = np.flatnonzero(np.diff(is_seen) | np.diff(is_gap))
    # At random, since every kth row of periodic data would show a false pattern.
    some = np.random.default_rng(0).choice(seen, min(count // 2, len(seen)), replace=False)
    ends = _evenly(changes, count // 8)
    rows = np.r_[one_in_cell.ravel(), some, ends, ends + 1, _evenly(np.arange(len(x)), count // 8)]
    return np.unique(rows)


def _along(values: Any, side: dict[str, Any]) -> Any:
    """From 0 to 1 along the axis."""
    low, high = side["limits"]
    if side["isLog"]:
        values, low, high = np.log(np.maximum(values, 1e-300)), math.log(low), math.log(high)
    return (values - low) / (high - low)


def _listed(value: Any, side: dict[str, Any] | None = None) -> Any:
    """NaN becomes null, a gap. On a log scale, 0 lies far below the axis."""
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype.kind != "f":
        return value.tolist()
    if side and side["isLog"]:
        value = np.where(value <= 0, min(side["limits"]) * 1e-20, value)
    return np.ma.masked_invalid(value).tolist()
