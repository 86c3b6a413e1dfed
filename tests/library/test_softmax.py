import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.linear_model import LogisticRegression

import linbook as lb

pytestmark = pytest.mark.filterwarnings("error")


def sample(n=120, d=3, K=4, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, (X @ rng.normal(size=(d, K)) / np.sqrt(d) + rng.gumbel(size=(n, K))).argmax(axis=1)


def gradient_at(fit, X, y):
    design, W = np.c_[np.ones(len(X)), X], np.vstack([fit.intercept, fit.coef])
    codes = np.searchsorted(fit.classes, y)
    return lb.softmax_gradient(W, design, codes, [0] + [fit.lam] * X.shape[1])


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_unscaled_data_agree_with_scikit_learn(load, intercept):
    X, y = load(return_X_y=True)
    peer = LogisticRegression(
        C=1 / (len(y) * 0.01), fit_intercept=intercept, solver="newton-cholesky", tol=1e-11
    ).fit(X, y)
    fit = lb.softmax_regression(X, y, 0.01, intercept)
    assert_allclose(fit.coef, peer.coef_.T, atol=1e-7)
    assert_allclose(fit.predict_proba(X), peer.predict_proba(X), atol=1e-8)
    assert_array_equal(fit.predict(X), peer.predict(X))


@pytest.mark.parametrize("shape", [(120, 3, 4), (3000, 25, 6)])
def test_unpenalised_fit_agrees_with_statsmodels_and_sums_to_zero(shape):
    X, y = sample(*shape)
    peer = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    pinned = np.c_[np.zeros(X.shape[1] + 1), peer.params]
    fit = lb.softmax_regression(X, y)
    centred = pinned - pinned.mean(axis=1, keepdims=True)
    assert_allclose(np.vstack([fit.intercept, fit.coef]), centred, atol=1e-8)
    assert_allclose(fit.loss, -peer.llf / len(y))


@pytest.mark.parametrize("lam", [1e-4, 1, 1e20])
def test_digits_are_stationary_and_blank_pixels_get_no_weight(lam):
    X, y = load_digits(return_X_y=True)
    fit = lb.softmax_regression(X, y, lam)
    assert_allclose(gradient_at(fit, X, y), 0, atol=1e-8)
    assert not fit.coef[X.max(axis=0) == 0].any()


@pytest.mark.parametrize("lam", [0, 0.1])
def test_two_classes_are_logistic_regression_at_half_the_penalty(lam):
    X, y = sample(K=2)
    fit, binary = lb.softmax_regression(X, y, lam), lb.logistic(X, y, lam / 2)
    assert_allclose(fit.coef, np.outer(binary.coef, [-0.5, 0.5]))
    assert_allclose(gradient_at(fit, X, y), 0, atol=1e-10)


@pytest.mark.parametrize("seed", range(20))
def test_degenerate_designs_are_stationary_in_any_order_of_rows_and_classes(seed):
    rng = np.random.default_rng(seed)
    n, d, lam = rng.integers(6, 20), rng.integers(1, 25), 10.0 ** rng.integers(-7, 2)
    X, y, order = rng.integers(2, size=(n, d)), np.arange(n) % 3, rng.permutation(n)
    X = np.c_[X, X[:, 0], 1 - X[:, 0], np.full(n, 0.1)]
    fit, shuffled = (
        lb.softmax_regression(X, y, lam),
        lb.softmax_regression(X[order], -y[order], lam),
    )
    assert_allclose(gradient_at(fit, X, y), 0, atol=1e-9)
    assert_allclose(shuffled.coef[:, ::-1], fit.coef, atol=1e-7)
    assert_allclose(np.vstack([fit.intercept, fit.coef]).sum(axis=1), 0, atol=1e-10)


def test_a_copied_column_shares_its_weight_by_least_norm():
    X, y = sample()
    plain, copied = lb.softmax_regression(X, y), lb.softmax_regression(np.c_[X, 2 * X[:, 0]], y)
    assert_allclose(copied.coef[[0, 3]], np.outer([0.2, 0.4], plain.coef[0]))
    assert copied.rank == plain.rank == 4


def test_a_separated_class_in_huge_units_does_not_run_away_on_rounding_errors():
    X = np.array([[13, 5, 19, 43, 21, 25, 50, 29, 44, 6], [9, 22, 50, 46, 13, 25, 13, 33, 1, 41]]).T
    y = [1, 0, 0, 1, 1, 1, 2, 1, 2, 0]
    for unit in 10.0 ** np.arange(6, 14):
        fit = lb.softmax_regression(X * [unit, 1e-6], y, lam=1e-8)
        assert np.abs(fit.intercept).max() < 1e4


def test_too_many_classes_are_refused():
    with pytest.raises(ValueError, match="2000 different labels; the limit is 1000"):
        lb.softmax_regression(np.arange(20000), (np.arange(20000) % 2000).astype(str), 1)


def test_constant_features_leave_the_class_frequencies():
    fit = lb.softmax_regression(np.full(6, 0.1), list("cabbcc"))
    assert_allclose(fit.predict_proba([5]), [[1 / 6, 2 / 6, 3 / 6]])
    assert fit.predict([5]).tolist() == ["c"]
    assert repr(fit).splitlines()[1].split() == ["term", "a", "b", "c"]


@pytest.mark.parametrize(("shape", "lam"), [((5000, 10, 3), 0), ((15, 5000, 3), 0.1)])
def test_no_square_matrix_is_made_of_the_long_side(shape, lam):
    X, y = sample(*shape)
    lb.softmax_regression(X, y, lam)  # so that imports are not counted
    tracemalloc.start()
    lb.softmax_regression(X, y, lam)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes
