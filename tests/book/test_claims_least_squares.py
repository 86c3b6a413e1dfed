"""Claims of Sections 2.1 and 2.2 that the pages state without printing a comparison."""

import numpy as np
import pytest

import linbook as lb
from linbook.figures.least_squares import residual_plots
from tests.support.claims import says

X, Y = np.array([[1.0, -1], [1, 0], [1, 1]]), np.array([0.0, 4, 2])


def test_the_residual_is_perpendicular_and_the_gradient_vanishes():
    w = lb.ols(X, Y, intercept=False).coef
    assert X.T @ (Y - X @ w) == pytest.approx([0, 0], abs=1e-12)
    assert lb.squared_gradient(w, X, Y) == pytest.approx([0, 0], abs=1e-12)


def test_the_hat_matrix_is_symmetric_and_idempotent():
    says(
        "2-1-least-squares",
        r"$H = X(X^\top X)^{-1}X^\top$ is symmetric, is idempotent ($H^2 = H$)",
    )
    hat = X @ np.linalg.solve(X.T @ X, X.T)
    assert lb.hat_matrix(X, 0, intercept=False) == pytest.approx(hat)
    assert pytest.approx(hat) == hat.T
    assert hat @ hat == pytest.approx(hat)


def test_the_covariance_of_example_2_3_is_the_inverse_gram_matrix():
    covariance = lb.ols_covariance(lb.correlated_design(50, 0.98), intercept=False)
    assert covariance == pytest.approx(np.array([[50, -49], [-49, 50]]) / 99)


def test_each_leave_one_out_residual_equals_that_of_a_refit():
    design, y = lb.correlated_design(50, 0.98), np.random.default_rng(0).normal(size=50)
    hat = lb.hat_matrix(design, 1.0, intercept=False)
    for i, residual in enumerate((y - hat @ y) / (1 - np.diag(hat))):
        refit = lb.ridge(np.delete(design, i, 0), np.delete(y, i), 1.0, intercept=False)
        assert residual == pytest.approx(y[i] - design[i] @ refit.coef)


def test_the_three_points_by_hand():
    says("2-1-least-squares", r"standard error $\sqrt{6/2} = \sqrt3$")
    assert lb.summary(lb.ols(X[:, 1], Y)).standard_error[1] == pytest.approx(np.sqrt(3))
    says("2-1-least-squares", "the slope $(y_3 - y_1)/2$", "the slope would be $5(y_3 - y_1)$")
    assert np.linalg.pinv(X)[1] == pytest.approx([-1 / 2, 0, 1 / 2])
    assert np.linalg.pinv(X * [1, 0.1])[1] == pytest.approx([-5, 0, 5])


def test_runs_put_the_slope_the_most_standard_errors_from_the_truth():
    says("2-1-least-squares", "the most standard errors away", '"Runs"')
    figure = residual_plots()

    def worst(fault):
        shown = [figure.at(fault=fault, sample=k).readout for k in range(1, 6)]
        return max(abs(float(r["slope"]) - 4) / float(r["standard error"]) for r in shown)

    assert worst("runs") > 1.5 * max(map(worst, ["none", "curve", "fan", "outlier"]))
