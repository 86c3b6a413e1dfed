import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression

import linbook as lb

pytestmark = pytest.mark.filterwarnings("error")

GROUP, OUTCOME = np.array([0, 0, 0, 1, 1, 1, 1]), np.array([0, 0, 1, 0, 1, 1, 1])


def sample(n=80, d=3, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
    return X, X[:, 0] - X[:, 1] + rng.logistic(size=n) > 0.5


def weights(fit):
    return np.r_[fit.intercept, fit.coef]


def polished(fit, X, y):
    """The minimiser, by Newton's method in 100 digits from the fit."""
    with mpmath.workdps(100):
        A = np.vectorize(mpmath.mpf)(np.c_[np.ones(len(y)), X])
        penalty = np.diag([0] + [mpmath.mpf(fit.lam) * len(y)] * len(fit.coef))
        w = np.vectorize(mpmath.mpf)(weights(fit))
        for _ in range(5):
            p = np.array([1 / (1 + mpmath.exp(-t)) for t in A @ w])
            H, g = (A.T * p * (1 - p)) @ A + penalty, A.T @ (p - np.array(y, int)) + penalty @ w
            w = w - np.array(list(mpmath.lu_solve(H.tolist(), g.tolist())))
        return w.astype(float)


def test_heart_disease(reference_data):
    table = pd.read_csv(reference_data / "SAheart.csv")
    table["famhist"] = table["famhist"] == "Present"
    X = table[["sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age"]]
    fit = lb.logistic(X, table["chd"])
    expected = [-4.1296, 0.0058, 0.0795, 0.1848, 0.9392, -0.0345, 0.0006, 0.0425]
    assert_allclose(weights(fit), expected, atol=5e-5)
    assert_allclose(2 * len(X) * fit.loss, 483.174, atol=5e-4)


@pytest.mark.parametrize("shape", [(80, 3), (20000, 45)])
def test_agrees_with_statsmodels(shape):
    X, y = sample(*shape)
    peer = sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    fit = lb.logistic(X, y)
    assert_allclose(weights(fit), peer.params, atol=1e-8)
    assert_allclose(fit.predict_proba(X), peer.predict(), atol=1e-7)
    assert_array_equal(fit.predict(X), peer.predict() >= 0.5)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    "data", [load_breast_cancer(return_X_y=True), sample(20, 150)], ids=["unscaled", "wide"]
)
def test_penalised_fit_agrees_with_scikit_learn(data, intercept):
    X, y = data
    peer = LogisticRegression(
        C=1 / (len(y) * 0.01), fit_intercept=intercept, solver="newton-cholesky", tol=1e-11
    ).fit(X, y)
    fit = lb.logistic(X, y, 0.01, intercept)
    assert_allclose(weights(fit), np.r_[peer.intercept_, peer.coef_[0]], atol=1e-7)


@pytest.mark.parametrize(
    "labels", [(0, 1), (False, True), (-1, 1), (1, 2), (0.5, 1.5), ("no", "yes")]
)
def test_any_coding_of_the_labels(labels):
    fit = lb.logistic(GROUP, np.array(labels)[OUTCOME])
    assert_allclose(weights(fit), [-np.log(2), np.log(6)], rtol=1e-10)
    assert tuple(fit.classes) == tuple(fit.predict([0, 1])) == labels


def test_a_probability_of_one_half_predicts_the_second_class():
    assert lb.logistic([0, 0], ["a", "b"]).predict([0]).tolist() == ["b"]


@pytest.mark.parametrize("seed", range(5))
def test_units_and_offsets_change_nothing_but_the_units_of_the_weights(seed):
    X, y = sample(seed=seed)
    X, rng = np.round(100 * X), np.random.default_rng(seed)
    units, offsets = 10.0 ** rng.integers(-100, 100, size=3), [0, 1.7e9, -1e4]
    moved = lb.logistic((X + offsets) * units, y)
    assert_allclose(moved.coef * units, lb.logistic(X, y).coef, rtol=1e-6)
    assert moved.rank == 4


