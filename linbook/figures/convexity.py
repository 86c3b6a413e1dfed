"""The figures of Section 1.3."""

import numpy as np

import linbook as lb
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    DOT,
    GRADIENT_DESCENT,
    GREEN,
    GREY,
    GUIDE,
    INK,
    ORANGE,
    PURPLE,
    RED,
    Style,
)
from linbook.language import tr

_GRAPH: Style = {"color": BLUE, "linestyle": "-"}
_LINE: Style = {"color": ORANGE, "linestyle": "--"}
_BREACH: Style = {"color": RED, "alpha": 0.25, "linewidth": 0}


@themed
def chord_and_tangent() -> Explorer:
    """f(t) = t⁴/4 + at²/2, which is convex exactly when a ≥ 0, beside its second derivative."""
    t = np.arange(-90, 91) / 50
    ends, touch = [30, 130], 100
    graph = Panel(xlim=(-1.8, 1.8), ylim=(-0.8, 1.7), xlabel="t", title="f(t) = t⁴/4 + at²/2")
    bend = Panel(xlim=(-1.8, 1.8), ylim=(-2, 6), xlabel="t", title="f″(t) = 3t² + a")
    bend.ax.axhline(0, color=GREY, lw=0.7)

    def step(a: float) -> Readout:
        f, slope, curvature = t**4 / 4 + a * t**2 / 2, t**3 + a * t, 3 * t**2 + a
        tangent = f[touch] + slope[touch] * (t - t[touch])
        graph.ax.plot(t, f, **_GRAPH, label="f", gid="graph")
        graph.ax.plot(t[ends], f[ends], "s-.", color=GREEN, ms=4, label=tr("chord"), gid="chord")
        graph.ax.plot(t, tangent, **_LINE, label=tr("tangent"), gid="tangent")
        graph.ax.plot(t[touch], f[touch], **DOT, color=ORANGE)
        bend.ax.plot(t, curvature, **_GRAPH, label="f″", gid="curvature")
        bend.ax.fill_between(t, np.minimum(curvature, 0), **_BREACH, label="f″ < 0")
        answer = tr("yes") if a >= 0 else tr("no")
        return {tr("least f″"): number(a, 1), tr("Is f convex?"): answer}

    description = tr(
        "First panel: a curve between a chord above and a tangent below; for a well below zero it "
        "has two minima and crosses both. Second panel: its second derivative."
    )
    slider = Slider("a", "a", [k / 10 for k in range(-14, 11, 2)], 0.6)
    return Explorer("convexity-chord", description, [graph, bend], [slider], step)


@themed
def gradient_step() -> Explorer:
    """One gradient step on √(1 + t²), beneath the parabola of Lemma 1.15 with M = 1."""
    t, start = np.linspace(-1.6, 1.6, 161), 0.75
    height = np.hypot(1, start)
    slope = start / height
    parabola = np.polynomial.Polynomial([height, slope, 1 / 2])
    panel = Panel(xlim=(-1.6, 1.6), ylim=(0.9, 1.9), xlabel="t")
    ax = panel.ax
    ax.axhline(height, **GUIDE)
    ax.plot(t, np.hypot(1, t), **_GRAPH, label="f", gid="graph")
    ax.plot(t, parabola(t - start), **_LINE, label=tr("upper bound"), gid="bound")

    def step(rate: float) -> Readout:
        end = start - rate * slope
        reached, promised = np.hypot(1, end), parabola(end - start)
        ax.plot([start, end, end], [height, height, reached], **GRADIENT_DESCENT, lw=1.2)
        ax.plot(end, promised, "s", color=ORANGE, ms=5, gid="promised")
        ax.plot(end, reached, **DOT, color=PURPLE, label=tr("after the step"), gid="reached")
        ax.plot(start, height, "D", color=INK, ms=5, label=tr("start"))
        return {
            tr("f at the start"): number(height, 3),
            tr("bound"): number(promised, 3),
            tr("f after the step"): number(reached, 3),
        }

    description = tr(
        "A parabola touches the graph of f at the starting point and lies above it elsewhere. "
        "A step that lowers the parabola must lower f."
    )
    slider = Slider("rate", "γ", [k / 4 for k in range(13)], 1, handles=["reached"])
    return Explorer("convexity-step", description, [panel], [slider], step)


