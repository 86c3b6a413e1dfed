"""The figures of Section 3.5."""

import math

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook import datasets
from linbook.arrays import Matrix, Vector
from linbook.data.inputs import read_features
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CURSOR,
    DOT,
    GREY,
    GUIDE,
    HELD_OUT,
    INK,
    LASSO,
    LEAST_SQUARES,
    POINTS,
    RED,
    RIDGE,
    TRUTH,
)
from linbook.language import tr

TRUE_LINE, NOISE = np.array([-0.6, 1.0]), 0.5
_Z = 1.959963984540054  # the 0.975 quantile of the standard Gaussian
_normal_cdf = np.vectorize(lambda t: math.erfc(-t / math.sqrt(2)) / 2)


def _prior_widths(*taus: float) -> Choice:
    return Choice("tau", "τ", {str(tau): number(tau) for tau in taus}, "1")


@themed
def arriving_observations() -> Explorer:
    """The posterior of a line's two weights, and lines drawn from it, as the sample grows."""
    rng = np.random.default_rng(5)
    t = np.append([1.2, -0.8], rng.uniform(-2, 2, 48))
    X = np.column_stack([np.ones(50), t])
    y = X @ TRUE_LINE + NOISE * rng.standard_normal(50)
    standard = rng.standard_normal((2, 12))
    grid = np.linspace(-2.2, 2.2, 45)
    rows = np.column_stack([np.ones(45), grid])
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angles), np.sin(angles)])

    plane = Panel(
        xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), xlabel=tr("w₁ (intercept)"), ylabel=tr("w₂ (slope)"),
        title=tr("The posterior"), aspect="equal", height=3.5,
    )  # fmt: skip
    plane.ax.axhline(0, **GUIDE)
    plane.ax.axvline(0, **GUIDE)
    lines = Panel(
        xlim=(-2.2, 2.2), ylim=(-6.2, 6.2), xlabel="t", ylabel="y", height=3.5,
        title=tr("Twelve lines drawn from it"),
    )  # fmt: skip

    def step(n: int, tau: str) -> Readout:
        A = X[:n].T @ X[:n] + (NOISE / float(tau)) ** 2 * np.eye(2)
        mean, covariance = np.linalg.solve(A, X[:n].T @ y[:n]), NOISE**2 * np.linalg.inv(A)
        root = np.linalg.cholesky(covariance)
        draws, outline = (mean[:, None] + root @ points for points in (standard, circle))
        plane.ax.fill(*outline, color=BLUE, alpha=0.15, lw=0, label=tr("95% region"), gid="region")
        plane.ax.plot(*draws, "o", color=BLUE, ms=3, mew=0, label=tr("draws"), gid="draws")
        plane.ax.plot(*TRUE_LINE, **TRUTH, label="w*")

        centre, variance = rows @ mean, np.sum((rows @ root) ** 2, axis=1)
        half, wide = _Z * np.sqrt(variance), _Z * np.sqrt(variance + NOISE**2)
        lines.ax.fill_between(
            grid, centre - half, centre + half, color=BLUE, alpha=0.15, lw=0,
            label=tr("credible band"), gid="credible",
        )  # fmt: skip
        lines.ax.plot(grid, centre + wide, ":", color=BLUE, label=tr("predictive band"), gid="top")
        lines.ax.plot(grid, centre - wide, ":", color=BLUE)
        lines.ax.plot(grid[[0, -1]], rows[[0, -1]] @ draws, **RIDGE, linewidth=0.6, alpha=0.6)
        lines.ax.plot(t[:n], y[:n], "o", color=INK, ms=3.5, mew=0, gid="seen")
        return {
            tr("posterior mean of the slope"): number(mean[1], 2),
            tr("its standard deviation"): number(np.sqrt(covariance[1, 1]), 2),
        }

    controls: list[Control] = [
        Slider("n", "n", [*range(11), 15, 20, 30, 40, 50], 2, play=True),
        _prior_widths(0.2, 1),
    ]
    description = tr(
        "First panel: the posterior of intercept and slope, a disc that shrinks to a small ellipse "
        "near the true weights as observations arrive. Second panel: lines drawn from the "
        "posterior, which gather around the observations."
    )
    return Explorer("priors-posterior", description, [plane, lines], controls, step)


