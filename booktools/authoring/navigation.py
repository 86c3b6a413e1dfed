"""Give the stored notebooks contents and links for Jupyter. `notebooks.read` takes them out."""

import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from booktools.source.editions import EDITIONS, TOCS, page_names
from booktools.source.installing import add_installing
from booktools.source.markup import block_of
from booktools.source.notebooks import (
    CONTINUED,
    GENERATED,
    cells,
    generated_cell,
    notebook_paths,
    read,
)
from booktools.source.reference_pages import CELLS
from booktools.source.references import citation_patterns, references

_WORDS = {
    "en": {"contents": "Contents", "here": "On this page"},
    "ja": {"contents": "目次", "here": "このページの内容"},
}
_HEADING = re.compile(r"^## (.+)", re.MULTILINE)
# Code, formulas, headings, bold type and links, as on the page.
_LEFT_ALONE = re.compile(
    r"(?s:```.*?```|\$\$.*?\$\$)|(`+)[^`]+\1|\$[^$\n]+\$|^#.*|\*\*.+?\*\*|\[[^\[\]]*\]\([^)]*\)",
    re.MULTILINE,
)


def _address(page: str, cell_id: str) -> str:
    return f"{page}.ipynb#cell-id={cell_id}"


def _split_at_headings(cell: NotebookNode) -> Iterator[NotebookNode]:
    """A cell is all that JupyterLab can find in any language, and before it has drawn it."""
    rest: list[str] = []
    if cell.cell_type == "markdown":
        cell.source, *rest = re.split(r"\n\n(?=## )", cell.source)
    yield cell
    for count, text in enumerate(rest, start=1):
        yield new_markdown_cell(text, id=f"{CONTINUED}{cell.id}-{count}")


class Edition:
    """The notebooks of one edition, which point to each other's cells."""

    def __init__(self, name: str) -> None:
        self.name, self.words = name, _WORDS[name]
        written = {path.stem: read(path) for path in notebook_paths(name)}
        self.pages = {page: written[page] for page in page_names(name) if page in written}
        self.citations = {
            pattern: _address("references", f"{GENERATED}cite-{key}")
            for key, pattern in citation_patterns().items()
        }
        self.addresses = {
            block: _address(page, cell.id)
            for page, notebook in self.pages.items()
            for cell in cells(notebook, "markdown")
            if (block := block_of(cell.source)) and block.number
        }

    def linked(self, page: str) -> NotebookNode:
        """A notebook as it should be stored."""
        notebook = deepcopy(self.pages[page])
        if page in CELLS:
            notebook.cells += CELLS[page]()
        for cell in cells(notebook, "markdown"):
            if page != "references":  # whose entries would cite themselves
                cell.source = self._with_links(cell.source)
        if page == next(iter(self.pages)):
            notebook.cells.append(generated_cell("contents", "\n".join(self._contents())))
        notebook.cells = [part for cell in notebook.cells for part in _split_at_headings(cell)]
        headings = [
            f"[{heading}]({_address(page, cell.id)})"
            for cell in cells(notebook, "markdown")
            for heading in _HEADING.findall(cell.source)
        ]
        if headings:
            here = f"**{self.words['here']}** {' · '.join(headings)}"
            notebook.cells.insert(1, generated_cell("headings", here))
        notebook.cells.insert(0, generated_cell("top", self._neighbours(page)))
        notebook.cells.append(generated_cell("bottom", self._neighbours(page)))
        add_installing(notebook, self.name)
        return notebook

    def _with_links(self, text: str) -> str:
        taken = [m.span() for m in _LEFT_ALONE.finditer(text)]
        parts, done = [], 0
        for (start, end), address in references(text, self.addresses, self.citations):
            if start >= done and not any(a < end and start < b for a, b in taken):
                parts += [text[done:start], f"[{text[start:end]}]({address})"]
                done = end
        return "".join(parts) + text[done:]

    def _link_to(self, page: str) -> str:
        title = self.pages[page].cells[0].source.splitlines()[0].removeprefix("# ")
        return f"[{title}]({_address(page, f'{GENERATED}top')})"

    def _neighbours(self, page: str) -> str:
        order = list(self.pages)
        place = order.index(page)
        before = [f"← {self._link_to(other)}" for other in order[:place][-1:]]
        after = [f"{self._link_to(other)} →" for other in order[place + 1 :][:1]]
        contents = f"[{self.words['contents']}]({_address(order[0], f'{GENERATED}contents')})"
        return " · ".join([*before, contents, *after])

    def _contents(self) -> Iterator[str]:
        yield f"## {self.words['contents']}"
        for part in yaml.safe_load(TOCS[self.name].read_text(encoding="utf-8"))["parts"]:
            yield f"\n**{part['caption']}**\n"
            pages = (Path(chapter["file"]).name for chapter in part["chapters"])
            yield from (f"- {self._link_to(page)}" for page in pages if page in self.pages)


def link(notebooks: list[Path]) -> None:
    """Renew what is generated in these notebooks, or in all, without running them."""
    editions = {name: Edition(name) for name in EDITIONS}
    for path in notebooks or notebook_paths():
        edition = editions[path.resolve().parent.name]
        if path.stem not in edition.pages:
            raise SystemExit(f"{path}: list it in {TOCS[edition.name].name} first.")
        nbformat.write(edition.linked(path.stem), path)
