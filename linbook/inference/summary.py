"""The table of a fit: each weight with its standard error, test and interval."""

from dataclasses import dataclass
from math import lgamma
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Matrix, Vector
from linbook.data.design import column_lengths, norm
from linbook.data.inputs import read_flag
from linbook.data.printing import feature_names, format_table
from linbook.inference.comparison import Comparison, format_p_value
from linbook.inference.distributions import chi2_tail, t_tail
from linbook.inference.fitted import ALMOST, Fitted
from linbook.language import tr
from linbook.models.fits import PoissonFit

INTERCEPT = "(intercept)"
NEARLY_DEPENDENT = 100  # a variance inflation that widens an interval tenfold
OVERDISPERSED = 0.01  # the p-value of Pearson's χ² below which the table says so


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
        The test against a constant: F, or the likelihood ratio; Wald's if ``robust``. It is against
        0 if the columns cannot make a constant, and None if they make nothing else.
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
        rows = [
            [_term(name), w, float(f"{se:.4g}"), float(f"{t:.4g}"), format_p_value(p), low, high]
            if np.isfinite(w)
            else [_term(name), *"------"]
            for name, w, se, t, p, low, high in zip(
                self.names, *columns, self.lower, self.upper, strict=True
            )
        ]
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
    influence, is_determined = model.influence(terms[:, 1:], terms[:, 0])
    spread = _sandwich(model) if robust else model.noise_sd * np.eye(model.rank)
    root = np.where(is_determined[:, None], influence @ spread, np.nan)

    estimate = np.where(is_determined, np.append(fit.intercept, fit.coef)[first:], np.nan)
    error = column_lengths(root.T)
    statistic, reach = estimate / error, model.critical_value(level) * error
    p_value = np.full(len(names), np.nan)
    p_value[is_determined] = 2 * t_tail(np.abs(statistic[is_determined]), model.t_df)

    title = [fit.title, tr("{n} rows").format(n=model.n), *[tr("robust errors (HC3)")] * robust]
    measures, misfit = _measures(model, spread, robust), -2 * _log_likelihood(model)
    blank = [name for name, known in zip(names, is_determined, strict=True) if not known]
    return Summary(
        tr(", ").join(title),
        *(names, estimate, error, statistic, p_value, estimate - reach, estimate + reach),
        covariance=root @ root.T,
        level=level,
        df=model.df,
        deviance=model.deviance,
        aic=misfit + 2 * model.rank,
        bic=misfit + float(np.log(model.n)) * model.rank,
        notes=_notes(model, blank, None if robust else measures.get("dispersion")),
        **measures,
    )


def _sandwich(model: Fitted) -> Matrix:
    """A square root of Σ qᵢqᵢᵀ eᵢ²/(1 − hᵢ)², which takes the place of s²I."""
    if not model.slack.all():
        raise ValueError(
            f"Row {np.flatnonzero(model.used)[model.slack.argmin()]} (counting from 0) has "
            "leverage 1, so its residual is 0 whatever its variance, and robust errors do not "
            "exist. Drop it with the column that fits it alone, or use robust=False."
        )
    terms = model.Q * (model.residual / model.slack / model.noise_sd)[:, None]
    variances, axes = np.linalg.eigh(terms.T @ terms)
    if variances[0] <= ALMOST**2 * max(variances[-1], 1):
        raise ValueError(
            "Some rows that alone determine a weight are fitted exactly, as when y is constant "
            "in one group. Robust errors would call that weight certain. Use robust=False."
        )
    return model.noise_sd * axes * np.sqrt(variances)


def _measures(model: Fitted, spread: Matrix, robust: bool) -> dict[str, Any]:
    """The overall test, with R² or the dispersion."""
    constant = model.root_weights / norm(model.root_weights)
    has_constant = norm(constant - model.Q @ (constant @ model.Q)) < ALMOST
    # Coordinates in the image of √D X, orthogonal to the constant.
    others = np.linalg.qr((constant @ model.Q)[:, None], mode="complete").Q[:, int(has_constant) :]
    explained = model.root_weights * model.centred_scores @ model.Q @ others
    statistic = norm(np.linalg.lstsq(others.T @ spread, explained)[0]) ** 2  # Wald's
    df, measures = len(explained), {}
    if model.is_gaussian:
        statistic /= max(df, 1)
        r_squared = (norm(explained) / np.hypot(norm(explained), norm(model.residual))) ** 2
        measures = {"noise_sd": model.noise_sd, "r_squared": r_squared}
        measures["adjusted_r_squared"] = 1 - (1 - r_squared) * (model.df + df) / model.df
    elif not robust:
        mean = model.y.sum() / np.exp(model.offset).sum()
        null = model.loss_at(model.offset)
        null = model.loss_at(model.offset + null.link(mean)) if has_constant else null
        statistic = max(null.deviances.sum() - model.deviance, 0)
    if isinstance(model.fit, PoissonFit) and model.df:
        measures["dispersion"] = norm(model.residual) ** 2 / model.df
    return measures | {"overall": Comparison(float(statistic), df, model.t_df) if df else None}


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


def _notes(model: Fitted, blank: list[str], dispersion: float | None) -> tuple[str, ...]:
    notes, names = [], feature_names(model.fit.names, len(model.fit.coef))
    if blank:
        note = tr(
            "Not determined, as their columns are constant or depend on each other: {names}. "
            "Drop the redundant ones; of a factor, drop one level as the reference."
        )
        notes.append(note.format(names=tr(", ").join(map(_term, blank))))
    is_near = np.isfinite(model.inflation) & (model.inflation > NEARLY_DEPENDENT)
    if is_near.any():
        note = tr("Nearly dependent, with variance inflation over {limit}: {names}.")
        near = tr(", ").join(names[j] for j in np.flatnonzero(is_near))
        notes.append(note.format(limit=NEARLY_DEPENDENT, names=near))
    if dispersion and chi2_tail(dispersion * model.df, model.df) < OVERDISPERSED:
        notes.append(tr("Overdispersed: these standard errors are too small. Use robust=True."))
    return tuple(notes)


def _term(name: str) -> str:
    return tr("(intercept)") if name == INTERCEPT else name
