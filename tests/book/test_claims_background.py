"""Claims that Chapter 1 makes about its examples without printing a check."""

import numpy as np
import pytest

import linbook as lb


def test_singular_vectors_of_section_1_2_are_orthonormal_and_give_the_pseudoinverse():
    X, y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 1, 7])
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    assert np.allclose([U.T @ U, Vt @ Vt.T], np.eye(2))
    assert Vt.T / s @ U.T == pytest.approx(np.linalg.solve(X.T @ X, X.T))
    residual = y - lb.ols(X, y, intercept=False).predict(X)
    assert X.T @ residual == pytest.approx(0, abs=1e-12)


def test_sum_of_squares_of_section_1_3_lies_between_its_tangents_and_chords():
    X, y = np.diag([1.0, 2.0]), np.array([2.0, 3.0])

    def f(w):
        return np.sum((y - X @ w) ** 2)

    def gradient(w):
        return 2 * X.T @ (X @ w - y)

    for v, w in np.random.default_rng(0).normal(size=(1000, 2, 2)):
        m = (v + w) / 2
        assert f(v) + gradient(v) @ (m - v) <= f(m) <= (f(v) + f(w)) / 2
    assert gradient(lb.ols(X, y, intercept=False).coef) == pytest.approx(0, abs=1e-12)
