"""Find the mentions of results, sections and papers, and where each leads."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nbformat import NotebookNode

from booktools.source.markup import MENTION, Block, block_of, mentioned
from booktools.source.notebooks import notebook_paths, read


def targets(notebook: NotebookNode) -> Iterator[tuple[Block, NotebookNode]]:
    """Each section and numbered block, and the cell to show for it: a caption shows its figure."""
    for before, cell in pairwise([*notebook.cells[:1], *notebook.cells]):
        if cell.cell_type == "markdown" and (block := block_of(cell.source)) and block.number:
            is_caption = block.kind == "figure" and before.cell_type == "code"
            yield block, before if is_caption else cell


def block_addresses(edition: str) -> dict[Block, str]:
    """The address of each section and numbered block, from any page of the edition."""
    addresses = {}
    for path in notebook_paths(edition):
        for block, _ in targets(read(path)):
            anchor = "" if block.kind == "section" else f"#{block.anchor}"
            addresses[block] = f"{path.stem}.html{anchor}"
    return addresses


def references(
    text: str, blocks: dict[Block, str], citations: dict[re.Pattern[str], str]
) -> list[tuple[tuple[int, int], str]]:
    """The span and the address of each mention and citation in a text, in order."""
    found = [(m.span(), blocks.get(mentioned(m), "")) for m in MENTION.finditer(text)]
    for pattern, address in citations.items():
        found += [(m.span(), address) for m in pattern.finditer(text)]
    return sorted((span, address) for span, address in found if address)
