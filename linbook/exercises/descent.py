"""The coding exercise of Section 1.4."""

from typing import Any

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _iterates(X: Matrix, y: Vector, w: Vector, batches: Any, rates: Vector) -> Matrix:
    path = [w]
    for rows, rate in zip(batches, rates, strict=True):
        residuals = X[rows] @ path[-1] - y[rows]
        path.append(path[-1] - rate * residuals @ X[rows] / len(rows))
    return np.array(path)


def _averaged_sgd(X: Matrix, y: Vector, w: Vector, batches: Any, rates: Vector) -> Vector:
    return np.asarray(rates @ _iterates(X, y, w, batches, rates)[:-1] / rates.sum())


def _with_summed_gradients(X: Matrix, y: Vector, w: Vector, batches: Any, rates: Vector) -> Vector:
    return _averaged_sgd(X, y, w, batches, rates * batches.shape[1])


def _with_doubled_gradients(X: Matrix, y: Vector, w: Vector, batches: Any, rates: Vector) -> Vector:
    return _averaged_sgd(X, y, w, batches, 2 * rates)


def _averaged_sgd_exercise() -> Exercise:
    rng = np.random.default_rng(14)
    cases = [
        (
            rng.normal(size=(n, d)).round(1),
            rng.normal(size=n).round(1),
            rng.normal(size=d).round(1),
            rng.integers(n, size=(steps, m)),
            (0.4 / np.sqrt(np.arange(1, steps + 1))).round(2),
        )
        for n, d, steps, m in [(3, 2, 2, 1), (4, 2, 3, 2), (5, 1, 4, 3), (20, 3, 12, 5)]
    ]
    return Exercise(
        _averaged_sgd,
        cases,
        {
            tr("That is the last iterate. Return the weighted average of the iterates."): (
                lambda *case: _iterates(*case)[-1]
            ),
            tr("Weight each iterate by its learning rate."): (
                lambda *case: _iterates(*case)[:-1].mean(axis=0)
            ),
            tr("The weight γₖ belongs to wₖ, the iterate before the step."): (
                lambda *case: np.average(_iterates(*case)[1:], axis=0, weights=case[-1])
            ),
            tr("Average the gradients over the batch: divide their sum by m."): (
                _with_summed_gradients
            ),
            tr("The loss is half the squared residual, so its gradient has no factor 2."): (
                _with_doubled_gradients
            ),
        },
    )


def exercises() -> dict[str, Exercise]:
    return {"averaged_sgd": _averaged_sgd_exercise()}


def _best_learning_rate() -> list[Question]:
    mu, L = np.linalg.eigvalsh([[5, 3], [3, 5]])
    factor = (L - mu) / (L + mu)
    steps = np.log(1e-3) / np.log(factor)
    entries = tr("Use the eigenvalues of the Hessian, not its entries.")
    safe = tr("That is for γ = 1/L, which is safe, but neither the limit nor the fastest.")
    short = tr("After that many steps the distance is still too large.")
    return [
        ask("kappa", "κ", L / mu, mistakes={entries: 5 / 3}),
        ask("rate_limit", tr("γ at which convergence is lost"), 2 / L, mistakes={safe: 1 / L}),
        ask("best_rate", tr("optimal γ"), 2 / (L + mu), mistakes={safe: 1 / L}),
        ask("factor", tr("ρ at the optimal γ"), factor, mistakes={safe: 1 - mu / L}),
        ask("steps", tr("number of steps needed"), np.ceil(steps), mistakes={short: steps // 1}),
    ]


def questions() -> dict[str, Asking]:
    return {"1.4.1": _best_learning_rate}
