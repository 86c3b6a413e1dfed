"""The page's part of matplotlib, against matplotlib itself: the same calls go to both."""

import json
import random
import re
import subprocess
import sys
import warnings

import matplotlib
import matplotlib.pyplot as real
import numpy as np
import pytest
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import linbook as lb
from booktools.python import drawing
from booktools.python.plots import pyplot as plt
from booktools.python.plots import styles
from booktools.python.plots.scene import MAX_POINTS
from booktools.source.editions import ROOT
from linbook.datasets import stack_loss
from linbook.figures.diagnostics import diagnostic_plots
from linbook.interactive import slider


@pytest.fixture(autouse=True)
def _new_cell():
    drawing.begin_cell(lambda *_, **__: None)
    with matplotlib.rc_context(matplotlib.rcParamsDefault | {"backend": "agg"}):
        yield
        real.close("all")


def panels():
    """As the page gets them."""
    return json.loads(json.dumps(plt.gcf().scene(), allow_nan=False))["frames"][0]["panels"]


def column(mark, *keys):
    return np.array([mark[key] for key in keys], float).T


def close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-12)


def random_call(chance, rng):
    x, y = np.sort(rng.uniform(0.1, 9, 6)) * 10 ** chance.randint(-1, 1), rng.uniform(1, 5, 6)
    holed = np.where(np.arange(6) == chance.randint(0, 9), np.nan, y)
    colour = chance.choice([{}, {}, {"color": chance.choice(["C3", "navy", "0.4", (1, 0.5, 0)])}])
    name, *arguments = chance.choice([
        ("plot", x, holed), ("plot", y), ("plot", x, np.c_[y, 2 * y], "o"), ("plot", x, y, y, x),
        ("scatter", x, holed), ("hist", holed, chance.choice([3, "auto", [1, 2, 5]])),
        ("bar", x, y, 0.1), ("bar", x, y - 3, 0.1, 4), ("barh", x, y, 0.1),
        ("errorbar", x, y, y / 3), ("errorbar", x, y, [y / 4, y], x / 9, "s"),
        ("fill_between", x, holed, 2 * y),
    ])  # fmt: skip
    return name, arguments, colour | {"label": chance.choice([None, "_no", f"{name}{x[0]:.2f}"])}


@pytest.mark.parametrize("seed", range(60))
def test_random_calls_give_matplotlibs_data_colours_limits_and_legend(seed):
    chance, rng = random.Random(seed), np.random.default_rng(seed)
    theirs, ours = Figure().subplots(), plt.gca()
    for _ in range(chance.randint(1, 5)):
        name, arguments, options = random_call(chance, rng)
        before = set(theirs.get_children())
        made, recorded = (getattr(ax, name)(*arguments, **options) for ax in (theirs, ours))
        new = [artist for artist in theirs.get_children() if artist not in before]
        if name == "hist":
            close(recorded[0], made[0]), close(recorded[1], made[1])
        drawn = recorded if name == "plot" else [recorded[2] if name == "hist" else recorded]
        assert_same_marks([mark for each in drawn for mark in each.marks], new)
    scales = {"xscale": chance.choice(["linear", "linear", "log"])}
    for ax in theirs, ours:
        ax.set(**scales)
        with warnings.catch_warnings(action="ignore"):
            ax.legend()
    (panel,) = panels()
    if scales["xscale"] == "linear" or not theirs.patches:
        close(panel["x"]["limits"], theirs.get_xlim())
        close(panel["y"]["limits"], theirs.get_ylim())
    listed = [text.get_text() for text in theirs.get_legend().get_texts()]
    assert [entry["text"] for entry in panel["legend"]["entries"]] == listed


