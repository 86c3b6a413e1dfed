"""The exercises of Section 3.4."""

import numpy as np
from numpy.typing import NDArray

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr

Rows = NDArray[np.int64]


def _rss(X: Matrix, y: Vector) -> float:
    return len(y) * lb.mse(y, lb.ols(X, y, intercept=False).predict(X))


def _cp(X: Matrix, y: Vector, columns: list[int], variance: float | None = None) -> float:
    n, d = X.shape
    variance = _rss(X, y) / (n - d) if variance is None else variance
    return (_rss(X[:, columns], y) + 2 * len(columns) * variance) / n


def _cp_with_own_variance(X: Matrix, y: Vector, columns: list[int]) -> float:
    return _cp(X, y, columns, _rss(X[:, columns], y) / (len(y) - len(columns)))


def _refits(X: Matrix, y: Vector, resamples: Rows) -> Matrix:
    return np.array([lb.ols(X[rows], y[rows], intercept=False).coef for rows in resamples])


def _bootstrap_errors(X: Matrix, y: Vector, resamples: Rows) -> Vector:
    return np.std(_refits(X, y, resamples), axis=0, ddof=1)


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(34)
    data = [
        (rng.normal(size=(n, d)).round(1), rng.normal(size=n).round(1))
        for n, d in [(6, 2), (9, 3), (20, 5)]
    ]
    models = [(X, y, S) for (X, y), S in zip(data, [[0], [0, 2], [1, 3, 4]], strict=True)]
    samples = [
        (X, y, rng.integers(len(y), size=(B, len(y))))
        for (X, y), B in zip(data, [3, 5, 30], strict=True)
    ]
    return {
        "mallows_cp": Exercise(
            _cp,
            models,
            {
                tr("Take s² from the model with all the columns, not from the smaller one."): (
                    _cp_with_own_variance
                ),
                tr("That is the training error of the model. Add its optimism, 2ks²/n."): (
                    lambda X, y, columns: _cp(X, y, columns, 0)
                ),
            },
        ),
        "bootstrap_errors": Exercise(
            _bootstrap_errors,
            samples,
            {
                tr("Divide the sum of squares by B − 1, not by B."): (
                    lambda X, y, resamples: _refits(X, y, resamples).std(axis=0)
                ),
                tr("The spread of the refits is itself the standard error: do not divide by √B."): (
                    lambda X, y, rows: _bootstrap_errors(X, y, rows) / np.sqrt(len(rows))
                ),
            },
        ),
    }


def _three_nested_models() -> list[Question]:
    n, sizes, rss = 50, np.array([2, 3, 5]), np.array([100, 94, 90])
    variance = rss[-1] / (n - sizes[-1])
    cp = (rss + 2 * sizes * variance) / n
    aic, bic = (n * np.log(rss) + cost * sizes for cost in (2, np.log(n)))
    divisor = tr("Divide the RSS of the full model by n − d, not by n.")
    training = tr("That is the training error of the model. Add its optimism, 2ks²/n.")
    other = tr("That is Cp of another of the models.")
    cost = tr("Add the criterion's own penalty: 2 a column for AIC, and log n for BIC.")
    return [
        ask("variance", "s²", variance, mistakes={divisor: rss[-1] / n}),
        ask(
            "cp",
            tr("Cp of the model with 3 columns"),
            cp[1],
            2,
            mistakes={training: rss[1] / n, other: cp[0]},
        ),
        ask("aic_size", tr("k chosen by AIC"), sizes[aic.argmin()], mistakes={cost: 5}),
        ask("bic_size", tr("k chosen by BIC"), sizes[bic.argmin()], mistakes={cost: 3}),
    ]


def questions() -> dict[str, Asking]:
    return {"3.4.1": _three_nested_models}
