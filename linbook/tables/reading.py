"""Read a file or a frame into columns of cells, as they stand, under the names in its header."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from linbook.arrays import Mask
from linbook.data.conversion import row_labels
from linbook.data.named import columns_of, nearest_name
from linbook.language import tr
from linbook.tables.spelling import Cells, amount, tidy, tidy_all
from linbook.tables.workbooks import SUFFIXES, read_workbook

HEADER_ROWS = 30  # how far down the column names may stand
UNNAMED = re.compile(r"Unnamed: \d+(\.\d+)?")


class Dialect(NamedTuple):
    """How a text file is written. The mark in utf-8-sig tells Excel that it is UTF-8."""

    separator: str = ","
    encoding: str = "utf-8-sig"
    newline: str = "\r\n"


@dataclass(frozen=True)
class Sheet:
    """Columns of cells, and the rows' numbers in the spreadsheet or labels in the frame.

    ``orders`` has a frame's categorical columns, each with its categories if they are ordered.
    """

    columns: dict[str, Cells]
    rows: Any
    dialect: Dialect | None = None
    notes: tuple[str, ...] = ()
    orders: dict[str, list[str] | None] = field(default_factory=dict)
    path: Path | None = None

    def take(self, chosen: Mask) -> "Sheet":
        """Some of the rows."""
        columns = {name: cells[chosen] for name, cells in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[chosen])

    def footnotes(self) -> Mask:
        """Mark a file's last rows, below an empty one, that each hold only a text of their own."""
        is_note, found = np.zeros(len(self.rows), bool), list[int]()
        for k in reversed(range(len(self.rows) if self.path and len(self.columns) > 1 else 0)):
            texts = {name: t for name, cells in self.columns.items() if (t := tidy(cells[k]))}
            if not texts:
                is_note[found] = True
                continue
            (name, text), *others = texts.items()
            if others or amount(text) or np.sum(tidy_all(self.columns[name]) == text) > 1:
                break
            found.append(k)
        return is_note

    def without_blanks(self) -> "Sheet":
        """The rows that are neither empty nor the header again."""
        is_blank, has_words = np.ones(len(self.rows), bool), not all(map(amount, self.columns))
        for name, cells in self.columns.items():
            texts = tidy_all(cells[is_blank])
            is_blank[is_blank] = (texts == "") | ((texts == name) & has_words)
        return self.take(~is_blank) if is_blank.any() else self


def read_sheet(source: Any, wanted: Collection[str], encoding: str, sheet: Any) -> Sheet:
    """Read a file, a frame or a mapping of columns. The wanted names help to find the header."""
    if not isinstance(source, str | Path):
        return _from_columns(source)
    if (path := Path(source)).suffix.lower() in SUFFIXES:
        dialect, (lines, notes) = None, read_workbook(path, sheet)
    else:
        notes, (lines, dialect) = [], _read_text(path, wanted, encoding)
    top = _find_header(lines, wanted)[1]
    header, body = lines[top] if lines else [], lines[top + 1 :]
    cells = [np.array(column, dtype=object) for column in zip_longest(*body, fillvalue="")]
    rows = np.arange(len(body)) + top + 2
    if beyond := [c for column in cells[len(header) :] for c in np.flatnonzero(tidy_all(column))]:
        # R writes no heading over its row names.
        if {len(line) for line in body if line} != {len(header) + 1} or not _all_differ(cells[0]):
            fault = tr(
                "Row {row} has more cells than the header has names. If a cell holds the "
                "separator, put it in quotes; if a name is missing, add it."
            )
            raise ValueError(fault.format(row=rows[min(beyond)]))
        header = ["", *header]
    if top:
        notes.append(tr("The names of the columns are in row {row}.").format(row=top + 1))
    cells += [np.full(len(rows), "", dtype=object)] * len(header)
    columns = _named(header, cells[: len(header)])
    return Sheet(columns, rows, dialect, tuple(notes), path=path.resolve())


def refuse_unknown(wanted: Collection[str], names: Collection[str], advice: str = "") -> None:
    """Refuse a name that no column has, and suggest the nearest."""
    for name in wanted:
        if name not in names:
            if close := nearest_name(name, names):
                advice = tr("Did you mean {name!r}?").format(name=close)
            elif any(map(amount, names)):
                advice = tr("If they are data, the file lacks a header: add a row of names.")
            fault = tr("No column is named {name!r}; there are {names}. {advice}")
            raise ValueError(fault.format(name=name, names=list(names), advice=advice).strip())