@themed
def coverage() -> Explorer:
    """Credible intervals for w₁ − w₂ on the design of Example 2.3, at fixed true weights."""
    X, x = lb.correlated_design(50, 0.98), np.array([1.0, -1.0])
    noise = np.random.default_rng(0).standard_normal((40, 50))
    samples, grid = np.arange(1, 41), np.linspace(0, 6, 61)
    truth = "w₁* − w₂*"
    intervals = Panel(
        xlim=(0, 41), ylim=(-6.5, 12), xlabel=tr("number of the sample"), ylabel="w₁ − w₂",
        title=tr("95% credible intervals"), height=3.2,
    )  # fmt: skip
    curve = Panel(
        xlim=(0, 6), ylim=(0, 1.03), xlabel=truth, ylabel=tr("probability of covering"),
        title=tr("Coverage at fixed true weights"), height=3.2,
    )  # fmt: skip
    curve.ax.axhline(0.95, **LEAST_SQUARES, linewidth=1, label="0.95")

    def step(difference: float, tau: str) -> Readout:
        lam = float(tau) ** -2
        g = np.linalg.solve(X.T @ X + lam * np.eye(2), x)
        half, spread = _Z * np.sqrt(x @ g), np.linalg.norm(X @ g)

        def covers(difference: ArrayLike) -> Vector:
            bias = -lam * (g @ x) / 2 * np.asarray(difference)
            upper, lower = (half - bias) / spread, (-half - bias) / spread
            return np.asarray(_normal_cdf(upper) - _normal_cdf(lower))

        centres = (X @ x * difference / 2 + noise) @ X @ g
        hit = np.abs(centres - difference) <= half
        for kept, colour, width, label, gid in [
            (hit, BLUE, 1.0, tr("covers the truth"), "hits"),
            (~hit, RED, 2.4, tr("misses it"), "misses"),
        ]:
            low, high = centres[kept] - half, centres[kept] + half
            intervals.ax.vlines(samples[kept], low, high, colour, lw=width, label=label, gid=gid)
        intervals.ax.axhline(difference, **CURSOR, label=truth)
        curve.ax.axvspan(
            0, min(6, _Z * math.sqrt(2) * float(tau)), color=GREY, alpha=0.15, lw=0,
            label=tr("95% of the prior"),
        )  # fmt: skip
        curve.ax.plot(grid, covers(grid), **RIDGE, gid="coverage")
        curve.ax.plot(difference, covers(difference), **DOT, color=BLUE, clip_on=False, gid="now")
        return {
            tr("probability of covering"): number(float(covers(difference)), 3),
            tr("intervals that cover"): f"{hit.sum()} / 40",
        }

    controls: list[Control] = [
        Slider("difference", truth, np.linspace(0, 6, 13).tolist(), 3, handles=["now"]),
        _prior_widths(0.5, 1, 5),
    ]
    description = tr(
        "First panel: credible intervals from 40 samples, which fall short of the true value "
        "when it is large. Second panel: their coverage, above 0.95 for a true value near zero "
        "and falling towards zero far from it."
    )
    return Explorer("priors-coverage", description, [intervals, curve], controls, step)


