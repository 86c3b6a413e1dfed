"""Check a raw table, part it into features and a target, and read new rows by its rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_float_dtype

from linbook.arrays import Mask, Vector
from linbook.data.printing import MAX_ROWS, format_table
from linbook.language import tr
from linbook.tables.encoding import check_category_count
from linbook.tables.kinds import Column, Rule, may_be_classes
from linbook.tables.reading import UNNAMED, Sheet, read_sheet, refuse_unknown
from linbook.tables.rows import summary_rows
from linbook.tables.spelling import tidy

Marks: TypeAlias = str | Mapping[str, str] | None
Replacements: TypeAlias = Mapping[str, Mapping[Any, Any]]

# Enough to keep rows for a test and still have one in each of five folds.
MIN_CLASS_ROWS = 8
MIN_ROWS = 2 * MIN_CLASS_ROWS
MAX_CLASSES = 100
_MARK_BESIDE = {";": ",", ",": "."}  # what a spreadsheet saves with each separator


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """What `check` made of a table. It prints one line a column: read them before going on.

    Attributes
    ----------
    features : DataFrame
        Numbers as float64 and categories as text, with NaN for a gap.
    target : Series
        Numbers or class labels, without gaps.
    kind : str
        "number", "two classes" or "several classes".
    notes : tuple of str
        What was dropped or taken off on the way, and what deserves a second look.
    rules, replace, separator
        How each column was read, which is how `Analysis.predict` reads new rows.
    """

    features: pd.DataFrame
    target: pd.Series
    kind: str
    notes: tuple[str, ...]
    rules: Mapping[str, Rule]
    replace: Replacements
    separator: str | None

    def __repr__(self) -> str:
        kinds = {
            "number": tr("number"),
            "two classes": tr("two classes"),
            "several classes": tr("several classes"),
        }
        title = tr("{n} rows; the target is {name} ({kind})").format(
            n=len(self.target), name=self.target.name, kind=kinds[self.kind]
        )
        columns = [self.target, *(self.features[name] for name in self.features)]
        rows = [(column.name, column.isna().sum(), *_describe(column)) for column in columns]
        header = [tr("column"), tr("gaps"), tr("read as"), tr("values")]
        # In parts, because one long table would lose its middle, and every line must be read.
        parts = [
            format_table("" if start else title, header, rows[start : start + MAX_ROWS])
            for start in range(0, len(rows), MAX_ROWS)
        ]
        return "\n".join([*parts, *self.notes])


def check(
    raw: Any,
    target: str,
    *,
    leave_out: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    decimal: Marks = None,
    replace: Replacements | None = None,
    encoding: str = "utf-8",
    sheet: str | int = 0,
) -> Table:
    """Read each column as numbers or as categories, or say what stands in the way.

    The separator, a title above the header, stray spaces, full-width digits, a unit shared by all
    cells and the case of a word make no difference. Empty columns, rows without a target, and rows
    that sum or average others are dropped. No value is filled in: that is for `encoder`.

    Parameters
    ----------
    raw : file name or DataFrame
        A .csv, .tsv or .xlsx file. A frame is not changed.
    target : str
        The column to predict. Text, or exactly two values, makes it classes, of which there may be
        100. A few whole numbers could be either: list such a target in `categories` or `numbers`.
    leave_out : names
        Columns not to use.
    categories, numbers : names
        Columns to read that way, whatever they look like. There may be 2,000 categories in all.
    decimal : ".", "," or a mapping from columns to them, optional
        The decimal mark of cells such as 1.234. It is needed if no other cell of the column shows
        it, unless the file's separator and all the other columns agree on it.
    replace : mapping, optional
        For a column, the cells to read as something else, as in ``{"age": {999: None}}`` for a gap.
        Empty cells, ? and #N/A are always gaps; NA is one among numbers, and a word among words.
    encoding : str
        Of a text file. Excel's plain "CSV" is "cp932" in Japan and "cp1252" in western Europe.
    sheet : name or number
        Of a workbook; the first by default.

    Returns
    -------
    Table

    Raises
    ------
    ValueError
        If columns are ambiguous (dates, IDs, mixed units, words among numbers). The message gives
        each cause and its fix. Rows are numbered as in a spreadsheet, or by a frame's index.

    Examples
    --------
    >>> raw = pd.DataFrame({
    ...     "price": ["1.250,50 €", "980 €", "1.100 €", "?"] * 6,
    ...     "town": ["Ulm", "ulm ", "Jena", "Jena"] * 6,
    ... })
    >>> check(raw, "price")
    18 rows; the target is price (number)
    column  gaps       read as         values
    price      0        number  980 to 1250.5
    town       0  2 categories      Jena, Ulm
    Rows dropped for want of a target: 6.
    price is in €.
    """
    cells = read_sheet(raw, [tidy(target)], encoding, sheet)
    return check_sheet(cells, tidy(target), leave_out, categories, numbers, decimal, replace)[0]


def check_sheet(
    sheet: Sheet,
    target: str,
    leave_out: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    decimal: Marks = None,
    replace: Replacements | None = None,
) -> tuple[Table, Sheet]:
    """`check`, once the cells have been read. The cells of the table's rows come back too."""
    sheet = sheet.without_blanks()
    roles = dict.fromkeys(sheet.orders, "categories")
    roles |= _roles(sheet, leave_out=leave_out, categories=categories, numbers=numbers)
    if roles.get(target) == "leave_out":
        raise ValueError(f"{target!r} is the target, so take it out of leave_out.")
    swaps = _by_column(replace or {}, sheet)

    def columns_of(part: Sheet) -> dict[str, Column]:
        return {
            name: Column(name, cells, part.rows, roles.get(name), swaps.get(name, {}))
            for name, cells in part.columns.items()
            if roles.get(name) != "leave_out"
        }

    columns = columns_of(sheet)
    keep, notes = _observations(columns, target, _marks(columns.values(), sheet, decimal))
    if not keep.all():
        columns = columns_of(sheet := sheet.take(keep))
    empty = [name for name, column in columns.items() if column.is_gap.all()]
    notes += [
        tr("{name} is empty, and left out.").format(name=name)
        for name in empty
        if not UNNAMED.fullmatch(name)
    ]
    used = [column for name, column in columns.items() if name not in empty]
    if len(used) < 2:
        raise ValueError(f"No column is left to predict {target!r} from.")
    _refuse_doubtful_names([column.name for column in used])

    marks = _marks(used, sheet, decimal)
    results = _read_all(used, lambda column: column.read(marks[column.name], column.name == target))
    rules = {name: rule for name, (_, rule) in results.items()}
    features = pd.DataFrame({name: values for name, (values, _) in results.items()}, sheet.rows)
    y, kind = _as_target(features.pop(target), roles.get(target), sheet.orders.get(target))
    check_category_count({n: len({*(rules[n].labels or {}).values()}) for n in features})
    notes += [
        tr("{name} is in {unit}.").format(name=name, unit=rule.unit)
        for name, rule in rules.items()
        if rule.unit
    ]
    hint = tr("{name} has {n} whole values: if they are codes, add it to categories.")
    notes += [
        hint.format(name=name, n=values.nunique())
        for name, values in features.items()
        if name not in roles and rules[name].labels is None and not rules[name].unit
        if _may_be_codes(values.dropna().to_numpy())
    ]
    return Table(features, y, kind, tuple(notes), rules, swaps, sheet.separator), sheet


