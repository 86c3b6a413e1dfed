"""A figure with a kernel behind it: ipywidgets controls over blitted pictures.

A fast drag queues no stale frames: the ipywidgets front end holds back a control's next value
until the kernel is done with the last, and then sends only the newest.
"""

import io
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from PIL import Image

from linbook.interactive.controls import Choice, Control
from linbook.interactive.frames import Frames
from linbook.interactive.panel import Panel
from linbook.interactive.theme import themed

PLAY_INTERVAL_MS = 160


def jpeg(panel: Panel) -> bytes:
    """The panel's canvas as it stands. Encoding it as PNG would take longer than drawing it."""
    buffer = io.BytesIO()
    picture = Image.fromarray(np.asarray(panel.canvas.buffer_rgba())).convert("RGB")
    picture.save(buffer, "jpeg", quality=94, subsampling=0)
    return buffer.getvalue()


def _selector(control: Control) -> Any:
    options = [(text, index) for index, text in enumerate(control.texts)]
    common = {"options": options, "value": control.start, "description": control.label}
    style = {"description_width": "initial"}
    if isinstance(control, Choice):
        return widgets.ToggleButtons(**common, style={**style, "button_width": "auto"})
    return widgets.SelectionSlider(**common, style=style, layout={"width": "min(100%, 34em)"})


def _row(control: Control, selector: Any) -> Any:
    if isinstance(control, Choice) or not control.play:
        return selector
    last = len(control.values) - 1
    play = widgets.Play(control.start, max=last, interval=PLAY_INTERVAL_MS, show_repeat=False)
    widgets.jslink((selector, "index"), (play, "value"))
    return widgets.HBox([play, selector])


class LiveFigure:
    """The widgets for one display of a figure; `box` holds them all."""

    @themed
    def __init__(self, figure: Frames) -> None:
        self.figure = figure
        self.backdrops = []
        for panel in figure.panels:
            panel.clear()
            panel.canvas.draw()
            self.backdrops.append(panel.canvas.copy_from_bbox(panel.figure.bbox))
        self.images = [
            widgets.Image(format="jpeg", layout={"width": "370px", "align_self": "flex-start"})
            for _ in figure.panels
        ]
        # An Image widget has no text alternative, so an empty element carries it.
        described = widgets.HTML(f'<div role="img" aria-label="{escape(figure.description)}">')
        self.selectors = [_selector(control) for control in figure.controls]
        self.readout = widgets.HTML()
        pictures = widgets.Box([*self.images, described], layout={"flex_flow": "wrap"})
        if len(self.images) == 4:  # two by two, even in a window with room for three
            pictures.layout.max_width = "780px"
        rows = map(_row, figure.controls, self.selectors)
        self.box = widgets.VBox([pictures, *rows, self.readout])
        for selector in self.selectors:
            selector.observe(self.update, "index")
        self.update()

    @themed
    def update(self, _change: object = None) -> None:
        """Paint what moves over the stored backdrops."""
        readout = self.figure.draw([selector.index for selector in self.selectors])
        layers = zip(self.figure.panels, self.backdrops, self.images, strict=True)
        for panel, backdrop, image in layers:
            panel.canvas.restore_region(backdrop)
            for artist in panel.moving():
                panel.figure.draw_artist(artist)
            image.value = jpeg(panel)
        self.readout.value = " &emsp; ".join(
            f'<span style="white-space: nowrap">{escape(label)} <b>{escape(text)}</b></span>'
            for label, text in readout.items()
        )
