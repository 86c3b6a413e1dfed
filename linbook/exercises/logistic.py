"""The exercises of Section 2.4."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _mean_loss(y: Vector, t: Vector) -> float:
    return lb.logistic_loss([1], t, y)


def _loss_through_probabilities(y: Vector, t: Vector) -> float:
    p = 1 / (1 + np.exp(-t))
    return float(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))


def _newton_step(X: Matrix, y: Vector, w: Vector) -> Vector:
    return w - np.linalg.solve(lb.logistic_hessian(w, X, y), lb.logistic_gradient(w, X, y))


def _reweighted(X: Matrix, y: Vector, w: Vector, power: float) -> Vector:
    """Least squares on the working response, with row i multiplied by Dᵢᵢ to this power."""
    p = lb.sigmoid(X @ w)
    variance = p * (1 - p)
    z, factor = X @ w + (y - p) / variance, variance**power
    return lb.ols(factor[:, None] * X, factor * z, intercept=False).coef


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(24)
    scores = [
        (np.array([0.0, 1, 1]), np.array([-1.0, 0, 2])),
        (np.array([1.0, 0, 1, 0]), np.array([-3.0, 0.5, 4, -2])),
        (np.array([0.0, 1]), np.array([40.0, 1])),
        (np.array([0.0, 1, 1]), np.array([800.0, -800, 800])),
    ]
    designs = [
        (rng.normal(size=(n, d)).round(1), np.arange(n) % 2.0, rng.uniform(-1, 1, d).round(1))
        for n, d in [(4, 2), (5, 1), (12, 3)]
    ]
    return {
        "mean_logistic_loss": Exercise(
            _mean_loss,
            scores,
            {
                tr("That is the sum of the losses. Take their mean."): (
                    lambda y, t: len(y) * _mean_loss(y, t)
                ),
                tr("A probability was rounded to 0 or 1. Work with the scores directly."): (
                    _loss_through_probabilities
                ),
                tr("eᵗ overflowed. Take it out of the logarithm when t is positive."): (
                    lambda y, t: np.mean(np.log(1 + np.exp(t)) - y * t)
                ),
            },
            forbidden=["linbook.logistic_loss", "linbook.softmax_loss", "linbook.log_loss"],
        ),
        "irls_step": Exercise(
            _newton_step,
            designs,
            {
                tr("Least squares squares the factors: multiply row i by √Dᵢᵢ, not by Dᵢᵢ."): (
                    lambda X, y, w: _reweighted(X, y, w, 1)
                ),
                tr("The working response is right, but the rows have not been weighted."): (
                    lambda X, y, w: _reweighted(X, y, w, 0)
                ),
                tr("That is the change in w. The working response also contains Xw."): (
                    lambda X, y, w: _newton_step(X, y, w) - w
                ),
            },
            forbidden=["linbook.logistic_hessian", "linbook.ols", "numpy.solve", "numpy.inv"],
        ),
    }


def _one_epoch() -> list[Question]:
    design, y = [[1, 1], [2, 1], [3, 1]], [0, 1, 1]
    rate = 0.1 * len(y)
    w, b = -rate * lb.logistic_gradient([0, 0], design, y)
    uphill = tr("The gradient has p − y, and the step is subtracted.")
    mean = tr("That step is for the mean loss. Use the sum.")
    smaller = tr("The mean loss has a smaller gradient, so it needs a larger rate.")
    return [
        ask("w", tr("w after one epoch"), w, mistakes={uphill: -w, mean: w / 3}),
        ask("b", tr("b after one epoch"), b, mistakes={uphill: -b, mean: b / 3}),
        ask(
            "learning_rate",
            tr("learning rate for the mean loss"),
            rate,
            mistakes={smaller: 0.1 / 3},
        ),
    ]


def _smokers() -> list[Question]:
    fit = lb.logistic([0, 0, 0, 1, 1, 1, 1], [0, 0, 1, 0, 1, 1, 1])
    both = tr("That is w + b, the log odds of a smoker.")
    odds = tr("Take the logarithm of the odds, not of the probability.")
    return [
        ask("w", tr("slope w"), fit.coef[0], 2, mistakes={both: np.log(3), odds: np.log(9 / 4)}),
        ask("b", tr("intercept b"), fit.intercept, 2, mistakes={odds: np.log(1 / 3)}),
    ]


def questions() -> dict[str, Asking]:
    return {"2.4.1": _one_epoch, "2.4.2": _smokers}
