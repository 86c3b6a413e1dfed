"""A slider around a reader's own plotting function."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from linbook.interactive.controls import Slider
from linbook.interactive.explorer import Explorer
from linbook.interactive.frames import Readout
from linbook.interactive.panel import Panel
from linbook.interactive.theme import JAPANESE_FONT, themed

# The edges of the axes, as shares of the panel: room for a title and labels.
_LEFT, _BOTTOM, _RIGHT, _TOP = 0.2, 0.16, 0.96, 0.89
# Dollar signs hold a formula if they hug it, as in Markdown, or if it is plainly TeX. Those of
# "price ($) per $" and "$5 to $10" do not.
_FORMULA = re.compile(r"\$(?:[^$]*[\\^][^$]*|[^\s$)](?:[^$]*[^\s$(])?)\$(?!\d)")
_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


def _sort_out_dollars(figure: Figure) -> None:
    """Leave formulas to be typeset, and keep prices as text."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            if axis.units is not None:  # categories, whose labels are empty until asked for
                axis.get_ticklabels()
    for text in figure.findobj(Text):
        words = text.get_text().replace(r"\$", "")
        if words.count("$") < 2:
            continue
        if not _FORMULA.search(words):
            text.set_parse_math(False)
        elif _JAPANESE.search(words):  # beside a formula, matplotlib tries only the first font
            text.set_fontfamily(JAPANESE_FONT)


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
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    panel.ax.set_visible(False)
    panel.figure.set_layout_engine("none")
    limits: dict[str, tuple[float, float]] = {}
    left = _LEFT

    def step(**values: float) -> Readout:
        # The function may change anything, titles and ticks too, so the whole axes move.
        ax = panel.figure.add_axes((left, _BOTTOM, _RIGHT - left, _TOP - _BOTTOM))
        numbers = plot(ax, **values)
        ax.set(**limits)
        _sort_out_dollars(panel.figure)
        if not isinstance(numbers, Mapping):
            return {}
        return {
            str(label): f"{value:.4g}" if isinstance(value, float) else str(value)
            for label, value in numbers.items()
        }

    name = getattr(plot, "__name__", "figure")
    explorer = Explorer(name, plot.__doc__ or name, [panel], controls, step, mathtext=True)
    x_limits, y_limits = [], []
    for indices in explorer.stops():
        with explorer.theme():
            explorer.draw(indices)
        ax: Axes = panel.figure.axes[1]
        x_limits.append(ax.get_xlim())
        y_limits.append(ax.get_ylim())
    limits.update(xlim=_span(x_limits), ylim=_span(y_limits))
    with explorer.theme():  # ticks as wide as 2 × 10⁻³ would push the label off the panel
        explorer.draw(explorer.opening)
        if labels := panel.figure.axes[1].yaxis.get_tightbbox():
            left += min(max(0.01 - labels.x0 / panel.figure.bbox.width, 0), 0.4)
    return explorer
