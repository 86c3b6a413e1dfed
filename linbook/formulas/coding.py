"""Turn a table into the columns of X, for the training rows and for new ones."""

from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any

import numpy as np
import patsy.builtins

from linbook.arrays import Mask, Matrix
from linbook.data.conversion import as_array, is_gap, name_row
from linbook.data.inputs import check_same_rows
from linbook.data.named import Term, Terms, columns_of, row_numbers
from linbook.formulas.parsing import Formula, narrow, shown
from linbook.formulas.variables import C, Variable, label, refuse_unknown
from linbook.language import tr


class Table:
    """Some columns of the caller's data: numbers as float64, and anything else as objects."""

    def __init__(self, data: Any, wanted: Collection[str]) -> None:
        given = table_columns(data)
        self.columns: dict[str, Any] = {}
        self.gaps: dict[str, Mask] = {}
        for name in wanted:
            if name not in given:
                refuse_unknown(name, given, tr("column"))
            check_same_rows(data, given[name], "The columns")
            self.add(name, given[name])
        n = len(np.atleast_1d(next(iter(self.columns.values() or given.values()))))
        self.numbers, self.places = row_numbers(data), np.arange(n)

    def add(self, name: str, column: Any) -> None:
        """Take in a column, and mark its gaps: NaN, None or empty text."""
        cells = np.atleast_1d(as_array(column, f"Column {name!r}"))
        first = next(iter(self.columns.values()), cells)
        if cells.shape != (len(first),) or not len(cells):
            raise ValueError(f"{name} has shape {cells.shape}, but there are {len(first)} rows.")
        if cells.dtype.kind in "Mm":
            raise ValueError(f"Column {name!r} holds dates. Convert them to numbers, such as days.")
        if cells.dtype.kind not in "biuf":
            values = cells.tolist()
            gaps = {v for v in set(values) if is_gap(v) or (isinstance(v, str) and not v.strip())}
            cells = np.array([None if v in gaps else v for v in values] if gaps else values, object)
            kinds = {
                isinstance(v, Real) and not isinstance(v, bool): v for v in set(cells) - {None}
            }
            if len(kinds) > 1:
                raise ValueError(
                    f"Column {name!r} has the text {kinds[False]!r} among numbers. Correct it, or "
                    "read the table with tables.read."
                )
            cells = cells if False in kinds else cells.astype(float)
        self.columns[name] = cells = cells.astype(float) if cells.dtype.kind in "iuf" else cells
        self.gaps[name] = (
            np.equal(cells, np.array(None)) if cells.dtype == object else cells != cells
        )

    def keep(self, rows: Any) -> None:
        """Drop all other rows."""
        self.columns = {name: cells[rows] for name, cells in self.columns.items()}
        self.places = self.places[rows]

    def row(self, k: Any) -> str:
        """The kth row as the caller knows it."""
        place = self.places[k]
        if self.numbers is None:
            return name_row(place, None)
        return tr("row {rows}").format(rows=self.numbers[place])

    def numbers_of(self, variable: Variable, values: Any) -> Matrix:
        """A variable's values as a matrix: finite numbers, or the positions of its levels."""
        cells = values.values if isinstance(values, C) else values
        if variable.levels is not None:
            place = {level: k for k, level in enumerate(variable.levels)}
            known = {value: place.get(label(value), -1) for value in set(cells.tolist())}
            codes = np.array([*map(known.get, cells.tolist())])
            if codes.min() < 0:
                k, levels = int(codes.argmin()), variable.levels[:40]
                fault = tr("{code} is {x!r} in {row}, but the fit knows only {levels}.")
                found = {"code": variable, "x": label(cells[k]), "row": self.row(k)}
                raise ValueError(fault.format(**found, levels=levels))
            return codes
        if isinstance(values, C):
            fault = tr("{code} must be numbers, but has {x!r}.")
            raise ValueError(fault.format(code=variable, x=cells.tolist()[0]))
        matrix = np.asarray(cells, dtype=float).reshape(len(cells), -1)
        if not (is_finite := np.isfinite(matrix).all(axis=1)).all():
            k = int(is_finite.argmin())
            cell = tr("{name} is {x}")
            where = [cell.format(name=n, x=label(self.columns[n][k])) for n in variable.columns]
            fault = tr(
                "{code} is not a finite number in {row}, where {where}. "
                "Correct or drop that row, or choose another transformation."
            )
            raise ValueError(
                fault.format(code=variable, row=self.row(k), where=tr(", ").join(where))
            )
        return matrix


