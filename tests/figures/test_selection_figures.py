import numpy as np
import pytest
import statsmodels.api as sm

from linbook.figures import selection as figures


@pytest.fixture(scope="module")
def criteria():
    return figures.criteria()


@pytest.fixture(scope="module")
def screening():
    return figures.screening()


@pytest.mark.parametrize("n", [30, 300])
def test_criteria_are_those_of_statsmodels(criteria, n):
    frame = criteria.at(n=n, sample=2)
    X, y = figures.nested_sample(n, 2)
    sizes = np.arange(1, 13)
    fits = [sm.OLS(y, X[:, :k]).fit() for k in sizes]
    for name in ("aic", "bic"):
        values = np.array([getattr(fit, name) for fit in fits])
        assert frame[name].get_ydata() == pytest.approx(values - values.min())
    rss = np.array([fit.ssr for fit in fits])
    assert frame["training"].get_ydata() == pytest.approx(rss / n)
    assert frame["cp"].get_ydata() == pytest.approx((rss + 2 * sizes * fits[-1].scale) / n)


def test_the_risk_is_the_error_on_fresh_responses(criteria):
    X, _ = figures.nested_sample(30, 1)
    Y, fresh = X @ figures.TRUE_WEIGHTS + np.random.default_rng(0).normal(size=(2, 5000, 30))
    errors = [np.mean((fresh - Y @ X[:, :k] @ np.linalg.pinv(X[:, :k])) ** 2) for k in range(1, 13)]
    assert criteria.at(n=30)["risk"].get_ydata() == pytest.approx(errors, abs=0.02)


def test_criteria_choose_the_sizes_that_the_text_reports(criteria):
    assert criteria.at(n=30).readout["best k by true risk"] == "3"
    readouts = [criteria.at(n=3000, sample=sample).readout for sample in range(1, 11)]
    assert {readout["best k by BIC"] for readout in readouts} == {"5"}
    assert sum(int(readout["best k by AIC"]) > 5 for readout in readouts) == 2


def test_subsets_marks_each_feature_at_the_size_of_its_model():
    frame = figures.subsets(["a", "b"], {"one": [[1], [0, 1]], "two": [[0]]}).at()
    assert frame["set-0"].get_xydata().round().tolist() == [[1, 1], [2, 0], [2, 1]]
    assert frame["set-1"].get_xydata().tolist() == [[1, 0]]


@pytest.mark.parametrize(("choose", "test"), [(slice(40), slice(40)), (slice(20), slice(20, 40))])
def test_screened_statistics_are_those_of_statsmodels(choose, test):
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(40, 12)), rng.normal(size=(3, 40))
    for y, t in zip(Y, figures.screened_statistics(X, Y, choose, test), strict=True):
        kept = np.argsort(np.abs(np.corrcoef(y[choose], X[choose].T)[0, 1:]))[-5:]
        fit = sm.OLS(y[test], sm.add_constant(X[test][:, kept])).fit()
        assert sorted(t) == pytest.approx(sorted(fit.tvalues[1:]))


@pytest.mark.parametrize(("plan", "m"), [("same", 5), *(("split", m) for m in figures.CANDIDATES)])
def test_p_values_are_uniform_without_selection_or_with_splitting(screening, plan, m):
    shares = screening.at(plan=plan, m=m)["bars"].get_data().values
    assert shares == pytest.approx(np.full(20, 0.05), abs=0.01)


def test_false_findings_rise_to_four_in_five(screening):
    frame = screening.at(plan="same", m=500)
    assert np.all(np.diff(frame["same"].get_ydata()) > 0)
    assert frame["now"].get_ydata()[0] == pytest.approx(0.8, abs=0.02)
