"""The figures of the appendix "Your own data". They suit any table and any kind of target.

The page draws them too, so they keep to its part of matplotlib.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.data.printing import feature_names
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CURSOR,
    DOT,
    GREY,
    GUIDE,
    HELD_OUT,
    INK,
    PURPLE,
    RULE,
)
from linbook.language import tr

MAX_BARS = 12
MAX_CLASSES = 10
MAX_COUNTED = 40  # classes; with more, the counts in the grid would be too small to read


def _shorten(name: Any, room: int) -> str:
    """Cut the middle out of a long name, since "column=category" needs both its ends."""
    text = str(name)
    room = room if text.isascii() else room * 2 // 3
    return text if len(text) <= room else text[: room // 2] + "…" + text[-((room - 1) // 2) :]


@themed
def choice_of_lam(validation: lb.CrossValidation, fits: Sequence[Any]) -> Explorer:
    """The validation curve beside the largest weights; `fits` has one fit for each of its λ.

    With several classes a control picks the class, from the first ten.
    """
    lams, mean, spread = validation.lams.tolist(), validation.mean, validation.standard_error
    coefs = np.array([fit.coef.reshape(len(fit.coef), -1) for fit in fits])
    best = lams.index(validation.best_lam)
    drawn = np.argsort(-np.abs(coefs[best]).max(axis=1), kind="stable")[:MAX_BARS]
    names = feature_names(fits[0].names, coefs.shape[1])
    error = tr("log loss") if isinstance(fits[0], lb.Classifier) else tr("mean squared error")

    low, high = (mean - spread).min(), (mean + spread).max()
    margin = 0.08 * (high - low) or 1.0
    curve = Panel(
        xlim=(min(lams) / 1.5, max(lams) * 1.5), ylim=(max(0, low - margin), high + margin),
        xscale="log", xlabel="λ", ylabel=error, title=tr("Cross-validation error"), height=3.3,
    )  # fmt: skip
    curve.ax.plot(lams, mean, **HELD_OUT, label=tr("mean of the folds"), gid="error")
    curve.ax.fill_between(
        lams, mean - spread, mean + spread, color=PURPLE, alpha=0.2, lw=0,
        label=tr("± standard error"),
    )  # fmt: skip
    reach = 1.08 * np.abs(coefs[:, drawn]).max() or 1.0
    rows = np.arange(len(drawn))
    bars = Panel(
        xlim=(-reach, reach), ylim=(len(drawn) - 0.4, -0.6), height=3.3,
        xlabel=tr("per standard deviation"), title=tr("Largest weights"),
    )  # fmt: skip
    bars.use_few_ticks()
    bars.ax.set_yticks(rows, [_shorten(names[j], 18) for j in drawn])
    bars.ax.axvline(0, **GUIDE)

    def step(lam: float, label: str = "0") -> Readout:
        k, column = lams.index(lam), int(label)
        curve.ax.axvline(lam, **CURSOR, gid="cursor")
        curve.ax.plot(lam, mean[k], **DOT, color=PURPLE, gid="now")
        bars.ax.hlines(rows, 0, coefs[k, drawn, column], color=BLUE, linewidth=8, gid="weights")
        bars.ax.plot(
            coefs[best, drawn, column], rows, "|", color=INK, ms=11, mew=1.2,
            label=tr("at the best λ"), gid="best",
        )  # fmt: skip
        return {error: _figures(mean[k]), tr("standard error"): _figures(spread[k])}

    controls: list[Control] = [
        Slider("lam", "λ", lams, lams[best], text=_figures, handles=["cursor"])
    ]
    if coefs.shape[2] > 1:
        labels = {str(k): _shorten(c, 18) for k, c in enumerate(fits[0].classes[:MAX_CLASSES])}
        controls.insert(0, Choice("label", tr("class"), labels))
    description = tr(
        "First panel: the cross-validation error against λ. Second panel: a bar for each of the "
        "largest weights. The bars shrink to nothing as λ grows."
    )
    return Explorer("own-data-lam", description, [curve, bars], controls, step)


@themed
def held_out(model: Any, X: Any, y: ArrayLike) -> Explorer:
    """Predictions against the truth: two scatter plots for a number, a grid for classes."""
    predicted = model.predict(X)
    if isinstance(model, lb.Classifier):
        panels = [_confusion(lb.confusion_matrix(y, predicted))]
        description = tr("A grid that counts the test rows by true class and predicted class.")
    else:
        panels = _scatters(np.asarray(y, dtype=np.float64), predicted)
        description = tr(
            "First panel: true against predicted values for the test rows, with the diagonal of "
            "perfect prediction. Second panel: the residuals against the predicted values."
        )
    return Explorer("own-data-test", description, panels)


def _figures(value: float) -> str:
    """Three significant figures, without an exponent below a million."""
    return f"{float(f'{value:.3g}'):g}"


def _scatters(y: np.ndarray, predicted: np.ndarray) -> list[Panel]:
    low, high = min(y.min(), predicted.min()), max(y.max(), predicted.max())
    margin = 0.05 * (high - low) or 1.0
    limits, residuals = (low - margin, high + margin), y - predicted
    reach = 1.1 * np.abs(residuals).max() or 1.0
    both = Panel(
        xlim=limits, ylim=limits, xlabel=tr("predicted"), ylabel=tr("true"), title=tr("Test rows")
    )
    misses = Panel(
        xlim=limits, ylim=(-reach, reach), xlabel=tr("predicted"),
        ylabel=tr("true − predicted"), title=tr("Residuals"),
    )  # fmt: skip
    for panel, perfect, heights, gid in [
        (both, limits, y, "rows"),
        (misses, (0, 0), residuals, "residuals"),
    ]:
        panel.ax.plot(limits, perfect, "--", color=GREY, linewidth=1)
        panel.ax.plot(predicted, heights, "o", color=BLUE, ms=3.5, mew=0, alpha=0.7, gid=gid)
        panel.use_few_ticks()
    return [both, misses]


def _confusion(confusion: lb.ConfusionMatrix) -> Panel:
    counts, K = confusion.counts, len(confusion.classes)
    labels = [_shorten(label, 12) for label in confusion.classes]
    panel = Panel(
        xlim=(-0.5, K - 0.5), ylim=(K - 0.5, -0.5), xlabel=tr("predicted"),
        ylabel=tr("true class"), title=tr("Test rows"), height=3.3,
    )  # fmt: skip
    ax, size = panel.ax, min(9, 130 / K)
    crowded = K * max(len(label) * (1 if label.isascii() else 2) for label in labels) > 30
    ax.set_xticks(range(K), labels, rotation=90 * crowded, fontsize=size)
    ax.set_yticks(range(K), labels, fontsize=size)
    shades = np.round(0.08 + 0.42 * counts / counts.sum(axis=1, keepdims=True).clip(1), 2)
    for shade in np.unique(shades[counts > 0]):
        j, k = np.nonzero((shades == shade) & (counts > 0))
        ax.bar(k, 1, 1, j - 0.5, color=BLUE, alpha=shade, lw=0)
    for j, k in np.argwhere((counts > 0) | (K <= MAX_CLASSES)) if K <= MAX_COUNTED else []:
        ax.text(k, j, counts[j, k], ha="center", va="center", size=size, gid=f"count-{j}-{k}")
    edges = np.arange(K) - 0.5
    ax.hlines(edges, -0.5, K - 0.5, color=RULE, linewidth=0.6)
    ax.vlines(edges + 1, -0.5, K - 0.5, color=RULE, linewidth=0.6)
    return panel
