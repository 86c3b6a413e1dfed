"""Give the stored notebooks their links, contents and lists. `notebooks.read` takes them out."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from booktools.authoring.lists import RESULT_LIST, bibliography, prerequisites, result_list
from booktools.source.editions import contents, page_names
from booktools.source.installing import add_installing
from booktools.source.markup import LEFT_ALONE, citation_patterns, headings
from booktools.source.notebooks import (
    BOOK,
    GENERATED,
    cell_fingerprint,
    cells,
    generated_cell,
    read,
    title,
)
from booktools.source.references import references, targets
from booktools.source.words import say

SEAL = "generated"  # a generated cell's fingerprint of itself, by which typing in it shows


def _address(page: str, cell_id: str) -> str:
    return f"{page}.ipynb#cell-id={cell_id}"


class Edition:
    """The notebooks of one edition, which point to each other's cells."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.pages = {page: read(BOOK / name / f"{page}.ipynb") for page in page_names(name)}
        self.citations = {
            pattern: _address("references", f"{GENERATED}cite-{key}")
            for key, pattern in citation_patterns().items()
        }
        self.addresses = {
            block: _address(page, cell.id)
            for page, notebook in self.pages.items()
            for block, cell in targets(notebook)
        }

    def linked(self, page: str) -> NotebookNode:
        """A notebook as it should be stored."""
        notebook = deepcopy(self.pages[page])
        if page == RESULT_LIST:
            notebook.cells += result_list(self.name, self.pages)
        for place, cell in reversed(list(enumerate(notebook.cells, start=1))):
            if "prerequisites" in cell.metadata.get("tags", []):
                notebook.cells.insert(place, prerequisites(self.name, self.pages))
        for cell in cells(notebook, "markdown"):
            cell.source = self._with_links(cell.source)
        notebook.cells += self._for_jupyter(page)
        links = [
            f"[{heading}]({_address(page, cell.id)})"
            for cell in cells(notebook, "markdown")
            for heading in headings(cell.source)
        ]
        if links:
            here = say(self.name, "On this page")
            notebook.cells.insert(1, generated_cell("headings", f"**{here}** {' · '.join(links)}"))
        notebook.cells.insert(0, generated_cell("top", self._neighbours(page)))
        notebook.cells.append(generated_cell("bottom", self._neighbours(page)))
        add_installing(notebook, self.name)
        for cell in notebook.cells:
            if cell.id.startswith(GENERATED):
                cell.metadata[SEAL] = cell_fingerprint(cell)
        return notebook

    def _for_jupyter(self, page: str) -> Iterator[NotebookNode]:
        """In place of what the site makes for itself."""
        if page == next(iter(self.pages)):
            yield generated_cell("contents", "\n".join(self._contents()))
        elif page == "references":
            yield from bibliography()
        elif page == "api":
            advice = say(
                self.name,
                "The entries are on this page of the built book. In a notebook, "
                "`help(lb.ridge)` shows one, and `lb.__all__` lists the names.",
            )
            yield generated_cell("help", advice)

    def _with_links(self, text: str) -> str:
        taken = [m.span() for m in LEFT_ALONE.finditer(text)]
        parts, done = [], 0
        for (start, end), address in references(text, self.addresses, self.citations):
            if start >= done and not any(a < end and start < b for a, b in taken):
                parts += [text[done:start], f"[{text[start:end]}]({address})"]
                done = end
        return "".join(parts) + text[done:]

    def _link_to(self, page: str) -> str:
        return f"[{title(self.pages[page])}]({_address(page, f'{GENERATED}top')})"

    def _neighbours(self, page: str) -> str:
        order = list(self.pages)
        place = order.index(page)
        before = [f"← {self._link_to(other)}" for other in order[:place][-1:]]
        after = [f"{self._link_to(other)} →" for other in order[place + 1 :][:1]]
        middle = f"[{say(self.name, 'Contents')}]({_address(order[0], f'{GENERATED}contents')})"
        return " · ".join([*before, middle, *after])

    def _contents(self) -> Iterator[str]:
        yield f"## {say(self.name, 'Contents')}"
        for part in contents(self.name)["parts"]:
            yield f"\n**{part['caption']}**\n"
            yield from (f"- {self._link_to(Path(page['file']).stem)}" for page in part["chapters"])
