"""A figure with its controls, defined once for the notebook and for the page."""

import os
from typing import Any

from linbook.interactive.frames import Frames
from linbook.interactive.live import LiveFigure
from linbook.interactive.page import figure_html
from linbook.interactive.still import display_still
from linbook.language import tr

# The book build sets this variable for its kernels: their output must work without them.
STATIC_VARIABLE = "LINBOOK_STATIC"


def is_static() -> bool:
    """Whether output is bound for a page that has no kernel behind it."""
    return os.environ.get(STATIC_VARIABLE) == "1"


class Explorer(Frames):
    """`Frames` that show themselves: as widgets with a kernel, and as HTML in the book build."""

    def __repr__(self) -> str:
        # This line is what a saved notebook stores, so nbval confirms the opening numbers.
        return f"{tr('[Run all cells to see the figure.]')} {self.at()!r}".rstrip()

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        if is_static():
            return {"text/html": figure_html(self), "text/plain": repr(self)}
        live = LiveFigure(self)
        display_still(live.still_html, has_controls=bool(self.controls))
        return {**live.bundle(), "text/plain": repr(self)}
