"""The four usual diagnostic plots, for any least-squares fit (Section 3.2)."""

from itertools import product
from statistics import NormalDist
from typing import Any

import numpy as np

import linbook as lb
from linbook.arrays import Vector
from linbook.inference.fitted import Fitted
from linbook.interactive import Explorer, Panel, themed
from linbook.interactive.theme import BLUE, GREY, INK, ORANGE, POINTS, RED, Style
from linbook.language import tr

LABELLED = 3  # rows in each panel
AXES_SIZE = np.array([215, 150])  # in points, roughly
REFERENCE: Style = {"color": GREY, "linestyle": "--", "linewidth": 0.9}


@themed
def diagnostic_plots(fit: Any, name: str = "diagnostic-plots") -> Explorer:
    """Residuals against fitted values, a normal Q–Q plot, scale–location, and leverage.

    The last three show the *internally* studentised residuals r = e/(s√(1 − h)) of
    Definition 3.14, for which Cook's distance is r²h/(d(1 − h)); `diagnostics` gives the external
    ones. Three rows are named, as by `diagnostics`: those of largest residual, and in the last
    panel those of largest Cook's distance. For a weighted fit each residual is times √weight.

    Rows of weight 0 are left out. A row of leverage 1 has no r, and is a cross in the first and
    last panels. Both kinds are listed under the figure.

    Parameters
    ----------
    fit : the result of `ols`
    name : str
        The figure's anchor. Two figures on one page need different names.

    Raises
    ------
    ValueError
        If the fit is of another kind, is exact, or has fewer than two residual degrees of freedom.
    """
    if not isinstance(fit, lb.LinearFit) or fit.lam:
        raise ValueError(
            "diagnostic_plots takes an unpenalised least-squares fit, the result of ols. "
            "For logistic or Poisson regression, print diagnostics(fit)."
        )
    model = Fitted(fit)
    if model.df < 2:
        raise ValueError(
            "With one residual degree of freedom every studentised residual is ±1, whatever y is, "
            "so there is nothing to see. Use more rows or fewer columns."
        )
    rows, free = model.rows.numbers[model.used], model.slack > 0
    fitted = model.y - model.residual / model.root_weights
    e, slack = model.residual[free], model.slack[free]
    r, h = e / model.noise_sd / np.sqrt(slack), 1 - slack
    cooks = r**2 * h / slack / model.rank
    ranks = r.argsort(kind="stable").argsort()
    quantiles = np.array(list(map(NormalDist().inv_cdf, (ranks + 0.5) / len(r))))

    x, root, along = fitted[free], np.sqrt(np.abs(r)), tr("fitted value")
    residual = tr("residual") if model.rows.weights is None else tr("residual × √weight")
    studentised, reach = tr("internally studentised residual r"), 1.2 * max(np.abs(r).max(), 2)
    panels = first, normal, spread, last = [
        Panel(xlim=xlim, ylim=ylim, xlabel=xlabel, ylabel=ylabel, title=title)
        for title, xlabel, xlim, ylabel, ylim in [
            (tr("Residuals against fitted values"), along, _span(fitted), residual, _span(e)),
            (
                tr("Normal Q–Q plot"), tr("quantile of N(0, 1)"), _span(quantiles),
                studentised, _span(r),
            ),
            (tr("Scale–location plot"), along, _span(fitted), "√|r|", (0, 1.15 * root.max())),
            (
                tr("Residuals against leverage"), tr("leverage"),
                (0, 1.12 * (1 - model.slack.min())), studentised, (-reach, reach),
            ),
        ]
    ]  # fmt: skip
    first.ax.axhline(0, **REFERENCE)
    normal.ax.plot(_span(quantiles), _span(quantiles), **REFERENCE)
    last.ax.axhline(0, **REFERENCE)
    _contours(last, model.rank)
    _trend(first, x, e)
    _trend(spread, x, root)
    _scatter(first, x, e, rows[free], np.abs(e), "residuals")
    _scatter(normal, quantiles, r, rows[free], np.abs(r), "quantiles")
    _scatter(spread, x, root, rows[free], root, "spread")
    _scatter(last, h, r, rows[free], cooks, "leverages")

    readout = {tr("largest Cook's distance"): f"{cooks.max():.3g}"}
    if not free.all():
        for panel, at in [(first, fitted[~free]), (last, 1 - model.slack[~free])]:
            panel.ax.plot(at, 0 * at, "x", color=INK, mew=1.3, label=tr("leverage 1"))
        readout[tr("rows of leverage 1 (no r)")] = _listed(rows[~free])
    if not model.used.all():
        readout[tr("rows of weight 0 (not drawn)")] = _listed(model.rows.numbers[~model.used])
    description = tr(
        "Four scatter plots of the rows of a least-squares fit: residuals against fitted values; "
        "studentised residuals against normal quantiles; the roots of their sizes against fitted "
        "values; and studentised residuals against leverage, with contours of Cook's distance."
    )
    return Explorer(name, description, panels, step=lambda: readout)


