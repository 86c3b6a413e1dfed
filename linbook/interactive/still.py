"""What a saved notebook shows in place of a widget whose kernel is gone.

JupyterLab prefers a widget to all else in the same output, even when it can only say "model not
found". So the still is an output of its own, just before, and CSS shows one of the two.
"""

from collections.abc import Callable

from IPython.core.getipython import get_ipython
from IPython.display import display

from linbook.language import tr

_OUTPUT = ".jp-OutputArea-child"
_STILL = f"{_OUTPUT}:has(> * > .lb-still)"
_VIEW = "> * > .lm-Widget"
# An untrusted notebook loses this style, and shows the still above the widget's plain text.
_STYLE = (
    ".lb-still { display: none }"
    f"{_OUTPUT} .lb-still {{ display: block }}"
    f"{_STILL}:has(+ * {_VIEW}), {_STILL} + :not(:has({_VIEW})) {{ display: none }}"
)


def _asked_by_jupyterlab() -> bool:
    """It names the cell in its request. nbval and nbclient do not, so recordings stay text."""
    request = getattr(get_ipython(), "parent_header", {})
    return "cellId" in request.get("metadata", {})


def display_still(html: Callable[[], str], has_controls: bool = True) -> None:
    """Put out the stand-in for the widget that is displayed next."""
    if _asked_by_jupyterlab():
        advice = f"<p><em>{tr('Run all cells to use the controls.')}</em></p>"
        still = f'<div class="lb-still">{html()}{advice if has_controls else ""}</div>'
        display({"text/html": f"<style>{_STYLE}</style>{still}"}, raw=True)
