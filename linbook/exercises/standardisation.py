"""The exercises of Section 2.6."""

import numpy as np
from numpy.typing import NDArray

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.exercises.forbidding import NUMPY_ALONE
from linbook.language import tr


def _predictions(X: Matrix, y: Vector, X_new: Matrix, lam: float) -> Vector:
    scale = lb.standardizer(X)
    return lb.ridge(scale(X), y, lam).predict(scale(X_new))


def _new_rows_scaled_by_themselves(X: Matrix, y: Vector, X_new: Matrix, lam: float) -> Vector:
    return lb.ridge(lb.standardizer(X)(X), y, lam).predict(lb.standardizer(X_new)(X_new))


def _scaled_with_the_new_rows(X: Matrix, y: Vector, X_new: Matrix, lam: float) -> Vector:
    scale = lb.standardizer(np.vstack([X, X_new]))
    return lb.ridge(scale(X), y, lam).predict(scale(X_new))


def _one_se_lam(lams: Vector, errors: Matrix) -> float:
    return lb.CrossValidation(lams, errors).one_se_lam


def _within(errors: Matrix, margin: Vector) -> NDArray[np.intp]:
    """Positions of the λ whose mean error is within the minimiser's margin of the least."""
    mean = errors.mean(axis=0)
    return np.flatnonzero(mean <= (mean + margin)[mean.argmin()])


def _standard_deviation_as_margin(lams: Vector, errors: Matrix) -> float:
    return float(lams[_within(errors, errors.std(axis=0, ddof=1))].max())


def _variance_as_deviation(lams: Vector, errors: Matrix) -> float:
    return float(lams[_within(errors, errors.var(axis=0, ddof=1) / np.sqrt(len(errors)))].max())


def _divisor_k(lams: Vector, errors: Matrix) -> float:
    return float(lams[_within(errors, errors.std(axis=0) / np.sqrt(len(errors)))].max())


def _each_its_own_margin(lams: Vector, errors: Matrix) -> float:
    cv = lb.CrossValidation(lams, errors)
    return float(lams[cv.mean <= cv.mean.min() + cv.standard_error].max())


def _last_in_place_of_largest(lams: Vector, errors: Matrix) -> float:
    return float(lams[_within(errors, lb.CrossValidation(lams, errors).standard_error)[-1]])


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(26)
    tables = []
    for n, d, lam in [(4, 2, 1.0), (9, 3, 5.0), (3, 5, 0.5)]:
        rows = (rng.normal(3, 1, size=(n + 2, d)) * np.arange(1, d + 1) ** 2).round(1)
        tables.append((rows[:n], rng.normal(10, 2, size=n).round(1), rows[n:], lam))
    lams, folds = np.array([0.1, 1, 10, 100, 1000]), np.array([[-1.0], [0], [1]])
    grid = np.arange(1, 200) / 4
    curves = [
        (lams, np.array([5, 5.3, 5.5, 5.8, 9]) + folds),
        (lams[::-1], np.array([9, 4.5, 4, 4.2, 6]) + folds),
        (lams, np.array([3, 2, 2.5, 8, 9]) + folds * [1, 0.1, 2, 1, 1]),
        # Exactly one standard error above the least still meets the rule.
        (lams[:3], np.array([5, 6, 6.5]) + np.array([[-3], [1], [1], [1]])),
        # On so fine a grid the answer measures the margin, and no two mistakes look alike.
        (grid, 9 + np.abs(grid - 5) / 10 + rng.normal(0, 2, size=(5, 1)) * (1 + grid / 100)),
    ]
    return {
        "standardised_ridge": Exercise(
            _predictions,
            tables,
            {
                tr("Scale the new rows with the training mean and deviation, not their own."): (
                    _new_rows_scaled_by_themselves
                ),
                tr("The new rows have leaked into the mean and standard deviation."): (
                    _scaled_with_the_new_rows
                ),
                tr("The intercept is missing: add the mean of y."): (
                    lambda X, y, X_new, lam: _predictions(X, y, X_new, lam) - y.mean()
                ),
            },
            forbidden=NUMPY_ALONE,
        ),
        "one_standard_error_rule": Exercise(
            _one_se_lam,
            curves,
            {
                tr("That is the λ of least error. A larger one also meets the rule."): (
                    lambda lams, errors: lb.CrossValidation(lams, errors).best_lam
                ),
                tr("Divide the standard deviation by √K."): _standard_deviation_as_margin,
                tr("That uses the variance. The standard error needs its square root."): (
                    _variance_as_deviation
                ),
                tr("The variance of the folds has the divisor K − 1, not K."): _divisor_k,
                tr("Use the standard error at the minimum for every λ."): _each_its_own_margin,
                tr("The values of λ need not rise: take the largest, not the last."): (
                    _last_in_place_of_largest
                ),
            },
            forbidden=["linbook.one_se_lam"],
        ),
    }


def _change_of_unit() -> list[Question]:
    fit, doubled = (lb.ridge(x, [2, 3, 7], 2) for x in ([1, 2, 3], [2, 4, 6]))
    centre = tr("Centre x and y first, since the intercept is not penalised.")
    back = tr("The mean of y is the intercept only for the centred x.")
    refit = tr("Ridge depends on the unit. Fit again, with the same λ.")
    return [
        ask("w", "ŵ", fit.coef[0], mistakes={centre: 29 / 16}),
        ask("b", tr("intercept"), fit.intercept, mistakes={back: 4}),
        ask(
            "prediction",
            tr("prediction at x = 4"),
            fit.predict([4])[0],
            mistakes={back: 4 + 4 * fit.coef[0]},
        ),
        ask(
            "new_w", tr("ŵ in the smaller unit"), doubled.coef[0], mistakes={refit: fit.coef[0] / 2}
        ),
        ask(
            "new_b",
            tr("intercept in the smaller unit"),
            doubled.intercept,
            mistakes={refit: fit.intercept},
        ),
        ask(
            "new_prediction",
            tr("prediction in the smaller unit"),
            doubled.predict([8])[0],
            mistakes={refit: fit.predict([4])[0]},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"2.6.1": _change_of_unit}
