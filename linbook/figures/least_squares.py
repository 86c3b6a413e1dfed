"""The figures of Section 2.1."""

import numpy as np
from numpy.typing import ArrayLike

import linbook as lb
from linbook.arrays import Matrix, Names, Vector
from linbook.data.inputs import read_regression
from linbook.figures.paths import short_names
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import (
    DOT,
    GREEN,
    GREY,
    GUIDE,
    INK,
    LEAST_SQUARES,
    ORANGE,
    POINTS,
    TRUTH,
    Style,
)
from linbook.language import tr

OBSERVED: Style = {**DOT, "color": INK, "markersize": 5, "mew": 0.4}
RESIDUAL: Style = {"color": ORANGE, "linestyle": "-", "linewidth": 1.4}


def _stems(x: Vector, start: Vector, end: Vector) -> tuple[Vector, Vector]:
    """Vertical segments as one broken line, which the page stores as a single path."""
    return np.repeat(x, 3), np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()


@themed
def choice_of_columns() -> Explorer:
    """One set of observations, fitted with four different designs."""
    rng = np.random.default_rng(4)
    x, grid = np.linspace(0.15, 3.85, 20), np.linspace(0, 4, 201)
    y = 1 + 3.2 * x - 0.6 * x**2 + rng.normal(0, 0.35, len(x))
    designs = {
        "constant": lambda t: np.vander(t, 1),
        "line": lambda t: np.vander(t, 2),
        "parabola": lambda t: np.vander(t, 3),
        "steps": lambda t: np.eye(4)[np.digitize(t, [1, 2, 3])],
    }
    panel = Panel(xlim=(0, 4), ylim=(0, 6.5), xlabel="t", ylabel="y", xticks=range(5))

    def step(columns: str) -> Readout:
        design = designs[columns]
        w = lb.ols(design(x), y, intercept=False).coef
        fitted = design(x) @ w
        panel.ax.plot(grid, design(grid) @ w, **LEAST_SQUARES, label=tr("best fit"), gid="fit")
        panel.ax.plot(*_stems(x, fitted, y), **RESIDUAL, label=tr("residuals"), gid="residuals")
        panel.ax.plot(x, y, **OBSERVED, gid="data")
        return {
            tr("weights"): str(len(w)),
            tr("sum of squared residuals"): number(np.sum((y - fitted) ** 2), 2),
        }

    options = {"constant": "1", "line": "1, t", "parabola": "1, t, t²", "steps": tr("four dummies")}
    description = tr(
        "Twenty points along an arch, fitted by a constant, a line, a parabola or four steps. "
        "A vertical segment joins each point to the fit."
    )
    choice = Choice("columns", tr("features"), options, "line")
    return Explorer("least-squares-columns", description, [panel], [choice], step)


