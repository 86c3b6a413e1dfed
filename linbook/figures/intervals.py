"""The figures of Section 3.1."""

from math import exp, lgamma, pi, sqrt

import numpy as np

import linbook as lb
from linbook.arrays import Vector
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CURSOR,
    DOT,
    GREY,
    GUIDE,
    INK,
    ORANGE,
    POINTS,
    RED,
)
from linbook.language import tr


def _level_slider(*levels: float) -> Slider:
    return Slider("level", tr("confidence level"), levels, 0.95, text="{:.0%}".format)


def _slopes(n: int) -> tuple[Vector, Vector]:
    """The slope and its standard error in 100 samples of n points about a line of slope 1."""
    x = np.linspace(-2, 2, n)
    Y = x + np.random.default_rng(1).standard_normal((100, n))
    slopes = Y @ x / (x @ x)
    residuals = Y - Y.mean(axis=1, keepdims=True) - np.outer(slopes, x)
    return slopes, np.sqrt(np.sum(residuals**2, axis=1) / (n - 2) / (x @ x))


@themed
def hundred_intervals() -> Explorer:
    """The intervals of Corollary 3.6 in repeated samples, and those from a Gaussian quantile."""
    samples = {n: _slopes(n) for n in (6, 10, 20, 50)}
    index = np.arange(1, 101)
    panel = Panel(xlim=(-1, 102), ylim=(-1, 3), xlabel=tr("sample"), ylabel=tr("slope"), height=3.5)
    ax = panel.ax

    def step(level: float, n: int, quantile: str) -> Readout:
        slopes, errors = samples[n]
        q = lb.t_quantile((1 + level) / 2, n - 2 if quantile == "t" else np.inf)
        covers = np.abs(slopes - 1) <= q * errors
        ends = np.column_stack([slopes - q * errors, slopes + q * errors, np.full(100, np.nan)])
        ax.plot(
            np.repeat(index[covers], 3), ends[covers].ravel(), color=BLUE, lw=0.9, alpha=0.6,
            label=tr("covers"), gid="covers",
        )  # fmt: skip
        ax.plot(np.repeat(index[~covers], 3), ends[~covers].ravel(), color=RED, gid="misses")
        ax.plot(index[~covers], slopes[~covers], "x", color=RED, ms=4, label=tr("does not cover"))
        ax.axhline(1, **CURSOR, label=tr("true slope"))
        return {
            tr("intervals that cover"): str(covers.sum()),
            tr("coverage probability"): f"{1 - 2 * lb.t_tail(q, n - 2):.1%}",
        }

    controls: list[Control] = [
        _level_slider(0.5, 0.8, 0.9, 0.95),
        Slider("n", "n", samples, 10),
        Choice("quantile", tr("quantile from"), {"t": "t", "gaussian": "N(0, 1)"}),
    ]
    description = tr(
        "A hundred intervals for a slope, one for each sample. They vary in position and in "
        "length, and a few do not contain the true slope."
    )
    return Explorer("intervals-hundred", description, [panel], controls, step)


def _t_density(t: Vector, df: int) -> Vector:
    height = exp(lgamma((df + 1) / 2) - lgamma(df / 2)) / sqrt(df * pi)
    return height * (1 + t**2 / df) ** (-(df + 1) / 2)


@themed
def tail_areas() -> Explorer:
    """The two-sided p-value as an area under the density of t."""
    grid = np.linspace(-6, 6, 241)
    panel = Panel(xlim=(-6, 6), ylim=(0, 0.42), xlabel="t", ylabel=tr("density under H₀"))
    ax = panel.ax
    ax.plot(grid, np.exp(-(grid**2) / 2) / sqrt(2 * pi), "--", color=GREY, lw=1, label="N(0, 1)")

    def step(t: float, df: int) -> Readout:
        ax.plot(grid, _t_density(grid, df), color=BLUE, label=tr("t distribution"), gid="density")
        tail = np.linspace(t, 6, 80)
        for side, label in [(-1, None), (1, tr("p-value"))]:
            ax.fill_between(
                side * tail, _t_density(tail, df), color=ORANGE, alpha=0.55, lw=0, label=label
            )
        ax.axvline(t, **CURSOR, gid="cursor")
        return {
            tr("p-value"): f"{2 * lb.t_tail(t, df):.3g}",
            tr("critical value at 5%"): number(lb.t_quantile(0.975, df), 2),
        }

    controls: list[Control] = [
        Slider("t", tr("observed t"), [k / 2 for k in range(9)], 2, handles=["cursor"]),
        Slider("df", "n − d", [1, 2, 3, 5, 10, 30, 100], 5),
    ]
    description = tr(
        "The density of t, with both tails shaded beyond the observed value. With few degrees of "
        "freedom the tails are much heavier than those of the Gaussian density."
    )
    return Explorer("intervals-tails", description, [panel], controls, step)


