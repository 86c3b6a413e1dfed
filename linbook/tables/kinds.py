"""Read one column as numbers or as categories, and refuse to guess."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linbook.arrays import Mask, Vector
from linbook.data.classes import MANY_CLASSES
from linbook.tables.spelling import (
    DATE,
    GAP,
    NOT_AVAILABLE,
    amount,
    shapes,
    tidy,
    tidy_all,
    to_numbers,
    without_mark,
)

MANY_CATEGORIES = 30
FAR = 100  # times the range of a column's other values
_GAP_CODES = [sign * (10**k - 1) for sign in (1, -1) for k in range(2, 16)]
_ID_NAME = re.compile(r"(?i:(^|[ _.])id|^no\.?|^index)$|[a-z]I[Dd]$|[^ -~]ID$|番号|コード")


class Rule(NamedTuple):
    """How a column was read: as categories, with the label of each spelling, or as numbers."""

    labels: Mapping[str, str] | None = None
    mark: str | None = None
    unit: str = ""
    largest: float = 0


class Column:
    """One column of a `Sheet`. ``role`` is "numbers", "categories" or None, as the caller said."""

    def __init__(
        self,
        name: str,
        cells: NDArray[Any],
        rows: pd.Index,
        role: str | None,
        replace: Mapping[Any, Any],
    ) -> None:
        if cells.dtype != object and (replace or role == "categories"):
            cells = tidy_all(cells.tolist())
        for old, new in replace.items():
            cells = np.where(cells == tidy(old), without_mark(new), cells)
        self._unitless = {"0", *map(without_mark, replace.values())}
        self.name, self.cells, self.rows, self.role = name, cells, rows, role
        self.is_parsed = cells.dtype != object
        self._values: dict[str, Vector] = {}
        # One cell of each shape speaks for all: {text: its reading as a number, or None}.
        self._shape, firsts = shapes(cells[:0] if self.is_parsed else cells)
        self._samples = {text: amount(text) for text in firsts}
        self.amounts = {text: cell for text, cell in self._samples.items() if cell}
        self.is_numeric = role == "numbers" or (not role and (self.is_parsed or bool(self.amounts)))
        self._gaps = {
            text
            for text in firsts
            if GAP.fullmatch(text) or (self.is_numeric and NOT_AVAILABLE.fullmatch(text))
        }
        self.is_gap = np.isnan(cells) if self.is_parsed else self._among(self._gaps)
        # The decimal marks that some cell cannot be read without, each with such a cell.
        self.proofs = {
            mark: text
            for text, cell in reversed(self.amounts.items())
            for mark in cell.readings
            if len(cell.readings) == 1 and self.is_numeric
        }

    def values(self, mark: str | None) -> Vector:
        """The cells that are numbers, and NaN for the rest. ``mark`` settles such as 1.234."""
        if self.is_parsed:
            return self.cells
        mark = next(iter(self.proofs), mark or ".")
        if mark not in self._values:
            readable = {text: a.suffix for text, a in self.amounts.items() if mark in a.readings}
            chosen, self._values[mark] = self._among(set(readable)), np.full(len(self.rows), np.nan)
            self._values[mark][chosen] = to_numbers(self.cells[chosen], mark, {*readable.values()})
        return self._values[mark]

    def read(self, mark: str | None, is_target: bool) -> tuple[NDArray[Any], Rule]:
        """The values, float64 or text with NaN for a gap, and the rule that was followed."""
        if not self.role and all(DATE.match(tidy(cell)) for cell in self.cells[~self.is_gap]):
            self._refuse(
                f"holds dates or times, such as {self._cell(self.cells[~self.is_gap][0])}",
                "Add it to leave_out, name it as analyze's time=, or turn them into numbers",
            )
        if not self.is_numeric:
            rule = Rule(self._labels())
            return self.read_by(rule, None), rule
        if len(units := self._units()) > 1:
            self._refuse(
                f"mixes units, as in {' and '.join(map(self._cell, list(units.values())[:2]))}",
                "Write every cell in one unit; if the cells are labels, add it to categories",
            )
        rule = Rule(None, next(iter(self.proofs), mark), next(iter(units), ""))
        values = self.read_by(rule, mark)
        if not self.role:
            self._refuse_far_values(values)
            self._refuse_codes(values[~self.is_gap], is_target)
        return values, rule._replace(largest=np.nanmax(np.abs(values)))

    def read_by(self, rule: Rule, mark: str | None) -> NDArray[Any]:
        """The values, as that rule reads them. A number may lack the rule's unit."""
        if rule.labels is not None:
            loose = {_key(t): label for t, label in rule.labels.items() if _ignores_case(_key(t))}
            label = {t: rule.labels.get(t) or loose.get(_key(t), t) for t in set(self.cells)}
            return np.where(self.is_gap, np.nan, np.array([*map(label.get, self.cells)], object))
        for text in self._samples:
            if text not in self.amounts and text not in self._gaps:
                self._refuse(
                    f"has text, such as {self._cell(text)}, where numbers are expected",
                    f"Write it as a plain number, such as -474; if it marks a gap, "
                    f"{self._replace(text, None)}; if it means zero, {self._replace(text, 0)}"
                    + "; if the cells are labels, add the column to categories"
                    * (not self.role),
                )
        for unit, text in self._units().items():
            if unit not in ("", rule.unit):
                trained = f"is in {rule.unit}" if rule.unit else "has no unit"
                self._refuse(f"{trained} in training, but has {self._cell(text)}", "Convert it")
        self._refuse_doubtful_marks(mark)
        values = self.values(mark)
        # A workbook stores 70% as 0.7.
        may_be_fractions = 0 < np.abs(np.nan_to_num(values)).max() <= rule.largest / 50
        if rule.unit == "%" and "%" not in self._units() and may_be_fractions:
            self._refuse(
                "is in % in training, but may now hold fractions",
                "Give them as text with the sign, such as 70%, as a .csv file does",
            )
        return values

    def _units(self) -> dict[str, str]:
        """Each unit, with a cell that has it. A bare 0 or a replacement suits them all."""
        cells = reversed(self.amounts.items())
        return {a.currency + a.suffix: text for text, a in cells if text not in self._unitless}

    def _refuse_doubtful_marks(self, mark: str | None) -> None:
        if len(self.proofs) > 1:
            self._refuse(
                f"mixes decimal marks, as in {' and '.join(map(self._cell, self.proofs.values()))}",
                "Write every cell the same way",
            )
        for text, cell in self.amounts.items():
            if not (self.proofs or mark) and len(set(cell.readings.values())) > 1:
                point, comma = (f"decimal={{{self.name!r}: {m!r}}}" for m in cell.readings)
                self._refuse(
                    f"has {self._cell(text)}, which is ambiguous",
                    f"Pass {point} if it means {cell.readings['.']:g}, or {comma} if it means "
                    f"{cell.readings[',']:g}",
                )

    def _refuse_far_values(self, values: Vector) -> None:
        """Refuse an extreme such as 999 that stands apart, or any that dwarfs all the rest."""
        distinct = np.unique(values[~self.is_gap])
        for end in distinct[0], distinct[-1]:
            is_code = end in _GAP_CODES
            others = distinct[~np.isin(distinct, _GAP_CODES if is_code else end)]
            reach, enough = (1, 2) if is_code else (FAR, 10)
            gap = abs(others - end).min(initial=np.inf)
            # A total whose range missed a row is no exact sum, but is about half of the whole.
            is_total = gap > 0.75 * abs(end) and np.isclose(np.nansum(values), 2 * end, rtol=0.1)
            if len(others) >= enough and (is_total or gap > reach * np.ptp(others)):
                cell = self.cells[(values == end).argmax()]
                self._refuse(
                    f"has {self._cell(cell)}, far from its other values",
                    f"If it marks a gap, {self._replace(cell, None)}; if it is a total, delete "
                    "its row; if it is right, add the column to numbers",
                )

    def _refuse_codes(self, values: Vector, is_target: bool) -> None:
        """Refuse numbers that seem to stand for something other than an amount."""
        distinct, as_they_are = np.unique(values), "if they are amounts, add it to numbers"
        if self.is_parsed and _may_be_thousands(distinct):
            self._refuse(
                "has numbers in which pandas may have taken a thousands separator for a decimal "
                "point, as in 1.234",
                "Give the name of the file instead; if the values are right, add it to numbers",
            )
        if np.any(distinct % 1) or len(distinct) < 3:
            return
        if padded := [text for text in self.amounts if re.fullmatch(r"0\d+", text)]:
            self._refuse(
                f"has leading zeros, as in {self._cell(padded[0])}, like a code",
                f"Add it to categories or leave_out; {as_they_are}",
            )
        is_serial = len(distinct) > 0.98 * len(values) and np.ptp(distinct) < 1.5 * len(values)
        if not is_target and (is_serial or _ID_NAME.search(self.name)):
            self._refuse(
                "looks like an ID, a code or a row number",
                f"Add it to leave_out or categories, or name it as analyze's time=; {as_they_are}",
            )

    def _labels(self) -> dict[str, str]:
        """For each spelling, the commonest of those that differ from it only in case."""
        spellings: dict[str, list[str]] = {}
        for text, _ in Counter(self.cells[~self.is_gap]).most_common():
            spellings.setdefault(_key(text), []).append(text)
        if not self.role:
            self._refuse_free_text([group[0] for group in spellings.values()])
        labels: dict[str, str] = {}
        for key, group in spellings.items():
            if not (self.role or _ignores_case(key) or len(group) == 1):
                self._refuse(
                    f"has {self._cell(group[0])} and {self._cell(group[1])}, which differ "
                    "only in case or a full stop",
                    "If they mean the same, spell them alike; if not, add it to categories",
                )
            labels |= {text: group[0] if _ignores_case(key) else text for text in group}
        return labels

    def _refuse_free_text(self, labels: list[str]) -> None:
        as_they_are = "if they really are labels, add it to categories"
        if 1 < len(labels) == np.sum(~self.is_gap) < len(self.cells) / 2 and not self.is_gap[0]:
            self._refuse(
                "has each label once and gaps below it, as merged cells do",
                f"Unmerge them and fill down, or add it to leave_out; {as_they_are}",
            )
        with_digits = [text for text in labels if re.search(r"\d", text)]
        if len(labels) > 2 and 2 * len(with_digits) > len(labels):
            self._refuse(
                f"has cells such as {self._cell(with_digits[0])}, which are not plain numbers",
                "If they are amounts, keep only the number; if they are IDs or dates, add it to "
                f"leave_out; {as_they_are}",
            )
        if len(labels) > min(MANY_CATEGORIES, len(self.cells) / 2):
            self._refuse(
                f"has {len(labels)} different texts in {len(self.cells)} rows, like an ID",
                f"Add it to leave_out; {as_they_are}",
            )

    def _among(self, samples: set[str]) -> Mask:
        return np.array([text in samples for text in self._samples], dtype=bool)[self._shape]

    def _cell(self, cell: Any) -> str:
        return f"{tidy(cell)!r} (row {self.rows[(self.cells == cell).argmax()]})"

    def _replace(self, cell: Any, new: int | None) -> str:
        return f"pass replace={{{self.name!r}: {{{tidy(cell)!r}: {new}}}}}"

    def _refuse(self, fault: str, fix: str) -> NoReturn:
        raise ValueError(f"Column {self.name!r} {fault}. {fix}.")


def may_be_classes(values: Vector) -> bool:
    """Whether numbers could be codes: whole and repeated, and either few or consecutive."""
    distinct = np.unique(values)
    if np.any(distinct % 1) or 2 * len(distinct) > len(values):
        return False
    return len(distinct) <= MANY_CLASSES or bool(np.ptp(distinct) < 1.05 * len(distinct))


def _key(text: str) -> str:
    return text.casefold().rstrip(".。")


def _ignores_case(key: str) -> bool:
    """In a short code the case may be the meaning, as in the genotypes AA, Aa and aa."""
    return len(key) > 2 or key == "no"


def _may_be_thousands(distinct: Vector) -> bool:
    """Whether these could be 950, 1.234 and 12.500, read with the wrong decimal mark."""
    size = np.abs(distinct)
    in_range = np.all((size == 0) | ((size >= 1) & (size < 1000)))
    return bool(in_range and np.all(size == size.round(3)) and np.any(size != size.round(2)))
