"""The front page's table of what each section needs follows the sections' own mentions."""

from booktools.source.markup import MENTION, mentioned
from booktools.source.notebooks import BOOK, cells, read
from booktools.source.references import block_addresses


def needs():
    """For each section, the earlier ones whose definitions and results it cites."""
    addresses = block_addresses("en")
    sections = {page: block.number for block, page in addresses.items() if block.kind == "section"}
    table = {}
    for page, number in sections.items():
        notebook = read((BOOK / "en" / page).with_suffix(".ipynb"))
        text = "\n".join(cell.source for cell in cells(notebook, "markdown"))
        blocks = {mentioned(m) for m in MENTION.finditer(text)} & addresses.keys()
        results = [block for block in blocks if block.kind not in ("section", "exercise")]
        cited = {sections[addresses[block].partition("#")[0]] for block in results}
        table[number] = sorted(other for other in cited if other < number)
    return table


def test_the_table_lists_the_sections_that_each_one_cites():
    text = "\n".join(cell.source for cell in cells(read(BOOK / "en/index.ipynb"), "markdown"))
    rows = [line for line in text.splitlines() if line.startswith("| Section")]
    numbers = [[mentioned(m).number for m in MENTION.finditer(row)] for row in rows]
    assert {section: needed for section, *needed in numbers} == needs()
