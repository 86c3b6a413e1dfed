"""Keep the numbers of a solution out of sight in a notebook until the reader unfolds them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape

from linbook.language import tr


class Folded(io.StringIO):
    """Text that a notebook shows folded."""

    def __repr__(self) -> str:
        return self.getvalue().rstrip()

    def _repr_html_(self) -> str:
        summary = tr("The numbers of the solution")
        return f"<details><summary>{summary}</summary><pre>{escape(repr(self))}</pre></details>"


@contextmanager
def folded() -> Iterator[Folded]:
    """Collect what the `with` block prints, for the cell to show on its last line."""
    with redirect_stdout(Folded()) as printed:
        yield printed
