"""The exercises of Chapter 1."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _split_error(estimates: Matrix, w_true: Vector) -> tuple[float, float]:
    return np.sum((estimates.mean(axis=0) - w_true) ** 2), np.sum(estimates.var(axis=0))


def _split_error_exercise() -> Exercise:
    rng = np.random.default_rng(11)
    shapes = [(3, 2), (5, 1), (4, 4), (30, 3)]
    cases = [(rng.normal(size=(m, d)).round(1), rng.normal(size=d).round(1)) for m, d in shapes]
    return Exercise(
        _split_error,
        cases,
        {
            tr("Measure the variance from the mean estimate, not from w*."): (
                lambda W, w: (_split_error(W, w)[0], np.sum((W - w) ** 2) / len(W))
            ),
            tr("Divide by m, not m − 1, so that the two parts add up to the error."): (
                lambda W, w: (_split_error(W, w)[0], np.sum(W.var(axis=0, ddof=1)))
            ),
            tr("Add over the coordinates; average only over the estimates."): (
                lambda W, w: np.divide(_split_error(W, w), len(w))
            ),
        },
    )


def _pseudoinverse(X: Matrix) -> Matrix:
    return np.asarray(np.linalg.pinv(X, 1e-12), dtype=float)


def _inverting_above(X: Matrix, cutoff: float) -> Matrix:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T * np.where(s > cutoff, 1 / s, 0) @ U.T


def _pseudoinverse_exercise() -> Exercise:
    tall = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    dependent = np.arange(1.0, 10).reshape(3, 3)
    # Every likely fixed cut-off treats these two alike, so one mistake stands for them all.
    around_the_cutoff, tiny = np.diag([1e6, 2e-6, 5e-7]), 1e-20 * np.diag([2.0, 1.0])
    return Exercise(
        _pseudoinverse,
        [(X,) for X in (tall, tall.T, dependent, around_the_cutoff, tiny, np.zeros((2, 3)))],
        {
            tr("Leave out the singular values that are zero up to rounding."): (
                lambda X: _inverting_above(X, -1)
            ),
            tr("Rounding turns a zero into a tiny number, so σᵢ > 0 is too weak a test."): (
                lambda X: _inverting_above(X, 0)
            ),
            tr("That is the transpose: the terms are vᵢuᵢᵀ/σᵢ."): lambda X: _pseudoinverse(X).T,
            tr("Compare each singular value with the largest, not with a fixed number."): (
                lambda X: _inverting_above(X, 1e-12)
            ),
        },
        forbidden=["numpy.pinv", "scipy.pinv", "numpy.lstsq", "scipy.lstsq", "linbook.ols"],
    )


def _nearest_subgradient(w: Vector, z: Vector) -> Vector:
    return np.where(w == 0, np.clip(z, -1, 1), np.sign(w))


def _nearest_subgradient_exercise() -> Exercise:
    cases = [
        ([2.0, 0.0, -1.0], [0.5, 0.3, 4.0]),
        ([0.0, 0.0, 0.0], [-3.0, 1.0, 2.5]),
        ([-0.1, 0.2, 0.0, 0.0], [-1.0, -2.0, -0.7, 0.0]),
        ([1.0, -1.0, 3.0], [0.2, 0.5, 0.0]),
    ]
    return Exercise(
        _nearest_subgradient,
        [(np.array(w), np.array(z)) for w, z in cases],
        {
            tr("Where wⱼ = 0, every slope from −1 to 1 is allowed, not just 0."): (
                lambda w, _: np.sign(w)
            ),
            tr("Where wⱼ ≠ 0, the only slope allowed is the sign of wⱼ."): (
                lambda _, z: np.clip(z, -1, 1)
            ),
            tr("Where wⱼ = 0, the slope must still lie between −1 and 1."): (
                lambda w, z: np.where(w == 0, z, np.sign(w))
            ),
        },
    )


def exercises() -> dict[str, Exercise]:
    return {
        "split_error": _split_error_exercise(),
        "pseudoinverse": _pseudoinverse_exercise(),
        "nearest_subgradient": _nearest_subgradient_exercise(),
    }


def _best_shrinkage() -> list[Question]:
    w_true = np.array([2, 1])
    signal, noise = w_true @ w_true, len(w_true)
    c = signal / (signal + noise)
    one = tr("Add the variances of all d coordinates.")
    unshrunk = tr("That is the error without shrinkage.")
    return [
        ask("c", tr("optimal c"), c, mistakes={one: signal / (signal + 1)}),
        ask(
            "error",
            tr("mean squared error at that c"),
            (1 - c) ** 2 * signal + c**2 * noise,
            mistakes={unshrunk: noise},
        ),
    ]


def _rank_one_matrix() -> list[Question]:
    X, y = np.array([[1, 1], [2, 2], [2, 2]]), [9, 0, 0]
    inverse = np.linalg.pinv(X, 1e-12)
    squared = tr("That is an eigenvalue of XᵀX. Take its square root.")
    unit = tr("The singular vectors must have length 1.")
    transposed = tr("That is the transpose: the terms are vᵢuᵢᵀ/σᵢ.")
    residual = tr("That is the residual, the part of y outside the image.")
    return [
        ask("sigma_1", "σ₁", np.linalg.svd(X).S[0], 2, mistakes={squared: np.sum(X**2)}),
        ask(
            "pseudoinverse_11",
            tr("X⁺, row 1, column 1"),
            inverse[0, 0],
            mistakes={unit: 2 * inverse[0, 0]},
        ),
        ask(
            "pseudoinverse_12",
            tr("X⁺, row 1, column 2"),
            inverse[0, 1],
            mistakes={transposed: inverse[1, 0]},
        ),
        *(
            ask(
                f"projection_{i}",
                tr("projection, entry {i}").format(i=i),
                entry,
                mistakes={residual: y[i - 1] - entry, unit: 9 * entry},
            )
            for i, entry in enumerate(X @ inverse @ y, start=1)
        ),
    ]


def _penalty_and_constraint() -> list[Question]:
    centre, limit = 3, 1
    minimiser = lb.ridge([1], [centre], 1, intercept=False).coef[0]
    alone = tr("That minimises f alone. Add the penalty.")
    square = tr("In g, square the denominator of the minimiser too.")
    return [
        ask("minimiser", tr("minimiser at λ = 1"), minimiser, mistakes={alone: centre}),
        ask(
            "lam",
            tr("λ for the constraint g ≤ 1"),
            centre / np.sqrt(limit) - 1,
            mistakes={square: centre**2 - 1},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {
        "1.1.1": _best_shrinkage,
        "1.2.1": _rank_one_matrix,
        "1.3.1": _penalty_and_constraint,
    }
