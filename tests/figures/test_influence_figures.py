import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linbook import datasets
from linbook.figures import influence as figures


def value(text):
    return float(text.replace("−", "-"))


@pytest.fixture(scope="module")
def one_point():
    return figures.one_point()


@pytest.fixture(scope="module")
def coverage():
    return figures.unequal_variances()


@pytest.mark.parametrize(("x", "y"), [(16, 2), (4, 12), (20, -2), (0, 14)])
def test_one_point_reads_what_statsmodels_finds(one_point, x, y):
    frame = one_point.at(x=x, y=y)
    xs, ys = np.vstack([frame["fixed"].get_xydata(), frame["point"].get_xydata()]).T
    fit = sm.OLS(ys, sm.add_constant(xs)).fit()
    found = fit.get_influence()
    rows = found.hat_matrix_diag, fit.resid, found.resid_studentized_external
    expected = [fit.params[1], *(column[-1] for column in rows), found.cooks_distance[0][-1]]
    assert [value(text) for text in frame.readout.values()] == pytest.approx(expected, abs=0.005)
    ends, heights = frame["line"].get_data()
    assert heights == pytest.approx(fit.params[0] + fit.params[1] * ends)


def test_a_point_turns_the_line_only_if_unusual_in_both_x_and_y(one_point):
    slopes = [one_point.at(x=x, y=y).readout["slope"] for x, y in [(16, 2), (16, 10), (4, 12)]]
    assert slopes == ["−0.01", "0.50", "0.50"]


def test_quantile_plots_have_the_shapes_described_and_stay_in_the_panel():
    figure = figures.quantile_shapes()
    for draw in range(1, 5):
        for noise, left_side in [("heavy", -1), ("skewed", 1)]:
            quantiles, r = figure.at(noise=noise, n=200, draw=draw)["sorted"].get_data()
            assert quantiles == pytest.approx(stats.norm.ppf((np.arange(200) + 0.5) / 200))
            assert np.sign(r - quantiles)[[0, -1]].tolist() == [left_side, 1]
            assert np.abs(r).max() < figure.panels[0].ax.get_ylim()[1]


def test_coverage_counts_the_intervals_of_statsmodels():
    x = np.linspace(-1, 1, 10)
    noise = np.random.default_rng(1).normal(size=(100, 10)) * 10 ** np.abs(x)
    model = [sm.OLS(y, sm.add_constant(x)) for y in noise]
    expected = [
        sum(m.fit(cov_type=kind, use_t=True).pvalues[1] > 0.05 for m in model)
        for kind in ("nonrobust", "HC0", "HC3")
    ]
    assert figures._coverage(x, noise) == pytest.approx(expected)


def test_coverage_behaves_as_the_text_says(coverage):
    few, many = (coverage.at(ratio=10, n=n).readout for n in (30, 100))
    assert (few["classical"], many["classical"]) == ("83%", "83%")
    assert (few["HC0"], many["HC0"]) == ("92%", "94%")
    equal = coverage.at(ratio=1, n=10).readout
    assert (equal["classical"], equal["HC0"]) == ("95%", "90%")
    assert coverage.at(ratio=0.2)["now"].get_ydata()[0] > 99


def test_the_slopes_within_species_are_those_of_separate_fits():
    bills, species, _ = datasets.penguins("bill_length_mm", "bill_depth_mm")
    figure, names = figures.within_species(), np.unique(species)
    own = [stats.linregress(*bills[species == name].T).slope for name in names]
    shown = figure.at(model="separate").readout.values()
    assert [value(text) for text in shown] == pytest.approx(own, abs=5e-5)
    for model, slope in [("pooled", -0.0850), ("parallel", 0.1999)]:
        frame = figure.at(model=model)
        rest = np.vstack([frame[f"rest-{name}"].get_xydata() for name in names])
        assert stats.linregress(*rest.T).slope == pytest.approx(slope, abs=5e-5)
        assert {value(text) for text in frame.readout.values()} == {slope}
