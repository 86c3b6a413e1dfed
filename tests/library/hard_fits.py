"""Every fit, on inputs that take each of its routes. This imports nothing but NumPy."""

import numpy as np

import linbook as lb
from linbook.exercises import all_exercises
from tests.library.designs import KINDS, hard_problem


def results():
    for kind in KINDS:
        X, y = hard_problem(kind, seed=0)
        classes = np.arange(len(y)) % 3
        yield lb.ols(X, y).coef
        yield lb.ridge(X, y, 1).coef
        yield lb.ridge_path(X, y, [0, 1]).loo_error
        yield lb.lasso(X, y, 1).coef
        yield lb.lasso_path(X, y).coefs
        yield lb.logistic(X, classes > 0, 1e-6).coef
        yield lb.softmax_regression(X, classes, 0.1).coef
        yield lb.separation_kind(X, classes)
        yield lb.variance_inflation(X)
        yield lb.standardizer(X)(X)
    rng = np.random.default_rng(0)
    X, classes = rng.normal(size=(3000, 40)), rng.integers(4, size=3000)
    yield lb.softmax_regression(X, classes).coef
    yield lb.separation_kind(np.c_[X, np.arange(3000) == 0], classes)
    yield lb.lasso_path(X[:60].T, X[60]).coefs
    yield lb.summary(lb.ols(X, classes)).p_value
    yield lb.cross_validate(lb.lasso, X, classes, [1, 10], standardize=True).errors
    for exercise in all_exercises().values():
        yield exercise.judge(exercise.solution).passed
