"""The figures of Section 2.4, except those on separated data."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.figures.logistic_plane import draw_classes, draw_probabilities, level_line
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CLASSES,
    CURSOR,
    DOT,
    GRADIENT_DESCENT,
    GREY,
    GUIDE,
    INK,
    LEAST_SQUARES,
    NEWTON,
    ORANGE,
    Style,
)
from linbook.language import tr

EPOCHS = 24
LEARNING_RATES = ("0.3", "2", "15")


@themed
def curve(radius: ArrayLike, malignant: ArrayLike) -> Explorer:
    """A logistic curve of adjustable slope through the breast cancer data, and its loss."""
    x, y = np.asarray(radius, dtype=float), np.asarray(malignant)
    fit, grid = lb.logistic(x, y), np.linspace(5, 30, 201)
    midpoint = -fit.intercept / fit.coef[0]
    slopes = [k / 10 for k in range(31)]
    losses = [lb.logistic_loss([w], x - midpoint, y) for w in slopes]

    data = Panel(
        xlim=(5, 30), ylim=(-0.3, 1.3), yticks=[0, 0.5, 1], xlabel=tr("radius x"),
        ylabel=tr("label y, probability p"), height=3.2,
    )  # fmt: skip
    for k, label in enumerate([tr("benign"), tr("malignant")]):
        data.ax.axhline(k, **GUIDE)
        style: Style = CLASSES[k] | {"markersize": 4, "mew": 0, "alpha": 0.4}
        data.ax.plot(x[y == k], y[y == k], **style, label=label)
    line = lb.ols(x, y).predict(grid)
    data.ax.plot(grid, line, **LEAST_SQUARES, linewidth=1.2, label=tr("least squares"))
    loss = Panel(
        xlim=(-0.08, 3.08), ylim=(0.25, 0.72), xlabel=tr("slope w"), ylabel=tr("loss L"), height=3.2
    )
    loss.ax.plot(slopes, losses, "-", color=GREY)

    def step(w: float) -> Readout:
        p, now = lb.sigmoid(w * (grid - midpoint)), losses[slopes.index(w)]
        data.ax.plot(grid, p, "-", color=INK, label=tr("logistic curve"), gid="curve")
        loss.ax.plot(w, now, **DOT, color=INK, gid="now")
        return {tr("loss L"): number(now, 3)}

    description = tr(
        "First panel: labels 0 and 1 against the radius. The least squares line leaves the range "
        "from 0 to 1; an S-shaped curve stays inside. Second panel: the loss against the slope "
        "of that curve, least at a moderate slope."
    )
    slider = Slider("w", tr("slope w"), slopes, fit.coef[0], handles=["now"])
    return Explorer("logistic-curve", description, [data, loss], [slider], step)


@themed
def expected_loss() -> Explorer:
    """The expected loss of Proposition 2.15, against the score and against the probability."""
    t = np.r_[-64, -10, -8, np.linspace(-7, 7, 141), 8, 10, 64]  # every curve leaves the panel
    p, if_zero, if_one = lb.sigmoid(t), np.logaddexp(0, t), np.logaddexp(0, -t)
    by_score = Panel(xlim=(-4, 4), ylim=(0, 3), xlabel=tr("score t"), ylabel=tr("loss"))
    by_probability = Panel(
        xlim=(0, 1), ylim=(0, 3), xlabel=tr("probability σ(t)"), ylabel=tr("loss")
    )
    for panel, x in [(by_score, t), (by_probability, p)]:
        panel.ax.plot(x, if_zero, "--", color=BLUE, linewidth=1.2, label="ℓ(0, t)")
        panel.ax.plot(x, if_one, ":", color=ORANGE, label="ℓ(1, t)")

    def step(eta: float) -> Readout:
        expected = eta * if_one + (1 - eta) * if_zero
        best = np.log(eta / (1 - eta))
        least = np.logaddexp(0, best) - eta * best
        for panel, x, at, gid in [(by_score, t, best, "t"), (by_probability, p, eta, "p")]:
            panel.ax.plot(x, expected, "-", color=INK, label=tr("expected"), gid=f"loss-{gid}")
            panel.ax.plot([at, at], [0, least], "-", **CURSOR)
            panel.ax.plot(at, least, **DOT, color=INK, gid=f"best-{gid}")
        return {
            tr("best score t"): number(best, 2),
            "σ(t)": number(lb.sigmoid(best), 2),
            tr("least expected loss"): number(least, 3),
        }

    description = tr(
        "The losses for the labels 0 and 1 and their weighted mean, first against the score and "
        "then against the probability. The mean is least where the probability equals η."
    )
    slider = Slider("eta", "η", [k / 20 for k in range(1, 20)], 0.8, handles=["best-t", "best-p"])
    panels = [by_score, by_probability]
    return Explorer("logistic-expected-loss", description, panels, [slider], step)


@themed
def descent(X: Matrix, y: Vector, start: ArrayLike) -> Explorer:
    """Gradient descent beside Newton's method. X holds two features and then a column of ones."""
    loss = partial(lb.logistic_loss, X=X, y=y)
    gradient = partial(lb.logistic_gradient, X=X, y=y)
    hessian = partial(lb.logistic_hessian, X=X, y=y)
    newton = lb.newton(loss, gradient, hessian, start, steps=EPOCHS, tolerance=0)
    walk = partial(lb.gradient_descent, loss, gradient, start, steps=EPOCHS, tolerance=0)
    walks = {rate: walk(learning_rate=float(rate)) for rate in LEARNING_RATES}
    plane = Panel(
        xlim=(-4, 4), ylim=(-3, 3), xlabel="x₁", ylabel="x₂", aspect="equal", height=3.3,
        title=tr("Boundaries; arrows point to class 1"),
    )  # fmt: skip
    draw_classes(plane, X[:, :2], y, (tr("class 0"), tr("class 1")))
    history = Panel(
        xlim=(-0.6, EPOCHS + 0.6), ylim=(0.3, 1.05 * max(w.values.max() for w in walks.values())),
        xlabel=tr("epoch"), ylabel=tr("loss L"), title=tr("The loss so far"), height=3.3,
    )  # fmt: skip
    history.ax.axhline(lb.logistic(X, y, intercept=False).loss, **GUIDE, label=tr("minimum"))

    def step(rate: str, epoch: int) -> Readout:
        methods = [
            (walks[rate], GRADIENT_DESCENT, tr("gradient descent"), "descent"),
            (newton, NEWTON, tr("Newton"), "newton"),
        ]
        for run, style, label, gid in methods:
            w = run.points[epoch]
            boundary = level_line(plane, w[:2], w[2])
            plane.ax.plot(*boundary, **style, gid=f"{gid}-boundary")
            tail, normal = boundary @ [0.25, 0.75], w[:2] / np.linalg.norm(w[:2])
            plane.ax.arrow(*tail, *(0.4 * normal), width=0.04, head_width=0.2, head_length=0.22,
                           color=style["color"], linewidth=0)  # fmt: skip
            history.ax.plot(run.values[: epoch + 1], **style, label=label, gid=f"{gid}-loss")
            history.ax.plot(epoch, run.values[epoch], **DOT, color=style["color"], gid=gid)
        return {
            tr("loss of gradient descent"): number(walks[rate].values[epoch], 4),
            tr("loss of Newton's method"): number(newton.values[epoch], 4),
        }

    description = tr(
        "First panel: two overlapping classes, with the boundaries of gradient descent and of "
        "Newton's method. Second panel: their losses by epoch. Newton's method converges in a few "
        "steps; gradient descent is slow, fast or oscillates, according to its learning rate."
    )
    controls: list[Control] = [
        Choice("rate", tr("learning rate γ"), {rate: rate for rate in LEARNING_RATES}),
        Slider("epoch", tr("epoch"), range(EPOCHS + 1), 6, play=True, handles=["descent"]),
    ]
    return Explorer("logistic-descent", description, [plane, history], controls, step)


@themed
def diagnosis(radius_and_texture: ArrayLike, malignant: ArrayLike) -> Explorer:
    """The unpenalised fit to two features of the breast cancer data."""
    X, y = np.asarray(radius_and_texture, dtype=float), np.asarray(malignant)
    fit = lb.logistic(X, y)
    plane = Panel(xlim=(5, 30), ylim=(8, 41), xlabel=tr("radius"), ylabel=tr("texture"), height=3.7)
    draw_probabilities(plane, fit.coef, fit.intercept)
    draw_classes(plane, X, y, (tr("benign"), tr("malignant")), size=4)
    description = tr(
        "Tumours by radius and texture. The malignant ones lie mostly to the right of a steep "
        "line, and the classes overlap in a band around it."
    )
    return Explorer("logistic-diagnosis", description, [plane])