def read_like(table: Table, sheet: Sheet, decimal: Marks, replace: Replacements) -> pd.DataFrame:
    """The features of new rows, read as the table's were."""
    told, columns = _by_column(replace, sheet), []
    for name in table.features:
        role = "numbers" if table.rules[name].labels is None else "categories"
        swaps = {**table.replace.get(name, {}), **told.get(name, {})}
        columns.append(Column(name, sheet.columns[name], sheet.rows, role, swaps))
    # The old marks hold unless these rows were saved another way; then none is presumed.
    old: dict[str, str | None] = {
        name: rule.mark for name, rule in table.rules.items() if rule.mark
    }
    shows_other = any(mark != old.get(c.name, mark) for c in columns for mark in c.proofs)
    if shows_other or sheet.separator not in (None, table.separator):
        old = dict.fromkeys(old)
    marks = _marks(columns, sheet, decimal, old)
    values = _read_all(columns, lambda c: c.read_by(table.rules[c.name], marks[c.name]))
    return pd.DataFrame(values, sheet.rows)


def listed(names: Iterable[str]) -> list[str]:
    """One name or several, as a tidy list."""
    return [tidy(name) for name in ([names] if isinstance(names, str) else names)]


def _roles(sheet: Sheet, **lists: Iterable[str]) -> dict[str, str]:
    """The list in which the caller put each column."""
    roles: dict[str, str] = {}
    for role, names in lists.items():
        for name in listed(names):
            refuse_unknown([name], sheet.columns, f"Correct it in {role}.")
            if roles.setdefault(name, role) != role:
                raise ValueError(f"{name!r} is in both {roles[name]} and {role}. Choose one.")
    return roles


def _by_column(option: Mapping[str, Any], sheet: Sheet) -> dict[str, Any]:
    refuse_unknown(listed(option), sheet.columns, "decimal and replace take the names of columns.")
    return {tidy(name): value for name, value in option.items()}


