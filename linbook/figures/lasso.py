"""The figures of Section 2.3."""

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Matrix, Names, Vector
from linbook.data.inputs import read_regression
from linbook.figures.lasso_plane import CIRCLE, DIAMOND, level_curves, two_features, weight_plane
from linbook.figures.paths import (
    MAX_CURVES,
    largest_columns,
    norm_panel,
    path_panel,
    say_if_partial,
    short_names,
)
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BEST_SUBSET,
    CURSOR,
    DOT,
    GRADIENT_DESCENT,
    GREY,
    GUIDE,
    INK,
    LASSO,
    LEAST_SQUARES,
    RED,
    RIDGE,
    TRUTH,
    Style,
)
from linbook.language import tr

MAX_BARS = 15
MAX_KNOT_STOPS = 20


def _vector(w: Vector) -> str:
    """Two decimals as a rule, but only an exact zero reads as 0."""
    return "(" + ", ".join(number(round(entry, 2) or float(f"{entry:.1g}")) for entry in w) + ")"


@themed
def balls() -> Explorer:
    """Each estimate as the point where a contour of the squared error touches a ball."""
    centre = np.array([0.6, 2.0])
    X, y = two_features(0.5, centre)
    unit_contour = np.linalg.solve(X, CIRCLE.T).T
    diamond = weight_plane((-3.2, 3.6), (-2.7, 4.8), tr("Lasso: the ℓ¹ ball"))
    disc = weight_plane((-3.2, 3.6), (-2.7, 4.8), tr("Ridge: the ℓ² ball"))

    def touch(panel: Panel, name: str, w: Vector, ball: Matrix, style: Style, label: str) -> None:
        ax, colour = panel.ax, style["color"]
        contour = centre + np.linalg.norm(y - X @ w) * unit_contour
        ax.fill(*ball.T, color=colour, alpha=0.15, linewidth=0)
        ax.plot(*ball.T, **style, linewidth=1.3, gid=f"{name}-ball")
        ax.plot(
            *contour.T, "-", color=GREY, linewidth=1.1, label=tr("contour"), gid=f"{name}-contour"
        )
        ax.plot(*centre, "x", color=GREY, label=tr("least squares"))
        ax.plot(*w, **DOT, color=colour, label=label, gid=name)

    def step(lam: float) -> Readout:
        lasso = lb.lasso(X, y, lam, intercept=False).coef
        ridge = lb.ridge(X, y, lam, intercept=False).coef
        touch(diamond, "lasso", lasso, np.abs(lasso).sum() * DIAMOND, LASSO, tr("lasso"))
        touch(disc, "ridge", ridge, np.linalg.norm(ridge) * CIRCLE, RIDGE, tr("ridge"))
        return {tr("lasso"): _vector(lasso), tr("ridge"): _vector(ridge)}

    description = tr(
        "An ellipse around the least squares estimate touches a diamond in the first panel and a "
        "disc in the second. As λ grows, the contact moves to the diamond's corner and stays there."
    )
    slider = Slider("lam", "λ", np.arange(26) / 10, 1.2, handles=["lasso", "ridge"])
    return Explorer("lasso-balls", description, [diamond, disc], [slider], step)


