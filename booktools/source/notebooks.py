"""Where the pages are, and how they are read and stored."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

ROOT = Path(__file__).resolve().parents[2]
BOOK = ROOT / "book"

# What `navigation` adds to a notebook: cells with such an id, and links to cells.
GENERATED = "generated-"
_GENERATED_LINK = re.compile(r"\[([^\[\]]*)\]\([\w.-]*#cell-id=[\w-]+\)")
CONTINUED = "continued-"  # the id of a part of a cell that it has split at a heading


def notebook_paths(edition: str = "*") -> list[Path]:
    """The notebooks of one edition, or of all."""
    return sorted(BOOK.glob(f"{edition}/*.ipynb"))


def read_stored(path: Path) -> NotebookNode:
    """A notebook as Jupyter shows it."""
    return nbformat.read(path, as_version=4)


def read(path: Path) -> NotebookNode:
    """A notebook as its author wrote it."""
    return as_written(read_stored(path))


def as_written(notebook: NotebookNode) -> NotebookNode:
    """Take the generated cells and links out of a notebook, and join the cells that were split."""
    written: list[NotebookNode] = []
    for cell in notebook.cells:
        if cell.id.startswith(CONTINUED):
            written[-1].source += f"\n\n{cell.source}"
        elif not cell.id.startswith(GENERATED):
            written.append(cell)
    notebook.cells = written
    for cell in cells(notebook, "markdown"):
        cell.source = _GENERATED_LINK.sub(r"\1", cell.source)
    return notebook


def generated_cell(name: str, text: str) -> NotebookNode:
    return new_markdown_cell(text, id=GENERATED + name)


def cells(notebook: NotebookNode, kind: str) -> list[NotebookNode]:
    """The cells of one kind: "markdown" or "code"."""
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def output_text(cell: NotebookNode) -> str:
    """Everything that a code cell printed or showed as plain text."""
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
    )


def label(path: Path) -> str:
    """A page's name in messages: en/2-2-ridge."""
    return f"{path.parent.name}/{path.stem}"
