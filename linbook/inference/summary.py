"""The table of a fit: each weight with its standard error, test and interval."""

from dataclasses import dataclass
from math import lgamma
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Mask, Matrix, Vector
from linbook.data.design import column_lengths, norm
from linbook.data.inputs import read_flag
from linbook.data.printing import feature_names, format_table
from linbook.inference.comparison import Comparison, format_p_value
from linbook.inference.distributions import t_tail
from linbook.inference.fitted import ALMOST, Fitted
from linbook.language import tr
from linbook.models.fits import PoissonFit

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
        cannot make a constant. With ``robust``, least squares has Wald's F, and the others none.
    noise_sd, r_squared, adjusted_r_squared : float or None
        For least squares. R² is against the same model as ``overall``.
    dispersion : float or None
        For Poisson regression, Pearson's χ² over ``df``: about 1 if the model is true.
    notes : tuple of str
        Why an entry is blank, and which columns are nearly dependent.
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
    notes: tuple[str, ...]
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
        if self.dispersion is not None:
            lines += [tr("dispersion {dispersion:.3f} (Pearson's χ² per degree of freedom)")]
        if self.overall:
            lines += [tr("all features together: {overall}")]
        lines = [line.format(**vars(self)) for line in [*lines, tr("AIC {aic:.2f}, BIC {bic:.2f}")]]
        return "\n".join([format_table(self.title, header, rows, whole=True), *lines, *self.notes])


