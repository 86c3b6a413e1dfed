"""Settle what takes the whole table to settle: which rows count, the decimal mark, and NA."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from linbook.arrays import Mask
from linbook.language import tr
from linbook.tables.column import Column, Rule, name_rows
from linbook.tables.reading import UNNAMED, Sheet, refuse_unknown
from linbook.tables.rows import find_totals
from linbook.tables.spelling import tidy, tidy_all
from linbook.tables.table import Columns, Table

Marks: TypeAlias = str | Mapping[str, str] | None
Replacements: TypeAlias = Mapping[str, Mapping[Any, Any]]
Reading: TypeAlias = tuple[dict[str, Rule], Replacements, Sheet, Sheet]

_INDEX = re.compile(r"Unnamed: 0(\.\d+)?|row[._ ]?names|\.\.\.1")  # as pandas and R head it


def settle(
    sheet: Sheet,
    target: str | None,
    least_rows: int,
    decimal: Marks = None,
    replace: Replacements | None = None,
    drop_rows: Iterable[Any] = (),
    keep_rows: Iterable[Any] = (),
    **lists: Iterable[str],
) -> tuple[Columns, Reading, list[str]]:
    """Read every column that is not left out, in the rows that are observations, with notes."""
    roles = dict.fromkeys(sheet.orders, "categories") | _roles(sheet, lists)
    if roles.get(target or "") == "leave_out":
        raise ValueError(tr("{name!r} is the target: do not leave it out.").format(name=target))
    swaps = _by_column(replace or {}, sheet)

    def columns_of(part: Sheet, names: Iterable[str]) -> list[Column]:
        return [Column(n, part.columns[n], part.rows, roles.get(n), swaps.get(n)) for n in names]

    drop_rows, keep_rows = listed(drop_rows), listed(keep_rows)
    sheet, notes = trim(sheet, drop_rows, keep_rows)
    sheet = sheet.without_blanks()
    every = columns_of(sheet, sheet.columns)
    used = [column for column in every if column.role != "leave_out"]
    notes += _explain_na(used, every)

    no_target = next((c.is_gap for c in used if c.name == target), np.zeros(len(sheet.rows), bool))
    marks = _marks(used, sheet, decimal)
    numbers = [c.values(marks[c.name]) for c in used if c.has_numbers and c.role != "categories"]
    every.append(Column("", np.asarray(sheet.rows), sheet.rows))  # a frame's index may say Total
    is_total, in_doubt = find_totals(every, np.transpose(numbers), _among(keep_rows, sheet))
    if len(doubtful := sheet.rows[in_doubt & ~no_target]):
        fault = tr(
            "By its label or by its numbers, but not both, this may be a total or an average: "
            "{rows}. If so, pass drop_rows={drop}; if it is an observation, pass keep_rows={keep}."
        )
        drop, keep = (
            _as_arguments([*told, *tidy_all(doubtful)]) for told in (drop_rows, keep_rows)
        )
        raise ValueError(fault.format(rows=name_rows(doubtful), drop=drop, keep=keep))
    for dropped, note in (
        (is_total, tr("Rows dropped as totals or averages: {n} ({rows}).")),
        (no_target & ~is_total, tr("Rows dropped for want of a target: {n} ({rows}).")),
    ):
        if dropped.any():
            notes.append(note.format(n=dropped.sum(), rows=name_rows(sheet.rows[dropped])))
    observed = sheet
    if (dropped := is_total | no_target).any():
        has_values = _have_values(used, marks, ~dropped) if no_target.any() else False
        observed = sheet.take(~is_total & (~no_target | has_values))
        used = columns_of(sheet := sheet.take(~dropped), [column.name for column in used])
    if len(sheet.rows) < least_rows:
        fault = tr("Only {n} rows can be used, and it takes at least {least}.")
        if len(sheet.rows):
            fault += tr(" To fit them with none held out, use tables.read and formulas.fit.")
        raise ValueError(fault.format(n=len(sheet.rows), least=least_rows))

    for column in list(used):
        if column.is_gap.all():
            used.remove(column)
            if not UNNAMED.fullmatch(column.name):
                notes.append(tr("{name} is empty, and left out.").format(name=column.name))
        elif column.name != target and _is_row_index(column):
            used.remove(column)
            notes.append(tr("The first column is a saved row index, and left out."))
    marks = _marks(used, sheet, decimal)
    results = _read_all(used, lambda c: c.read(marks[c.name], target))
    rules, note = {name: rule for name, (_, rule) in results.items()}, tr("{name} is in {unit}.")
    notes += [note.format(name=name, unit=rule.unit) for name, rule in rules.items() if rule.unit]
    columns = Columns({name: values for name, (values, _) in results.items()}, sheet.rows)
    return columns, (rules, swaps, sheet, observed), notes


def trim(sheet: Sheet, drop_rows: list[str], keep_rows: list[str]) -> tuple[Sheet, list[str]]:
    """Take off the rows to be dropped and the notes beneath the table, and say so."""
    notes, is_dropped = list(sheet.notes), _among(drop_rows, sheet)
    if drop_rows:
        notes.append(tr("Dropped as you asked: {rows}.").format(rows=name_rows(drop_rows)))
    if (is_note := sheet.footnotes() & ~is_dropped & ~_among(keep_rows, sheet)).any():
        note = tr("Left out as a note beneath the table: {rows}.")
        notes.append(note.format(rows=name_rows(sheet.rows[is_note])))
    return sheet.take(~is_dropped & ~is_note), notes


def read_like(
    table: Table, sheet: Sheet, decimal: Marks, replace: Replacements
) -> tuple[Columns, str]:
    """The features of new rows, read as the table's were, and the decimal mark of their file."""
    told, columns = _by_column(replace, sheet), []
    for name in table.columns:
        role = "numbers" if table.rules[name].labels is None else "categories"
        swaps = {**table.replace.get(name, {}), **told.get(name, {})}
        columns.append(Column(name, sheet.columns[name], sheet.rows, role, swaps))
    # The old marks hold unless these rows were saved another way; then none is presumed.
    old = {name: rule.mark for name, rule in table.rules.items() if rule.mark}
    separator = sheet.dialect.separator if sheet.dialect else None
    is_alike = separator in (None, table.separator) and all(
        mark == old.get(column.name, mark) for column in columns for mark in column.proofs
    )
    marks = _marks(columns, sheet, decimal, old if is_alike else dict.fromkeys(old))
    values = _read_all(columns, lambda c: c.read_by(table.rules[c.name], marks[c.name]))
    shown = [mark for c in columns for mark in c.proofs] + [m for m in marks.values() if m]
    mark = shown[0] if shown else "," if separator == ";" else "."
    return Columns(values, sheet.rows), mark if separator else "."