def _from_columns(source: Any) -> Sheet:
    if isinstance(source, np.ndarray) and source.dtype.names:
        source = columns_of(source)
    if not hasattr(source, "items") or np.ndim(source) == 1:
        fault = tr("Give a file name, a DataFrame or a mapping of columns, not {kind}.")
        raise ValueError(fault.format(kind=type(source).__name__))
    names, cells, orders = [], [], {}
    for name, column in source.items():
        column = column if np.iterable(column) and not isinstance(column, str) else [column]
        kind = getattr(column, "dtype", None)
        is_plain = isinstance(kind, np.dtype) and kind.kind in "iuf"
        names.append(name)
        cells.append(np.asarray(column) if is_plain else np.fromiter(column, object))
        if kind is not None and hasattr(kind, "categories"):
            orders[tidy(name)] = [*tidy_all(kind.categories)] if kind.ordered else None
    if len(lengths := set(map(len, cells))) > 1:
        raise ValueError(tr("The columns differ in length: {n}.").format(n=sorted(lengths)))
    index = row_labels(source)
    # Given more cells than names, pandas takes the first as an index and shifts the rest.
    is_odd = index is not None and not any(index.names) and list(index) != [*range(len(index))]
    if is_odd and cells and not tidy_all(cells[-1]).any():
        raise ValueError(
            tr(
                "The columns seem to have shifted, as when lines end in a separator. Give the "
                "name of the file instead; or, if the frame is right, raw.reset_index(drop=True)."
            )
        )
    rows = getattr(source, "rows", None) if index is None else index
    rows = np.arange(max(lengths, default=0)) if rows is None else rows
    return Sheet(_named(names, cells), rows, orders=orders)


def _read_text(path: Path, wanted: Collection[str], encoding: str) -> tuple[list[Any], Dialect]:
    data = path.read_bytes()
    # A file that begins with UTF-8's mark says what it is, whatever the first export was.
    encoding = "utf-8-sig" if data.startswith(BOM_UTF8) else encoding

    def merit(separator: str) -> tuple[int, int]:
        """The right separator shows the wanted names, and cuts most lines alike."""
        lines = list(csv.reader(text[:200_000].splitlines()[:HEADER_ROWS], delimiter=separator))
        lengths = Counter(len(line) for line in lines if len(line) > 1)
        return _find_header(lines, wanted)[0], max(lengths.values(), default=0)

    try:
        text = data.decode(encoding)
        separator = max("\t;,", key=merit)
        stream = io.StringIO(text, newline=None)
        lines = list(csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True))
    except UnicodeError:
        fault = tr(
            '{file} is not {encoding} text. Save it as .xlsx or "CSV UTF-8", or pass '
            'encoding="cp932" (Japanese Excel), "cp1252" (western European) or "utf-16".'
        )
        raise ValueError(fault.format(file=path.name, encoding=encoding)) from None
    except csv.Error as cause:
        fault = tr("{file} has a stray quotation mark ({cause}). Quotes must enclose a whole cell.")
        raise ValueError(fault.format(file=path.name, cause=cause)) from None
    return lines, Dialect(separator, encoding, "\r\n" if "\r\n" in text else "\n")


def _find_header(lines: list[list[Any]], wanted: Collection[str]) -> tuple[int, int]:
    """How many wanted names the header has, and its place: the first line with most of them.

    Of those it is the fullest; a line of words alone may lack one, the heading of a row index.
    """
    tops = [set(tidy_all(line)) - {""} for line in lines[:HEADER_ROWS]]
    merits = [(len(t & {*wanted}), len(t) + (not any(map(amount, t)))) for t in tops] or [(0, 0)]
    return max(merits)[0], merits.index(max(merits))


def _named(header: list[Any], cells: list[Cells]) -> dict[str, Cells]:
    names = [name or f"Unnamed: {j}" for j, name in enumerate(tidy_all(header))]
    for name, count in Counter(names).items():
        if count > 1:
            fault = tr("{n} columns are named {name!r}. Give each its own name.")
            raise ValueError(fault.format(n=count, name=name))
    return dict(zip(names, cells, strict=True))


def _all_differ(cells: Cells) -> bool:
    filled = cells[cells != ""]
    return len(set(filled)) == len(filled)
