"""How spreadsheets spell gaps and numbers.

Whole columns are joined into one text and handled at once, as cell by cell is ten times slower.
"""

import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Indices, Vector
from linbook.data.conversion import is_gap

Cells: TypeAlias = NDArray[Any]

GAP = re.compile(r"|[?.]+|nan|null|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)
NOT_AVAILABLE = re.compile(r"n\.?/?a\.?", re.IGNORECASE)  # or North America
CURRENCY = re.compile(r"[ACHNRSU]?[SZK]?\$|[€£¥₹₩\\円]|USD|EUR|GBP|JPY|CHF")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?)(?P<currency>{CURRENCY.pattern}|) ?(?P<late_sign>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?)(?P<exponent>[eE][-+]?\d+)?"
    r" ?(?P<unit>(?:[^\W\d]|[%‰°℃$€£¥])\D*[23]?)?"
)
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,'’ ])\d{3}(\2\d{3})*)(\.\d+)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ])\d{3}(\2\d{3})*)(,\d+)?"),
}
_AS_ONES = bytes.maketrans(b"23456789", b"11111111")


class Amount(NamedTuple):
    """A cell's value under each decimal mark that can read it, and what stands around it."""

    readings: dict[str, float]
    currency: str
    suffix: str


def tidy(cell: Any) -> str:
    """A cell as text, without stray spaces, invisible marks or full-width forms.

    >>> tidy(" ３７５０  g "), tidy(2007.0), tidy(None)
    ('3750 g', '2007', '')
    """
    return tidy_all([cell])[0]


def tidy_all(cells: Sequence[Any] | Cells) -> Cells:
    """`tidy` for each cell."""
    texts = list(cells) if {*map(type, cells)} == {str} else [*map(spell, cells)]
    if (text := "\0".join(texts)).count("\0") >= len(texts):
        text = "\0".join(each.replace("\0", "") for each in texts)
    if not text.isascii():
        # NFKC on the whole cell would also turn 10² into 102.
        text = re.sub("[\uff00-\uffef]+", lambda run: normalize("NFKC", run[0]), text)
        text = normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).replace("−", "-")
    text = " ".join(text.split()).replace(" \0", "\0").replace("\0 ", "\0")
    return np.array(text.split("\0")[: len(cells)], dtype=object)


def spell(cell: Any) -> str:
    """Any cell as text; a gap is empty, and a whole number has no decimal point."""
    text = "" if is_gap(cell) else str(cell)
    return text.removesuffix(".0") if isinstance(cell, float | np.floating) else text


def first_equal(items: Sequence[Hashable]) -> Indices:
    """For each item, the position of the first that equals it."""
    firsts: dict[Hashable, int] = {}
    return np.fromiter(map(firsts.setdefault, items, range(len(items))), np.intp, len(items))


def shapes(texts: Cells) -> tuple[Indices, list[str]]:
    """Group the cells that differ only in their digits: each one's group, and each group's first.

    >>> group, firsts = shapes(np.array(["1,250 €", "9,703 €", "0,125 €"], dtype=object))
    >>> group.tolist(), firsts
    ([0, 0, 1], ['1,250 €', '0,125 €'])
    """
    joined = re.sub(b"0(?<=[01]0)", b"1", "\n".join(texts).encode().translate(_AS_ONES))
    firsts, group = np.unique(first_equal(joined.split(b"\n")[: len(texts)]), return_inverse=True)
    return group, texts[firsts].tolist()


def amount(text: str) -> Amount | None:
    """Read a tidy cell as a number, or return None.

    >>> amount("1.234 kg")
    Amount(readings={'.': 1.234, ',': 1234.0}, currency='', suffix='kg')
    >>> amount("-$1,234.5")
    Amount(readings={'.': -1234.5}, currency='$', suffix='')
    """
    parts = _AMOUNT.fullmatch(text)
    if not parts or (parts["sign"] and parts["late_sign"]):
        return None
    currency, suffix = parts["currency"], parts["unit"] or ""
    marks = [mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(parts["digits"])]
    readings = {mark: float(to_numbers([text], mark, {suffix})[0]) for mark in marks}
    return Amount(readings, currency, suffix) if readings else None


def to_numbers(texts: Sequence[str] | Cells, mark: str, suffixes: set[str]) -> Vector:
    """The values of cells that `amount` can read with this decimal mark."""
    text = "\n".join(texts) + "\n"
    for suffix in sorted(suffixes, key=len, reverse=True):
        text = text.replace(suffix + "\n", "\n")
    others = bytes(range(256)).translate(None, b"0123456789eE+-\n" + mark.encode())
    plain = text.replace("EUR", "").encode().translate(None, others).replace(b",", b".")
    return np.fromiter(map(float, plain.split()), float)
