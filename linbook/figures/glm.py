"""The figures of Section 3.3."""

from math import lgamma

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import BLUE, CURSOR, DOT, GREEN, GREY, GUIDE, INK, RED, Style
from linbook.language import tr

EXACT: Style = {"color": BLUE, "linestyle": "-"}
PARABOLA: Style = {"color": RED, "linestyle": "--"}
GROUP_SIZES, GROUP_MEAN, SAMPLES = (40, 120), 4.0, 2000


def _log_gamma(values: Vector) -> Vector:
    return np.array([lgamma(value) for value in values])


def _count_probabilities(counts: Vector, mean: float, dispersion: float = 1) -> Vector:
    """Poisson, or negative binomial with variance dispersion × mean."""
    if dispersion == 1:
        return np.exp(counts * np.log(mean) - mean - _log_gamma(counts + 1))
    size = mean / (dispersion - 1)
    ways = _log_gamma(counts + size) - lgamma(size) - _log_gamma(counts + 1)
    return np.exp(ways - size * np.log(dispersion) + counts * np.log(1 - 1 / dispersion))


def _mean_and_variance(family: str, score: ArrayLike) -> tuple[Vector, Vector]:
    t = np.asarray(score, dtype=float)
    if family == "gaussian":
        return t, np.ones_like(t)
    if family == "poisson":
        return np.exp(t), np.exp(t)
    p = 1 / (1 + np.exp(-t))
    return p, p * (1 - p)


@themed
def families() -> Explorer:
    """The mean as a function of the score, and the distribution of the response at one score."""
    scores, responses = np.linspace(-2.5, 2.5, 101), np.linspace(-5, 12, 171)
    curve = Panel(
        xlim=(-2.5, 2.5), ylim=(-2.5, 5.5), xlabel=tr("score t of the response"), ylabel="μ",
        title=tr("The mean of the response"),
    )  # fmt: skip
    law = Panel(
        xlim=(-5, 12), ylim=(0, 0.9), xlabel="y", ylabel=tr("probability, or density"),
        title=tr("The distribution of the response"), xticks=range(-4, 13, 2),
    )  # fmt: skip
    curve.ax.axhline(0, **GUIDE)

    def step(family: str, t: float) -> Readout:
        mean, variance = map(float, _mean_and_variance(family, t))
        run = np.array([-0.8, 0.8])
        curve.ax.plot(scores, _mean_and_variance(family, scores)[0], **EXACT, gid="mean")
        curve.ax.plot(
            t + run, mean + variance * run, **PARABOLA, label=tr("tangent at t"), gid="tangent"
        )
        curve.ax.plot(t, mean, **DOT, color=INK, gid="now")
        if family == "gaussian":
            density = np.exp(-((responses - t) ** 2) / 2) / np.sqrt(2 * np.pi)
            law.ax.plot(responses, density, **EXACT, gid="law")
        else:
            values = np.arange(12.0 if family == "poisson" else 2.0)
            heights = (
                _count_probabilities(values, mean) if family == "poisson" else [1 - mean, mean]
            )
            law.ax.vlines(values, 0, heights, BLUE, linewidth=6, gid="law")
        law.ax.axvline(mean, **CURSOR, label="μ")
        return {"μ": number(mean, 3), tr("variance of y"): number(variance, 3)}

    names = {
        "gaussian": tr("Gaussian response"),
        "bernoulli": tr("Bernoulli response"),
        "poisson": tr("Poisson response"),
    }
    controls: list[Control] = [
        Choice("family", tr("exponential family"), names, "poisson"),
        Slider("t", "t", np.arange(-6, 7) / 4, 1, handles=["now"]),
    ]
    description = tr(
        "First panel: the mean against the score, which is a line, a logistic curve or an "
        "exponential, with its tangent. Second panel: the distribution of the response, which is "
        "wider where the tangent is steeper."
    )
    return Explorer("glm-families", description, [curve, law], controls, step)


def _fall(w: Vector | float, n: float, share: Vector | float) -> Vector:
    """Twice the fall of the log-likelihood from its maximum, for n labels with this mean."""
    least = -share * np.log(share) - (1 - share) * np.log(1 - share)
    return np.asarray(2 * n * (np.logaddexp(0, w) - share * w - least))


