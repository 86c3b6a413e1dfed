"""What the book's hand-typed numbers and its markup must keep to."""

import ast
import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from nbformat import NotebookNode

from booktools.source.markup import MENTION, Block, headings, mentioned
from booktools.source.notebooks import cell_label, cells, title


def syntax_faults(notebook: NotebookNode) -> Iterator[str]:
    """The page and the other checks read code as plain Python, without IPython's magics."""
    for cell in cells(notebook, "code"):
        try:
            ast.parse(cell.source)
        except SyntaxError as error:
            yield f"{cell_label(cell)} is not plain Python: {error.msg} in line {error.lineno}"


def name_faults(page: str, notebook: NotebookNode) -> Iterator[str]:
    """The chapters are known by the names of their pages."""
    number = re.match(r"(\d+)\.(\d+) ", title(notebook))
    if number and not page.startswith(start := f"{number[1]}-{number[2]}-"):
        yield f"the title has the number {number[0].strip()}, so the file's name must begin {start}"


def markup_faults(notebook: NotebookNode, targets: Collection[Block]) -> Iterator[str]:
    """Mentions that lead nowhere, and headings that a link in Jupyter cannot reach."""
    for cell in notebook.cells:
        for mention in MENTION.finditer(cell.source):
            if mentioned(mention) not in targets:
                yield f"{cell_label(cell)} mentions {mention[0]}, which the book does not have"
    for cell in cells(notebook, "markdown"):
        for heading in headings(cell.source):
            if not cell.source.startswith(f"## {heading}"):
                yield f"{cell_label(cell)} has the heading {heading!r} inside: split the cell there"


def numbering_faults(blocks: list[Block]) -> Iterator[str]:
    """One counter runs through a chapter's results, with letters for those put between two."""
    numbers = [b.number for b in blocks if b.number and b.is_result]
    for before, number in pairwise(["0.0", *numbers]):
        chapter = number.partition(".")[0]
        allowed = [f"{chapter}.1"]
        if last := re.fullmatch(rf"{chapter}\.(\d+)([a-z]?)", before):
            letter = chr(ord(last[2]) + 1) if last[2] else "a"
            allowed = [f"{chapter}.{int(last[1]) + 1}", f"{chapter}.{last[1]}{letter}"]
        if number not in allowed:
            yield f"result {number} follows {before}: number it {' or '.join(allowed)}"
