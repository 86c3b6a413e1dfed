"""Decide whether one column holds numbers or categories, and refuse to guess."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

import numpy as np
import pandas as pd

from linbook.data.classes import MANY_CLASSES
from linbook.tables.spelling import Amount, amount, is_date, means_gap, proven_marks

MANY_CATEGORIES = 30
_GAP_CODES = (-99, -999, -9999, 99, 999, 9999, 99999)
_ID_NAME = re.compile(r"(?i:(^|[ _.])id|^no\.?|^index)$|[a-z]I[Dd]$|[^ -~]ID$|番号|コード")


@dataclass(frozen=True)
class Column:
    """The tidy cells of one column, and what the caller has said about them.

    `declared` is "numbers", "categories" or None. `parsed` means that pandas has already turned
    the cells into numbers, so that their spelling in the file is lost.
    """

    name: str
    cells: pd.Series
    declared: str | None
    parsed: bool

    @cached_property
    def filled(self) -> pd.Series:
        """The cells that are not gaps. Beside "+", "-" is a test result."""
        texts = set(self.cells)
        gaps = {text for text in texts if means_gap(text) and not (text == "-" and "+" in texts)}
        return self.cells[~self.cells.isin(gaps)]

    @cached_property
    def amounts(self) -> dict[str, Amount | None]:
        """Each different cell, read as a number if it is one."""
        return {text: amount(text) for text in self.filled.unique()}

    @property
    def marks(self) -> set[str]:
        """The decimal marks that this column proves, if it is all numbers spelled as text."""
        if self.parsed or self.declared == "categories" or not all(self.amounts.values()):
            return set()
        return set(proven_marks(self.amounts.values()))

    def read(self, decimal: str | None) -> tuple[pd.Series, str]:
        """The values, float64 or text with NaN for a gap, and the unit that was taken off.

        `decimal` settles cells such as 1.234 when the column itself does not.
        """
        if self.declared is None and all(map(is_date, self.amounts)):
            self._refuse(
                f"holds dates or times, such as {self._cell(self.filled.iloc[0])}",
                "Turn them into numbers, such as days since the start, or add it to leave_out",
            )
        if self.declared == "numbers" or (not self.declared and any(self.amounts.values())):
            values, unit = self._numbers(decimal)
            if not self.declared:
                self._refuse_codes(values)
        else:
            values, unit = self._categories(), ""
        return values.reindex(self.cells.index), unit

    def _numbers(self, decimal: str | None) -> tuple[pd.Series, str]:
        amounts = {text: cell for text, cell in self.amounts.items() if cell}
        if len(amounts) < len(self.amounts):
            words = self.filled[~self.filled.isin(list(amounts))]
            number = f" with numbers, such as {next(iter(amounts))!r}" if amounts else ""
            self._refuse(
                f"has text, such as {self._cell(words.iloc[0])}{number and ', mixed' + number}",
                f"Correct the cell; if it marks a gap, add na_values=[{words.iloc[0]!r}] to "
                "read_csv; if the cells are labels, add the column to categories",
            )
        units = {cell.unit: text for text, cell in reversed(amounts.items())}
        if len(units) > 1:
            self._refuse(
                f"mixes units, as in {' and '.join(map(self._cell, list(units.values())[:2]))}",
                "Write every cell in one unit; if the cells are labels, add it to categories",
            )
        mark = "." if self.parsed else self._decimal_mark(amounts, decimal)
        values = self.filled.map({text: cell.readings[mark] for text, cell in amounts.items()})
        return values.astype(np.float64), next(iter(units))

    def _decimal_mark(self, amounts: dict[str, Amount], decimal: str | None) -> str:
        proofs = {mark: text for text, a in amounts.items() for mark in proven_marks([a])}
        if len(proofs) > 1:
            self._refuse(
                f"mixes decimal marks, as in {' and '.join(map(self._cell, proofs.values()))}",
                "Write every cell the same way",
            )
        doubtful = [text for text, a in amounts.items() if len(set(a.readings.values())) > 1]
        if doubtful and not proofs and not decimal:
            point, comma = amounts[doubtful[0]].readings.values()
            self._refuse(
                f"has {self._cell(doubtful[0])}, which is ambiguous",
                f'Pass decimal="." to tables.check if it means {point:g}, or decimal="," if it '
                f"means {comma:g}",
            )
        return next(iter(proofs), decimal or ".")

    def _refuse_codes(self, values: pd.Series) -> None:
        """Refuse numbers that seem to stand for something other than an amount."""
        distinct, as_they_are = np.unique(values), "if they are amounts, add it to numbers"
        if self.parsed and _may_be_thousands(distinct):
            self._refuse(
                "has numbers in which pandas may have taken a thousands separator for a decimal "
                "point, as in 1.234",
                "Add dtype=str to read_csv; if the values are right, add it to numbers",
            )
        for code, others in ((distinct[0], distinct[1:]), (distinct[-1], distinct[:-1])):
            if code in _GAP_CODES and len(others) > 1 and abs(others - code).min() > np.ptp(others):
                self._refuse(
                    f"has {code:g} in row {(values == code).idxmax()}, far from its other values",
                    f'If it marks a gap, add na_values=["{code:g}"] to read_csv; {as_they_are}',
                )
        if np.any(distinct % 1) or len(distinct) < 3:
            return
        if padded := [text for text in self.amounts if re.fullmatch(r"0\d+", text)]:
            self._refuse(
                f"has leading zeros, as in {self._cell(padded[0])}, like a code",
                f"Add it to categories or leave_out; {as_they_are}",
            )
        is_ordered = values.is_monotonic_increasing or np.ptp(distinct) < 1.5 * len(values)
        if _ID_NAME.search(self.name) or (len(distinct) > 0.98 * len(values) and is_ordered):
            self._refuse(
                "looks like an ID, a code or a row number",
                f"Add it to leave_out or categories; {as_they_are}",
            )

    def _categories(self) -> pd.Series:
        counts = Counter(self.filled)
        spellings: dict[str, list[str]] = {}
        for text, _ in counts.most_common():
            spellings.setdefault(text.casefold().rstrip(".。"), []).append(text)
        # In a short code the case may be the meaning, as in the genotypes AA, Aa and aa.
        short = [group for key, group in spellings.items() if len(key) < 3 and key != "no"]
        if not self.declared:
            self._refuse_free_text(len(spellings))
            for group in short:
                if len(group) > 1:
                    self._refuse(
                        f"has {self._cell(group[0])} and {self._cell(group[1])}, which differ "
                        "only in case or a full stop",
                        "If they mean the same, spell them alike; if not, add it to categories",
                    )
        usual = {text: group[0] for group in spellings.values() for text in group}
        return self.filled.map(usual | {text: text for group in short for text in group})

    def _refuse_free_text(self, count: int) -> None:
        as_they_are = "if they really are labels, add it to categories"
        with_digits = [text for text in self.amounts if re.search(r"\d", text)]
        if count > 2 and 2 * len(with_digits) > count:
            self._refuse(
                f"has cells such as {self._cell(with_digits[0])}, which are not plain numbers",
                "If they are amounts, keep only the number; if they are IDs or dates, add it to "
                f"leave_out; {as_they_are}",
            )
        if count > min(MANY_CATEGORIES, len(self.cells) / 2):
            self._refuse(
                f"has {count} different texts in {len(self.cells)} rows, like an ID or a comment",
                f"Add it to leave_out; {as_they_are}",
            )

    def _cell(self, text: str) -> str:
        return f"{text!r} (row {(self.cells == text).idxmax()})"

    def _refuse(self, fault: str, fix: str) -> NoReturn:
        raise ValueError(f"Column {self.name!r} {fault}. {fix}.")


def may_be_classes(values: pd.Series) -> bool:
    """Whether numbers could be codes: whole and repeated, and either few or consecutive."""
    distinct = np.unique(values)
    if np.any(distinct % 1) or 2 * len(distinct) > len(values):
        return False
    return len(distinct) <= MANY_CLASSES or bool(np.ptp(distinct) < 1.05 * len(distinct))


def _may_be_thousands(distinct: np.ndarray) -> bool:
    """Whether these could be 950, 1.234 and 12.500, read with the wrong decimal mark."""
    size = np.abs(distinct)
    in_range = np.all((size == 0) | ((size >= 1) & (size < 1000)))
    return bool(in_range and np.all(size == size.round(3)) and np.any(size != size.round(2)))