@themed
def evidence(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Log evidence, at the best noise variance, and leave-one-out error, with an intercept."""
    stops = log_stops(1, 10_000, (1, 1.5, 2, 3, 5, 7))
    path, features = lb.ridge_path(X, y, stops), read_features(X)[0]
    residuals = np.asarray(y, float) - (features @ path.coefs.T + path.intercepts).T
    m = len(features) - 1
    variance = (np.sum(residuals**2, axis=1) + path.lams * np.sum(path.coefs**2, axis=1)) / m
    singular = np.linalg.svd(features - features.mean(axis=0), compute_uv=False)
    complexity = np.log1p(singular**2 / path.lams[:, None]).sum(axis=1)
    logs = -(m * np.log(2 * np.pi * variance) + m + complexity) / 2

    def panel(values: Vector, title: str) -> Panel:
        margin = 0.08 * np.ptp(values)
        return Panel(
            xlim=(stops[0] / 1.3, stops[-1] * 1.3), xscale="log", xlabel="λ", title=title,
            ylim=(values.min() - margin, values.max() + margin), height=2.7,
        )  # fmt: skip

    first, second = (
        panel(logs, tr("Log evidence")),
        panel(path.loo_error, tr("Leave-one-out error")),
    )
    first.ax.plot(stops, logs, **RIDGE, gid="evidence")
    second.ax.plot(stops, path.loo_error, **HELD_OUT, gid="held-out")

    def step(lam: float) -> Readout:
        k = stops.index(lam)
        for shown, values in [(first, logs), (second, path.loo_error)]:
            shown.ax.axvline(lam, **CURSOR, gid="cursor")
            shown.ax.plot(lam, values[k], **DOT, color=INK)
        return {
            tr("log evidence"): number(logs[k], 1),
            tr("leave-one-out"): number(path.loo_error[k], 0),
        }

    description = tr(
        "First panel: the log evidence against λ, with one peak. Second panel: the leave-one-out "
        "error, with a flat minimum near that peak."
    )
    slider = Slider("lam", "λ", stops, stops[logs.argmax()], handles=["cursor"])
    return Explorer("priors-evidence", description, [first, second], [slider], step)


@themed
def laplace_posterior() -> Explorer:
    """Mode and mean of one weight under a Laplace prior, given y = w + noise, at λ = 1."""
    w, ys = np.linspace(-8, 12, 2001), np.linspace(0, 3, 16).round(1)
    densities = np.exp(-((ys[:, None] - w) ** 2) / 2 - np.abs(w))
    densities /= 0.01 * densities.sum(axis=1, keepdims=True)
    means, modes = 0.01 * densities @ w, np.maximum(ys - 1, 0)
    shown = slice(500, 1301, 5)
    panel = Panel(xlim=(-3, 5), ylim=(0, 0.82), xlabel="w", ylabel=tr("probability density"))
    panel.ax.plot(w[shown], np.exp(-np.abs(w[shown])) / 2, ":", color=GREY, label=tr("prior"))

    def step(y: float) -> Readout:
        k = ys.tolist().index(y)
        panel.ax.plot(w[shown], densities[k, shown], color=INK, label=tr("posterior"))
        panel.ax.axvline(modes[k], **LASSO, label=tr("posterior mode"), gid="mode")
        panel.ax.axvline(means[k], **RIDGE, label=tr("posterior mean"), gid="mean")
        return {
            tr("posterior mode"): number(modes[k], 2),
            tr("posterior mean"): number(means[k], 2),
        }

    description = tr(
        "The posterior density under a Laplace prior has a corner at zero. Its mode stays there "
        "until y passes 1, while its mean moves as soon as y does."
    )
    return Explorer(
        "priors-laplace", description, [panel], [Slider("y", "y", ys.tolist(), 0.8)], step
    )


def _gaussian_kernel(s: Vector, t: Vector, bandwidth: float) -> Matrix:
    return np.exp(-((s[:, None] - t) ** 2) / (2 * bandwidth**2))


@themed
def kernel_fit() -> Explorer:
    """Kernel ridge regression of the penguins' bill depth on their flipper length."""
    flipper, depth = datasets.penguins("flipper_length_mm", "bill_depth_mm").X.T
    centred, grid = depth - depth.mean(), np.linspace(160, 245, 341)
    # Birds of equal flipper length share a row of K, so 55 equations do the work of 342.
    lengths, group, counts = np.unique(flipper, return_inverse=True, return_counts=True)
    means = np.bincount(group, centred) / counts
    panel = Panel(
        xlim=(160, 245), ylim=(11, 23), xlabel=tr("length of the flipper (mm)"),
        ylabel=tr("bill depth (mm)"), height=3.3,
    )  # fmt: skip
    panel.ax.plot(flipper, depth, **POINTS, alpha=0.5)
    line = lb.ols(flipper, depth).predict(grid[[0, -1]])
    panel.ax.plot(grid[[0, -1]], line, **LEAST_SQUARES, label=tr("least squares"))

    def step(bandwidth: float, lam: float) -> Readout:
        K = _gaussian_kernel(lengths, lengths, bandwidth)
        inverse = np.linalg.inv(K + np.diag(lam / counts))
        a = inverse @ means
        leverage = (np.sum(K * inverse, axis=1) / counts)[group]
        residuals = centred - (K @ a)[group]
        fit = depth.mean() + _gaussian_kernel(grid, lengths, bandwidth) @ a
        panel.ax.plot(grid, fit, **RIDGE, label=tr("kernel ridge"), gid="fit")
        return {
            tr("degrees of freedom"): number(leverage.sum(), 1),
            tr("leave-one-out"): number(np.mean((residuals / (1 - leverage)) ** 2), 2),
        }

    controls: list[Control] = [
        Slider("bandwidth", tr("bandwidth h (mm)"), [0.5, 1, 2, 5, 10, 20, 50, 200], 10),
        Slider("lam", "λ", log_stops(0.01, 1000, (1,)), 1),
    ]
    description = tr(
        "Bill depth against flipper length, with a kernel ridge fit. It is jagged for a small "
        "bandwidth, follows the step between two groups of birds for a moderate one, and is "
        "nearly straight for a large one."
    )
    return Explorer("priors-kernel", description, [panel], controls, step)
