"""What the book's hand-typed numbers and its markup must keep to."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from nbformat import NotebookNode

from booktools.source.markup import MENTION, Block, block_of, headings, mentioned
from booktools.source.notebooks import cell_label, cells, output_text, title
from booktools.source.references import targets

# What a stored notebook has in the place of one of the book's figures, or of one from pyplot.
_FIGURE = re.compile(r"\[Run all cells to see the figure\.\]|<Figure size ")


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


def section_faults(page: str, notebook: NotebookNode) -> Iterator[str]:
    """A numbered section has its aims, and counts its exercises, each with a hint and solution."""
    if not (section := re.match(r"(\d+)-(\d+)-", page)):
        return
    blocks = [(b, cell) for cell in cells(notebook, "markdown") if (b := block_of(cell.source))]
    if not any(block.kind == "aims" for block, _ in blocks):
        yield "add a cell that opens with **Aims.**"
    exercises = [(block, cell) for block, cell in blocks if block.kind == "exercise"]
    for count, (block, cell) in enumerate(exercises, start=1):
        if block.number != (number := f"{section[1]}.{section[2]}.{count}"):
            yield f"number {cell_label(cell)} as Exercise {number}"
        if not cell.source.count("<summary>") == cell.source.count("</details>") == 2:
            yield f"{cell_label(cell)} needs a hint and a solution, each folded in <details>"


def markup_faults(notebook: NotebookNode, known: Collection[Block]) -> Iterator[str]:
    """Mentions that lead nowhere, and headings that a link in Jupyter cannot reach."""
    for cell in notebook.cells:
        for mention in MENTION.finditer(cell.source):
            if mentioned(mention) not in known:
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


def figure_faults(pages: Mapping[str, NotebookNode]) -> Iterator[str]:
    """Each English figure after the front page has a caption with the next number, and a mention.

    A section counts its own figures, and the appendices share one counter. So do the pages
    before the first section.
    """
    counts: Counter[str] = Counter()
    unnumbered = "0"
    for page, notebook in list(pages.items())[1:]:
        section = block_of(notebook.cells[0].source)
        if section and section.number:
            prefix, unnumbered = section.number, "A"
        else:
            prefix = unnumbered
        captions = {cell.id: block for block, cell in targets(notebook) if block.kind == "figure"}
        mentions = [mentioned(m) for cell in notebook.cells for m in MENTION.finditer(cell.source)]
        for cell in notebook.cells:
            where, caption = f"{page}: {cell_label(cell)}", captions.get(cell.id)
            is_shown = "remove-output" not in cell.metadata.get("tags", [])
            if cell.cell_type == "code" and is_shown and _FIGURE.search(output_text(cell)):
                counts[prefix] += 1
                number = f"{prefix}.{counts[prefix]}"
                if caption != Block("figure", number):
                    yield f"{where} shows a figure: open the next cell with **Figure {number}.**"
                elif mentions.count(caption) < 2:  # the caption's own heading is one
                    yield f"{page}: name Figure {number} in the prose"
            elif caption:
                yield f"{page}: put the caption of Figure {caption.number} straight after a figure"
