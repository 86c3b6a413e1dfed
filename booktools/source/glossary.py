"""The glossary's terms, their other names, and the very places where the book teaches them.

An entry ends by naming a section or a numbered block. The place is where that page emphasises
the term, or else the block itself, or else the term's first use in the section.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from os.path import commonprefix
from typing import Any

from nbformat import NotebookNode
from sphinx.application import Sphinx

from booktools.source.editions import EDITIONS
from booktools.source.markup import KINDS, MENTION, Block, block_of, mentioned
from booktools.source.notebooks import BOOK, cells, read
from booktools.source.references import block_addresses

_ENTRY = re.compile(r"^\*\*(?P<name>.+?)\*\* ?[(（].+?[)）](?:\. |：)(?P<text>.+)", re.MULTILINE)
_SYNONYM = re.compile(r"(?<= \*)[^*$]+(?=\*)|(?<=「)[^」]+")
_EMPHASIS = re.compile(r"(\*\*?)([^*\n]+)\1")
# Where no anchor may go: formulas, code, tags, links, headings, and the opening of a block.
_NOT_PROSE = re.compile(
    r"(?s:\$\$.*?\$\$|```.*?```)|\$.*?\$|`.*?`|<.*?>|\[.*?\]\(.*?\)|^#.*"
    rf"|^\*\*(?:{'|'.join(KINDS)}).*?\*\*",
    re.MULTILINE,
)
_STEM = 6  # letters that two forms of a word share
_MERELY_USED = 0.1


@dataclass(frozen=True)
class Place:
    mention: str  # as the entry has it: "Section 2.2"
    page: str
    cell: str
    anchor: str


@dataclass(frozen=True)
class Term:
    name: str
    names: tuple[str, ...]  # with its synonyms, in both editions
    entry: str  # its anchor in the glossary, the same in both editions
    places: tuple[Place, ...]  # the first is where it is introduced

    @property
    def page(self) -> str:
        return self.places[0].page

    @property
    def anchor(self) -> str:
        return self.places[0].anchor


@cache
def _prose(edition: str, page: str) -> list[NotebookNode]:
    return cells(read(BOOK / edition / f"{page}.ipynb"), "markdown")


def _entries(edition: str) -> list[re.Match[str]]:
    return [entry for cell in _prose(edition, "glossary") for entry in _ENTRY.finditer(cell.source)]


def _names(entry: re.Match[str]) -> list[str]:
    return re.split(", |、", entry["name"]) + _SYNONYM.findall(entry["text"])


def _likeness(name: str, words: str) -> float:
    """1 for the same words, over a half for "overfit" and "overfitting", and 0 for no kinship."""
    name, words = name.removesuffix("s").lower(), words.removesuffix("s").lower()
    shared = len(name) if name in words else len(commonprefix([name, words]))  # noqa: RUF071
    related = shared >= min(0.8 * len(name), _STEM)
    return 0.5 + 0.5 * shared / max(len(name), len(words)) if related else 0


def _best_use(names: tuple[str, ...], source: str) -> tuple[float, int, int]:
    """How surely a cell teaches a term, from 0 to 1, and where the words start and end."""
    prose = _NOT_PROSE.sub(lambda hidden: "\0" * len(hidden[0]), source)
    uses = [(0.0, 0, 0)]
    for name in names:
        uses += [(_likeness(name, words[2]), *words.span()) for words in _EMPHASIS.finditer(prose)]
        if words := re.search(rf"(?<![a-z*]){re.escape(name)}", prose, re.IGNORECASE):
            uses.append((_MERELY_USED, *words.span()))
    return max(uses, key=lambda use: use[0])


def _place(
    edition: str, page: str, mention: re.Match[str], names: tuple[str, ...], anchor: str
) -> Place:
    block = mentioned(mention)
    prose = [cell for cell in _prose(edition, page) if block_of(cell.source) != Block("aims", None)]
    uses = {cell.id: _best_use(names, cell.source)[0] for cell in prose}
    best = max(uses, key=uses.__getitem__)
    if block.kind != "section":
        own = next(cell for cell in prose if block_of(cell.source) == block)
        titled = names[0].lower() in own.source.split("**")[1].lower()
        if titled or uses[own.id] > _MERELY_USED or uses[best] < 1:
            return Place(mention[0], page, own.id, str(block.anchor))
    if not uses[best]:
        raise ValueError(f"{edition}/glossary: {mention[0]} does not use the term {names[0]}")
    return Place(mention[0], page, best, anchor)


@cache
def terms(edition: str) -> list[Term]:
    """The terms of one edition, in the glossary's order."""
    pages = {block: at.partition(".")[0] for block, at in block_addresses(edition).items()}
    found = []
    for twins in zip(*map(_entries, EDITIONS), strict=True):
        own = dict(zip(EDITIONS, twins, strict=True))[edition]
        names = tuple(dict.fromkeys(name for entry in (own, *twins) for name in _names(entry)))
        anchor = "-".join(["term", *re.findall("[a-z0-9]+", twins[0]["name"].lower())])
        places = [
            _place(edition, pages[mentioned(mention)], mention, names, anchor)
            for mention in MENTION.finditer(own["text"])
        ]
        found.append(Term(own["name"], names, anchor, tuple(places)))
    return found


def add_anchors(app: Sphinx, docname: str, source: list[str]) -> None:
    page, glossary = docname.rpartition("/")[2], terms(app.config.language)
    taught = [
        (place.cell, term)
        for term in glossary
        for place in term.places
        if (place.page, place.anchor) == (page, term.entry)
    ]
    if not taught:
        return
    notebook = json.loads(source[0])
    by_id = {cell["id"]: cell for cell in notebook["cells"]}
    for cell, term in dict.fromkeys(taught):
        text = "".join(by_id[cell]["source"])
        _, start, end = _best_use(term.names, text)
        anchored = f'<span class="lb-term" id="{term.entry}">{text[start:end]}</span>'
        by_id[cell]["source"] = text[:start] + anchored + text[end:]
    source[0] = json.dumps(notebook)


def link_entries(app: Sphinx, name: str, _template: str, page: Any, _tree: Any) -> None:
    """Let each entry's term, and each section that it names, lead to the place."""
    if not name.endswith("/glossary"):
        return
    remaining = iter(terms(app.config.language))

    def linked(entry: re.Match[str]) -> str:
        term, text = next(remaining), entry["text"]
        for place in term.places:
            text = text.replace(f'"{place.page}.html"', f'"{place.page}.html#{place.anchor}"')
        link = f'<a href="{term.page}.html#{term.anchor}">{entry["name"]}</a>'
        return f'<p id="{term.entry}">{link}{text}'

    page["body"] = re.sub("<p>(?P<name><strong>.*?</strong>)(?P<text>.*)", linked, page["body"])


def pages_with_terms(app: Sphinx, *_: Any) -> list[str]:
    """A change in the glossary moves anchors in pages that have not changed themselves."""
    edition = app.config.language
    anchors = {(place, term.names) for term in terms(edition) for place in term.places}
    moved = anchors ^ getattr(app.env, "linbook_terms", set())
    app.env.linbook_terms = anchors  # type: ignore[attr-defined]
    return list({f"book/{edition}/{place.page}" for place, _ in moved} & app.env.found_docs)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("env-get-outdated", pages_with_terms)
    app.connect("source-read", add_anchors, priority=600)  # after the blocks are recognised
    app.connect("html-page-context", link_entries)
    return {"parallel_read_safe": True}
