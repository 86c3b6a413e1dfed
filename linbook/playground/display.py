"""One markup, style sheet and ES module, shown as plain HTML or as a notebook widget."""

import re
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from linbook.interactive.controls import number
from linbook.interactive.explorer import is_static
from linbook.interactive.still import display_still
from linbook.language import tr
from linbook.playground import scene
from linbook.playground.markup import playground_html

_STATIC = files("linbook.playground") / "static"
_MODULE = (_STATIC / "playground.js").read_text(encoding="utf-8")


def _style() -> str:
    sheet = (_STATIC / "playground.css").read_text(encoding="utf-8")
    return re.sub(r"/\*.*?\*/", "", sheet, flags=re.DOTALL)


def _still_html(markup: str) -> str:
    """Hidden unless its style survives: an untrusted notebook would keep only stray words."""
    return (
        f"<style>{_style()} .pg-still {{ display: block !important }}</style>"
        f'<div class="pg-still" style="display: none">{markup}</div>'
    )


class _Widget(anywidget.AnyWidget):
    _esm = _MODULE
    _css = _style()
    markup = traitlets.Unicode().tag(sync=True)


class Playground:
    """The playground as a cell's output. Each display of it has a state of its own."""

    def __init__(self, name: str) -> None:
        self.name = name

    def html(self) -> str:
        """A fragment for a page. The module is inline, as none can be loaded from file://."""
        return (
            f"<style>{_style()}</style>{playground_html(self.name)}"
            f'<script type="module">{_MODULE}</script>'
        )

    def __repr__(self) -> str:
        # This line is what a saved notebook stores, so nbval confirms the opening numbers.
        first = scene.opening()
        shown = {slider.label: slider.texts[slider.start] for slider in scene.sliders()}
        shown[tr("loss")] = number(first.loss, 4)
        numbers = "; ".join(f"{label}: {text}" for label, text in shown.items())
        return f"{tr('[Run all cells to see the figure.]')} {numbers}"

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if is_static():
            return {"text/html": self.html(), "text/plain": repr(self)}, {}
        widget: Any = _Widget(markup=playground_html(anchor=None))
        display_still(lambda: _still_html(widget.markup))
        bundle, metadata = widget._repr_mimebundle_()  # Colab finds its widget manager in these
        return {**bundle, "text/plain": repr(self)}, metadata


def playground(name: str = "softmax-playground") -> Playground:
    """Softmax regression by gradient descent, on three classes of points that the reader places.

    `name` is its anchor on the page and its key in a link, as in
    ``?softmax-playground.preset=apart&softmax-playground.rate=1&softmax-playground.lam=0.1``.
    """
    return Playground(name)
