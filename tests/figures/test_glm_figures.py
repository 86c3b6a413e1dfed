from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, special, stats

import linbook as lb
from linbook.figures import glm as figures


@cache
def figure(name):
    return getattr(figures, name)()


@pytest.mark.parametrize(
    ("family", "law"),
    [
        ("gaussian", stats.norm(-0.5)),
        ("bernoulli", stats.bernoulli(special.expit(-0.5))),
        ("poisson", stats.poisson(np.exp(-0.5))),
    ],
)
def test_families_draw_the_distribution_and_a_tangent_whose_slope_is_its_variance(family, law):
    frame = figure("families").at(family=family, t=-0.5)
    slope, level = np.polyfit(*frame["tangent"].get_data(), 1)
    assert (level - slope / 2, slope) == pytest.approx((law.mean(), law.var()))
    assert np.interp(-0.5, *frame["mean"].get_data()) == pytest.approx(law.mean())
    if family == "gaussian":
        values, heights = frame["law"].get_data()
        assert heights == pytest.approx(law.pdf(values))
    else:
        values, heights = np.array(frame["law"].get_segments())[:, 1].T
        assert heights == pytest.approx(law.pmf(values))


@pytest.mark.parametrize(("ones", "n"), [("10", 10), ("10", 200), ("50", 10)])
def test_parabola_shows_the_binomial_log_likelihood_and_both_intervals(ones, n):
    frame, k = figure("parabola").at(ones=ones, n=n), n * int(ones) // 100

    def fall(w):
        return stats.binom.logpmf(k, n, special.expit(w)) - stats.binom.logpmf(k, n, k / n)

    def ends(label):
        return [float(end) for end in frame.readout[label][1:-1].replace("−", "-").split(",")]

    w, drawn = frame["plain"].get_data()
    assert drawn == pytest.approx(fall(w), abs=1e-9)
    fit = sm.Logit((np.arange(n) < k) * 1, np.ones(n)).fit(disp=False)
    assert ends("Wald interval") == pytest.approx(fit.conf_int()[0], abs=0.0051)
    cut = stats.chi2.ppf(0.95, 1) / 2
    exact = [optimize.brentq(lambda w: fall(w) + cut, fit.params[0], far) for far in (-9, 9)]
    assert ends("likelihood ratio interval") == pytest.approx(exact, abs=0.0051)


@pytest.mark.parametrize("k", [60, 92, 99])
def test_hauck_donner_reads_the_statistics_of_a_logistic_fit(k):
    fit = sm.Logit((np.arange(100) < k) * 1, np.ones(100)).fit(disp=False)
    readout = figure("hauck_donner").at(k=k).readout
    assert readout["Wald's z²"] == f"{fit.tvalues[0] ** 2:.1f}"
    assert readout["likelihood ratio Λ"] == f"{2 * (fit.llf + 100 * np.log(2)):.1f}"


def test_walds_statistic_turns_at_92_and_the_likelihood_ratio_never_does():
    frame = figure("hauck_donner").at()
    ones, wald = frame["wald"].get_data()
    assert ones[wald.argmax()] == 92
    assert np.all(np.diff(frame["ratio"].get_ydata()) > 0)


def coverages(**settings):
    return [float(text) for text in figure("overdispersion").at(**settings).readout.values()]


@pytest.mark.parametrize("phi", [1, 2, 4, 8])
def test_overdispersion_has_the_coverages_of_proposition_3_31(phi):
    def limit(variance_ratio):
        return 2 * stats.norm.cdf(1.96 / np.sqrt(variance_ratio)) - 1

    assert coverages(where="both", phi=phi) == pytest.approx([limit(phi), 0.95, 0.95], abs=0.025)
    true, pooled = (3 * phi + 1) / 4, (phi + 3) / 4
    expected = [limit(true), limit(true / pooled), 0.95]
    assert coverages(where="small", phi=phi) == pytest.approx(expected, abs=0.035)


def test_the_sandwich_interval_stays_above_93_percent():
    explorer = figure("overdispersion")
    assert min(float(explorer.draw(s)["HC3 sandwich interval"]) for s in explorer.stops()) > 0.93


def test_overdispersed_counts_are_negative_binomial():
    values, heights = np.array(figure("overdispersion").at(phi=3)["counts"].get_segments())[:, 1].T
    law = stats.nbinom(2, 1 / 3)
    assert (law.mean(), law.var()) == pytest.approx((4, 12))
    assert heights == pytest.approx(law.pmf(values))


def test_the_closed_form_intervals_are_those_of_summary():
    group = np.repeat([0, 1], figures.GROUP_SIZES)
    for y in np.random.default_rng(0).negative_binomial(1, 0.2, (30, 160)) + group:
        fit = lb.poisson(group, y)
        plain, robust = lb.summary(fit, robust=False), lb.summary(fit, robust=True)
        z = np.array([plain.statistic[1] / np.sqrt(phi) for phi in (1, plain.dispersion)])
        moments = [np.array([[part.mean()], [part.var()]]) for part in np.split(y, [40])]
        covers = np.abs([*z, robust.statistic[1]]) <= stats.norm.ppf(0.975)
        assert list(figures._coverages(*moments)) == list(covers)
