"""The model's variances, or the sandwich? The one rule behind every test and interval.

By default the sandwich (Definition 3.19) takes over if the classical intervals are much too
narrow beside it, and the residuals clearly reject the model's variances (Section 3.2).
The choice belongs to the fit, so that all its tables, tests and intervals agree.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linbook.arrays import TINY, Matrix, Vector
from linbook.data.design import column_lengths
from linbook.data.inputs import read_flag
from linbook.inference.distributions import t_quantile
from linbook.inference.fitted import ALMOST, Fitted
from linbook.language import tr

TOO_NARROW = 1.96 / 1.645  # by this factor, and a 95% interval covers only 90%
FALSE_ALARMS = 0.01  # the share of samples in which the test may reject a true model
NO_SANDWICH = (
    "needs robust errors, by request or as the data reject the model's variances. But it rests on "
    "a row of leverage 1, or only on rows without residuals, so it has none. Merge rare levels, "
    "or use robust=False."
)


class Variances:
    """The covariance of Qᵀ√D y, which is s²I by the model. ``robust`` is as for `summary`."""

    def __init__(self, model: Fitted, robust: Any) -> None:
        self.model, self._spread = model, np.eye(model.rank)  # its square root, in units of s
        self.is_robust, self.heading = False, ""
        if robust is not None and not read_flag(robust, "robust"):
            return
        sandwich = _sandwich(model)
        if robust:
            self.heading = tr("robust errors (HC3)")
        elif _is_too_narrow(model, sandwich) and _is_rejected(model):
            self.heading = tr("robust errors (HC3), as the data reject the model's variances")
        else:
            return
        self.is_robust, self._spread = True, sandwich

    @property
    def needs_refit(self) -> bool:
        """Whether tests are by the likelihood ratio. For least squares, Wald's is the F test."""
        return not (self.is_robust or self.model.family.has_noise)

    def root(self, response: Matrix) -> Matrix:
        """A square root of the covariance of some estimates, given their `Fitted.response`.

        An estimate gets NaN if the residuals cannot tell its variance: it rests on a row of
        leverage 1, whose residual is 0 whatever its y, or only on rows without residuals.
        """
        root = response @ self._spread
        if self.is_robust:
            least = ALMOST * column_lengths(response.T)
            unseen = np.abs(self.model.Q[self.model.slack == 0] @ response.T).max(0, initial=0)
            root[(unseen > least) | (column_lengths(root.T) < least)] = np.nan
        return self.model.noise_sd * root

    def wald(self, axes: Matrix, change: Vector) -> float:
        """Wald's F or χ², that a change of √D ŷ along these orthonormal axes is only noise.

        The axes are rows, in the coordinates of Q. It is NaN if the sandwich cannot tell.
        """
        root = self.root(axes)
        if np.isnan(root).any():
            return np.nan
        # Divided by their spread, the coordinates of noise are N(0, I).
        standard, _, rank, _ = np.linalg.lstsq(root, axes @ (change @ self.model.Q), ALMOST)
        if rank < len(axes):
            return np.nan
        return float(standard @ standard) / (len(axes) if self.model.family.has_noise else 1)


def _sandwich(model: Fitted) -> Matrix:
    """A square root of Σ qᵢqᵢᵀ eᵢ²/(1 − hᵢ)², over s², which takes the place of I."""
    deleted = model.residual / model.noise_sd / np.where(model.slack > 0, model.slack, np.inf)
    terms = model.Q * deleted[:, None]
    values, vectors = np.linalg.eigh(terms.T @ terms)
    return np.asarray(vectors * np.sqrt(np.maximum(values, 0)))


def _is_too_narrow(model: Fitted, sandwich: Matrix) -> bool:
    """Whether the sandwich much widens the interval of some weight, or of some fitted value."""
    return bool(np.linalg.norm(sandwich, 2) > TOO_NARROW) and any(  # the norm bounds them all
        np.any(column_lengths((rows @ sandwich).T) > TOO_NARROW * column_lengths(rows.T))
        for rows in (model.of_weights[0], model.Q)
    )


def _is_rejected(model: Fitted) -> bool:
    """Whether the squared residuals follow some pattern too closely for it to be chance.

    Each pattern has a score test, and Bonferroni's correction (Proposition 3.11) joins them.
    """
    skewness, leeway = model.skewness, model.leeway
    if not np.any(leeway):  # as for labels, whose variance is right if their mean is
        return False
    r, slack = model.residual / model.noise_sd, model.slack
    # What skewness alone explains is taken out of r², or else every rare event would count against
    # the model. The rest has mean 1 − h, or nearer 1 in a group of few trials.
    excess = r**2 - (1 - leeway * (1 - slack)) - skewness * r
    # Its second and third cumulants, those of χ² on 1 − h degrees of freedom if y is Gaussian.
    second, third = 2 * leeway * slack, (8 + 4 * skewness**2) * leeway * slack
    count = 2 + 2 * len(model.fit.coef) + len(model.of_weights[0])
    z = t_quantile(FALSE_ALARMS / count, np.inf, upper=True)
    for patterns in _patterns(model):
        if model.family.has_noise:  # s was fitted to the residuals, so only their contrasts tell
            patterns = patterns - slack @ patterns / model.df
        squares = patterns**2
        variance = np.maximum(second @ squares, TINY)
        # Squares have a long right tail: Cornish and Fisher's term moves the quantile out to match.
        skew = np.maximum(third @ (squares * patterns), 0) / variance
        if np.any(excess @ patterns > z * np.sqrt(variance) + (z**2 - 1) / 6 * skew):
            return True
    return False


def _patterns(model: Fitted) -> Iterator[Matrix]:
    """Columns that are large in the rows where the variance may be too large."""
    yield np.column_stack([np.ones(model.n), 1 - model.slack])  # all rows; those of high leverage
    x = model.design.centred / np.maximum(model.design.length, TINY)
    yield from (x, -x)  # the rows at either end of a feature
    response = model.of_weights[0].T
    yield (model.Q @ (response / np.maximum(column_lengths(response), TINY))) ** 2  # cᵢ², by weight
