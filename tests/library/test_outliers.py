"""Codes for missing values and stray timestamps, against arithmetic that does not round."""

import mpmath
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

import linbook as lb
from tests.library.rational import exact_coefficients, exact_loo_error

pytestmark = pytest.mark.filterwarnings("error")

CELLS = {"one": (0, 0), "dummy": (0, 2), "rows": (slice(4), 1), "columns": (0, slice(2))}
FITS = {
    "ols": lb.ols,
    "ridge": lambda X, y: lb.ridge(X, y, 1),
    "ridge_path": lambda X, y: lb.ridge_path(X, y, [0, 1]),
    "lasso": lambda X, y: lb.lasso(X, y, 1),
    "logistic": lb.logistic,
    "softmax": lambda X, y: lb.softmax_regression(X, y, 0.01),
    "separation_kind": lb.separation_kind,
}


def sample(K=2, n=24):
    rng = np.random.default_rng(3)
    X = np.c_[rng.normal(size=(n, 2)), rng.integers(2, size=n)]
    return X, (X @ rng.normal(size=(3, K)) / 2 + rng.gumbel(size=(n, K))).argmax(axis=1)


def polished(X, y, lam, start):
    """Logistic regression by Newton's method in 120 digits, run until the gradient vanishes."""
    with mpmath.workdps(120):
        A, w = (np.vectorize(mpmath.mpf)(a) for a in (np.c_[np.ones(len(y)), X], start))
        penalty = np.diag([0] + [mpmath.mpf(lam) * len(y)] * X.shape[1])
        for _ in range(30):
            p = np.array([1 / (1 + mpmath.exp(-t)) for t in A @ w])
            H, g = (A.T * p * (1 - p)) @ A + penalty, A.T @ (p - y) + penalty @ w
            if max(abs(g)) < 1e-30:
                return w.astype(float)
            w = w - np.array(list(mpmath.lu_solve(H.tolist(), g.tolist())))
    pytest.fail("The fit is too far from the minimiser to be polished.")


@pytest.mark.parametrize("lam", [0, 0.01])
@pytest.mark.parametrize("value", [999999, 1e7, -1e8, 999999999])
@pytest.mark.parametrize("cells", CELLS)
def test_logistic_regression_loses_no_more_digits_than_the_outlier_has(cells, value, lam):
    X, y = sample()
    X[CELLS[cells]] = value
    fit = lb.logistic(X, y, lam)
    found = np.r_[fit.intercept, fit.coef]
    assert_allclose(found, polished(X, y, lam, found), atol=1e-15 * abs(value))


@pytest.mark.parametrize("value", [999999, 999999999])
def test_softmax_ignores_a_far_row_that_the_others_classify_correctly(value):
    X, y = sample(K=3, n=60)
    clean = lb.softmax_regression(X, y)
    fit = lb.softmax_regression(np.r_[X, [[value, 0, 0]]], np.r_[y, clean.coef[0].argmax()])
    assert_allclose(fit.coef, clean.coef, atol=1e-15 * value)


@pytest.mark.parametrize("value", [999999, 999999999])
def test_a_far_row_does_not_decide_separation(value):
    assert lb.separation_kind([0, 1, 2, 3, value], [0, 1, 0, 1, 1]) == "none"
    assert lb.separation_kind([0, 1, 2, 3, value], [0, 0, 1, 1, 0]) == "none"
    assert lb.separation_kind([0, 1, 2, 3, value], [0, 0, 1, 1, 1]) == "complete"


