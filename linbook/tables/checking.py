"""Check a raw table: `read` gives its columns, and `check` its features and its target."""

import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from linbook.language import tr
from linbook.tables.codes import are_years, may_be_classes, may_be_postcodes
from linbook.tables.encoding import check_category_count
from linbook.tables.reading import read_sheet, refuse_unknown
from linbook.tables.settling import Marks, Replacements, listed, settle
from linbook.tables.spelling import Cells, tidy, tidy_all
from linbook.tables.table import Columns, Table

# Enough to keep rows for a test and still have one in each of five folds.
MIN_CLASS_ROWS = 8
MIN_ROWS = 2 * MIN_CLASS_ROWS
MAX_CLASSES = 100
MAX_DOUBTS = 5  # columns of a few whole numbers; in a survey it is most of them


def read(raw: Any, *, encoding: str = "utf-8", sheet: Any = None, **options: Any) -> Columns:
    """Read a table by the rules of `check`, without a target, and print any notes on it.

    No column is refused for holding dates, names or IDs. Dates stay text.

    Parameters
    ----------
    raw : file name, DataFrame or mapping of columns
    options
        Those of `check`, such as ``encoding`` and ``sheet``.

    Returns
    -------
    dict of arrays
        Numbers as float64 with NaN for a gap, and text with None. It prints one line a column.
        ``data.take(mask)`` keeps some rows and ``data.dropna(names)`` those with no gap in these
        columns. ``data.rows`` has their numbers in the file.

    Examples
    --------
    >>> read({"area": ["51,5", "?", "70"], "town": ["Ulm", "Jena", "ulm"]})["area"]
    array([51.5,  nan, 70. ])
    """
    columns, _, notes = settle(read_sheet(raw, [], encoding, sheet), None, 1, **options)
    if notes:
        show("\n".join(notes))
    return columns


def check(
    raw: Any,
    target: str,
    *,
    leave_out: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    decimal: Marks = None,
    replace: Replacements | None = None,
    drop_rows: Iterable[Any] = (),
    keep_rows: Iterable[Any] = (),
    encoding: str = "utf-8",
    sheet: str | int | None = None,
) -> Table:
    """Read each column as numbers or as categories, or say what stands in the way.

    The separator, a title above the header, stray spaces, full-width digits, a unit shared by all
    cells and the case of a word make no difference. Left out, and reported, are empty columns, a
    saved row index, footnotes, rows without a target, and rows that are totals or averages by both
    their label and their arithmetic. No value is filled in: that is for `encoder`.

    Parameters
    ----------
    raw : file name, DataFrame or mapping of columns
        A .csv, .tsv or .xlsx file. A frame is not changed.
    target : str
        The column to predict. Text, or exactly two values, makes it classes, of which there may be
        100. A few whole numbers could be either: list such a target in `categories` or `numbers`.
    leave_out : names
        Columns not to use.
    categories, numbers : names
        Columns to read that way, whatever they look like. There may be 2,000 categories in all.
    decimal : ".", "," or a mapping from columns to them, optional
        The decimal mark of cells such as 1.234, where the file does not show it.
    replace : mapping, optional
        For a column, the cells to read as something else, as in ``{"age": {999: None}}`` for a gap.
        Empty cells, ? and #N/A are always gaps, and NA is one if the file has it among numbers.
    drop_rows, keep_rows : row numbers
        Rows to leave out, and rows that are observations although they look like totals.
    encoding : str
        Of a text file. Excel's plain "CSV" is "cp932" in Japan and "cp1252" in western Europe.
    sheet : name or number, optional
        Of a workbook; the first visible one by default.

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
    >>> raw = {
    ...     "price": ["1.250,50 €", "980 €", "1.100 €", "?"] * 6,
    ...     "town": ["Ulm", "ulm ", "Jena", "Jena"] * 6,
    ... }
    >>> check(raw, "price")
    18 rows; the target is price (number)
    column  gaps       read as         values
    price      0        number  980 to 1250.5
    town       0  2 categories      Jena, Ulm
    Rows dropped for want of a target: 6 (rows 3, 7, 11, 15, 19, 23).
    price is in €.
    """
    target = tidy(target)
    cells, numbers = read_sheet(raw, [target], encoding, sheet), listed(numbers)
    advice = " ".join([tr("Set target= to the column to predict."), *cells.notes])
    refuse_unknown([target], cells.columns, advice)
    lists = {"leave_out": leave_out, "categories": categories, "numbers": numbers}
    columns, reading, notes = settle(
        cells, target, MIN_ROWS, decimal, replace, drop_rows, keep_rows, **lists
    )
    rules, (y, kind) = reading[0], _as_target(target, columns.pop(target), target in numbers)
    if not columns:
        raise ValueError(tr("No column is left to predict {name!r} from.").format(name=target))
    check_category_count({name: len({*(rules[name].labels or {}).values()}) for name in columns})
    plain = {
        name: values[~np.isnan(values)]
        for name, values in columns.items()
        if name not in numbers and rules[name].labels is None and not rules[name].unit
    }
    plain = {name: v for name, v in plain.items() if len(np.unique(v)) > 2 and not are_years(v)}
    for suspect in may_be_classes, may_be_postcodes:
        if 0 < len(names := [name for name, v in plain.items() if suspect(v)]) <= MAX_DOUBTS:
            note = tr("Read as amounts: {names}. If they are codes, add them to categories.")
            notes.append(note.format(names=", ".join(names)))
    return Table(columns, y, target, kind, tuple(notes), *reading)


def show(text: str) -> None:
    """Print, even to a pipe whose encoding lacks λ."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def _as_target(name: str, values: Cells, is_declared: bool) -> tuple[Cells, str]:
    count = len(set(values))
    if count < 2:
        fault = tr("The target {name!r} is the same in every row: nothing to predict.")
        raise ValueError(fault.format(name=name))
    if values.dtype != object:
        if is_declared or (count > 2 and not may_be_classes(values)):
            return values, "number"
        if count > 2:
            fault = tr(
                "The target {name!r} has {n} whole values, from {low:.0f} to {high:.0f}. Add it "
                "to categories if they are codes for classes, or to numbers if they are amounts."
            )
            raise ValueError(fault.format(name=name, n=count, low=min(values), high=max(values)))
        values = tidy_all(values)
    if count > MAX_CLASSES:
        fault = tr(
            "The target {name!r} has {n} classes; the limit is {limit}. Merge some, or if they "
            "are amounts, keep only the numbers."
        )
        raise ValueError(fault.format(name=name, n=count, limit=MAX_CLASSES))
    if rare := {label: k for label, k in Counter(values).items() if k < MIN_CLASS_ROWS}:
        fault = tr(
            "Each class of {name!r} needs at least {n} rows, but some have fewer: {rare}. Correct "
            "misspellings, merge classes, or drop their rows with replace={gaps}."
        )
        gaps = {name: dict.fromkeys(rare)}
        raise ValueError(fault.format(name=name, n=MIN_CLASS_ROWS, rare=rare, gaps=gaps))
    return values, "two classes" if count == 2 else "several classes"
