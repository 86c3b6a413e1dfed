"""One pair of axes, split into a backdrop that is drawn once and the artists that move."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, NullLocator

from linbook.interactive.controls import number

with matplotlib.rc_context():  # the import registers the font, but also makes it the default
    import matplotlib_fontja  # noqa: F401

fontManager.addfont(Path(__file__).with_name("font") / "LinbookFigures.ttf")

# Inches. One width for all panels gives one text size: two fill a desktop column, one a phone.
WIDTH = 3.7
DPI = 180
_PAD = 0.04  # above a title and below a legend

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def styled(settings: Any, colours: Sequence[str]) -> AbstractContextManager[None]:
    """Draw under these settings of matplotlib, taking the colours in turn."""
    return matplotlib.rc_context(settings | {"axes.prop_cycle": cycler(color=colours)})


def log_label(value: float, _position: int | None = None) -> str:
    """0.01, 1 or 1000 as such, and further powers of ten as 10⁻⁶."""
    exponent = round(math.log10(value))
    if abs(exponent) <= 3 or not math.isclose(value, 10.0**exponent):
        return number(value)
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


class Panel:
    """A matplotlib figure with one `Axes`, `ax`, whose limits never change.

    Other keywords (`xlabel`, `title`, `xscale`, `aspect`, …) go to `ax.set`. Artists with a
    label are gathered in a legend beneath the axes, where it cannot cover data.
    """

    def __init__(
        self,
        *,
        xlim: tuple[float, float],
        ylim: tuple[float, float],
        height: float = 3.0,
        **settings: Any,
    ) -> None:
        self.figure = Figure(figsize=(WIDTH, height), dpi=DPI, layout="constrained", frameon=False)
        self.canvas = FigureCanvasAgg(self.figure)
        self.ax = self.figure.add_subplot()
        self.ax.set(**settings)
        self.ax.set(xlim=xlim, ylim=ylim)
        for axis in (self.ax.xaxis, self.ax.yaxis):
            if axis.get_scale() == "log":
                axis.set_major_formatter(FuncFormatter(log_label))
                axis.set_minor_locator(NullLocator())

    def use_few_ticks(self) -> None:
        """For data of any size, whose numbers may be long."""
        self.ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        self.ax.ticklabel_format(scilimits=(-3, 5))

    def close_backdrop(self) -> None:
        """Count whatever is drawn from now on as moving."""
        self._backdrop = set(self._artists())
        self._containers = len(self.ax.containers)
        self._limits = self.ax.axis()

    def lay_out(self) -> None:
        """Add the legend and fix the margins for good, while the opening frame is on show."""
        handles, labels = self.ax.get_legend_handles_labels()
        for rows in range(math.ceil(len(labels) / 4) or 1, len(labels) + 1):
            columns = math.ceil(len(labels) / rows)
            legend = self.figure.legend(handles, labels, loc="outside lower center", ncols=columns)
            if columns == 1 or legend.get_window_extent().width < 0.96 * self.figure.bbox.width:
                self._backdrop.add(legend)
                break
            legend.remove()
        if engine := self.figure.get_layout_engine():
            engine.execute(self.figure)
            if self.ax.get_aspect() != "auto":  # then one pass leaves labels at the very edge
                engine.execute(self.figure)
        self.figure.set_layout_engine("none")

    def margins(self) -> tuple[float, float, float]:
        """In inches: the labels above the axes, those below them, and the legend."""
        labelled, box = self.ax.get_tightbbox() or self.ax.bbox, self.ax.bbox
        legend = sum(legend.get_window_extent().height for legend in self.figure.legends)
        return (labelled.y1 - box.y1) / DPI, (box.y0 - labelled.y0) / DPI, legend / DPI

    def stack(self, above: float, axes: float, below: float, legend: float) -> None:
        """Give these heights, in inches, to the parts of the panel from top to bottom."""
        # More ticks might have longer numbers, for which the left margin has no room.
        self.ax.yaxis.set_major_locator(FixedLocator(self.ax.get_yticks().tolist()))
        box, foot = self.ax.get_position(original=True), legend + _PAD * (2 if legend else 0)
        height = _PAD + above + axes + below + _PAD + foot
        self.figure.set_figheight(height)
        self.ax.set_position((box.x0, (foot + _PAD + below) / height, box.width, axes / height))
        for each in self.figure.legends:
            each.set_loc("upper center")
            each.borderaxespad = 0
            each.set_bbox_to_anchor((0.5, (foot - _PAD) / height))

    def moving(self) -> list[Artist]:
        """The artists of the current frame, in drawing order."""
        if self.ax.axis() != self._limits:
            raise ValueError("a step changed the axis limits; they must stay still")
        added = [artist for artist in self._artists() if artist not in self._backdrop]
        return sorted(added, key=Artist.get_zorder)

    def clear(self) -> None:
        """Go back to the backdrop."""
        for artist in self.moving():
            artist.remove()
        del self.ax.containers[self._containers :]
        self.ax.set_prop_cycle(None)

    def _artists(self) -> list[Artist]:
        return [*self.figure.get_children(), *self.ax.get_children()]


def line_up(panels: Sequence[Panel]) -> None:
    """Give panels one height, and their axes one top and bottom, whatever their labels."""
    if len(panels) > 1:
        above, below, legend = map(max, zip(*(panel.margins() for panel in panels), strict=True))
        # Axes of a fixed shape cannot grow taller, so the others follow them.
        rigid = [panel for panel in panels if panel.ax.get_aspect() != "auto"]
        axes = min(panel.ax.bbox.height for panel in rigid or panels) / DPI
        for panel in panels:
            panel.stack(above, axes, below, legend)