def summary(fit: Any, level: float = 0.95, robust: bool = False) -> Summary:
    """Standard errors, tests and intervals for the weights (Corollary 3.6 and Theorem 3.29).

    Parameters
    ----------
    fit : the result of `ols`, or of `logistic` or `poisson` with λ = 0
    level : float
        The confidence level of the intervals.
    robust : bool
        Whether to use the sandwich estimator HC3 (Definition 3.19), which does not rely on the
        model's variances. The tests of least squares keep the t distribution.

    Raises
    ------
    ValueError
        If the fit is penalised or exact, or has no residual degrees of freedom; and for
        ``robust``, if a row has leverage 1.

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
    model, robust = Fitted(fit), read_flag(robust, "robust")
    d, first = len(fit.coef), int(not fit.has_intercept)
    names = (INTERCEPT, *feature_names(fit.names, d))[first:]
    terms = np.eye(d + 1)[first:]
    response, is_determined = model.response(terms[:, 1:], terms[:, 0])
    spread = _sandwich(model) if robust else model.noise_sd * np.eye(model.rank)
    root = response @ spread
    has_spread = column_lengths(root.T) > ALMOST * model.noise_sd * column_lengths(response.T)
    has_error = is_determined & has_spread
    root[~has_error] = np.nan

    estimate = np.where(is_determined, np.append(fit.intercept, fit.coef)[first:], np.nan)
    error = column_lengths(root.T)
    statistic, reach = estimate / error, model.critical_value(level) * error
    p_value = np.full(len(names), np.nan)
    p_value[has_error] = 2 * t_tail(np.abs(statistic[has_error]), model.t_df)

    title = [fit.title, tr("{n} rows").format(n=model.n)]
    if robust:
        title.append(tr("robust errors (HC3)"))
    notes = _notes(model, np.array(names), ~is_determined, is_determined & ~has_spread)
    if model.is_overdispersed() and not robust:
        notes.append(tr("Overdispersed: these standard errors are too small. Use robust=True."))
    misfit = -2 * _log_likelihood(model)
    return Summary(
        tr(", ").join(title),
        *(names, estimate, error, statistic, p_value, estimate - reach, estimate + reach),
        covariance=root @ root.T,
        level=level,
        df=model.df,
        deviance=model.deviance,
        aic=misfit + 2 * model.rank,
        bic=misfit + float(np.log(model.n)) * model.rank,
        notes=tuple(notes),
        **(_explained(model, spread) if model.is_gaussian else _against_null(model, robust)),
    )


def _sandwich(model: Fitted) -> Matrix:
    """A square root of Σ qᵢqᵢᵀ eᵢ²/(1 − hᵢ)², which takes the place of s²I."""
    if not model.slack.all():
        raise ValueError(
            f"Row {np.flatnonzero(model.used)[model.slack.argmin()]} (counting from 0) has "
            "leverage 1, so its residual is 0 whatever its variance, and robust errors do not "
            "exist. Drop it with the column that fits it alone, or use robust=False."
        )
    terms = model.Q * (model.residual / model.slack)[:, None]
    return np.asarray(np.linalg.qr(terms, mode="r")).T


def _explained(model: Fitted, spread: Matrix) -> dict[str, Any]:
    """R² and F, from the coordinates of ŷ that are orthogonal to the constant."""
    axes = np.linalg.qr((model.root_weights @ model.Q)[:, None], mode="complete").Q
    axes = axes[:, 1:] if model.has_constant else axes
    explained = model.root_weights * model.centred_scores @ model.Q @ axes
    r_squared = (norm(explained) / np.hypot(norm(explained), norm(model.residual))) ** 2
    df = len(explained)
    # Divided by their spread they are N(0, I), if the features are useless: this is Wald's test.
    standard, _, rank, _ = np.linalg.lstsq(axes.T @ spread, explained, ALMOST)
    return {
        "noise_sd": model.noise_sd,
        "r_squared": r_squared,
        "adjusted_r_squared": 1 - (1 - r_squared) * (model.df + df) / model.df,
        "overall": Comparison(norm(standard) ** 2 / df, df, model.df) if 0 < df == rank else None,
    }


def _against_null(model: Fitted, robust: bool) -> dict[str, Any]:
    """The likelihood ratio against a constant mean or rate, and the dispersion of counts."""
    null = model.loss_at(model.offset)
    if model.has_constant:
        null = model.loss_at(model.offset + null.link(model.y.sum() / np.exp(model.offset).sum()))
    fall, df = max(float(null.deviances.sum()) - model.deviance, 0), model.rank - model.has_constant
    has_dispersion = isinstance(model.fit, PoissonFit) and model.df > 0
    return {
        "overall": Comparison(fall, df, np.inf) if df and not robust else None,
        "dispersion": norm(model.residual) ** 2 / model.df if has_dispersion else None,
    }


def _log_likelihood(model: Fitted) -> float:
    if model.is_gaussian:
        log_variance = 2 * np.log(norm(model.residual)) - np.log(model.n)
        scales = np.log(model.root_weights).sum()
        return float(scales - model.n / 2 * (np.log(2 * np.pi) + log_variance + 1))
    saturated = 0.0  # as it is for labels, which the saturated model predicts with certainty
    if isinstance(model.fit, PoissonFit):
        for y, times in zip(*np.unique(model.y[model.y > 0], return_counts=True), strict=True):
            saturated += times * (y * np.log(y) - y - lgamma(y + 1))
    return float(saturated - model.deviance / 2)


def _notes(model: Fitted, names: Any, is_free: Mask, is_certain: Mask) -> list[str]:
    is_near = np.isfinite(model.inflation) & (model.inflation > NEARLY_DEPENDENT)
    causes = {
        tr(
            "Not determined, as their columns are constant or depend on each other: {names}. "
            "Drop the redundant ones; of a factor, drop one level as the reference."
        ): names[is_free],
        tr("No robust error, as only rows without residuals bear on them: {names}."): (
            names[is_certain]
        ),
        tr("Nearly dependent, with variance inflation over {limit}: {names}."): (
            names[-len(is_near) :][is_near]
        ),
    }
    return [
        note.format(names=tr(", ").join(map(_term, found)), limit=NEARLY_DEPENDENT)
        for note, found in causes.items()
        if len(found)
    ]


def _row(name: str, w: float, error: float, t: float, p: float, *ends: float) -> list[Any]:
    if np.isnan(error):
        return [_term(name), "-" if np.isnan(w) else w, "-", "-", "-", "-", "-"]
    digits = int(np.clip(np.log10(1 + abs(t)) + 3, 6, 15))  # enough to tell the ends apart
    estimate, low, high = (f"{value:z.{digits}g}" for value in (w, *ends))
    rounded = [float(f"{value:.4g}") for value in (error, t)]
    return [_term(name), estimate, *rounded, format_p_value(p), low, high]


def _term(name: str) -> str:
    return tr("(intercept)") if name == INTERCEPT else name