def _camera() -> Matrix:
    """A view of ℝ³ from a little above the span of (1, 1, 1) and (−1, 0, 1)."""
    frame = np.array([[1, 1, 1], [-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
    turn, tilt = np.radians([18, 32])
    right = [np.cos(turn), np.sin(turn), 0]
    up = [-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
    return np.array([right, up]) @ frame


@themed
def projection() -> Explorer:
    """A line through three points, seen by rows in the plane and by columns in ℝ³."""
    t, y = np.array([-1.0, 0, 1]), np.array([0.0, 4, 2])
    X, camera = np.column_stack([np.ones(3), t]), _camera()
    nearest = lb.hat_matrix(X, intercept=False) @ y
    floor = camera @ X  # takes weights to the place of Xw in the picture
    top, foot = camera @ y, camera @ nearest

    rows = Panel(
        xlim=(-1.4, 1.4), ylim=(-1.6, 5.6), xticks=t, xlabel="t", ylabel="y",
        title=tr("By rows: three points and a line"),
    )  # fmt: skip
    space = Panel(
        xlim=(-1.7, 7), ylim=(-2.5, 3.1), aspect="equal",
        title=tr("By columns: one point and a plane"),
    )  # fmt: skip
    ax = space.ax
    ax.set_axis_off()
    ax.fill(*floor @ [[-0.5, 3.5, 3.5, -0.5], [-1.5, -1.5, 2.5, 2.5]], color=GREY, alpha=0.1, lw=0)
    for k in range(4):
        ax.plot(*floor @ [[k, k], [-1.5, 2.5]], **GUIDE, linestyle="-")
        ax.plot(*floor @ [[-0.5, 3.5], [k - 1, k - 1]], **GUIDE, linestyle="-")
    arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 0, "shrinkB": 0}
    for tip in floor.T:
        ax.annotate("", tip, (0, 0), arrowprops=arrow)
    ax.plot(*np.transpose([top, foot]), **LEAST_SQUARES, linewidth=1.1)
    up, along = 0.12 * (top - foot), 0.2 * floor[:, 0]
    ax.plot(*(foot + np.array([up, up + along, along])).T, "-", color=GREY, linewidth=0.9)
    labels = {
        "0": (-0.25, -0.2), "x₍₁₎": (0.8, -0.55), "x₍₂₎": (-0.2, 0.55),
        "y": (top[0], top[1] + 0.4), "Im X": floor @ (3, -1.5) - (0, 0.45),
    }  # fmt: skip
    for text, (across, height) in labels.items():
        ax.text(across, height, text, ha="center", va="center", fontsize=10)

    def step(intercept: float, slope: float) -> Readout:
        fitted, ends = X @ [intercept, slope], np.array([-1.25, 1.25])
        residual, here = y - fitted, camera @ fitted
        marker: Style = {**DOT, "marker": "D", "color": GREEN, "markersize": 6}
        rows.ax.plot(ends, intercept + slope * ends, "-", color=GREEN, linewidth=1.1)
        rows.ax.plot(*_stems(t, fitted, y), **RESIDUAL, label=tr("residuals"))
        rows.ax.plot(t, y, **DOT, color=INK, label="yᵢ")
        rows.ax.plot(t, fitted, **marker, label="xᵢᵀw", gid="fitted")
        ax.plot(*np.transpose([foot, here]), ":", color=GREY, linewidth=1.1)
        ax.plot(*np.transpose([top, here]), **RESIDUAL, label="y − Xw", gid="residual")
        ax.plot(*top, **DOT, color=INK)
        ax.plot(*foot, "o", color=GREY, mfc="none", ms=9, label=tr("nearest point"), gid="foot")
        ax.plot(*here, **marker, label="Xw", gid="Xw")
        angle = np.arctan2(np.linalg.norm(y - nearest), np.linalg.norm(nearest - fitted))
        return {
            "‖y − Xw‖²": number(residual @ residual, 2),
            tr("angle with the plane"): number(np.degrees(angle), 0) + "°",
        }

    controls = [
        Slider("intercept", tr("intercept w₁"), np.linspace(1, 3, 9), 1, handles=["Xw"]),
        Slider("slope", tr("slope w₂"), np.linspace(-1, 2, 13), -0.5, handles=["Xw"]),
    ]
    description = tr(
        "First panel: three points, a line and its residuals. Second panel: y as a point above "
        "the plane of all Xw. The segment from Xw to y is shortest when it stands at a right angle."
    )
    return Explorer("least-squares-projection", description, [rows, space], controls, step)


@themed
def collinearity() -> Explorer:
    """Example 2.3 at any correlation: the features, and the estimates from 200 samples."""
    w_true, noise = np.ones(2), np.random.default_rng(1).standard_normal((50, 200))
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.array([np.cos(angles), np.sin(angles)])
    features = Panel(
        xlim=(-2.9, 2.9), ylim=(-2.9, 2.9), aspect="equal", height=3.6, xlabel=tr("feature 1"),
        ylabel=tr("feature 2"), title=tr("The design"),
    )  # fmt: skip
    weights = Panel(
        xlim=(-2.5, 4.5), ylim=(-2.5, 4.5), aspect="equal", height=3.6, xlabel="w₁", ylabel="w₂",
        title=tr("Estimates from 200 samples"),
    )  # fmt: skip
    for panel in (features, weights):
        panel.ax.axhline(0, **GUIDE)
        panel.ax.axvline(0, **GUIDE)

    def step(rho: float) -> Readout:
        X = lb.correlated_design(50, rho)
        estimates = np.linalg.lstsq(X, (X @ w_true)[:, None] + noise)[0]
        covariance = lb.ols_covariance(X, intercept=False)
        ellipse = w_true[:, None] + 2 * np.linalg.cholesky(covariance) @ circle
        features.ax.plot(*X.T, **OBSERVED, label=tr("rows of X"), gid="rows")
        weights.ax.plot(*estimates, **POINTS, alpha=0.4, label="ŵ", gid="cloud")
        weights.ax.plot(
            *ellipse, "-", color=GREEN, lw=1.3, label=tr("error ellipse"), gid="ellipse"
        )
        weights.ax.plot(*w_true, **{**TRUTH, "markersize": 9, "mew": 0.5}, label="w*")
        return {
            "σ₁², σ₂²": ", ".join(number(s**2, 1) for s in np.linalg.svd(X, compute_uv=False)),
            tr("expected squared error"): number(np.trace(covariance), 4),
            tr("simulated"): number(np.mean(np.sum((estimates.T - w_true) ** 2, axis=1)), 2),
        }

    sizes = [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99]
    slider = Slider("rho", tr("correlation ρ"), sizes + [-size for size in sizes], 0.98)
    description = tr(
        "As the correlation nears 1, the rows of X close up along one diagonal, and the "
        "estimates spread out along the other."
    )
    return Explorer("least-squares-collinearity", description, [features, weights], [slider], step)


def _departure(kind: str, t: Vector, noise: Vector) -> Vector:
    """What is added to the true line: noise alone, or noise with one assumption broken."""
    if kind == "curve":
        return 0.6 * noise + 0.17 * ((t - 5) ** 2 - 25 / 3)
    if kind == "fan":
        return noise * (0.05 + 0.018 * t**2)
    if kind == "outlier":
        return np.append(0.6 * noise[:-1], -5.5)
    if kind == "runs":
        lags = np.abs(np.subtract.outer(t, t)) / (t[1] - t[0])
        return 1.4 * np.linalg.cholesky(0.93**lags) @ noise
    return noise


@themed
def residual_plots() -> Explorer:
    """A fitted line beside its residual plot, for a sound model and for four faulty ones."""
    t = np.linspace(0, 10, 60)
    noises = np.random.default_rng(0).standard_normal((5, len(t)))
    data = Panel(
        xlim=(-0.4, 10.4), ylim=(0, 50), xlabel="t", ylabel="y", title=tr("The data and the fit")
    )
    plot = Panel(
        xlim=(0, 49), ylim=(-6, 6), xlabel=tr("fitted value"), ylabel=tr("residual"),
        title=tr("The residual plot"),
    )  # fmt: skip
    plot.ax.axhline(0, **LEAST_SQUARES, linewidth=1.1)

    def step(fault: str, sample: int) -> Readout:
        y = 4 + 4 * t + _departure(fault, t, noises[sample - 1])
        fit = lb.ols(t, y)
        fitted = fit.predict(t)
        data.ax.plot(t[[0, -1]], fitted[[0, -1]], **LEAST_SQUARES)
        data.ax.plot(t, y, **{**OBSERVED, "markersize": 4}, gid="data")
        plot.ax.plot(fitted, y - fitted, **{**OBSERVED, "color": ORANGE}, gid="residuals")
        return {
            tr("slope"): number(fit.coef[0], 2),
            tr("standard error"): number(lb.summary(fit, robust=False).standard_error[1], 2),
        }

    faults = {
        "none": tr("none"), "curve": tr("curve"), "fan": tr("fan"), "runs": tr("runs"),
        "outlier": tr("outlier"),
    }  # fmt: skip
    controls: list[Control] = [
        Choice("fault", tr("fault"), faults, "curve"),
        Slider("sample", tr("sample"), range(1, len(noises) + 1)),
    ]
    description = tr(
        "First panel: points close to a fitted line. Second panel: their residuals, which form "
        "a level band, a curve, a fan, long runs of one sign, or a band with one point far off."
    )
    return Explorer("least-squares-residuals", description, [data, plot], controls, step)


@themed
def leave_out_a_year(X: ArrayLike, y: ArrayLike, years: ArrayLike, names: Names = None) -> Explorer:
    """Longley's regression without one year: the fit stays put while the weights swing."""
    features, target, own_names = read_regression(X, y)
    dates, d = np.asarray(years, dtype=int), features.shape[1]
    full = lb.ols(features, target)
    series = Panel(
        xlim=(dates[0] - 1, dates[-1] + 1), ylim=(59, 72), xticks=dates[::5], height=3.2,
        xlabel=tr("year"), ylabel=tr("employment, millions"), title=tr("The fit"),
    )  # fmt: skip
    ratios = Panel(
        xlim=(-4, 4.5), ylim=(d - 0.4, -0.6), height=3.2, title=tr("The weights"),
        xlabel=tr("multiple of the weight from all years"),
    )  # fmt: skip
    ratios.ax.set_yticks(range(d), short_names(names or own_names, d))
    ratios.ax.axvspan(-4, 0, color=GREY, alpha=0.15, lw=0, label=tr("sign reversed"))
    ratios.ax.axvline(1, **GUIDE)

    def step(year: int) -> Readout:
        kept = dates != year
        fit = lb.ols(features[kept], target[kept])
        fitted, ratio = fit.predict(features), fit.coef / full.coef
        series.ax.plot(dates, fitted / 1000, **LEAST_SQUARES, label=tr("fit"), gid="fit")
        series.ax.plot(dates[kept], target[kept] / 1000, **OBSERVED, label=tr("used"))
        series.ax.plot(
            year,
            target[~kept] / 1000,
            "o",
            color=INK,
            mfc="none",
            label=tr("left out"),
            gid="left-out",
        )
        ratios.ax.hlines(range(d), 1, ratio, GREY)
        ratios.ax.plot(ratio, range(d), **DOT, color=INK, gid="ratios")
        change = np.max(np.abs(fitted / full.predict(features) - 1))
        return {
            tr("largest change in a fitted value"): number(100 * change, 1) + "%",
            tr("signs reversed"): str(np.sum(ratio < 0)),
        }

    description = tr(
        "First panel: employment by year, closely followed by the fit whichever year is left out. "
        "Second panel: the weights, some of which change several times over, or change sign."
    )
    slider = Slider("year", tr("year left out"), dates.tolist(), dates[-1], handles=["left-out"])
    return Explorer("least-squares-longley", description, [series, ratios], [slider], step)
