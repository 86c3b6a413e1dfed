"""Columns with names, without pandas."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from linbook.arrays import Mask, Matrix, Names


class Named(np.ndarray):
    """A matrix that knows the ``names`` of its columns, and maybe the numbers of its ``rows``.

    A choice of rows keeps that knowledge. Anything else gives a plain array.
    """

    names: Names = None
    rows: Any = None

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        if isinstance(key, tuple) or np.ndim(part) != 2:
            return part
        return named(part, self.names, None if self.rows is None else self.rows[key])

    def __array_wrap__(self, array: Any, *_context: Any, **_options: Any) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def named(values: Matrix, names: Names, rows: Any = None) -> Matrix:
    """Mark a matrix with these names."""
    marked = values.view(Named)
    marked.names, marked.rows = names, rows
    return marked


class Term(NamedTuple):
    """The columns that one term of a formula makes, and the variables that it multiplies."""

    columns: slice
    factors: frozenset[str]


class Terms(tuple[str, ...]):
    """The names of a formula's columns. Every result keeps its names, and so its formula too.

    Attributes
    ----------
    left : str
        The formula's left side.
    terms : mapping
        The terms as they were written, with interactions after the terms of lower degree.
    notes : tuple of str
        What a printed result adds: the rows left out, and the scale of its predictions.
    has_intercept : bool
        Whether the formula has one. It is never among the columns.
    """

    left: str
    terms: Mapping[str, Term]
    notes: tuple[str, ...]
    has_intercept: bool

    def code(self, rows: Any) -> Matrix:
        """The columns for a table of new rows, by the rules that the training rows set."""
        raise NotImplementedError

    def sources(self) -> list[str]:
        """The columns of a table that a prediction needs."""
        raise NotImplementedError

    def can_code(self, rows: Any) -> Mask:
        """Which new rows have no gap, no unknown level and no term that is not finite."""
        raise NotImplementedError

    def extra(self, what: str, rows: Any) -> Any:
        """The "offset" or "weights" of new rows, if the fit took them from its table. Else None."""
        return None


def columns_of(data: Any) -> dict[str, Any] | None:
    """The columns of a frame, a mapping or a structured array, by name. Otherwise None."""
    if isinstance(data, Mapping) or (hasattr(data, "columns") and hasattr(data, "items")):
        return {str(name): column for name, column in data.items()}
    fields = getattr(getattr(data, "dtype", None), "names", None)
    return {name: data[name] for name in fields} if fields else None


def nearest_name(name: str, names: Iterable[str]) -> str | None:
    """The one that a misspelt name most likely means, whatever its case."""
    folded = {other.casefold(): other for other in names}
    close = get_close_matches(name.casefold(), folded, n=1)
    return folded[close[0]] if close else None


def row_numbers(data: Any) -> Any:
    """What the caller calls the rows: a frame's index, or their numbers in a file. Else None."""
    index = getattr(data, "index", None)
    return index if hasattr(index, "equals") else getattr(data, "rows", None)
