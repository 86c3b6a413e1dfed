"""The figures of Section 2.4 on separated data, where the loss has no minimiser."""

import math

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.figures.logistic_plane import draw_classes, draw_probabilities
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.panel import log_label
from linbook.interactive.theme import DOT, GRADIENT_DESCENT, GREY, INK, PURPLE
from linbook.language import tr

# How far one point of class 0 lies beyond the line through its two neighbours of class 1.
INTRUSIONS = {"complete": -0.5, "quasi-complete": 0.0, "none": 0.5}
PENALTIES = ("0", "0.01", "0.1")
LEARNING_RATE = 1.0
EPOCHS = sorted({round(k) for k in log_stops(1, 1000, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8))})


def _nearly_separated(intrusion: float) -> tuple[Matrix, Vector]:
    """Two clouds either side of the diagonal; the last point lies `intrusion` to its right."""
    rng = np.random.default_rng(4)
    y = np.repeat([0, 1], 12)
    along = np.tile(np.linspace(-1.7, 1.7, 12), 2)
    across = (2 * y - 1) * rng.uniform(0.7, 2, 24)
    clouds = np.column_stack([along + across, along - 0.3 * across])
    return np.vstack([clouds, [-1.25, -1.25], [1.25, 1.25], [intrusion, 0]]), np.r_[y, 1, 1, 0]


@themed
def penalised_fit() -> Explorer:
    """The penalised fit as λ → 0, on three data sets that differ in one point."""
    lams = log_stops(1e-8, 1, (1, 3))
    data = {kind: _nearly_separated(intrusion) for kind, intrusion in INTRUSIONS.items()}
    fits = {kind: [lb.logistic(X, y, lam) for lam in lams] for kind, (X, y) in data.items()}
    norms = {kind: [math.hypot(*fit.coef) for fit in fits[kind]] for kind in fits}
    plane = Panel(
        xlim=(-4, 4), ylim=(-3, 3), xlabel="x₁", ylabel="x₂", aspect="equal", height=3.3,
        title=tr("The fitted probabilities"),
    )  # fmt: skip
    growth = Panel(
        xlim=(lams[0] / 2, 2), ylim=(0, 1.08 * max(map(max, norms.values()))), xscale="log",
        xlabel="λ", ylabel="‖ŵ‖", title=tr("The norm of the weights"), height=3.3,
    )  # fmt: skip
    names = {"complete": tr("complete"), "quasi-complete": tr("quasi-complete"), "none": tr("none")}
    for kind, dashes in zip(names, ["-", "--", ":"], strict=True):
        growth.ax.plot(lams, norms[kind], dashes, color=GREY, linewidth=1.2, label=names[kind])

    def step(kind: str, lam: float) -> Readout:
        (X, y), k = data[kind], lams.index(lam)
        fit = fits[kind][k]
        draw_probabilities(plane, fit.coef, fit.intercept)
        draw_classes(plane, X, y, (tr("class 0"), tr("class 1")), size=6)
        plane.ax.plot(*X[-1], "o", color=INK, markerfacecolor="none", markersize=11, mew=0.9)
        growth.ax.plot(lams, norms[kind], "-", color=PURPLE, linewidth=4.5, alpha=0.45)
        growth.ax.plot(lam, norms[kind][k], **DOT, color=INK, clip_on=False, gid="now")
        return {"‖ŵ‖": number(norms[kind][k], 2), tr("loss L"): number(fit.loss, 4)}

    description = tr(
        "First panel: two classes and the band in which the fitted probability lies between 0.1 "
        "and 0.9. Second panel: the norm of the weights against λ. As λ falls the norm grows "
        "without bound under either kind of separation, and levels off without separation."
    )
    controls: list[Control] = [
        Choice("kind", tr("separation"), names),
        Slider("lam", "λ", lams, 0.01, text=_penalty_text, handles=["now"]),
    ]
    return Explorer("logistic-separation", description, [plane, growth], controls, step)


def _penalty_text(lam: float) -> str:
    """0.003 as such, and smaller values as 3×10⁻⁶."""
    if lam >= 1e-3:
        return number(lam)
    digit, exponent = f"{lam:.0e}".split("e")
    return f"{digit}×{log_label(10.0 ** int(exponent))}".removeprefix("1×")


def _iterates(X: Matrix, y: Vector, lam: float) -> Matrix:
    """Row k holds the weights after k epochs from 0, with every weight penalised.

    `lb.gradient_descent` gives the same, but its checks at each step are too slow for a browser.
    """
    w = np.zeros((EPOCHS[-1] + 1, X.shape[1]))
    for k in range(EPOCHS[-1]):
        p = 1 / (1 + np.exp(-X @ w[k]))
        w[k + 1] = w[k] - LEARNING_RATE * (X.T @ (p - y) / len(y) + lam * w[k])
    return w


@themed
def growing_weights() -> Explorer:
    """Gradient descent on linearly separable data, with and without a penalty."""
    points, y = _nearly_separated(INTRUSIONS["complete"])
    X = np.column_stack([points, np.ones(len(y))])
    walks = {lam: _iterates(X, y, float(lam)) for lam in PENALTIES}
    norms = {lam: np.linalg.norm(walk[EPOCHS], axis=1) for lam, walk in walks.items()}
    plane = Panel(
        xlim=(-4, 4), ylim=(-3, 3), xlabel="x₁", ylabel="x₂", aspect="equal", height=3.3,
        title=tr("The fitted probabilities"),
    )  # fmt: skip
    growth = Panel(
        xlim=(0.85, 1.2 * EPOCHS[-1]), ylim=(0, 1.08 * norms["0"][-1]), xscale="log",
        xlabel=tr("epoch"), ylabel="‖w‖", title=tr("The norm of the weights"), height=3.3,
    )  # fmt: skip
    for lam, dashes in zip(PENALTIES, ["-", "--", ":"], strict=True):
        growth.ax.plot(EPOCHS, norms[lam], dashes, color=GREY, linewidth=1.2, label=f"λ = {lam}")

    def step(lam: str, epoch: int) -> Readout:
        w, k = walks[lam][epoch], EPOCHS.index(epoch)
        draw_probabilities(plane, w[:2], w[2])
        draw_classes(plane, points, y, (tr("class 0"), tr("class 1")), size=6)
        so_far = EPOCHS[: k + 1], norms[lam][: k + 1]
        growth.ax.plot(*so_far, **GRADIENT_DESCENT, linewidth=4.5, alpha=0.45, gid="so-far")
        growth.ax.plot(epoch, norms[lam][k], **DOT, color=INK, gid="now")
        return {
            "‖w‖": number(norms[lam][k], 2),
            tr("loss L"): number(lb.logistic_loss(w, X, y), 4),
            tr("misclassified points"): str(np.sum((X @ w >= 0) != y)),
        }

    description = tr(
        "First panel: two linearly separable classes and the probabilities after some epochs of "
        "gradient descent. Second panel: the norm of the weights against the epoch. It keeps "
        "growing at λ = 0, and converges when λ is positive."
    )
    controls: list[Control] = [
        Choice("lam", "λ", {lam: lam for lam in PENALTIES}),
        Slider("epoch", tr("epoch"), EPOCHS, 100, play=True, handles=["now"]),
    ]
    return Explorer("logistic-growing-weights", description, [plane, growth], controls, step)