class Coding(Terms):
    """A formula with all that it has learned. It holds no rows, and can be pickled."""

    variables: dict[str, Variable]
    extras: dict[str, Variable]
    products: list[list[tuple[str, Any]]]  # of variables, each factor with its contrast matrix

    def code(self, rows: Any) -> Matrix:
        table = _complete(rows, self.variables)
        values = {
            c: table.numbers_of(v, v.compute(table.columns)) for c, v in self.variables.items()
        }
        return self.multiply(values, len(table.places))

    def sources(self) -> list[str]:
        return [*dict.fromkeys(name for variable in self._needed() for name in variable.columns)]

    def can_code(self, rows: Any) -> Mask:
        table = Table(rows, self.sources())
        everywhere = table.places
        table.keep(~np.any([everywhere < 0, *table.gaps.values()], axis=0))
        for variable in self._needed():
            if len(table.places):
                table.keep(variable.can_take(table.columns))
        return np.isin(everywhere, table.places)

    def _needed(self) -> list[Variable]:
        """Weights and trials serve only the fitting."""
        offset = [self.extras["offset"]] if "offset" in self.extras else []
        return [*self.variables.values(), *offset]

    def extra(self, name: str, rows: Any) -> Any:
        if name not in self.extras or columns_of(rows) is None:
            return None
        table, variable = _complete(rows, {name: self.extras[name]}), self.extras[name]
        return table.numbers_of(variable, variable.compute(table.columns))[:, 0]

    def multiply(self, values: Mapping[str, Any], n: int) -> Matrix:
        """The products of the variables' columns, the first variable's changing fastest."""
        X, start = np.empty((n, len(self)), order="F"), 0
        for product in self.products:
            block = np.ones((n, 1))
            for code, contrast in product:
                part = values[code] if contrast is None else contrast[values[code]]
                block = (part[:, :, None] * block[:, None, :]).reshape(n, -1)
            X[:, start : (start := start + block.shape[1])] = block
        return X


def plan(formula: Formula, variables: dict[str, Variable], values: Mapping[str, Any]) -> Coding:
    """Let patsy choose the contrasts and the names, from one row that stands for them all."""
    sample = {
        code: patsy.builtins.C(np.array(v.levels[:1], object), v.contrast, v.levels)
        if v.levels
        else values[code][:1]
        for code, v in variables.items()
    }
    terms = {term: patsy.Term([*map(patsy.LookupFactor, term)]) for term in formula.terms}
    every = [patsy.INTERCEPT] * formula.has_intercept + [*terms.values()]
    if not every:
        raise ValueError(tr("The formula has no term, not even an intercept."))
    info = patsy.design_matrix_builders([every], lambda: iter([sample]), eval_env=0)[0]
    first = int(formula.has_intercept)
    coding = Coding(map(shown, info.column_names[first:]))
    coding.variables, coding.has_intercept, coding.terms = variables, formula.has_intercept, {}
    for term in sorted(terms, key=len):  # patsy moves factors to the front
        place = info.term_slices[terms[term]]
        columns = slice(place.start - first, place.stop - first)
        coding.terms[shown(":".join(term))] = Term(columns, frozenset(term))
    coding.products = [
        [(f.name(), getattr(part.contrast_matrices.get(f), "matrix", None)) for f in part.factors]
        for parts in [*info.term_codings.values()][first:]
        for part in parts
    ]
    return coding


def table_columns(data: Any) -> dict[str, Any]:
    """The columns of a table, by name."""
    if not (columns := columns_of(data)):
        raise ValueError(
            "A formula needs named columns: a frame, a structured array, or a mapping such as "
            f"{{'area': [50, 70]}} or the result of tables.read. This is a {type(data).__name__}."
        )
    return {narrow(name): column for name, column in columns.items()}


def _complete(rows: Any, variables: Mapping[str, Variable]) -> Table:
    table = Table(rows, [name for variable in variables.values() for name in variable.columns])
    if gappy := [name for name, gaps in table.gaps.items() if gaps.any()]:
        fault = tr("{name} has a gap in {row}. Fill it in, or drop such rows.")
        if hasattr(rows, "dropna"):
            fault += tr(" data.dropna(subset={names}) keeps the others.")
        row = table.row(table.gaps[gappy[0]].argmax())
        raise ValueError(fault.format(name=gappy[0], row=row, names=gappy))
    return table
