"""Test a model against a larger one that contains it (Theorem 3.7 and Theorem 3.30)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.data.design import Design, column_lengths, norm
from linbook.data.printing import feature_names
from linbook.inference.distributions import chi2_tail, f_tail
from linbook.inference.fitted import ALMOST, Fitted
from linbook.inference.variances import NO_SANDWICH, Variances
from linbook.language import tr


@dataclass(frozen=True, repr=False)
class Comparison:
    """A test of the hypothesis that the smaller of two nested models is true.

    Attributes
    ----------
    statistic : float
        F for least squares, and χ² otherwise.
    df : int
        How many more weights the larger model determines.
    residual_df : float
        The degrees of freedom of the denominator of F; infinite for χ².
    note : str
        Empty, unless `compare` used the sandwich. It then says so, and why.
    """

    statistic: float
    df: int
    residual_df: float
    note: str = ""

    @property
    def p_value(self) -> float:
        """The probability of so large a statistic, if the smaller model is true."""
        if self.residual_df == np.inf:
            return float(chi2_tail(self.statistic, self.df))
        return float(f_tail(self.statistic, self.df, self.residual_df))

    def __repr__(self) -> str:
        test = f"F({self.df}, {self.residual_df})"
        if self.residual_df == np.inf:
            test = f"χ²({self.df})"
        p = f"p = {format_p_value(self.p_value)}".replace("= <", "< ")
        return f"{test} = {self.statistic:.6g}{tr(', ')}{p}\n{self.note}".rstrip()


def format_p_value(p: float) -> str:
    """Three digits. A p-value is never 0, though it may be too small for a float."""
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


def compare(smaller: Any, larger: Any, *, robust: bool | None = None) -> Comparison:
    """Test whether the larger of two nested models is needed.

    For least squares this is the F test, and for logistic and Poisson regression the likelihood
    ratio test, whose statistic is the fall of the deviance.

    Parameters
    ----------
    smaller, larger : unpenalised fits of one kind, to the same rows in the same order
        Each column of the smaller must be a linear combination of those of the larger. For the
        intercept alone, fit to an X with no columns.
    robust : bool or None
        As for `summary` of the larger fit. With the sandwich, the test is Wald's.

    Examples
    --------
    >>> import linbook as lb
    >>> x, y = np.arange(6), [1, 2, 2, 5, 9, 13]
    >>> lb.compare(lb.ols(x, y), lb.ols(lb.polynomial_features(x, 2), y))
    F(1, 3) = 31.4052, p = 0.0112
    """
    small, large = Fitted(smaller), Fitted(larger)
    if small.family is not large.family:
        raise ValueError("The fits are different kinds of model, so neither contains the other.")
    if small.n != large.n:
        raise ValueError(
            f"The models were fitted to different rows: {small.n} and {large.n} of them. "
            "Fit both to the rows that have every column of the larger."
        )
    if not np.array_equal(small.y, large.y):
        raise ValueError("The models were fitted to different rows, or targets: their y differ.")
    if not np.array_equal(small.weights, large.weights):
        raise ValueError("The models have different weights, or trials. Give both the same.")
    if strangers := _outside(small, large):
        swap = "" if _outside(large, small) else " Give the smaller model first."
        raise ValueError(
            f"The models are not nested: {', '.join(strangers)} of the first cannot be made from "
            f"the columns of the second.{swap or ' Compare them by summary(fit).aic instead.'}"
        )
    df = large.rank - small.rank
    if df <= 0:
        raise ValueError("The models span the same columns, so there is nothing to test.")
    variances = Variances(large, robust)
    if variances.is_robust:
        change = large.root_weights * (large.scores - small.scores)
        statistic = variances.wald(large.axes_beyond(small.coordinates.Z), change)
        if np.isnan(statistic):
            raise ValueError(f"The test of the extra columns {NO_SANDWICH}")
    elif large.family.has_noise:  # by Pythagoras, the fall of the RSS is this squared length
        statistic = (norm(small.residual - large.residual) / large.noise_sd) ** 2 / df
    else:
        statistic = max(small.deviance - large.deviance, 0.0)
    note = tr("Wald's test with {errors}").format(errors=variances.heading)
    return Comparison(float(statistic), df, large.t_df, note if variances.is_robust else "")


def _outside(small: Fitted, large: Fitted) -> list[str]:
    """The terms of one model that are not in the span of the other's."""
    ones = np.full(small.n, small.design.intercept)
    terms = np.column_stack([small.design.given, ones, small.offset - large.offset])
    precision = np.append(small.design.precision, large.design.precision).max()
    design, Z = Design(terms, large.design.intercept, precision), large.coordinates.Z
    distance = column_lengths(design.centred - Z @ (Z.T @ design.centred) / len(Z))
    names = (*feature_names(small.fit.names, len(small.fit.coef)), "the intercept", "the offset")
    return [names[j] for j in np.flatnonzero(distance > ALMOST * design.length + design.rounding)]
