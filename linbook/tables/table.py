"""What reading returns: columns that print as a report, and a table with a target."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from textwrap import fill
from typing import Any, NoReturn

import numpy as np

from linbook.data.printing import format_table, in_order, rounded
from linbook.language import tr
from linbook.tables.column import Rule
from linbook.tables.reading import Sheet
from linbook.tables.spelling import Cells, tidy

MAX_LISTED = 60  # categories of one column


class Columns(dict[str, Cells]):
    """A dict of arrays: float64 with NaN for a gap, or text with None. It prints as a report.

    ``rows`` has each row's number in the spreadsheet, or its label in the frame.
    """

    def __init__(self, columns: Mapping[str, Cells], rows: Any) -> None:
        super().__init__(columns)
        self.rows = rows

    def __getitem__(self, name: str) -> Cells:
        if not isinstance(name, Hashable):
            fault = tr('Ask for one column, as data["name"], or for some rows, as data.take(mask).')
            raise TypeError(fault)
        return super().__getitem__(name)

    def __missing__(self, name: str) -> Cells:
        """A name may be spelt as in the file, with full-width brackets for one."""
        if tidy(name) not in self:
            raise KeyError(
                tr("There is no column {name!r}, only {names}.").format(name=name, names=list(self))
            )
        return self[tidy(name)]

    def __getattr__(self, name: str) -> NoReturn:
        """For the reader who expects pandas."""
        advice = tr(
            "This table is a dict of arrays, and has no {name}. list(data) gives its names, "
            'data["name"] a column, and data.take(mask) some rows.'
        )
        raise AttributeError(advice.format(name=name))

    def take(self, chosen: Any) -> "Columns":
        """Some of the rows, given by a mask or by their positions."""
        return Columns({name: cells[chosen] for name, cells in self.items()}, self.rows[chosen])

    def dropna(self, subset: str | Iterable[str] | None = None) -> "Columns":
        """The rows with no gap in these columns, or by default in any, as in pandas."""
        is_complete = np.ones(len(self.rows), bool)
        for name in [subset] if isinstance(subset, str) else self if subset is None else subset:
            is_complete &= (self[name] == self[name]) & np.not_equal(self[name], np.array(None))
        return self.take(is_complete)

    def __repr__(self) -> str:
        n = len(self.rows)
        return _report((tr("1 row") if n == 1 else tr("{n} rows")).format(n=n), self)


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """What `check` made of a table. It prints one line a column: read them before going on.

    Attributes
    ----------
    columns, y
        The features as a dict of arrays, like that of `read`, and the target as an array.
    name : str
        The name of the target.
    kind : str
        "number", "two classes" or "several classes".
    notes : tuple of str
        What was dropped or taken off on the way, and what deserves a second look.
    rules, replace, sheet
        How each column was read, which is how `Analysis.predict` reads new rows, and its cells.
    observed
        The cells of those rows, and of any that have features but no target, to be predicted.
    """

    columns: Columns
    y: Cells
    name: str
    kind: str
    notes: tuple[str, ...]
    rules: Mapping[str, Rule]
    replace: Mapping[str, Mapping[Any, Any]]
    sheet: Sheet
    observed: Sheet

    @property
    def data(self) -> Columns:
        """The target and the features together, as a formula takes them."""
        return Columns({self.name: self.y, **self.columns}, self.columns.rows)

    @property
    def separator(self) -> str | None:
        """The separator, if it was a text file."""
        return self.sheet.dialect.separator if self.sheet.dialect else None

    @cached_property
    def features(self) -> Any:
        """`columns` as a DataFrame, with NaN for every gap."""
        return as_frame(self.columns, self.columns.rows, "table.columns")

    @cached_property
    def target(self) -> Any:
        """`y` as a Series: numbers or class labels, without gaps."""
        frame = as_frame({self.name: self.y}, self.columns.rows, "table.y")
        target, order = frame[self.name], self.order
        return target.astype("category").cat.set_categories(order, True) if order else target

    @property
    def order(self) -> list[str] | None:
        """The classes from lowest to highest, if the target was an ordered categorical."""
        order, classes = self.sheet.orders.get(self.name) or [], set(self.y)
        return [label for label in order if label in classes] if classes <= set(order) else None

    def __repr__(self) -> str:
        kinds = {"number": tr("number"), "two classes": tr("two classes")}
        title = tr("{n} rows; the target is {name} ({kind})").format(
            n=len(self.y), name=self.name, kind=kinds.get(self.kind, tr("several classes"))
        )
        return "\n".join([_report(title, self.data), *self.notes])


def as_frame(columns: Mapping[str, Cells], index: Any, instead: str) -> Any:
    """The one place that needs pandas, which the book's pages lack."""
    try:
        from pandas import DataFrame
    except ModuleNotFoundError:
        fault = tr("This needs pandas, which is not installed here. Use {instead} instead.")
        raise ImportError(fault.format(instead=instead)) from None

    frame = DataFrame(dict(columns))
    return frame.where(frame.notna(), np.nan).set_axis(frame.index if index is None else index)


def _report(title: str, columns: Mapping[str, Cells]) -> str:
    """A line for each column. Long lists of categories follow whole, so that no typo hides."""
    rows, lists = [], []
    for name, cells in columns.items():
        if (cells := np.asarray(cells)).dtype.kind in "iuf":
            low, high = (
                rounded(end.reduce(cells, initial=np.nan, dtype=float))
                for end in (np.fmin, np.fmax)
            )
            span = tr("{low} to {high}").format(low=low, high=high)
            rows.append((name, np.isnan(cells).sum(), tr("number"), span))
            continue
        counts = Counter(str(cell) for cell in cells if cell is not None)
        listing = ", ".join(in_order(counts))
        if len(counts) > max(MAX_LISTED, counts.total() / 2):  # names or IDs
            listing = listing[:29] + "…"
        elif len(counts) > MAX_LISTED:
            rarest = in_order(label for label, _ in counts.most_common()[-MAX_LISTED // 3 :])
            listing = tr("the rarest are {labels}").format(labels=", ".join(rarest))
        if len(listing) > 30:
            lists.append(
                fill(f"{name}: {listing}", 88, subsequent_indent="  ", break_on_hyphens=False)
            )
            listing = tr("listed below")
        kind = tr("{n} categories").format(n=len(counts)) if len(counts) != 1 else tr("1 category")
        rows.append((name, len(cells) - counts.total(), kind, listing))
    header = [tr("column"), tr("gaps"), tr("read as"), tr("values")]
    return "\n".join([format_table(title, header, rows, whole=True), *lists])