@themed
def three_rules() -> Explorer:
    """Lemma 2.11 for one entry of Example 2.13, and that example's three rules."""
    z = np.array([3, -0.5, 1.2, -2])
    t = np.arange(-20, 51) / 20
    kink = Panel(
        xlim=(-1, 2.5), ylim=(0, 3), xlabel="t", ylabel="½(t − z)² + λ|t|", height=3.5,
        title=tr("The objective for z = 1.2"),
    )  # fmt: skip
    kink.ax.axvline(0, **GUIDE)
    kink.ax.plot(t, (t - z[2]) ** 2 / 2, **LEAST_SQUARES, linewidth=1, label=tr("least squares"))
    rules = Panel(
        xlim=(-3.4, 3.4), ylim=(-3.4, 3.4), xlabel="z", ylabel=tr("estimate"), height=3.5,
        title=tr("The minimiser for every z"),
    )  # fmt: skip
    ends = np.array([-4.0, 4.0])
    rules.ax.axhline(0, **GUIDE)
    rules.ax.plot(ends, ends, **LEAST_SQUARES, linewidth=0.8, label=tr("least squares"))

    def step(lam: float) -> Readout:
        cut = np.sqrt(2 * lam)
        soft, scaled, hard = lb.soft_threshold(z, lam), z / (1 + lam), lb.hard_threshold(z, cut)
        objective = (t - z[2]) ** 2 / 2 + lam * np.abs(t)
        kink.ax.plot(t, objective, **LASSO, label=tr("lasso"), gid="objective")
        kink.ax.plot(soft[2], objective.min(), **DOT, color=RED, clip_on=False, gid="minimum")

        ax, bends = rules.ax, np.array([-4, -lam, lam, 4])
        ax.plot(ends, ends / (1 + lam), **RIDGE, label=tr("ridge"), gid="ridge")
        ax.plot(bends, lb.soft_threshold(bends, lam), **LASSO, label=tr("lasso"), gid="lasso")
        ax.plot(
            [-4, -cut, np.nan, -cut, cut, np.nan, cut, 4], [-4, -cut, 0, 0, 0, 0, cut, 4],
            **BEST_SUBSET, linewidth=2.4, label=tr("best subset"), gid="subset",
        )  # fmt: skip
        for w, style, marker in [
            (hard, BEST_SUBSET, "s"),
            (scaled, RIDGE, "D"),
            (soft, LASSO, "o"),
        ]:
            ax.plot(z, w, marker, color=style["color"], markersize=6 if marker == "s" else 4)
        ax.plot(lam, 0, "|", color=RED, gid="bend")
        names = [tr("lasso"), tr("ridge"), tr("best subset")]
        return dict(zip(names, map(_vector, [soft, scaled, hard]), strict=True))

    description = tr(
        "First panel: a parabola with a kink at zero, where the minimum lies once λ reaches z. "
        "Second panel: ridge tilts the diagonal, the lasso shifts it and is flat around zero, and "
        "best subset keeps it but jumps to zero in the middle."
    )
    slider = Slider("lam", "λ", np.arange(21) / 10, 1, handles=["bend"])
    return Explorer("lasso-rules", description, [kink, rules], [slider], step)


def _knots(X: ArrayLike, y: ArrayLike) -> lb.LassoPath:
    knots = lb.lasso_path(X, y)
    if not knots.coefs.any():
        raise ValueError(
            "every lasso weight is zero for every λ, so there is no path to draw: "
            "y is constant, or each column of X is constant or uncorrelated with y"
        )
    return knots


