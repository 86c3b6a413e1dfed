"""Each of the two methods alone. Together, the sure one would hide any fault of the quick one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import lars_path

from linbook import lasso, lasso_path
from linbook.solvers import lasso_path as solver
from linbook.solvers import pivoting
from tests.library.test_lasso_degenerate import check_design, near_ties


@pytest.fixture(params=["pivoting", "pivoting on few columns", "homotopy"])
def one_method(request, monkeypatch):
    if request.param == "homotopy":
        monkeypatch.setattr(solver, "pivot_path", lambda *_: None)
    else:
        monkeypatch.setattr(solver, "Homotopy", lambda _: pytest.fail("Pivoting gave up."))
    if request.param == "pivoting on few columns":  # so that many stretches get nowhere
        monkeypatch.setattr(pivoting, "SPARE_COLUMNS", 6)


def wandering(n, d):
    """Each column is close to the last, so the largest correlations all lie in one place."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d)).cumsum(axis=1) / np.sqrt(np.arange(1, d + 1))
    X += 0.3 * rng.normal(size=(n, d))
    return X, X[:, :: d // 5] @ [3, -2, 2, -1, 1] + rng.normal(size=n)


@pytest.mark.usefixtures("one_method")
class TestAgainstScikitLearn:
    @pytest.mark.parametrize("shape", [(100, 20), (60, 80), (50, 2000)])
    def test_knots(self, shape):
        X, y = wandering(*shape)
        alphas, _, coefs = lars_path(X, y, method="lasso")
        path = lasso_path(X, y, intercept=False)
        assert_allclose(path.lams, alphas * len(y), atol=1e-8)
        assert_allclose(path.coefs, coefs.T, atol=1e-7)

    def test_iterations_count_the_knots_passed(self):
        X, y = wandering(50, 2000)
        lams = lars_path(X, y, method="lasso")[0] * len(y)
        assert lasso(X, y, (lams[59] + lams[60]) / 2, intercept=False).iterations == 60


def test_a_column_that_is_a_copy_to_eleven_digits_still_joins():
    check_design(near_ties, 1262, (8, 900))
