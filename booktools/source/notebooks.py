"""Where the pages are, and which part of a stored notebook is its author's."""

import hashlib
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, upgrade

from booktools.source.editions import EDITIONS, ROOT
from booktools.source.markup import LEFT_ALONE, MENTION, citation_patterns

BOOK = ROOT / "book"

# How the id of a generated cell begins. Most serve only in Jupyter; the site shows the lists too.
GENERATED = "generated-"
LISTED = f"{GENERATED}list-"


def notebook_paths(edition: str | None = None) -> list[Path]:
    """The notebooks of one edition, or of all."""
    editions = [edition] if edition else EDITIONS
    return sorted(path for name in editions for path in BOOK.glob(f"{name}/*.ipynb"))


def read_stored(path: Path) -> NotebookNode:
    """A notebook as Jupyter shows it."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (OSError, ValueError) as error:
        raise SystemExit(f"{path} cannot be read: {error}") from None
    return notebook if notebook.nbformat_minor >= 5 else upgrade(notebook)  # which gives cells ids


def read(path: Path) -> NotebookNode:
    """A notebook as its author wrote it."""
    return as_written(read_stored(path))


def as_written(notebook: NotebookNode, keep: tuple[str, ...] = ()) -> NotebookNode:
    """Take out the generated links, and the generated cells unless their ids begin as in `keep`."""
    notebook.cells = [
        c for c in notebook.cells if c.id.startswith(keep) or not c.id.startswith(GENERATED)
    ]
    for cell in cells(notebook, "markdown"):
        if "#cell-id=" in cell.source:
            cell.source = LEFT_ALONE.sub(_without_generated_link, cell.source)
    return notebook


def as_shown(notebook: NotebookNode, page: str) -> NotebookNode:
    """A notebook for the site, where cells have no address: a link to one leads to its page."""

    def to_page(found: re.Match[str]) -> str:
        file, to_cell, _ = (found["address"] or "").partition("#cell-id=")
        return f"[{found['words']}]({file or f'{page}.ipynb'})" if to_cell else found[0]

    for cell in cells(as_written(notebook, keep=(LISTED,)), "markdown"):
        cell.source = LEFT_ALONE.sub(to_page, cell.source)
    return notebook


def is_generated_link(found: re.Match[str]) -> bool:
    """Whether a match of `LEFT_ALONE` links a mention or a citation, and no more, to a cell."""
    patterns = MENTION, *citation_patterns().values()
    is_to_cell = re.fullmatch(r"[\w.-]*#cell-id=[\w-]+", found["address"] or "")
    return bool(is_to_cell) and any(pattern.fullmatch(found["words"]) for pattern in patterns)


def _without_generated_link(found: re.Match[str]) -> str:
    return found["words"] if is_generated_link(found) else found[0]


def generated_cell(name: str, text: str) -> NotebookNode:
    return new_markdown_cell(text, id=GENERATED + name)


def cell_fingerprint(cell: NotebookNode) -> str:
    """Stored with translations and with readers' edits, so the formula must not change."""
    return hashlib.sha256(cell.source.encode()).hexdigest()[:12]


def cells(notebook: NotebookNode, kind: str) -> list[NotebookNode]:
    """The cells of one kind: "markdown" or "code"."""
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].removeprefix("# ")


def output_text(cell: NotebookNode) -> str:
    """Everything that a code cell printed or showed as plain text."""
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
    )


def label(path: Path) -> str:
    """A page's name in messages: en/2-2-ridge."""
    return f"{path.parent.name}/{path.stem}"


def cell_label(cell: NotebookNode) -> str:
    """A cell's name in messages, with its first words, since Jupyter does not show ids."""
    return f"cell {cell.id} ({cell.source[:40]!r})"
