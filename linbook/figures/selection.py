"""The figures of Section 3.4."""

from collections.abc import Mapping, Sequence

import numpy as np

import linbook as lb
from linbook.arrays import Matrix
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BEST_SUBSET,
    BLUE,
    CURSOR,
    DOT,
    GREEN,
    GREY,
    HELD_OUT,
    INK,
    ORANGE,
    PURPLE,
    RED,
    TRAINING,
    Style,
)
from linbook.language import tr

TRUE_WEIGHTS = np.array([0.8, 0.6, 0.4, 0.2, 0.12, 0, 0, 0, 0, 0, 0, 0])
ROWS, KEPT, EXPERIMENTS = 100, 5, 2000
CANDIDATES = (5, 7, 10, 15, 20, 30, 50, 100, 200, 500)


def nested_sample(n: int, sample: int) -> tuple[Matrix, Matrix]:
    """The design of `criteria`, which depends on n alone, and one sample of responses."""
    X = np.random.default_rng(n).standard_normal((n, len(TRUE_WEIGHTS)))
    return X, X @ TRUE_WEIGHTS + np.random.default_rng([n, sample]).standard_normal(n)


@themed
def criteria() -> Explorer:
    """The risk of the first k columns, and the criteria that are computed from one sample."""
    sizes = np.arange(1, len(TRUE_WEIGHTS) + 1)
    errors = Panel(
        xlim=(0.5, 12.5), ylim=(0.3, 2.15), xlabel=tr("columns in the model, k"),
        xticks=sizes, title=tr("The risk and two estimates"), height=3.2,
    )  # fmt: skip
    scores = Panel(
        xlim=(0.5, 12.5), ylim=(-1.5, 40), xlabel=tr("columns in the model, k"),
        xticks=sizes, title=tr("AIC and BIC, less their minima"), height=3.2,
    )  # fmt: skip

    def step(n: int, sample: int) -> Readout:
        X, y = nested_sample(n, sample)
        Q = np.linalg.qr(X).Q  # its first k columns span the first k of X
        mean = X @ TRUE_WEIGHTS
        rss, missed = (v @ v - np.cumsum((v @ Q) ** 2) for v in (y, mean))
        risk = 1 + (missed + sizes) / n
        cp = (rss + 2 * sizes * rss[-1] / (n - sizes[-1])) / n
        aic, bic = (n * np.log(rss) + cost * sizes for cost in (2, np.log(n)))
        curves: list[tuple[Panel, str, str, Matrix, Style]] = [
            (errors, "risk", tr("true risk"), risk, {"color": INK}),
            (errors, "cp", "Cp", cp, HELD_OUT),
            (scores, "aic", "AIC", aic - aic.min(), {"color": BLUE}),
            (scores, "bic", "BIC", bic - bic.min(), {"color": ORANGE, "linestyle": "--"}),
        ]
        chosen = {}
        for panel, gid, label, values, style in curves:
            best = values.argmin()
            panel.ax.plot(sizes, values, **style, label=label, gid=gid)
            dot: Style = DOT | {"color": style["color"], "markersize": 10 if gid == "aic" else 6.5}
            panel.ax.plot(sizes[best], values[best], **dot)
            chosen[tr("best k by {criterion}").format(criterion=label)] = str(sizes[best])
        errors.ax.plot(sizes, rss / n, **TRAINING, label=tr("training"), gid="training")
        return chosen

    controls: list[Control] = [
        Slider("n", "n", (30, 50, 100, 300, 1000, 3000), 100),
        Slider("sample", tr("draw of the noise"), range(1, 11), 4),
    ]
    description = tr(
        "First panel: as columns are added the training error keeps falling, while the risk and "
        "Cp fall and then rise. Second panel: AIC and BIC, of which BIC rises more steeply."
    )
    return Explorer("selection-criteria", description, [errors, scores], controls, step)


@themed
def subsets(names: Sequence[str], methods: Mapping[str, Sequence[Sequence[int]]]) -> Explorer:
    """The features that each of up to three methods takes, in its models of size 1, 2, …"""
    d = len(names)
    panel = Panel(
        xlim=(0.5, d + 0.5), ylim=(d - 0.5, -0.5), xlabel=tr("features in the model"),
        xticks=range(1, d + 1), yticks=range(d), yticklabels=names, height=3.6,
    )  # fmt: skip
    for size in range(2, d + 1, 2):
        panel.ax.axvspan(size - 0.5, size + 0.5, color=GREY, alpha=0.1, lw=0)
    marks = [(BEST_SUBSET["color"], "s"), (BLUE, "o"), (RED, "^")]
    for i, (label, models) in enumerate(methods.items()):
        points = np.array([(len(model) + 0.28 * (i - 1), j) for model in models for j in model])
        colour, marker = marks[i]
        panel.ax.plot(*points.T, marker, color=colour, ms=4.5, mew=0, label=label, gid=f"set-{i}")
    description = tr(
        "A grid of features against model size, with a mark where a method takes the feature. "
        "The methods agree on the smallest models and differ on those of middle size."
    )
    return Explorer("selection-subsets", description, [panel])


