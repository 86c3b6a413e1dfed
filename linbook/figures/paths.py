"""Panels with one named curve for each coefficient, for ridge and the lasso."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from linbook.arrays import Matrix, Names, Vector
from linbook.data.printing import feature_names
from linbook.interactive import Panel
from linbook.interactive.theme import GREY, GUIDE, HUES, RULE, Style
from linbook.language import tr

NAMED_CURVES = 10
MAX_CURVES = 60
NAME_LENGTH = 12
LEADER = 0.045  # the line from a name to its curve, as a share of the curves' width
DASHES = ("-", "--", ":", "-.")
# In points. Names no wider than this leave the curves more than half of a panel.
NAME_SIZE, NAME_WIDTH, AXES_WIDTH = 8, 57, 205


def _width(name: str) -> float:
    font = FontProperties(size=NAME_SIZE)
    return float(text_to_path.get_text_width_height_descent(name, font, ismath=False)[0])


def _cut(name: str, ending: str) -> str:
    """As much of the name as fits before this ending."""
    cuts = (name[:kept] + ending for kept in range(NAME_LENGTH - len(ending), 0, -1))
    return next((cut for cut in cuts if _width(cut) <= NAME_WIDTH), ending)


def short_names(names: Names, d: int) -> list[str]:
    """The columns' names, cut to fit a margin.

    Names that would then read alike keep their last letters, or failing that get their number.
    """
    if names is not None and len(names) != d:
        raise ValueError(f"There are {len(names)} names, but X has {d} columns.")
    full = [" ".join(name.split()) for name in feature_names(names, d)]
    long = [j for j in range(d) if len(full[j]) > NAME_LENGTH or _width(full[j]) > NAME_WIDTH]
    labels = [_cut(name, "…") if j in long else name for j, name in enumerate(full)]
    for by_number in (False, True):
        counts = Counter(labels)
        for j in (j for j in long if counts[labels[j]] > 1):
            tail = f"#{j + 1}" if by_number else full[j][-(len(labels[j]) // 2 - 1) :]
            labels[j] = _cut(full[j], "…" + tail)
    return labels


def _margin(names: Iterable[str]) -> float:
    """The room for these names and their leader lines, as a multiple of the curves' width."""
    share = (max(map(_width, names)) + 5) / AXES_WIDTH
    return (LEADER + share) / (1 - share)


def largest_columns(coefs: Matrix, count: int) -> list[int]:
    """The columns whose coefficients grow largest along the path, largest first."""
    return np.argsort(-np.abs(coefs).max(axis=0), kind="stable")[:count].tolist()


def _spread(heights: Vector, gap: float, bottom: float, top: float) -> Vector:
    """Ascending heights, moved a little to lie `gap` apart and between `bottom` and `top`."""
    steps = gap * np.arange(len(heights))
    pushed_up = np.maximum.accumulate(heights - steps)
    pushed_down = np.minimum.accumulate((heights - steps)[::-1])[::-1]
    return np.clip((pushed_up + pushed_down) / 2, bottom, top - steps[-1]) + steps


def _curve_style(named: Sequence[int], j: int) -> Style:
    """A style of its own for each named column, the same in every figure of those columns."""
    place = sorted(named).index(j)
    return {
        "color": HUES[place % len(HUES)],
        "linestyle": DASHES[place % len(DASHES)],
        "linewidth": 1.3,
    }


def say_if_partial(panel: Panel, drawn: int, d: int) -> None:
    """Give a title to a panel that leaves some of the d coefficients out."""
    if drawn < d:
        panel.ax.set_title(tr("The {k} largest of {d} coefficients").format(k=drawn, d=d))


def path_panel(lams: Vector, coefs: Matrix, names: Sequence[str]) -> Panel:
    """One curve a coefficient over ascending `lams`, the largest ones named at their left end."""
    low, high = min(coefs.min(), 0), max(coefs.max(), 0)
    span = (high - low) or 1.0
    drawn = largest_columns(coefs, MAX_CURVES)
    named = sorted(drawn[:NAMED_CURVES], key=lambda j: coefs[0, j])
    ratio = lams[-1] / lams[0]
    margin = _margin(names[j] for j in named)
    panel = Panel(
        xlim=(lams[0] / ratio**margin, lams[-1] * ratio**0.02),
        ylim=(low - 0.1 * span, high + 0.1 * span),
        xscale="log",
        xlabel="λ",
        ylabel=tr("coefficient"),
        height=3.2,
    )
    ax = panel.ax
    ax.ticklabel_format(axis="y", scilimits=(-3, 4))  # long numbers would narrow the axes
    powers = np.arange(np.ceil(np.log10(lams[0])), np.floor(np.log10(lams[-1])) + 1)
    ax.set_xticks(10.0 ** powers[:: -(-len(powers) // 5)])
    ax.plot(lams[[0, -1]], [0, 0], "-", **GUIDE)
    for j in drawn[NAMED_CURVES:]:
        ax.plot(lams, coefs[:, j], color=RULE, linestyle="-", linewidth=0.8, gid=f"path-{j}")
    heights = _spread(coefs[0, named], 0.068 * span, low - 0.06 * span, high + 0.06 * span)
    name_edge = lams[0] / ratio**LEADER
    for j, height in zip(named, heights, strict=True):
        ax.plot(lams, coefs[:, j], **_curve_style(named, j), gid=f"path-{j}")
        ax.plot([name_edge, lams[0]], [height, coefs[0, j]], "-", color=GREY, linewidth=0.4)
        ax.text(name_edge, height, names[j] + " ", ha="right", va="center", fontsize=NAME_SIZE)
    return panel


def norm_panel(coefs: Matrix, names: Sequence[str]) -> Panel:
    """The lasso's weights at its knots, by falling λ, against ‖w‖₁; named at their right end."""
    norms = np.abs(coefs).sum(axis=1)
    low, high = coefs.min(), coefs.max()
    span = high - low
    named = sorted(largest_columns(coefs, NAMED_CURVES), key=lambda j: coefs[-1, j])
    right = (1 + _margin(names[j] for j in named)) * norms[-1]
    panel = Panel(
        xlim=(0, right), ylim=(low - 0.1 * span, high + 0.1 * span), height=3.6,
        xlabel="‖ŵ‖₁", ylabel=tr("coefficient"),
    )  # fmt: skip
    ax = panel.ax
    say_if_partial(panel, len(named), coefs.shape[1])
    ax.vlines(norms, *ax.get_ylim(), **GUIDE, label=tr("knots"), gid="knots")
    ax.plot(norms[[0, -1]], [0, 0], "-", **GUIDE)
    heights = _spread(coefs[-1, named], 0.055 * span, low - 0.06 * span, high + 0.06 * span)
    name_edge = (1 + LEADER) * norms[-1]
    for j, height in zip(named, heights, strict=True):
        ax.plot(norms, coefs[:, j], **_curve_style(named, j), gid=f"path-{j}")
        ax.plot([norms[-1], name_edge], [coefs[-1, j], height], "-", color=GREY, linewidth=0.4)
        ax.text(name_edge, height, " " + names[j], va="center", fontsize=NAME_SIZE)
    return panel
