import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso

from linbook import ConvergenceError, coordinate_descent, proximal_gradient

rng = np.random.default_rng(0)
X = rng.normal(size=(30, 5)) + 0.7 * rng.normal(size=(30, 1))
y = X @ [2, 0, -1, 0, 0] + rng.normal(size=30)

pytestmark = pytest.mark.parametrize(
    ("solve", "limit"), [(coordinate_descent, "sweeps"), (proximal_gradient, "steps")]
)


def test_descends_to_the_minimiser_of_scikit_learn(solve, limit):
    peer = Lasso(8 / 30, fit_intercept=False, tol=1e-13).fit(X, y).coef_
    run = solve(X, y, 8, **{limit: 500})
    assert_allclose(run.solution, peer, atol=1e-7)
    assert_array_equal(run.solution == 0, peer == 0)
    assert np.all(np.diff(run.values) <= 1e-12)
    assert run.values[-1] == pytest.approx(np.sum((y - X @ peer) ** 2) / 2 + 8 * abs(peer).sum())


def test_one_iteration_solves_an_orthonormal_design(solve, limit):
    Q = np.linalg.qr(X[:, :4])[0]
    run = solve(Q, Q @ [3, -0.5, 1.2, -2], 1, **{limit: 1})
    assert_allclose(run.solution, [2, 0, 0.2, -1])


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_no_penalty_is_least_squares_in_any_unit(solve, limit, unit):
    run = solve(unit * X, y, 0, **{limit: 1000})
    assert_allclose(unit * run.solution, np.linalg.lstsq(X, y)[0], atol=1e-6)


def test_a_small_column_is_not_taken_for_converged(solve, limit):
    run = solve(np.diag([1, 1e-10]), [1, 1], 0, **{limit: 5})
    assert run.converged == np.allclose(run.last, [1, 1e10])


def test_columns_of_zeros_get_no_weight(solve, limit):
    assert_allclose(solve([[0, 2]], [5], 2, **{limit: 1}).solution, [0, 2])
    assert_array_equal(solve([[0, 0]], [5], 2, **{limit: 1}).solution, [0, 0])


def test_stopping_early_is_not_success(solve, limit):
    run = solve(X, y, 1, **{limit: 2})
    assert run.points.shape == (3, 5)
    with pytest.raises(ConvergenceError):
        _ = run.solution


def test_zero_tolerance_takes_every_iteration(solve, limit):
    assert solve(np.eye(2), [3, 1], 1, tolerance=0, **{limit: 7}).iterations == 7


def test_bad_settings_are_refused(solve, limit):
    with pytest.raises(ValueError, match=limit):
        solve(X, y, 1, **{limit: -1})
    with pytest.raises(ValueError, match="tolerance"):
        solve(X, y, 1, tolerance=np.nan)
    with pytest.raises(ValueError, match="negative"):
        solve(X, y, -1)