def screened_statistics(X: Matrix, Y: Matrix, choose: slice, test: slice) -> Matrix:
    """For each row y of Y, the t statistics of the columns of X most correlated with it.

    The columns are chosen on the observations `choose`, and fitted with an intercept on `test`.
    """
    centred = X[choose] - X[choose].mean(axis=0)
    strength = np.abs(Y[:, choose] @ centred) / np.linalg.norm(centred, axis=0)
    kept = np.argpartition(strength, -KEPT, axis=1)[:, -KEPT:]
    Z, Y = X[test] - X[test].mean(axis=0), Y[:, test] - Y[:, test].mean(axis=1, keepdims=True)
    inverse = np.linalg.inv((Z.T @ Z)[kept[:, :, None], kept[:, None, :]])
    products = np.take_along_axis(Y @ Z, kept, axis=1)
    weights = np.einsum("eij,ej->ei", inverse, products)
    variance = (np.sum(Y**2, axis=1) - np.sum(weights * products, axis=1)) / (len(Z) - KEPT - 1)
    return weights / np.sqrt(variance[:, None] * np.einsum("eii->ei", inverse))


@themed
def screening() -> Explorer:
    """The p-values of the five best of m noise features, with and without sample splitting."""
    rng = np.random.default_rng(34)
    X, Y = rng.standard_normal((ROWS, CANDIDATES[-1])), rng.standard_normal((EXPERIMENTS, ROWS))
    half, edges = ROWS // 2, np.linspace(0, 1, 21)
    plans = {"same": (slice(ROWS), slice(ROWS)), "split": (slice(half), slice(half, ROWS))}
    shares = {}
    for plan, (choose, test) in plans.items():
        # The values of |t| at which the p-value crosses an edge, in increasing order.
        cuts = lb.t_quantile(1 - edges[-2:0:-1] / 2, len(X[test]) - KEPT - 1)
        for m in CANDIDATES:
            t = np.abs(screened_statistics(X[:, :m], Y, choose, test)).ravel()
            shares[plan, m] = np.bincount(np.searchsorted(cuts, t), minlength=20)[::-1] / t.size

    histogram = Panel(
        xlim=(0, 1), ylim=(0, 0.85), xlabel=tr("p-value"), ylabel=tr("share of the tests"),
        title=tr("p-values of the five kept"), height=3.2,
    )  # fmt: skip
    rates = Panel(
        xlim=(4.3, 580), ylim=(0, 0.85), xscale="log", xlabel=tr("noise features screened, m"),
        xticks=(5, 10, 20, 50, 100, 200, 500), ylabel=tr("share of the tests"),
        title=tr("False findings at the 5% level"), height=3.2,
    )  # fmt: skip
    histogram.ax.axhline(0.05, color=INK, ls=":", lw=1, zorder=3, label=tr("a valid test"))
    labels = {"same": tr("the same rows"), "split": tr("separate halves")}
    colours = {"same": PURPLE, "split": GREEN}
    for plan, dash in [("same", "-"), ("split", "--")]:
        rate = [shares[plan, m][0] for m in CANDIDATES]
        rates.ax.plot(CANDIDATES, rate, dash, color=colours[plan], label=labels[plan], gid=plan)

    def step(plan: str, m: int) -> Readout:
        share = shares[plan, m]
        histogram.ax.stairs(share, edges, fill=True, color=colours[plan], alpha=0.7, gid="bars")
        rates.ax.axvline(m, **CURSOR, gid="cursor")
        rates.ax.plot(m, share[0], **DOT, color=colours[plan], gid="now")
        return {tr("false positive rate"): number(share[0], 2)}

    controls: list[Control] = [
        Choice("plan", tr("choose and test on"), labels),
        Slider("m", "m", CANDIDATES, 50, handles=["cursor"]),
    ]
    description = tr(
        "First panel: a histogram of p-values, which crowd towards zero if the same rows choose "
        "and test the features. Second panel: the share of false findings rises with the number "
        "screened, but stays at 5% if the rows are split."
    )
    return Explorer("selection-screening", description, [histogram, rates], controls, step)