@themed
def subgradients() -> Explorer:
    """A line of slope s through the corner of |t|, beside all the subgradients of |t|."""
    t = np.array([-2.0, 0, 2])
    ticks = range(-2, 3)
    graph = Panel(
        xlim=(-2, 2), ylim=(-2, 2), xlabel="t", xticks=ticks, yticks=ticks,
        title=tr("A line through the corner"),
    )  # fmt: skip
    graph.ax.fill_between(t, -abs(t), abs(t), color=BLUE, alpha=0.1, lw=0)
    graph.ax.plot(t, abs(t), **_GRAPH, label="|t|")
    slopes = Panel(
        xlim=(-2, 2), ylim=(-2, 2), xlabel="t", ylabel=tr("slope"), xticks=ticks, yticks=ticks,
        title=tr("The subdifferential of |t|"),
    )  # fmt: skip
    slopes.ax.axhline(0, **GUIDE)
    slopes.ax.plot([-2, 0, 0, 2], [-1, -1, 1, 1], **_GRAPH, label=tr("subgradients"))

    def step(s: float) -> Readout:
        graph.ax.fill_between(t, abs(t), np.maximum(s * t, abs(t)), **_BREACH)
        graph.ax.plot(t, s * t, **_LINE, label=tr("line of slope s"), gid="line")
        slopes.ax.plot(0, s, **DOT, color=ORANGE, label="s", gid="now")
        return {tr("Is s a subgradient at 0?"): tr("yes") if abs(s) <= 1 else tr("no")}

    description = tr(
        "First panel: a line through the corner of |t| stays below it for slopes from −1 to 1. "
        "Second panel: the subgradients are −1 for t < 0, 1 for t > 0, and all of [−1, 1] at 0."
    )
    slider = Slider("s", "s", [k / 4 for k in range(-7, 8)], 0.5, handles=["now"])
    return Explorer("convexity-subgradients", description, [graph, slopes], [slider], step)


@themed
def penalty_and_budget() -> Explorer:
    """Proposition 1.18 for f(w) = ‖y − Xw‖² and g(w) = ‖w‖², with X = diag(1, 2), y = (2, 3)."""
    X, y = np.diag([1.0, 2.0]), np.array([2.0, 3.0])
    path = lb.ridge_path(X, y, [0, *np.geomspace(0.01, 1e4, 90)], intercept=False).coefs
    sizes, misfits = np.sum(path**2, axis=1), np.sum((y - path @ X.T) ** 2, axis=1)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.array([np.cos(angles), np.sin(angles)])

    plane = Panel(
        xlim=(-2.7, 5), ylim=(-2.7, 3.6), xlabel="w₁", ylabel="w₂", aspect="equal", height=3.4,
        title=tr("The constrained minimiser"),
    )  # fmt: skip
    plane.ax.axhline(0, **GUIDE)
    plane.ax.axvline(0, **GUIDE)
    plane.ax.plot(*path[0], "x", color=GREY)
    trade = Panel(
        xlim=(0, 7), ylim=(-0.5, 13), xlabel="g(w)", ylabel="f(w)", height=3.4,
        title=tr("The trade-off between f and g"),
    )  # fmt: skip
    trade.ax.plot(sizes, misfits, "-", color=INK, label=tr("least f for each g"), gid="frontier")

    def step(lam: float) -> Readout:
        w = lb.ridge(X, y, lam, intercept=False).coef
        size, misfit = np.sum(w**2), np.sum((y - X @ w) ** 2)
        contour = np.linalg.solve(X, y[:, None] + np.sqrt(misfit) * circle)
        plane.ax.fill(
            *np.sqrt(size) * circle, c=BLUE, alpha=0.2, lw=0, label="g ≤ g(ŵ)", gid="ball"
        )
        plane.ax.plot(*contour, "-", color=GREEN, lw=1.3, label="f = f(ŵ)", gid="contour")
        plane.ax.plot(*w, **DOT, color=INK, label="ŵ", gid="minimiser")
        budgets = np.array([0, 7])
        line = misfit - lam * (budgets - size)
        trade.ax.plot(budgets, line, **_LINE, label=tr("slope −λ"), gid="line")
        trade.ax.plot(size, misfit, **DOT, color=INK, gid="now")
        return {"g(ŵ)": number(size, 2), "f(ŵ)": number(misfit, 2)}

    description = tr(
        "First panel: a contour of f touches a disc at the penalised minimiser; the disc shrinks "
        "as λ grows. Second panel: f against g, with a tangent of slope −λ at that minimiser."
    )
    slider = Slider(
        "lam",
        "λ",
        [0, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12],
        1.5,
        handles=["minimiser", "now"],
    )
    return Explorer("convexity-budget", description, [plane, trade], [slider], step)
