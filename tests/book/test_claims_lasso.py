"""Claims of Section 2.3 that its cells show only in part."""

import numpy as np
import pytest

import linbook as lb
from linbook import datasets


@pytest.fixture(scope="module")
def diabetes():
    patients, progress, _ = datasets.diabetes()
    X = lb.standardizer(patients)(patients) / np.sqrt(len(patients))
    return X, progress - progress.mean()


@pytest.mark.parametrize(("lam", "on_line"), [(320, False), (300, True), (150, True), (100, False)])
def test_the_formula_of_the_path_holds_between_two_knots_only(diabetes, lam, on_line):
    X, y = diabetes
    s = np.sign(lb.lasso(X, y, 200).coef)
    A, line = s != 0, np.zeros(10)
    line[A] = np.linalg.solve(X[:, A].T @ X[:, A], X[:, A].T @ y - lam * s[A])
    assert np.allclose(line, lb.lasso(X, y, lam).coef) == on_line


@pytest.mark.parametrize("solver", [lb.coordinate_descent, lb.proximal_gradient])
def test_both_algorithms_reach_the_lasso_estimate(diabetes, solver):
    assert np.allclose(solver(*diabetes, 200).solution, lb.lasso(*diabetes, 200).coef)


@pytest.mark.parametrize("shape", [(30, 5), (8, 20)])
def test_every_proximal_gradient_step_obeys_the_inequality_behind_its_rate(shape):
    rng = np.random.default_rng(0)
    X, y, lam = rng.normal(size=shape), rng.normal(size=shape[0]), 0.5
    best = lb.lasso(X, y, lam, intercept=False).coef
    points = np.vstack([best, lb.proximal_gradient(X, y, lam, steps=100, tolerance=0).points])
    values = np.sum((y - points @ X.T) ** 2, axis=1) / 2 + lam * np.abs(points).sum(axis=1)
    gaps = values[2:] - values[0]
    distances = np.linalg.norm(X, 2) ** 2 / 2 * np.sum((points[1:] - best) ** 2, axis=1)
    assert np.all(gaps <= -np.diff(distances) + 1e-10)
    assert np.all(gaps <= distances[0] / np.arange(1, len(gaps) + 1))
