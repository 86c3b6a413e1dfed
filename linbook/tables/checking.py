"""Check a raw frame, and part it into features and a target."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype, is_float_dtype

from linbook.data.printing import MAX_ROWS, format_table
from linbook.tables import layout
from linbook.tables.kinds import Column, may_be_classes
from linbook.tables.spelling import tidy

# Enough to keep rows for a test and still have one in each of five folds.
MIN_CLASS_ROWS = 8
MIN_ROWS = 2 * MIN_CLASS_ROWS


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """What `check` made of a frame. It prints one line a column: read them before going on.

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
    """

    features: pd.DataFrame
    target: pd.Series
    kind: str
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        title = f"{len(self.target)} rows; the target is {self.target.name} ({self.kind})"
        columns = [self.target, *(self.features[name] for name in self.features)]
        rows = [(column.name, column.isna().sum(), *_describe(column)) for column in columns]
        header = ["column", "gaps", "read as", "values"]
        # In parts, because one long table would lose its middle, and every line must be read.
        parts = [
            format_table("" if start else title, header, rows[start : start + MAX_ROWS])
            for start in range(0, len(rows), MAX_ROWS)
        ]
        return "\n".join([*parts, *self.notes])


def check(
    raw: pd.DataFrame,
    target: str,
    *,
    leave_out: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    decimal: str | None = None,
) -> Table:
    """Read each column as numbers or as categories, or say what stands in the way.

    Stray spaces, full-width digits, a unit shared by all cells, the usual marks for a gap and
    the case of a word make no difference. Empty rows and columns, repeated headers and rows
    without a target are dropped. No value is filled in: that is for `encoder`.

    Parameters
    ----------
    raw : DataFrame
        Best read with ``dtype=str, keep_default_na=False``, which keeps each cell's spelling.
        It is not changed.
    target : str
        The column to predict. Text, or exactly two values, makes it classes. A few whole
        numbers could be either, so such a target must be listed in `categories` or `numbers`.
    leave_out : names
        Columns not to use.
    categories, numbers : names
        Columns to read that way, whatever they look like.
    decimal : "." or ",", optional
        The decimal mark of cells such as 1.234, needed only when no other cell reveals it.

    Returns
    -------
    Table

    Raises
    ------
    ValueError
        If the header was misread, a row holds totals, or columns are ambiguous (dates, IDs,
        mixed units, words among numbers). The message gives each cause and its fix. Rows are
        named by the frame's index, which pandas counts from 0 under the header.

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
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    target = tidy(target)
    cells = layout.tidy_cells(raw, target)
    names = [tidy(name) for name in raw.columns]
    roles = _roles(names, leave_out=leave_out, categories=categories, numbers=numbers)
    if roles.get(target) == "leave_out":
        raise ValueError(f"{target!r} is the target, so take it out of leave_out.")

    labelled = Column(target, cells[target], None, False).filled.index
    notes = []
    if len(labelled) < len(cells):
        notes.append(f"Rows dropped for want of a target: {len(cells) - len(labelled)}.")
    if len(labelled) < MIN_ROWS:
        raise ValueError(
            f"Only {len(labelled)} rows have a value of {target!r}. To fit, choose λ and test "
            f"takes at least {MIN_ROWS}."
        )
    cells = cells.loc[labelled]
    layout.refuse_summary_rows(cells, [name for name in roles if roles[name] == "categories"])

    dtypes = dict(zip(names, raw.dtypes, strict=True))
    columns = []
    for name in cells:
        is_categorical = isinstance(dtypes[name], pd.CategoricalDtype)
        role = roles.get(name, "categories" if is_categorical else None)
        column = Column(name, cells[name], role, is_any_real_numeric_dtype(dtypes[name]))
        if role != "leave_out" and column.filled.empty:
            notes.append(f"{name} is empty, and left out.")
        elif role != "leave_out":
            columns.append(column)
    layout.refuse_doubtful_names([column.name for column in columns])
    if len(columns) < 2:
        raise ValueError(f"No column is left to predict {target!r} from.")

    features, units = _read_all(columns, decimal)
    y, kind = _as_target(features.pop(target), roles.get(target))
    notes += [f"{name} is in {unit}." for name, unit in units.items() if unit]
    notes += [
        f"{name} has {values.nunique()} whole values: if they are codes, add it to categories."
        for name, values in features.select_dtypes("float").items()
        if name not in roles and not units[name]
        if values.nunique() > 2 and may_be_classes(values.dropna())
    ]
    return Table(features, y, kind, tuple(notes))


def _roles(names: list[str], **lists: Iterable[str]) -> dict[str, str]:
    """The list in which the caller put each column."""
    roles: dict[str, str] = {}
    for role, listed in lists.items():
        wanted = [tidy(name) for name in ([listed] if isinstance(listed, str) else listed)]
        layout.refuse_unknown(wanted, names, role)
        for name in wanted:
            if roles.setdefault(name, role) != role:
                raise ValueError(f"{name!r} is in both {roles[name]} and {role}. Choose one.")
    return roles


def _read_all(columns: list[Column], decimal: str | None) -> tuple[pd.DataFrame, dict[str, str]]:
    """Read every column, and report all their faults at once."""
    marks = {mark for column in columns for mark in column.marks}
    if decimal is None and len(marks) == 1:
        decimal = marks.pop()  # a spreadsheet saves the whole file with one convention
    values, units, faults = {}, {}, []
    for column in columns:
        try:
            values[column.name], units[column.name] = column.read(decimal)
        except ValueError as fault:
            faults.append(str(fault))
    if faults:
        raise ValueError("\n".join(faults))
    return pd.DataFrame(values), units


def _as_target(values: pd.Series, declared: str | None) -> tuple[pd.Series, str]:
    name, count = values.name, values.nunique()
    if count < 2:
        raise ValueError(f"The target {name!r} is the same in every row: nothing to predict.")
    if is_float_dtype(values):
        if declared == "numbers" or (count > 2 and not may_be_classes(values)):
            return values, "number"
        if count > 2:
            raise ValueError(
                f"The target {name!r} has {count} whole values, from {values.min():g} to "
                f"{values.max():g}. If they are codes for classes, add {name!r} to categories; "
                "if they are amounts, add it to numbers."
            )
        values = values.map(tidy)
    sizes = values.value_counts()
    if len(rare := sizes[sizes < MIN_CLASS_ROWS]):
        raise ValueError(
            f"Each class of {name!r} needs at least {MIN_CLASS_ROWS} rows, but some have fewer: "
            f"{rare.head(5).to_dict()}. Correct misspellings. A class that is really so rare "
            "needs more rows, or must be merged with another or deleted."
        )
    return values, "two classes" if count == 2 else "several classes"


def _describe(column: pd.Series) -> tuple[str, str]:
    if is_float_dtype(column):
        return "number", f"{column.min():zg} to {column.max():zg}"
    levels = sorted(column.dropna().unique())
    listing = ", ".join(levels)
    kind = f"{len(levels)} categories" if len(levels) > 1 else "1 category"
    return kind, listing if len(listing) <= 30 else listing[:29] + "…"
