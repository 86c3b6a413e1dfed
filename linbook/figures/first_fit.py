"""The figures of the opening page, A first fit."""

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    DOT,
    GRADIENT_DESCENT,
    GREY,
    GUIDE,
    INK,
    LEAST_SQUARES,
    ORANGE,
    PURPLE,
    RIDGE,
    RULE,
    TRUTH,
    Style,
)
from linbook.language import tr

HOURS, MARKS = np.arange(1.0, 6.0), np.array([2.0, 4, 5, 4, 5])
HELD_OUT = 6, 6
EXAM_HOURS, PASSED = np.arange(1.0, 9.0), np.array([0, 0, 0, 1, 0, 1, 1, 1])
RATE, STEPS = 0.3, 3000
_STUDENTS: Style = DOT | {"color": INK}
_SIXTH: Style = DOT | {"color": PURPLE, "marker": "D"}


def _square_panel() -> Panel:
    return Panel(
        xlim=(-1.2, 9), ylim=(-0.5, 9.8), xlabel=tr("hours of study"), ylabel=tr("mark"),
        aspect="equal", height=3.6,
    )  # fmt: skip


def _draw_squares(panel: Panel, x: np.ndarray, y: np.ndarray, b: float, w: float) -> Readout:
    residuals = y - (b + w * x)
    for across, up, residual in zip(x, y, residuals, strict=True):
        far, foot = across - residual * (1 if w >= 0 else -1), up - residual  # away from the line
        corners = [across, far, far, across], [up, up, foot, foot]
        panel.ax.fill(*corners, color=ORANGE, alpha=0.3, linewidth=0.6)
    return {tr("sum of squares S"): number(residuals @ residuals, 2)}


@themed
def line() -> Explorer:
    panel = _square_panel()

    def step(b: float, w: float) -> Readout:
        readout = _draw_squares(panel, HOURS, MARKS, b, w)
        panel.ax.plot([0, 6], [b, b + 6 * w], color=BLUE, gid="line")
        panel.ax.plot(HOURS, MARKS, **_STUDENTS)
        panel.ax.plot(6, b + 6 * w, **DOT, color=BLUE, gid="end")
        return readout

    sliders = [
        Slider("b", tr("intercept b"), np.arange(5, 18) / 5, 3, handles=["line"]),
        Slider("w", tr("slope w"), np.arange(11) / 10, 0, handles=["end"]),
    ]
    description = tr(
        "Five points and a line, with a square on each residual. "
        "The total area is least at intercept 2.2 and slope 0.6."
    )
    return Explorer("first-fit-line", description, [panel], sliders, step)


@themed
def point() -> Explorer:
    panel, ends = _square_panel(), np.array([-1.2, 9])
    panel.ax.plot(
        ends, lb.ols(HOURS, MARKS).predict(ends), **LEAST_SQUARES, label=tr("before the move")
    )

    def step(x: float, y: float) -> Readout:
        hours, marks = np.append(HOURS[:4], x), np.append(MARKS[:4], y)
        fit = lb.ols(hours, marks)
        b, w = fit.intercept, fit.coef[0]
        readout = _draw_squares(panel, hours, marks, b, w)
        panel.ax.plot(ends, b + w * ends, color=BLUE, label=tr("least squares"), gid="line")
        panel.ax.plot(hours[:4], marks[:4], **_STUDENTS)
        panel.ax.plot(x, y, **_STUDENTS, gid="point")
        return {tr("intercept b"): number(b, 2), tr("slope w"): number(w, 2), **readout}

    sliders = [
        Slider("x", tr("hours of study"), np.arange(2, 17) / 2, 5, handles=["point"]),
        Slider("y", tr("mark"), range(10), 5, handles=["point"]),
    ]
    description = tr(
        "The least squares line follows one movable point. "
        "It turns most when that point is far to the side of the others."
    )
    return Explorer("first-fit-point", description, [panel], sliders, step)


def _powers(hours: ArrayLike) -> np.ndarray:
    return np.asarray(np.power.outer(np.subtract(hours, 3.0), [1, 2, 3, 4]))


