"""The figures of Section 1.4."""

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import Choice, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    GRADIENT_DESCENT,
    GREEN,
    GUIDE,
    INK,
    ORANGE,
    POINTS,
    TRUTH,
)
from linbook.language import tr

_FLOOR = 1e-12  # below every panel: a gap of 0 has no place on a logarithmic axis


@themed
def condition_and_step() -> Explorer:
    """Gradient descent on f(s, t) = (s²/κ + t²)/2, beside the bounds for the step 1/L = 1."""
    start, k = np.array([-4.0, 1.0]), np.arange(61)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.array([np.cos(angles), np.sin(angles)])

    plane = Panel(
        xlim=(-4.6, 2.6), ylim=(-2.5, 2.5), aspect="equal", height=3.3,
        xlabel=tr("first coordinate"), ylabel=tr("second coordinate"),
        title=tr("The first 60 iterates"),
    )  # fmt: skip
    gaps = Panel(
        xlim=(0, 60), ylim=(1e-6, 100), yscale="log", xlabel=tr("steps taken, k"),
        ylabel="f(wₖ) − f*", height=3.3, title=tr("The gap, and the bounds for γ = 1/L"),
    )  # fmt: skip
    convex_bound = start @ start / (2 * k[1:])
    gaps.ax.plot(k[1:], convex_bound, "--", color=ORANGE, label=tr("Theorem 1.20"), gid="convex")

    def step(kappa: float, rate: float) -> Readout:
        eigenvalues = np.array([1 / kappa, 1])
        factors = 1 - rate * eigenvalues
        path = start * factors ** k[:, None]
        gap = path**2 @ eigenvalues / 2
        for radius in (0.25, 0.5, 1, 1.5, 2):
            plane.ax.plot(*radius * circle / np.sqrt(eigenvalues)[:, None], **GUIDE)
        plane.ax.plot(*path.T, **GRADIENT_DESCENT, lw=0.9, marker=".", ms=4, label="wₖ", gid="path")
        plane.ax.plot(*start, "D", color=INK, ms=5, label="w₀")
        plane.ax.plot(0, 0, **TRUTH, label="w*")
        bound = np.maximum(gap[0] * (1 - 1 / kappa) ** k, _FLOOR)
        gaps.ax.plot(k, bound, ":", color=GREEN, label=tr("Theorem 1.21"), gid="strongly-convex")
        gaps.ax.plot(k, np.maximum(gap, _FLOOR), **GRADIENT_DESCENT, label=tr("gap"), gid="gap")
        factor = np.max(np.abs(factors))
        steps = np.ceil(np.log(1e-3) / np.log(max(factor, _FLOOR))) if factor < 1 else None
        return {
            tr("contraction factor ρ"): number(factor, 3),
            tr("steps until ρᵏ ≤ 0.001"): "∞" if steps is None else number(steps),
            "2/(L + μ)": number(2 / eigenvalues.sum(), 2),
        }

    description = tr(
        "First panel: the iterates of gradient descent on elliptical contours, which lengthen as "
        "κ grows; long steps zigzag. Second panel: the gap on a logarithmic axis, with two bounds."
    )
    controls = [
        Slider("kappa", "κ", [1, 3, 9, 19, 99], 9),
        Slider("rate", "γ", [0.25, 0.5, 1, 1.5, 1.8, 1.9, 1.98, 2, 2.05], 1),
    ]
    return Explorer("descent-condition", description, [plane, gaps], controls, step)


def _expected_gaps(squared_distance: float, rates: Vector, variance: float) -> Matrix:
    """The expected gaps of wₖ and of the averaged iterate in Example 1.27a, for k = 1, 2, ….

    With e = wₖ − w* and S the sum of γⱼ(wⱼ − w*) over j < k, this follows E‖e‖², E Sᵀe and E‖S‖².
    """
    error, cross, total = squared_distance, 0.0, 0.0
    moments = []
    for rate in rates:
        total += 2 * rate * cross + rate**2 * error
        cross = (1 - rate) * (cross + rate * error)
        error = (1 - rate) ** 2 * error + rate**2 * variance
        moments.append((error, total))
    errors, totals = np.transpose(moments)
    return np.array([errors, totals / np.cumsum(rates) ** 2]) / 2


@themed
def batch_and_schedule() -> Explorer:
    """Stochastic gradient descent towards the mean of 100 points in the plane (Example 1.27a)."""
    rng = np.random.default_rng(0)
    points = rng.normal(size=(100, 2))
    points = (points - points.mean(axis=0)) / points.std(axis=0)  # so that w* = 0 and s² = 2
    start, k = np.array([-3.0, 2.0]), np.arange(1, 501)
    draws = rng.integers(len(points), size=(len(k), 64))
    powers = {"constant": 0, "root": 0.5, "square": 2}

    plane = Panel(
        xlim=(-3.6, 3), ylim=(-2.6, 2.6), aspect="equal", height=3.3,
        xlabel=tr("first coordinate"), ylabel=tr("second coordinate"),
        title=tr("One run of 500 steps"),
    )  # fmt: skip
    plane.ax.plot(*points.T, **POINTS, alpha=0.35, label="yᵢ", gid="points")
    gaps = Panel(
        xlim=(1, 500), ylim=(1e-5, 10), xscale="log", yscale="log", xlabel=tr("steps taken, k"),
        ylabel="f − f*", height=3.3, title=tr("The gap and its expectation"),
    )  # fmt: skip

    def step(batch: int, rate: float, schedule: str) -> Readout:
        rates = rate / k ** powers[schedule]
        iterates = [start]
        for gamma, target in zip(rates, points[draws[:, :batch]].mean(axis=1), strict=True):
            iterates.append(iterates[-1] - gamma * (iterates[-1] - target))
        path = np.array(iterates)
        last, averaged = _expected_gaps(float(start @ start), rates, 2 / batch)
        plane.ax.plot(*path.T, **GRADIENT_DESCENT, lw=0.7, label="wₖ", gid="path")
        plane.ax.plot(*start, "D", color=INK, ms=5, label="w₀")
        plane.ax.plot(0, 0, **TRUTH, label="w*")
        gap = np.sum(path[1:] ** 2, axis=1) / 2
        gaps.ax.plot(k, gap, **GRADIENT_DESCENT, lw=0.6, label=tr("wₖ, this run"), gid="gap")
        gaps.ax.plot(k, last, "--", color=INK, label=tr("wₖ, expected"), gid="expected")
        gaps.ax.plot(k, averaged, ":", color=BLUE, label=tr("average, expected"), gid="averaged")
        return {
            tr("expected gap of the last iterate"): number(last[-1], 4),
            tr("expected gap of the averaged iterate"): number(averaged[-1], 4),
        }

    description = tr(
        "First panel: a random path towards the mean of a cloud of points. Second panel: its gap, "
        "which levels off with a constant step and keeps falling with a slowly decreasing one."
    )
    schedules = {"constant": "γ₀", "root": "γ₀/√(k + 1)", "square": "γ₀/(k + 1)²"}
    controls: list[Slider | Choice] = [
        Slider("batch", tr("batch size m"), [1, 4, 16, 64], 1),
        Slider("rate", "γ₀", [0.05, 0.2, 0.5], 0.2),
        Choice("schedule", tr("schedule γₖ"), schedules),
    ]
    return Explorer("descent-stochastic", description, [plane, gaps], controls, step)
