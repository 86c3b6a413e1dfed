"""Read a file or a frame into columns of tidy cells, one for each name in its header."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_any_real_numeric_dtype
from python_calamine import CalamineError

from linbook.tables.spelling import amount, tidy, tidy_all

HEADER_ROWS = 30  # how far down the column names may stand
UNNAMED = re.compile(r"Unnamed: \d+")


@dataclass(frozen=True)
class Sheet:
    """Each column as tidy text, or as float64 if it came as numbers, and the labels of the rows.

    ``orders`` has a frame's categorical columns, each with its categories if they are ordered.
    """

    columns: dict[str, NDArray[Any]]
    rows: pd.Index
    separator: str | None = None
    orders: dict[str, list[str] | None] = field(default_factory=dict)

    def take(self, chosen: NDArray[np.bool_]) -> "Sheet":
        """Some of the rows."""
        columns = {name: cells[chosen] for name, cells in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[chosen])

    def without_blanks(self) -> "Sheet":
        """The rows that are neither empty nor the header again."""
        blanks = [
            (c == "") | (c == name) if c.dtype == object else np.isnan(c)
            for name, c in self.columns.items()
        ]
        return self.take(~np.all(blanks, axis=0))


def read_sheet(source: Any, wanted: Collection[str], encoding: str, sheet: str | int) -> Sheet:
    """Read a source that has the wanted columns. A file's rows are numbered as in a spreadsheet."""
    if isinstance(source, pd.DataFrame):
        _refuse_shifted_index(source)
        cells = [_cells(column) for _, column in source.items()]
        orders = {
            tidy(name): [*map(tidy, kind.categories)] if kind.ordered else None
            for name, kind in source.dtypes.items()
            if isinstance(kind, pd.CategoricalDtype)
        }
        return Sheet(_named(list(source.columns), cells, wanted), source.index, None, orders)
    if not isinstance(source, str | Path):
        raise ValueError(f"Give a file name or a pandas DataFrame, not {type(source).__name__}.")
    if Path(source).suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        separator, lines = None, _read_workbook(Path(source), sheet)
    else:
        separator, lines = _read_text(Path(source), wanted, encoding)
    top, width = _find_header(lines, wanted)[1], max(map(len, lines), default=0)
    table = np.array([line + [""] * (width - len(line)) for line in lines] or [[]], dtype=object)
    cells = [tidy_all(column.tolist()) for column in table[top + 1 :].T]
    rows = pd.RangeIndex(top + 2, len(lines) + 1)
    for beyond in cells[len(lines[top]) :] if lines else []:
        if beyond.any():
            raise ValueError(
                f"Row {rows[(beyond != '').argmax()]} has more cells than the header has names. "
                f"If a cell holds a {separator!r}, put it in quotes; if a name is missing, add it."
            )
    return Sheet(_named(table[top].tolist(), cells, wanted), rows, separator)


def refuse_unknown(wanted: Collection[str], names: Collection[str], advice: str = "") -> None:
    """Refuse a name that no column has, and suggest the nearest."""
    for name in wanted:
        if name not in names:
            folded = {other.casefold(): other for other in names}
            if close := get_close_matches(name.casefold(), folded, n=1):
                advice = f"Did you mean {folded[close[0]]!r}?"
            elif any(map(amount, names)):
                advice = "If they are data, the file lacks a header: add a row of names."
            raise ValueError(f"No column is named {name!r}; there are {list(names)}. {advice}")


def _read_workbook(path: Path, sheet: str | int) -> list[list[Any]]:
    options = {"header": None, "dtype": object, "keep_default_na": False, "engine": "calamine"}
    try:
        return pd.read_excel(path, sheet, **options).to_numpy().tolist()
    except CalamineError as cause:
        raise ValueError(f"{path.name} is not a readable workbook ({cause}).") from None


def _read_text(path: Path, wanted: Collection[str], encoding: str) -> tuple[str, list[list[str]]]:
    try:
        # A file that begins with UTF-8's mark says what it is, whatever the first export was.
        text = path.read_text("utf-8-sig" if path.read_bytes().startswith(BOM_UTF8) else encoding)
    except UnicodeError:
        raise ValueError(
            f'{path.name} is not {encoding} text. Save it as .xlsx or "CSV UTF-8", or pass '
            'encoding="cp932" (Japanese Excel), "cp1252" (western European) or "utf-16".'
        ) from None
    first = text.split("\n", HEADER_ROWS)[:HEADER_ROWS]
    try:
        # The right separator is the one that shows the wanted names.
        best = max(
            "\t;,", key=lambda s: _find_header(list(csv.reader(first, delimiter=s)), wanted)[0]
        )
        reader = csv.reader(io.StringIO(text), delimiter=best, skipinitialspace=True, strict=True)
        return best, list(reader)
    except csv.Error as cause:
        raise ValueError(
            f"{path.name} has a stray quotation mark ({cause}). Quotes must enclose a whole cell."
        ) from None


def _find_header(lines: list[list[Any]], wanted: Collection[str]) -> tuple[tuple[int, int], int]:
    """The first line with the most wanted names and the most cells: those counts, and its place."""
    tops = [set(tidy_all(line)) - {""} for line in lines[:HEADER_ROWS]]
    merits = [(len(top.intersection(wanted)), len(top)) for top in tops] or [(0, 0)]
    return max(merits), merits.index(max(merits))


def _cells(column: pd.Series) -> NDArray[Any]:
    if is_any_real_numeric_dtype(column.dtype):
        values = column.to_numpy(np.float64, na_value=np.nan)
        if not np.isinf(values).any():
            return values
    return tidy_all(column.tolist())


def _named(header: list[Any], cells: list[Any], wanted: Collection[str]) -> dict[str, Any]:
    names = [tidy(name) or f"Unnamed: {j}" for j, name in enumerate(header)]
    hint = "Add it; or, if this is the wrong sheet of a workbook, name another with sheet=."
    refuse_unknown(wanted, names, hint)
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{count} columns are named {name!r}. Give each its own name.")
    return dict(zip(names, cells, strict=True))


def _refuse_shifted_index(raw: pd.DataFrame) -> None:
    """Given more cells than names, pandas takes the first as an index and shifts the rest."""
    is_plain = any(raw.index.names) or raw.index.equals(pd.RangeIndex(len(raw)))
    if is_plain or not raw.size:
        return
    if raw.index.dtype.kind not in "iuM" or not tidy_all(raw.iloc[:, -1].tolist()).any():
        raise ValueError(
            "The columns seem to have shifted, as when lines end in a separator. Give the name of "
            "the file instead; or, if the frame is as you want it, raw.reset_index(drop=True)."
        )