def _marks(
    columns: Iterable[Column],
    sheet: Sheet,
    decimal: Marks,
    old: Mapping[str, str | None] | None = None,
) -> dict[str, str | None]:
    """The decimal mark for each column whose own cells do not show it, if that is known.

    Another column alone is no proof: it may be a list such as 2,3, or pasted from elsewhere.
    """
    shown = {mark for column in columns for mark in column.proofs}
    agreed = shown.pop() if shown == {_MARK_BESIDE.get(sheet.separator or "")} else None
    told = dict.fromkeys(sheet.columns, decimal) if isinstance(decimal, str) else decimal or {}
    if not set(told.values()) <= {".", ","}:
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    return dict.fromkeys(sheet.columns, agreed) | dict(old or {}) | _by_column(told, sheet)


def _observations(
    columns: Mapping[str, Column], target: str, marks: Mapping[str, str | None]
) -> tuple[Mask, list[str]]:
    """Mark the rows to keep, and say which are dropped."""
    rows, lacks_target = columns[target].rows, columns[target].is_gap
    numbers = {name: c.values(marks[name]) for name, c in columns.items() if c.is_numeric}
    is_summary = np.zeros(len(rows), dtype=bool)
    if numbers and len(rows) >= MIN_ROWS:
        place = [*numbers].index(target) if target in numbers else None
        is_summary = summary_rows(np.transpose([*numbers.values()]), place) & ~lacks_target
    keep, notes = ~(is_summary | lacks_target), []
    if keep.sum() < MIN_ROWS:
        raise ValueError(
            f"Only {keep.sum()} rows have a value of {target!r}. To fit, choose λ and test "
            f"takes at least {MIN_ROWS}."
        )
    if lacks_target.any():
        notes.append(tr("Rows dropped for want of a target: {n}.").format(n=lacks_target.sum()))
    if is_summary.any():
        note = tr("Dropped as sums or averages of other rows: {rows}.")
        notes.append(note.format(rows=rows[is_summary].tolist()))
    return keep, notes


def _refuse_doubtful_names(names: list[str]) -> None:
    """Refuse the names that are made up for a blank or a repeated heading."""
    for name in names:
        if UNNAMED.fullmatch(name):
            raise ValueError(
                f"Column {name!r} has no heading, like a saved row index or a note in the "
                "margin. Give it a heading in the file, or add it to leave_out."
            )
        if name.endswith(".1") and name[:-2] in names:
            raise ValueError(
                f"Two columns seem to be headed {name[:-2]!r}; pandas calls the second {name!r}. "
                "Rename it in the file, or add it to leave_out."
            )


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


def _may_be_codes(values: Vector) -> bool:
    """Few whole numbers, or whole numbers that are all equally long, like postcodes."""
    digits = len(f"{values.min():.0f}")
    is_padded = digits >= 5 and values.max() < 10**digits and not np.any(values % 1)
    return len(np.unique(values)) > 2 and (is_padded or may_be_classes(values))


def _as_target(
    values: pd.Series, declared: str | None, order: list[str] | None
) -> tuple[pd.Series, str]:
    name, count = values.name, values.nunique()
    if count < 2:
        raise ValueError(f"The target {name!r} is the same in every row: nothing to predict.")
    if is_float_dtype(values):
        if declared == "numbers" or (count > 2 and not may_be_classes(values.to_numpy())):
            return values, "number"
        if count > 2:
            raise ValueError(
                f"The target {name!r} has {count} whole values, from {values.min():g} to "
                f"{values.max():g}. If they are codes for classes, add {name!r} to categories; "
                "if they are amounts, add it to numbers."
            )
        values = values.map(tidy)
    if count > MAX_CLASSES:
        raise ValueError(
            f"The target {name!r} has {count} classes; the limit is {MAX_CLASSES}. Merge some, or "
            "if they are amounts, keep only the numbers."
        )
    sizes = values.value_counts()
    if len(rare := sizes[sizes < MIN_CLASS_ROWS]):
        raise ValueError(
            f"Each class of {name!r} needs at least {MIN_CLASS_ROWS} rows, but some have fewer: "
            f"{rare.head(5).to_dict()}. Correct misspellings, merge classes, or drop the rows "
            f"of one with replace={{{name!r}: {{{rare.index[0]!r}: None}}}}."
        )
    if order and set(sizes.index) <= set(order):
        values = values.astype(pd.CategoricalDtype([c for c in order if c in sizes], ordered=True))
    return values, "two classes" if count == 2 else "several classes"


def _describe(column: pd.Series) -> tuple[str, str]:
    if is_float_dtype(column):
        return tr("number"), tr("{low:zg} to {high:zg}").format(low=column.min(), high=column.max())
    levels = sorted(column.dropna().unique())
    listing = ", ".join(levels)
    kind = tr("{n} categories").format(n=len(levels)) if len(levels) > 1 else tr("1 category")
    return kind, listing if len(listing) <= 30 else listing[:29] + "…"
