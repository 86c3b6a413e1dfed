"""The glossary's terms, their other names, and the very places where the book teaches them.

An entry ends by naming a section or a numbered block. The place is where that page emphasises
the term, or else the block itself, or else the term's first use in the section.
"""

import re
from dataclasses import dataclass
from functools import cache
from os.path import commonprefix

from nbformat import NotebookNode

from booktools.source.editions import EDITIONS
from booktools.source.markup import KINDS, MENTION, Block, block_of, mentioned
from booktools.source.notebooks import BOOK, cells, read
from booktools.source.references import block_addresses

_ENTRY = re.compile(r"(?m)^\*\*(?P<name>.+?)\*\*(?: ?[(（].+?[)）])?(?:\. |：)(?P<text>.+)")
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


def best_use(names: tuple[str, ...], source: str) -> tuple[float, int, int]:
    """How surely a cell teaches a term, from 0 to 1, and where the words start and end."""
    prose = _NOT_PROSE.sub(lambda hidden: "\0" * len(hidden[0]), source)
    uses = [(0.0, 0, 0)]
    for name in names:
        uses += [(_likeness(name, words[2]), *words.span()) for words in _EMPHASIS.finditer(prose)]
        if words := re.search(rf"(?<![a-z*]){re.escape(name)}", prose, re.IGNORECASE):
            uses.append((_MERELY_USED, *words.span()))
    return max(uses, key=lambda use: use[0])


def _can_teach(block: Block | None) -> bool:
    return not block or block.kind not in ("aims", "figure")


def _place(
    edition: str, page: str, mention: re.Match[str], names: tuple[str, ...], anchor: str
) -> Place:
    block = mentioned(mention)
    prose = [cell for cell in _prose(edition, page) if _can_teach(block_of(cell.source))]
    uses = {cell.id: best_use(names, cell.source)[0] for cell in prose}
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
    found, entries = [], list(map(_entries, EDITIONS))
    if len(entries[0]) != len(entries[-1]):
        raise ValueError(f"the glossaries have {len(entries[0])} and {len(entries[-1])} entries")
    for twins in zip(*entries, strict=True):
        own = dict(zip(EDITIONS, twins, strict=True))[edition]
        names = tuple(dict.fromkeys(name for entry in (own, *twins) for name in _names(entry)))
        anchor = "-".join(["term", *re.findall("[a-z0-9]+", twins[0]["name"].lower())])
        mentions = [m for m in MENTION.finditer(own["text"]) if mentioned(m) in pages]
        if not mentions:
            raise ValueError(
                f"{edition}/glossary: {names[0]} names no section or result of the book"
            )
        places = [_place(edition, pages[mentioned(m)], m, names, anchor) for m in mentions]
        found.append(Term(own["name"], names, anchor, tuple(places)))
    return found
