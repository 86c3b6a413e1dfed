"""Analysis of variance: a test of each term, by Theorem 3.7 or Theorem 3.30."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Indices, Matrix, Vector
from linbook.data.inputs import read_flag
from linbook.data.named import Term, Terms
from linbook.data.printing import feature_names, format_table
from linbook.inference.comparison import Comparison, format_p_value
from linbook.inference.fitted import Fitted, complement
from linbook.inference.variances import Variances
from linbook.language import tr
from linbook.solvers.newton import Coordinates

Columns = tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Anova(Frozen):
    """What `anova` returns. It prints as a table.

    Attributes
    ----------
    names : tuple of str
        The terms of a formula, or else the columns. The next four have an entry for each.
    df : array of int
        How many more weights are determined with the term than without it.
    statistic, p_value : arrays
        F for least squares, and χ² otherwise. NaN if df is 0, or if the sandwich cannot tell.
    sum_of_squares : array or None
        For least squares, how much the term lowers the residual sum of squares.
    residual_df, deviance, robust, notes
        As ``df``, ``deviance``, ``robust`` and ``notes`` of a `Summary`.
    """

    title: str
    names: tuple[str, ...]
    df: Indices
    statistic: Vector
    p_value: Vector
    sum_of_squares: Vector | None
    residual_df: int
    deviance: float
    robust: bool
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        header = [tr("term"), tr("df"), "χ²", tr("p-value")]
        rows: list[list[Any]] = [
            [name, df, *(["-", "-"] if np.isnan(p) else [value, format_p_value(p)])]
            for name, df, value, p in zip(
                self.names, self.df, self.statistic, self.p_value, strict=True
            )
        ]
        if self.sum_of_squares is not None:
            header[2:3] = tr("sum of squares"), "F"
            rows.append([tr("(residual)"), self.residual_df, "", ""])
            for row, squares in zip(rows, [*self.sum_of_squares, self.deviance], strict=True):
                row.insert(2, squares if row[1] else "-")
        return "\n".join([format_table(self.title, header, rows, whole=True), *self.notes])


def anova(fit: Any, sequential: bool = False, robust: bool | None = None) -> Anova:
    """Test each term: by F for least squares, and otherwise by the likelihood ratio.

    Parameters
    ----------
    fit : the result of `ols`, or of `logistic` or `poisson` with λ = 0
        Without a formula, each column is a term.
    sequential : bool
        By default a term is added to all the others that do not contain it, as a:b contains a
        (type II). If True, it is added to those before it (type I), so their order matters.
    robust : bool or None
        As for `summary`. With the sandwich, the tests are Wald's, and the heading says so.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.anova(lb.ols({"a": [0, 1, 2, 3, 4], "b": [0, 1, 0, 1, 1]}, [1, 3, 4, 8, 9]))
    Least squares, 5 rows, each term last (type II), F tests
    term        df  sum of squares        F  p-value
    a            1         24.0667  43.7576   0.0221
    b            1             0.8  1.45455    0.351
    (residual)   2             1.1
    """
    if isinstance(sequential, type(fit)):
        raise ValueError("anova takes one fit. To test two against each other, use compare.")
    model, sequential = Fitted(fit), read_flag(sequential, "sequential")
    variances, design, Z = Variances(model, robust), model.design, model.coordinates.Z
    # The centred columns in the coordinates of Z, and the way on to those of Q.
    columns = model.coordinates.svd.U.T @ design.centred
    to_q = model.Q.T @ (model.root_weights[:, None] * Z)

    @lru_cache(maxsize=2)
    def beyond(kept: Columns) -> Matrix:
        """As `Fitted.axes_beyond`, but the columns may be dependent, and no row is read again."""
        varying = [j for j in kept if not design.constant[j]]
        basis = columns[:, varying]
        if design.row_space is not None:  # the rule of `data/rank.py`
            U, sigma, _ = np.linalg.svd(basis / design.rounding[varying], full_matrices=False)
            basis = U[:, sigma > 1]
        return complement(np.hstack([to_q[:, len(basis) :], to_q[:, : len(basis)] @ basis]))

    @cache
    def deviance(kept: Columns) -> float:
        return model.least_deviance(Coordinates(design.part(columns=list(kept)), 0), model.offset)

    nested, fitted = _nested(fit, sequential), model.root_weights * model.centred_scores
    df, (squares, statistic, p_value) = np.zeros(len(nested), int), np.zeros((3, len(nested)))
    coordinates = fitted @ model.Q
    for k, (smaller, larger) in enumerate(nested.values()):
        without = beyond(smaller)
        axes = complement(without @ beyond(larger).T) @ without  # what the term alone adds
        df[k], squares[k] = len(axes), np.sum((axes @ coordinates) ** 2)
        if not df[k]:
            statistic[k] = np.nan
        elif variances.needs_refit:
            statistic[k] = max(deviance(smaller) - deviance(larger), 0)
        else:
            statistic[k] = variances.wald(axes, fitted)
        is_blank = np.isnan(statistic[k])
        p_value[k] = np.nan if is_blank else Comparison(statistic[k], len(axes), model.t_df).p_value

    test = tr("likelihood ratio tests") if variances.needs_refit else tr("F tests")
    if variances.is_robust:
        test = tr("Wald's test with {errors}").format(errors=variances.heading)
    order = tr("terms in sequence (type I)") if sequential else tr("each term last (type II)")
    causes = {
        tr("No test, as they add nothing to the other terms: {names}."): df == 0,
        tr(
            "No robust test, as they rest on a row of leverage 1, or only on rows without "
            "residuals: {names}. Merge rare levels, or use robust=False."
        ): (df > 0) & np.isnan(statistic),
    }
    names = np.array(list(nested))
    notes = [text.format(names=tr(", ").join(names[at])) for text, at in causes.items() if at.any()]
    return Anova(
        tr(", ").join([fit.title, tr("{n} rows").format(n=model.n), order, test]),
        *(tuple(nested), df, statistic, p_value, squares if model.family.has_noise else None),
        *(model.df, model.deviance, variances.is_robust, (*notes, *fit.notes)),
    )


def _nested(fit: Any, sequential: bool) -> dict[str, tuple[Columns, Columns]]:
    """For each term, the columns that it is added to, and the same with its own."""
    every, names = range(len(fit.coef)), feature_names(fit.names, len(fit.coef))
    terms = {name: Term(slice(j, j + 1), frozenset([name])) for j, name in enumerate(names)}
    if isinstance(fit.names, Terms):
        terms = dict(fit.names.terms)
    nested, listed = {}, list(terms.values())
    for k, (name, term) in enumerate(terms.items()):
        later = [] if sequential else listed[k + 1 :]
        others = [t for t in listed[:k] + later if sequential or not term.factors < t.factors]
        smaller = sorted(j for other in others for j in every[other.columns])
        nested[name] = tuple(smaller), tuple(sorted([*smaller, *every[term.columns]]))
    return nested
