import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import brentq, minimize_scalar

import linbook as lb

DESIGN = lb.correlated_design(50, 0.98)


@pytest.mark.parametrize(
    ("w", "lam", "error"),
    [
        ((1, 1), 0, 1.0101),
        ((1, 1), 1, 0.2601),
        ((1, 1), 8, 0.0322),
        ((1, -1), 0.5, 0.6767),
        ((1, -1), 8, 1.6012),
    ],
)
def test_errors_of_example_2_9(w, lam, error):
    assert round(lb.ridge_mse(DESIGN, w, lam), 4) == error


@pytest.mark.parametrize(
    ("w", "best", "limit"), [((1, 1), 8.286889, 242.809503), ((1, -1), 0.500170, 2.001784)]
)
def test_penalties_of_example_2_9(w, best, limit):
    def excess(lam):
        return lb.ridge_mse(DESIGN, w, lam) - lb.ridge_mse(DESIGN, w, 0)

    assert minimize_scalar(excess, (0.1, 1), tol=1e-10).x == pytest.approx(best, abs=2e-6)
    assert brentq(excess, 1, 1000) == pytest.approx(limit, abs=1e-6)


@pytest.mark.parametrize(("n", "d", "rank"), [(12, 4, 4), (12, 5, 2), (3, 7, 3)])
def test_theorem_2_8_and_the_hat_matrix_against_matrix_formulas(n, d, rank):
    rng = np.random.default_rng(d)
    X, w = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d)), rng.normal(size=d)
    lams = [0, 0.3, 40]
    bias, variance = lb.ridge_bias_variance(X, w, lams, noise_sd=1.5)
    for k, lam in enumerate(lams):
        response = np.linalg.pinv(X.T @ X + lam * np.eye(d), rtol=1e-12) @ X.T
        assert bias[k] == pytest.approx(np.sum((response @ X @ w - w) ** 2))
        assert variance[k] == pytest.approx(1.5**2 * np.sum(response**2))
        assert_allclose(lb.hat_matrix(X, lam, intercept=False), X @ response, atol=1e-10)
        assert lb.effective_df(X, lam, intercept=False) == pytest.approx(np.trace(X @ response))
    assert_allclose(lb.ridge_mse(X, w, lams, noise_sd=1.5), bias + variance)


@pytest.mark.parametrize("seed", range(10))
def test_ridge_beats_least_squares_up_to_the_bound(seed):
    rng = np.random.default_rng(seed)
    X, w, noise_sd = rng.normal(size=(9, 4)), rng.normal(size=4), rng.uniform(0.2, 3)
    bound = noise_sd**2 / np.max((np.linalg.svd(X).Vh @ w) ** 2)
    errors = lb.ridge_mse(X, w, bound * np.logspace(-4, 0, 9), noise_sd)
    assert (errors < np.trace(lb.ols_covariance(X, noise_sd, intercept=False))).all()


def test_the_answer_has_the_shape_of_lam():
    assert type(lb.ridge_mse(DESIGN, [1, 1], 1)) is float
    assert lb.ridge_mse(DESIGN, [1, 1], [1]).shape == (1,)
    assert_allclose(lb.shrinkage_factors([1e200, 1, 0], [0, 1]), [[1, 1, 0], [1, 0.5, 0]])


def test_refusals():
    with pytest.raises(ValueError, match=r"w_true must have shape \(2,\) to match X"):
        lb.ridge_mse(DESIGN, [1, 1, 1], 1)
    with pytest.raises(ValueError, match="noise_sd"):
        lb.ridge_mse(DESIGN, [1, 1], 1, noise_sd=-1)
    with pytest.raises(ValueError, match="Singular values"):
        lb.shrinkage_factors([1, -1], 1)


def test_the_hat_matrix_of_a_line_has_the_leverages_of_its_fit():
    assert lb.hat_matrix([1, 2, 3, 4, 10], intercept=True)[-1, -1] == pytest.approx(0.92)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("lam", [0, 2])
def test_the_formulas_describe_the_fit_with_the_same_intercept(lam, intercept):
    X = np.random.default_rng(0).normal(3, 1, size=(9, 2))
    fits = [lb.ridge(X, y, lam, intercept) for y in np.eye(9)]  # a fit is linear in y
    H, response = np.array([fit.predict(X) for fit in fits]), np.array([fit.coef for fit in fits])
    assert_allclose(lb.hat_matrix(X, lam, intercept=intercept), H, atol=1e-12)
    assert lb.effective_df(X, lam, intercept=intercept) == pytest.approx(np.trace(H))
    if lam == 0:
        assert_allclose(lb.ols_covariance(X, intercept=intercept), response.T @ response)


@pytest.mark.parametrize("formula", [lb.hat_matrix, lb.effective_df, lb.ols_covariance])
def test_the_formulas_ask_about_the_intercept(formula):
    with pytest.raises(ValueError, match=r"intercept=True .* or intercept=False"):
        formula(DESIGN, 1)
