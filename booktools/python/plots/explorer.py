"""Stands in for `linbook.interactive.explorer`: every frame goes to the page at once."""

from typing import Any

from booktools.python.drawing import Picture
from booktools.python.plots.scene import MAX_POINTS
from linbook.interactive.frames import Frames

MAX_POINTS_IN_ALL = 400_000


class Explorer(Frames, Picture):
    def scene(self) -> dict[str, Any]:
        panels: Any = self.panels
        stops, frames = list(self.stops()), []
        budget = min(MAX_POINTS, MAX_POINTS_IN_ALL // len(stops)) // len(panels)
        for indices in stops:
            with self.theme():
                readout = list(self.draw(indices).items())
            drawn = [panel.ax._panel(budget) | {"place": k} for k, panel in enumerate(panels)]
            frames.append({"panels": drawn, "readout": readout})
        rows, columns = (len(panels) + 1) // 2, min(len(panels), 2)
        return {
            "size": [3.4 + 2.2 * columns, rows * (panels[0].height + (columns == 1))],
            "shape": [rows, columns],
            "description": self.description,
            "controls": [
                {"label": c.label, "texts": c.texts, "start": c.start} for c in self.controls
            ],
            "frames": frames,
        }
