"""Statements of Section 3.4 that no cell prints."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats

import linbook as lb
from booktools.source.notebooks import BOOK, cells, read
from linbook import datasets
from tests.support.claims import says


def rss(X, y):
    return np.sum((y - X @ np.linalg.lstsq(X, y)[0]) ** 2, axis=0)


@pytest.mark.parametrize("delta", [0.5, 1, 3])
def test_proposition_3_35_for_a_column_with_an_effect(delta):
    says("3-4-selection", r"prefers $T$ with probability $$ P\bigl((\delta + Z)^2 > c\bigr), $$")
    says("3-4-selection", r"$R_T - R_S = \sigma_\varepsilon^2(1 - \delta^2)/n$")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(10, 3))
    mean = X @ [1, -1, 2 * delta / np.sqrt(rss(X[:, :2], X[:, 2]))]
    Y, fresh = mean[:, None] + 2 * rng.normal(size=(2, 10, 40_000))
    kept = rss(X[:, :2], Y) - rss(X, Y) > 2 * 4
    assert kept.mean() == pytest.approx(stats.ncx2.sf(2, 1, delta**2), abs=0.01)
    small, large = (np.mean((fresh - Z @ np.linalg.pinv(Z) @ Y) ** 2) for Z in (X[:, :2], X))
    assert large - small == pytest.approx(4 * (1 - delta**2) / 10, abs=0.04)


def test_forward_selection_misses_the_best_pair():
    *entries, alone, third, pair = says(
        "3-4-selection",
        "let $y = (#, #, #)$, and let the columns be $(#, #, #)$, $(#, #, #)$ and $(#, #, #)$.",
        "The first two together fit $y$ exactly.",
        "alone each leaves an RSS of $#$, while the third leaves $#$.",
        "its pair has an RSS of $#$.",
    )
    y, X = np.array(entries[:3]), np.reshape(entries[3:], (3, 3)).T
    models = [[0], [1], [2], [0, 2], [1, 2], [0, 1]]
    assert [rss(X[:, S], y) for S in models] == pytest.approx([alone, alone, third, pair, pair, 0])


def test_the_diabetes_searches_choose_what_the_text_says():
    code = {cell.id: cell.source for cell in cells(read(BOOK / "en/3-4-selection.ipynb"), "code")}
    page = {"np": np, "combinations": combinations}
    exec(code["search"], page)
    X, y, names = datasets.diabetes()
    X = lb.standardizer(X)(X)
    best, greedy = (
        [{names[j] for j in S} for S in page[search](X, y)]
        for search in ("best_subsets", "forward")
    )
    assert [len(S) for S, T in zip(best, greedy, strict=True) if S != T] == [5]
    assert ["s1" in S for S in best[3:6]] == [True, False, True]
    lasso = {names[j] for j in np.flatnonzero(lb.lasso_path(X, y).coefs[3])}
    assert best[2] == lasso == {"bmi", "s5", "bp"}


@pytest.mark.parametrize("fit", [lb.ridge, lb.lasso, lb.logistic, lb.poisson])
def test_a_penalised_fit_is_refused_with_a_pointer_to_the_section(fit):
    with pytest.raises(ValueError, match=r"Section 3\.4"):
        lb.summary(fit([0, 1, 2, 3, 4], [0, 1, 0, 1, 1], 0.1))


def test_exercise_3_4_3_gives_the_point_where_the_densities_cross():
    says(
        "3-4-selection",
        r"With $z = x^\top y/\sqrt n$, show that the second gives $y$ the higher density",
        r"$$ z^2 > \Bigl(1 + \frac1{n\tau^2}\Bigr)\log(1 + n\tau^2) . $$",
    )
    x, variance = np.array([1.0, -1, 1, 1]), 0.7
    z = np.sqrt((1 + 1 / (4 * variance)) * np.log(1 + 4 * variance))
    y = z * x / 2 + [1, 1, 0, 0]
    second = stats.multivariate_normal(cov=np.eye(4) + variance * np.outer(x, x))
    assert second.logpdf(y) == pytest.approx(stats.norm.logpdf(y).sum())


def test_exercise_3_4_5_agrees_with_all_resamples():
    says("3-4-selection", r"therefore has variance $$ \frac{n - 1}{n}\cdot\frac{s^2}{n} . $$")
    y = np.array([1.0, 2, 4, 9])
    means = np.mean(list(product(y, repeat=4)), axis=1)
    assert means.var() == pytest.approx(3 / 4 * y.var(ddof=1) / 4)


def test_other_folds_rank_the_procedures_alike():
    says(
        "3-4-selection", "Averaged over twenty other divisions into folds, the picture is the same"
    )
    code = {cell.id: cell.source for cell in cells(read(BOOK / "en/3-4-selection.ipynb"), "code")}
    page = {"np": np, "lb": lb, "datasets": datasets, "combinations": combinations}
    exec(code["search"] + "\n" + code["diabetes"], page)
    excess = []
    for seed in range(1, 21):
        exec(code["cv"].replace("default_rng(0)", f"default_rng({seed})"), page)
        excess.append([np.mean(e) / page["full"].mean() - 1 for e in page["errors"].values()])
    for label, mean in zip(page["errors"], np.mean(excess, axis=0), strict=True):
        assert mean > 0
        assert round(100 * mean) == ("BIC" in label)


def test_bic_seldom_drops_all_of_fifty_useless_columns():
    says("3-4-selection", "Take $n = 100$ and fifty useless", "in only one sample in five")
    assert stats.chi2.cdf(np.log(100), 1) ** 50 == pytest.approx(1 / 5, abs=0.01)


def test_a_model_that_is_not_true_gives_safe_intervals_for_the_best_approximation():
    (weight,) = says("3-4-selection", "they err on the safe side", "Here that weight is #:")
    mean, x = lb.correlated_design(50, 0.98).T
    assert x @ mean / (x @ x) == pytest.approx(weight)
    Y = mean[:, None] + 0.2 * np.random.default_rng(0).normal(size=(50, 4000))
    error = np.sqrt(rss(x[:, None], Y) / 49 / (x @ x))
    assert np.mean(np.abs(x @ Y / (x @ x) - weight) < stats.t.ppf(0.975, 49) * error) > 0.97
