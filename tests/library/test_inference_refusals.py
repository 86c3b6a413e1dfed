"""A number that would mean nothing gives way to an error or a blank, which names the cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linbook as lb

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(30, 3)), columns=["u", "v", "w"])
y = X["u"] + rng.normal(size=30)
counts, labels = rng.poisson(3, 30), rng.integers(0, 2, 30)
GROUPS = pd.DataFrame(np.eye(3)[np.arange(30) % 3], columns=["a", "b", "c"])
FIT, WEIGHTED = lb.ols(X, y), lb.ols(X, y, weights=counts + 1)
USES = [
    lb.summary,
    lb.diagnostics,
    lambda fit: lb.compare(fit, fit),
    lambda fit: lb.confidence_interval(fit, X),
    lambda fit: lb.prediction_interval(fit, X),
]


@pytest.mark.parametrize(
    ("fit", "cause"),
    [
        (lb.ridge(X, y, 1), "penalised"),
        (lb.lasso(X, y, 1), "penalised"),
        (lb.logistic(X, labels, 0.1), "penalised"),
        (lb.poisson(X, counts, 0.1), "penalised"),
        (lb.softmax_regression(X, labels), "not a SoftmaxFit"),
        (lb.cross_validate(lb.ridge, X, y, [0], standardize=True).model, "not kept its rows"),
        (lb.ols(X[:4], y[:4]), "no residual degrees of freedom"),
        (lb.ols(X[:2], y[:2]), "no residual degrees of freedom"),
        (lb.ols(X, X @ [0.1, 0.2, 0.3] + 7), "exact"),
        (lb.ols(X, np.float32(X @ [0.1, 0.2, 0.3])), "exact"),
        (lb.ols(X + 1e9, X @ [0.1, 0.2, 0.3]), "exact"),
        (lb.ols(X, np.full(30, 0.1), weights=counts + 1), "exact"),
        (lb.ols(X, np.zeros(30)), "exact"),
        (lb.poisson(X, counts / 7), "not whole numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_fits_without_inference(fit, cause):
    for use in USES:
        with pytest.raises(ValueError, match=cause):
            use(fit)


def test_small_noise_and_a_penalty_of_zero_are_not_refused():
    precise = lb.summary(lb.ols(X, X["v"] + 1e-12 * y))
    assert_allclose(precise.noise_sd, 1e-12 * lb.summary(FIT).noise_sd, rtol=1e-3)
    assert_allclose(lb.summary(lb.ridge(X, y, 0)).p_value, lb.summary(FIT).p_value)


@pytest.mark.parametrize(
    ("extra", "blank"),
    [
        (GROUPS, ["(intercept)", "a", "b", "c"]),
        (GROUPS.assign(t=1.7e9 + 60 * np.arange(30)), ["(intercept)", "a", "b", "c"]),
        ({"total": X["u"] + X["v"]}, ["u", "v", "total"]),
        ({"total": np.float32(X["u"] + X["v"])}, ["u", "v", "total"]),
        ({"kelvin": X["u"] + 273.15}, ["(intercept)", "u", "kelvin"]),
        ({"const": 1}, ["(intercept)", "const"]),
        ({"zero": 0}, ["zero"]),
    ],
)
@pytest.mark.parametrize(
    ("model", "target"), [(lb.ols, y), (lb.poisson, counts)], ids=["ls", "glm"]
)
def test_undetermined_weights_are_blank_and_the_others_unharmed(extra, blank, model, target):
    columns = X.assign(**extra)
    fit, reduced = model(columns, target), model(columns.drop(columns=blank[-1]), target)
    summary, expected = lb.summary(fit), lb.summary(reduced)
    for values in (summary.estimate, summary.standard_error, summary.p_value, summary.lower):
        assert np.array(summary.names)[np.isnan(values)].tolist() == blank
    assert f": {', '.join(blank)}." in repr(summary)
    assert "nan" not in repr(summary)
    assert_allclose([summary.p_value[3], summary.aic], [expected.p_value[3], expected.aic], 1e-5)
    assert_allclose(*(lb.confidence_interval(f, columns) for f in (fit, reduced)), atol=1e-5)
    with pytest.raises(ValueError, match="do not determine the mean at new row 0"):
        lb.confidence_interval(fit, columns.assign(**{blank[-1]: columns[blank[-1]] + 0.5}))


@pytest.mark.parametrize("noise", [1e-2, 1e-9])
def test_nearly_dependent_columns_are_named(noise):
    near = X.assign(twin=X["v"] + noise * np.cos(np.arange(30)))
    (note,) = lb.summary(lb.ols(near, y)).notes
    assert note.endswith("over 100: v, twin.")
    assert lb.summary(FIT).notes == ()


@pytest.mark.parametrize("closeness", [1, 1e-6])
def test_a_row_of_leverage_one(closeness):
    fit = lb.ols(X.assign(v=X["u"] + closeness * X["v"], alone=np.arange(30) == 7), y)
    rows = lb.diagnostics(fit)
    assert rows.leverage[7] == 1
    for values in (rows.studentized, rows.cooks_distance):
        assert np.flatnonzero(np.isnan(values)).tolist() == [7]
    assert "Row 7: leverage 1" in repr(rows)
    summary = lb.summary(fit, robust=True)
    assert np.isnan(summary.standard_error).tolist() == [False] * 4 + [True]
    assert "without residuals: alone." in repr(summary)


def test_rows_without_which_no_noise_is_left():
    rows = lb.diagnostics(lb.ols(np.arange(5), [0.1, 0.2, 9, 0.4, 0.5]))
    assert np.flatnonzero(np.isnan(rows.studentized)).tolist() == [2]
    assert "Row 2: without it the fit is exact" in repr(rows)
    assert np.isnan(lb.diagnostics(lb.ols(X[:5], y[:5])).studentized).all()


def test_a_group_without_spread_has_no_robust_error():
    summary = lb.summary(lb.ols(GROUPS["a"], y * GROUPS["a"]), robust=True)
    assert np.isnan(summary.p_value).tolist() == [True, False]
    assert_allclose(summary.standard_error[1], y[::3].std() / 3)
    assert "without residuals: (intercept)." in repr(summary)
    assert lb.summary(lb.ols(GROUPS[["a", "b"]], y * GROUPS["a"]), robust=True).overall is None


@pytest.mark.parametrize("span", [1e3, 3e7, 1e11])
def test_a_short_duration_between_a_start_and_an_end_is_undetermined_too(span):
    start, duration = np.random.default_rng(0).integers(60, [span, 600], (30, 2)).T
    columns = np.column_stack([start, duration, start + duration, X["u"]])
    fit = lb.ols(columns, y)
    assert np.isnan(lb.summary(fit).p_value).tolist() == [False, True, True, True, False]
    assert np.isinf(lb.variance_inflation(columns)).tolist() == [True, True, True, False]
    assert np.isfinite(lb.confidence_interval(fit, columns)).all()


def test_seeded_dependences_in_any_units_are_found_exactly():
    rng = np.random.default_rng(0)
    for _ in range(100):
        n, d = rng.integers(12, 300), rng.integers(3, 8)
        columns = (rng.normal(size=(n, d)) + 10.0 ** rng.integers(0, 4, d)).round(2)
        is_part = np.arange(d) < rng.integers(1, d)
        combined = columns @ (is_part * 10.0 ** rng.integers(-2, 3, d))
        columns = np.column_stack([columns, combined]) * 10.0 ** rng.integers(-6, 7, d + 1)
        summary = lb.summary(lb.ols(columns, rng.normal(size=n)))
        assert np.isnan(summary.estimate).tolist() == [False, *is_part, True]


def test_a_saturated_poisson_fit_has_errors_but_no_dispersion():
    summary = lb.summary(lb.poisson([0, 1], [4, 9]))
    assert_allclose(summary.standard_error**2, [1 / 4, 1 / 4 + 1 / 9])
    assert summary.dispersion is None


@pytest.mark.parametrize(
    ("smaller", "cause"),
    [
        (lb.ols(X[["u"]].assign(z=counts), y), "not nested: z of the first.*aic"),
        (lb.ols(X.assign(z=counts), y), "smaller model first"),
        (lb.ols(X["u"].to_numpy()[::-1], y), "not nested"),
        (lb.ols(X["u"][1:], y[1:]), "different rows: 29 and 30"),
        (lb.ols(X["u"][::-1], y[::-1]), "different rows"),
        (lb.ols(X["u"], y, weights=counts + 1), "different weights"),
        (lb.ols(2 * X + 1, y), "same columns"),
        (lb.logistic(X["u"], labels), "different kinds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_models_that_cannot_be_compared(smaller, cause):
    with pytest.raises(ValueError, match=cause):
        lb.compare(smaller, FIT)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lb.compare(lb.ols(X["u"], y), lb.ols(X, y, False)), "the intercept of the first"),
        (lambda: lb.summary(FIT, 95), "between 0 and 1"),
        (lambda: lb.summary(FIT, True), "between 0 and 1"),
        (lambda: lb.summary(FIT, robust="HC0"), "True or False"),
        (lambda: lb.confidence_interval(FIT, X, robust="HC0"), "True or False"),
        (lambda: lb.prediction_interval(FIT, X, robust=True), "^There is no robust prediction"),
        (lambda: lb.summary(X, y), "result of ols"),
        (lambda: lb.prediction_interval(lb.poisson(X, counts), X), "confidence_interval"),
        (lambda: lb.prediction_interval(WEIGHTED, X), "weights="),
        (lambda: lb.prediction_interval(WEIGHTED, X, weights=0), "positive"),
        (lambda: lb.confidence_interval(FIT, X, offset=1), "only for"),
        (lambda: lb.ols(X, y, weights=-np.eye(30)[4]), "negative, but is -1 in row 4"),
        (lambda: lb.ols(X, y, weights=np.zeros(30)), "Every weight is 0"),
        (lambda: lb.ols(X, y, weights=np.full(30, np.nan)), "weights"),
        (lambda: lb.ols(X, y, weights=[1, 2]), "weights has 2 values"),
        (lambda: lb.ols(X, y, weights=y[::-1] ** 2), "X and weights have different indexes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