@pytest.mark.parametrize("value", [999999999999, -1e14, 1.7e18, 1e30])
class TestAnEntryBeyondTheLimit:
    @pytest.mark.parametrize("fit", FITS)
    @pytest.mark.parametrize("rows", [1, 12])
    def test_in_two_columns_is_refused_by_row(self, value, rows, fit):
        X, y = sample()
        X[5 : 5 + rows, :2] = value
        with pytest.raises(lb.ConvergenceError, match=r"Row 5 .* column 0, .* missing value"):
            FITS[fit](X, y)

    @pytest.mark.parametrize("fit", ["ridge_path", "logistic", "softmax", "separation_kind"])
    @pytest.mark.parametrize("column", [0, 2])
    def test_in_one_column_is_refused_where_the_rest_of_it_counts(self, value, column, fit):
        X, y = sample()
        X[5, column] = value
        with pytest.raises(lb.ConvergenceError, match="Row 5"):
            FITS[fit](X, y)

    @pytest.mark.parametrize("cells", ["one", "dummy", "rows"])
    def test_in_one_column_leaves_a_regression_right(self, value, cells):
        X, y = sample()
        X[CELLS[cells]] = value
        for lam in 0, 1:
            fit = lb.ridge(X, y, lam)
            assert_allclose(np.r_[fit.intercept, fit.coef], exact_coefficients(X, y, lam), 1e-9)
        # In the limit the column costs nothing, and gives its far rows an intercept of their own.
        is_far = value == X
        groups = np.c_[np.ones(len(y)), is_far.any(axis=1)]
        rest = np.c_[X[:, ~is_far.any(axis=0)], y]
        rest -= groups @ np.linalg.lstsq(groups, rest)[0]
        peer = Lasso(1 / len(y), tol=1e-12).fit(rest[:, :-1], rest[:, -1])
        residual = y - lb.lasso(X, y, 1).predict(X)
        assert_allclose(residual, rest[:, -1] - peer.predict(rest[:, :-1]), atol=1e-8)


def test_raw_powers_of_a_heavy_tail_are_fitted():
    rng = np.random.default_rng(1)
    X, y = lb.polynomial_features(rng.lognormal(8, 2, 300), 6), rng.normal(size=300)
    assert X[:, -1].max() > 1e10 * np.quantile(X[:, -1], 0.75)
    assert_allclose(lb.ols(X, y).coef, exact_coefficients(X, y)[1:], rtol=1e-12)


@pytest.mark.parametrize("row", [0, 1, 4321])
def test_stray_time_stamps_are_found_in_any_row_and_named_by_column(row):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"age": rng.integers(20, 70, 5000), "flag": 1.0 * (rng.random(5000) < 0.002)})
    X.loc[[row + 2, row], "flag"] = [1.7e18, 1.8e18]
    with pytest.raises(lb.ConvergenceError, match=rf"Row {row} .* 1.8e\+18 in column 'flag'"):
        lb.logistic(X, rng.integers(2, size=5000))


def test_heavy_tails_are_fitted():
    rng = np.random.default_rng(0)
    incomes, populations = rng.lognormal(10, 1.5, 200), 100 * (1 + rng.pareto(0.6, 200))
    areas, seasons = np.r_[999999, rng.uniform(20, 200, 199)], np.sin(np.pi / 2 * np.arange(200))
    X, y = np.c_[incomes, incomes**2, populations, areas, seasons], rng.integers(2, size=200)
    fit = lb.logistic(X, y)
    found = np.r_[fit.intercept, fit.coef]
    assert_allclose(found, polished(X, y, 0, found), rtol=1e-8)
    for lam in 0, 1:
        assert_allclose(lb.ridge(X, y, lam).coef, exact_coefficients(X, y, lam)[1:], rtol=1e-10)


def test_the_tails_of_narrow_bumps_are_not_taken_for_zeros():
    rng = np.random.default_rng(0)
    x = rng.uniform(-2, 2, size=100)
    X, y = np.exp(-(((x[:, None] - np.linspace(-3, 3, 8)) / 0.3) ** 2)), rng.integers(2, size=100)
    # A sum of 8 such bumps and a constant changes sign 16 times at most.
    assert np.count_nonzero(np.diff(y[x.argsort()])) > 16
    assert lb.separation_kind(X, y) == "none"


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("value", [999999, 999999999])
@pytest.mark.parametrize("cells", [(0, 0), (slice(2), slice(2))], ids=["one", "block"])
def test_ridge_and_its_leave_one_out_error_lose_no_more_digits(cells, value, intercept):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(9, 3)), rng.normal(size=9)
    X[cells] = value
    path, tolerance = lb.ridge_path(X, y, [0, 0.1], intercept), 1e-15 * value
    for k, lam in enumerate(path.lams):
        found = np.r_[path.intercepts[k], path.coefs[k]]
        assert_allclose(found, exact_coefficients(X, y, lam, intercept), atol=tolerance)
        assert_allclose(path.loo_error[k], exact_loo_error(X, y, lam, intercept), rtol=tolerance)
