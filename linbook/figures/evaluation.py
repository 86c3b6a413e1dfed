"""The figures of Section 2.7."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import FuncFormatter
from numpy.typing import ArrayLike

import linbook as lb
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CLASSES,
    CURSOR,
    DOT,
    GREEN,
    GREY,
    GUIDE,
    HELD_OUT,
    INK,
    ORANGE,
    PAPER,
    PURPLE,
    Style,
)
from linbook.language import tr


def _unit_square(xlabel: str, ylabel: str, title: str, diagonal: str) -> Panel:
    panel = Panel(
        xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel=xlabel, ylabel=ylabel, title=title,
        aspect="equal", height=3.6,
    )  # fmt: skip
    panel.ax.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1, label=diagonal)
    return panel


def _roc_panel(title: str) -> Panel:
    return _unit_square(
        tr("false positive rate"), tr("true positive rate (recall)"), title, tr("random guessing")
    )


@themed
def threshold(y: ArrayLike, probabilities: ArrayLike) -> Explorer:
    """A threshold cuts the histograms of the labels 0 and 1 into the confusion matrix."""
    labels, p = np.asarray(y), np.asarray(probabilities)
    edges = np.arange(21) / 20
    heights = [np.histogram(p[labels == k], edges)[0] for k in (0, 1)]
    above, below = 1.1 * heights[0].max(), 1.1 * heights[1].max()
    below = max(below, above / 2)
    cut = Panel(
        xlim=(-0.2, 1.2), ylim=(-below, above), xticks=[0, 0.5, 1], height=3.6,
        xlabel=tr("predicted probability"), ylabel=tr("cases"), title=tr("The four outcomes"),
    )  # fmt: skip
    cut.ax.yaxis.set_major_formatter(FuncFormatter(lambda count, _: number(abs(count))))
    cut.ax.axhline(0, **CURSOR)
    sides = [(1, BLUE, tr("negatives")), (-1, ORANGE, tr("positives"))]
    for counts, (sign, colour, name) in zip(heights, sides, strict=True):
        cut.ax.stairs(sign * counts, edges, fill=True, color=colour, alpha=0.6, lw=0, label=name)
    roc = _roc_panel(tr("Every threshold: the ROC curve"))
    curve = lb.roc_curve(labels, p)
    roc.ax.plot(
        curve.false_positive_rate,
        curve.true_positive_rate,
        **HELD_OUT,
        label=tr("model"),
        gid="curve",
    )

    def step(tau: float) -> Readout:
        predicted = (p >= tau).astype(int)
        (tn, fp), (fn, tp) = lb.confusion_matrix(labels, predicted).counts
        cells = [("TN", tn, -0.1, above), ("FP", fp, 1.1, above)]
        cells += [("FN", fn, -0.1, -below), ("TP", tp, 1.1, -below)]
        for name, count, x, top in cells:
            text = f"{name}\n{count}"
            cut.ax.text(x, top / 2, text, ha="center", va="center", size=10.5, gid=name)
        wrong = np.where(edges[:-1] >= tau, heights[0], -heights[1])
        cut.ax.stairs(wrong, edges, color=INK, hatch="////", lw=0.6, label=tr("wrong"), gid="wrong")
        cut.ax.axvline(tau, **CURSOR, gid="cursor")
        roc.ax.plot(fp / (tn + fp), tp / (tp + fn), **DOT, color=INK, gid="now")
        return {
            tr("accuracy"): number(lb.accuracy(labels, predicted), 2),
            tr("precision"): number(lb.precision(labels, predicted), 2) if tp + fp else "—",
            tr("recall"): number(lb.recall(labels, predicted), 2),
            tr("specificity"): number(lb.specificity(labels, predicted), 2),
        }

    description = tr(
        "First panel: histograms of the predicted probability, negatives upwards and positives "
        "downwards, which the threshold cuts into the four counts of the confusion matrix. "
        "Second panel: the ROC curve, with a dot that runs down it as the threshold rises."
    )
    slider = Slider("tau", tr("threshold τ"), edges, 0.5, handles=["cursor", "now"])
    return Explorer("evaluation-threshold", description, [cut, roc], [slider], step)


@themed
def prevalence() -> Explorer:
    """One test, with recall and specificity 0.9, given to 1000 people."""
    column, row = np.divmod(np.arange(1000), 25)
    crowd = Panel(xlim=(-1, 40), ylim=(25, -1), title=tr("1000 people"), height=3.2)
    crowd.ax.set_axis_off()
    rates = Panel(
        xlim=(0, 0.52), ylim=(0, 1.04), xlabel=tr("prevalence π"), height=3.2,
        title=tr("The same test, in other populations"),
    )  # fmt: skip
    grid = np.linspace(0, 0.52, 105)
    share_right = 0.9 * grid / (0.9 * grid + 0.1 * (1 - grid))
    rates.ax.plot(grid, share_right, color=PURPLE, ls="-", label=tr("precision"), gid="precision")
    rates.ax.axhline(0.9, color=GREEN, ls="-.", label=tr("accuracy"))
    rates.ax.plot(grid, 1 - grid, "--", color=GREY, lw=1.2, label=tr("accuracy of “always no”"))
    styles: dict[str, Style] = {
        "TP": {"marker": "^", "color": ORANGE, "ms": 5.5, "mew": 0},
        "FP": {"marker": "o", "color": BLUE, "ms": 4.6, "mew": 0},
        "FN": {"marker": "^", "color": ORANGE, "ms": 4, "mfc": PAPER, "mew": 0.8},
    }
    names = [tr("true positive"), tr("false positive"), tr("false negative")]
    # Everyone starts as a grey dot in the backdrop, which the three other marks cover.
    dot: Style = {"color": GREY, "ms": 2, "mew": 0, "alpha": 0.5}
    crowd.ax.plot(column, row, "o", **dot, label=tr("true negative"), gid="everyone")

    def step(share: float) -> Readout:
        ill = round(1000 * share)
        tp, fp, fn = ill * 9 // 10, (1000 - ill) // 10, ill // 10
        groups = np.split(np.arange(tp + fp + fn), [tp, tp + fp])
        for (gid, style), name, who in zip(styles.items(), names, groups, strict=True):
            crowd.ax.plot(column[who], row[who], ls="", **style, label=name, gid=gid)
        rates.ax.axvline(share, **CURSOR, gid="cursor")
        rates.ax.plot(share, tp / (tp + fp), **DOT, color=PURPLE, gid="now")
        return {
            tr("true positives"): str(tp),
            tr("false positives"): str(fp),
            tr("precision"): number(tp / (tp + fp), 2),
        }

    description = tr(
        "First panel: 1000 people, sorted by the outcome of a test. When the illness is rare, "
        "false positives far outnumber true ones. Second panel: precision falls to zero with "
        "the prevalence, while accuracy stays level."
    )
    slider = Slider(
        "share",
        tr("prevalence π"),
        [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5],
        0.02,
        handles=["cursor"],
    )
    return Explorer("evaluation-prevalence", description, [crowd, rates], [slider], step)


@themed
def pairs(positives: Sequence[float], negatives: Sequence[float]) -> Explorer:
    """The proof of the AUC theorem: the ROC curve cuts a grid with one cell for each pair."""
    rows, columns = np.sort(positives)[::-1], np.sort(negatives)[::-1]
    m, k = len(rows), len(columns)
    panel = Panel(
        xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal", height=3.8,
        xlabel=tr("scores of the negatives"), ylabel=tr("scores of the positives"),
    )  # fmt: skip
    ax = panel.ax
    across, up = (np.arange(k) + 0.5) / k, (np.arange(m) + 0.5) / m
    ax.set_xticks(across, map(number, columns))
    ax.set_yticks(up, map(number, rows))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.vlines(np.arange(k + 1) / k, 0, 1, **GUIDE)
    ax.hlines(np.arange(m + 1) / m, 0, 1, **GUIDE)
    higher, tied = rows[:, None] > columns, rows[:, None] == columns
    curve = lb.roc_curve([1] * m + [0] * k, [*rows, *columns])

    def step(tau: float) -> Readout:
        reached = curve.thresholds >= tau
        x, y = curve.false_positive_rate[reached], curve.true_positive_rate[reached]
        ax.fill_between(x, y, color=PURPLE, alpha=0.22, lw=0)
        ax.plot(x, y, **HELD_OUT, linewidth=2.4, label=tr("ROC curve"), gid="curve")
        ax.plot(x[-1], y[-1], **DOT, color=PURPLE, gid="now")
        for cells, marker, name in [
            (higher, "+", tr("positive is higher")),
            (tied, "D", tr("tie")),
        ]:
            i, j = np.nonzero(cells)
            ax.plot(across[j], up[i], marker, color=INK, ms=5, mew=0.9, label=name)
        passed = columns >= tau
        return {
            tr("shaded area, in cells"): number(m * k * float(np.trapezoid(y, x)), 1),
            tr("pairs in the right order"): str(higher[:, passed].sum()),
            tr("tied pairs"): str(tied[:, passed].sum()),
        }

    description = tr(
        "A grid with a row for each positive and a column for each negative. The ROC curve runs "
        "above the cells in which the positive scores higher, and cuts tied cells in half."
    )
    slider = Slider(
        "tau", tr("threshold τ"), [*rows, *columns], min(*rows, *columns), handles=["now"]
    )
    return Explorer("evaluation-pairs", description, [panel], [slider], step)


@themed
def calibration(y: ArrayLike, log_odds: ArrayLike) -> Explorer:
    """Stretch the scores by a factor: the order stays, and the probabilities change."""
    labels, scores = np.asarray(y), np.asarray(log_odds)
    factors = [0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4]
    grid = np.geomspace(0.2, 4, 60)
    losses = [lb.log_loss(labels, lb.sigmoid(c * scores)) for c in grid]
    bins = _unit_square(
        tr("mean predicted probability"), tr("share of positives"),
        tr("Calibration curve"), tr("calibrated"),
    )  # fmt: skip
    loss = Panel(
        xlim=(0.18, 4.4), ylim=(0.9 * min(losses), 1.04 * max(losses)), xscale="log",
        xticks=[0.2, 0.5, 1, 2, 4], xlabel=tr("factor c"), title=tr("Log loss"), height=3.6,
    )  # fmt: skip
    loss.ax.plot(grid, losses, **HELD_OUT, gid="losses")

    def step(c: float) -> Readout:
        p = lb.sigmoid(c * scores)
        curve = lb.calibration_curve(labels, p)
        bins.ax.plot(
            curve.predicted, curve.observed, **HELD_OUT, marker="o", ms=4.5, label=tr("model"),
            gid="bins",
        )  # fmt: skip
        loss.ax.axvline(c, **CURSOR, gid="cursor")
        loss.ax.plot(c, lb.log_loss(labels, p), **DOT, color=PURPLE, gid="now")
        return {
            tr("log loss"): number(lb.log_loss(labels, p), 3),
            tr("accuracy"): number(lb.accuracy(labels, (p >= 0.5).astype(int)), 3),
            "AUC": number(lb.roc_auc(labels, p), 3),
        }

    description = tr(
        "First panel: the share of positives against the predicted probability. It follows the "
        "diagonal at factor 1, is flatter for larger factors and steeper for smaller ones. "
        "Second panel: the log loss, least near factor 1."
    )
    slider = Slider("c", tr("factor c"), factors, 3, handles=["cursor"])
    return Explorer("evaluation-calibration", description, [bins, loss], [slider], step)


@themed
def one_vs_rest(y: ArrayLike, probabilities: ArrayLike) -> Explorer:
    """The ROC curve of each of three classes against the other two; columns in sorted order."""
    labels = np.asarray(y)
    panel = _roc_panel(tr("Each class against the rest"))
    columns = np.asarray(probabilities).T
    for name, p, style, dash in zip(
        np.unique(labels), columns, CLASSES, ("-", "-.", ":"), strict=True
    ):
        curve = lb.roc_curve(labels == name, p)
        panel.ax.plot(
            curve.false_positive_rate,
            curve.true_positive_rate,
            color=style["color"],
            ls=dash,
            label=str(name),
            gid=f"roc-{name}",
        )
    description = tr("Three ROC curves, one for each class against the other two.")
    return Explorer("evaluation-one-vs-rest", description, [panel])
