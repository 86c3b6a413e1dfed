"""The figures of Section 2.6."""

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Matrix
from linbook.data.inputs import read_regression
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BLUE,
    CURSOR,
    DOT,
    GRADIENT_DESCENT,
    GREY,
    GUIDE,
    HELD_OUT,
    INK,
    LASSO,
    LEAST_SQUARES,
    POINTS,
    PURPLE,
    RIDGE,
    SKY,
    TRUTH,
    Style,
)
from linbook.language import tr

TRAINING_ROW: Style = {**POINTS, "color": SKY, "markersize": 5}
HELD_OUT_ROW: Style = {**DOT, "color": PURPLE, "marker": "D"}


def _length(millimetres: float) -> str:
    size, symbol = next(u for u in [(1000, "m"), (10, "cm"), (1, "mm")] if millimetres >= u[0])
    return f"{number(millimetres / size)} {symbol}"


@themed
def units(lengths: ArrayLike, mass: ArrayLike, lam: float) -> Explorer:
    """Three fits of penguins' mass (kg) to lengths (mm), as the first length changes its unit."""
    X, y, _ = read_regression(lengths, mass)
    stops = log_stops(1, 1000, (1, 1.5, 2, 3, 5, 7))

    def slopes(features: str, unit: float) -> Matrix:
        """Ridge's weights and the lasso's, converted back to kilograms per millimetre."""
        divisors = np.append(unit, np.ones(X.shape[1] - 1))
        if features == "standardised":
            divisors *= lb.standardizer(X / divisors).scale
        return np.array([fit(X / divisors, y, lam).coef / divisors for fit in (lb.ridge, lb.lasso)])

    options = {"raw": tr("as measured"), "standardised": tr("standardised")}
    weights = {key: np.array([slopes(key, unit) for unit in stops]) for key in options}
    plain = lb.ols(X, y)
    effect = Panel(
        xlim=(0.8, 1250), ylim=(-3, 1150 * plain.coef[0]), xscale="log", height=3.3,
        xlabel=tr("unit of flipper length"), ylabel=tr("grams per millimetre"),
        title=tr("Fitted effect of a longer flipper"),
    )  # fmt: skip
    effect.ax.set_xticks([1, 10, 100, 1000], [_length(unit) for unit in (1, 10, 100, 1000)])
    effect.ax.axhline(1000 * plain.coef[0], **LEAST_SQUARES, label=tr("least squares"), gid="plain")
    masses = Panel(
        xlim=(2.5, 6), ylim=(2.5, 6), height=3.3, xlabel=tr("least squares (kg)"),
        ylabel=tr("ridge (kg)"), title=tr("Predicted mass of each penguin"),
    )  # fmt: skip
    masses.ax.axline((3, 3), slope=1, **LEAST_SQUARES, linewidth=1, label=tr("the two agree"))

    def step(features: str, unit: float) -> Readout:
        k = stops.index(unit)
        ridge, lasso = 1000 * weights[features][:, :, 0].T
        effect.ax.plot(stops, ridge, **RIDGE, label=tr("ridge"), gid="ridge")
        effect.ax.plot(stops, lasso, **LASSO, label=tr("lasso"), gid="lasso")
        effect.ax.axvline(unit, **CURSOR, gid="cursor")
        effect.ax.plot([unit, unit], [ridge[k], lasso[k]], **DOT, color=INK)
        predicted = y.mean() + (X - X.mean(axis=0)) @ weights[features][k, 0]
        masses.ax.plot(
            plain.predict(X), predicted, "o", color=BLUE, ms=3, mew=0, alpha=0.6, gid="predicted"
        )
        return {
            tr("least squares"): number(1000 * plain.coef[0], 1) + " g/mm",
            tr("ridge"): number(ridge[k], 1) + " g/mm",
            tr("lasso"): number(lasso[k], 1) + " g/mm",
        }

    controls: list[Control] = [
        Choice("features", tr("features"), options),
        Slider("unit", tr("unit"), stops, 100, text=_length, handles=["cursor"]),
    ]
    description = tr(
        "First panel: as the unit of flipper length grows from a millimetre to a metre, ridge and "
        "the lasso shrink the flipper's effect, while least squares does not change. Second panel: "
        "ridge's predictions scatter away from those of least squares. With standardised features "
        "the unit changes nothing."
    )
    return Explorer("standardisation-units", description, [effect, masses], controls, step)


