"""The exercises of Section 2.1."""

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.language import tr


def _leverages(X: Matrix) -> Vector:
    return np.diag(lb.hat_matrix(X, intercept=False))


def _uncentred_factors(X: Matrix) -> Vector:
    return np.diag(lb.ols_covariance(X, intercept=False)) * np.sum(X**2, axis=0)


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(21)
    designs = [
        ((rng.normal(size=(n, d)).cumsum(axis=1) + 3).round(1),)
        for n, d in [(5, 2), (8, 3), (20, 5)]
    ]
    return {
        "leverages": Exercise(
            _leverages,
            designs,
            {
                tr("Keep only the first d columns of U: pass full_matrices=False."): (
                    lambda X: np.ones(len(X))
                ),
                tr("Sum along each row of U, not down its columns."): lambda X: np.ones(X.shape[1]),
                tr("Those are the lengths of the rows. Square them."): (
                    lambda X: np.sqrt(_leverages(X))
                ),
            },
            forbidden=["linbook.hat_matrix"],
        ),
        "inflation_factors": Exercise(
            lb.variance_inflation,
            designs,
            {
                tr("Centre the columns: each regression includes an intercept."): (
                    _uncentred_factors
                ),
                tr("The factor n is missing: standardised columns have squared length n."): (
                    lambda X: lb.variance_inflation(X) / len(X)
                ),
                tr("Standardise with divisor n, not n − 1."): (
                    lambda X: lb.variance_inflation(X) * len(X) / (len(X) - 1)
                ),
            },
            forbidden=["linbook.variance_inflation", "linbook.ols_covariance"],
        ),
    }


def _line_by_hand() -> list[Question]:
    t, y = [0, 1, 2, 3], [1, 3, 4, 8]
    fit = lb.ols(t, y)
    errors = lb.summary(fit).standard_error
    ends = tr("That line joins the first and last points. Fit all four.")
    divisor = tr("Divide the RSS by n − d, where d counts the intercept too.")
    variance = tr("That is a variance. Take its square root.")
    return [
        ask("intercept", tr("intercept"), fit.intercept, mistakes={ends: y[0]}),
        ask("slope", tr("slope"), fit.coef[0], mistakes={ends: (y[-1] - y[0]) / t[-1]}),
        ask(
            "standard_error",
            tr("standard error of the slope"),
            errors[-1],
            2,
            mistakes={divisor: errors[-1] * np.sqrt(2 / 3), variance: errors[-1] ** 2},
        ),
    ]


def _prediction_variances() -> list[Question]:
    covariance = lb.ols_covariance(lb.correlated_design(50, 0.98), intercept=False)
    along, across = (covariance @ x @ x for x in ([1, 1], [1, -1]))
    unit = tr("That is for a vector of length 1, and x is longer.")
    return [
        ask("first_variance", tr("variance at x = (1, 1)"), along, mistakes={unit: along / 2}),
        ask("second_variance", tr("variance at x = (1, −1)"), across, mistakes={unit: across / 2}),
    ]


def questions() -> dict[str, Asking]:
    return {"2.1.1": _line_by_hand, "2.1.2": _prediction_variances}
