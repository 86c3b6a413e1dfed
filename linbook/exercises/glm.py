"""The exercises of Section 3.3."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.exercises.forbidding import NUMPY_ALONE
from linbook.language import tr


def _newton_step(X: Matrix, y: Vector, offset: Vector, w: Vector) -> Vector:
    mean = np.exp(X @ w + offset)
    return w - np.linalg.solve(X.T @ (mean[:, None] * X), X.T @ (mean - y))


def _step_without_variances(X: Matrix, y: Vector, offset: Vector, w: Vector) -> Vector:
    return w - np.linalg.solve(X.T @ X, X.T @ (np.exp(X @ w + offset) - y))


def _deviance(y: Vector, mu: Vector) -> float:
    seen = y > 0
    return float(2 * (y[seen] @ np.log(y[seen] / mu[seen]) - np.sum(y - mu)))


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(33)
    steps = [
        (
            rng.normal(size=(n, d)).round(1),
            rng.poisson(2, n).astype(float),
            rng.normal(size=n).round(1),
            rng.uniform(-0.5, 0.5, d).round(1),
        )
        for n, d in [(3, 2), (8, 3), (5, 1)]
    ]
    counts = [
        (np.array([1.0, 4.0]), np.array([2.0, 2.5])),
        (np.array([0.0, 2.0, 7.0]), np.array([0.5, 3.0, 4.0])),
        (np.zeros(2), np.array([0.2, 1.5])),
    ]
    return {
        "poisson_newton_step": Exercise(
            _newton_step,
            steps,
            {
                tr("The offset has not entered. Add it to the scores Xw."): (
                    lambda X, y, offset, w: _newton_step(X, y, 0 * offset, w)
                ),
                tr("The Hessian is XᵀDX, with the means on the diagonal of D."): (
                    _step_without_variances
                ),
                tr("That step goes uphill. The gradient has μ − y, and the step is subtracted."): (
                    lambda X, y, offset, w: 2 * w - _newton_step(X, y, offset, w)
                ),
            },
            forbidden=NUMPY_ALONE,
        ),
        "poisson_deviance": Exercise(
            _deviance,
            counts,
            {
                tr("That is half the deviance."): lambda y, mu: _deviance(y, mu) / 2,
                tr("Keep the terms y − μ. They need not add up to 0 for these means."): (
                    lambda y, mu: _deviance(y, mu) + 2 * np.sum(y - mu)
                ),
                tr("A count of 0 still contributes 2μ to the deviance."): (
                    lambda y, mu: _deviance(y[y > 0], mu[y > 0])
                ),
            },
            forbidden=NUMPY_ALONE,
        ),
    }


def _two_rates() -> list[Question]:
    # Each group in two equal rows, which leaves `summary` some residual degrees of freedom.
    fit = lb.poisson([1, 1, 0, 0], [15, 15, 10, 10], offset=np.log([500, 500, 1000, 1000]))
    table = lb.summary(fit, robust=False)
    error = table.standard_error[1]
    factors = np.exp(1.96 * np.array([error, 0.29, 0.289, 0.2887]))
    counts = tr("That is the ratio of the counts. Divide each by its exposure.")
    variance = tr("That is a variance. Take its square root.")
    scale = tr("Find the interval for the logarithm, and then exponentiate.")
    return [
        ask("ratio", tr("estimated rate ratio"), np.exp(fit.coef[0]), mistakes={counts: 30 / 20}),
        ask(
            "error", tr("standard error of its logarithm"), error, 2, mistakes={variance: error**2}
        ),
        ask(
            "lower",
            tr("lower end for the ratio"),
            np.exp(table.lower[1]),
            2,
            mistakes={scale: 3 - 1.96 * error},
            carried=3 / factors,
        ),
        ask(
            "upper",
            tr("upper end for the ratio"),
            np.exp(table.upper[1]),
            2,
            mistakes={scale: 3 + 1.96 * error},
            carried=3 * factors,
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"3.3.1": _two_rates}
