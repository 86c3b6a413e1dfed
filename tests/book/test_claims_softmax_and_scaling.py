"""Claims of Sections 2.5 and 2.6 that their cells do not print."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linbook as lb


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    return rng.normal(size=(12, 3)) + 2, rng.normal(size=12)


def test_softmax_is_shift_invariant_and_for_two_classes_is_the_sigmoid(data):
    Z, _ = data
    assert_allclose(lb.softmax(Z + 5), lb.softmax(Z))
    assert_allclose(lb.softmax(Z[:, :2])[:, 0], lb.sigmoid(Z[:, 0] - Z[:, 1]))
    assert_allclose(lb.log_sum_exp(Z[0] + 1000), 1000 + np.log(np.exp(Z[0]).sum()))


def test_the_hessian_of_the_softmax_loss_gives_a_variance(data):
    p, h = lb.softmax(data[0][0]), data[0][1]
    assert_allclose(h @ (np.diag(p) - np.outer(p, p)) @ h, p @ (h - p @ h) ** 2)


def test_penalised_softmax_weights_add_up_to_zero(data):
    W = lb.softmax_regression(data[0], np.arange(12) % 3, lam=0.1, intercept=False).coef
    assert_allclose(W.sum(axis=1), 0, atol=1e-8)


def test_the_stochastic_gradient_is_unbiased(data):
    X, y, W = data[0], np.arange(12) % 3, data[0][:3] / 4
    each = [np.outer(x, lb.softmax(x @ W) - np.eye(3)[k]) for x, k in zip(X, y, strict=True)]
    assert_allclose(np.mean(each, axis=0), lb.softmax_gradient(W, X, y))


@pytest.mark.parametrize("method", [lb.ridge, lb.lasso])
def test_an_unpenalised_intercept_is_centring(data, method):
    X, y = data
    fit = method(X, y, 0.5)
    w = method(X - X.mean(axis=0), y - y.mean(), 0.5, intercept=False).coef
    assert_allclose([*w, y.mean() - X.mean(axis=0) @ w], [*fit.coef, fit.intercept], atol=1e-8)


def test_leave_one_out_with_an_intercept_adds_one_over_n_to_each_leverage(data):
    X, y = data
    Xc = X - X.mean(axis=0)
    H = 1 / 12 + Xc @ np.linalg.solve(Xc.T @ Xc + 2 * np.eye(3), Xc.T)
    refitted = [lb.ridge(np.delete(X, i, 0), np.delete(y, i), 2).predict(X)[i] for i in range(12)]
    assert_allclose((y - H @ y) / (1 - np.diag(H)), y - refitted)
