"""The cells of the rows to be predicted, with what the caller said about reading them."""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

from linbook.language import tr
from linbook.tables.reading import Sheet, read_sheet, refuse_unknown
from linbook.tables.settling import Marks, Replacements, listed, trim
from linbook.tables.table import Table


class NewRows(NamedTuple):
    """What `Analysis.read` returns."""

    cells: Sheet
    decimal: Marks
    replace: Replacements


def open_new_rows(
    table: Table,
    new: Any,
    encoding: str,
    sheet: str | int | None = None,
    decimal: Marks = None,
    replace: Replacements | None = None,
    drop_rows: Iterable[Any] = (),
    keep_rows: Iterable[Any] = (),
) -> NewRows:
    """They must have the table's features. A frame keeps every row that is not named."""
    wanted = list(table.columns)
    cells = new.observed if isinstance(new, Table) else read_sheet(new, wanted, encoding, sheet)
    refuse_unknown(wanted, cells.columns, " ".join([tr("Add it."), *cells.notes]))
    cells, notes = trim(cells, listed(drop_rows), listed(keep_rows))
    cells = cells.without_blanks() if cells.path else cells
    if not len(cells.rows):
        raise ValueError(tr("There are no new rows to predict."))
    return NewRows(dataclasses.replace(cells, notes=tuple(notes)), decimal, replace or {})
