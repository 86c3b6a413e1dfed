"""The exercises of Section 3.2."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _cooks_distances(X: Matrix, y: Vector) -> Vector:
    return lb.diagnostics(lb.ols(X, y, intercept=False)).cooks_distance


def _cooks_with_one_factor_missing(X: Matrix, y: Vector) -> Vector:
    found = lb.diagnostics(lb.ols(X, y, intercept=False))
    return found.cooks_distance * (1 - found.leverage)


def _errors(X: Matrix, y: Vector, robust: bool = True) -> Vector:
    return lb.summary(lb.ols(X, y, intercept=False), robust=robust).standard_error


def _hc0_errors(X: Matrix, y: Vector) -> Vector:
    A = np.linalg.pinv(X)
    return np.sqrt(A**2 @ (y - X @ A @ y) ** 2)


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(32)
    cases = [
        (rng.normal(size=(n, d)).round(1), rng.normal(size=n).round(1))
        for n, d in [(5, 2), (9, 3), (14, 4)]
    ]
    forbidden = ["linbook.diagnostics", "linbook.summary"]
    return {
        "cooks_distances": Exercise(
            _cooks_distances,
            cases,
            {
                tr("One factor 1 − hᵢ is missing: rᵢ² has one in its denominator too."): (
                    _cooks_with_one_factor_missing
                ),
                tr("Divide by the number of columns, d."): (
                    lambda X, y: X.shape[1] * _cooks_distances(X, y)
                ),
            },
            forbidden=forbidden,
        ),
        "sandwich_errors": Exercise(
            _errors,
            cases,
            {
                tr("That is HC0. Divide each residual by 1 − hᵢ before squaring it."): _hc0_errors,
                tr("Those are the variances of the weights. Take their square roots."): (
                    lambda X, y: _errors(X, y) ** 2
                ),
                tr("Those are the classical standard errors, which assume equal variances."): (
                    lambda X, y: _errors(X, y, robust=False)
                ),
            },
            forbidden=forbidden,
        ),
    }


def _one_far_row() -> list[Question]:
    found = lb.diagnostics(lb.ols([1, 1, 1, 3], [0, 1, 2, 7], intercept=False))
    h, e = found.leverage[-1], found.residual[-1]
    mean = tr("That is the mean leverage. This row lies further out than the others.")
    sign = tr("A residual is the observed value minus the fitted one.")
    root = tr("Divide by 1 − h₄, not by its square root.")
    internal = tr("That is r₄. Estimate the noise without row 4.")
    factor = tr("One factor 1 − hᵢ is missing: rᵢ² has one in its denominator too.")
    return [
        ask("leverage", tr("leverage h₄"), h, mistakes={mean: 1 / 4}),
        ask("residual", tr("residual e₄"), e, mistakes={sign: -e}),
        ask(
            "deleted",
            tr("error in predicting y₄ from the other rows"),
            e / (1 - h),
            mistakes={root: e / np.sqrt(1 - h)},
        ),
        ask("studentised", "t₄", found.studentized[-1], mistakes={internal: np.sqrt(2)}),
        ask(
            "cook",
            "D₄",
            found.cooks_distance[-1],
            mistakes={factor: found.cooks_distance[-1] * (1 - h)},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"3.2.1": _one_far_row}
