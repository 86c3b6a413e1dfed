"""Claims of Section 3.1 that its cells show only in part."""

import numpy as np
import pytest
from scipy import optimize, stats

import linbook as lb
from linbook import datasets
from tests.support.claims import says


def test_least_squares_maximises_the_gaussian_likelihood():
    says(
        "3-1-intervals",
        r"is greatest exactly at $w = \hat w$ and $v = \mathrm{RSS}/n$.",
        r"$$ -\frac n2\Bigl(\log\frac{2\pi\,\mathrm{RSS}}{n} + 1\Bigr). $$",
    )
    x, y = np.arange(4), np.array([1, 3, 4, 8])
    best = optimize.minimize(
        lambda p: -stats.norm.logpdf(y, p[0] + p[1] * x, np.exp(p[2] / 2)).sum(), [0, 2, 0]
    )
    assert best.x == pytest.approx([0.7, 2.2, np.log(1.8 / 4)], abs=1e-4)
    assert -best.fun == pytest.approx(-2 * (np.log(2 * np.pi * 1.8 / 4) + 1))


def test_the_gaussian_quantile_covers_too_seldom_with_few_points():
    n, level, coverage = says(
        "3-1-intervals",
        r"take $n = #$, and the quantile from $N(0, 1)$, which at the $#\%$ level",
        r"The coverage probability falls to $#\%$.",
    )
    quantile = stats.norm.ppf(0.5 + level / 200)
    assert 1 - 2 * stats.t.sf(quantile, n - 2) == pytest.approx(coverage / 100, abs=0.005)


def test_f_follows_from_r_squared_and_the_adjusted_one_rises_when_t_exceeds_one():
    X, y, _ = datasets.longley()
    table = lb.summary(lb.ols(X, y))
    assert table.overall.statistic == pytest.approx(9 / 6 * table.r_squared / (1 - table.r_squared))
    for j in range(6):
        without = lb.summary(lb.ols(np.delete(X, j, axis=1), y))
        rises = table.adjusted_r_squared > without.adjusted_r_squared
        assert rises == (abs(table.statistic[j + 1]) > 1)
    assert 2 * stats.t.sf(1, 20) == pytest.approx(1 / 3, abs=0.01)


def test_two_dummy_variables_give_the_two_sample_t_test():
    y = np.random.default_rng(0).normal(size=11)
    table = lb.summary(lb.ols(np.repeat(np.eye(2), [4, 7], axis=0), y, intercept=False))
    a = np.array([1, -1])
    t = a @ table.estimate / np.sqrt(a @ table.covariance @ a)
    assert t == pytest.approx(stats.ttest_ind(y[:4], y[4:]).statistic)


def test_scheffes_band_contains_the_whole_line_at_its_level():
    says(
        "3-1-intervals",
        r"$M = \sqrt{d\,F_{d,\,n-d,\,1-\alpha}}$, the probability is $1 - \alpha$ that",
        r"\lvert a^\top\hat w - a^\top w^*\rvert \le M\operatorname{se}(a^\top\hat w) $$",
        "contains the whole true line with that probability",
    )
    X = np.column_stack([np.ones(10), np.linspace(-1, 1, 10)])
    Y = np.random.default_rng(0).normal(size=(10, 10_000))
    W, rss = np.linalg.lstsq(X, Y)[:2]
    angles = np.linspace(0, np.pi, 100)
    A = np.column_stack([np.cos(angles), np.sin(angles)])
    se = np.sqrt(np.outer(np.sum(A @ np.linalg.inv(X.T @ X) * A, axis=1), rss / 8))
    covers = np.abs(A @ W / se).max(axis=0) <= np.sqrt(2 * stats.f.ppf(0.95, 2, 8))
    assert covers.mean() == pytest.approx(0.95, abs=0.007)
