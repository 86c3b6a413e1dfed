"""The figures of Section 2.2."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Names
from linbook.data.inputs import read_features
from linbook.figures.paths import (
    MAX_CURVES,
    largest_columns,
    path_panel,
    say_if_partial,
    short_names,
)
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    BIAS,
    BLUE,
    CURSOR,
    DOT,
    GREY,
    GUIDE,
    HELD_OUT,
    INK,
    LEAST_SQUARES,
    POINTS,
    RIDGE,
    TRAINING,
    TRUTH,
    VARIANCE,
)
from linbook.language import tr

TRUE_WEIGHTS = {"along": np.array([1.0, 1.0]), "across": np.array([1.0, -1.0])}


def _weight_plane(title: str) -> Panel:
    panel = Panel(
        xlim=(-1.4, 3.6), ylim=(-1.2, 2.9), xlabel="w₁", ylabel="w₂", title=title,
        aspect="equal", height=3.3,
    )  # fmt: skip
    panel.ax.axhline(0, **GUIDE)
    panel.ax.axvline(0, **GUIDE)
    return panel


@themed
def valley() -> Explorer:
    """The objective and the spread of its minimiser, on the design of Example 2.3."""
    X, w_true = lb.correlated_design(50, 0.98), TRUE_WEIGHTS["along"]
    samples = X @ w_true + np.random.default_rng(3).standard_normal((100, 50))
    lams = [0, *log_stops(0.1, 200, (1, 2, 3, 5))]
    estimates = np.array([lb.ridge_path(X, y, lams, intercept=False).coefs for y in samples])
    unlucky = np.argsort(estimates[:, 0, 0])[-5]
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.array([np.cos(angles), np.sin(angles)])

    bowl = _weight_plane(tr("The objective for one sample"))
    cloud = _weight_plane(tr("Minimisers for 100 samples"))
    bowl.ax.plot(*estimates[unlucky, 0], "x", color=GREY, label=tr("least squares"))
    cloud.ax.plot(*estimates[:, 0].T, **POINTS, alpha=0.45, label=tr("least squares"))

    def step(lam: float) -> Readout:
        at_lam = estimates[:, lams.index(lam)]
        curvatures, axes = np.linalg.eigh(X.T @ X + lam * np.eye(2))
        for rise in (3, 12, 27, 48):
            ellipse = at_lam[unlucky, :, None] + (axes * np.sqrt(rise / curvatures)) @ circle
            bowl.ax.plot(*ellipse, **RIDGE, linewidth=0.7, alpha=0.6, gid=f"level-{rise}")
        bowl.ax.plot(*at_lam[unlucky], **DOT, color=BLUE, label=tr("ridge"), gid="minimiser")
        cloud.ax.plot(*at_lam.T, "D", color=BLUE, ms=3, mew=0, label=tr("ridge"), gid="cloud")
        for panel in (bowl, cloud):
            panel.ax.plot(*w_true, **TRUTH, label="w*")
        distance = np.mean(np.sum((at_lam - w_true) ** 2, axis=1))
        return {tr("mean squared distance from w*"): number(distance, 3)}

    description = tr(
        "First panel: contours of the ridge objective, long ellipses that get rounder with λ. "
        "Second panel: estimates from 100 samples, which gather near the true weights and then "
        "drift to the origin."
    )
    return Explorer(
        "ridge-valley",
        description,
        [bowl, cloud],
        [Slider("lam", "λ", lams, 2, handles=["minimiser"])],
        step,
    )


@themed
def coefficient_path(X: ArrayLike, y: ArrayLike, names: Names = None) -> Explorer:
    """Ridge on any data: shrinkage factors, coefficients and degrees of freedom against λ.

    The fit has an intercept. `X` is taken as it is, so standardise it first if its units differ.
    The 60 largest coefficients and singular values are drawn.
    `names` labels the columns, if X is not a frame that has its own.
    """
    features, own_names = read_features(X)
    rank = round(lb.ridge_path(X, y, [0]).df[0])
    if rank == 0:
        raise ValueError("every column of X is constant, so there is no path to draw")
    singular = np.linalg.svd(features - features.mean(axis=0), compute_uv=False)[:rank]
    lowest = max(singular[-1] ** 2 / 50, singular[0] ** 2 * 1e-14)
    stops = log_stops(lowest, 100 * singular[0] ** 2, (1, 1.5, 2, 3, 5, 7))
    stops = stops[:: -(-len(stops) // 50)]
    path = lb.ridge_path(X, y, stops)
    drawn = largest_columns(path.coefs, MAX_CURVES)
    directions = np.arange(1, min(rank, MAX_CURVES) + 1)

    bars = Panel(
        xlim=(0.4, directions[-1] + 0.6), ylim=(0, 1.05), height=3.2,
        xlabel=tr("singular direction i, strongest first"), ylabel="σᵢ² / (σᵢ² + λ)",
        title=tr("Shrinkage factors"),
    )  # fmt: skip
    bars.ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    bars.ax.axhline(1, **LEAST_SQUARES, linewidth=1)
    curves = path_panel(path.lams, path.coefs, short_names(names or own_names, features.shape[1]))
    say_if_partial(curves, len(drawn), features.shape[1])
    top = curves.ax.secondary_xaxis("top")
    marks = np.linspace(0, len(stops) - 1, 5).round().astype(int)
    top.set_xticks(path.lams[marks], [number(df, 1) for df in path.df[marks]])
    top.minorticks_off()
    top.set_xlabel(tr("degrees of freedom"))

    def step(lam: float) -> Readout:
        k = stops.index(lam)
        kept = lb.shrinkage_factors(singular[: len(directions)], lam)
        bars.ax.vlines(directions, 0, kept, BLUE, linewidth=140 / (len(kept) + 1), gid="kept")
        curves.ax.axvline(lam, **CURSOR, gid="cursor")
        curves.ax.plot([lam] * len(drawn), path.coefs[k, drawn], "o", color=INK, ms=2.5, gid="now")
        return {
            tr("degrees of freedom"): number(path.df[k], 2),
            "‖ŵ‖": f"{np.linalg.norm(path.coefs[k]):.3g}",
        }

    description = tr(
        "First panel: one bar for each singular direction; the weakest fall first as λ grows. "
        "Second panel: every coefficient as a curve over λ, all tending to zero."
    )
    slider = Slider("lam", "λ", stops, float(np.median(singular**2)) / 3, handles=["cursor"])
    return Explorer("ridge-path", description, [bars, curves], [slider], step)


@themed
def error_curves() -> Explorer:
    """Squared bias, variance and their sum for Example 2.9."""
    X = lb.correlated_design(50, 0.98)
    grid = np.geomspace(0.01, 1000, 400)
    least_squares = np.trace(lb.ols_covariance(X, intercept=False))
    panel = Panel(
        xlim=(0.01, 1000), ylim=(0.004, 4), xscale="log", yscale="log", xlabel="λ",
        ylabel=tr("expected squared error"), height=3.5,
    )  # fmt: skip
    ax = panel.ax
    ax.axhline(least_squares, **LEAST_SQUARES, linewidth=1.2, label=tr("least squares"))
    curves = {key: lb.ridge_bias_variance(X, w, grid) for key, w in TRUE_WEIGHTS.items()}

    def step(truth: str, lam: float) -> Readout:
        bias, variance = curves[truth]
        total = bias + variance
        last_win = np.interp(least_squares, total[total.argmin() :], grid[total.argmin() :])
        ax.plot(grid, total, **RIDGE, linewidth=4.5, alpha=0.45, label=tr("ridge"), gid="total")
        ax.plot(grid, bias, **BIAS, label=tr("bias²"), gid="bias")
        ax.plot(grid, variance, **VARIANCE, label=tr("variance"), gid="variance")
        ax.axvspan(
            0.01, last_win, color=BLUE, alpha=0.1, lw=0, label=tr("ridge better"), gid="wins"
        )
        bias_now, variance_now = lb.ridge_bias_variance(X, TRUE_WEIGHTS[truth], lam)
        ax.axvline(lam, **CURSOR, gid="cursor")
        ax.plot(lam, bias_now + variance_now, **DOT, color=BLUE, clip_on=False, gid="now")
        return {
            tr("bias²"): number(bias_now, 4),
            tr("variance"): number(variance_now, 4),
            tr("error"): number(bias_now + variance_now, 4),
            tr("least squares"): number(least_squares, 4),
        }

    stops = {*log_stops(0.01, 1000, (1, 1.5, 2, 3, 5, 8)), 2.002, 8.3, 242.8} - {2}
    controls: list[Control] = [
        Choice("truth", "w*", {"along": "(1, 1)", "across": "(1, −1)"}),
        Slider("lam", "λ", stops, 8, handles=["cursor"]),
    ]
    description = tr(
        "As λ grows the variance falls and the squared bias rises. Their sum dips below the error "
        "of least squares over a shaded range, wide for w* = (1, 1) and narrow for w* = (1, −1)."
    )
    return Explorer("ridge-error", description, [panel], controls, step)


@themed
def leave_one_out(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Training and leave-one-out error against λ, for standardised features."""
    stops = log_stops(0.01, 10_000, (1, 1.5, 2, 3, 5, 7))
    path = lb.ridge_path(X, y, stops)
    fitted = read_features(X)[0] @ path.coefs.T + path.intercepts
    training = np.array([lb.mse(y, column) for column in fitted.T])
    panel = Panel(
        xlim=(stops[0] / 1.3, stops[-1] * 1.3), xscale="log", xlabel="λ",
        ylim=(0.85 * training.min(), 1.05 * path.loo_error.max()), ylabel=tr("mean squared error"),
    )  # fmt: skip
    panel.ax.plot(stops, training, **TRAINING, label=tr("training"), gid="training")
    panel.ax.plot(stops, path.loo_error, **HELD_OUT, label=tr("leave-one-out"), gid="held-out")

    def step(lam: float) -> Readout:
        k = stops.index(lam)
        panel.ax.axvline(lam, **CURSOR, gid="cursor")
        panel.ax.plot([lam, lam], [training[k], path.loo_error[k]], **DOT, color=INK, gid="now")
        return {
            tr("training"): number(training[k], 0),
            tr("leave-one-out"): number(path.loo_error[k], 0),
            tr("degrees of freedom"): number(path.df[k], 1),
        }

    description = tr(
        "The training error rises steadily with λ. The leave-one-out error lies above it, "
        "falls to a minimum, and rises again."
    )
    slider = Slider("lam", "λ", stops, stops[path.loo_error.argmin()], handles=["cursor"])
    return Explorer("ridge-leave-one-out", description, [panel], [slider], step)
