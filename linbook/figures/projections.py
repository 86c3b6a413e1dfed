"""The figures of Section 1.2."""

from typing import Any

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import BLUE, DOT, GREEN, GREY, GUIDE, INK, ORANGE, RED, Style
from linbook.language import tr

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def _rotation(degrees: float) -> Matrix:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _plane(across: float, up: float, **settings: Any) -> Panel:
    panel = Panel(xlim=(-across, across), ylim=(-up, up), aspect="equal", **settings)
    panel.ax.axhline(0, **GUIDE)
    panel.ax.axvline(0, **GUIDE)
    return panel


@themed
def nearest_point() -> Explorer:
    """The point y = (1, 3), its projection p on a line S, and the triangle with another point."""
    y, along = np.array([1.0, 3.0]), np.array([2.0, 1.0]) / np.sqrt(5)
    p, other = (along @ y) * along, 5.1 * along
    distance = np.linalg.norm(y - p)
    across = (y - p) / distance

    panel = Panel(xlim=(-1.5, 5.7), ylim=(-0.9, 5.4), aspect="equal", height=3.1)
    ax = panel.ax
    ax.set_axis_off()
    ax.plot(*(y[:, None] + distance * _CIRCLE), ":", color=GREY, lw=1, gid="circle")
    ax.fill(*np.transpose([y, p, other]), color=BLUE, alpha=0.1, lw=0)
    ax.plot(*np.outer(along, [-1.5, 6.3]), "-", color=BLUE, gid="subspace")
    ax.plot(*np.transpose([y, p]), "-", color=INK, gid="residual")
    ax.plot(*np.transpose([y, other]), "--", color=INK, lw=1.1)
    ax.plot(*(p + 0.28 * np.array([along, along + across, across])).T, "-", color=INK, lw=0.8)
    below = -0.38 * across
    points = {"y": (y, -below), "p": (p, below), "s": (other, below), "0": (0 * y, below)}
    for name, (point, offset) in points.items():
        ax.plot(*point, **DOT, color=INK)
        ax.annotate(name, tuple(point + offset), ha="center", va="center", size=11)
    ax.text(-1.1, -0.25, "S", color=BLUE, ha="center", size=11)

    description = tr(
        "A circle around y touches the line S at p. The points y, p and any other point s of "
        "the line form a triangle with a right angle at p."
    )
    return Explorer("projections-nearest", description, [panel])


@themed
def quadratic_form() -> Explorer:
    """hᵀAh for A = [[1, b], [b, 1]], as it passes from definite to indefinite."""
    plane = _plane(3, 3, height=3.5, xlabel="h₁", ylabel="h₂", title=tr("Contours of hᵀAh"))
    plane.ax.plot(*_CIRCLE, "-", color=INK, lw=1.3, label=tr("unit circle"))
    profile = Panel(
        xlim=(0, 360), ylim=(-0.8, 2.8), xticks=range(0, 361, 90), height=3.5,
        xlabel=tr("direction of h, in degrees"), title=tr("hᵀAh on the unit circle"),
    )  # fmt: skip
    profile.ax.axhline(0, color=GREY, lw=0.7)
    profile.ax.axhspan(-0.8, 0, color=RED, alpha=0.1, lw=0)
    h1, h2 = np.meshgrid(*2 * [np.linspace(-3, 3, 61)])

    def step(b: float) -> Readout:
        A = np.array([[1, b], [b, 1]])
        least, greatest = np.linalg.eigvalsh(A)
        heights = h1**2 + 2 * b * h1 * h2 + h2**2
        plane.ax.contour(h1, h2, heights, [0.45, 1.8, 4.05, 7.2], colors=BLUE, linewidths=0.9)
        if b > 1:
            plane.ax.contourf(h1, h2, heights, [-99, 0], colors=RED, alpha=0.15)
            plane.ax.contour(h1, h2, heights, [-4.05, -1.8, -0.45], colors=RED, linewidths=0.9)
        on_circle = np.sum(_CIRCLE * (A @ _CIRCLE), axis=0)
        profile.ax.plot(np.degrees(_ANGLES), on_circle, "-", color=INK, gid="profile")
        profile.ax.axhline(greatest, c=GREEN, ls="-.", lw=1.2, label="λ₁ = 1 + b", gid="greatest")
        profile.ax.axhline(least, c=ORANGE, ls="--", lw=1.2, label="λ₂ = 1 − b", gid="least")
        plane.ax.plot([-3, 3], [-3, 3], "-.", color=GREEN, lw=1.2, label="v₁")
        plane.ax.plot([-3, 3], [3, -3], "--", color=ORANGE, lw=1.2, label="v₂")
        kinds = {1: tr("positive definite"), 0: tr("positive semidefinite"), -1: tr("indefinite")}
        kind = kinds[np.sign(1 - b)]
        return {"λ₁": number(greatest, 1), "λ₂": number(least, 1), tr("the matrix is"): kind}

    description = tr(
        "First panel: contours that pass from ellipses through parallel lines to hyperbolas as b "
        "grows. Second panel: on the unit circle the form varies between the two eigenvalues."
    )
    slider = Slider("b", "b", [k / 10 for k in range(16)], 0.7)
    return Explorer("projections-definite", description, [plane, profile], [slider], step)


