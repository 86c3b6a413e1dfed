"""Which rows are unusual, and which move the fit (Section 3.2)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Vector
from linbook.data.design import norm
from linbook.data.printing import format_table
from linbook.inference.fitted import Fitted
from linbook.language import tr

SHOWN = 5  # rows


@dataclass(frozen=True, eq=False, repr=False)
class Diagnostics(Frozen):
    """What `diagnostics` returns: an entry for each row. It prints the most influential rows.

    Attributes
    ----------
    rows
        What the rows are called: a frame's index, their numbers in a file, or else their positions.
    fitted, residual
        ŷ, and y − ŷ. For grouped counts, both are shares.
    leverage
        The diagonal of the hat matrix.
    studentized
        The residual over its standard deviation, which is estimated without its own row.
    cooks_distance
        How far the fit moves when the row is left out.
    notes : tuple of str
        The rows where one of the last two is NaN, and why.
    """

    rows: Any
    fitted: Vector
    residual: Vector
    leverage: Vector
    studentized: Vector
    cooks_distance: Vector
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        are_positions = np.array_equal(self.rows, np.arange(len(self.rows)))
        row = tr("row (from 0)") if are_positions else tr("row")
        header = [row, tr("leverage"), tr("studentised"), tr("Cook's distance")]
        values = np.column_stack([self.leverage, self.studentized, self.cooks_distance])
        rows = [
            [self.rows[i], *("-" if np.isnan(value) else f"{value:z.3f}" for value in values[i])]
            for i in np.argsort(-self.cooks_distance, kind="stable")[:SHOWN]
        ]
        return "\n".join([format_table(tr("The most influential rows"), header, rows), *self.notes])


def diagnostics(fit: Any) -> Diagnostics:
    """Leverages, studentised residuals and Cook's distances, with no refit (Proposition 3.16).

    For `logistic` and `poisson` they are those of the last step of iteratively reweighted least
    squares, with the noise known: Pearson's residuals over √(1 − h). No n × n matrix is formed.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.diagnostics(lb.ols([0, 1, 2, 3, 9], [1, 3, 4, 8, 9])).leverage.round(2)
    array([0.38, 0.28, 0.22, 0.2 , 0.92])
    """
    model = Fitted(fit)
    slack = np.where(model.slack > 0, model.slack, np.nan)
    scaled = model.residual / np.sqrt(slack)
    studentized = scaled / _noise_without_each(model, scaled) if model.family.has_noise else scaled
    cooks = (scaled / model.noise_sd) ** 2 * (1 - slack) / slack / model.rank

    table = np.zeros((3, len(model.used)))  # with the rows of weight 0 back in their places
    table[:, model.used] = 1 - model.slack, studentized, cooks
    leverage, studentized, cooks = table
    studentized[~model.used] = np.nan
    causes = {
        tr("Row {rows}: leverage 1, so the fit passes through it whatever its y."): np.isnan(cooks),
        tr("Row {rows}: weight 0, so it has no variance to compare with."): ~model.used,
        tr("Row {rows}: without it the fit is exact, and leaves no noise to compare with."): (
            np.isnan(studentized) & model.used & ~np.isnan(cooks)
        ),
    }
    rows = model.rows.numbers
    notes = tuple(text.format(rows=_listed(rows[at])) for text, at in causes.items() if at.any())
    offset = 0 if model.rows.offset is None else model.rows.offset
    fitted = model.family.mean(model.rows.X @ fit.coef + fit.intercept + offset)
    return Diagnostics(rows, fitted, model.rows.y - fitted, leverage, studentized, cooks, notes)


def _noise_without_each(model: Fitted, scaled: Vector) -> Vector:
    """s₍ᵢ₎, from RSS₍ᵢ₎ = RSS − eᵢ²/(1 − hᵢ) (Lemma 3.13)."""
    length = norm(model.residual)
    rest = length * np.sqrt(np.maximum(1 - (scaled / length) ** 2, 0))
    for i in np.flatnonzero(rest < length / 100):  # a gross outlier would cancel all the digits
        change = model.Q @ model.Q[i]
        change[i] = -model.slack[i]
        rest[i] = norm(model.residual + change * model.residual[i] / model.slack[i])
    is_noise = (rest > model.rounding) & (model.df > 1)
    return np.where(is_noise, rest, np.nan) / np.sqrt(max(model.df - 1, 1))


def _listed(rows: Any) -> str:
    numbers = [str(row) for row in rows[: 2 * SHOWN + 1]]
    return tr(", ").join(numbers[: 2 * SHOWN] + ["…"] * (len(numbers) > 2 * SHOWN))