def listed(names: Any) -> list[str]:
    """One name or row or several, as a tidy list."""
    is_one = isinstance(names, str) or not np.iterable(names)
    return [*tidy_all([names] if is_one else list(names))]


def _as_arguments(rows: list[str]) -> list[int | str]:
    return [int(row) if re.fullmatch(r"0|[1-9]\d*", row) else row for row in rows]


def _among(named: Any, sheet: Sheet) -> Mask:
    """Mark the named rows."""
    labels = tidy_all(sheet.rows if named else [])
    for name in named:
        if (count := np.sum(labels == name)) != 1:
            fault = tr(
                "{n} rows are numbered {row}. Rows are numbered as in the spreadsheet, or by a "
                "frame's index; if that repeats, use raw.reset_index(drop=True)."
            )
            raise ValueError(fault.format(n=count, row=name))
    return np.isin(labels, named) if named else np.zeros(len(sheet.rows), dtype=bool)


def _have_values(columns: list[Column], marks: Mapping[str, str | None], known: Mask) -> Mask:
    """Mark the rows with a number, or a category of the known rows. A footnote has neither."""
    found = np.zeros_like(known)
    for c in columns:
        if c.is_numeric:
            found |= np.isfinite(c.values(marks[c.name]))
        else:
            labels = set(c.texts[known & ~c.is_gap]) - {""}
            found |= [text in labels for text in c.texts]
    return found


