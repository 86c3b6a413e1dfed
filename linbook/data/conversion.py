"""Turn one array or column into numbers, or say which cell is in the way."""

from collections.abc import Mapping
from decimal import Decimal
from math import isfinite
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from linbook.data.named import named, row_numbers


def as_array(data: Any, what: str) -> NDArray[Any]:
    """Convert to an array in which numbers, text and gaps are each still what they were."""
    # The first test spares all other data the import of np.ma.
    if hasattr(data, "mask") and np.ma.isMaskedArray(data) and np.ma.is_masked(data):
        return np.where(data.mask, np.array(None), data.data.astype(object))
    if hasattr(data, "toarray"):
        raise ValueError(f"{what} is a sparse matrix. Make it dense with .toarray().")
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(f"The rows of {what} differ in length.") from None
    if array.dtype.kind in "US" and not isinstance(data, np.ndarray):
        # One string in a list would turn its neighbours into text too.
        return np.array(data, dtype=object)
    return array


def row_labels(data: Any) -> Any:
    """The index of a pandas frame or series, or of a mapping's first column. Otherwise None."""
    data = next(iter(data.values()), None) if isinstance(data, Mapping) else data
    index = getattr(data, "index", None)
    return index if hasattr(index, "equals") else None


def labelled_like(X: Any, values: NDArray[np.float64], names: Any) -> Any:
    """Give pandas back to a caller who passed pandas, and let names carry on for any other."""
    if names is None:
        return values
    if not hasattr(X, "iloc"):
        return named(values, names if isinstance(names, tuple) else tuple(names), row_numbers(X))
    index = X.index
    from pandas import DataFrame

    is_one_row = len(index) != len(values)
    return DataFrame(values, index=[X.name] if is_one_row else index, columns=list(names))


def name_row(row: int, index: Any) -> str:
    """Point at a row by position, and by label too where that differs."""
    place = f"row {row} (counting from 0"
    if index is None or str(index[row]) == str(row):
        return place + ")"
    return f"{place}; index label {index[row]})"


def is_gap(cell: Any) -> bool:
    """Whether a cell is None, NaN, NaT or pandas' NA."""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA has no truth value
        return True


def refuse_gap(what: str, row: int, index: Any) -> NoReturn:
    """Raise the error for a missing value."""
    raise ValueError(
        f"{what} has a missing value (NaN) in {name_row(row, index)}. Drop that row or fill it in."
    )


def all_finite(values: NDArray[Any]) -> bool:
    """Whether there is no NaN and no infinity, usually in one pass with no temporary array."""
    flat = values.ravel(order="K")
    return isfinite(np.vdot(flat, flat)) or bool(np.isfinite(flat).all())


def as_numbers(column: NDArray[Any], what: str, index: Any = None) -> NDArray[np.float64]:
    """Convert a flat array to finite float64 numbers, or name the first cell that is not one."""
    kind = column.dtype.kind
    if kind in "Mm":
        raise ValueError(
            f"{what} holds dates or durations. Convert them to numbers in a unit of your "
            "choice, such as days since the first date."
        )
    if kind not in "biuf":
        _check_cells(column.tolist(), what, index)
    values = np.asarray(column, dtype=np.float64)
    if not all_finite(values):
        row = int(np.argmin(np.isfinite(values)))
        if np.isnan(values[row]):
            refuse_gap(what, row, index)
        raise ValueError(f"{what} has an infinite value in {name_row(row, index)}.")
    return values


def _check_cells(cells: list[Any], what: str, index: Any) -> None:
    bad = [row for row, cell in enumerate(cells) if not isinstance(cell, Real | Decimal | np.bool_)]
    if not bad:
        return
    # One stray word makes a file reader keep a whole column as text: point at the word.
    row = next((row for row in bad if not _spells_a_number(cells[row])), bad[0])
    cell, place = cells[row], name_row(row, index)
    if is_gap(cell):
        refuse_gap(what, row, index)
    if _spells_a_number(cell):
        raise ValueError(
            f"{what} has numbers stored as text, such as {cell!r} in {place}. "
            "Convert them with .astype(float)."
        )
    if isinstance(cell, str):
        raise ValueError(
            f"{what} has the text {cell!r} in {place}. Correct it if it is meant as a number; "
            "encode categories as columns of 0 and 1. A target of classes needs a classifier."
        )
    raise ValueError(f"{what} has {cell!r} in {place}, which is not a real number.")


def _spells_a_number(cell: Any) -> bool:
    try:
        return isinstance(cell, str) and bool(np.isfinite(float(cell)))
    except ValueError:
        return False
