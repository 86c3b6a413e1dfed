"""Handles: the points and lines that a reader drags on the page, to move a slider.

A slider names its handles by `gid`. Each frame records where they lie, and a drag picks the frame
in which the handle is nearest to the pointer. Two sliders that name one handle move together.
"""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.lines import Line2D

from linbook.interactive.controls import Slider
from linbook.interactive.frames import Frames
from linbook.interactive.panel import Panel


@dataclass(frozen=True)
class Handle:
    """`panel` and `controls` count from 0; `places` has one entry for each frame."""

    gid: str
    panel: int
    controls: list[int]
    places: list[list[float]] = field(default_factory=list)

    def record(self, figure: Frames) -> None:
        """Note its first and last points in the frame on show, in points from the top left."""
        panel = figure.panels[self.panel]
        if (line := _line(panel, self.gid)) is None:
            raise ValueError(f"the handle {self.gid!r} must be drawn in every frame")
        ends = line.get_transform().transform(np.asarray(line.get_xydata())[[0, -1]])
        ends = (ends * [1, -1] + [0, panel.figure.bbox.height]) * 72 / panel.figure.dpi
        self.places.append(ends.round(1).ravel().tolist())


def _line(panel: Panel, gid: str) -> Line2D | None:
    lines = (artist for artist in panel.moving() if isinstance(artist, Line2D))
    return next((line for line in lines if line.get_gid() == gid), None)


def find_handles(figure: Frames) -> list[Handle]:
    """Those of the frame on show. One `gid` may serve in several panels."""
    moved: dict[str, list[int]] = {}
    for c, control in enumerate(figure.controls):
        for gid in control.handles if isinstance(control, Slider) else ():
            moved.setdefault(gid, []).append(c)
    handles = []
    for gid, controls in moved.items():
        panels = [p for p, panel in enumerate(figure.panels) if _line(panel, gid)]
        if not panels:
            raise ValueError(f"the step draws no point or line with gid={gid!r}, for a handle")
        handles += [Handle(gid, p, controls) for p in panels]
    return handles