def _roles(sheet: Sheet, lists: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """The list in which the caller put each column."""
    roles: dict[str, str] = {}
    for role, names in lists.items():
        if role not in ("leave_out", "categories", "numbers"):
            raise TypeError(tr("There is no option {name}=.").format(name=role))
        for name in listed(names):
            refuse_unknown([name], sheet.columns)
            if roles.setdefault(name, role) != role:
                fault = tr("{name!r} is in both {one} and {other}. Choose one.")
                raise ValueError(fault.format(name=name, one=roles[name], other=role))
    return roles


def _by_column(option: Mapping[str, Any], sheet: Sheet) -> dict[str, Any]:
    refuse_unknown(listed(option), sheet.columns, tr("decimal and replace take names of columns."))
    return {tidy(name): value for name, value in option.items()}


def _marks(
    columns: list[Column],
    sheet: Sheet,
    decimal: Marks,
    old: Mapping[str, str | None] | None = None,
) -> dict[str, str | None]:
    """The decimal mark of each column, if the caller or the way the file was saved tells it.

    Another column alone is no proof: it may be a list such as 2,3, or pasted from elsewhere.
    """
    shown = {mark for column in columns for mark in column.proofs}
    separator = sheet.dialect.separator if sheet.dialect else None
    has_dollars = any(re.match(r"[$£]\d+,\d{3}", text) for c in columns for text in c.amounts)
    custom = "." if (separator == "," or has_dollars) and "," not in shown else None
    if separator == ";" and shown == {","}:
        custom = ","
    told = dict.fromkeys(sheet.columns, decimal) if isinstance(decimal, str) else decimal or {}
    if not set(told.values()) <= {".", ","}:
        raise ValueError(tr('decimal must be "." or ",", not {mark!r}.').format(mark=decimal))

    def presume(column: Column) -> str | None:
        texts = "\n".join(column.amounts)  # 1.054 beside 949, or in euros, may be a thousand
        is_doubtful = custom == "." and "." in texts and re.search(r"(?m)^\d{3}$|€", texts)
        return (old or {}).get(column.name, None if is_doubtful else custom)

    presumed = {column.name: None if column.proofs else presume(column) for column in columns}
    return presumed | _by_column(told, sheet)


def _explain_na(used: list[Column], every: list[Column]) -> list[str]:
    """NA among words is a gap if the file has it among numbers too. Otherwise ask."""
    gaps = {t.upper() for c in every if c.unavailable and c.looks_numeric for t in c.unavailable}
    doubtful = [c for c in used if c.unavailable and not (c.looks_numeric or c.is_gap.all())]
    fault = tr("has {cells}. If it marks a gap, pass {gap}; if it is a category, pass {word}.")
    unknown = [c for c in doubtful if not gaps >= {text.upper() for text in c.unavailable}]
    _read_all(unknown, lambda column: column.refuse(fault, *column.unavailable))
    note = tr("{text} is read as a gap in {names}, as it is among the numbers.")
    names = ", ".join(column.name for column in doubtful)
    return [note.format(text=doubtful[0].unavailable[0], names=names)] if doubtful else []


def _is_row_index(column: Column) -> bool:
    if column.role or not _INDEX.fullmatch(column.name):
        return False
    is_whole = not (column.is_numeric and np.any(column.values(".") % 1))
    return is_whole and len(set(column.texts) - {""}) == len(column.rows)


def _read_all(columns: Iterable[Column], read: Callable[[Column], Any]) -> dict[str, Any]:
    """Read every column, and report all their faults at once."""
    results, faults = {}, []
    for column in columns:
        try:
            results[column.name] = read(column)
        except ValueError as fault:
            faults.append(str(fault))
    if faults:
        raise ValueError("\n".join(faults))
    return results
