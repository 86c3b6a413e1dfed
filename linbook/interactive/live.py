"""A figure with a kernel behind it: ipywidgets controls over blitted pictures.

A fast drag queues no stale frames: the ipywidgets front end holds back a control's next value
until the kernel is done with the last, and then sends only the newest.
"""

from base64 import b64encode
from html import escape
from typing import Any
from uuid import uuid4

import ipywidgets as widgets

from linbook.interactive.controls import Choice, Control
from linbook.interactive.frames import Frames, Readout
from linbook.interactive.picture import png, theme_html

PLAY_INTERVAL_MS = 160
PANEL_PX = 370
TWO_PANELS_PX = 780  # four go two by two, even in a window with room for three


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


def _numbers_html(numbers: Readout) -> str:
    return " &emsp; ".join(
        f'<span style="white-space: nowrap">{escape(label)} <b>{escape(text)}</b></span>'
        for label, text in numbers.items()
    )


class LiveFigure:
    """The widgets for one display of a figure; `box` holds them all."""

    def __init__(self, figure: Frames) -> None:
        self.figure, self.name = figure, f"lb-{uuid4().hex}"
        self.backdrops = []
        with figure.theme():
            for panel in figure.panels:
                panel.clear()
                panel.canvas.draw()
                self.backdrops.append(panel.canvas.copy_from_bbox(panel.figure.bbox))
        layout = {"width": f"{PANEL_PX}px", "align_self": "flex-start"}
        self.images = [widgets.Image(format="png", layout=layout) for _ in figure.panels]
        # An Image widget has no text alternative, so an empty element carries it.
        described = f'<div role="img" aria-label="{escape(figure.description)}"></div>'
        unseen = widgets.HTML(described + theme_html(self.name))
        self.selectors = [_selector(control) for control in figure.controls]
        self.readout = widgets.HTML()
        pictures = widgets.Box([*self.images, unseen], layout={"flex_flow": "wrap"})
        pictures.add_class(self.name)
        if len(self.images) == 4:
            pictures.layout.max_width = f"{TWO_PANELS_PX}px"
        rows = map(_row, figure.controls, self.selectors)
        self.box = widgets.VBox([pictures, *rows, self.readout])
        for selector in self.selectors:
            selector.observe(self.update, "index")
        self.update()

    def update(self, _change: object = None) -> None:
        """Paint what moves over the stored backdrops."""
        with self.figure.theme():
            readout = self.figure.draw([selector.index for selector in self.selectors])
            layers = zip(self.figure.panels, self.backdrops, self.images, strict=True)
            for panel, backdrop, image in layers:
                panel.canvas.restore_region(backdrop)
                for artist in panel.moving():
                    panel.figure.draw_artist(artist)
                image.value = png(panel)
        self.readout.value = _numbers_html(readout)

    def bundle(self) -> dict[str, Any]:
        """The output that shows the widgets. ipywidgets 7, which Colab has, cannot give it."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
        return {"application/vnd.jupyter.widget-view+json": view}

    def still_html(self) -> str:
        """The present pictures, settings and numbers, in HTML that needs no kernel."""
        name = f"{self.name}-still"
        pictures = "".join(
            f'<img src="data:image/png;base64,{b64encode(image.value).decode()}" alt="" '
            f'width="{PANEL_PX}" style="background-color: white; vertical-align: top">'
            for image in self.images
        )
        chosen = zip(self.figure.controls, self.selectors, strict=True)
        settings = {control.label: control.texts[selector.index] for control, selector in chosen}
        return (
            f'<div class="{name}" role="img" aria-label="{escape(self.figure.description)}" '
            f'style="max-width: {TWO_PANELS_PX}px">{pictures}</div>{theme_html(name)}'
            f'<p class="mathjax_ignore">{_numbers_html(settings)} &emsp; {self.readout.value}</p>'
        )
