"""The exercises of Section 2.3."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _bound_only(w: Vector, X: Matrix, y: Vector, lam: float) -> float:
    return max(float(np.abs(X.T @ (y - X @ w)).max()) - lam, 0)


def _equality_everywhere(w: Vector, X: Matrix, y: Vector, lam: float) -> float:
    return float(np.abs(X.T @ (y - X @ w) - lam * np.sign(w)).max())


def _sweep(w: Vector, X: Matrix, y: Vector, lam: float) -> Vector:
    w = w.copy()
    for j, column in enumerate(X.T):
        w[j] = 0
        w[j] = lb.soft_threshold(column @ (y - X @ w), lam) / (column @ column)
    return w


def _sweep_without_dividing(w: Vector, X: Matrix, y: Vector, lam: float) -> Vector:
    w = w.copy()
    for j, column in enumerate(X.T):
        w[j] = 0
        w[j] = lb.soft_threshold(column @ (y - X @ w), lam)
    return w


def _sweep_with_full_residual(w: Vector, X: Matrix, y: Vector, lam: float) -> Vector:
    w = w.copy()
    for j, column in enumerate(X.T):
        w[j] = lb.soft_threshold(column @ (y - X @ w), lam) / (column @ column)
    return w


def _all_at_once(w: Vector, X: Matrix, y: Vector, lam: float) -> Vector:
    squared_lengths = np.sum(X**2, axis=0)
    return lb.soft_threshold(X.T @ (y - X @ w) + squared_lengths * w, lam) / squared_lengths


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(23)
    X, y = np.array([[1.0, 1.0], [0.0, 2.0]]), np.array([4.0, -1.0])
    cases = [(np.array(w), X, y, 1.0) for w in ([1.0, 1.0], [3.5, 0.0], [0.0, 0.0], [4.4, -0.5])]
    cases.append((np.zeros(2), X, -y, 1.0))  # the worst cⱼ lies below −λ
    for n, d, lam in [(8, 4, 1.5), (3, 6, 0.5)]:
        X, y = rng.normal(size=(n, d)).round(1), rng.normal(size=n).round(1)
        minimiser = lb.lasso(X, y, lam, intercept=False).coef
        cases += [(minimiser, X, y, lam), (rng.normal(size=d).round(1), X, y, lam)]
    cases.append((np.zeros(X.shape[1]), X, y, 100.0))
    return {
        "optimality_violation": Exercise(
            lb.lasso_violation,
            cases,
            {
                tr("Where wⱼ ≠ 0, the bound is not enough: cⱼ must equal λ sign wⱼ."): _bound_only,
                tr("Where wⱼ = 0, cⱼ need not be 0: anything from −λ to λ will do."): (
                    _equality_everywhere
                ),
            },
            forbidden=["linbook.lasso_violation"],
        ),
        "coordinate_sweep": Exercise(
            _sweep,
            cases,
            {
                tr("The columns need not have length 1. Divide by the squared length."): (
                    _sweep_without_dividing
                ),
                tr("Leave column j out of the residual when you update wⱼ."): (
                    _sweep_with_full_residual
                ),
                tr("Update one weight at a time, using the new values of the earlier ones."): (
                    _all_at_once
                ),
            },
            forbidden=["linbook.coordinate_descent"],
            keeps_input=True,
        ),
    }


def _lasso_path() -> list[Question]:
    path = lb.lasso_path([[1, 0.8], [0, 0.6]], [3.4, 0.3], intercept=False)
    order = tr("The first weight to enter has the largest entry of Xᵀy.")
    moved = tr("Once w₁ has moved, use the correlation with the residual, not with y.")
    shrunk = tr("At this knot λ is still positive, and shrinks w₁.")
    correlated = tr("The columns are not orthogonal. Solve the normal equations.")
    return [
        ask("first_knot", tr("λ at which w₁ becomes nonzero"), path.lams[0], mistakes={order: 2.9}),
        ask(
            "second_knot", tr("λ at which w₂ becomes nonzero"), path.lams[1], mistakes={moved: 2.9}
        ),
        ask(
            "w1_at_knot", tr("w₁ when w₂ becomes nonzero"), path.coefs[1, 0], mistakes={shrunk: 3.4}
        ),
        ask("w1_at_zero", tr("w₁ at λ = 0"), path.coefs[-1, 0], mistakes={correlated: 3.4}),
        ask("w2_at_zero", tr("w₂ at λ = 0"), path.coefs[-1, 1], mistakes={correlated: 2.9}),
    ]


def questions() -> dict[str, Asking]:
    return {"2.3.1": _lasso_path}
