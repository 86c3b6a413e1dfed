"""Sliders and choices: what they offer, apart from how they are shown."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

# Every combination of stops is drawn for the page, so their number bounds its weight.
MAX_FRAMES = 500


def number(value: float, decimals: int | None = None) -> str:
    """A number as the figures print it: a true minus sign, and never a negative zero."""
    text = f"{value:zg}" if decimals is None else f"{value:z.{decimals}f}"
    return text.replace("-", "−")


def log_stops(low: float, high: float, steps: Iterable[float] = (1, 2, 5)) -> list[float]:
    """Round values from `low` to `high`, the same `steps` in every decade.

    >>> log_stops(0.1, 10)
    [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0]
    """
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    stops = sorted(float(f"{step}e{decade}") for step in steps for decade in decades)
    return [stop for stop in stops if low <= stop <= high]


class Slider:
    """A numeric parameter with fixed stops.

    `name` is the keyword that the figure's step receives, and the key in a link. `start` snaps
    to the nearest stop. `play` adds a play and pause button, for iterations. `handles` are the
    `gid`s of points or lines that the step draws, and that can be dragged on the page.
    """

    def __init__(
        self,
        name: str,
        label: str,
        values: Iterable[float],
        start: float | None = None,
        *,
        text: Callable[[float], str] = number,
        play: bool = False,
        handles: Sequence[str] = (),
    ) -> None:
        stops = list(islice(values, MAX_FRAMES + 1))
        if len(stops) > MAX_FRAMES:
            raise ValueError(f"{name} has too many values: the limit is {MAX_FRAMES} frames")
        if not stops:
            raise ValueError(f"{name} has no values")
        for stop in stops:
            if not (isinstance(stop, Real) and math.isfinite(stop)):
                raise ValueError(f"the values of {name} must be finite numbers, not {stop!r}")
        self.name, self.label, self.play, self.handles = name, label, play, handles
        self.values: list[Any] = sorted(set(stops))
        self.texts = [text(value) for value in self.values]
        if text is number and len(set(self.texts)) < len(self.texts):
            self.texts = [str(value) for value in self.values]
        self.start = 0 if start is None else self.index(start)

    def index(self, value: float) -> int:
        """The position of the stop nearest to `value`."""
        return min(range(len(self.values)), key=lambda i: abs(self.values[i] - value))


class Choice:
    """A few named alternatives. `options` maps the key that the step receives to its label."""

    def __init__(
        self, name: str, label: str, options: Mapping[str, str], start: str | None = None
    ) -> None:
        self.name, self.label = name, label
        self.values: list[Any] = list(options)
        self.texts = list(options.values())
        self.start = 0 if start is None else self.index(start)

    def index(self, value: str) -> int:
        """The position of the option with this key."""
        if value not in self.values:
            raise ValueError(f"{self.name} must be one of {self.values}, not {value!r}")
        return self.values.index(value)


Control = Slider | Choice
