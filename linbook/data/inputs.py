"""Read what a caller passes to a fit, and refuse what cannot be fitted, naming the cause.

float64 arrays are passed on without a copy, so nothing may write to what is returned here.
"""

from collections import Counter
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import EPS, Matrix, Names, Vector
from linbook.data.conversion import all_finite, as_array, as_numbers, name_row, row_labels
from linbook.data.named import Named, Terms, columns_of

MAX_OFFSET = 100  # the logarithm of more than any exposure
MAX_OFFSET_RANGE = 30  # and of more than the ratio of any two: 1e13


def read_features(X: Any) -> tuple[Matrix, Names]:
    """Return X as a finite n × d float64 array, and its column names if it has any.

    A flat array or a series is one feature. A mapping or a structured array is a table of columns.
    """
    if isinstance(X, str):
        raise ValueError('X is text. For a formula, write formulas.fit(lb.ols, "y ~ x", data).')
    names = _column_names(X)
    _refuse_categories(X, names)
    if not hasattr(X, "columns") and (given := columns_of(X)):
        return _side_by_side(given), names
    # A frame that mixes booleans and numbers would otherwise convert by way of Python objects.
    numeric = all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in _dtypes(X))
    table = np.asarray(X, np.float64) if numeric and hasattr(X, "columns") else as_array(X, "X")
    if table.ndim == 1:
        table = table[:, None]
    if table.ndim != 2:
        raise ValueError(f"X must be a table of rows and columns, but has shape {table.shape}.")
    if len(table) == 0:
        raise ValueError("X has no rows.")
    if table.dtype.kind in "biuf" or table.size == 0:
        values = np.asarray(table, dtype=np.float64)
        if all_finite(values):
            return values, names

    columns = []
    for j in range(table.shape[1]):
        what = f"Column {names[j]!r} of X" if names else f"Column {j} of X"
        column = as_array(X[X.columns[j]], what) if hasattr(X, "columns") else table[:, j]
        columns.append(as_numbers(column, what, row_labels(X)))
    return np.column_stack(columns), names


def read_new_features(X: Any, d: int, names: Names) -> Matrix:
    """Read rows to predict for, with the d columns of the fit in the fit's order.

    Named columns are matched by name and others left out. A flat array is one feature
    when d is 1, and otherwise one row.
    """
    if isinstance(names, Terms) and _column_names(X) is not names:
        return names.code(X)
    if not hasattr(X, "columns") and hasattr(X, "iloc"):
        index = X.index
        is_row = d > 1 or (names and names[0] in map(str, index))
        if is_row:
            X = X.to_frame().T if names and len(X) else X.to_numpy()
    if isinstance(X, Real):
        X = [X]
    given = _column_names(X)
    if names is not None and given and given != names:
        missing = [name for name in names if name not in given]
        if missing:
            raise ValueError(f"X lacks the columns {missing}; it has {list(given)}.")
        columns = columns_of(X) or dict(zip(given, np.reshape(X, (-1, len(given))).T, strict=True))
        X = {name: columns[name] for name in names} or np.empty((np.size(columns[given[0]]), 0))
    if d > 1 and columns_of(X) is None:
        X = as_array(X, "X")
        if X.shape == (d,):
            X = X[None, :]
    values, _ = read_features(X)
    if values.shape[1] != d:
        raise ValueError(f"X has {values.shape[1]} columns, but the fit was made with {d}.")
    return values


def stored_precision(X: Any) -> Vector | float:
    """The relative rounding of each column as the caller stored it: coarser for float32."""
    plain = [getattr(dtype, "numpy_dtype", dtype) for dtype in _dtypes(X)]
    gaps = [np.finfo(t).eps if isinstance(t, np.dtype) and t.kind == "f" else EPS for t in plain]
    precision = [max(float(gap), EPS) for gap in gaps]
    return np.array(precision) if len(precision) != 1 else precision[0]


def check_same_rows(X: Any, y: Any, what: str = "X and y") -> None:
    """Refuse two pandas objects whose rows pair one way by position and another by label."""
    left, right = row_labels(X), row_labels(y)
    if (
        left is not None
        and right is not None
        and len(left) == len(right)
        and not left.equals(right)
    ):
        raise ValueError(
            f"{what} have different indexes, so it is unclear which rows belong together. "
            "Align them with .loc, or pass one through .to_numpy() to pair rows by position."
        )


def read_column(y: Any, n: int | None, what: str) -> NDArray[Any]:
    """Return n cells of any kind (any count if n is None). A single column is flattened."""
    column = as_array(y, what)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise ValueError(f"{what} must have one value for each row, but has shape {column.shape}.")
    if len(column) == 0:
        raise ValueError(f"{what} has no rows.")
    if n is not None and len(column) != n:
        raise ValueError(f"{what} has {len(column)} values, but there are {n} rows.")
    return column


def read_target(y: Any, n: int | None, what: str = "y") -> Vector:
    """Return y as n finite numbers (any count if n is None). A single column is flattened."""
    return as_numbers(read_column(y, n, what), what, row_labels(y))


def read_per_row(values: Any, X: Any, n: int, what: str) -> Vector:
    """Return a number for each of the n rows of X; a single one stands for all."""
    check_same_rows(X, values, f"X and {what}")
    if isinstance(values, bool):  # most likely meant for `intercept`
        raise ValueError(f"{what} must be numbers, not {values}.")
    return read_target([values] * n if np.ndim(values) == 0 else values, n, what)