def _span(values: Vector) -> tuple[float, float]:
    """Limits with room for labels. Values that differ only by rounding count as one."""
    low, high = values.min(), values.max()
    margin = 0.1 * (high - low if high - low > 1e-12 * abs(high) else abs(high) or 1)
    return low - margin, high + margin


def _listed(rows: Any) -> str:
    return tr(", ").join(map(str, rows[:4])) + f" … ({len(rows)})" * (len(rows) > 4)


def _contours(panel: Panel, rank: int) -> None:
    """Where r²h/(d(1 − h)) is 0.5 and 1, if that is within the panel."""
    right, top = min(panel.ax.get_xlim()[1], 1), panel.ax.get_ylim()[1]
    for distance, dashes in [(0.5, ":"), (1, "-")]:
        if (left := distance * rank / (distance * rank + top**2)) < right:
            h = np.geomspace(left, right, 100)
            r = np.sqrt(distance * rank * (1 - h) / h)
            panel.ax.plot(
                np.r_[h, np.nan, h], np.r_[r, np.nan, -r], dashes, color=RED, linewidth=1,
                label=tr("Cook's D = {d}").format(d=distance), gid=f"cook-{distance}",
            )  # fmt: skip


def _trend(panel: Panel, x: Vector, y: Vector) -> None:
    """Join the means of up to twelve vertical strips, each with about 20 points or more."""
    if (strips := min(len(x) // 20, 12)) >= 3:
        left, right = panel.ax.get_xlim()
        places = np.round((x - left) / (right - left), 6)  # so that ties share a strip
        strip = np.searchsorted(np.quantile(places, np.arange(1, strips) / strips), places)
        means = np.array([(x[strip == k].mean(), y[strip == k].mean()) for k in np.unique(strip)])
        panel.ax.plot(*means.T, color=ORANGE, zorder=3, label=tr("local mean"))


def _scatter(panel: Panel, x: Vector, y: Vector, rows: Any, size: Vector, gid: str) -> None:
    """Draw the points, and number those of largest size where the numbers cover least."""
    ax, chosen = panel.ax, np.argsort(-size, kind="stable")[:LABELLED]
    style: Style = POINTS | {"color": BLUE, "markersize": 3.5 if len(x) < 2000 else 1.5}
    ax.plot(x, y, **style, alpha=0.7, gid=gid)
    ax.plot(x[chosen], y[chosen], "o", color=INK, ms=3.5, mew=0, zorder=4)
    panel.use_few_ticks()
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    points = (np.column_stack([x, y]) - low) / (high - low) * AXES_SIZE
    half = np.array([2.6 * max(len(str(row)) for row in rows[chosen]) + 2, 6])  # of a label's box
    sides = np.array([*product((1, -1, 0), (0, 1, -1))])
    offsets = np.vstack([sides[sides.any(axis=1)] * (half + gap) for gap in (2, 14)])
    taken = np.empty((0, 2))
    for i in chosen:
        near = points[(np.abs(points - points[i]) < 2 * half + 16).all(axis=1)]
        spots = points[i] + offsets
        cost = (np.abs(spots[:, None] - near) < half + 1).all(axis=2).mean(axis=1)
        cost += 2 * (np.abs(spots[:, None] - taken) < 2 * half).all(axis=2).any(axis=1)
        cost += 2 * ((spots < half) | (spots > AXES_SIZE - half)).any(axis=1)
        best = cost.argmin()
        taken = np.vstack([taken, spots[best]])
        line = {"arrowstyle": "-", "lw": 0.5, "shrinkA": 0} if best >= len(offsets) / 2 else None
        ax.annotate(
            str(rows[i]), (x[i], y[i]), tuple(offsets[best]), textcoords="offset points", size=8,
            ha="center", va="center", arrowprops=line, gid=f"{gid}-{rows[i]}", zorder=5,
        )  # fmt: skip
