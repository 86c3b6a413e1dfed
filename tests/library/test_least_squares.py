import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linbook as lb
from tests.library.designs import KINDS, assert_same_weights, hard_problem
from tests.library.rational import exact_coefficients


def coefficients(fit):
    return np.append(fit.intercept, fit.coef)


@pytest.mark.parametrize("intercept", [True, False])
def test_agrees_with_scikit_learn_and_statsmodels(intercept):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    peer = LinearRegression(fit_intercept=intercept).fit(X, y)
    fit = lb.ols(X, y, intercept=intercept)
    assert_allclose(coefficients(fit), np.append(peer.intercept_, peer.coef_), rtol=1e-9)
    assert_allclose(fit.predict(X), peer.predict(X), rtol=1e-9)
    errors = sm.OLS(y, sm.add_constant(X) if intercept else X).fit().bse
    assert_allclose(lb.summary(lb.ols(X, y, intercept)).standard_error, errors, rtol=1e-9)


@pytest.mark.parametrize(("n", "d", "rank"), [(20, 5, 5), (20, 5, 3), (4, 9, 4), (6, 9, 2)])
def test_theorem_2_1(n, d, rank):
    rng = np.random.default_rng(n + rank)
    X, y = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d)), rng.normal(size=n)
    fit, H = lb.ols(X, y, intercept=False), lb.hat_matrix(X, intercept=False)
    assert fit.rank == rank
    assert_allclose(X.T @ (y - fit.predict(X)), 0, atol=1e-11)
    assert_allclose(fit.coef, np.linalg.pinv(X, rtol=1e-10) @ y, atol=1e-11)
    assert_allclose(H @ y, fit.predict(X), atol=1e-10)
    assert_allclose(H @ H, H.T, atol=1e-10)
    assert np.trace(H) == pytest.approx(rank)


def test_proposition_2_2_on_example_2_3():
    X = lb.correlated_design(50, 0.98)
    assert_allclose(np.linalg.eigvalsh(X.T @ X), [1, 99])
    covariance = lb.ols_covariance(X, noise_sd=2, intercept=False)
    assert np.trace(covariance) == pytest.approx(4 * (1 / 99 + 1))
    # ŵ is linear in y, so the fits to the unit vectors give its mean and covariance exactly.
    response = np.array([lb.ols(X, y, intercept=False).coef for y in np.eye(50)]).T
    assert_allclose(response @ X, np.eye(2), atol=1e-12)
    assert_allclose(covariance, 4 * response @ response.T)


@pytest.mark.parametrize(
    ("X", "y", "expected", "rank"),
    [
        (1700000000 + 60 * np.arange(5), [3, 5, 4, 8, 10], [2.6 - 17e8 * 17 / 600, 17 / 600], 2),
        ([0.1, 0.1, 0.1], [1, 2, 6], [3, 0], 1),
        ([0.3, 0.1 + 0.2, 0.3], [1, 2, 6], [3, 0], 1),
        (np.eye(3)[[0, 0, 1, 1, 2, 2]], [1, 3, 4, 6, 10, 12], [6, -4, -1, 5], 3),
        ([0, 1, 2], [[1], [3], [5]], [1, 2], 2),
        ([0, 1, 2], [0.1, 0.1, 0.1], [0.1, 0], 2),
        ([[1, 2]], [7], [7, 0, 0], 1),
    ],
    ids=["offset", "constant", "rounded", "dummies", "y a column", "y constant", "one row"],
)
def test_ordinary_inputs_that_trip_libraries(X, y, expected, rank):
    fit = lb.ols(X, y)
    assert_allclose(coefficients(fit), expected, rtol=1e-14)
    assert fit.rank == rank


def test_squares_of_int32_do_not_overflow():
    x = np.array([10000, 30000, 50000, 70000], dtype=np.int32)
    fit = lb.ols(lb.polynomial_features(x, 2), [2, 10, 26, 50])
    assert_allclose(coefficients(fit), [1, 0, 1e-8], rtol=1e-14, atol=1e-24)


def test_float32_is_fitted_in_float64():
    X = np.repeat([[1024, 1], [1024, -1], [-1024, 1], [-1024, -1]], 2500, axis=0).astype("f4")
    fit = lb.ols(X, X[:, 0] / 1024 + 3 * X[:, 1])
    assert_allclose(coefficients(fit), [0, 1 / 1024, 3], rtol=1e-14, atol=1e-16)


