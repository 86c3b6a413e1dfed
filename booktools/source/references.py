"""Find the mentions of results, sections and papers, and where each leads."""

import re

from pybtex.database import parse_file

from booktools.source.markup import MENTION, Block, block_of, mentioned
from booktools.source.notebooks import BOOK, cells, notebook_paths, read

BIBLIOGRAPHY = BOOK / "references.bib"


def block_addresses(edition: str) -> dict[Block, str]:
    """The address of each section and numbered block, from any page of the edition."""
    addresses = {}
    for path in notebook_paths(edition):
        for cell in cells(read(path), "markdown"):
            block = block_of(cell.source)
            if block and block.number:
                anchor = "" if block.kind == "section" else f"#{block.anchor}"
                addresses[block] = f"{path.stem}.html{anchor}"
    return addresses


def citation_patterns() -> dict[str, re.Pattern[str]]:
    """For each BibTeX key, what its citation looks like: "Hoerl and Kennard (1970)"."""
    patterns = {}
    for key, entry in parse_file(BIBLIOGRAPHY).entries.items():
        surname = re.escape(entry.persons["author"][0].last_names[0].strip("{}"))
        year = entry.fields["year"]
        patterns[key] = re.compile(rf"{surname}[^()（）\d;]{{0,45}}?(?:[(（]{year}[)）]|{year})")
    return patterns


def references(
    text: str, blocks: dict[Block, str], citations: dict[re.Pattern[str], str]
) -> list[tuple[tuple[int, int], str]]:
    """The span and the address of each mention and citation in a text, in order."""
    found = [(m.span(), blocks.get(mentioned(m), "")) for m in MENTION.finditer(text)]
    for pattern, address in citations.items():
        found += [(m.span(), address) for m in pattern.finditer(text)]
    return sorted((span, address) for span, address in found if address)
