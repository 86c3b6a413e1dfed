import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge, RidgeCV
from statsmodels.datasets import longley

import linbook as lb
from tests.library.designs import KINDS, assert_same_weights, hard_problem
from tests.library.rational import exact_coefficients, exact_loo_error

SHAPES = [(40, 6), (7, 6), (6, 6), (8, 30)]


def problem(n, d):
    rng = np.random.default_rng(n * d)
    return 2 + rng.normal(size=(n, d)) + rng.normal(size=(n, 1)), 5 + rng.normal(size=n)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("intercept", [True, False])
def test_agrees_with_scikit_learn(shape, intercept):
    X, y = problem(*shape)
    lams = [3, 0.01, 500]
    path = lb.ridge_path(X, y, lams, intercept=intercept)
    for k, lam in enumerate(lams):
        peer = Ridge(lam, fit_intercept=intercept).fit(X, y)
        fit = lb.ridge(X, y, lam, intercept=intercept)
        assert fit.optimality < 1e-12
        assert_allclose([fit.coef, path.coefs[k]], [peer.coef_] * 2, rtol=1e-8)
        assert_allclose([fit.intercept, path.intercepts[k]], peer.intercept_, rtol=1e-8)
        assert_allclose(path.predict(X)[:, k], peer.predict(X), rtol=1e-8)
    peer = RidgeCV(lams, fit_intercept=intercept, store_cv_results=True).fit(X, y)
    assert_allclose(path.loo_error, peer.cv_results_.mean(axis=0), rtol=1e-8)


@pytest.mark.parametrize("shape", SHAPES)
def test_theorems_2_5_and_2_6(shape):
    X, y = problem(*shape)
    lam, A = 0.7, X.T @ X + 0.7 * np.eye(shape[1])
    w = lb.ridge(X, y, lam, intercept=False).coef
    assert_allclose(A @ w, X.T @ y)

    def objective(v):
        return np.sum((y - X @ v) ** 2) + lam * v @ v

    step = np.cos(np.arange(shape[1]))
    assert objective(w + step) == pytest.approx(objective(w) + step @ A @ step)
    U, sigma, _ = np.linalg.svd(X, full_matrices=False)
    assert_allclose(U.T @ X @ w, lb.shrinkage_factors(sigma, lam) * (U.T @ y))


@pytest.mark.parametrize("shape", SHAPES)
def test_corollary_2_7(shape):
    X, y = problem(*shape)
    path = lb.ridge_path(X, y, [1e-14, *np.logspace(-3, 5, 20), 1e18], intercept=False)
    assert_allclose(path.coefs[[0, -1]], [np.linalg.pinv(X) @ y, 0 * X[0]], atol=1e-9)
    assert (np.diff(np.linalg.norm(path.coefs, axis=1)) < 0).all()
    assert (np.diff(path.df) < 0).all()
    assert_allclose(path.df[[0, -1]], [min(shape), 0], atol=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_every_penalty_matches_exact_arithmetic(kind):
    lams = [0, 1e-20, 1e-6, 1, 1e12]
    for seed in range(4):
        X, y = hard_problem(kind, seed)
        intercept = kind == "offsets" or seed < 3
        path = lb.ridge_path(X, y, lams, intercept=intercept)
        for lam, from_path in zip(lams, path.coefs, strict=True):
            expected = exact_coefficients(X, y, lam, intercept)[1:]
            for weights in (from_path, lb.ridge(X, y, lam, intercept=intercept).coef):
                assert_same_weights(X, weights, expected, 1e-10, intercept)


@pytest.mark.parametrize("kind", KINDS)
def test_leave_one_out_matches_leaving_one_out(kind):
    lams = [0, 1e-15, 1]
    for seed in range(2):
        X, y = hard_problem(kind, seed)
        expected = [exact_loo_error(X, y, lam) for lam in lams]
        assert_allclose(lb.ridge_path(X, y, lams).loo_error, expected, rtol=1e-8)


@pytest.mark.parametrize("outlier", [1e2, 1e5, 1e8])
def test_leave_one_out_with_a_row_of_leverage_near_one(outlier):
    X, y = problem(9, 2)
    X[0, 0] = outlier
    expected = [exact_loo_error(X, y, lam) for lam in (0, 1)]
    assert_allclose(lb.ridge_path(X, y, [0, 1]).loo_error, expected, rtol=1e-6)


@pytest.mark.parametrize("lam", [1e-12, 1, 1e6])
def test_every_coefficient_of_longley(lam):
    data = longley.load()
    fit = lb.ridge(data.exog, data.endog, lam)
    expected = exact_coefficients(data.exog, data.endog, lam)
    assert_allclose(np.append(fit.intercept, fit.coef), expected, rtol=1e-11)


@pytest.mark.parametrize("lam", [0, 1e-6, 1e3])
def test_many_columns_in_very_unequal_units(lam):
    rng = np.random.default_rng(0)
    X = (rng.integers(-9, 9, (40, 28)) + rng.integers(-30, 30, (40, 1))) * 4.0 ** rng.permutation(
        28
    )
    X, y = X / 2**20, rng.integers(-9, 9, 40)
    expected = exact_coefficients(X, y, lam or 2.0**-200)[1:]
    assert_same_weights(X, lb.ridge_path(X, y, [lam]).coefs[0], expected, 1e-10)


def test_tiny_penalty_does_not_fit_rounding():
    t = np.random.default_rng(0).uniform(0, 30, 20)
    fit = lb.ridge(np.c_[t, t + 273.15], 2 * t + np.cos(t), 1e-25)
    assert fit.rank == 2
    assert fit.coef[0] == pytest.approx(fit.coef[1])


def test_no_penalty_is_least_squares():
    X, y = problem(8, 30)
    assert_array_equal(lb.ridge(X, y, 0).coef, lb.ols(X, y).coef)


def test_constant_columns_get_no_weight():
    path = lb.ridge_path(np.full((3, 2), 0.1), [1, 2, 6], [0, 1])
    assert_array_equal(path.coefs, 0)
    assert_allclose([path.intercepts, path.df, path.loo_error], [[3, 3], [0, 0], [10.5, 10.5]])
    assert_allclose(lb.ridge([[0.1, 0], [0.1, 1], [0.1, 2]], [1, 3, 5], 2).coef, [0, 1])


def test_one_row_cannot_be_left_out():
    with pytest.raises(ValueError, match="at least two rows"):
        lb.ridge_path([[1, 2]], [3], [1])


@pytest.mark.parametrize("offset", [0, 0.3, 1e6])
def test_wide_data_are_centred_whatever_their_means(offset):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(6, 10)), rng.normal(size=6)
    X = (X - X.mean(axis=0)) / X.std(axis=0) + offset
    fit = lb.ridge(X, y, 1e-3)
    assert_allclose(np.r_[fit.intercept, fit.coef], exact_coefficients(X, y, 1e-3), rtol=1e-11)


@pytest.mark.parametrize("decades", [0, 1, 4])
def test_a_long_wide_path_agrees_with_scikit_learn(decades):
    rng = np.random.default_rng(decades)
    X = rng.normal(size=(60, 700)) * 10 ** rng.uniform(0, decades, 700)
    y, lams = rng.normal(size=60), np.geomspace(1e-6, 1e16, 60)
    for lam, coef in zip(lams, lb.ridge_path(X, y, lams).coefs, strict=True):
        expected = Ridge(lam, solver="svd").fit(X, y).coef_
        assert_allclose(coef, expected, rtol=0, atol=1e-8 * abs(expected).max())