@pytest.mark.parametrize("kind", KINDS)
def test_least_norm_solution_matches_exact_arithmetic(kind):
    for seed in range(8):
        X, y = hard_problem(kind, seed)
        intercept = kind == "offsets" or seed < 5
        fit = lb.ols(X, y, intercept=intercept)
        expected = exact_coefficients(X, y, intercept=intercept)
        assert_same_weights(X, fit.coef, expected[1:], 1e-12, intercept)
        assert fit.intercept == pytest.approx(expected[0], rel=1e-11)
        assert fit.optimality < 1e-14


@pytest.mark.parametrize("closeness", [1, 1e-2, 1e-4, 1e-8, 1e-11])
@pytest.mark.parametrize("noise", [1e-9, 1])
def test_thirteen_digits_on_either_side_of_each_guard(closeness, noise):
    rng = np.random.default_rng(0)
    X = 3 + rng.normal(size=(300, 1)) + closeness * rng.normal(size=(300, 4))
    y = X @ [1, -2, 3, 1e-4] + 1e-3 + noise * rng.normal(size=300)
    expected = exact_coefficients(X, y)
    error = np.abs(coefficients(lb.ols(X, y)) - expected)
    uncertainty = lb.summary(lb.ols(X, y)).standard_error
    assert (error <= 1e-13 * np.maximum(np.abs(expected), uncertainty)).all()


@pytest.mark.parametrize("unit", [1e-250, 1e-20, 1e20, 1e250])
def test_units_only_rescale_the_answer(unit):
    rng = np.random.default_rng(0)
    X, y, units = rng.normal(size=(12, 3)), rng.normal(size=12), np.array([unit, 1, 1])
    assert_allclose(lb.ols(X * units, y).coef * units, lb.ols(X, y).coef, rtol=1e-12)
    assert_allclose(lb.ols(X, y * unit).coef / unit, lb.ols(X, y).coef, rtol=1e-12)
    assert_allclose(lb.variance_inflation(X * units), lb.variance_inflation(X))


@pytest.mark.parametrize("n", [8, 5000])
def test_columns_dependent_up_to_rounding_are_dependent(n):
    rng = np.random.default_rng(n)
    t, start = rng.uniform(0, 30, n), 1.7e9 + rng.uniform(0, 1e3, n)
    y = 1 + 2 * t
    assert_allclose(lb.ols(np.c_[t, t + 273.15], y).coef, [1, 1])
    assert_allclose(lb.ols(np.c_[t, t + 273.15].astype("f4"), y).coef, [1, 1], rtol=1e-4)
    assert_allclose(lb.ols(np.c_[t, 1.8 * t + 32], y).coef, np.array([2, 3.6]) / 4.24)

    tiny = 1e-14 * rng.normal(size=n)  # far smaller than the rounding of the time stamps
    fit = lb.ols(np.c_[start, start + t, t, tiny], y + 1e14 * tiny)
    assert fit.rank == 4
    assert_allclose(fit.coef, [-2 / 3, 2 / 3, 4 / 3, 1e14], rtol=1e-5)

    shares = rng.dirichlet(np.ones(5), n)
    assert lb.ols(shares, y).rank == 5
    assert lb.ols(shares.sum(axis=1), y).coef == 0


def test_one_row_standing_out_from_a_huge_offset_counts():
    marked = np.arange(2000) == 7
    assert lb.ols(1e15 + marked, 5.0 * marked).coef == pytest.approx([5])


def test_variance_inflation():
    X, _ = load_diabetes(return_X_y=True, scaled=False)
    expected = [variance_inflation_factor(sm.add_constant(X), j + 1) for j in range(10)]
    assert_allclose(lb.variance_inflation(X), expected, rtol=1e-8)
    padded = lb.variance_inflation(np.c_[X, 1e9 * X[:, 0], np.full(len(X), 0.1)])
    assert_allclose(padded, [np.inf, *expected[1:], np.inf, np.inf], rtol=1e-8)


def test_no_uncertainty_is_reported_for_undetermined_coefficients():
    X = np.eye(2)[[0, 0, 1, 1, 1]]
    with pytest.raises(ValueError, match="rank 2 of 3"):
        lb.ols_covariance(X, intercept=True)
    with pytest.raises(ValueError, match="rank 1 of 2"):
        lb.ols_covariance(np.ones((4, 2)), intercept=False)


@pytest.mark.parametrize("shape", [(5000, 20), (20, 5000)])
@pytest.mark.parametrize("degenerate", [False, True])
def test_no_square_matrix_of_the_long_side(shape, degenerate):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    if degenerate:
        X[0], X[:, 0], X[:, 2] = X[1], X[:, 1], 1e9 * X[:, 2]
    tracemalloc.start()
    lb.ols(X, y)
    lb.ridge_path(X, y, [0, 1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes
