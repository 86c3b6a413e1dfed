"""The default is classical where the model holds, and the sandwich where that would mislead."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

import linbook as lb
from benchmarks.intervals import FALSE, TRUE, shares
from linbook import datasets
from linbook.language import set_language

REASON = "robust errors (HC3), as the data reject the model's variances"
INCOME, FOOD, _ = datasets.engel()


@pytest.mark.parametrize("name", TRUE)
def test_a_true_model_keeps_the_classical_table(name):
    assert shares(*TRUE[name], (60, 3), 400)[0] >= 0.98


@pytest.mark.parametrize(
    "name",
    [
        "sd exp(0.6x)",
        "sd 0.5 + abs(x)",
        "sd doubled in a quarter of the rows",
        "counts, variance 2μ",
        "counts, variance 9μ",
        "groups of 1 to 40, correlation 0.1",
    ],
)
def test_the_default_covers_where_the_classical_interval_does_not(name):
    _, classical, default, _ = shares(*FALSE[name], (150, 2), 300)
    assert classical < 0.88
    assert default >= 0.9


def test_rare_events_are_not_taken_for_overdispersion():
    rng = np.random.default_rng(0)
    x = rng.normal(size=500)
    fits = (lb.poisson(x, rng.poisson(np.exp(x - 3.5))) for _ in range(200))
    assert sum(lb.summary(fit).robust for fit in fits) <= 4


def test_pairs_whose_residuals_mirror_each_other_raise_no_alarm():
    rng, pairs = np.random.default_rng(0), np.eye(15).repeat(2, axis=0)[:, 1:]
    assert sum(lb.summary(lb.ols(pairs, y)).robust for y in rng.normal(size=(200, 30))) <= 4


def test_engel_gets_the_sandwich_in_the_table_the_test_and_the_interval():
    fit, theirs = lb.ols(INCOME, FOOD), sm.OLS(FOOD, sm.add_constant(INCOME))
    assert_allclose(lb.summary(fit, robust=False).standard_error, theirs.fit().bse)
    theirs = theirs.fit(cov_type="HC3", use_t=True)
    assert_allclose(lb.summary(fit).standard_error, theirs.bse)
    assert repr(lb.summary(fit)).startswith(f"Least squares, 235 rows, {REASON}\n")
    assert "reject" not in repr(lb.summary(fit, robust=True))
    test = lb.compare(lb.ols(np.ones(235), FOOD, intercept=False), fit)
    assert_allclose(test.p_value, theirs.pvalues[1])
    assert repr(test).endswith(f"\nWald's test with {REASON}")
    assert_allclose(lb.confidence_interval(fit, [900]), theirs.t_test([1, 900]).conf_int().T)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_the_choice_does_not_depend_on_units(unit):
    assert lb.summary(lb.ols(INCOME * unit, FOOD)).robust
    assert lb.summary(lb.ols(INCOME, FOOD * unit)).robust


def test_a_prediction_interval_is_refused_until_the_variances_are_modelled():
    with pytest.raises(ValueError, match=r"reject the model's variances.*weights=.*robust=False"):
        lb.prediction_interval(lb.ols(INCOME, FOOD), [900])
    fit = lb.ols(INCOME, FOOD, weights=INCOME[:, 0] ** -2.0)
    ends = [lb.prediction_interval(fit, [900], weights=900**-2, robust=r) for r in (None, False)]
    assert_array_equal(*ends)


def test_a_clear_but_harmless_departure_keeps_the_classical_table():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 20_000)
    fit = lb.ols(x, np.exp(0.1 * x) * rng.normal(size=20_000))
    assert lb.summary(lb.ols(x, lb.diagnostics(fit).residual ** 2)).p_value[1] < 1e-12
    assert not lb.summary(fit).robust


def test_intervals_that_are_too_wide_stay():
    rng = np.random.default_rng(0)
    assert not lb.summary(lb.poisson(rng.normal(size=500), rng.binomial(10, 0.8, 500))).robust


def test_a_noisy_group_is_found_though_no_weight_has_too_small_an_error():
    group = np.repeat([0, 1], 500)
    y = (1 + 2 * group) * np.random.default_rng(0).normal(size=1000)
    fit = lb.ols(group, y)
    assert all(lb.summary(fit).standard_error < 1.01 * lb.summary(fit, robust=False).standard_error)
    width = np.ptp(lb.confidence_interval(fit, [1]))
    assert_allclose(width, 2 * 1.96 * y[500:].std() / np.sqrt(500), rtol=0.01)


def test_a_level_seen_once_blanks_its_own_error_and_no_other():
    X = np.column_stack([INCOME, np.arange(235) == 7])
    fit, rest = lb.ols(X, FOOD), lb.ols(np.delete(INCOME, 7), np.delete(FOOD, 7))
    table = lb.summary(fit)
    assert_allclose(table.standard_error, [*lb.summary(rest, robust=True).standard_error, np.nan])
    assert table.overall is None
    assert_allclose(lb.compare(lb.ols(X[:, 1], FOOD), fit).p_value, table.p_value[1])
    with pytest.raises(ValueError, match=r"extra columns .* leverage 1"):
        lb.compare(lb.ols(INCOME, FOOD), fit)
    with pytest.raises(ValueError, match=r"new row 7 .* leverage 1"):
        lb.confidence_interval(fit, X)


def test_the_reason_is_given_in_japanese():
    set_language("ja")
    try:
        assert "棄却" in lb.summary(lb.ols(INCOME, FOOD)).title
    finally:
        set_language("en")