@themed
def curve() -> Explorer:
    panel = Panel(
        xlim=(0.5, 6.5), ylim=(0, 20), yticks=range(0, 21, 5),
        xlabel=tr("hours of study"), ylabel=tr("mark"),
    )  # fmt: skip
    grid, (x, y) = np.linspace(0.5, 6, 56), HELD_OUT

    def step(lam: float) -> Readout:
        fit = lb.ridge(_powers(HOURS), MARKS, lam) if lam else lb.ols(_powers(HOURS), MARKS)
        residuals, (predicted,) = MARKS - fit.predict(_powers(HOURS)), fit.predict(_powers([x]))
        panel.ax.plot(grid, fit.predict(_powers(grid)), **RIDGE, gid="curve")
        panel.ax.plot([x, x], [y, predicted], color=PURPLE, linestyle=":")
        panel.ax.plot(HOURS, MARKS, **_STUDENTS, label=tr("used in the fit"))
        panel.ax.plot(x, y, **_SIXTH, label=tr("held-out point"))
        panel.ax.plot(x, predicted, **DOT, color=BLUE, gid="prediction")
        return {
            tr("sum of squares S"): number(residuals @ residuals, 2),
            tr("prediction for 6 hours"): number(predicted, 1),
        }

    stops = [0, *log_stops(0.01, 10_000, (1, 2, 3, 5))]
    slider = Slider("lam", "λ", stops, handles=["prediction"])
    description = tr(
        "A curve passes through five points and far above a sixth. "
        "As λ grows it comes close to the sixth, and at last becomes flat."
    )
    return Explorer("first-fit-curve", description, [panel], [slider], step)


def _exam_panel() -> Panel:
    panel = Panel(
        xlim=(0, 9), ylim=(-0.3, 1.3), yticks=[0, 0.5, 1],
        xlabel=tr("hours of study"), ylabel=tr("probability of passing"),
    )  # fmt: skip
    for level in 0, 0.5, 1:
        panel.ax.axhline(level, **GUIDE)
    return panel


@themed
def pass_or_fail() -> Explorer:
    panel, grid = _exam_panel(), np.linspace(0, 9, 46)
    fit = lb.logistic(EXAM_HOURS, PASSED)
    b, w = fit.intercept, fit.coef[0]
    panel.ax.axvspan(-b / w, 9, color=BLUE, alpha=0.1, linewidth=0, label=tr("predict a pass"))
    straight = lb.ols(EXAM_HOURS, PASSED).predict(grid)
    panel.ax.plot(grid, straight, **LEAST_SQUARES, label=tr("least squares"))
    panel.ax.plot(grid, lb.sigmoid(b + w * grid), color=BLUE, label=tr("sigmoid curve"))
    panel.ax.plot(EXAM_HOURS, PASSED, **_STUDENTS)
    description = tr(
        "Eight results, each 0 or 1. A straight line runs below 0 and above 1; "
        "an S-shaped curve stays between them, and crosses one half at 4.5 hours."
    )
    return Explorer("first-fit-sigmoid", description, [panel])


def _log_loss(b: ArrayLike, w: ArrayLike) -> np.ndarray:
    scores = np.expand_dims(b, -1) + np.multiply.outer(w, EXAM_HOURS)
    return np.asarray(np.mean(np.logaddexp(0, scores) - PASSED * scores, axis=-1))


@themed
def descent() -> Explorer:
    X, path = np.c_[np.ones(8), EXAM_HOURS], np.zeros((STEPS + 1, 2))
    for k in range(STEPS):
        path[k + 1] = path[k] + RATE * X.T @ (PASSED - lb.sigmoid(X @ path[k])) / 8
    exam, grid, best = _exam_panel(), np.linspace(0, 9, 46), lb.logistic(EXAM_HOURS, PASSED)
    plane = Panel(xlim=(-8, 1), ylim=(-0.3, 1.9), xlabel="b", ylabel="w")
    mesh = np.meshgrid(np.linspace(-8, 1, 70), np.linspace(-0.3, 1.9, 70))
    levels = [0.32, 0.35, 0.4, 0.5, 0.7, 1, 1.5, 2.2]
    plane.ax.contour(*mesh, _log_loss(*mesh), levels, colors=GREY, linewidths=0.5)
    plane.ax.plot(best.intercept, best.coef[0], **TRUTH, label=tr("least loss"))

    def step(k: int) -> Readout:
        b, w = path[k]
        exam.ax.vlines(EXAM_HOURS, PASSED, lb.sigmoid(b + w * EXAM_HOURS), color=RULE)
        exam.ax.plot(grid, lb.sigmoid(b + w * grid), color=BLUE, gid="curve")
        exam.ax.plot(EXAM_HOURS, PASSED, **_STUDENTS)
        plane.ax.plot(*path[: k + 1].T, **GRADIENT_DESCENT, label=tr("gradient descent"))
        plane.ax.plot(b, w, **DOT, color=PURPLE, gid="now")
        return {
            "b": number(b, 2),
            "w": number(w, 2),
            tr("log loss"): number(float(_log_loss(b, w)), 3),
        }

    stops = [0, 1, 2, 3, *(round(k) for k in log_stops(5, STEPS, (1, 1.5, 2, 3, 4, 5, 7)))]
    slider = Slider("k", tr("steps taken"), stops, play=True, handles=["now"])
    description = tr(
        "First panel: a flat curve steepens into an S that fits the passes and failures. "
        "Second panel: b and w move along a narrow valley of the loss to its lowest point."
    )
    return Explorer("first-fit-descent", description, [exam, plane], [slider], step)
