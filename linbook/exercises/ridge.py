"""The exercises of Section 2.2."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.exercises.forbidding import LOOP
from linbook.language import tr

_SOLVERS = [
    *(f"{p}.{name}" for p in ("numpy", "scipy") for name in ("solve", "inv", "pinv", "lstsq")),
    *(f"linbook.{name}" for name in ("ols", "ridge", "ridge_path", "hat_matrix")),
]


def _weights(X: Matrix, y: Vector, lam: float) -> Vector:
    return lb.ridge(X, y, lam, intercept=False).coef


def _shrunk_fit_in_place_of_weights(X: Matrix, y: Vector, lam: float) -> Vector:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (lb.shrinkage_factors(s, lam) * (U.T @ y))


def _leave_one_out_error(X: Matrix, y: Vector, lam: float) -> float:
    return float(lb.ridge_path(X, y, [lam], intercept=False).loo_error[0])


def _training_error(X: Matrix, y: Vector, lam: float) -> float:
    return lb.mse(y, X @ _weights(X, y, lam))


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(22)
    shapes = [(3, 2, 2.0), (8, 4, 0.1), (3, 6, 5.0)]
    cases = [
        (rng.normal(size=(n, d)).round(1), rng.normal(size=n).round(1), lam) for n, d, lam in shapes
    ]
    cases.append((np.ones((4, 2)), np.arange(4.0), 0.5))
    return {
        "ridge_by_svd": Exercise(
            _weights,
            cases,
            {
                tr("The weights carry σ/(σ² + λ); σ²/(σ² + λ) belongs to the fitted values."): (
                    _shrunk_fit_in_place_of_weights
                ),
                tr("That is least squares: λ has not entered."): lambda X, y, _: _weights(X, y, 0),
            },
            forbidden=_SOLVERS,
        ),
        "leave_one_out_error": Exercise(
            _leave_one_out_error,
            cases,
            {
                tr("That is the training error. Divide each residual by 1 − Hᵢᵢ first."): (
                    _training_error
                ),
                tr("That is the sum of the squares. Take their mean."): (
                    lambda X, y, lam: len(y) * _leave_one_out_error(X, y, lam)
                ),
            },
            forbidden=["linbook.ridge_path", "linbook.cross_validate", LOOP],
        ),
    }


def _ridge_with_one_feature() -> list[Question]:
    x, y = np.array([1, 2, 2]), [3, 3, 9]
    lam = x @ x
    df = lb.effective_df(x, lam, intercept=False)
    length = tr("λ is added to the squared length of x, not to its length.")
    unpenalised = tr("That is the least squares estimate.")
    squared = tr("The degrees of freedom add up the shrinkage factors, not their squares.")
    return [
        ask("lam", tr("λ that halves the estimate"), lam, mistakes={length: np.sqrt(lam)}),
        ask(
            "weight",
            tr("ŵ at that λ"),
            lb.ridge(x, y, lam, intercept=False).coef[0],
            mistakes={unpenalised: x @ y / (x @ x)},
        ),
        ask(
            "degrees_of_freedom", tr("degrees of freedom at that λ"), df, mistakes={squared: df**2}
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"2.2.1": _ridge_with_one_feature}