def hard_cases():
    X, y = sample(20)
    yield "slight overlap", [1, 2, 3 + 1e-9, 3, 4, 5], [0, 0, 0, 1, 1, 1], 0
    yield "outlier", [*GROUP, 999999999], [*OUTCOME, 1], 0
    yield "nearly copied column", np.c_[X[:, 0], X[:, 0] + 1e-8 * X[:, 1]], y, 0
    yield "separated, tiny penalty", X, X[:, 0] > X[:, 1], 1e-30
    yield "quasi-separated, tiny penalty", [1, 2, 3, 3, 4, 6], [0, 0, 0, 1, 1, 1], 1e-10
    yield "huge penalty", X, y, 1e20
    yield "wild units", X * [1e-9, 1, 1e9], y, 0.01
    yield "copied column in large units", np.c_[X, 2 * X[:, 0]] * 1e8, y, 1e-6
    yield "copied column, wild units", np.c_[X, 2 * X[:, 0]] * [2**30, 1, 1e-6, 2**10], y, 1e-6


@pytest.mark.parametrize(("X", "y", "lam"), [pytest.param(*c[1:], id=c[0]) for c in hard_cases()])
def test_hard_cases_agree_with_high_precision(X, y, lam):
    fit = lb.logistic(X, y, lam)
    assert_allclose(weights(fit), polished(fit, X, y), rtol=1e-6)


@pytest.mark.parametrize("lam", [1e-5, 1e-9])
def test_a_rare_category_of_one_class_among_many_rows_gets_its_full_weight(lam):
    X, y = sample(20000, 45)
    X[:, -1] = np.isin(np.arange(len(y)), np.flatnonzero(y)[:3])
    fit = lb.logistic(X, y, lam)
    pull = lb.sigmoid(-fit.scores(X)) @ X[:, -1] / len(y)
    assert pull == pytest.approx(lam * fit.coef[-1], rel=1e-6)


def test_dependent_columns_get_the_least_norm_with_the_intercept_outside_it():
    X, y = sample()
    dummies = lb.one_hot(np.arange(len(y)) % 3, 3)
    design = np.c_[X, 0.1 * X[:, 0] + 0.3 * X[:, 1], dummies, np.full(len(y), 0.1)]
    fit, reduced = lb.logistic(design, y), np.c_[X, dummies[:, 1:]]
    scores = lb.logistic(reduced, y).scores(reduced)
    shortest = np.linalg.pinv(design - design.mean(axis=0), rcond=1e-10) @ scores
    assert_allclose(fit.scores(design), scores, atol=1e-9)
    assert_allclose(fit.coef, shortest, atol=1e-9)
    assert fit.coef[-1] == 0
    assert "rank 6 of 9" in repr(fit)


def test_separated_data_are_refused_without_a_penalty_and_grow_as_it_vanishes():
    x, y = np.arange(1, 7), [0, 0, 0, 1, 1, 1]
    with pytest.raises(lb.SeparationError, match="λ > 0"):
        lb.logistic(x, y)
    slopes = [lb.logistic(x, y, lam).coef[0] for lam in (1, 1e-3, 1e-10, 1e-100)]
    assert np.all(np.diff(slopes) > 1)


def test_a_solver_that_cannot_finish_says_so():
    with pytest.raises(lb.ConvergenceError, match="underflows"):
        lb.logistic([-1e200, 1e200], [0, 1], lam=1e-100)


def test_names_are_shown_and_honoured_and_nothing_is_changed():
    X, y = sample()
    X.flags.writeable = False
    frame = pd.DataFrame(X, columns=["age", "dose", "mass"], copy=False)
    fit = lb.logistic(frame, y, intercept=False)
    assert "dose" in repr(fit)
    assert_allclose(fit.scores(frame[["mass", "age", "dose"]]), X @ fit.coef)
    with pytest.raises(ValueError, match="read-only"):
        fit.coef[0] = 0


@pytest.mark.parametrize(
    ("y", "lam", "cause"),
    [
        (np.ones(30), 0, "one class"),
        (np.arange(30) % 3, 0, "softmax_regression"),
        (np.arange(30) / 7, 0, "continuous"),
        (np.arange(30) % 5 / 5, 0, "^(?!.*softmax).*shares of successes"),
        ((np.arange(30) / 7).astype(str), 1, "measurements stored as text"),
        (np.arange(29) % 2, 0, "29 values"),
        (np.arange(30) % 2, -1, "negative"),
    ],
)
def test_refusals_name_the_cause(y, lam, cause):
    with pytest.raises(ValueError, match=cause):
        lb.logistic(np.arange(30), y, lam)
