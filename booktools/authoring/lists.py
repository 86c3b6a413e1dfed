"""The lists that follow from the rest of the book: results, prerequisites and references."""

from collections.abc import Iterator, Mapping

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from pybtex.database import parse_file
from pybtex.style.formatting.plain import Style

from booktools.source.markup import BIBLIOGRAPHY, MENTION, Block, block_of, mentioned
from booktools.source.notebooks import LISTED, cells, generated_cell, title
from booktools.source.words import say

RESULT_LIST = "results"
Pages = Mapping[str, NotebookNode]


def _results(notebook: NotebookNode) -> dict[Block, str]:
    """The numbered definitions, results, examples and algorithms, with their headings."""
    return {
        block: cell.source.split("**")[1].removesuffix(".")
        for cell in cells(notebook, "markdown")
        if (block := block_of(cell.source)) and block.is_result
    }


def _number_and_name(notebook: NotebookNode) -> tuple[str | None, str]:
    section = block_of(notebook.cells[0].source)
    number = section.number if section else None
    return number, title(notebook).removeprefix(f"{number} ")


def result_list(edition: str, pages: Pages) -> Iterator[NotebookNode]:
    """A cell for each page that has numbered results."""
    for page, notebook in pages.items():
        if lines := [f"- {heading}" for heading in _results(notebook).values()]:
            number, name = _number_and_name(notebook)
            heading = say(edition, "Section {}: {}", number, name) if number else name
            yield new_markdown_cell("\n".join([f"## {heading}\n", *lines]), id=LISTED + page)


def prerequisites(edition: str, pages: Pages) -> NotebookNode:
    """A table of the sections, each with the earlier ones whose results it cites."""
    rows = [say(edition, "| section | needs |"), "|---|---|"]
    earlier: dict[str, dict[Block, str]] = {}
    for notebook in pages.values():
        number, name = _number_and_name(notebook)
        if number:
            prose = cells(notebook, "markdown")
            cited = {mentioned(m) for cell in prose for m in MENTION.finditer(cell.source)}
            needs = [say(edition, "Section {}", n) for n in earlier if cited & earlier[n].keys()]
            section = say(edition, "Section {}, {}", number, notebook.metadata.get("topic", name))
            rows.append(f"| {section} | {say(edition, ', ').join(needs) or say(edition, 'none')} |")
            earlier[number] = _results(notebook)
    return new_markdown_cell("\n".join(rows), id=f"{LISTED}prerequisites")


def bibliography() -> Iterator[NotebookNode]:
    for entry in Style().format_bibliography(parse_file(BIBLIOGRAPHY)):
        yield generated_cell(f"cite-{entry.key}", " ".join(entry.text.render_as("html").split()))
