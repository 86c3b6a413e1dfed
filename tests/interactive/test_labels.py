"""Formulas are typeset in a reader's own plot, and names with dollar signs stay text."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import ScalarFormatter

import linbook as lb
from linbook.figures import own_data, ridge
from linbook.interactive import slider
from linbook.interactive.live import LiveFigure
from linbook.interactive.page import figure_html
from linbook.interactive.theme import FONT, theme

NAMES = ["price ($) per $", "a_b$", "$5 to $10", "x_$ y_$"]

pytestmark = pytest.mark.filterwarnings("error:Glyph")


@pytest.fixture(
    params=[(RendererAgg, LiveFigure), (RendererSVG, figure_html)], ids=["live", "page"]
)
def drawn(request, monkeypatch):
    """Shows a figure, and tells for each label with a dollar sign whether it was typeset."""
    renderer, show = request.param
    draw_text = renderer.draw_text

    def labels(figure):
        seen = {}

        def spy(self, gc, x, y, s, prop, angle, ismath=False, mtext=None):
            if "$" in s:
                seen[s] = ismath
            draw_text(self, gc, x, y, s, prop, angle, ismath, mtext)

        monkeypatch.setattr(renderer, "draw_text", spy)
        show(figure)
        return seen

    return labels


@pytest.mark.parametrize(
    ("scale", "values", "label"),
    [
        ("log", [1e-16, 1], "10^{-16}"),
        ("log", [2, 7], r"3\times10^{0}"),  # a minor tick
        ("symlog", [-100, 100], "-10^{2}"),
        ("asinh", [-100, 100], "10^{2}"),
        ("logit", [0.01, 0.99], r"\frac{1}{2}"),
    ],
)
def test_the_ticks_of_every_scale_are_typeset(drawn, scale, values, label):
    def plot(ax, a):
        ax.set_yscale(scale)
        ax.plot(values)

    labels = drawn(slider(plot, a=[1]))
    assert any(label in text for text in labels)
    assert all(labels.values())


def test_a_readers_formulas_are_typeset_and_prices_are_not(drawn, caplog):
    formulas = [r"$\lambda$", "$w_1$ in €", r"誤差 $ \sigma^2 $"]

    def plot(ax, a):
        ax.bar(NAMES, 1e9, label=formulas[0])
        ax.set(title=formulas[1], ylabel=formulas[2], xlabel="from $1 to $2")
        ax.yaxis.set_major_formatter(ScalarFormatter(useMathText=True))
        ax.legend()

    labels = drawn(slider(plot, a=[1]))
    assert all(labels[text] for text in [*formulas, r"$\times\mathdefault{10^{9}}\mathdefault{}$"])
    assert not any(labels[text] for text in [*NAMES, "from $1 to $2"])
    assert "does not have a glyph" not in caplog.text


def test_column_names_and_classes_stay_text_in_the_librarys_figures(drawn):
    names = [*NAMES, "$x$"]
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 5)), columns=names)
    labels = drawn(ridge.coefficient_path(X, X.sum(axis=1)))
    assert {"a_b$", "$x$", "x_$ y_$"} <= {text.strip() for text in labels}
    assert not any(labels.values())

    classes = np.resize(["$x$", "x_$ y_$"], 30)
    labels = drawn(own_data.held_out(lb.logistic(X, classes, lam=1), X, classes))
    assert labels == {"$x$": False, "x_$ y_$": False}


def test_wide_ticks_leave_room_for_the_label():
    def plot(ax, a):
        ax.semilogy([0.002, 0.007], gid="line")
        ax.set_ylabel(r"$\frac{a}{b}$")

    figure = slider(plot, a=[1])
    with figure.theme():
        assert figure.at()["line"].axes.yaxis.get_tightbbox().x0 > 0


def test_the_books_face_has_every_letter_of_the_english_labels():
    with theme():
        face = get_font(findfont(FontProperties(), fallback_to_default=False))
    sources = Path(ridge.__file__).parent.glob("*.py")
    letters = set("".join(path.read_text("utf-8") for path in sources)) - {"\n"}
    assert face.family_name == FONT
    assert {letter for letter in letters if not face.get_char_index(ord(letter))} == set()


def test_a_readers_bold_title_is_bold():
    figure = slider(lambda ax, a: ax.set_title("bold", weight="bold", gid="title"), a=[1])
    font = figure.at()["title"].get_fontproperties()
    assert (
        get_font(findfont(FontProperties(family=font.get_family()[0], weight="bold"))).style_name
        == "Bold"
    )
