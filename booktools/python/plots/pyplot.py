"""The part of matplotlib.pyplot that the page has. Each call goes to the current axes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from booktools.python import drawing
from booktools.python.plots.axes import Axes, Figure
from booktools.python.plots.styles import checked, one_of


@checked
def figure(**options: Any) -> Figure:
    drawing.open_figures.append(Figure(**options))
    return gcf()


def gcf() -> Figure:
    return drawing.open_figures[-1] if drawing.open_figures else figure()


def gca() -> Axes:
    return gcf().current or gcf().add_subplot()


@checked
def subplots(
    nrows: int = 1,
    ncols: int = 1,
    *,
    sharex: Any = False,
    sharey: Any = False,
    squeeze: bool = True,
    **options: Any,
) -> tuple[Figure, Any]:
    made = figure(**options)
    grid: Any = np.empty((nrows, ncols), object)
    for k, (i, j) in enumerate(np.ndindex(nrows, ncols)):
        grid[i, j] = made.add_subplot(nrows, ncols, k + 1)
        leader = {
            False: (i, j),
            "none": (i, j),
            True: (0, 0),
            "all": (0, 0),
            "row": (i, 0),
            "col": (0, j),
        }
        grid[i, j]._x = grid[leader[one_of("sharex", sharex, leader)]]._x
        grid[i, j]._y = grid[leader[one_of("sharey", sharey, leader)]]._y
    return made, grid.squeeze()[()] if squeeze else grid


@checked
def show() -> None:
    drawing.show()


@checked
def close(fig: Any = None) -> None:
    figures = drawing.open_figures
    if isinstance(fig, Figure):
        figures[:] = [each for each in figures if each is not fig]
    elif one_of("close", fig, [None, "all"]):
        figures.clear()
    else:
        del figures[-1:]


def _limits(side: str, *ends: Any, **named: Any) -> tuple[float, float]:
    return gca()._set_limits(side, *ends, **named) if ends or named else gca()._limits(side)


def _ticks(side: str, *arguments: Any, **options: Any) -> None:
    if not (arguments or options):
        raise drawing.NeedsNotebook(f"plt.{side}ticks()")
    gca()._ticks(side, *arguments, **options)


def _call(owner: Callable[[], Any], name: str, /, *arguments: Any, **options: Any) -> Any:
    return getattr(owner(), name)(*arguments, **options)


xlim, ylim = partial(_limits, "x"), partial(_limits, "y")
xticks, yticks = partial(_ticks, "x"), partial(_ticks, "y")
subplot = partial(_call, gcf, "add_subplot")
for _owner, _prefix, _names in [
    (gca, "", "plot scatter hist bar barh errorbar fill_between axhline axvline imshow contour"),
    (gca, "", "boxplot hlines vlines text annotate legend grid axis semilogx semilogy loglog"),
    (gca, "set_", "title xlabel ylabel xscale yscale"),
    (gcf, "", "suptitle tight_layout colorbar"),
]:
    globals().update({name: partial(_call, _owner, _prefix + name) for name in _names.split()})


def __getattr__(name: str) -> Any:
    raise drawing.NeedsNotebook(f"plt.{name}")