def assert_same_marks(marks, artists):
    for mark in marks:
        artist = artists.pop(0)
        if mark["kind"] == "link" and not isinstance(artist, LineCollection):
            artists.append(artist)
            artist = artists.pop(0)
        if mark["kind"] == "rect":
            boxes = [bar.get_bbox().extents for bar in [artist, *artists]]
            close(column(mark, "x", "y", "x2", "y2"), boxes)
            assert mark["fill"] == to_hex(artist.get_facecolor())
        elif isinstance(artist, LineCollection):
            close(column(mark, "x", "y", "x2", "y2").reshape(-1, 2, 2), artist.get_segments())
        elif isinstance(artist, PathCollection):
            known = ~np.isnan(mark["y"])
            close(column(mark, "x", "y")[known], artist.get_offsets()[known])
            assert mark["fill"] == to_hex(artist.get_facecolor())
        elif isinstance(artist, PolyCollection):
            corners = {tuple(point) for path in artist.get_paths() for point in path.vertices}
            points = np.r_[column(mark, "x", "y"), column(mark, "x", "y2")]
            assert {tuple(point) for point in points if not np.isnan(point[0])} == corners
            assert mark["fill"] == to_hex(artist.get_facecolor())
        else:
            close(column(mark, "x", "y"), artist.get_xydata())
            assert mark["stroke"] == to_hex(artist.get_color())


def test_every_format_string_means_what_it_does_in_matplotlib():
    chance, theirs = random.Random(0), Figure().subplots()
    for _ in range(300):
        kinds = [*"bgrcmykw", "C7"], styles.MARKERS, ["-", "--", "-.", ":"]
        parts = [chance.choice(kind) for kind in chance.sample(kinds, chance.randint(1, 3))]
        text = chance.choice(["".join(parts)] * 9 + ["red", "tab:green", "#0aF", "0.25", "tan"])
        try:
            (line,) = theirs.plot([1, 2], text)
        except ValueError:
            with pytest.raises(drawing.NeedsNotebook, match="the format"):
                plt.plot([1, 2], text)
            continue
        marks = {mark["kind"]: mark for mark in plt.plot([1, 2], text)[0].marks}
        assert marks.get("dot", {}).get("marker", "None") == line.get_marker(), text
        dashes = marks["line"]["dashes"] if "line" in marks else None
        expected = None if line.get_linestyle() == "None" else line._unscaled_dash_pattern[1] or []
        assert dashes == (expected and list(expected)), text
        assert {mark["stroke"] for mark in marks.values()} == {to_hex(line.get_color())}, text


def test_the_table_of_colours_is_matplotlibs():
    table = json.loads((ROOT / "booktools/python/plots/colours.json").read_bytes())
    assert table["names"] == {name: to_hex(name) for name in table["names"]}
    for name, stops in table["maps"].items():
        assert stops.split() == [*map(to_hex, matplotlib.colormaps[name](np.linspace(0, 1, 17)))]


@pytest.mark.parametrize(
    "source",
    [
        "plt.gca()",
        "plt.plot([3, 3], [0, 0])",
        "plt.loglog([10, 10], [3, 3])",
        "plt.semilogy([1, 2, 3], [0, 5, 500])",
        "plt.axhline(9); plt.axvline(-4); plt.plot([1, 2])",
        "plt.scatter([1, 2], [3, 4]); plt.axhline(0)",
        "plt.plot([1, 2]); plt.text(7, 7, 'far'); plt.ylim(bottom=0); plt.plot([5, 9])",
        "plt.plot([1, 2]); plt.xlim(3, -1); plt.gca().invert_yaxis()",
        "plt.plot([1, 2]); plt.axis([0, 5, 1, 7])",
        "plt.plot([1, 2]); plt.xticks([0, 4], ['a', 'b'])",
        "plt.bar(['b', 'a', 'b'], [1, 2, 3]); plt.plot(['c', 'a'], [1, 1])",
        "d = {'u': 1, 'v': 2}; plt.bar(d.keys(), d.values())",
        "plt.hist([1, 2, 2, 9], 4, range=(0, 4), density=True, histtype='step')",
        "plt.hist([1, 2, 2, 9]); plt.yscale('log')",
        "plt.vlines([1, 2, 4], 0, [3, -1, 2]); plt.hlines(7, -2, 5, colors='r')",
        "plt.imshow(np.eye(3)[:2])",
        "plt.imshow(np.eye(3), origin='lower', extent=(1, 2, 5, 9)); plt.plot([1.5], [6])",
        "plt.imshow(np.eye(3)); plt.plot([0, 8], [0, 8])",
        "plt.plot([0, 8], [0, 8]); plt.imshow(np.eye(3))",
        "plt.contour(np.eye(3)); plt.plot([1, 5], [1, 1])",
        "_, (a, b) = plt.subplots(2, sharex=True); a.plot([1, 9], [1, 2]); b.plot([4, 5])",
        "_, a = plt.subplots(2, 2, sharey='row'); a[0, 0].plot([1, 9]); a[1, 1].plot([4, 5])",
        "plt.subplot(121); plt.plot([1, 5]); plt.subplot(1, 2, 2); plt.subplot(121); plt.plot([9])",
    ],
)
def test_limits_are_matplotlibs(source):
    for module in plt, real:
        exec(source, {"plt": module, "np": np})
    for ours, theirs in zip(panels(), real.gcf().axes, strict=True):
        if theirs.has_data() or len(real.gcf().axes) == 1:
            close(ours["x"]["limits"], theirs.get_xlim())
            close(ours["y"]["limits"], theirs.get_ylim())
        if ours["x"]["labels"]:
            assert ours["x"]["labels"] == [text.get_text() for text in theirs.get_xticklabels()]


