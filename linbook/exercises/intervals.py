"""The exercises of Section 3.1."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr

_READY_MADE = [
    f"linbook.{name}"
    for name in ("summary", "compare", "confidence_interval", "prediction_interval")
]


def _interval(X: Matrix, y: Vector, a: Vector, level: float) -> Vector:
    fit = lb.ols(X, y, intercept=False)
    return np.ravel(lb.confidence_interval(fit, [a], level, robust=False))


def _with_gaussian_quantile(X: Matrix, y: Vector, a: Vector, level: float) -> Vector:
    ends, p = _interval(X, y, a, level), (1 + level) / 2
    ratio = lb.t_quantile(p, np.inf) / lb.t_quantile(p, len(y) - len(a))
    return ends.mean() + ratio * (ends - ends.mean())


def _f(X0: Matrix, X: Matrix, y: Vector) -> float:
    smaller, larger = lb.ols(X0, y, intercept=False), lb.ols(X, y, intercept=False)
    return lb.compare(smaller, larger, robust=False).statistic


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(31)
    intervals, pairs = [], []
    for n, d, d0, level in [(5, 2, 1, 0.95), (9, 4, 1, 0.8), (12, 5, 3, 0.99)]:
        X, y = rng.normal(size=(n, d)).round(1), rng.normal(size=n).round(1)
        intervals.append((X, y, rng.normal(size=d).round(1), level))
        pairs.append((X[:, :d0], X, y))
    return {
        "t_interval": Exercise(
            _interval,
            intervals,
            {
                tr("That quantile is Gaussian. Take that of t with n − d degrees of freedom."): (
                    _with_gaussian_quantile
                ),
                tr("That leaves α in each tail. Leave α/2, with the quantile at 1 − α/2."): (
                    lambda X, y, a, level: _interval(X, y, a, 2 * level - 1)
                ),
            },
            forbidden=_READY_MADE,
        ),
        "f_statistic": Exercise(
            _f,
            pairs,
            {
                tr("Divide the fall of the RSS by the number of extra columns."): (
                    lambda X0, X, y: _f(X0, X, y) * (X.shape[1] - X0.shape[1])
                ),
                tr("In the denominator, divide the RSS by n − d, not by n."): (
                    lambda X0, X, y: _f(X0, X, y) * len(y) / (len(y) - X.shape[1])
                ),
            },
            forbidden=_READY_MADE,
        ),
    }


def _line_through_four_points() -> list[Question]:
    fit = lb.ols([0, 1, 2, 3], [1, 3, 4, 8])
    table = lb.summary(fit, robust=False)
    highest = lb.prediction_interval(fit, [1.5], robust=False)[1][0]
    mean_upper = lb.confidence_interval(fit, [1.5], robust=False)[1][0]
    error, spread = table.standard_error[1], np.sqrt(0.9 * 5 / 4)
    errors = [error, 0.42, 0.424, 0.4243]  # as Exercise 2.1.1 may have left it
    variance = tr("Divide by the standard error, not by the variance.")
    gaussian = tr("That quantile is Gaussian. Take that of t with n − d degrees of freedom.")
    mean = tr("That is for the mean response. A new observation has its own noise too.")
    return [
        ask(
            "t",
            tr("t statistic of the slope"),
            table.statistic[1],
            2,
            mistakes={variance: 2.2 / error**2},
            carried=[2.2 / e for e in errors],
        ),
        ask(
            "slope_upper",
            tr("upper end for the slope"),
            table.upper[1],
            2,
            mistakes={gaussian: 2.2 + 1.96 * error},
            carried=[2.2 + 4.303 * e for e in errors],
        ),
        ask(
            "new_upper",
            tr("upper end for the new observation"),
            highest,
            2,
            mistakes={gaussian: 4 + 1.96 * spread, mean: mean_upper},
            carried=[4 + 4.303 * spread],
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"3.1.1": _line_through_four_points}
