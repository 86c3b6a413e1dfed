"""Carry the English cells over to a Japanese notebook, and mark its translations as current.

A copied cell stores the fingerprint of its text. While the two agree nobody has typed in it, and
only such a cell is ever replaced or dropped.
"""

from collections.abc import Collection
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from booktools.checks.translation import FINGERPRINT, with_setup
from booktools.source.notebooks import cell_fingerprint

_COPIES = "copies"


def _is_copy(cell: NotebookNode) -> bool:
    return cell.metadata.get(_COPIES) == cell_fingerprint(cell)


def _carried(original: NotebookNode, twin: NotebookNode | None) -> NotebookNode:
    if twin is None or _is_copy(twin) or twin.source == original.source:
        copy = deepcopy(original)
        copy.metadata[_COPIES] = cell_fingerprint(original)
        if twin and (twin.source, twin.cell_type) == (copy.source, copy.cell_type):
            copy.update({key: twin[key] for key in ("outputs", "execution_count") if key in twin})
            if FINGERPRINT in twin.metadata:
                copy.metadata[FINGERPRINT] = twin.metadata[FINGERPRINT]
        return copy
    twin = deepcopy(twin)
    if _COPIES in twin.metadata:  # what was typed over a copy translates the text that was copied
        twin.metadata[FINGERPRINT] = twin.metadata.pop(_COPIES)
    return twin


def carry_over(english: NotebookNode, japanese: NotebookNode) -> NotebookNode:
    """The English cells in their order, with the translations that exist in their place.

    A translation whose English cell is gone stays behind the cell that it followed.
    """
    twins = {cell.id: cell for cell in japanese.cells}
    merged = [_carried(cell, twins.get(cell.id)) for cell in with_setup(english.cells)]
    place = 0
    for cell in japanese.cells:
        ids = [kept.id for kept in merged]
        if cell.id in ids:
            place = ids.index(cell.id) + 1
        elif not _is_copy(cell):
            merged.insert(place, cell)
            place += 1
    return new_notebook(cells=merged, metadata=japanese.metadata or english.metadata)


def accept(english: NotebookNode, japanese: NotebookNode, ids: Collection[str]) -> None:
    """Record that these cells now translate the English text as it stands."""
    originals = {cell.id: cell for cell in english.cells}
    twins = {cell.id: cell for cell in japanese.cells}
    for cell_id in ids:
        if cell_id not in originals or cell_id not in twins:
            raise SystemExit(f"The two editions do not share a cell {cell_id}.")
        twin = twins[cell_id]
        twin.metadata[FINGERPRINT] = cell_fingerprint(originals[cell_id])
        if not _is_copy(twin):
            twin.metadata.pop(_COPIES, None)