@pytest.mark.parametrize("seed", range(12))
def test_contours_have_matplotlibs_levels_and_segments(seed):
    rng = np.random.default_rng(seed)
    x, y = np.sort(rng.random(7)), np.sort(rng.random(5))
    z = rng.normal(rng.normal(), 10 ** rng.uniform(-2, 2), (5, 7))
    z[2, 3] = np.nan if seed % 2 else 0.1
    levels = [[], [4], [np.sort(z[0, :3]) + 1e-3]][seed % 3]
    ours, theirs = plt.contour(x, y, z, *levels), real.contour(x, y, z, *levels, corner_mask=False)
    close(ours.levels, theirs.levels)

    def segments(curves):
        pairs = (np.stack([c[:-1], c[1:]], 1).round(9).tolist() for c in curves)
        return sorted(sorted(p) for each in pairs for p in each if not np.isnan(p).any())

    for mark, curves in zip(ours.marks, theirs.allsegs, strict=True):
        assert segments([column(mark, "x", "y")]) == segments(curves)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("plt.pie([1])", "plt.pie"),
        ("plt.boxplot([1], notch=True)", "notch"),
        ("plt.savefig('a.png')", "press “Save as SVG”"),
        ("plt.gca().twinx()", "twinx"),
        ("plt.plot([1])[0].set_color('r')", "set_color"),
        ("plt.plot([1], drawstyle='steps')", "drawstyle"),
        ("plt.plot([1], 'h')", "'h'"),
        ("plt.scatter([1], [1], marker='h')", "marker='h'"),
        ("plt.hist([1], cumulative=-1)", "cumulative"),
        ("plt.hist([[1, 2], [3]])", "several data sets"),
        ("plt.bar([1], [1], color='rouge')", "rouge"),
        ("plt.xscale('symlog')", "symlog"),
        ("plt.xlabel('x', color='r')", "color"),
        ("plt.xlim(0, 1, auto=True)", "auto"),
        ("plt.gca().set(facecolor='r')", "facecolor"),
        ("plt.subplots(subplot_kw={})", "subplot_kw"),
        ("plt.tight_layout(pad=9)", "pad"),
        ("plt.imshow(np.eye(2), cmap='jet')", "jet"),
        ("plt.plot(np.arange(3).astype('M8[D]'), [1, 2, 3])", "dates"),
        ("plt.bar(np.arange(10**6), 1); plt.show()", "so many bars"),
        ("for k in range(10**6): plt.plot(k, k)", "calls"),
        ("for k in range(10**6): plt.plot(k, k); plt.show()", "figures"),
    ],
)
def test_what_the_page_lacks_is_refused_by_name(source, named):
    with pytest.raises(drawing.NeedsNotebook, match=re.escape(named)):
        exec(source, {"plt": plt, "np": np})


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"$\lambda$ and $\sigma^2$", "λ and σ²"),
        (r"$\hat{\beta}_1 \times 10^{-3}$", "β̂₁ × 10⁻³"),
        (r"$\log \lambda$, $\|w\|_2$, $R^2_{adj}$", "log λ, ‖w‖₂, R²_(adj)"),
        (r"$\frac{a}{b}$", r"$\frac{a}{b}$"),
        (r"price ($) per $, or $5 to $10", "price ($) per $, or $5 to $10"),
        (r"\$x\$ <b>", "$x$ <b>"),
    ],
)
def test_simple_formulas_become_unicode_and_the_rest_stays(typed, shown):
    assert styles.plain(typed) == shown