def _likelihood_panel(xlim: tuple[float, float], depth: float, xlabel: str, title: str) -> Panel:
    return Panel(
        xlim=xlim, ylim=(-depth, depth / 16), xlabel=xlabel, title=title, height=3.2,
        ylabel=tr("log-likelihood less its maximum"),
    )  # fmt: skip


@themed
def parabola() -> Explorer:
    """The log-likelihood of a log odds and its parabola, as the sample grows."""
    z = float(lb.t_quantile(0.975, np.inf))
    plain = _likelihood_panel((-6, 2), 5, tr("log odds w"), tr("On a fixed scale"))
    scaled = _likelihood_panel((-4, 4), 5, "(w − ŵ) / se", tr("In standard errors"))
    steps = np.linspace(-6, 6, 121)
    for panel in (plain, scaled):
        panel.ax.axhline(-(z**2) / 2, color=GREY, ls=":", lw=1.2, label=tr("95% cut-off"))

    def step(ones: str, n: int) -> Readout:
        share = int(ones) / 100
        estimate, error = np.log(share / (1 - share)), (n * share * (1 - share)) ** -0.5
        w = estimate + error * steps
        fall = _fall(w, n, share)
        for panel, x, name in [(plain, w, "plain"), (scaled, steps, "scaled")]:
            panel.ax.plot(x, -fall / 2, **EXACT, label=tr("exact log-likelihood"), gid=name)
            panel.ax.plot(x, -(steps**2) / 2, **PARABOLA, label=tr("its parabola"))
        low, high = np.interp([-z, z], np.sign(steps) * np.sqrt(np.abs(fall)), w)
        return {
            tr("Wald interval"): _interval(estimate - z * error, estimate + z * error),
            tr("likelihood ratio interval"): _interval(low, high),
        }

    controls: list[Control] = [
        Choice("ones", tr("share of ones"), {"10": "10%", "50": "50%"}),
        Slider("n", "n", [10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000], 10),
    ]
    description = tr(
        "First panel: the log-likelihood and the parabola that matches it at its maximum; both "
        "narrow as n grows. Second panel: the same in units of the standard error, where the "
        "parabola stays fixed and the log-likelihood approaches it."
    )
    return Explorer("glm-parabola", description, [plain, scaled], controls, step)


def _interval(low: float, high: float) -> str:
    return f"[{number(low, 2)}, {number(high, 2)}]"


@themed
def hauck_donner() -> Explorer:
    """Wald's statistic and the likelihood ratio statistic of Example 3.31."""
    n, ones, w = 100, np.arange(50, 100), np.linspace(-1, 7, 161)
    share = ones / n
    estimate, information = np.log(share / (1 - share)), n * share * (1 - share)
    wald, ratio = information * estimate**2, _fall(0, n, share)
    curves = _likelihood_panel((-1, 7), 70, tr("log odds w"), tr("The hypothesis is w = 0"))
    curves.ax.axvline(0, **GUIDE)
    tests = Panel(
        xlim=(50, 101), ylim=(0, 135), xlabel=tr("ones among 100 labels"), height=3.2,
        title=tr("The two test statistics"),
    )  # fmt: skip
    tests.ax.plot(ones, ratio, **EXACT, label=tr("likelihood ratio Λ"), gid="ratio")
    tests.ax.plot(ones, wald, **PARABOLA, label=tr("Wald's z²"), gid="wald")

    def step(k: int) -> Readout:
        i = k - ones[0]
        exact, quadratic = _fall(w, n, share[i]), information[i] * (w - estimate[i]) ** 2
        curves.ax.plot(w, -exact / 2, **EXACT, label=tr("exact log-likelihood"))
        curves.ax.plot(w, -quadratic / 2, **PARABOLA, label=tr("its parabola"))
        tests.ax.axvline(k, **CURSOR, gid="cursor")
        for value, colour in [(ratio[i], BLUE), (wald[i], RED)]:
            curves.ax.plot(0, -value / 2, **DOT, color=colour)
            tests.ax.plot(k, value, **DOT, color=colour)
        return {tr("Wald's z²"): number(wald[i], 1), tr("likelihood ratio Λ"): number(ratio[i], 1)}

    slider = Slider(
        "k", "k", [55, 60, 65, 70, 75, 80, 85, 88, *range(90, 100)], 80, handles=["cursor"]
    )
    description = tr(
        "First panel: the log-likelihood and its parabola, which at w = 0 lies far above it when "
        "nearly all labels are ones. Second panel: the likelihood ratio statistic rises with the "
        "number of ones, while Wald's statistic rises and then falls."
    )
    return Explorer("glm-hauck-donner", description, [curves, tests], [slider], step)


