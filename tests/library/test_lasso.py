import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, lars_path

from linbook import lasso, lasso_lam_max, lasso_objective, lasso_path, lasso_violation

FACTORIAL = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
SHAPES = [(40, 8), (12, 30), (30, 900)]


def correlated(n, d, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)) + rng.normal(size=(n, 1)) + 1
    return X, X[:, :3] @ [2, -1, 0.5] + rng.normal(size=n) + 3


@pytest.mark.parametrize("shape", SHAPES)
class TestAgainstScikitLearn:
    @pytest.mark.parametrize("intercept", [True, False])
    def test_fit(self, shape, intercept):
        X, y = correlated(*shape)
        lam = 0.05 * lasso_lam_max(X, y, intercept)
        peer = Lasso(lam / len(y), fit_intercept=intercept, tol=1e-13, max_iter=10**6).fit(X, y)
        fit = lasso(X, y, lam, intercept)
        assert_allclose(fit.coef, peer.coef_, atol=1e-8)
        assert_array_equal(fit.coef == 0, peer.coef_ == 0)
        assert_allclose(fit.predict(X), peer.predict(X), atol=1e-8)

    def test_knots(self, shape):
        X, y = correlated(*shape)
        alphas, _, coefs = lars_path(X, y, method="lasso")
        path = lasso_path(X, y, intercept=False)
        assert_allclose(path.lams, alphas * len(y), atol=1e-8)
        assert_allclose(path.coefs, coefs.T, atol=1e-8)


class TestTheText:
    def test_example_2_13_on_a_rotated_design(self):
        Q = np.linalg.qr(np.random.default_rng(0).normal(size=(9, 4)))[0]
        fit = lasso(Q, Q @ [3, -0.5, 1.2, -2], lam=1, intercept=False)
        assert_allclose(fit.coef, [2, 0, 0.2, -1], rtol=1e-13)

    @pytest.mark.parametrize("seed", range(10))
    def test_theorem_2_12(self, seed):
        rng = np.random.default_rng(seed)
        Q, y = np.linalg.qr(rng.normal(size=(12, 6)))[0], rng.normal(size=12)
        z = Q.T @ y
        path = lasso_path(Q, y, intercept=False)
        assert_allclose(path.lams, [*np.sort(abs(z))[::-1], 0])
        assert_allclose(lasso(Q, y, 0.5, intercept=False).coef, z - np.clip(z, -0.5, 0.5))

    @pytest.mark.parametrize("shape", SHAPES)
    def test_weights_vanish_exactly_from_lam_max_on(self, shape):
        X, y = correlated(*shape)
        by_hand = abs((X - X.mean(axis=0)).T @ y).max()
        assert lasso_lam_max(X, y) == pytest.approx(by_hand)
        path = lasso_path(X, y, [lasso_lam_max(X, y), by_hand, 1e300, by_hand * (1 - 1e-9)])
        assert np.count_nonzero(path.coefs, axis=1).tolist() == [0, 0, 0, 1]
        assert path.intercepts[0] == pytest.approx(y.mean())

    def test_diabetes_path(self):
        path = lasso_path(*load_diabetes(return_X_y=True))
        active = (path.coefs[1:] + path.coefs[:-1]) != 0
        events = np.diff(active.astype(int), axis=0, prepend=0) @ np.arange(1, 11)
        assert events.tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
        assert path.lams[0] == pytest.approx(949.4353, abs=5e-5)
        assert abs(path.coefs[-1]).sum() == pytest.approx(3459.98, abs=5e-3)

    def test_objective_and_violation(self):
        X, y = [[1, 0], [1, 2]], [4, 1]
        assert lasso_objective([1, -1], X, y, lam=3) == (9 + 4) / 2 + 3 * 2
        assert lasso_violation([1, -1], X, y, lam=3) == 4 + 3  # right size is not enough
        assert lasso_violation([0, 0], X, y, lam=3) == 5 - 3
        assert lasso_violation([1, 0], X, y, lam=3) == 0


@pytest.mark.parametrize("shape", SHAPES)
class TestInvariances:
    def test_order_signs_and_offsets(self, shape):
        X, y = correlated(*shape)
        rng = np.random.default_rng(1)
        rows, columns = rng.permutation(shape[0]), rng.permutation(shape[1])
        signs, offsets = rng.choice([-1, 1], shape[1]), rng.normal(size=shape[1]) * 1e4
        moved = lasso(X[rows][:, columns] * signs + offsets, y[rows] + 1e6, 2)
        assert_allclose(moved.coef, lasso(X, y, 2).coef[columns] * signs, rtol=1e-6)

    @pytest.mark.parametrize(("a", "b"), [(1e-9, 1e9), (1e200, 1), (1e-200, 1), (1, 1e-200)])
    def test_units(self, shape, a, b):
        X, y = correlated(*shape)
        assert_allclose(lasso(a * X, b * y, 2 * a * b).coef, lasso(X, y, 2).coef * b / a, rtol=1e-9)

    def test_copies_and_constants_leave_the_fit_alone(self, shape):
        X, y = correlated(*shape)
        padded = np.column_stack([np.full(len(y), 0.1), X, -X])
        fit, plain = lasso(padded, y, 2), lasso(X, y, 2)
        assert fit.coef[0] == 0
        assert_allclose(fit.predict(padded), plain.predict(X))
        assert np.count_nonzero(fit.coef) == np.count_nonzero(plain.coef)