def test_a_million_points_are_thinned_but_keep_outliers_gaps_and_a_close_view():
    x, y = np.arange(10.0**6), np.random.default_rng(0).normal(size=10**6)
    y[123_457], y[500_001] = 40, np.nan
    _, (whole, near) = plt.subplots(2)
    whole.plot(x, y), near.plot(x, y), near.set_xlim(1000, 1100)
    whole, near = panels()
    assert whole["isThinned"]
    assert len(whole["marks"][0]["x"]) + len(near["marks"][0]["x"]) <= MAX_POINTS
    assert {40, None} <= set(whole["marks"][0]["y"])
    assert set(range(999, 1102)) <= set(near["marks"][0]["x"])


def test_vlines_and_hlines_have_matplotlibs_segments():
    for name in "vlines", "hlines":
        ours, theirs = (getattr(each, name)([1, 2], 0, [3, -1]) for each in (plt, real))
        close(column(ours.marks[0], "x", "y", "x2", "y2").reshape(-1, 2, 2), theirs.get_segments())
        assert ours.get_color() == to_hex(theirs.get_color())


@pytest.mark.parametrize("seed", range(24))
def test_a_box_plot_has_matplotlibs_lines_limits_and_ticks(seed):
    rng = np.random.default_rng(seed)
    sets = [rng.standard_t(2, rng.integers(1, 40)).round(seed % 2) for _ in range(1 + seed % 5)]
    data = [sets, sets[0], list(sets[0]), rng.standard_t(2, (9, 3))][seed % 4]
    options = {"orientation": "horizontal"} if seed % 3 else {}
    theirs = Figure().subplots()
    theirs.boxplot(data, **options)
    ours = [line.marks[0] for line in plt.boxplot(data, **options)]
    for mark, line in zip(ours, theirs.lines, strict=True):
        close(column(mark, "x", "y"), line.get_xydata())
        assert mark["stroke"] == to_hex(line.get_markeredgecolor())
    (panel,) = panels()
    close([panel["x"]["limits"], panel["y"]["limits"]], [theirs.get_xlim(), theirs.get_ylim()])
    side = "y" if options else "x"
    close(panel[side]["ticks"], getattr(theirs, f"get_{side}ticks")())


def test_a_box_plot_takes_labels_and_refuses_gaps():
    groups = {"a": [1, 2], "b": [3]}
    plt.boxplot(groups.values(), tick_labels=groups.keys())
    assert panels()[0]["x"]["labels"] == ["a", "b"]
    with pytest.raises(ValueError, match="Data set 2 is empty or has gaps"):
        plt.boxplot([[1], [2, np.nan]])


def test_bars_with_errors_and_cumulative_counts_are_matplotlibs():
    for module in plt, real:
        module.bar(["a", "b"], [3, 5], bottom=1, yerr=[1, 2], capsize=4)
    _, whiskers, *_ = panels()[0]["marks"]
    (theirs,) = real.gca().collections
    close(column(whiskers, "x", "y", "x2", "y2").reshape(-1, 2, 2), theirs.get_segments())
    close(plt.ylim(), real.ylim())
    for density in False, True:
        options = {"bins": [0, 1, 3, 9], "density": density, "cumulative": True}
        close(*(module.hist([0.5, 2, 2, 7], **options)[0] for module in (plt, real)))


def test_a_gap_among_words_is_refused_as_in_matplotlib():
    for module in plt, real:
        with pytest.raises(TypeError):
            module.scatter(np.array(["a", None]), [1, 2])


def test_a_plot_keeps_the_data_as_they_were_at_the_call():
    plt.plot(y := np.ones(2))
    y[0] = 5
    assert panels()[0]["marks"][0]["y"] == [1, 1]


