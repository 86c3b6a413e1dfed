import numpy as np
import pytest
from scipy import integrate, linalg, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.metrics.pairwise import rbf_kernel

import linbook as lb
from linbook import datasets
from linbook.figures import priors as figures


def test_the_predictive_band_is_that_of_a_gaussian_process():
    frame = figures.arriving_observations().at(n=7)
    t, y = frame["seen"].get_data()
    grid, top = frame["top"].get_data()
    process = GaussianProcessRegressor(DotProduct(1), alpha=0.25, optimizer=None)
    mean, sd = process.fit(t[:, None], y).predict(grid[:, None], return_std=True)
    assert top == pytest.approx(mean + stats.norm.ppf(0.975) * np.hypot(sd, 0.5))


def test_a_narrow_prior_is_wrong_at_first_and_nearly_corrected_later():
    figure = figures.arriving_observations()
    early, late = (figure.at(n=n, tau="0.2")["region"].get_xy()[:, 1] for n in (5, 50))
    assert early.max() < 0.7
    assert late.min() < 1 < late.max()


def test_coverage_follows_the_formula_and_averages_to_the_level():
    frame = figures.coverage().at(difference=6)
    differences, coverage = frame["coverage"].get_data()
    error, half = stats.norm(-differences / 2, np.sqrt(0.5)), stats.norm.ppf(0.975)
    assert coverage == pytest.approx(error.cdf(half) - error.cdf(-half))
    prior = 2 * stats.norm.pdf(differences, scale=np.sqrt(2))
    assert integrate.trapezoid(coverage * prior, differences) == pytest.approx(0.95, abs=1e-4)
    assert max(segment[1, 1] for segment in frame["misses"].get_segments()) < 6


def test_the_evidence_is_the_gaussian_density_of_the_contrasts():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(8, 11)), rng.normal(size=8)
    basis = linalg.null_space(np.ones((1, 8))).T
    for lam, value in figures.evidence(X, y).at()["evidence"].get_xydata()[::6]:
        shape = basis @ (X @ X.T / lam + np.eye(8)) @ basis.T
        variance = basis @ y @ np.linalg.solve(shape, basis @ y) / 7
        density = stats.multivariate_normal(cov=variance * shape)
        assert value == pytest.approx(density.logpdf(basis @ y))


def test_the_laplace_mode_is_the_lasso_and_the_mean_has_its_closed_form():
    figure = figures.laplace_posterior()
    for y in (0.2, 1, 3):
        frame = figure.at(y=y)
        right, left = np.exp(-y) * stats.norm.cdf(y - 1), np.exp(y) * stats.norm.cdf(-y - 1)
        mean = y - (right - left) / (right + left)
        assert frame["mean"].get_xdata()[0] == pytest.approx(mean, abs=1e-4)
        assert frame["mode"].get_xdata()[0] == pytest.approx(lb.soft_threshold(y, 1))


@pytest.mark.parametrize(("h", "lam"), [(0.5, 0.01), (10, 1), (200, 100)])
def test_the_kernel_fit_is_that_of_all_342_equations(h, lam):
    birds = datasets.penguins("flipper_length_mm", "bill_depth_mm").X
    t, y = birds[:, :1], birds[:, 1] - birds[:, 1].mean()
    frame = figures.kernel_fit().at(bandwidth=h, lam=lam)
    grid, fit = frame["fit"].get_data()
    inverse = np.linalg.inv(rbf_kernel(t, gamma=0.5 / h**2) + lam * np.eye(342))
    expected = rbf_kernel(grid[:, None], t, gamma=0.5 / h**2) @ inverse @ y
    assert fit == pytest.approx(birds[:, 1].mean() + expected)
    assert frame.readout == {
        "degrees of freedom": f"{342 - lam * np.trace(inverse):.1f}",
        "leave-one-out": f"{np.mean((inverse @ y / np.diag(inverse)) ** 2):.2f}",
    }
