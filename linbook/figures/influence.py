"""The figures of Section 3.2."""

from statistics import NormalDist

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.arrays import Matrix, Vector
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CLASSES,
    CURSOR,
    DOT,
    GREEN,
    GREY,
    GUIDE,
    INK,
    LEAST_SQUARES,
    POINTS,
    RED,
    RULE,
    Style,
)
from linbook.language import tr

RATIOS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]
SAMPLES = 4000


@themed
def one_point() -> Explorer:
    """Twelve fixed observations, and the effect on the line of one more that moves."""
    x_fixed = np.linspace(1, 7, 12)
    noise = np.random.default_rng(1).standard_normal(12)
    noise -= lb.ols(x_fixed, noise).predict(x_fixed)
    y_fixed = 2 + x_fixed / 2 + noise / np.sqrt(noise @ noise / 10)
    ends = np.array([-1.0, 21.0])
    panel = Panel(xlim=(-1, 21), ylim=(-3, 15), xlabel="x", ylabel="y", height=3.3)
    ax = panel.ax
    ax.plot(x_fixed, y_fixed, **POINTS, gid="fixed")
    ax.plot(ends, 2 + ends / 2, **LEAST_SQUARES, label=tr("without the point"))

    def step(x: float, y: float) -> Readout:
        fit = lb.ols(np.append(x_fixed, x), np.append(y_fixed, y))
        found = lb.diagnostics(fit)
        ax.plot(ends, fit.predict(ends), color=BLUE, label=tr("with the point"), gid="line")
        ax.plot([x, x], [found.fitted[-1], y], color=RED, linewidth=1, gid="residual")
        ax.plot(x, y, **DOT, color=RED, gid="point")
        return {
            tr("slope"): number(fit.coef[0], 2),
            tr("leverage"): number(found.leverage[-1], 2),
            tr("residual"): number(found.residual[-1], 2),
            tr("studentised"): number(found.studentized[-1], 2),
            tr("Cook's distance"): number(found.cooks_distance[-1], 2),
        }

    controls = [
        Slider("x", "x", range(21), 16, handles=["point"]),
        Slider("y", "y", range(-2, 15), 2, handles=["point"]),
    ]
    description = tr(
        "Twelve points near a line, and one that moves. Far to the right it turns the fitted line "
        "towards itself; above the middle of the others it only raises the line a little."
    )
    return Explorer("influence-one-point", description, [panel], controls, step)


def _sorted_residuals(x: Vector, noise: Matrix) -> Matrix:
    """The internally studentised residuals of a line, in order, for each row of noise."""
    Q = np.linalg.qr(np.column_stack([np.ones(len(x)), x])).Q
    e = noise - noise @ Q @ Q.T
    variances = np.outer(np.sum(e**2, axis=1) / (len(x) - 2), 1 - np.sum(Q**2, axis=1))
    return np.sort(e / np.sqrt(variances))


