"""Know a date when it is one, and put dates in order if every reading gives the same order."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import numpy as np

from linbook.arrays import Indices
from linbook.tables.spelling import Cells

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH, _YEAR = rf"({'|'.join(_MONTHS)})[a-z]*\.?", r"(19|20)\d\d"
DATE = re.compile(
    rf"([a-z]+day,? |[a-z]{{3}},? )?((\d\d?(st|nd|rd|th|\.)?[- /]?)?{_MONTH},?[- /]?\d"
    rf"|\d{{1,4}}(?P<dash>[-/.])\d\d?(?P=dash)\d{{1,4}}(?!\d))"
    rf"|(\d\d?|{_YEAR})[- ]{_MONTH}|\D*\d+[年月]\d+[月日]"
    rf"|{_YEAR}([-/]\d\d?|[- ]?q[1-4]|(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01]))$"
    rf"|((0[1-9]|1[0-2])\.|\d\d?[-/]|q[1-4][- ]){_YEAR}$",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::([\d.]+))? ?([ap]m)?")
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}


def time_ranks(texts: Cells) -> Indices | None:
    """The rank of each date or number, or None if their order is not clear."""
    distinct, place = np.unique(texts, return_inverse=True)
    ranks = set()
    for order in "ISO", "number", "ymd", "dmy", "mdy", "ym", "my":
        with suppress(ValueError):
            times = [_read(text, order) for text in distinct]
            rank = {time: k for k, time in enumerate(sorted(set(times)))}
            ranks.add(tuple(map(rank.__getitem__, times)))
        if ranks and order == "ISO":
            break
    return np.array(ranks.pop())[place] if len(ranks) == 1 else None


def _read(text: str, order: str) -> Any:
    """Something that sorts as the time does, if its parts can stand in this order."""
    if order == "ISO":
        time = datetime.fromisoformat(text)
        return time if time.tzinfo else time.replace(tzinfo=UTC)
    if not DATE.match(text):
        return float(text if order == "number" else "")
    text = re.sub(r"(昭和|平成|令和)(\d+)", lambda m: str(_ERAS[m[1]] + int(m[2])), text.lower())
    hour, minute, second, half = clock.groups() if (clock := _CLOCK.search(text)) else ("",) * 4
    words = re.findall(r"\d+|" + "|".join(_MONTHS), _CLOCK.sub("", text))
    parts = dict(zip(order, words, strict=True))
    year, day = int(parts.get("y", "")), int(parts.get("d", 1))
    month = _MONTHS.index(parts["m"]) + 1 if parts["m"].isalpha() else int(parts["m"])
    # A short year comes last, after a day or as in Excel's Jan-24; "Jan 24" may be a day.
    if year < 100 and not (order in ("dmy", "mdy") or (order == "my" and "-" in text)):
        raise ValueError(text)
    year += 0 if year >= 100 else 2000 if year < 50 else 1900
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour or 0)
    return datetime(year, month, day), hours, int(minute or 0), float(second or 0)
