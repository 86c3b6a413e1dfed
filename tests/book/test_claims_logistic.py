"""Claims of Section 2.4 that its cells do not print."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

import linbook as lb


def test_the_sigmoid_inverts_the_logit_and_has_the_stated_symmetry_and_slope():
    t = np.array([-4.0, -1, 0, 1, 4])
    p = lb.sigmoid(t)
    assert np.log(p / (1 - p)) == pytest.approx(t)
    assert lb.sigmoid(-t) == pytest.approx(1 - p)
    assert (lb.sigmoid(t + 1e-5) - lb.sigmoid(t - 1e-5)) / 2e-5 == pytest.approx(p * (1 - p))


def test_two_gaussian_classes_with_one_covariance_have_a_logistic_posterior():
    means, covariance = np.array([[0, 1], [2, -1]]), np.array([[2, 0.5], [0.5, 1]])
    x = np.random.default_rng(0).normal(size=(10, 2))
    f0, f1 = (multivariate_normal(mean, covariance).pdf(x) for mean in means)
    w = np.linalg.solve(covariance, means[1] - means[0])
    b = np.log(0.3 / 0.7) - w @ means.mean(axis=0)
    assert lb.sigmoid(x @ w + b) == pytest.approx(0.3 * f1 / (0.7 * f0 + 0.3 * f1))
