"""The playground's two plots as SVG, at the opening frame. The script redraws what moves."""

from html import escape

import numpy as np

import linbook as lb
from linbook.figures.polygons import cut
from linbook.interactive.controls import number
from linbook.interactive.theme import CLASSES
from linbook.language import tr
from linbook.playground.scene import REACH, START, Array

# Each marker as a path about the origin, in the units of the plane.
_OUTLINES = {
    "o": "M-.11 0a.11 .11 0 1 0 .22 0a.11 .11 0 1 0-.22 0",
    "^": "M0-.14L.135 .1H-.135Z",
    "s": "M-.1-.1H.1V.1H-.1Z",
}
SHAPES = [_OUTLINES[style["marker"]] for style in CLASSES]
EDGE = REACH + 0.1  # regions are cut just out of sight, so only their shared borders show
# The places round the rim where a region's number may stand, clear of most data.
RIM = [
    (3.6 * i / 2, 3.6 * j / 2) for i in range(-2, 3) for j in range(-2, 3) if 4 in (i * i, j * j)
]
CURVE = {"steps": 200, "top": 2, "width": 250, "height": 96}  # the loss plot's ranges and size


def marker(k: int) -> str:
    """The shape of class k, to stand in a line of text."""
    return (
        f'<svg class="pg-marker pg-class-{k}" viewBox="-.15 -.15 .3 .3" aria-hidden="true">'
        f'<path d="{SHAPES[k]}"/></svg>'
    )


def _region(k: int) -> str:
    """The polygon where class k leads at the start, with its number where it is likeliest."""
    rim = np.array(RIM)
    spot = rim[lb.softmax(rim @ START[:, :2].T + START[:, 2])[:, k].argmax()]
    corners = cut([-EDGE, EDGE, -EDGE, EDGE], np.delete(START[k] - START, k, axis=0))
    outline = " ".join(f"{x:z.3f},{-y:z.3f}" for x, y in corners)
    return (
        f'<polygon class="pg-region pg-class-{k}" points="{outline}"/>'
        f'<g class="pg-badge pg-class-{k}" transform="translate({spot[0]:zg} {-spot[1]:zg})">'
        f'<circle r=".25"/><text transform="scale(.025)">{k + 1}</text></g>'
    )


def plane(points: Array) -> str:
    """The plane. Inside `.pg-plane`, the place (x₁, x₂) has the coordinates (x₁, −x₂)."""
    left, top, side = 34, 6, 320
    ticks = ""
    for value in range(-REACH, REACH + 1, 2):
        along = side * (value + REACH) / (2 * REACH)
        x, y = left + along, top + side - along
        ticks += (
            f'<path class="pg-axis" d="M{x:g} {top + side}v3M{left} {y:g}h-3"/>'
            f'<text x="{x:g}" y="{top + side + 15}" text-anchor="middle">{number(value)}</text>'
            f'<text x="{left - 6}" y="{y + 4:g}" text-anchor="end">{number(value)}</text>'
        )
    marks = "".join(
        f'<path class="pg-class-{k:g}" transform="translate({x1:zg} {-x2:zg})" '
        f'd="{SHAPES[int(k)]}"/>'
        for x1, x2, k in points
    )
    frame = f'x="{left}" y="{top}" width="{side}" height="{side}"'
    return (
        f'<svg viewBox="0 0 360 358" aria-hidden="true" data-part="panel">'
        f'<svg class="pg-plane" {frame} viewBox="{-REACH} {-REACH} {2 * REACH} {2 * REACH}">'
        f'<path class="pg-guide" d="M{-REACH} 0H{REACH}M0 {-REACH}V{REACH}"/>'
        f'<g class="pg-field">{"".join(map(_region, range(len(START))))}</g>'
        f'<g class="pg-points">{marks}</g><g class="pg-cursor"></g></svg>'
        f'<rect class="pg-axis pg-frame" {frame}/>{ticks}'
        f'<text x="{left + side / 2:g}" y="354" text-anchor="middle">x₁</text>'
        f'<text x="2" y="{top + side / 2 + 4:g}">x₂</text></svg>'
    )


def loss_curve(loss: float) -> str:
    width, height = CURVE["width"], CURVE["height"]
    description = escape(tr("The loss at each of the latest steps"))
    return (
        f'<svg class="pg-curve" viewBox="-36 -8 {width + 48} {height + 26}" role="img" '
        f'aria-label="{description}" data-part="panel"><path class="pg-guide" d="M0 0H{width}"/>'
        f'<path class="pg-axis" d="M0 0V{height}H{width}"/>'
        f'<text class="pg-top" x="-7" y="4" text-anchor="end">{CURVE["top"]}</text>'
        f'<text x="-7" y="{height + 4}" text-anchor="end">0</text>'
        f'<text transform="translate(-24 {height / 2:g}) rotate(-90)" text-anchor="middle">'
        f"{escape(tr('loss'))}</text>"
        f'<text class="pg-first" y="{height + 15}" text-anchor="middle">0</text>'
        f'<text x="{width / 2:g}" y="{height + 15}" text-anchor="middle">'
        f"{escape(tr('step'))}</text>"
        f'<text class="pg-last" x="{width}" y="{height + 15}" text-anchor="end">'
        f"{CURVE['steps']}</text>"
        f'<polyline/><circle r="3.5" cx="0" cy="{height * (1 - loss / CURVE["top"]):.1f}"/></svg>'
    )
