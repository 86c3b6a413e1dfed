"""The frames of a figure: one for each setting of its controls."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import product
from typing import Any

from linbook.interactive.controls import MAX_FRAMES, Control
from linbook.interactive.panel import Panel, line_up
from linbook.interactive.theme import theme

Readout = Mapping[str, str]


@dataclass(frozen=True, repr=False)
class Frame:
    """One setting of a figure: its numbers, and its artists by their `gid`."""

    settings: Readout
    readout: Readout
    artists: Mapping[str, Any]

    def __getitem__(self, gid: str) -> Any:
        return self.artists[gid]

    def __repr__(self) -> str:
        shown = [*self.settings.items(), *self.readout.items()]
        return "; ".join(f"{label}: {text}" for label, text in shown)


class Frames:
    """Panels, the controls beneath them, and the step that draws one setting.

    What the panels hold at the start is the backdrop. `step` receives one keyword
    for each control, draws the rest on the panels' axes, and returns the numbers to show as
    {label: text}. Its artists are removed before the next step, so a frame depends on the
    settings alone. `name` is the figure's anchor on the page; `description` is its text
    alternative. Without controls it is a still figure. `mathtext` lets matplotlib typeset
    what the step writes between dollar signs.
    """

    def __init__(
        self,
        name: str,
        description: str,
        panels: Sequence[Panel],
        controls: Sequence[Control] = (),
        step: Callable[..., Readout] = dict,
        *,
        mathtext: bool = False,
    ) -> None:
        frames = math.prod(len(control.values) for control in controls)
        if frames > MAX_FRAMES:
            raise ValueError(f"the controls make {frames} frames: the limit is {MAX_FRAMES}")
        self.name, self.description, self._mathtext = name, description, mathtext
        self.panels, self.controls, self._step = tuple(panels), tuple(controls), step
        self.opening = tuple(control.start for control in controls)
        for panel in panels:
            panel.close_backdrop()
        with self.theme():
            self.draw(self.opening)
            for panel in panels:
                panel.lay_out()
            line_up(panels)

    def theme(self) -> AbstractContextManager[None]:
        """The settings to draw under: matplotlib makes tick labels only as it draws."""
        return theme(self._mathtext)

    def stops(self) -> Iterator[tuple[int, ...]]:
        """Every combination of stops, the last control running fastest."""
        return product(*(range(len(control.values)) for control in self.controls))

    def draw(self, indices: Sequence[int]) -> Readout:
        """Replace the moving artists by those for these stops, one index for each control."""
        for panel in self.panels:
            panel.clear()
        stops = zip(self.controls, indices, strict=True)
        return self._step(**{control.name: control.values[i] for control, i in stops})

    def at(self, **settings: Any) -> Frame:
        """The frame at the stops nearest to these settings; other controls keep their start."""
        names = [control.name for control in self.controls]
        for unknown in settings.keys() - names:
            raise ValueError(f"{self.name} has no control {unknown!r}; it has {names}")
        indices = [
            control.index(settings[control.name]) if control.name in settings else control.start
            for control in self.controls
        ]
        with self.theme():
            readout = self.draw(indices)
        artists = [artist for panel in self.panels for artist in panel.figure.findobj()]
        return Frame(
            {c.label: c.texts[i] for c, i in zip(self.controls, indices, strict=True)},
            readout,
            {gid: artist for artist in artists if (gid := artist.get_gid())},
        )
