"""What Section 3.3 says and no cell prints."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize

import linbook as lb
from booktools.source.notebooks import BOOK, cells, output_text, read
from linbook import datasets
from tests.support.claims import says

CODE = {cell.id: cell for cell in cells(read(BOOK / "en/3-3-glm.ipynb"), "code")}


def test_theorem_3_27_decides_whether_linbook_finds_a_minimiser():
    X = np.column_stack([np.ones(4), np.arange(4), [0, 1, 1, 0]])
    for y in map(np.array, product([0, 2], repeat=4)):
        zero, seen = X[y == 0], X[y > 0]
        # The least sum of the xᵢᵀv under the two conditions is negative if some v ≠ 0 meets them.
        least = optimize.linprog(
            X.sum(axis=0), zero, np.zeros(len(zero)), seen, np.zeros(len(seen)), (-1, 1)
        ).fun
        if least < -1e-9:
            with pytest.raises(lb.SeparationError):
                lb.poisson(X[:, 1:], y)
        else:
            assert X.T @ lb.poisson(X[:, 1:], y).predict(X[:, 1:]) == pytest.approx(X.T @ y)


def test_eight_newton_steps_are_enough_for_every_small_sample_that_is_not_separated():
    scope = {"np": np}
    exec(CODE["glm-fit-many"].source, scope)
    x = np.arange(-2.0, 3.0)
    X = np.column_stack([np.ones(5), x])
    ones = np.array(list(product(range(4), repeat=5)))
    ones = np.array(
        [
            k
            for k in ones[1:-1]
            if x[k > 0].min() < x[k < 3].max() and x[k < 3].min() < x[k > 0].max()
        ]
    )
    for design, offset in [(X, 0), (X[:, :1], x)]:
        W = scope["fit_many"](design, ones, 3, offset)[0]
        assert np.abs((ones - 3 / (1 + np.exp(-W @ design.T - offset))) @ design).max() < 1e-6


def test_the_likelihood_ratio_interval_for_the_radius_is_that_of_real_refits():
    X, y, _ = datasets.breast_cancer("mean radius", "mean texture")
    rest, least = sm.add_constant(X[:, 1]), lb.summary(lb.logistic(X, y)).deviance

    def excess(weight):
        fit = sm.GLM(y, rest, sm.families.Binomial(), offset=weight * X[:, 0]).fit()
        return fit.deviance - least - 3.8415

    low, high = (np.exp(optimize.brentq(excess, 1.05, far, xtol=1e-5)) for far in (0.7, 1.4))
    assert f"likelihood ratio: [{low:.2f}, {high:.2f}]" in output_text(CODE["glm-cancer-code"])
    assert list(np.bincount(y)) == [357, 212]


def test_the_clustered_errors_are_statsmodels_and_about_four_times_the_poisson_ones():
    X, y, names = datasets.rand_health()
    runs = np.append(0, np.cumsum(np.any(X[1:] != X[:-1], axis=1)))
    model = sm.GLM(y, sm.add_constant(X), sm.families.Poisson())
    clustered = model.fit(cov_type="cluster", cov_kwds={"groups": runs, "use_correction": False})
    rows = [line.split() for line in output_text(CODE["glm-rand-errors"]).splitlines()[2:11]]
    assert [row[-1] for row in rows] == [f"{error:.4f}" for error in clustered.bse[1:]]
    plain = lb.summary(lb.poisson(X, y), robust=False)
    assert clustered.bse / plain.standard_error == pytest.approx(np.full(10, 4), rel=0.25)
    poor = 1 + names.index("hlthp")
    assert 7.5 < plain.statistic[poor] < 8
    assert clustered.tvalues[poor] < 2
    assert clustered.tvalues[1 + names.index("lncoins")] < -4


def test_runs_of_identical_rows_split_nobody_and_give_nearly_the_errors_of_real_people():
    X, y, _ = datasets.rand_health()
    source = Path(sm.datasets.randhie.__file__).parent / "src/randhie.csv"
    person, visits = np.loadtxt(source, int, delimiter=",", skiprows=1, usecols=(5, 21)).T
    assert np.array_equal(visits, y)
    runs = np.append(0, np.cumsum(np.any(X[1:] != X[:-1], axis=1)))
    assert len(set(zip(person, runs, strict=True))) == len(set(person)) > len(set(runs))
    model = sm.GLM(y, sm.add_constant(X), sm.families.Poisson())
    ours, real = (
        model.fit(cov_type="cluster", cov_kwds={"groups": groups, "use_correction": False}).bse
        for groups in (runs, person)
    )
    assert real == pytest.approx(ours, rel=0.04)


@pytest.mark.parametrize("robust", [False, True])
def test_entering_every_row_twice_divides_the_standard_errors_by_root_2(robust):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=200), rng.poisson(3, 200)
    once, twice = (
        lb.summary(lb.poisson(np.tile(x, k), np.tile(y, k)), robust=robust) for k in (1, 2)
    )
    assert twice.estimate == pytest.approx(once.estimate)
    assert twice.standard_error == pytest.approx(once.standard_error / np.sqrt(2), rel=0.02)


def test_the_odds_ratio_of_two_groups_and_the_deviance_without_the_labels():
    counts = np.array([7, 3, 4, 9])
    group, y = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
    table = lb.summary(lb.logistic(group, y))
    assert np.exp(table.estimate[1]) == pytest.approx(7 * 9 / (3 * 4))
    assert table.standard_error[1] ** 2 == pytest.approx(np.sum(1 / counts))
    t = table.estimate[0] + table.estimate[1] * group
    assert table.deviance == pytest.approx(2 * np.sum(np.logaddexp(0, t) - t / (1 + np.exp(-t))))


def test_the_deviance_tests_the_fit_of_a_few_large_groups():
    says("3-3-glm", "it serves for successes out of many trials in each of a few groups")
    x = np.linspace(-2, 2, 10)
    samples = np.random.default_rng(0).binomial(50, 1 / (1 + np.exp(-x)), (300, 10))
    deviances = [lb.summary(lb.logistic(x, y, trials=50), robust=False).deviance for y in samples]
    assert np.mean(np.array(deviances) > lb.chi2_quantile(0.95, 8)) == pytest.approx(0.05, abs=0.03)


def test_hc3_uses_the_leverage_that_the_text_defines():
    says("3-3-glm", r"by $1 - h_i$. The leverage is now $h_i = D_{ii}\,x_i^\top\mathcal I^{-1}x_i$")
    x, y = np.arange(6.0), np.array([1, 0, 4, 2, 9, 7])
    fit, X = lb.poisson(x, y), sm.add_constant(x)
    mu = fit.predict(x)
    A = X @ np.linalg.inv(X.T @ (mu[:, None] * X))
    h = mu * np.sum(A * X, axis=1)
    errors = np.sqrt(((y - mu) / (1 - h)) ** 2 @ A**2)
    assert lb.summary(fit, robust=True).standard_error == pytest.approx(errors)
