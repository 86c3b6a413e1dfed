import numpy as np
import pytest
from scipy import stats

from linbook.figures import intervals as figures


@pytest.fixture(scope="module")
def hundred():
    return figures.hundred_intervals()


def ends(frame, gid):
    return frame[gid].get_ydata().reshape(-1, 3)[:, :2]


def test_the_intervals_are_scipys_and_are_sorted_by_whether_they_cover(hundred):
    x = np.linspace(-2, 2, 10)
    fits = [stats.linregress(x, x + e) for e in np.random.default_rng(1).normal(size=(100, 10))]
    expected = np.array([stats.t.interval(0.95, 8, fit.slope, fit.stderr) for fit in fits])
    covers = (expected[:, 0] <= 1) & (expected[:, 1] >= 1)
    frame = hundred.at()
    assert ends(frame, "covers") == pytest.approx(expected[covers])
    assert ends(frame, "misses") == pytest.approx(expected[~covers])
    assert frame.readout["intervals that cover"] == "94"


@pytest.mark.parametrize("n", [6, 10, 20, 50])
def test_only_the_t_quantile_keeps_the_level_and_no_interval_is_clipped(hundred, n):
    frame = hundred.at(n=n)
    low, high = hundred.panels[0].ax.get_ylim()
    drawn = np.vstack([ends(frame, "covers"), ends(frame, "misses")])
    assert low < drawn.min() < drawn.max() < high
    assert frame.readout["coverage probability"] == "95.0%"
    short = 1 - 2 * stats.t.sf(stats.norm.ppf(0.975), n - 2)
    assert hundred.at(n=n, quantile="gaussian").readout["coverage probability"] == f"{short:.1%}"


def test_the_density_and_its_tails_are_scipys():
    figure = figures.tail_areas()
    for t, df, significant in [(4, 1, False), (2, 30, False), (2, 100, True)]:
        frame = figure.at(t=t, df=df)
        grid, density = frame["density"].get_data()
        assert density == pytest.approx(stats.t.pdf(grid, df))
        assert frame.readout["p-value"] == f"{2 * stats.t.sf(t, df):.3g}"
        assert (float(frame.readout["p-value"]) < 0.05) == significant


def test_the_ellipse_and_the_square_cross_and_hold_the_origin_as_the_text_says():
    figure, critical = figures.ellipse_and_box(), stats.f.ppf(0.95, 2, 48)
    for rho in figure.controls[0].values:
        frame, gram = figure.at(rho=rho), 50 * np.array([[1, rho], [rho, 1]])
        ellipse, box = frame["ellipse"].get_xydata() - 1, frame["box"].get_xydata() - 1
        reach = stats.t.ppf(0.975, 48) / np.sqrt(50 * (1 - rho**2))
        assert np.sum(ellipse @ gram * ellipse, axis=1) / 2 == pytest.approx(critical)
        assert np.abs(box) == pytest.approx(reach)
        assert np.abs(ellipse).max() > reach
        assert np.sum(box @ gram * box, axis=1).max() / 2 > critical
        assert (reach > 1) == (abs(rho) > 0.95)
        assert (float(frame.readout["F for both"]) < critical) == (rho <= -0.95)


def test_the_prediction_band_is_the_textbook_one_for_a_line():
    frame = figures.bands().at(n=12)
    (x, y), (grid, high) = frame["points"].get_data(), frame["high"].get_data()
    fit = stats.linregress(x, y)
    spread = np.sqrt(13 * x.var() + (grid - x.mean()) ** 2) * fit.stderr
    assert high == pytest.approx(fit.intercept + fit.slope * grid + stats.t.ppf(0.975, 10) * spread)


def test_only_the_band_for_the_mean_shrinks_to_the_line():
    figure = figures.bands()
    of_mean, of_new = map(float, figure.at(n=500).readout.values())
    assert of_mean < 0.2
    assert of_new == pytest.approx(4, abs=0.1)
    frame = figure.at(n=500, level=0.5)
    x, y = frame["points"].get_data()
    low, high = (np.interp(x, *frame[gid].get_data()) for gid in ("low", "high"))
    assert np.mean((low < y) & (y < high)) == pytest.approx(0.5, abs=0.05)
