"""Write the page that lists the numbered results: `python -m booktools.authoring.result_list`."""

import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from booktools.authoring.navigation import link
from booktools.authoring.sync import accept
from booktools.source.editions import EDITIONS, page_names
from booktools.source.markup import block_of
from booktools.source.notebooks import BOOK, cells, read

PAGE = "results"
_OPENING = {
    "en": "# List of results\n\n"
    "Every numbered definition, result, example and algorithm, in the order of the book.",
    "ja": "# 定理・定義の一覧\n\n"
    "番号の付いた定義、定理、命題、補題、系、例、アルゴリズムを、本書に現れる順に示す。",
}
_SECTION = {"en": r"Section \1: ", "ja": r"\1 節　"}


def _listing(edition: str) -> NotebookNode:
    listing = [new_markdown_cell(_OPENING[edition], id="opening")]
    for name in page_names(edition):
        path = BOOK / edition / f"{name}.ipynb"
        if name == PAGE or not path.exists():
            continue
        prose = [cell.source for cell in cells(read(path), "markdown")]
        lines = [
            f"- {source.split('**')[1].removesuffix('.')}"
            for source in prose
            if (block := block_of(source))
            and block.number
            and block.kind not in ("section", "exercise")
        ]
        if lines:
            title = re.sub(r"^([\d.]+) ", _SECTION[edition], prose[0].splitlines()[0][2:])
            listing.append(new_markdown_cell("\n".join([f"## {title}\n", *lines]), id=name))
    return new_notebook(cells=listing, metadata=read(BOOK / "en/index.ipynb").metadata)


def listings() -> dict[str, NotebookNode]:
    """The page of each edition, from the headings of the results as they stand."""
    pages = {edition: _listing(edition) for edition in EDITIONS}
    accept(pages["en"], pages["ja"], [cell.id for cell in pages["en"].cells])
    return pages


def write_listings() -> None:
    for edition, notebook in listings().items():
        nbformat.write(notebook, BOOK / edition / f"{PAGE}.ipynb")
    link([BOOK / edition / f"{PAGE}.ipynb" for edition in EDITIONS])


if __name__ == "__main__":
    write_listings()
