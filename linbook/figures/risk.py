"""The figures of Section 1.1."""

from collections.abc import Callable

import numpy as np

import linbook as lb
from linbook.arrays import Vector
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import number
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
    TRAINING,
    TRUTH,
    VARIANCE,
)
from linbook.language import tr

Sample = tuple[Vector, Vector]


@themed
def polynomial_degree(train: Sample, test: Sample, truth: Callable[[Vector], Vector]) -> Explorer:
    """Polynomials fitted to `train`, a pair (x, y) with x in [−1, 1], and judged on `test`."""
    degrees = range(13)
    x, y = train
    fits = [lb.ols(np.vander(x, degree + 1), y, intercept=False).coef for degree in degrees]
    training = [lb.mse(y, np.polyval(w, x)) for w in fits]
    held_out = [lb.mse(test[1], np.polyval(w, test[0])) for w in fits]
    grid = np.linspace(-1, 1, 301)

    data = Panel(
        xlim=(-1.04, 1.04), ylim=(-2.2, 2.2), xlabel="x", ylabel="y", xticks=[-1, 0, 1],
        title=tr("The fit to {n} points").format(n=len(x)),
    )  # fmt: skip
    data.ax.plot(grid, truth(grid), color=GREY, ls="--", lw=1.1, label=tr("true curve"))
    errors = Panel(
        xlim=(-0.4, 12.4), ylim=(min(training) / 3, 2 * max(held_out)), yscale="log",
        xlabel=tr("degree"), xticks=degrees[::2], title=tr("Mean squared error"),
    )  # fmt: skip
    errors.ax.plot(degrees, training, **TRAINING, label=tr("training"), gid="training")
    errors.ax.plot(degrees, held_out, **HELD_OUT, label=tr("test"), gid="test")

    def step(degree: int) -> Readout:
        data.ax.plot(grid, np.polyval(fits[degree], grid), "-", c=BLUE, label=tr("fit"), gid="fit")
        data.ax.plot(x, y, "o", color=INK, ms=3.5, mew=0, label=tr("sample"))
        now = [training[degree], held_out[degree]]
        errors.ax.axvline(degree, **CURSOR, gid="cursor")
        errors.ax.plot([degree, degree], now, **DOT, color=INK, gid="now")
        return {tr("training error"): number(now[0], 3), tr("test error"): number(now[1], 3)}

    description = tr(
        "First panel: a polynomial fitted to noisy points, which varies more as its degree grows. "
        "Second panel: the training error keeps falling, while the test error falls and then rises."
    )
    slider = Slider("degree", tr("degree"), degrees, 9, handles=["cursor"])
    return Explorer("risk-degree", description, [data, errors], [slider], step)


@themed
def bias_and_variance() -> Explorer:
    """The estimate cz of w* = (2, 1), from one measurement z with mean w* and covariance I."""
    w_true = np.array([2.0, 1.0])
    measurements = w_true + np.random.default_rng(1).standard_normal((120, 2))
    factors = np.arange(21) / 20
    bias, variance = (1 - factors) ** 2 * (w_true @ w_true), factors**2 * len(w_true)

    cloud = Panel(
        xlim=(-1, 4.8), ylim=(-1.9, 4), xlabel="w₁", ylabel="w₂", aspect="equal", height=3.4,
        title=tr("120 estimates"),
    )  # fmt: skip
    cloud.ax.axhline(0, **GUIDE)
    cloud.ax.axvline(0, **GUIDE)
    curves = Panel(
        xlim=(-0.03, 1.03), ylim=(0, 5.3), xlabel="c", height=3.4,
        title=tr("Expected squared error"),
    )  # fmt: skip
    curves.ax.plot(factors, bias + variance, "-", c=BLUE, lw=4.5, alpha=0.45, label=tr("error"))
    curves.ax.plot(factors, bias, **BIAS, label=tr("bias²"))
    curves.ax.plot(factors, variance, **VARIANCE, label=tr("variance"))

    def step(c: float) -> Readout:
        k = factors.tolist().index(c)
        cloud.ax.plot(
            *(c * measurements).T, "o", color=BLUE, ms=3.5, mew=0, alpha=0.45, gid="cloud"
        )
        cloud.ax.plot(*np.outer(w_true, [c, 1]), **BIAS, lw=2.2, label=tr("bias"), gid="bias")
        cloud.ax.plot(*c * w_true, **DOT, color=INK, label=tr("mean estimate"), gid="mean")
        cloud.ax.plot(*w_true, **TRUTH, label="w*")
        curves.ax.axvline(c, **CURSOR, gid="cursor")
        curves.ax.plot(c, bias[k] + variance[k], **DOT, color=BLUE, gid="now")
        return {
            tr("bias²"): number(bias[k], 3),
            tr("variance"): number(variance[k], 3),
            tr("error"): number(bias[k] + variance[k], 3),
        }

    description = tr(
        "First panel: the estimates draw together and move away from the true weights as c falls. "
        "Second panel: squared bias, variance and their sum, which is least near c = 0.7."
    )
    slider = Slider("c", "c", factors.tolist(), 0.7, handles=["mean", "cursor"])
    return Explorer("risk-bias-variance", description, [cloud, curves], [slider], step)