def read_offset(offset: Any, X: Any, n: int) -> Vector:
    """Return the known part of each row's log mean."""
    values = read_per_row(offset, X, n, "offset")
    if np.abs(values).max() > MAX_OFFSET or np.ptp(values) > MAX_OFFSET_RANGE:
        raise ValueError(
            f"offset is added to the logarithm of the mean, but runs from {values.min():g} to "
            f"{values.max():g}. Did you mean its logarithm? Give offset=np.log(exposure)."
        )
    return values


def refuse_negative(values: Vector, what: str, given: Any) -> None:
    """For counts and precision weights. ``given`` is what they were read from."""
    if values.min() < 0:
        row = name_row(int(values.argmin()), row_labels(given))
        raise ValueError(f"{what} must not be negative, but is {values.min():g} in {row}.")


def read_regression(X: Any, y: Any) -> tuple[Matrix, Vector, Names]:
    """Read the features and the numerical target of one data set."""
    features, names = read_features(X)
    check_same_rows(X, y)
    return features, read_target(y, len(features)), names


def read_penalty(lam: Any, what: str = "lam (λ)") -> float:
    """Return λ as one finite number, zero or more."""
    if np.ndim(lam) != 0:
        raise ValueError(f"{what} must be a single number, but has shape {np.shape(lam)}.")
    return float(read_penalties(lam, what)[0])


def read_penalties(lams: Any, what: str = "lam (λ)") -> Vector:
    """Return one or more values of λ as a flat array, in the order given."""
    given = np.atleast_1d(as_array(lams, what))
    if given.ndim != 1 or given.size == 0:
        raise ValueError(f"Give a flat list of at least one λ, not shape {given.shape}.")
    if given.dtype.kind not in "iuf":
        raise ValueError(f"{what} must be a number, not {given.tolist()[0]!r}.")
    values = given.astype(np.float64)
    if not all_finite(values):
        raise ValueError(f"{what} must be finite, not {values[~np.isfinite(values)][0]}.")
    if values.min() < 0:
        raise ValueError(f"{what} must not be negative, but is {values.min():g}.")
    return values


def read_noise_sd(noise_sd: Any) -> float:
    """Return the standard deviation of the noise as one finite number, zero or more."""
    if not (isinstance(noise_sd, Real) and 0 <= float(noise_sd) < np.inf):
        raise ValueError(f"noise_sd must be a finite number, zero or more, not {noise_sd!r}.")
    return float(noise_sd)


def read_whole_number(value: Any, what: str, least: int) -> int:
    """Return a count, a degree or a seed."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{what} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def read_flag(value: Any, what: str) -> bool:
    """Return True or False. Anything else was most likely meant for another argument."""
    if np.ndim(value) != 0 or value not in (True, False):
        raise ValueError(f"{what} must be True or False, not {value!r}.")
    return bool(value)


def read_choice(value: Any, what: str, true: str, false: str) -> bool:
    """Return a flag that has no default, because either one would mislead some callers."""
    if value is None:
        raise ValueError(f"Say {what}=True {true}, or {what}=False {false}.")
    return read_flag(value, what)


def read_weights(w: Any, d: int, what: str = "w", ndim: int = 1) -> Matrix:
    """Return a vector of d weights or, with ``ndim=2``, a matrix of d rows."""
    weights = np.array(w, dtype=float, ndmin=1)
    if weights.ndim != ndim or len(weights) != d:
        shape = f"({d},)" if ndim == 1 else f"({d}, K)"
        raise ValueError(f"{what} must have shape {shape} to match X, not {weights.shape}.")
    if not all_finite(weights):
        raise ValueError(f"{what} has a gap (NaN) or an infinity.")
    return weights


def _side_by_side(columns: dict[str, Any]) -> Matrix:
    """Named columns as a matrix. A single number is a column of one row."""
    first = next(iter(columns.values()))
    values: list[Vector] = []
    for name, column in columns.items():
        check_same_rows(first, column, "The columns of X")
        cells = column if np.iterable(column) and not isinstance(column, str) else [column]
        values.append(
            read_target(cells, len(values[0]) if values else None, f"Column {name!r} of X")
        )
    return np.column_stack(values)


def _column_names(X: Any) -> Names:
    if isinstance(X, Named):
        return X.names
    if (labels := X.columns if hasattr(X, "columns") else columns_of(X)) is None:
        name = getattr(X, "name", None)
        return None if name is None else (str(name),)
    names = tuple(map(str, list(labels)))
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise ValueError(f"X has duplicate column names, {repeated}. Give each its own.")
    return names


def _dtypes(X: Any) -> list[Any]:
    """One type for each named column, and a single one for anything else."""
    if hasattr(X, "columns"):
        return list(X.dtypes)
    return [getattr(column, "dtype", None) for column in (columns_of(X) or {"": X}).values()]


def _refuse_categories(X: Any, names: Names) -> None:
    """Categories coded 1, 2, 3 would otherwise be fitted as if they were amounts."""
    for j, dtype in enumerate(_dtypes(X)):
        categories = getattr(dtype, "categories", None)
        if categories is not None and categories.dtype.kind in "iuf":
            raise ValueError(
                f"Column {names[j] if names else j!r} of X is categorical. Encode it as columns "
                "of 0 and 1, or convert it with .astype(float) if its values are amounts."
            )
