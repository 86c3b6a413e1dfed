"""How spreadsheets spell gaps, numbers and dates.

Whole columns are joined into one text and handled at once, as cell by cell is ten times slower.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linbook.arrays import Indices, Vector
from linbook.data.conversion import is_gap

Texts: TypeAlias = NDArray[np.object_]

GAP = re.compile(r"|[?.]+|nan|null|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)
NOT_AVAILABLE = re.compile(r"n\.?/?a\.?", re.IGNORECASE)  # among words it may be North America
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|(19|20)\d\d[-/]\d\d?$|\d\d?/\d\d?$|\d\d?:\d\d"
    r"|(0[1-9]|1[0-2])\.(19|20)\d\d$"
    rf"|\D*\d+[年月]\d+[月日]|(\d\d?[- ])?{_MONTH}[- ]\d|\d\d?[- ]{_MONTH}$"
    r"|(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$",
    re.IGNORECASE,
)
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥₹₩\\]?) ?(?P<late_sign>[-+]?)"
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


def tidy_all(cells: Sequence[Any]) -> Texts:
    """`tidy` for each cell."""
    texts = [c.replace("\0", "") if isinstance(c, str) else _spell(c) for c in cells]
    text = "\0".join(texts)
    if not text.isascii():
        # NFKC on the whole cell would also turn 10² into 102.
        text = re.sub("[\uff00-\uffef]+", lambda run: normalize("NFKC", run[0]), text)
        text = normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).replace("−", "-")
    text = " ".join(text.split()).replace(" \0", "\0").replace("\0 ", "\0")
    return np.array(text.split("\0")[: len(cells)], dtype=object)


def shapes(texts: Texts) -> tuple[Indices, list[str]]:
    """Group the cells that differ only in their digits: each one's group, and each group's first.

    >>> shapes(np.array(["1,250 €", "9,703 €", "0,125 €"], dtype=object))
    (array([0, 0, 1]), ['1,250 €', '0,125 €'])
    """
    joined = re.sub(b"0(?<=[01]0)", b"1", "\n".join(texts).encode().translate(_AS_ONES))
    group = pd.factorize(np.array(joined.split(b"\n")[: len(texts)], dtype=object))[0]
    return group, texts[np.unique(group, return_index=True)[1]].tolist()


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
    bare = text[: parts.start("unit")] if parts["unit"] else text
    marks = [mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(parts["digits"])]
    readings = {mark: float(to_numbers([bare], mark, set())[0]) for mark in marks}
    return Amount(readings, parts["currency"], parts["unit"] or "") if readings else None


def to_numbers(texts: Sequence[str] | Texts, mark: str, suffixes: set[str]) -> Vector:
    """The values of cells that `amount` can read with this decimal mark."""
    text = "\n".join([*texts, ""])
    for suffix in sorted(suffixes, key=len, reverse=True):
        text = text.replace(suffix + "\n", "\n")
    others = bytes(range(256)).translate(None, b"0123456789eE+-\n" + mark.encode())
    plain = text.encode().translate(None, others).replace(b",", b".")
    return np.array(list(map(float, plain.split())))


def without_mark(cell: Any) -> str:
    """A replacement as text that suits a column with either decimal mark.

    >>> without_mark(29.5), without_mark(0), without_mark(None)
    ('295e-1', '0', '')
    """
    parts = re.fullmatch(r"(-?\d+)\.(\d+)", str(cell)) if isinstance(cell, float) else None
    return f"{parts[1]}{parts[2]}e-{len(parts[2])}" if parts else tidy(cell)


def _spell(cell: Any) -> str:
    if isinstance(cell, float | np.floating) and not is_gap(cell):
        text = str(cell).removesuffix(".0")
        return text + "0" * (text[-4:-3] == ".")  # as 1.234 could be taken for a thousand
    return "" if is_gap(cell) else str(cell)
