"""One visual language: the palette, what each colour means, and matplotlib's settings."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from linbook.interactive.panel import styled

INK, GREY, RULE, PAPER = "#222832", "#6b7280", "#d5d9df", "#ffffff"
# The hues of Okabe and Ito, which stay distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN = "#0072b2", "#e69f00", "#009e73"
RED, PURPLE, SKY = "#d55e00", "#cc79a7", "#56b4e9"
HUES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY)

# The page swaps each of these for the variable of that name in figure.css, for dark mode.
CSS_NAMES = {INK: "ink", GREY: "grey", RULE: "rule", PAPER: "paper", BLUE: "blue", RED: "red"}

# The first is STIX Two, as in the text: see font/README.md.
FONT, JAPANESE_FONT = "LinbookFigures", "IPAexGothic"

Style = dict[str, Any]

# Keyword arguments for `ax.plot`. Each has a dash or a marker, so colour is never the only cue.
LEAST_SQUARES: Style = {"color": GREY, "linestyle": "--"}
RIDGE: Style = {"color": BLUE, "linestyle": "-"}
LASSO: Style = {"color": RED, "linestyle": (0, (6, 1.2))}
BEST_SUBSET: Style = {"color": GREEN, "linestyle": ":"}
GRADIENT_DESCENT: Style = {"color": PURPLE, "linestyle": "-"}
NEWTON: Style = {"color": INK, "linestyle": "-."}
BIAS: Style = {"color": ORANGE, "linestyle": "-."}
VARIANCE: Style = {"color": GREEN, "linestyle": ":"}
TRAINING: Style = {"color": SKY, "linestyle": (0, (3, 1, 1, 1))}
HELD_OUT: Style = {"color": PURPLE, "linestyle": "-"}

CURSOR: Style = {"color": INK, "linewidth": 0.9}  # where the slider stands
GUIDE: Style = {"color": RULE, "linewidth": 0.9, "zorder": 0.5}  # zero lines and the like
DOT: Style = {"marker": "o", "linestyle": "", "markersize": 6.5, "markeredgecolor": PAPER}
POINTS: Style = {"color": GREY, "marker": "o", "linestyle": "", "markersize": 3.5, "mew": 0}
TRUTH: Style = {"color": INK, "marker": "*", "linestyle": "", "markersize": 11, "mec": PAPER}
CLASSES: tuple[Style, ...] = tuple(
    {"color": colour, "marker": marker, "linestyle": "", "markersize": 5, "mec": PAPER, "mew": 0.4}
    for colour, marker in [(BLUE, "o"), (ORANGE, "^"), (GREEN, "s")]
)

_SETTINGS: Any = {
    "font.family": [FONT, "DejaVu Sans", JAPANESE_FONT],
    "mathtext.fontset": "stix",
    "font.size": 9,
    "text.color": INK,
    "axes.formatter.use_mathtext": False,
    "axes.facecolor": "none",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.7,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 8.5,
    "ytick.labelsize": 8.5,
    "lines.linewidth": 1.7,
    "patch.edgecolor": INK,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "svg.fonttype": "path",
    "svg.image_inline": True,
}

P = ParamSpec("P")
T = TypeVar("T")


def theme(mathtext: bool = False) -> AbstractContextManager[None]:
    """The book's matplotlib settings, leaving the reader's own untouched.

    Without `mathtext`, the "$" in a column's name stays a dollar sign.
    """
    return styled(_SETTINGS | {"text.parse_math": mathtext}, HUES)


def themed(function: Callable[P, T]) -> Callable[P, T]:
    """Run a function that draws under the book's matplotlib settings."""

    @wraps(function)
    def under_theme(*args: P.args, **kwargs: P.kwargs) -> T:
        with theme():
            return function(*args, **kwargs)

    return under_theme
