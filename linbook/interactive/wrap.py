"""A slider around a reader's own plotting function."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from linbook.interactive.blank import BlankPanel
from linbook.interactive.controls import Slider
from linbook.interactive.explorer import Explorer
from linbook.interactive.frames import Readout
from linbook.interactive.theme import themed


def _span(limits: list[tuple[float, float]]) -> tuple[float, float]:
    """The smallest interval around all the limits, in their direction."""
    low, high = min(map(min, limits)), max(map(max, limits))
    return (low, high) if limits[0][0] <= limits[0][1] else (high, low)


@themed
def slider(plot: Callable[..., Any], /, **parameters: Iterable[float]) -> Explorer:
    """Put sliders on a plotting function: ``slider(plot, lam=[0.1, 1, 10])``.

    Each keyword makes one slider with those stops. ``plot(ax, lam=…)`` draws one setting on the
    matplotlib axes it is given, and may return a dict of numbers to show beneath. The axis limits
    cover all settings, so they stay still. The limit is 500 frames over all sliders together.
    Labels may hold formulas between dollar signs, as elsewhere in matplotlib.

    Examples
    --------
    >>> import numpy as np
    >>> import linbook as lb
    >>> from linbook.interactive import slider
    >>> z = np.linspace(-3, 3, 121)
    >>> def plot(ax, lam):
    ...     ax.plot(z, lb.soft_threshold(z, lam))
    ...     return {"zeros": np.sum(lb.soft_threshold(z, lam) == 0)}
    >>> slider(plot, lam=[0, 0.5, 1, 2]).at(lam=0)
    lam: 0; zeros: 1
    """
    if not parameters:
        raise ValueError("name a parameter and its values, as in slider(plot, lam=[0.1, 1, 10])")
    controls = [Slider(name, name, values) for name, values in parameters.items()]
    panel = BlankPanel()
    limits: dict[str, tuple[float, float]] = {}
    spans: dict[str, list[tuple[float, float]]] = {"xlim": [], "ylim": []}

    def step(**values: float) -> Readout:
        ax = panel.new_axes()
        numbers = plot(ax, **values)
        if not limits:
            spans["xlim"].append(ax.get_xlim())
            spans["ylim"].append(ax.get_ylim())
        ax.set(**limits)
        panel.sort_out_dollars()
        if not isinstance(numbers, Mapping):
            return {}
        return {
            str(label): f"{value:.4g}" if isinstance(value, float) else str(value)
            for label, value in numbers.items()
        }

    name = getattr(plot, "__name__", "figure")
    explorer = Explorer(name, plot.__doc__ or name, [panel], controls, step, mathtext=True)
    with explorer.theme():
        for indices in explorer.stops():
            explorer.draw(indices)
        limits.update({name: _span(each) for name, each in spans.items()})
        explorer.draw(explorer.opening)
        panel.make_room()
    return explorer
