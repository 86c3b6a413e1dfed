"""Ties a test to the words of the book that it confirms."""

import re
from fractions import Fraction
from functools import cache

from booktools.source.notebooks import BOOK, cells, read

_NUMBER = r"(-?\d+(?:[./]\d+)?)"


@cache
def _prose(page: str) -> list[str]:
    notebook = read(BOOK / "en" / f"{page}.ipynb")
    return [" ".join(cell.source.split()) for cell in cells(notebook, "markdown")]


def says(page: str, *quotations: str) -> list[float]:
    """Fail unless one cell of the page has these words, in order. Gives the number at each `#`."""
    pattern = ".*?".join(_NUMBER.join(map(re.escape, words.split("#"))) for words in quotations)
    found = [match for text in _prose(page) if (match := re.search(pattern, text))]
    assert len(found) == 1, f"{len(found)} cells of {page} say: {' … '.join(quotations)}"
    return [float(Fraction(number)) for number in found[0].groups()]