def _group_moments(rng: np.random.Generator, size: int, dispersion: float) -> Matrix:
    """The mean and the variance (with divisor `size`) of a group's counts, in each sample."""
    values = np.arange(100.0)
    chances = _count_probabilities(values, GROUP_MEAN, dispersion)
    counts = np.searchsorted(chances.cumsum(), rng.random((SAMPLES, size)))
    return np.array([counts.mean(axis=1), counts.var(axis=1)])


def _coverages(first: Matrix, second: Matrix) -> Vector:
    """Of a log rate ratio that is 0, by the Poisson, quasi-Poisson and HC3 intervals."""
    mean, variance = np.stack([first, second], axis=1)
    sizes = np.array(GROUP_SIZES)[:, None]
    poisson = np.sum(1 / (sizes * mean), axis=0)
    dispersion = np.sum(sizes * variance / mean, axis=0) / (sizes.sum() - 2)
    sandwich = np.sum(sizes * variance / ((sizes - 1) * mean) ** 2, axis=0)
    squares = np.log(mean[1] / mean[0]) ** 2 / np.array([poisson, dispersion * poisson, sandwich])
    return np.asarray(np.mean(squares <= lb.chi2_quantile(0.95, 1), axis=1))


@themed
def overdispersion() -> Explorer:
    """The coverage of three intervals for a rate ratio, as the variance exceeds the mean."""
    rng, stops, values = np.random.default_rng(33), [1, 1.5, 2, 3, 4, 6, 8], np.arange(21.0)
    small, large = ([_group_moments(rng, size, phi) for phi in stops] for size in GROUP_SIZES)
    coverage = {
        "both": np.array([_coverages(*pair) for pair in zip(small, large, strict=True)]),
        "small": np.array([_coverages(group, large[0]) for group in small]),
    }
    law = Panel(
        xlim=(-0.8, 20.8), ylim=(0, 0.33), xlabel="y", xticks=range(0, 21, 4), height=3.2,
        title=tr("Probabilities of counts with mean 4"),
    )  # fmt: skip
    poisson = _count_probabilities(values, GROUP_MEAN)
    law.ax.plot(values, poisson, "o--", color=RED, ms=3, lw=1, label=tr("Poisson, variance 4"))
    panel = Panel(
        xlim=(0.8, 8.2), ylim=(0.45, 1), xlabel="φ", height=3.2,
        title=tr("Coverage of 95% intervals for a rate ratio"),
    )  # fmt: skip
    panel.ax.axhline(0.95, **GUIDE)
    styles: dict[str, Style] = {
        tr("Poisson interval"): {**PARABOLA, "marker": "o"},
        tr("quasi-Poisson interval"): {"color": GREEN, "linestyle": ":", "marker": "s"},
        tr("HC3 sandwich interval"): {**EXACT, "marker": "^"},
    }

    def step(where: str, phi: float) -> Readout:
        chances = _count_probabilities(values, GROUP_MEAN, phi)
        law.ax.vlines(
            values, 0, chances, GREY, lw=6, alpha=0.5, label=tr("variance 4φ"), gid="counts"
        )
        for (label, style), curve in zip(styles.items(), coverage[where].T, strict=True):
            panel.ax.plot(stops, curve, **style, ms=3.5, label=label)
        panel.ax.axvline(phi, **CURSOR, gid="cursor")
        now = coverage[where][stops.index(phi)]
        return {label: number(share, 3) for label, share in zip(styles, now, strict=True)}

    groups = {"both": tr("in both groups"), "small": tr("in the small group only")}
    controls: list[Control] = [
        Choice("where", tr("overdispersion"), groups),
        Slider("phi", "φ", stops, 4, handles=["cursor"]),
    ]
    description = tr(
        "First panel: overdispersed counts have more zeros and a longer tail than Poisson counts. "
        "Second panel: as φ grows the coverage of the Poisson interval falls towards one half. "
        "The quasi-Poisson interval stays near 95% only if both groups are overdispersed alike; "
        "the sandwich interval does so in either case."
    )
    return Explorer("glm-overdispersion", description, [law, panel], controls, step)
