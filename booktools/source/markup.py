"""The book's conventions for plain Markdown, which reads the same in any notebook viewer.

A cell that opens with a bold heading such as `**Theorem 2.5 (the ridge solution).**` is one block.
Mentions such as "Theorem 2.5" or "Section 2.2" refer to it. The page adds boxes and links.
"""

import re
from dataclasses import dataclass
from functools import cache

from pybtex.database import parse_file

from booktools.source.editions import ROOT, chapters

BIBLIOGRAPHY = ROOT / "book/references.bib"

# The word that opens a block, in each edition, and the kind of block.
KINDS = {
    word: kind
    for kind, words in {
        "definition": ("Definition", "定義"),
        "theorem": ("Theorem", "定理"),
        "proposition": ("Proposition", "命題"),
        "lemma": ("Lemma", "補題"),
        "corollary": ("Corollary", "系"),
        "example": ("Example", "例"),
        "counterexample": ("Counterexample", "反例"),
        "algorithm": ("Algorithm", "アルゴリズム"),
        "proof": ("Proof", "証明"),
        "exercise": ("Exercise", "問題"),
        "figure": ("Figure", "図"),  # the block is its caption
        "try": ("Try it", "試してみよう"),
        "aims": ("Aims", "目標"),
    }.items()
    for word in words
}

_WORD = "|".join(KINDS)
# 2.5, 2.9a between two results, 2.2.1 for an exercise or a figure, 0.1 before Chapter 1,
# and A.1 in the appendix.
_NUMBER = rf"(?:{'|'.join(chapters())}|0|A)\.\d+(?:\.\d+|[a-z](?![a-z]))?"
_HEADING = re.compile(rf"\*\*(?P<word>{_WORD})(?: ?(?P<number>{_NUMBER}))?(?=[ .*（．。])")
MENTION = re.compile(
    rf"(?P<word>{_WORD}|Section) ?(?P<number>{_NUMBER})|(?P<section>{_NUMBER}) ?節"
)
SECTION_TITLE = re.compile(rf"\A# ({_NUMBER}) ")
# Where a mention gets no link: code, formulas, headings, bold type and other links.
LEFT_ALONE = re.compile(
    r"(?s:```.*?```|\$\$.*?\$\$)|(`+)[^`]+\1|\$[^$\n]+\$|^#.*|\*\*.+?\*\*"
    r"|\[(?P<words>[^\[\]]*)\]\((?P<address>[^)]*)\)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    kind: str
    number: str | None

    @property
    def is_result(self) -> bool:
        """Whether it is a numbered definition, result, example or algorithm."""
        return bool(self.number) and self.kind not in ("section", "exercise", "figure")

    @property
    def anchor(self) -> str | None:
        return self.number and f"{self.kind}-{self.number.replace('.', '-')}"


def block_of(source: str) -> Block | None:
    """The block that a Markdown cell is, or the section that it opens, if any."""
    if title := SECTION_TITLE.match(source):
        return Block("section", title[1])
    heading = _HEADING.match(source)
    return Block(KINDS[heading["word"]], heading["number"]) if heading else None


def mentioned(mention: re.Match[str]) -> Block:
    """The block that a match of `MENTION` refers to."""
    kind = KINDS.get(mention["word"], "section")
    return Block(kind, mention["number"] or mention["section"])


def fenced(source: str, language: str) -> list[str]:
    """The text of each fenced block in this language."""
    return re.findall(rf"^```{language}\n(.*?)^```", source, re.DOTALL | re.MULTILINE)


def headings(source: str) -> list[str]:
    """The text of each `##` heading in a Markdown cell."""
    return [found[0][3:] for found in LEFT_ALONE.finditer(source) if found[0].startswith("## ")]


@cache
def citation_patterns() -> dict[str, re.Pattern[str]]:
    """For each BibTeX key, what its citation looks like: "Hoerl and Kennard (1970)"."""
    patterns = {}
    for key, entry in parse_file(BIBLIOGRAPHY).entries.items():
        surname = re.escape(entry.persons["author"][0].last_names[0].strip("{}"))
        year = entry.fields["year"]
        patterns[key] = re.compile(rf"{surname}[^()（）\d;]{{0,45}}?(?:[(（]{year}[)）]|{year})")
    return patterns
