"""Read one column as numbers or as categories, and refuse to guess."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np

from linbook.arrays import Mask, Vector
from linbook.data.classes import MANY_CLASSES
from linbook.language import tr
from linbook.tables.codes import gap_codes, is_id
from linbook.tables.dates import DATE, time_ranks
from linbook.tables.reading import UNNAMED
from linbook.tables.spelling import (
    CURRENCY,
    GAP,
    NOT_AVAILABLE,
    Cells,
    amount,
    shapes,
    tidy,
    tidy_all,
    to_numbers,
)

BLANK = "(blank)"
FEW = 7  # plain numbers, beside which "7+" is a label and not a slip


class Rule(NamedTuple):
    """How a column was read: as categories, with the label of each spelling, or as numbers."""

    labels: Mapping[str, str] | None = None
    mark: str | None = None
    unit: str = ""
    largest: float = 0


class Column:
    """One column of a `Sheet`. ``role`` is "numbers", "categories" or None, as the caller said."""

    def __init__(
        self, name: str, cells: Cells, rows: Any, role: str | None = None, replace: Any = None
    ) -> None:
        self.name, self.rows, self.role = name, rows, role
        if replace:
            cells, texts = cells.astype(object), tidy_all(cells)
            for old, new in replace.items():
                spellings = [tidy(old) + zeros for zeros in ("", ".0", ".00", ",0", ",00")]
                cells[np.isin(texts, spellings)] = "#N/A" if new is None else new
        self._cells, self._told = cells, {*tidy_all([*(replace or {}).values()])}
        # A cell that is a number needs no reading, and says nothing of how the others are spelt.
        self._numbers = _typed_numbers(cells)
        self._values: dict[str, Vector] = {}
        self._is_text = np.isnan(self._numbers)
        self._texts = tidy_all(cells[self._is_text])
        # One text of each shape speaks for all that differ from it only in their digits.
        self._shape, self.samples = shapes(self._texts)
        self.amounts = {text: cell for text in self.samples if (cell := amount(text))}
        untold = [text for text in self.samples if text and text not in self._told]
        self.unavailable = [text for text in untold if NOT_AVAILABLE.fullmatch(text)]
        gaps = {"", *self.unavailable, *filter(GAP.fullmatch, untold)}
        self._words = [
            text for text in self.samples if text not in self.amounts and text not in gaps
        ]
        self.has_numbers = bool(self.amounts) or not self._is_text.all()
        is_blank = self.among([""])
        self.is_ticks = not role and is_blank.any() and _is_constant(cells[~is_blank], gaps)
        self.is_gap = np.zeros_like(is_blank) if self.is_ticks else self.among(gaps)

    @cached_property
    def texts(self) -> Cells:
        """Every cell as tidy text."""
        return self._texts if self._is_text.all() else tidy_all(self._cells)

    @cached_property
    def looks_numeric(self) -> bool:
        """Whether the cells are meant as amounts, even if some cannot be read so."""
        if not self.has_numbers or any(re.fullmatch(r"0\d+", text) for text in self.amounts):
            return False
        if not self._words and len(self._units) < 2:
            return True
        labels = set(self.texts[~self.is_gap])
        if 2 * len(set(self.texts[self.among(self._words)])) > len(labels):
            return False  # S, M, L, 2XL
        with_suffix = [text for text, cell in self.amounts.items() if cell.suffix]
        odd, joined = self.texts[self.among([*self._words, *with_suffix])], "\n".join(labels)
        # 0, 1, 2, 3+ and 1st, 2nd, Crew; but one bare word among numbers may mark a gap.
        repeat = (
            len(labels) <= min(MANY_CLASSES, len(set(odd)) + FEW)
            and len(odd) >= 2 * len(set(odd)) > 0
        )
        has_bare_word = len(self._units) < 2 and re.search(r"(?m)^[^\d\n]+$", joined)
        return bool(not repeat or has_bare_word or re.search(r"\d[.,]\d", joined))

    @property
    def is_numeric(self) -> bool:
        """Whether it is to be read as numbers."""
        return self.role == "numbers" if self.role else self.looks_numeric and not self.is_ticks

    @cached_property
    def proofs(self) -> dict[str, str]:
        """The decimal marks that some cell cannot be read without, each with such a cell."""
        cells = reversed(self.amounts.items()) if self.is_numeric else ()
        return {mark: text for text, a in cells for mark in a.readings if len(a.readings) == 1}

    def among(self, samples: Collection[str]) -> Mask:
        """Mark the cells that have the shape of one of these samples."""
        chosen, samples = np.zeros(len(self.rows), dtype=bool), set(samples)
        chosen[self._is_text] = np.array([t in samples for t in self.samples], bool)[self._shape]
        return chosen

    def values(self, mark: str | None) -> Vector:
        """The cells that are numbers, and NaN for the rest. ``mark`` settles such as 1.234."""
        mark = next(iter(self.proofs), mark or ".")
        if mark not in self._values:
            readable = {text: a.suffix for text, a in self.amounts.items() if mark in a.readings}
            self._values[mark], chosen = self._numbers.copy(), self.among(readable)
            texts = self._texts[chosen[self._is_text]]
            self._values[mark][chosen] = to_numbers(texts, mark, {*readable.values()})
        return self._values[mark]

    def read(self, mark: str | None, target: str | None) -> tuple[Cells, Rule]:
        """The values, float64 with NaN for a gap or text with None, and the rule that was followed.

        Without a target nothing is modelled yet, so dates, names and IDs pass.
        """
        is_feature = target not in (None, self.name)
        if is_feature and not self.role:
            self._refuse_dates()
        if UNNAMED.fullmatch(self.name) and not self.role:
            self.refuse(tr("has no heading. Give it one in the file, or add it to leave_out."))
        if not self.is_numeric:
            rule = Rule(self._labels(target is not None))
            return self.read_by(rule, None), rule
        if len(self._units) > 1:
            fault = tr(
                "mixes units, as in {cells}. Write every cell in one unit; if the cells are "
                "labels, add it to categories."
            )
            self.refuse(fault, *list(self._units.values())[:2])
        rule = Rule(None, next(iter(self.proofs), mark), next(iter(self._units), ""))
        values = self.read_by(rule, mark)
        if not self.role and (codes := gap_codes(values[~self.is_gap])):
            fault = tr(
                "has {cells}, far from its other values. If it marks a gap, pass {gap}; if it is "
                "right, add the column to numbers."
            )
            self.refuse(fault, *dict.fromkeys(self.texts[np.isin(values, codes)]))
        if is_feature and not self.role and is_id(self.name, values[~self.is_gap]):
            fault = tr(
                "looks like an ID, a code or a row number. Add it to leave_out or categories, or "
                "name it as analyze's time=; if they are amounts, add it to numbers."
            )
            self.refuse(fault)
        return values, rule._replace(largest=np.abs(values[~self.is_gap]).max(initial=0))

    def read_by(self, rule: Rule, mark: str | None) -> Cells:
        """The values, as that rule reads them. A number may lack the rule's unit."""
        if rule.labels is not None:
            loose = {_key(t): label for t, label in rule.labels.items() if _ignores_case(_key(t))}
            label = {t: rule.labels.get(t) or loose.get(_key(t), t) for t in set(self.texts)}
            labels = np.array([*map(label.get, self.texts)], dtype=object)
            labels[self.is_gap & (labels != BLANK)] = None
            return labels
        if self._words:
            fault = tr(
                "has text, such as {cells}, where numbers are expected. Write it as a plain "
                "number, such as -474; if it marks a gap, pass {gap}; if it means zero, "
                "pass {zero}."
            )
            other = tr(" If the cells are labels, add the column to categories.")
            self.refuse(fault + other * (not self.role), self._words[0])
        for unit, text in self._units.items():
            if unit not in ("", rule.unit):
                fault = tr("has {cells}, but in training its unit was {unit}. Convert it.")
                self.refuse(fault, text, unit=rule.unit or tr("not given"))
        self._refuse_doubtful_marks(mark)
        values = self.values(mark)
        # A workbook stores 70% as 0.7.
        may_be_fractions = 0 < np.abs(np.nan_to_num(values)).max() <= rule.largest / 50
        if rule.unit == "%" and "%" not in self._units and may_be_fractions:
            fault = tr(
                "is in % in training, but may now hold fractions. Give them as text with the "
                "sign, such as 70%, as a .csv file does."
            )
            self.refuse(fault)
        return values

    def refuse(self, fault: str, *texts: str, **fields: Any) -> NoReturn:
        """Raise the fault, with these texts as its {cells}, and ways to replace them filled in."""
        cells = [f"{t!r} ({name_rows(self.rows[self.texts == t][:1])})" for t in texts]
        for way, new in ("gap", lambda _: None), ("zero", lambda _: 0), ("word", str):
            fields[way] = f"replace={ {self.name: {text: new(text) for text in texts}} }"
        fault = fault.format(cells=tr(" and ").join(cells), **fields)
        raise ValueError(tr("Column {name!r} {fault}").format(name=self.name, fault=fault))

    @cached_property
    def _units(self) -> dict[str, str]:
        """Each unit, with a cell that has it. A bare 0 or a replacement suits them all."""
        units = {a.currency + a.suffix: text for text, a in reversed(self.amounts.items())}
        if any(units):
            bare = ~self._is_text | self.among(
                [t for t, a in self.amounts.items() if not any(a[1:])]
            )
            others = [text for text in self.texts[bare] if text not in {"0", *self._told}]
            units.pop("", None)
            # A price without its sign is still that price; 0.5 beside 50% may not be.
            if others and not all(map(CURRENCY.fullmatch, units)):
                units[""] = others[0]
        return units

    def _refuse_doubtful_marks(self, mark: str | None) -> None:
        if len(self.proofs) > 1:
            fault = tr("mixes decimal marks, as in {cells}. Write every cell the same way.")
            self.refuse(fault, *self.proofs.values())
        for text, cell in self.amounts.items():
            if len(set(cell.readings.values())) == 1:
                continue
            if mark and self.proofs and mark not in self.proofs:
                fault = tr(
                    "has {cells}, which cannot have the decimal mark {mark!r}. Write every cell "
                    "the same way, or give decimal= for each column, as in {other}."
                )
                other = f"decimal={ {self.name: next(iter(self.proofs))} }"
                self.refuse(fault, *self.proofs.values(), mark=mark, other=other)
            if not (mark or self.proofs):
                fault = tr(
                    "has {cells}, which is ambiguous. Pass {ways[0]} if it means {means[0]}, or "
                    "{ways[1]} if it means {means[1]}."
                )
                ways = [f"decimal={ {self.name: each} }" for each in cell.readings]
                self.refuse(fault, text, ways=ways, means=tidy_all([*cell.readings.values()]))

    def _refuse_dates(self) -> None:
        first = [t for t in tidy_all(self._cells[~self.is_gap][:200]) if re.search(r"\d", t)]
        if first and all(map(DATE.match, first)):
            fault = tr(
                "holds dates, such as {cells}. Pass {time} to analyze, to test on the latest rows. "
                "If you add it to leave_out instead, the test rows lie among the training rows, "
                "and the score can be far better than it will be in future."
            )
            if time_ranks(self.texts[~self.is_gap]) is None:
                fault += tr(" For time=, first write them like 2024-03-01: their order is unclear.")
            self.refuse(fault, first[0], time=f"time={self.name!r}")

    def _labels(self, is_modelled: bool) -> dict[str, str]:
        """For each spelling, the commonest of those that differ from it only in case."""
        spellings: dict[str, list[str]] = {}
        for text, _ in Counter(self.texts[~self.is_gap]).most_common():
            spellings.setdefault(_key(text), []).append(text)
        if is_modelled and not self.role:
            self._refuse_free_text([group[0] for group in spellings.values()])
        labels: dict[str, str] = {}
        for key, group in spellings.items():
            if not (self.role or _ignores_case(key) or len(group) == 1):
                fault = tr(
                    "has {cells}, which differ only in case or a full stop. If they mean the "
                    "same, spell them alike; if not, add it to categories."
                )
                self.refuse(fault, *group[:2])
            labels |= {text: group[0] if _ignores_case(key) else text for text in group}
        return labels | {"": BLANK} if self.is_ticks else labels

    def _refuse_free_text(self, labels: list[str]) -> None:
        fractional = [text for text in labels if re.search(r"\d[.,]\d", text)]
        if len(fractional) > max(MANY_CLASSES, len(labels) / 2):
            fault = tr(
                "has cells such as {cells}, which are not plain numbers. If they are amounts, keep "
                "only the number; otherwise add it to leave_out or categories."
            )
            self.refuse(fault, fractional[0])
        if 2 * len(labels) > (filled := np.sum(~self.is_gap)) > 1:
            fault = tr(
                "has {n} different texts in {filled} cells, like names or IDs. Add it to "
                "leave_out; if they really are labels, add it to categories."
            )
            merged = tr(" If its gaps come from merged cells, fill them in, or save as .xlsx.")
            self.refuse(fault + merged * bool(self.is_gap.any()), n=len(labels), filled=filled)


def name_rows(rows: Any, most: int = 10) -> str:
    """Some rows by their numbers or labels, for a message."""
    shown = ", ".join([*tidy_all(rows[:most]), "…"][: len(rows)])
    return (tr("row {rows}") if len(rows) == 1 else tr("rows {rows}")).format(rows=shown)


def _typed_numbers(cells: Cells) -> Vector:
    """The cells that are finite numbers and not text, and NaN for the rest."""
    if cells.dtype == object:
        kinds = {kind for kind in set(map(type, cells)) if issubclass(kind, Real)} - {bool}
        if not kinds:
            return np.full(len(cells), np.nan)
        cells = np.array([cell if type(cell) in kinds else np.nan for cell in cells], dtype=float)
    return np.where(np.isinf(cells), np.nan, cells.astype(float))


def _is_constant(cells: Cells, gaps: set[str]) -> bool:
    texts = map(tidy, dict.fromkeys(cells))
    return (first := next(texts, "")) not in gaps and all(_key(t) == _key(first) for t in texts)


def _key(text: str) -> str:
    return text.casefold().rstrip(".。")


def _ignores_case(key: str) -> bool:
    """In a short code the case may be the meaning, as in the genotypes AA, Aa and aa."""
    return len(key) > 2 or key == "no"
