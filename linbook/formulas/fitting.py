"""From a formula and a table to X and y, and on to any fit."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linbook.arrays import Matrix
from linbook.data.inputs import check_same_rows
from linbook.data.named import named
from linbook.evaluation.cross_validation import PER_ROW
from linbook.formulas.coding import Table, plan, table_columns
from linbook.formulas.parsing import parse, shown, to_python
from linbook.formulas.variables import C, Variable
from linbook.language import tr
from linbook.models.classifiers import logistic


def fit(
    model: Callable[..., Any], formula: str, data: Any = None, *args: Any, **options: Any
) -> Any:
    """Fit a model to the columns that a formula makes of a table.

    Rows with a gap in a column that is used are left out, and the printed fit counts them.

    Parameters
    ----------
    model : function of (X, y)
        Any fit of linbook, such as `ols`, `lasso` or `logistic`, or a path.
    formula : str
        The target, ``~``, and terms joined by ``+``. ``a:b`` is an interaction, ``a*b`` is
        ``a + b + a:b``, ``.`` is every other column, and ``- 1`` drops the intercept. Text is a
        factor, and so is ``C(x)``; its first level is the reference, unless you write
        ``C(town, reference="Ulm")``. Calculate inside ``I()``, or with ``log``, ``sqrt``, ``exp``,
        ``center``, ``standardize``, ``poly(x, 3)``, ``ns(x, df=4)`` or any ``np.`` function. A name
        with an operator outside brackets goes in backticks.
    data : mapping of columns, structured array or frame
    options
        Passed on to the model, as ``lam`` is. ``weights``, ``offset`` and ``trials`` have a value
        for each row of the data, or are written like a term, as in ``offset="log(years)"``.

    Returns
    -------
    What the model returns. Its new rows are a table like ``data``.

    Examples
    --------
    >>> import linbook as lb
    >>> flats = {"area": [40, 60, 80, 50, 70], "town": list("aaabb"), "rent": [5, 7, 9, 8, 10]}
    >>> model = fit(lb.ols, "rent ~ area + town", flats)
    >>> model
    Least squares, rank 3 of 3
    term         coef
    (intercept)     1
    town[T.b]       2
    area          0.1
    >>> model.predict({"area": [100], "town": ["b"]}).round(6)
    array([13.])
    """
    if not callable(model):
        raise ValueError(tr('Give the model first, as in formulas.fit(lb.ols, "y ~ x", data).'))
    if model is logistic and "weights" in options:
        raise ValueError(tr("logistic takes no weights. Give counts of successes, with trials=."))
    if "intercept" in options:
        raise ValueError(tr("The formula decides the intercept: end it with - 1 for none."))
    per_row = {key: options[key] for key in PER_ROW if np.iterable(options.get(key))}
    X, y, per_row = _build(formula, data, per_row)
    intercept = {} if X.names.has_intercept else {"intercept": False}
    return model(X, y, *args, **options | per_row | intercept)


def design(formula: str, data: Any) -> tuple[Matrix, Any]:
    """X and y for a formula, as `fit` makes them, for paths and `cross_validate`.

    X is an array without the column of ones. ``X.names`` names its columns, and ``X.rows`` the rows
    that had no gap. A model fitted to X or to ``X[train]`` predicts for a table like ``data``.

    Examples
    --------
    >>> X, y = design("y ~ x + I(x**2)", {"x": [1, 2, None, 3], "y": [2, 5, 7, 10]})
    >>> X.names, X.rows.tolist(), y.tolist()
    (('x', 'I(x ** 2)'), [0, 1, 3], [2.0, 5.0, 10.0])
    """
    return _build(formula, data, {})[:2]


def _build(text: str, data: Any, per_row: dict[str, Any]) -> tuple[Any, Any, dict[str, Any]]:
    given = table_columns(data)
    formula = parse(text, given)
    for code in formula.mentioned:  # a misspelt name after a minus sign must not pass
        Variable(code, given)
    left, variables = (
        Variable(formula.left, given),
        {c: Variable(c, given) for t in formula.terms for c in t},
    )
    extras = {
        k: Variable(to_python(v, given), given) for k, v in per_row.items() if isinstance(v, str)
    }
    used = [left, *variables.values(), *extras.values()]
    table = Table(data, dict.fromkeys(name for variable in used for name in variable.columns))
    for key in per_row.keys() - extras:
        check_same_rows(data, per_row[key], f"The data and {key}")
        table.add(f"{key}=", per_row[key])
    notes = _drop_gaps(table)

    def order_of(variable: Variable) -> Any:
        """The categories of a pandas categorical that is named as it is, or inside C()."""
        kind = getattr(given[variable.columns[0]], "dtype", None) if variable.columns else None
        return list(kind.categories) if kind is not None and hasattr(kind, "categories") else None

    values = {}
    for code, variable in variables.items():
        result, order = variable.compute(table.columns), order_of(variable)
        if order and shown(code) in given and not isinstance(result, C):
            result = C(result)
        if isinstance(result, C):
            variable.learn_levels(result, order)
        values[code] = table.numbers_of(variable, result)
        _refuse_pooling(variable, table, values[code])
    for key in per_row:
        extra = extras.get(key)
        per_row[key] = (
            table.numbers_of(extra, extra.compute(table.columns))[:, 0]
            if extra
            else table.columns[f"{key}="]
        )

    target, y = shown(formula.left), left.compute(table.columns)
    if target in given and order_of(left):
        y = given[target].iloc[table.places]  # the order of its categories says which is positive
    elif isinstance(y, C):
        y = np.array(y.values.tolist())
    else:
        y = table.numbers_of(left, y)
        y = y[:, 0] if y.shape[1] == 1 else y
        if target not in given:
            notes.append(tr("Predictions and intervals are for {left}.").format(left=target))

    coding = plan(formula, variables, values)
    coding.left, coding.extras, coding.notes = target, extras, tuple(notes)
    rows = table.places if table.numbers is None else table.numbers[table.places]
    return named(coding.multiply(values, len(rows)), coding, rows), y, per_row


def _drop_gaps(table: Table) -> list[str]:
    gaps = {name: mask for name, mask in table.gaps.items() if mask.any()}
    if not gaps:
        return []
    is_dropped = np.any([*gaps.values()], axis=0)
    counts = tr(", ").join(f"{name.rstrip('=')} {mask.sum()}" for name, mask in gaps.items())
    if is_dropped.all():
        fault = tr("Every row has a gap ({counts}). Leave such a column out of the formula.")
        raise ValueError(fault.format(counts=counts))
    table.keep(~is_dropped)
    note = tr("Rows left out for gaps: {n} of {total} ({counts}).")
    return [note.format(n=is_dropped.sum(), total=len(is_dropped), counts=counts)]


def _refuse_pooling(variable: Variable, table: Table, values: Any) -> None:
    """A row must get the same value alone as among the others, or new rows would be miscoded."""
    first = values.reshape(len(values), -1)[:, 0]
    for k in {0, first.argmin(), first.argmax()} if variable.code not in table.columns else ():
        alone = variable.compute({name: table.columns[name][[k]] for name in variable.columns})
        alone = table.numbers_of(variable, alone) if variable.levels else alone
        if not np.allclose(alone, values[k], atol=1e-9 * abs(values).max()):
            fault = tr(
                "{code} depends on other rows, so new rows would get other values. Use "
                "center(x) or standardize(x), or compute it as a column of the table."
            )
            raise ValueError(fault.format(code=variable))
