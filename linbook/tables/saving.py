"""Write columns to a text file, so that a spreadsheet runs no text as a formula."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from linbook.language import tr
from linbook.tables.reading import Dialect
from linbook.tables.spelling import Cells, spell
from linbook.tables.workbooks import SUFFIXES

_FORMULA = re.compile(r"\s*([=@＝＠]|[-+－＋](?![$€£¥]?[\d.,]*([eE][-+]?\d+)? ?[%€]?\s*$))")


def write(path: Path, columns: Mapping[str, Cells], dialect: Dialect, mark: str) -> None:
    """Write text as it is, but for an apostrophe before a formula, and numbers with this mark."""
    if path.suffix.lower() in SUFFIXES:
        raise ValueError(tr("Give a name that ends in .csv, which any spreadsheet opens."))

    def shown(cell: Any) -> str:
        text = spell(cell).replace(".", mark) if isinstance(cell, float) else spell(cell)
        return "'" + text if _FORMULA.match(text) else text

    out, rows = io.StringIO(), zip(*(cells.tolist() for cells in columns.values()), strict=True)
    writer = csv.writer(out, delimiter=dialect.separator, lineterminator=dialect.newline)
    writer.writerows(map(shown, line) for line in [columns, *rows])
    try:
        path.write_bytes(out.getvalue().encode(dialect.encoding))
    except UnicodeEncodeError as cause:
        fault = tr('{encoding} cannot hold {text!r}. Save the new rows as "CSV UTF-8" first.')
        text = cause.object[cause.start : cause.end]
        raise ValueError(fault.format(encoding=dialect.encoding, text=text)) from None
