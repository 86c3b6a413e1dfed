"""Turn a page's mentions of results, sections and papers into links."""

from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from booktools.source.markup import citation_patterns
from booktools.source.references import block_addresses, references

_LEFT_ALONE = (
    nodes.FixedTextElement | nodes.literal | nodes.math | nodes.reference | nodes.title
    | nodes.strong | nodes.citation
)  # fmt: skip


class Linker:
    """Adds the links to the pages of one edition."""

    def __init__(self, edition: str) -> None:
        self.addresses = block_addresses(edition)
        self.citations = {
            pattern: f"references.html#cite-{key}" for key, pattern in citation_patterns().items()
        }

    def link(self, page: nodes.document) -> None:
        for text in list(page.findall(nodes.Text)):
            ancestors = text.parent, text.parent.parent
            if not any(isinstance(ancestor, _LEFT_ALONE) for ancestor in ancestors):
                text.parent.replace(text, list(self._split(text.astext())))

    def _split(self, text: str) -> Iterator[nodes.Node]:
        done = 0
        for (start, end), address in references(text, self.addresses, self.citations):
            if start >= done:
                yield nodes.Text(text[done:start])
                yield nodes.reference("", text[start:end], refuri=address, internal=True)
                done = end
        yield nodes.Text(text[done:])


def prepare_links(app: Sphinx) -> None:
    linker = Linker(app.config.language)
    app.connect("doctree-resolved", lambda _app, page, _docname: linker.link(page))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare_links)