@themed
def ellipse_and_box() -> Explorer:
    """The 95% ellipse and the two 95% intervals of Example 3.9, at any correlation."""
    t, f = lb.t_quantile(0.975, 48), lb.f_quantile(0.95, 2, 48)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.array([np.cos(angles), np.sin(angles)])
    corners = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    panel = Panel(
        xlim=(-1.8, 3.8), ylim=(-1.8, 3.8), xlabel="w₁", ylabel="w₂", aspect="equal", height=3.9
    )
    ax = panel.ax
    ax.axhline(0, **GUIDE)
    ax.axvline(0, **GUIDE)
    ax.plot(0, 0, "x", color=INK, label="w = 0")

    def step(rho: float) -> Readout:
        gram = 50 * np.array([[1, rho], [rho, 1]])
        covariance = np.linalg.inv(gram)
        error = np.sqrt(covariance[0, 0])
        ellipse = 1 + np.sqrt(2 * f) * np.linalg.cholesky(covariance) @ circle
        ax.fill(*ellipse, color=BLUE, alpha=0.15, lw=0)
        ax.plot(*ellipse, color=BLUE, lw=1.2, label=tr("confidence ellipse"), gid="ellipse")
        box = 1 + t * error * corners
        ax.plot(*box, "--", color=RED, lw=1.2, label=tr("two t intervals"), gid="box")
        ax.plot(1, 1, **DOT, color=BLUE, label="ŵ")
        return {
            tr("standard error"): number(error, 4),
            tr("p-value of each weight"): f"{2 * lb.t_tail(1 / error, 48):.3g}",
            tr("F for both"): number(gram.sum() / 2, 1),
        }

    stops = [-0.98, -0.95, -0.9, -0.8, -0.5, 0, 0.5, 0.8, 0.9, 0.95, 0.96, 0.97, 0.98, 0.99]
    description = tr(
        "A confidence ellipse for two weights, and the square made by their separate intervals. "
        "At a correlation of 0.98 the origin is inside the square and far outside the ellipse."
    )
    slider = Slider("rho", tr("correlation ρ"), stops, 0.98)
    return Explorer("intervals-ellipse", description, [panel], [slider], step)


@themed
def bands() -> Explorer:
    """The two intervals of Proposition 3.10 along a fitted line."""
    rng = np.random.default_rng(8)
    x = rng.uniform(-2, 2, 500)
    y = x + rng.standard_normal(500)
    grid = np.linspace(-5, 5, 61)
    panel = Panel(xlim=(-5, 5), ylim=(-9, 9), xlabel="x", ylabel="y", height=3.7)
    ax = panel.ax

    def step(n: int, level: float) -> Readout:
        fit, centre = lb.ols(x[:n], y[:n]), [x[:n].mean()]
        low, high = lb.prediction_interval(fit, grid, level, robust=False)
        ax.plot(grid, low, "--", color=RED, lw=1.2, label=tr("interval for a new y"), gid="low")
        ax.plot(grid, high, "--", color=RED, lw=1.2, gid="high")
        ax.plot(x[:n], y[:n], **POINTS, alpha=0.7, gid="points")
        ax.fill_between(
            grid, *lb.confidence_interval(fit, grid, level, robust=False), color=BLUE,
            alpha=0.3, lw=0, label=tr("interval for the mean"),
        )  # fmt: skip
        ax.plot(grid, fit.predict(grid), color=BLUE, lw=1.2, label="ŷ")
        ax.plot(grid, grid, ":", color=INK, lw=1.2, label=tr("true mean of y"))
        of_mean = np.ptp(lb.confidence_interval(fit, centre, level, robust=False))
        of_new = np.ptp(lb.prediction_interval(fit, centre, level, robust=False))
        return {
            tr("least width, for the mean"): number(of_mean, 2),
            tr("least width, for a new y"): number(of_new, 2),
        }

    controls: list[Control] = [
        Slider("n", "n", [8, 12, 20, 50, 100, 200, 500], 12),
        _level_slider(0.5, 0.8, 0.95),
    ]
    description = tr(
        "A fitted line with a narrow band for the mean and a wide band for a new observation. "
        "Both widen away from the data. As n grows, only the first shrinks to the line."
    )
    return Explorer("intervals-bands", description, [panel], controls, step)
