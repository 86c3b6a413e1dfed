"""The figure of the front page."""

import numpy as np

from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import BLUE, INK, ORANGE
from linbook.language import tr

HOURS = np.arange(1.0, 9.0)
MARKS = np.array([51.0, 47, 61, 56, 61, 75, 67, 78])
MARKS_PER_HOUR = 7  # on the page, so that a square looks square


@themed
def squares() -> Explorer:
    panel = Panel(xlim=(0, 9), ylim=(39, 85), xlabel=tr("hours of study"), ylabel=tr("mark"))
    panel.ax.set_aspect(1 / MARKS_PER_HOUR)

    def step(slope: float) -> Readout:
        def line(hours: np.ndarray) -> np.ndarray:
            return np.asarray(MARKS.mean() + slope * (hours - HOURS.mean()))

        errors = MARKS - line(HOURS)
        for x, y, error in zip(HOURS, MARKS, errors, strict=True):
            far = x - error / MARKS_PER_HOUR  # on the side away from the line
            corners = [x, far, far, x], [y, y, y - error, y - error]
            panel.ax.fill(*corners, color=ORANGE, alpha=0.3, linewidth=0.6)
        ends = np.array([0, 9])
        panel.ax.plot(ends, line(ends), color=BLUE, gid="line")
        panel.ax.plot(HOURS, MARKS, "o", color=INK, markersize=5, mew=0, gid="points")
        return {tr("sum of squared errors"): number(errors @ errors, 0)}

    slider = Slider("slope", tr("slope"), np.arange(0, 8.25, 0.25), start=2)
    description = tr(
        "Eight points and a line, with a square on each vertical gap between them. "
        "The squares' total area is least when the slope is 4."
    )
    return Explorer("front-squares", description, [panel], [slider], step)
