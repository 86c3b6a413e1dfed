"""Stands in for the two kinds of panel in `linbook.interactive`, which hold matplotlib figures."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from booktools.python.plots.axes import Axes
from booktools.python.plots.styles import CYCLE

_cycles = [CYCLE]


@contextmanager
def styled(_settings: Any, colours: Any) -> Iterator[None]:
    """The page has its own type and rules, and takes only the colours."""
    _cycles.append(colours)
    try:
        yield
    finally:
        _cycles.pop()


class Panel:
    figure = SimpleNamespace(findobj=list)  # a frame has no artists to look up

    def __init__(self, *, height: float = 3.0, **settings: Any) -> None:
        self.ax, self.height = Axes(_cycles[-1]), height
        self.ax.set(**settings)

    def close_backdrop(self) -> None:
        self._backdrop = len(self.ax._drawn), dict(self.ax._used)

    def clear(self) -> None:
        del self.ax._drawn[self._backdrop[0] :]
        self.ax._used = dict(self._backdrop[1])

    def lay_out(self) -> None:
        self.ax.legend()

    def use_few_ticks(self) -> None:
        """Plot suits the ticks to the room."""


def line_up(_panels: Any) -> None:
    """The page sets the panels on a grid."""


class BlankPanel(Panel):
    def new_axes(self) -> Axes:
        self.ax = Axes(_cycles[-1])
        return self.ax

    def _leave_to_the_page(self) -> None:
        """Labels are made plain as they are set, and measured as they are drawn."""

    clear = lay_out = sort_out_dollars = make_room = _leave_to_the_page
