"""Carry the English cells over to a Japanese notebook, and mark its translations as current."""

from collections.abc import Collection
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from booktools.checks.translation import FINGERPRINT, JAPANESE, cell_fingerprint, with_setup


def _translations(japanese: NotebookNode) -> list[NotebookNode]:
    """The cells that may hold a translator's work. The other code is a copy of the English."""
    return [
        cell
        for cell in japanese.cells
        if cell.cell_type == "markdown"
        or JAPANESE.search(cell.source)
        or FINGERPRINT in cell.metadata
    ]


def carry_over(english: NotebookNode, japanese: NotebookNode) -> NotebookNode:
    """The English cells, in their order, with the translations that exist in their place."""
    translated = {cell.id: cell for cell in _translations(japanese)}
    merged = [deepcopy(translated.get(cell.id, cell)) for cell in english.cells]
    return new_notebook(cells=with_setup(merged), metadata=english.metadata)


def orphans(english: NotebookNode, japanese: NotebookNode) -> list[NotebookNode]:
    """Translations whose English cell is gone, and which `carry_over` would drop."""
    kept = {cell.id for cell in english.cells}
    return [cell for cell in _translations(japanese) if cell.id not in kept]


def accept(english: NotebookNode, japanese: NotebookNode, ids: Collection[str]) -> None:
    """Record that these cells now translate the English text as it stands."""
    originals = {cell.id: cell for cell in english.cells}
    twins = {cell.id: cell for cell in japanese.cells}
    for cell_id in ids:
        if cell_id not in originals or cell_id not in twins:
            raise ValueError(f"the two editions do not share a cell {cell_id}")
        twins[cell_id].metadata[FINGERPRINT] = cell_fingerprint(originals[cell_id])