def in_the_page(*sources):
    """The events of these cells, in a Python whose matplotlib is the page's."""
    cells = json.dumps([{"id": str(k), "source": source} for k, source in enumerate(sources)])
    script = f"""import sys
from booktools.python.kernel import start
start(lambda event: print(event, file=sys.__stdout__), "en").run({cells!r})"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


PLOT = """def plot(ax, a, b):
    ax.plot([0, a], [b, a * b])
    return {"product": a * b}
"""


def test_sliders_and_diagnostic_plots_show_what_they_do_in_jupyter():
    events = in_the_page(
        "import linbook as lb\nfrom linbook.figures import diagnostics, ridge\n"
        "from linbook.datasets import stack_loss\nfrom linbook.interactive import slider",
        PLOT + "slider(plot, a=[1, 2, 3], b=[-1, 5])",
        "diagnostics.diagnostic_plots(lb.ols(*stack_loss()[:2]))",
        "from matplotlib import pyplot as plt\nplt.hist([1])",
        "ridge.coefficient_path()",
        "from matplotlib import cm",
    )
    *_, failure = in_the_page("import matplotlib.pyplot as plt\nplt.scatter(1, 1, s=float('nan'))")
    assert "is NaN" in failure["text"]
    news = [(e["id"], e["kind"]) for e in events if e["kind"] not in ("start", "done")]
    assert news[:3] == [("1", "plot"), ("2", "plot"), ("3", "plot")]
    assert news[3:] == [("4", "needs-notebook"), ("5", "needs-notebook"), ("5", "error")]
    sliding, diagnostic, _ = (event["scene"]["frames"] for event in events if "scene" in event)

    exec(PLOT, names := {})
    theirs = slider(names["plot"], a=[1, 2, 3], b=[-1, 5])
    for frame, stop in zip(sliding, theirs.stops(), strict=True):
        with theirs.theme():
            assert dict(frame["readout"]) == theirs.draw(stop)
        assert_same_panel(frame["panels"][0], theirs.panels[0].figure.axes[1])
    theirs = diagnostic_plots(lb.ols(*stack_loss()[:2]))
    for ours, panel in zip(diagnostic[0]["panels"], theirs.panels, strict=True):
        assert_same_panel(ours, panel.ax)


@pytest.mark.parametrize("classes", [0, 2, 100])
def test_the_figures_of_your_own_data_are_drawn_for_any_target(classes):
    setup = f"""import numpy as np, linbook as lb
from linbook.figures import own_data
X, lams = np.random.default_rng(0).normal(size=(3000, 2)), [0.1, 1]
y = np.arange(3000) % {classes} if {classes} else X[:, 0] ** 3
fit = {{0: lb.ridge, 2: lb.logistic, 100: lb.softmax_regression}}[{classes}]
validation = lb.cross_validate(fit, X, y, lams, standardize=False, folds=2)"""
    figures = [
        "own_data.choice_of_lam(validation, [fit(X, y, lam) for lam in lams])",
        "own_data.held_out(validation.model, X, y)",
    ]
    scenes = [event["scene"] for event in in_the_page(setup, *figures) if "scene" in event]
    exec(setup, names := {})
    for scene, code in zip(scenes, figures, strict=True):
        for ours, theirs in zip(
            scene["frames"][0]["panels"], eval(code, names).panels, strict=True
        ):
            close(ours["x"]["limits"], theirs.ax.get_xlim())
            close(ours["y"]["limits"], theirs.ax.get_ylim())
            texts = [mark["text"] for mark in ours["marks"] if mark["kind"] == "text"]
            assert texts == [text.get_text() for text in theirs.ax.texts]


def assert_same_panel(ours, ax):
    close([ours["x"]["limits"], ours["y"]["limits"]], [ax.get_xlim(), ax.get_ylim()])
    texts = [mark["text"] for mark in ours["marks"] if mark["kind"] == "text"]
    assert texts == [text.get_text() for text in ax.texts]
    lines = [line for line in ax.lines if line.get_transform() is ax.transData]
    marks = [mark for mark in ours["marks"] if mark["kind"] in ("line", "dot")]
    for mark, line in zip(marks, sorted(lines, key=lambda line: line.zorder), strict=True):
        close(column(mark, "x", "y"), line.get_xydata())
        assert mark["stroke"] == to_hex(line.get_color())
