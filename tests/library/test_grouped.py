"""Grouped counts, and counts or shares that are given as labels."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import linbook as lb

DOSE, SUCCESSES, TRIALS = np.arange(1, 7), [2, 5, 8, 15, 17, 19], [20, 22, 19, 25, 21, 20]


def sample(seed, most=30):
    rng = np.random.default_rng(seed)
    X, trials = rng.normal(size=(40, 3)) * [1, 100, 0.01], rng.integers(1, most, 40)
    return X, rng.binomial(trials, lb.sigmoid(X @ [1, -0.005, 0] - 1)), trials


def star98():
    data = sm.datasets.star98.load()
    above, below = np.asarray(data.endog).T
    return np.asarray(data.exog)[:, :8], above, above + below


def one_row_a_trial(X, successes, trials):
    labels = [np.arange(m) < k for k, m in zip(successes, trials, strict=True)]
    return np.repeat(X, trials, axis=0), np.concatenate(labels)


def peer(X, successes, trials):
    model = sm.GLM(np.c_[successes, trials - successes], X, sm.families.Binomial())
    return model.fit(start_params=model.fit(tol=1e-13).params)


def test_a_dose_response_table():
    table = lb.summary(lb.logistic(DOSE, SUCCESSES, trials=TRIALS))
    found = [*table.estimate, *table.standard_error, table.deviance]
    assert_allclose(found, [-3.172721, 0.936069, 0.602388, 0.162278, 0.488084], atol=5e-7)
    assert repr(table).startswith("Logistic regression of grouped counts, 6 rows\n")


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    "data", [sample(0), sample(1, most=4), sample(2, most=10**6), star98()], ids=list("abcd")
)
def test_inference_is_that_of_statsmodels(data, intercept):
    X, k, m = data
    full = sm.add_constant(X) if intercept else X
    fit, small = (lb.logistic(A, k, intercept=intercept, trials=m) for A in (X, X[:, :-2]))
    ours, theirs = lb.summary(fit, robust=False), peer(full, k, m)
    rows, influence = lb.diagnostics(fit), theirs.get_influence(observed=False)
    ends = lb.confidence_interval(fit, X, robust=False)
    fall = peer(full[:, :-2], k, m).deviance - theirs.deviance
    for a, b in [
        (ours.estimate, theirs.params),
        (ours.covariance, theirs.cov_params()),
        ([ours.deviance, ours.aic, ours.bic], [theirs.deviance, theirs.aic, theirs.bic_llf]),
        (ours.dispersion, theirs.pearson_chi2 / theirs.df_resid),
        (ours.overall.statistic, peer(full[:, :1] ** 0, k, m).deviance - theirs.deviance)
        if intercept
        else (ours.df, theirs.df_resid),
        (lb.compare(small, fit, robust=False).statistic, fall),
        (np.transpose(ends), theirs.get_prediction(full).conf_int()),
        (rows.residual, k / m - theirs.mu),
        (rows.leverage, influence.hat_matrix_diag),
        (rows.studentized, influence.resid_studentized),
        (rows.cooks_distance, influence.cooks_distance[0]),
    ]:
        assert_allclose(a, b, rtol=1e-7)


def test_overdispersed_groups_get_the_sandwich():
    X, k, m = star98()
    ours, theirs = lb.summary(lb.logistic(X, k, trials=m)), peer(X := sm.add_constant(X), k, m)
    variance = theirs.mu * (1 - theirs.mu)
    working = sm.WLS(X @ theirs.params + (k / m - theirs.mu) / variance, X, m * variance)
    assert "as the data reject" in ours.title
    assert_allclose(ours.standard_error, working.fit(cov_type="HC3").bse, rtol=1e-7)


@pytest.mark.parametrize("lam", [0, 0.3])
def test_the_fit_is_that_of_one_row_a_trial(lam):
    X, k, m = sample(3)
    k[5] = m[5] = 0
    grouped, plain = lb.logistic(X, k, lam, trials=m), lb.logistic(*one_row_a_trial(X, k, m), lam)
    assert_allclose(*([fit.intercept, fit.loss, *fit.coef] for fit in (grouped, plain)), rtol=1e-8)
    if not lam:
        assert_allclose(*(lb.summary(fit).standard_error for fit in (grouped, plain)), rtol=1e-8)
        assert "Row 5: weight 0" in repr(lb.diagnostics(grouped))


def test_groups_are_separated_exactly_when_their_trials_are():
    rng, kinds = np.random.default_rng(0), []
    for _ in range(120):
        X, m = rng.integers(-2, 3, (5, 2)), rng.integers(0, 4, 5)
        k = rng.binomial(m, lb.sigmoid(X[:, 0]))
        if 0 < k.sum() < m.sum():
            kinds.append(lb.separation_kind(X, k, trials=m))
            assert kinds[-1] == lb.separation_kind(*one_row_a_trial(X, k, m))
            if kinds[-1] == "none":
                assert lb.logistic(X, k, trials=m).optimality < 1e-9
            else:
                with pytest.raises(lb.SeparationError, match=f"are {kinds[-1]}ly"):
                    lb.logistic(X, k, trials=m)
    assert len(set(kinds)) == 3


@pytest.mark.parametrize(
    "y", [SUCCESSES, [0.1, 0.3], [3, 7], [0, 1, 2, 3], np.arange(50), np.arange(50) / 50]
)
def test_counts_or_shares_as_labels_are_sent_to_trials(y):
    with pytest.raises(ValueError, match=r"^(?!.*(softmax|penalty)).*trials="):
        lb.logistic(np.arange(len(y)), y)


def test_numbers_that_may_be_classes_keep_that_way_out():
    with pytest.raises(ValueError, match=r"trials=.*softmax_regression"):
        lb.logistic(np.arange(30), np.arange(30) % 3)
    with pytest.raises(ValueError, match="positive="):
        lb.logistic([0, 1, 2], [0.1, 0.3, 0.1])
    assert lb.logistic([0, 1, 2], [0.1, 0.3, 0.1], positive=0.3).classes[1] == 0.3


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        ([1, 5, 2], {"trials": 4}, "5.0 successes of 4.0 trials in row 1"),
        ([1, -1, 2], {"trials": 4}, "row 1"),
        ([0.25, 0.5, 1], {"trials": 4}, r"np.round\(shares \* trials\)"),
        ([1, 1, 2], {"trials": [4, 4, 2.5]}, "row 2.*whole numbers"),
        ([1, 1, 2], {"trials": [4, 4]}, "trials has 2 values"),
        ([4, 4, 4], {"trials": 4}, "one outcome"),
        ([1, 1, 2], {"trials": 4, "positive": 1}, "leave positive= out"),
    ],
)
def test_bad_groups_are_refused_by_cause(y, options, cause):
    with pytest.raises(ValueError, match=cause):
        lb.logistic([0, 1, 2], y, **options)


def test_the_same_shares_of_other_trials_are_not_compared():
    doubled = lb.logistic(DOSE, np.multiply(SUCCESSES, 2), trials=np.multiply(TRIALS, 2))
    with pytest.raises(ValueError, match="trials"):
        lb.compare(lb.logistic(np.empty((6, 0)), SUCCESSES, trials=TRIALS), doubled)