@themed
def quantile_shapes() -> Explorer:
    """Normal Q-Q plots for three kinds of noise, over the range that Gaussian noise gives."""
    rng = np.random.default_rng(5)
    noises = {
        "gaussian": rng.standard_normal((4, 200)),
        # These seeds give no stray value, for which the limits would have to be far wider.
        "heavy": np.random.default_rng(346).standard_t(5, (4, 200)),
        "skewed": np.random.default_rng(8).exponential(size=(4, 200)),
    }
    reference = rng.standard_normal((1000, 200))
    xs = {n: np.linspace(0, 1, n) for n in (20, 200)}
    bands = {
        n: np.quantile(_sorted_residuals(x, reference[:, :n]), [0.025, 0.975], axis=0)
        for n, x in xs.items()
    }
    panel = Panel(
        xlim=(-3, 3), ylim=(-5, 5), height=3.4,
        xlabel=tr("quantile of N(0, 1)"), ylabel=tr("sorted studentised residual"),
    )  # fmt: skip
    ax = panel.ax
    ax.plot([-3, 3], [-3, 3], **LEAST_SQUARES, linewidth=1)

    def step(noise: str, n: int, draw: int) -> Readout:
        quantiles = [NormalDist().inv_cdf((k + 0.5) / n) for k in range(n)]
        r = _sorted_residuals(xs[n], noises[noise][:, :n])[draw - 1]
        low, high = bands[n]
        label = tr("95% range under Gaussian noise")
        ax.fill_between(quantiles, low, high, color=GREY, alpha=0.25, lw=0, label=label)
        ax.plot(quantiles, r, "o", color=BLUE, ms=3, mew=0, gid="sorted")
        return {tr("least residual"): number(r[0], 2), tr("greatest residual"): number(r[-1], 2)}

    kinds = {
        "gaussian": tr("Gaussian"),
        "heavy": tr("heavy-tailed"),
        "skewed": tr("right-skewed"),
    }
    controls: list[Control] = [
        Choice("noise", tr("kind of noise"), kinds),
        Slider("n", "n", xs, 200),
        Slider("draw", tr("simulated sample"), range(1, 5)),
    ]
    description = tr(
        "Sorted residuals against Gaussian quantiles. They follow the diagonal for Gaussian noise, "
        "leave it at both ends for heavy tails, and curve upwards for skewed noise."
    )
    return Explorer("influence-quantiles", description, [panel], controls, step)


def _noise_sd(x: Vector, ratio: float) -> Vector:
    """`ratio` times as large at x = ±1 as at 0, and at most 1."""
    return ratio ** np.abs(x) / max(ratio, 1)


def _coverage(x: Vector, noise: Matrix) -> list[float]:
    """The per cent of classical, HC0 and HC3 intervals that cover the slope, for a centred x."""
    n, a = len(x), x / (x @ x)
    error = noise @ a
    squares = (noise - noise.mean(axis=1, keepdims=True) - np.outer(error, x)) ** 2
    factors = [np.full(n, a @ a / (n - 2)), a**2, (a / (1 - 1 / n - a * x)) ** 2]
    t = lb.t_quantile(0.975, n - 2)
    return [100 * float(np.mean(error**2 <= t**2 * (squares @ f))) for f in factors]


@themed
def unequal_variances() -> Explorer:
    """The coverage of three intervals for a slope, as the noise departs from equal variances."""
    noise = np.random.default_rng(0).standard_normal((SAMPLES, 100))
    xs = {n: np.linspace(-1, 1, n) for n in (10, 30, 100)}
    coverage = {
        n: np.array([_coverage(x, noise[:, :n] * _noise_sd(x, ratio)) for ratio in RATIOS])
        for n, x in xs.items()
    }
    styles: dict[str, Style] = {
        tr("classical"): LEAST_SQUARES,
        "HC0": {"color": GREEN, "linestyle": ":"},
        "HC3": {"color": BLUE, "linestyle": "-"},
    }
    ratio_label, grid = tr("noise at the ends ÷ in the middle"), np.linspace(-1, 1, 41)
    data = Panel(
        xlim=(-1.05, 1.05), ylim=(-3.5, 3.5), xlabel="x", ylabel="y", title=tr("One of the samples")
    )
    data.ax.plot(grid, grid, color=INK, linewidth=0.9)
    curves = Panel(
        xlim=(0.08, 60), ylim=(75, 101), xscale="log", xlabel=ratio_label,
        ylabel=tr("intervals that cover (%)"), title=tr("95% intervals for the slope"),
    )  # fmt: skip
    curves.ax.axhline(95, color=RULE, linewidth=2.5, zorder=0.5)

    def step(ratio: float, n: int) -> Readout:
        x, reach = xs[n], 2 * _noise_sd(grid, ratio)
        label = tr("true line ± 2 standard deviations")
        data.ax.fill_between(
            grid, grid - reach, grid + reach, color=BLUE, alpha=0.12, lw=0, label=label
        )
        data.ax.plot(x, x + noise[0, :n] * _noise_sd(x, ratio), **POINTS, gid="sample")
        for (name, style), curve in zip(styles.items(), coverage[n].T, strict=True):
            curves.ax.plot(RATIOS, curve, **style, label=name)
        now = coverage[n][RATIOS.index(ratio)]
        curves.ax.axvline(ratio, **CURSOR, gid="cursor")
        curves.ax.plot([ratio] * 3, now, "o", color=INK, ms=3.5, gid="now")
        return {name: f"{value:.0f}%" for name, value in zip(styles, now, strict=True)}

    controls = [
        Slider("ratio", tr("noise ratio"), RATIOS, 10, handles=["cursor"]),
        Slider("n", "n", xs, 30),
    ]
    description = tr(
        "First panel: a sample whose noise varies with x. Second panel: the coverage of the "
        "classical interval falls as the noise at the ends grows, while that of HC3 stays near 95%."
    )
    return Explorer("influence-coverage", description, [data, curves], controls, step)