class TestAwkwardData:
    def test_tie(self):
        assert_allclose(lasso(FACTORIAL, [4, 0, 0, -4], 2).coef, [1.5, 1.5])
        assert_allclose(lasso_path(FACTORIAL, [4, 0, 0, -4]).lams, [8, 0])

    def test_large_offset(self):
        fit = lasso(1_700_000_000 + 60 * np.arange(5), [3, 5, 4, 8, 10], 0)
        assert fit.coef[0] == pytest.approx(17 / 600, rel=1e-14)

    @pytest.mark.parametrize("seed", range(5))
    def test_a_noiseless_target_ends_with_exact_zeros(self, seed):
        X, _ = correlated(30, 8, seed)
        path = lasso_path(X, X[:, 1] - 2 * X[:, 4])
        assert_allclose(path.coefs[-1], [0, 1, 0, 0, -2, 0, 0, 0])
        assert path.lams[-2] > 1e-6

    def test_no_penalty_gives_the_least_squares_fit_of_least_l1_norm(self):
        X, y = correlated(8, 20)
        peer = linprog(np.ones(40), A_eq=np.hstack([X, -X]), b_eq=y).x
        assert_allclose(lasso(X, y, 0, intercept=False).coef, peer[:20] - peer[20:], atol=1e-8)

    @pytest.mark.parametrize(("dtype", "offset"), [(float, 273.15), (float, 1e9), ("f4", 273.15)])
    def test_a_column_in_two_units_does_not_explode(self, dtype, offset):
        X, y = correlated(50, 3)
        path = lasso_path(np.column_stack([X, X[:, 0] + offset]).astype(dtype), y)
        assert_allclose(path.coefs[-1, 0] + path.coefs[-1, 3], lasso(X, y, 0).coef[0], rtol=1e-4)
        assert abs(path.coefs).max() < 5

    @pytest.mark.parametrize(
        ("X", "y"), [([1, 2, 4], [0.1] * 3), ([0.1] * 3, [1, 2, 4]), ([[1, 2]], [5])]
    )
    def test_nothing_to_explain(self, X, y):
        path = lasso_path(X, y)
        assert path.lams.tolist() == [0]
        assert not path.coefs.any()
        assert lasso(X, y, 1).intercept == pytest.approx(np.mean(y))


class TestInterface:
    def test_path_keeps_the_order_of_lams_and_changes_no_input(self):
        X, y = correlated(20, 4)
        lams = np.array([3, 0, 500, 3, 10.0])
        for array in (X, y, lams):
            array.flags.writeable = False
        path = lasso_path(X, y, lams, intercept=False)
        assert_array_equal(path.lams, lams)
        assert_allclose(path.coefs, [lasso(X, y, lam, intercept=False).coef for lam in lams])
        with pytest.raises(ValueError, match="read-only"):
            path.coefs[0] = 1

    def test_names_are_printed_and_honoured(self):
        frame, y = pd.DataFrame(FACTORIAL, columns=["dose", "age"]), [9, 7, 3, 1]
        assert_allclose(lasso(frame, y, 6).predict(frame[["age", "dose"]]), [6.5, 6.5, 3.5, 3.5])
        assert "dose  age" in repr(lasso_path(frame, y))

    def test_a_wide_path_prints_within_a_page(self):
        lines = repr(lasso_path(*correlated(30, 900))).splitlines()
        assert "10 most used of 900" in lines[0]
        assert max(map(len, lines)) < 200

    @pytest.mark.parametrize(
        ("call", "cause"),
        [
            (lambda: lasso([1, 2], [1, 2], -1), "negative"),
            (lambda: lasso_path([1, 2], [1, 2], [1, np.inf]), "finite"),
            (lambda: lasso([1, 2], [1, 2, 3], 1), "3 values"),
            (lambda: lasso_lam_max([1, np.nan], [1, 2]), "Column 0"),
            (lambda: lasso_objective([1, 2], [1, 2], [1, 2], 1), "to match X"),
            (lambda: lasso([1e200, 3e200], [1e200, 2e200], 1), "overflow"),
        ],
    )
    def test_bad_input_is_refused(self, call, cause):
        with pytest.raises(ValueError, match=cause):
            call()