@themed
def descent() -> Explorer:
    """Gradient descent at its best learning rate, as the second feature is multiplied by c."""
    Z, steps = lb.correlated_design(50, 0.3), 40
    y = Z @ [2.0, 1.0]
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.array([np.cos(angles), np.sin(angles)])
    plane = Panel(
        xlim=(-0.3, 3.1), ylim=(-0.8, 1.9), xlabel="w₁", ylabel="w₂", aspect="equal", height=3.3,
        title=tr("Forty steps from the origin"),
    )  # fmt: skip
    progress = Panel(
        xlim=(0, steps), ylim=(1e-6, 2), yscale="log", height=3.3, xlabel=tr("step"),
        ylabel=tr("share of the distance left"), title=tr("Progress towards the minimiser"),
    )  # fmt: skip

    def step(c: float) -> Readout:
        X = Z * [1, c]
        best = lb.ols(X, y, intercept=False).coef
        energies, axes = np.linalg.eigh(X.T @ X)
        path = np.zeros((steps + 1, 2))
        for t in range(steps):
            path[t + 1] = path[t] - 2 * X.T @ (X @ path[t] - y) / energies.sum()
        for share in (0.25, 0.5, 0.75, 1):
            contour = best[:, None] + (axes * share * np.sqrt(y @ y / energies)) @ circle
            plane.ax.plot(*contour, "-", color=GREY, linewidth=0.6, alpha=0.6)
        plane.ax.plot(
            *path.T, **GRADIENT_DESCENT, lw=1.1, marker="o", ms=2.5,
            label=tr("gradient descent"), gid="path",
        )  # fmt: skip
        plane.ax.plot(*best, **TRUTH, label=tr("minimiser"), gid="minimiser")
        left = np.linalg.norm(path - best, axis=1) / np.linalg.norm(best)
        progress.ax.plot(np.maximum(left, 1e-9), **GRADIENT_DESCENT, gid="left")
        kappa = np.sqrt(energies[1] / energies[0])
        factor = (kappa**2 - 1) / (kappa**2 + 1)
        return {"κ": number(kappa, 1), tr("factor per step"): number(factor, 3)}

    description = tr(
        "First panel: as c grows the contours of the squared error flatten into a narrow valley, "
        "and gradient descent zigzags across it. Second panel: the distance to the minimiser "
        "falls ever more slowly."
    )
    slider = Slider("c", "c", [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20], 4)
    return Explorer("standardisation-descent", description, [plane, progress], [slider], step)


@themed
def folds() -> Explorer:
    """Five-fold cross-validation of a cubic on twenty points, one fold at a time."""
    t, fine = np.linspace(-1, 1, 20), np.linspace(-1.05, 1.05, 85)
    y = np.sin(3 * t) + np.random.default_rng(2).normal(0, 0.35, len(t))
    X, splits = lb.polynomial_features(t, 3), lb.fold_indices(y)
    fits = [lb.ols(X[train], y[train]) for train, _ in splits]
    errors = lb.cross_validate(lb.ridge, X, y, [0], standardize=False).errors[:, 0]
    plan = Panel(
        xlim=(0.2, 20.8), ylim=(5.6, 0.4), xticks=[1, 5, 10, 15, 20], yticks=range(1, 6),
        xlabel=tr("observation, from left to right"), ylabel=tr("fold"), title=tr("The five folds"),
    )  # fmt: skip
    sides = [(TRAINING_ROW, tr("training")), (HELD_OUT_ROW, tr("held out"))]
    for side, (style, label) in enumerate(sides):
        places = [(row + 1, k + 1) for k, split in enumerate(splits) for row in split[side]]
        plan.ax.plot(*np.transpose(places), **style, label=label)
    curve = Panel(
        xlim=(-1.08, 1.08), ylim=(-2, 2), xlabel="t", ylabel="y", title=tr("One fit and its errors")
    )

    def step(fold: int) -> Readout:
        (train, test), fit = splits[fold - 1], fits[fold - 1]
        plan.ax.axhspan(fold - 0.4, fold + 0.4, fill=False, edgecolor=INK, linewidth=0.9)
        cubic = fit.predict(lb.polynomial_features(fine, 3))
        curve.ax.plot(fine, cubic, **LEAST_SQUARES, label=tr("fitted cubic"), gid="cubic")
        curve.ax.vlines(t[test], y[test], fit.predict(X[test]), PURPLE, gid="misses")
        curve.ax.plot(t[train], y[train], **TRAINING_ROW, gid="train")
        curve.ax.plot(t[test], y[test], **HELD_OUT_ROW, gid="test")
        return {
            tr("error on this fold"): number(errors[fold - 1], 3),
            tr("mean of the five"): number(errors.mean(), 3),
        }

    description = tr(
        "First panel: twenty observations, each held out in exactly one of five folds. Second "
        "panel: a cubic fitted to sixteen of them, and its errors on the other four."
    )
    slider = Slider("fold", tr("fold"), range(1, 6), play=True)
    return Explorer("standardisation-folds", description, [plan, curve], [slider], step)