@themed
def within_species() -> Explorer:
    """Bill depth against bill length under three models, and what Theorem 3.21 regresses."""
    bills, species, _ = datasets.penguins("bill_length_mm", "bill_depth_mm")
    length, depth = bills.T
    names = np.unique(species)
    groups = (species[:, None] == names).astype(float)
    designs = {
        "pooled": length[:, None],
        "parallel": np.column_stack([length, groups[:, 1:]]),
        "separate": np.column_stack([length, groups[:, 1:], length[:, None] * groups[:, 1:]]),
    }
    raw = Panel(
        xlim=(30, 61), ylim=(12.5, 22.5), height=3.3, title=tr("As measured"),
        xlabel=tr("length of the bill (mm)"), ylabel=tr("depth of the bill (mm)"),
    )  # fmt: skip
    centred = Panel(
        xlim=(-15, 17), ylim=(-5, 5), height=3.3, title=tr("With the model's means removed"),
        xlabel=tr("length less its mean (mm)"), ylabel=tr("depth less its mean (mm)"),
    )  # fmt: skip
    centred.ax.axhline(0, **GUIDE)
    centred.ax.axvline(0, **GUIDE)
    members = {str(name): species == name for name in names}
    styles: list[Style] = [style | {"markersize": 3.5, "alpha": 0.7} for style in CLASSES]
    for (name, rows), style in zip(members.items(), styles, strict=True):
        raw.ax.plot(*bills[rows].T, **style, label=name)

    def step(model: str) -> Readout:
        fitted = lb.ols(designs[model], depth).predict(designs[model])
        others = np.ones((len(depth), 1)) if model == "pooled" else groups
        rest = bills - others @ np.linalg.lstsq(others, bills)[0]
        slopes = {}
        for (name, rows), style in zip(members.items(), styles, strict=True):
            ends = np.flatnonzero(rows)[np.argsort(length[rows])[[0, -1]]]
            slope = np.diff(fitted[ends])[0] / np.diff(length[ends])[0]
            raw.ax.plot(length[ends], fitted[ends], color=INK, gid=f"line-{name}")
            centred.ax.plot(*rest[rows].T, **style, label=name, gid=f"rest-{name}")
            centred.ax.plot(rest[ends, 0], slope * rest[ends, 0], color=INK, zorder=3)
            slopes[tr("slope, {species}").format(species=name)] = number(slope, 4)
        return slopes

    models = {
        "pooled": tr("length alone"),
        "parallel": tr("with species"),
        "separate": tr("with interactions"),
    }
    description = tr(
        "First panel: over all penguins the line of bill depth on bill length falls, but within "
        "each species it rises. Second panel: the same slopes after the means are removed."
    )
    controls = [Choice("model", tr("features used"), models)]
    return Explorer("influence-species", description, [raw, centred], controls, step)
