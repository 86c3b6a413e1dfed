"""How spreadsheets spell gaps, numbers and dates."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from linbook.data.conversion import is_gap

_GAP = re.compile(r"|[-‐–—―−ー?.]+|n\.?/?a\.?|nan|null|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|(19|20)\d\d[-/]\d\d?$|\d\d?/\d\d?$|\d\d?:\d\d"
    rf"|\D*\d+[年月]\d+[月日]|(\d\d?[- ])?{_MONTH}[- ]\d|\d\d?[- ]{_MONTH}$"
    r"|(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$",
    re.IGNORECASE,
)
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥₹₩\\]?) ?(?P<late_sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)(?P<exponent>[eE][-+]?\d+)?"
    r" ?(?P<unit>(?:[^\W\d]|[%‰°℃$€£¥])\D*[23]?)?"
)
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,'’ ])\d{3}(\2\d{3})*)(\.\d+)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ])\d{3}(\2\d{3})*)(,\d+)?"),
}


class Amount(NamedTuple):
    """A cell's value under each decimal mark that can read it, and its unit or currency."""

    readings: dict[str, float]
    unit: str


def tidy(cell: Any) -> str:
    """A cell as text, without stray spaces, invisible marks or full-width forms.

    >>> tidy(" ３７５０  g "), tidy(2007.0), tidy(None)
    ('3750 g', '2007', '')
    """
    if is_gap(cell):
        return ""
    if isinstance(cell, float | np.floating):
        return str(cell).removesuffix(".0")
    # NFKC on the whole cell would also turn 10² into 102.
    text = re.sub("[\uff00-\uffef]+", lambda run: normalize("NFKC", run[0]), str(cell))
    return " ".join(normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).split())


def means_gap(text: str) -> bool:
    """Whether a tidy cell stands for a missing value, as "", "NA", "-" and "#DIV/0!" do."""
    return bool(_GAP.fullmatch(text))


def is_date(text: str) -> bool:
    """Whether a tidy cell spells a date or a time of day."""
    return bool(_DATE.match(text))


def amount(text: str) -> Amount | None:
    """Read a tidy cell as a number, or return None.

    >>> amount("1.234 kg")
    Amount(readings={'.': 1.234, ',': 1234.0}, unit='kg')
    >>> amount("-$1,234.5")
    Amount(readings={'.': -1234.5}, unit='$')
    """
    parts = _AMOUNT.fullmatch(text.replace("−", "-"))
    if not parts or (parts["sign"] and parts["late_sign"]):
        return None
    readings = {}
    for mark, pattern in _DIGITS.items():
        if pattern.fullmatch(parts["digits"]):
            digits = re.sub(rf"[^\d{mark}]", "", parts["digits"]).replace(",", ".")
            value = float(parts["sign"] + parts["late_sign"] + digits + (parts["exponent"] or ""))
            if np.isfinite(value):
                readings[mark] = value
    return Amount(readings, parts["currency"] + (parts["unit"] or "")) if readings else None


def proven_marks(amounts: Iterable[Amount | None]) -> dict[str, float]:
    """The decimal marks that some cell cannot be read without, each with such a cell's value."""
    return {
        mark: value
        for cell in amounts
        if cell and len(cell.readings) == 1
        for mark, value in cell.readings.items()
    }