@themed
def validation_curve(cv: lb.CrossValidation, weights: ArrayLike) -> Explorer:
    """A classifier's cross-validated log loss, beside its weights: a row for each λ > 0 of `cv`."""
    order = np.argsort(cv.lams)
    lams, mean, spread = cv.lams[order], cv.mean[order], cv.standard_error[order]
    coefs, errors = np.asarray(weights, dtype=float)[order], cv.errors[:, order]
    stops, features = lams.tolist(), np.arange(1, coefs.shape[1] + 1)
    best, simplest = stops.index(cv.best_lam), stops.index(cv.one_se_lam)
    curve = Panel(
        xlim=(lams[0] / 1.4, lams[-1] * 1.4), ylim=(0, 1.04 * errors.max()), xscale="log",
        xlabel="λ", ylabel=tr("held-out log loss"), title=tr("The validation curve"), height=3.5,
    )  # fmt: skip
    ax = curve.ax
    ax.plot(lams, mean, **HELD_OUT, label=tr("mean ± standard error"), gid="mean")
    ax.fill_between(lams, mean - spread, mean + spread, color=PURPLE, alpha=0.2, linewidth=0)
    ax.axhline(mean[best] + spread[best], color=GREY, linestyle=":", linewidth=1, gid="bound")
    ax.plot(lams[best], mean[best], **TRUTH, label=tr("least error"), gid="best")
    ax.plot(
        lams[simplest], mean[simplest], "s", color=INK, ms=5.5,
        label=tr("one-standard-error rule"), gid="one-se",
    )  # fmt: skip
    reach = 1.08 * np.abs(coefs).max()
    bars = Panel(
        xlim=(0, features[-1] + 1), ylim=(-reach, reach), xlabel=tr("standardised feature"),
        ylabel=tr("weight"), title=tr("The fit to all the training rows"), height=3.5,
    )  # fmt: skip
    bars.ax.axhline(0, **GUIDE)

    def step(lam: float) -> Readout:
        k = stops.index(lam)
        ax.axvline(lam, **CURSOR, alpha=0.35, gid="cursor")
        ax.plot(
            [lam] * len(errors), errors[:, k], "_", color=INK, ms=7, mew=0.9,
            label=tr("one fold"), gid="folds",
        )  # fmt: skip
        bars.ax.vlines(features, 0, coefs[k], BLUE, linewidth=130 / len(features), gid="weights")
        return {
            tr("mean"): number(mean[k], 3),
            tr("standard error"): number(spread[k], 3),
            "‖ŵ‖": number(float(np.linalg.norm(coefs[k])), 1),
        }

    description = tr(
        "First panel: the cross-validation error falls and then rises with λ, inside a band of one "
        "standard error. Its minimum is marked, and so is the largest λ within one standard error "
        "of it. Second panel: the weights, which shrink as λ grows."
    )
    slider = Slider("lam", "λ", stops, cv.best_lam, handles=["cursor"])
    return Explorer("standardisation-validation", description, [curve, bars], [slider], step)
