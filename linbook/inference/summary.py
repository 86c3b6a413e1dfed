"""The table of a fit: each weight with its standard error, test and interval."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Mask, Matrix, Vector
from linbook.data.design import column_lengths, norm
from linbook.data.printing import feature_names, format_table, rounded
from linbook.inference.comparison import Comparison, format_p_value
from linbook.inference.distributions import t_tail
from linbook.inference.fitted import Fitted
from linbook.inference.variances import Variances
from linbook.language import tr

INTERCEPT = "(intercept)"
NEARLY_DEPENDENT = 100  # a variance inflation that widens an interval tenfold


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Frozen):
    """What `summary` returns. It prints as a table.

    Attributes
    ----------
    names : tuple of str
        The terms, the intercept first. The next six have an entry for each, which is NaN if
        dependent columns leave that weight undetermined.
    estimate, standard_error, statistic, p_value, lower, upper : arrays
        The statistic is t for least squares and z otherwise. It tests a weight of 0, two-sided.
    covariance : square array
        The estimated covariance of ``estimate``.
    level : float
        That of the intervals from ``lower`` to ``upper``.
    df : int
        The residual degrees of freedom, n less the rank.
    deviance : float
        For least squares, the residual sum of squares.
    aic, bic : float
        −2 log-likelihood, plus 2 or log n times the rank. As in statsmodels, the noise variance is
        not counted; R counts it, which adds the same to every model.
    overall : Comparison or None
        The test against a constant: F, or the likelihood ratio. It is against 0 if the columns
        cannot make a constant. With the sandwich it is Wald's test.
    robust : bool
        Whether the errors are those of the sandwich, by request or by default.
    noise_sd, r_squared, adjusted_r_squared : float or None
        For least squares. R² is against the same model as ``overall``.
    has_constant : bool
        Whether the columns can make a constant, as an intercept does. If not, R² is against 0.
    dispersion : float or None
        For counts, Poisson or grouped, Pearson's χ² over ``df``: about 1 if the model is true.
    notes : tuple of str
        Why an entry is blank, which columns are nearly dependent, and a formula's notes.
    """

    title: str
    names: tuple[str, ...]
    estimate: Vector
    standard_error: Vector
    statistic: Vector
    p_value: Vector
    lower: Vector
    upper: Vector
    covariance: Matrix
    level: float
    df: int
    deviance: float
    aic: float
    bic: float
    overall: Comparison | None
    robust: bool
    notes: tuple[str, ...]
    has_constant: bool
    noise_sd: float | None = None
    r_squared: float | None = None
    adjusted_r_squared: float | None = None
    dispersion: float | None = None

    def __repr__(self) -> str:
        ends = [f"{50 * (1 + side * self.level):.6g}%" for side in (-1, 1)]
        letter = "z" if self.noise_sd is None else "t"
        header = [tr("term"), tr("estimate"), tr("std. error"), letter, tr("p-value"), *ends]
        columns = self.estimate, self.standard_error, self.statistic, self.p_value
        rows = map(_row, self.names, *columns, self.lower, self.upper)
        if self.noise_sd is None:
            lines = [tr("deviance {deviance:.2f} on {df} degrees of freedom")]
        else:
            lines = [tr("residual standard error {noise_sd:.4g} on {df} degrees of freedom")]
            lines += [tr("R² {r_squared:z.4f}, adjusted {adjusted_r_squared:z.4f}")]
            if not self.has_constant:
                lines[-1] += tr(" (measured against 0, not the mean, as there is no intercept)")
        if self.dispersion is not None:
            lines += [tr("dispersion {dispersion:.3f} (Pearson's χ² per degree of freedom)")]
        if self.overall:
            lines += [tr("all features together: {overall}")]
        lines = [line.format(**vars(self)) for line in [*lines, tr("AIC {aic:.2f}, BIC {bic:.2f}")]]
        return "\n".join([format_table(self.title, header, rows, whole=True), *lines, *self.notes])


def summary(fit: Any, level: float = 0.95, robust: bool | None = None) -> Summary:
    """Standard errors, tests and intervals for the weights (Corollary 3.6 and Theorem 3.29).

    Parameters
    ----------
    fit : the result of `ols`, or of `logistic` or `poisson` with λ = 0
    level : float
        The confidence level of the intervals.
    robust : bool or None
        True gives the sandwich estimator HC3 (Definition 3.19), which does not rely on the model's
        variances, and False the classical table of R and statsmodels. The default is classical,
        unless the data clearly reject those variances and its intervals are much too narrow
        (Section 3.2). The heading then says so. The tests of least squares keep the t distribution.

    Raises
    ------
    ValueError
        If the fit is penalised or exact, or has no residual degrees of freedom.

    Examples
    --------
    >>> import linbook as lb
    >>> lb.summary(lb.ols([0, 1, 2, 3], [1, 3, 4, 8]))
    Least squares, 4 rows
    term         estimate  std. error       t  p-value      2.5%    97.5%
    (intercept)       0.7      0.7937  0.8819    0.471  -2.71512  4.11512
    x1                2.2      0.4243   5.185   0.0352  0.374539  4.02546
    residual standard error 0.9487 on 2 degrees of freedom
    R² 0.9308, adjusted 0.8962
    all features together: F(1, 2) = 26.8889, p = 0.0352
    AIC 12.16, BIC 10.93
    """
    model = Fitted(fit)
    variances, first = Variances(model, robust), int(not fit.has_intercept)
    names = (INTERCEPT, *feature_names(fit.names, len(fit.coef)))[first:]
    response, is_determined = model.of_weights
    root = np.where(is_determined[:, None], variances.root(response), np.nan)
    has_error = ~np.isnan(root[:, 0])

    estimate = np.where(is_determined, np.append(fit.intercept, fit.coef)[first:], np.nan)
    error = column_lengths(root.T)
    statistic, reach = estimate / error, model.critical_value(level) * error
    p_value = np.full(len(names), np.nan)
    p_value[has_error] = 2 * t_tail(np.abs(statistic[has_error]), model.t_df)

    title = [fit.title, tr("{n} rows").format(n=model.n), variances.heading]
    notes = _notes(model, np.array(names), ~is_determined, is_determined & ~has_error)
    axes = model.axes_beyond(np.ones((model.n, int(model.has_constant))))
    misfit = -2 * model.loss.log_likelihood(model.weights)
    return Summary(
        tr(", ").join(filter(None, title)),
        *(names, estimate, error, statistic, p_value, estimate - reach, estimate + reach),
        covariance=root @ root.T,
        level=level,
        df=model.df,
        deviance=model.deviance,
        aic=misfit + 2 * model.rank,
        bic=misfit + float(np.log(model.n)) * model.rank,
        overall=_overall(model, variances, axes),
        robust=variances.is_robust,
        notes=(*notes, *fit.notes),
        has_constant=model.has_constant,
        **_goodness(model, axes),
    )


def _overall(model: Fitted, variances: Variances, axes: Matrix) -> Comparison | None:
    """The test against a constant mean or rate, or against 0 if the columns cannot make one."""
    if not len(axes):
        return None
    if variances.needs_refit:
        rate = model.weights @ model.y / (model.weights @ np.exp(model.offset))
        level = model.family.link(rate) if model.has_constant else 0
        statistic = max(model.deviance_at(model.offset + level) - model.deviance, 0)
    else:
        statistic = variances.wald(axes, model.root_weights * model.centred_scores)
    return None if np.isnan(statistic) else Comparison(statistic, len(axes), model.t_df)


def _goodness(model: Fitted, axes: Matrix) -> dict[str, Any]:
    """R², from the coordinates of ŷ that are orthogonal to the constant; or the dispersion."""
    if not model.family.has_noise:
        has_dispersion = np.any(model.leeway) and model.df > 0
        return {"dispersion": norm(model.residual) ** 2 / model.df if has_dispersion else None}
    explained = norm(axes @ (model.root_weights * model.centred_scores @ model.Q))
    r_squared = (explained / np.hypot(explained, norm(model.residual))) ** 2
    return {
        "noise_sd": model.noise_sd,
        "r_squared": r_squared,
        "adjusted_r_squared": 1 - (1 - r_squared) * (model.df + len(axes)) / model.df,
    }


def _notes(model: Fitted, names: Any, is_free: Mask, is_blank: Mask) -> list[str]:
    is_near = np.isfinite(model.inflation) & (model.inflation > NEARLY_DEPENDENT)
    causes = {
        tr(
            "Not determined, as their columns are constant or depend on each other: {names}. "
            "Drop the redundant ones; of a factor, drop one level as the reference."
        ): names[is_free],
        tr(
            "No robust error, as they rest on a row of leverage 1, or only on rows without "
            "residuals: {names}. Merge rare levels, or use robust=False."
        ): names[is_blank],
        tr("Nearly dependent, with variance inflation over {limit}: {names}."): (
            names[int(model.fit.has_intercept) :][is_near]
        ),
    }
    notes = [
        note.format(names=tr(", ").join(map(_term, found)), limit=NEARLY_DEPENDENT)
        for note, found in causes.items()
        if len(found)
    ]
    # Short exposures pass for logarithms. A poor fit may have other causes, so this only asks.
    if model.offset.min() > 0 and model.deviance > 2 * max(model.df, 1):
        deviance = model.least_deviance(model.coordinates, np.log(model.offset))
        if deviance < model.deviance / 2:
            question = tr(
                "Did you mean the logarithm of the offset? That would lower the deviance to "
                "{deviance:.2f}. The offset should be np.log(exposure), not the exposure."
            )
            notes.append(question.format(deviance=deviance))
    return notes


def _row(name: str, w: float, error: float, t: float, p: float, *ends: float) -> list[Any]:
    if np.isnan(error):
        return [_term(name), "-" if np.isnan(w) else w, "-", "-", "-", "-", "-"]
    digits = int(np.clip(np.log10(1 + abs(t)) + 3, 6, 15))  # enough to tell the ends apart
    estimate, low, high = (rounded(value, digits) for value in (w, *ends))
    short = [float(f"{value:.4g}") for value in (error, t)]
    return [_term(name), estimate, *short, format_p_value(p), low, high]


def _term(name: str) -> str:
    return tr("(intercept)") if name == INTERCEPT else name
