"""Summaries, tests, intervals and diagnostics, against statsmodels and against refitting."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import OLSInfluence

import linbook as lb

KINDS = ["ols", "weighted", "logistic", "poisson", "offset"]
every_kind = pytest.mark.parametrize("kind", KINDS)
both_ways = pytest.mark.parametrize("intercept", [True, False])


def close(ours, theirs, rtol=1e-7):
    assert_allclose(ours, theirs, rtol=rtol, atol=0)


class Case:
    """Seeded data, which both libraries fit on any of its columns."""

    def __init__(self, kind, intercept=True, seed=0):
        rng = np.random.default_rng(seed)
        self.kind, self.intercept, n = kind, intercept, rng.integers(60, 200)
        units = 10.0 ** rng.integers(-2, 3, 4)
        self.X = (rng.normal(size=(n, 4)) + rng.normal(size=(n, 1)) + 0.5) * units
        scores = self.X @ ([0.5, -0.4, 0.1, 0] / units) + 0.3
        self.weights = rng.uniform(0.1, 9, n) if kind == "weighted" else None
        self.offset = rng.normal(size=n) if kind == "offset" else None
        if kind in KINDS[:2]:
            self.y = scores + rng.normal(size=n)
        elif kind == "logistic":
            self.y = rng.binomial(1, lb.sigmoid(scores))
        else:
            self.y = rng.poisson(np.exp(scores + (self.offset if kind == "offset" else 0)))

    def design(self, X):
        return np.column_stack([np.ones(len(X)), X]) if self.intercept else X

    def ours(self, X):
        if self.kind in KINDS[:2]:
            return lb.ols(X, self.y, self.intercept, weights=self.weights)
        if self.kind == "logistic":
            return lb.logistic(X, self.y, intercept=self.intercept)
        return lb.poisson(X, self.y, offset=self.offset, intercept=self.intercept)

    def theirs(self, X):
        if self.kind in KINDS[:2]:
            return sm.WLS(self.y, self.design(X), 1 if self.weights is None else self.weights).fit()
        family = sm.families.Binomial() if self.kind == "logistic" else sm.families.Poisson()
        model = sm.GLM(self.y, self.design(X), family, offset=self.offset)
        return model.fit(start_params=model.fit(tol=1e-13).params)


@every_kind
@both_ways
@pytest.mark.parametrize("seed", range(3))
def test_the_table_is_that_of_statsmodels(kind, intercept, seed):
    case = Case(kind, intercept, seed)
    ours, theirs = lb.summary(case.ours(case.X), 0.9, robust=False), case.theirs(case.X)
    close(ours.estimate, theirs.params)
    close(ours.covariance, theirs.cov_params())
    close([ours.standard_error, ours.statistic], [theirs.bse, theirs.tvalues])
    close(ours.p_value, theirs.pvalues)
    close(np.column_stack([ours.lower, ours.upper]), theirs.conf_int(0.1))
    close([ours.aic, ours.df], [theirs.aic, theirs.df_resid])
    if kind in KINDS[:2]:
        close([ours.bic, ours.noise_sd**2, ours.deviance], [theirs.bic, theirs.scale, theirs.ssr])
        close([ours.r_squared, ours.adjusted_r_squared], [theirs.rsquared, theirs.rsquared_adj])
        close([ours.overall.statistic, ours.overall.p_value], [theirs.fvalue, theirs.f_pvalue])
    else:
        close([ours.bic, ours.deviance], [theirs.bic_llf, theirs.deviance])
        null = theirs.llnull if intercept else theirs.model.loglike(np.zeros(4))
        close(ours.overall.statistic, 2 * (theirs.llf - null))
    if kind in KINDS[3:]:
        close(ours.dispersion, theirs.pearson_chi2 / theirs.df_resid)


@every_kind
@both_ways
def test_robust_inference_is_hc3_of_the_working_least_squares_problem(kind, intercept):
    case = Case(kind, intercept)
    fit, theirs = case.ours(case.X), case.theirs(case.X)
    model, X, is_gaussian = theirs.model, case.design(case.X), kind in KINDS[:2]
    if not is_gaussian:
        model = sm.WLS(X @ theirs.params + theirs.resid_working, X, model.family.weights(theirs.mu))
    ours, theirs = lb.summary(fit, robust=True), model.fit(cov_type="HC3", use_t=is_gaussian)
    close([ours.standard_error, ours.p_value], [theirs.bse, theirs.pvalues])

    features = np.eye(X.shape[1])[-4:]
    last_two = lb.compare(case.ours(case.X[:, :2] @ [[1, 1], [0, 2]]), fit, robust=True)
    for test, rows in (ours.overall, features), (last_two, features[2:]):
        wald = theirs.wald_test(rows, use_f=is_gaussian, scalar=True)
        close([test.statistic, test.p_value], [wald.statistic, wald.pvalue])

    mean = {"logistic": lb.sigmoid}.get(kind, np.asarray if is_gaussian else np.exp)
    offset = {"offset": 0} if kind == "offset" else {}
    ends = lb.confidence_interval(fit, case.X[:7], 0.8, robust=True, **offset)
    close(ends, mean(theirs.t_test(X[:7]).conf_int(0.2).T))


@every_kind
@both_ways
def test_nested_models_are_compared_whatever_their_columns_are_called(kind, intercept):
    case = Case(kind, intercept)
    part = case.X @ [[1, 0], [0, 1], [2, 0], [0, 0]]
    test = lb.compare(case.ours(part), case.ours(case.X), robust=False)
    small, large = case.theirs(part), case.theirs(case.X)
    if kind in KINDS[:2]:
        close([test.statistic, test.p_value, test.df], large.compare_f_test(small))
    else:
        ratio = 2 * (large.llf - small.llf)
        close([test.statistic, test.p_value], [ratio, np.exp(-ratio / 2)])


def test_an_offset_is_a_column_whose_weight_is_fixed():
    case = Case("offset")
    free = lb.poisson(np.column_stack([case.X, case.offset]), case.y)
    assert lb.compare(case.ours(case.X), free).df == 1
    table = lb.summary(free, robust=True)
    z = (table.estimate[-1] - 1) / table.standard_error[-1]
    close(lb.compare(case.ours(case.X), free, robust=True).statistic, z**2)
    with pytest.raises(ValueError, match="the offset"):
        lb.compare(case.ours(case.X[:, 0]), lb.poisson(case.X, case.y))


def test_a_column_of_ones_serves_as_an_intercept():
    case = Case("ols")
    usual = lb.summary(fit := lb.ols(case.X, case.y))
    own = lb.summary(lb.ols(case.design(case.X), case.y, intercept=False))
    close([own.r_squared, own.overall.p_value], [usual.r_squared, usual.overall.p_value])
    mean = lb.ols(np.ones(len(case.y)), case.y, intercept=False)
    close(lb.compare(mean, fit).statistic, usual.overall.statistic)
    assert lb.summary(mean).overall is None


@every_kind
@both_ways
def test_intervals_at_new_rows(kind, intercept):
    case = Case(kind, intercept)
    fit, new = case.ours(case.X), 1.5 * case.X[:7]
    offset = {"offset": np.arange(7.0)} if kind == "offset" else {}
    weights = {"weights": np.arange(1.0, 8)} if kind == "weighted" else {}
    theirs = case.theirs(case.X).get_prediction(case.design(new), **offset, **weights)
    ours = lb.confidence_interval(fit, new, 0.8, robust=False, **offset)
    close(ours, theirs.conf_int(alpha=0.2).T)
    if kind in KINDS[:2]:
        ours = lb.prediction_interval(fit, new, 0.8, robust=False, **weights)
        close(ours, theirs.conf_int(True, 0.2).T)


@every_kind
@both_ways
def test_diagnostics(kind, intercept):
    case = Case(kind, intercept)
    ours, theirs = lb.diagnostics(case.ours(case.X)), case.theirs(case.X)
    close([ours.fitted, ours.residual], [theirs.fittedvalues, case.y - theirs.fittedvalues])
    if kind in KINDS[:2]:
        rows = OLSInfluence(sm.OLS(theirs.model.wendog, theirs.model.wexog).fit())
        close(ours.studentized, rows.resid_studentized_external)
    else:
        rows = theirs.get_influence()
        close(ours.studentized, rows.resid_studentized)
    close([ours.leverage, ours.cooks_distance], [rows.hat_matrix_diag, rows.cooks_distance[0]])


@pytest.mark.parametrize("code", [1e3, 1e9])
def test_a_gross_outlier_is_studentised_as_by_refitting(code):
    case = Case("ols")
    X, y = case.design(case.X), np.append(code, case.y[1:])
    without = sm.OLS(y[1:], X[1:]).fit().get_prediction(X[0])
    expected = (code - without.predicted_mean[0]) / without.se_obs[0]
    close(lb.diagnostics(lb.ols(case.X, y)).studentized[0], expected, rtol=1e-6)


def test_a_row_of_weight_zero_is_left_out():
    case = Case("weighted")
    fit = lb.ols(case.X, case.y, weights=np.append([0, 0], case.weights[2:]))
    rest = lb.ols(case.X[2:], case.y[2:], weights=case.weights[2:])
    assert repr(lb.summary(fit)) == repr(lb.summary(rest))
    rows = lb.diagnostics(fit)
    close(rows.studentized[2:], lb.diagnostics(rest).studentized)
    assert np.isnan(rows.studentized[:2]).all()
    assert rows.notes == ("Row 0, 1: weight 0, so it has no variance to compare with.",)


def test_whole_weights_give_the_estimate_of_repeated_rows_even_at_low_rank():
    rng = np.random.default_rng(0)
    celsius, y, times = rng.normal(15, 5, 30), rng.normal(size=30), rng.integers(1, 5, 30)
    X = np.column_stack([celsius, celsius + 273.15, np.full(30, 0.1), rng.normal(size=30)])
    weighted, repeated = lb.ols(X, y, weights=times), lb.ols(X.repeat(times, 0), y.repeat(times))
    close([*weighted.coef, weighted.intercept], [*repeated.coef, repeated.intercept], 1e-10)
    assert weighted.rank == 3


@every_kind
def test_tests_do_not_depend_on_units_or_offsets(kind):
    case = Case(kind)
    X = np.round(case.X / case.X.std(axis=0) * 100)
    moved = X * [1e-30, 1e30, 1, 60] + [0, 0, 0, 1.7e9]
    close(lb.summary(case.ours(moved)).p_value[1:], lb.summary(case.ours(X)).p_value[1:])
    close(*(lb.compare(case.ours(X[:, 3]), case.ours(Z)).p_value for Z in (X, moved)))


@every_kind
def test_a_fit_keeps_its_own_copy_of_the_rows(kind):
    case = Case(kind)
    fit = case.ours(case.X)
    before = repr(lb.summary(fit))
    for array in (case.X, case.y, case.weights, case.offset):
        if array is not None:
            array[:5] = 1
    assert repr(lb.summary(pickle.loads(pickle.dumps(fit)))) == before


def test_float32_data_are_neither_exact_nor_strangers():
    rng, t = np.random.default_rng(0), np.arange(1990, 2021)
    X, y = np.column_stack([t, t**2]), 0.1 * (t - 2005) ** 2 + rng.normal(0, 0.3, 31)
    close(lb.summary(lb.ols(np.float32(X), np.float32(y))).noise_sd, 0.3, rtol=0.3)
    parts = np.float32(rng.normal([290, 0], [3, 1], (31, 2)))
    assert lb.compare(lb.ols(parts.sum(axis=1), y), lb.ols(parts, y)).df == 1


def test_the_printed_ends_of_a_narrow_interval_differ():
    case = Case("ols")
    line = repr(lb.summary(lb.ols(case.X, case.y + 1e9))).splitlines()[2].split()
    assert float(line[-2]) < float(line[1]) < float(line[-1])


def test_intervals_cover_as_often_as_they_say():
    rng, x, covered = np.random.default_rng(0), np.arange(5.0), []
    for noise in rng.normal(size=(400, 6)):
        fit = lb.ols(x, 2 * x + noise[:5])
        table, (low, high) = lb.summary(fit, 0.8), lb.prediction_interval(fit, 9, 0.8)
        covered.append([table.lower[1] < 2 < table.upper[1], low[0] < 18 + noise[5] < high[0]])
    assert_allclose(np.mean(covered, axis=0), 0.8, atol=0.05)


def test_a_long_table_prints_every_term_and_tall_data_take_no_square_matrix():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 50))
    fit = lb.ols(X, X[:, 0] + rng.normal(size=20_000))
    tracemalloc.start()
    lb.diagnostics(fit)
    text = repr(lb.summary(fit, robust=True))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * X.nbytes
    assert all(f"\nx{j} " in text for j in range(1, 51))
    assert "<1e-300" in text


def test_prostate(reference_data):
    table = pd.read_csv(reference_data / "prostate.csv", index_col="id")
    X, train = table.drop(columns=["lpsa", "train"]), table["train"] == "T"
    X, y = ((X - X.mean()) / X.std())[train], table["lpsa"][train]
    published = [0.0893, 0.1266, 0.0956, 0.1013, 0.1022, 0.1236, 0.1545, 0.1453, 0.1536]
    errors = lb.summary(lb.ols(X, y)).standard_error
    assert_allclose(errors, published, atol=5.5e-5)  # 0.145247 was rounded by way of 0.14525
    close(errors, sm.OLS(y, sm.add_constant(X)).fit().bse)
    test = lb.compare(lb.ols(X.drop(columns=["age", "lcp", "gleason", "pgg45"]), y), lb.ols(X, y))
    assert_allclose([test.statistic, test.p_value], [1.670, 0.169], atol=5e-4)


def test_heart_disease(reference_data):
    table = pd.read_csv(reference_data / "SAheart.csv")
    table["famhist"] = table["famhist"] == "Present"
    names = ["sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age"]
    summary = lb.summary(lb.logistic(table[names], table["chd"]))
    published = [0.9642, 0.0056, 0.0262, 0.0574, 0.2249, 0.0291, 0.0045, 0.0102]
    assert_allclose(summary.standard_error, published, atol=5e-5)
    assert summary.names == ("(intercept)", *names)
    assert "deviance 483.17 on 454 degrees" in repr(summary)


@every_kind
def test_the_intercept_alone_is_the_model_of_the_overall_test(kind):
    case = Case(kind)
    null, fit = case.ours(case.X[:, :0]), case.ours(case.X)
    ours, theirs = lb.summary(null, robust=False), case.theirs(case.X[:, :0])
    close(
        [*ours.estimate, *ours.standard_error, ours.aic], [*theirs.params, *theirs.bse, theirs.aic]
    )
    assert ours.overall is None
    overall = lb.summary(fit, robust=False).overall
    close(lb.compare(null, fit, robust=False).statistic, overall.statistic)


def test_a_frame_without_columns_gives_the_mean_for_any_rows():
    frame = pd.DataFrame({"town": list("abc"), "y": [1, 2, 6]})
    for fit in lb.ols(frame[[]], frame["y"]), lb.ridge(frame[[]], frame["y"], 1):
        close(fit.predict(frame[:2]), [3, 3])
    with pytest.raises(ValueError, match=r"no columns.*use ols"):
        lb.lasso(frame[[]], frame["y"], 1)


def test_r_squared_without_a_constant_says_that_it_is_against_0():
    case = Case("ols")
    fits = [lb.ols(X, case.y, intercept=False) for X in (case.X, case.design(case.X))]
    assert ["against 0" in repr(lb.summary(fit)) for fit in fits] == [True, False]
