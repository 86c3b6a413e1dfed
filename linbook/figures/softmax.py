"""The figures of Section 2.5."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Matrix
from linbook.figures.polygons import convex_hull, cut
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.panel import log_label
from linbook.interactive.theme import BLUE, CLASSES, GREY, GUIDE, INK, RED, Style
from linbook.language import tr

CONFIDENT = 0.9
TRIANGLE = np.array([[0, 0], [0.5, np.sqrt(0.75)], [1, 0]])
BOUNDARY: Style = {"color": INK, "linewidth": 1, "linestyle": "-", "zorder": 1.5}
# The top left corner of each digit's 8 × 8 image among the ten, with room for a caption.
TILES = np.array([[9 * (digit % 4), 11 * (digit // 4)] for digit in range(10)])


def _marker(k: int, size: float) -> Style:
    return CLASSES[k] | {"markersize": size}


def _leads(W: Matrix, k: int) -> Matrix:
    """The rows wₖ − wⱼ, j ≠ k. Here and below the last row of W holds the intercepts."""
    return W[:, k] - np.delete(W, k, axis=1).T


def _draw_regions(ax: Axes, W: Matrix) -> None:
    for k, style in enumerate(CLASSES):
        corners = cut(ax.axis(), _leads(W, k))
        ax.fill(*corners.T, style["color"], alpha=0.1, lw=0, gid=f"region-{k}")
        lead = W[:, k] - W[:, k - 1]  # each region draws its edge with the class before
        ax.plot(*corners[np.isclose(corners @ lead[:2], -lead[2])].T, **BOUNDARY)


def _confident_part(ax: Axes, W: Matrix, k: int) -> Matrix:
    """Where class k has probability at least CONFIDENT: a convex set, cut out by its tangents."""
    mixtures = lb.softmax(np.outer(np.sinh(np.linspace(-3, 3, 31)), [1, 0]))
    entropies = -np.sum(mixtures * np.log(mixtures), axis=1)
    tangents = mixtures @ _leads(W, k)
    tangents[:, 2] -= entropies + np.log(CONFIDENT / (1 - CONFIDENT))
    return cut(ax.axis(), tangents)


@themed
def scores_to_probabilities() -> Explorer:
    """Three scores and their softmax, as the first score moves and as all are shifted."""
    scores = Panel(xlim=(0.4, 3.6), ylim=(-5.7, 7), title=tr("Scores"), height=2.7)
    shares = Panel(xlim=(0.4, 3.6), ylim=(0, 1.1), title=tr("Probabilities"), height=2.7)
    scores.ax.set_xticks([1, 2, 3], ["z₁ + c", "z₂ + c", "z₃ + c"])
    scores.ax.set_yticks(range(-4, 7, 2))
    shares.ax.set_xticks([1, 2, 3], ["p₁", "p₂", "p₃"])
    scores.ax.axhline(0, **GUIDE)

    def step(score: float, shift: float) -> Readout:
        z = np.array([score, 1, 0]) + shift
        p = lb.softmax(z)
        scores.ax.axhline(shift, color=GREY, linewidth=0.9, linestyle="--")
        for k, style in enumerate(CLASSES):
            colour = style["color"]
            scores.ax.plot([k + 1, k + 1], [shift, z[k]], "-", color=colour, linewidth=2.5)
            scores.ax.plot(k + 1, z[k], **_marker(k, 10), gid=f"score-{k}")
            scores.ax.text(k + 1.13, z[k] + 0.3, number(z[k], 1))
            shares.ax.bar(k + 1, p[k], 0.55, color=colour, gid=f"probability-{k}")
            shares.ax.text(k + 1, p[k] + 0.025, number(p[k], 3), ha="center")
        return {"p₂ / p₃": number(p[1] / p[2], 3), tr("loss (y = 1)"): number(-np.log(p[0]), 3)}

    controls = [
        Slider("score", "z₁", np.arange(-3, 4.5, 0.5).tolist(), 2, handles=["score-0"]),
        Slider("shift", tr("common shift c"), range(-2, 3), 0),
    ]
    description = tr(
        "First panel: three scores. Second panel: their probabilities. Raising the first score "
        "takes probability from both other classes; raising all three together changes nothing."
    )
    return Explorer("softmax-scores", description, [scores, shares], controls, step)


@themed
def missed_separation(X: Matrix, y: ArrayLike, W: Matrix) -> Explorer:
    """Classes 0, 1 and 2 in the plane, each against the rest, and the regions of a 2 × 3 W."""
    codes, reach = np.asarray(y), 1.2 * np.abs(X).max()
    alone, together = (
        Panel(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="x₁", ylabel="x₂", title=title,
              aspect="equal", height=3.6)
        for title in (tr("One class against the rest"), tr("Three scores at once"))
    )  # fmt: skip
    names = [tr("class {k}").format(k=k + 1) for k in range(3)]
    _draw_regions(together.ax, np.vstack([W, np.zeros(3)]))
    for k, name in enumerate(names):
        together.ax.plot(*X[codes == k].T, **_marker(k, 8), label=name)

    def step(chosen: str) -> Readout:
        k = int(chosen)
        rest = X[codes != k]
        hull = convex_hull(rest)
        alone.ax.fill(*hull.T, GREY, alpha=0.15, lw=0, gid="hull")
        alone.ax.plot(*rest.T, "x", color=GREY, mew=1.3, label=tr("the rest"))
        alone.ax.plot(*X[codes == k].T, **_marker(k, 8), gid="chosen")
        return {}

    description = tr(
        "First panel: whichever class is chosen, one of its points lies inside the polygon "
        "spanned by the other two classes. Second panel: three wedges that meet at the origin "
        "each hold exactly one class."
    )
    choice = Choice("chosen", tr("alone"), {str(k): names[k] for k in range(3)})
    return Explorer("softmax-separation", description, [alone, together], [choice], step)


def _probability_triangle(names: list[str]) -> Panel:
    panel = Panel(
        xlim=(-0.12, 1.12), ylim=(-0.14, 1), aspect="equal", height=2.9,
        title=tr("The three probabilities of each bird"),
    )  # fmt: skip
    panel.ax.set_axis_off()
    panel.ax.plot(*TRIANGLE[[0, 1, 2, 0]].T, "-", color=GREY, linewidth=0.7, zorder=1)
    for k, (x, height) in enumerate(TRIANGLE):
        tie = np.array([TRIANGLE.mean(axis=0), (TRIANGLE[k] + TRIANGLE[k - 1]) / 2])
        panel.ax.plot(*tie.T, **BOUNDARY)
        panel.ax.text(x, height + (0.06 if height else -0.07), names[k], ha="center", va="center")
    return panel


@themed
def penguin_regions(bills: ArrayLike, species: ArrayLike) -> Explorer:
    """Decision regions against λ. `bills` holds lengths and depths in mm, standardised to fit."""
    points, labels = np.asarray(bills, dtype=float), np.asarray(species)
    mean, spread = points.mean(axis=0), points.std(axis=0)
    X, classes = (points - mean) / spread, np.unique(labels)
    low, high = points.min(axis=0) - 0.35 * spread, points.max(axis=0) + 0.35 * spread
    plane = Panel(
        xlim=(low[0], high[0]), ylim=(low[1], high[1]), height=3.5, title=tr("Decision regions"),
        xlabel=tr("bill length (mm)"), ylabel=tr("bill depth (mm)"),
    )  # fmt: skip
    triangle = _probability_triangle([str(name) for name in classes])

    def step(lam: float) -> Readout:
        fit = lb.softmax_regression(X, labels, lam)
        W = np.vstack([fit.coef / spread[:, None], fit.intercept - (mean / spread) @ fit.coef])
        P = fit.predict_proba(X)
        _draw_regions(plane.ax, W)
        for k, name in enumerate(classes):
            own, marker = labels == name, _marker(k, 4)
            sure = _confident_part(plane.ax, W, k)
            plane.ax.fill(*sure.T, marker["color"], alpha=0.17, lw=0, gid=f"confident-{k}")
            plane.ax.plot(*points[own].T, **marker, label=name)
            triangle.ax.plot(*(P[own] @ TRIANGLE).T, **marker, gid=f"birds-{k}")
        return {
            tr("classified correctly"): f"{np.mean(fit.predict(X) == labels):.1%}",
            tr("mean loss"): number(fit.loss, 3),
            "‖W‖": number(float(np.linalg.norm(fit.coef)), 2),
        }

    description = tr(
        "First panel: penguins of three species by bill length and depth, in three regions with "
        "straight boundaries. Second panel: the same birds in a triangle whose corners stand for "
        "certainty. As λ grows they leave the corners and gather at one point."
    )
    slider = Slider("lam", "λ", [0, *log_stops(0.001, 10)], 0.02)
    return Explorer("softmax-regions", description, [plane, triangle], [slider], step)


def _squares(corners: Matrix, areas: Matrix) -> Matrix:
    """A square of the given area on each pixel of some 8 × 8 images, at these top left corners."""
    centres = corners[:, None] + np.indices((8, 8))[::-1].reshape(2, 64).T + 0.5
    unit, seen = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2, areas > 0.005
    return centres[seen, None] + np.sqrt(areas[seen, None, None]) * unit


def _draw_weights(ax: Axes, corners: Matrix, weights: Matrix, line: float, gid: str) -> None:
    for sign, face, edge in [(1, BLUE, "none"), (-1, "none", RED)]:
        path = Path.make_compound_path_from_polys(_squares(corners, 0.8 * sign * weights))
        ax.add_artist(PathPatch(path, fc=face, ec=edge, lw=line, gid=f"{gid}{sign:+}"))


@themed
def digit_weights(X: Matrix, y: ArrayLike, X_test: Matrix, y_test: ArrayLike) -> Explorer:
    """The weights of the digits 0 to 9 against λ, for 8 × 8 images with pixels from 0 to 1."""
    digits, origin = np.asarray(y), np.zeros((1, 2))
    fits = {lam: lb.softmax_regression(X, digits, lam) for lam in (1e-5, 1e-4, 1e-3, 0.01, 0.1, 1)}
    ten = Panel(xlim=(-0.5, 35.5), ylim=(30.5, -2.5), title=tr("The weights of each digit"),
                aspect="equal", height=3.5)  # fmt: skip
    one = Panel(xlim=(-0.1, 8.1), ylim=(8.1, -0.1), title=tr("One digit, over its average image"),
                aspect="equal", height=3.5)  # fmt: skip
    for panel in (ten, one):
        panel.ax.set_axis_off()
    for digit, corner in enumerate(TILES):
        ten.ax.text(corner[0] + 4, corner[1] - 0.7, str(digit), ha="center")
        ten.ax.add_artist(Rectangle(corner - 0.15, 8.3, 8.3, fill=False, **GUIDE))
    one.ax.plot([], [], "s", color=BLUE, label=tr("positive"))
    one.ax.plot([], [], "s", color=RED, mfc="none", label=tr("negative"))
    one.ax.plot([], [], "s", color=GREY, alpha=0.35, mew=0, ms=9, label=tr("ink"))

    def step(digit: int, lam: float) -> Readout:
        fit = fits[lam]
        largest = np.abs(fit.coef).max()
        ink = to_rgba_array([GREY] * 64, 0.4 * X[digits == digit].mean(axis=0).round(1))
        pixels = PolyCollection(list(_squares(origin, np.ones((1, 64)))), fc=ink, lw=0, gid="ink")
        one.ax.add_artist(pixels)
        _draw_weights(one.ax, origin, fit.coef.T[[digit]] / largest, 1.5, "one")
        _draw_weights(ten.ax, TILES, fit.coef.T / largest, 0.6, "ten")
        ten.ax.add_artist(Rectangle(TILES[digit] - 0.15, 8.3, 8.3, fill=False, linewidth=1.2))
        return {
            tr("largest weight"): number(largest, 2),
            tr("correct in training"): f"{np.mean(fit.predict(X) == digits):.1%}",
            tr("correct in test"): f"{np.mean(fit.predict(X_test) == y_test):.1%}",
        }

    description = tr(
        "First panel: the 64 weights of each digit, as filled squares where positive and hollow "
        "ones where negative. Second panel: one digit's weights, enlarged over its average image. "
        "They are ragged for small λ, and follow the digit's strokes for large λ."
    )
    controls = [
        Slider("digit", tr("digit"), range(10)),
        Slider("lam", "λ", fits, 0.01, text=log_label),
    ]
    return Explorer("softmax-digits", description, [ten, one], controls, step)