@themed
def coefficient_path(X: ArrayLike, y: ArrayLike, names: Names = None) -> Explorer:
    """The lasso on any data: its optimality conditions and its coefficients against λ.

    The fit has an intercept. `X` is taken as it is, so standardise it first if its units differ.
    The 60 largest coefficients get a curve, and the first 15 features to enter a bar; a panel
    that leaves some out says so. `names` labels the columns, if X is not a frame that has its own.
    """
    features, target, own_names = read_regression(X, y)
    knots = _knots(X, y).lams[:-1]
    # Far below λ_max, a correlation of size λ would drown in rounding.
    lowest = np.clip(knots[-1] / 5, knots[0] * 1e-10, knots[0] / 100)
    stops = log_stops(lowest, 1.9 * knots[0], (1, 1.5, 2, 3, 5, 7))
    stops = stops[:: -len(stops) // 50][::-1]
    in_range = knots[knots > stops[0]].tolist()
    lams = np.union1d(stops + in_range, np.geomspace(stops[0], stops[-1], 150))
    coefs = lb.lasso_path(X, y, lams).coefs
    labels = short_names(names or own_names, features.shape[1])
    drawn = largest_columns(coefs, MAX_CURVES)
    entry = np.max(lams[:, None] * (coefs != 0), axis=0, keepdims=True)
    d = len(labels)
    bar_count = d if d <= MAX_BARS else min(MAX_BARS, int(np.count_nonzero(entry)))
    barred = sorted(largest_columns(entry, bar_count))
    centred, rows = features - features.mean(axis=0), np.arange(len(barred))

    bars = Panel(
        xlim=(-1.15, 1.15), ylim=(len(rows) - 0.4, -0.6), height=3.2,
        xlabel=tr("correlation with the residual"),
    )  # fmt: skip
    if bar_count < d:
        bars.ax.set_title(tr("The first {k} of {d} to enter").format(k=bar_count, d=d))
    bars.ax.set_xticks([-1, 0, 1], ["−λ", "0", "λ"])
    bars.ax.set_yticks(rows, [labels[j] for j in barred], fontsize=8)
    bars.ax.axvline(0, **GUIDE)
    bars.ax.vlines([-1, 1], -1, len(rows), **CURSOR)
    for colour, marker, label in [(RED, "o", tr("weight ≠ 0")), (GREY, "", tr("weight = 0"))]:
        bars.ax.plot([], [], "-" + marker, color=colour, linewidth=3, label=label)
    curves = path_panel(lams, coefs, labels)
    say_if_partial(curves, len(drawn), d)

    def step(lam: float) -> Readout:
        w = coefs[np.searchsorted(lams, lam)]
        shares = (target - target.mean() - centred @ w) @ centred[:, barred] / lam
        active = w[barred] != 0
        colours = [RED if is_active else GREY for is_active in active]
        bars.ax.hlines(rows, 0, shares, colours, linewidth=4, gid="bars")
        bars.ax.plot(shares[active], rows[active], "o", color=RED, markersize=7, gid="active")
        curves.ax.axvline(lam, **CURSOR, gid="cursor")
        curves.ax.plot([lam] * len(drawn), w[drawn], "o", color=INK, ms=2.5, gid="now")
        return {
            tr("nonzero weights"): f"{np.count_nonzero(w)} / {len(w)}",
            "‖ŵ‖₁": f"{np.abs(w).sum():.4g}",
        }

    description = tr(
        "First panel: each feature's correlation with the residual, as a bar between −λ and λ. "
        "Only features whose bar reaches a bound have a weight. Second panel: the coefficients as "
        "curves over λ, which reach zero one after another."
    )
    if len(in_range) <= MAX_KNOT_STOPS:
        stops = list({f"{lam:.4g}": lam for lam in in_range + stops}.values())  # none read alike
    slider = Slider("lam", "λ", stops, knots[0] / 5, text="{:.4g}".format, handles=["cursor"])
    return Explorer("lasso-path", description, [bars, curves], [slider], step)


@themed
def straight_pieces(X: ArrayLike, y: ArrayLike, names: Names = None) -> Explorer:
    """The ten largest coefficients against ‖ŵ‖₁, in which they are piecewise linear too."""
    knots = _knots(X, y)
    panel = norm_panel(knots.coefs, short_names(names or knots.names, knots.coefs.shape[1]))
    description = tr("Each coefficient is piecewise linear, and all have the same knots.")
    return Explorer("lasso-knots", description, [panel])


@themed
def two_solvers() -> Explorer:
    """Coordinate descent and proximal gradient on two features, step by step."""
    lam, last, correlations = 0.5, 20, ["0", "0.6", "0.8"]
    runs = {}
    for rho in correlations:
        X, y = two_features(float(rho), [0.1, 2.4])
        minimiser = lb.lasso(X, y, lam, intercept=False).coef
        sweeps = lb.coordinate_descent(X, y, lam, sweeps=last, tolerance=0).points
        steps = lb.proximal_gradient(X, y, lam, steps=last, tolerance=0).points
        runs[rho] = minimiser, level_curves(X, y, lam, minimiser), sweeps, steps
    plane = weight_plane((-0.9, 2.1), (-0.25, 2.6), tr("Contours of the objective"))
    trace = Panel(
        xlim=(-0.5, last + 0.5), ylim=(-0.08, 1.6), xticks=range(0, last + 1, 5), height=3.7,
        xlabel=tr("iteration"), ylabel="w₁", title=tr("w₁, which is zero at the minimiser"),
    )  # fmt: skip
    trace.ax.axhline(0, **GUIDE)
    by_axis: Style = {**LASSO, "marker": "s", "ms": 3.5, "label": tr("coordinate descent")}
    by_slope: Style = {**GRADIENT_DESCENT, "marker": "o", "ms": 3, "label": tr("proximal gradient")}

    def step(rho: str, k: int) -> Readout:
        minimiser, contours, sweeps, steps = runs[rho]
        for level, contour in enumerate(contours):
            plane.ax.plot(*contour.T, "-", color=GREY, lw=0.5, alpha=0.6, gid=f"level-{level}")
        # A sweep moves w₁ and then w₂, which is what this drawstyle joins the points by.
        plane.ax.plot(*sweeps[: k + 1].T, **by_axis, lw=1.2, drawstyle="steps-post", gid="sweeps")
        plane.ax.plot(*steps[: k + 1].T, **by_slope, lw=1.2, gid="steps")
        plane.ax.plot(*minimiser, **TRUTH, label=tr("minimiser"), gid="minimiser")
        trace.ax.plot(sweeps[: k + 1, 0], **by_axis, lw=1.2)
        trace.ax.plot(steps[: k + 1, 0], **by_slope, lw=1.2)
        return {by_axis["label"]: _vector(sweeps[k]), by_slope["label"]: _vector(steps[k])}

    controls: list[Control] = [
        Choice("rho", tr("correlation"), {rho: rho for rho in correlations}, "0.8"),
        Slider("k", tr("iteration"), range(last + 1), 8, play=True),
    ]
    description = tr(
        "First panel: coordinate descent moves parallel to the axes, while proximal gradient "
        "takes one long step and then many short ones. Second panel: under both methods the "
        "first weight becomes exactly zero after finitely many iterations."
    )
    return Explorer("lasso-solvers", description, [plane, trace], controls, step)