def _partway(stage: float, singular: Vector) -> Matrix:
    """The map from I (stage 0) through Vᵀ (1) and ΣVᵀ (2) to UΣVᵀ (3)."""
    turn_in, stretch, turn_out = np.clip(stage - np.arange(3), 0, 1)
    return _rotation(30 * turn_out) * (1 + stretch * (singular - 1)) @ _rotation(-60 * turn_in)


@themed
def svd_stages() -> Explorer:
    """The unit circle and the vectors v₁ and v₂, carried through Vᵀ, Σ and U."""
    singular = {"two": np.array([2, 0.6]), "one": np.array([2.0, 0])}
    panel = _plane(2.2, 1.4, height=2.7, xticks=range(-2, 3), yticks=range(-1, 2))
    ax = panel.ax
    ax.plot(*_CIRCLE, ":", color=GREY, lw=1, label=tr("unit circle"))
    tracks = [(GREEN, "o", tr("image of v₁")), (ORANGE, "s", tr("image of v₂"))]

    def step(rank: str, stage: float) -> Readout:
        so_far = _partway(stage, singular[rank])
        ax.fill(*so_far @ _CIRCLE, color=BLUE, alpha=0.12, lw=0)
        ax.plot(*so_far @ _CIRCLE, "-", color=BLUE, gid="image")
        ax.plot(*so_far @ _CIRCLE[:, :-1:10], "o", color=BLUE, ms=3)
        tips = (so_far @ _rotation(60)).T
        for i, (tip, (colour, marker, label)) in enumerate(zip(tips, tracks, strict=True), 1):
            style: Style = {"color": colour, "marker": marker, "markevery": [1], "lw": 2.2}
            ax.plot(*np.outer(tip, [0, 1]), "-", **style, label=label, gid=f"v{i}")
        moves = [tr("none yet"), tr("Vᵀ rotates"), tr("Σ stretches"), tr("U rotates")]
        lengths = ", ".join(number(length, 2) for length in np.linalg.norm(tips, axis=1))
        return {tr("operation"): moves[int(np.ceil(stage))], tr("lengths"): lengths}

    description = tr(
        "The unit circle is rotated until v₁ and v₂ lie on the axes, stretched along the axes into "
        "an ellipse, and rotated again. For rank 1 the ellipse collapses to a segment."
    )
    controls: list[Control] = [
        Choice("rank", tr("rank"), {"two": "2", "one": "1"}),
        Slider("stage", tr("stage"), [k / 10 for k in range(31)], 3, play=True),
    ]
    return Explorer("projections-svd", description, [panel], controls, step)
