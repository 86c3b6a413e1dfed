"""One direction of a plot: its categories, its scale, and limits as matplotlib chooses them."""

from typing import Any

import numpy as np

from booktools.python.drawing import NeedsNotebook
from linbook.language import tr

MARGIN = 0.05


class Axis:
    """Plots that share an axis hold the same object."""

    def __init__(self) -> None:
        self.is_log = self.is_inverted = False
        self.fixed: tuple[float, float] | None = None
        self.extremes: list[float] = []  # of each call's data, with its least positive value
        self.edges: list[float] = []  # where no margin is added, as at the foot of a bar
        self.categories: dict[str, int] = {}
        self.ticks: list[float] | None = None
        self.tick_labels: list[str] | None = None

    def numbers(self, given: Any) -> Any:
        """A copy as floats. Words count from 0, in the order of their first use."""
        values: Any = np.ma.atleast_1d(
            list(given) if isinstance(given, type({}.keys()) | type({}.values())) else given
        )
        if values.dtype.kind in "cmM":
            raise NeedsNotebook(tr("dates, times or complex numbers"))
        if values.dtype.kind in "OU" and any(is_word := [isinstance(v, str) for v in values.flat]):
            if not all(is_word):  # matplotlib too refuses this
                raise TypeError(
                    tr("These words have a gap or a number among them. Leave out such rows.")
                )
            places = [
                self.categories.setdefault(str(v), len(self.categories)) for v in values.data.flat
            ]
            return np.reshape(places, values.shape).astype(float)
        return values.astype(float).filled(np.nan)

    def cover(self, values: Any) -> None:
        for some in (finite := values[np.isfinite(values)]), finite[finite > 0]:
            self.extremes += [some.min(), some.max()] if some.size else []

    def limits(self) -> tuple[float, float]:
        low, high = sorted(self.fixed or self._around_data())
        if self.is_log and low <= 0:  # matplotlib too ignores such a limit
            low, top = self._around_data()
            high = high if high > low else top
        return (high, low) if self.is_inverted else (low, high)

    def set_limits(self, first: Any = None, last: Any = None) -> tuple[float, float]:
        given = first if np.ndim(first) else (first, last)
        pairs = zip(self.limits(), given, strict=True)
        a, b = (old if new is None else self.numbers(new).item() for old, new in pairs)
        if not np.isfinite([a, b]).all():
            raise ValueError("Axis limits cannot be NaN or Inf")
        self.fixed, self.is_inverted = _apart(a, b), a > b
        return self.limits()

    def _around_data(self) -> tuple[float, float]:
        def scaled(values: list[float]) -> Any:
            return (
                np.log10([v for v in values if v > 0]) if self.is_log else np.array(values, float)
            )

        values, edges = scaled(self.extremes), scaled(self.edges)
        if not values.size:
            return (1, 10) if self.is_log else (0, 1)
        low, high = values.min(), values.max()
        if self.is_log and low == high:
            low, high = np.ceil(low) - 1, np.floor(high) + 1
        low, high = _apart(low, high)
        margin, near = MARGIN * (high - low), 1e-5 * (high - low)
        low = edges[edges <= low + near].max(initial=low - margin)
        high = edges[edges >= high - near].min(initial=high + margin)
        return (float(10**low), float(10**high)) if self.is_log else (float(low), float(high))


def _apart(a: float, b: float) -> tuple[float, float]:
    if abs(b - a) > 1e-15 * max(abs(a), abs(b)):
        return a, b
    return a - MARGIN * (abs(a) or 1), b + MARGIN * (abs(b) or 1)
