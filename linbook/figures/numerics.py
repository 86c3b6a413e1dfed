"""The figure of the appendix on computing."""

import numpy as np

import linbook as lb
from linbook.arrays import EPS, Matrix, Vector
from linbook.interactive import Choice, Explorer, Panel, Slider, themed
from linbook.interactive.controls import Control
from linbook.interactive.frames import Readout
from linbook.interactive.panel import log_label
from linbook.interactive.theme import CURSOR, GREEN, GREY, GUIDE, INK, ORANGE, PURPLE, Style
from linbook.language import tr

WEIGHTS = np.arange(1.0, 7.0)
EXPONENTS = range(13)
NOISE = {"none": 0.0, "some": 0.1}
STYLES: dict[str, Style] = {
    "gram": {"color": ORANGE, "marker": "^", "markersize": 4.5},
    "qr": {"color": PURPLE, "marker": "s", "markersize": 4},
    "refined": {"color": GREEN, "marker": "o", "markersize": 4},
}


def known_problem(condition: float, noise: float) -> tuple[Matrix, Vector]:
    """A 40 × 6 problem of this condition number whose minimiser, as stored, is exactly WEIGHTS.

    Entries are multiples of 2⁻⁴⁶, so y is formed with no rounding. Each row occurs twice, with
    opposite noise, so the noise is exactly orthogonal to the columns.
    """
    rng, d, grid = np.random.default_rng(0), len(WEIGHTS), 2.0**-46
    U, V = (np.linalg.qr(rng.standard_normal((rows, d)))[0] for rows in (20, d))
    half = np.round((U * np.geomspace(1, 1 / condition, d)) @ V.T / grid) * grid
    errors = np.round(noise * rng.standard_normal(20) / grid) * grid
    X = np.vstack([half, half])
    return X, X @ WEIGHTS + np.concatenate([errors, -errors])


def _solve_three_ways(X: Matrix, y: Vector) -> dict[str, Vector]:
    try:
        by_gram = np.linalg.solve(X.T @ X, X.T @ y)
    except np.linalg.LinAlgError:  # rounding can make XᵀX exactly singular
        by_gram = np.full(X.shape[1], np.inf)
    Q, R = np.linalg.qr(X)
    refined = lb.ols(X, y, intercept=False).coef
    return {"gram": by_gram, "qr": np.linalg.solve(R, Q.T @ y), "refined": refined}


def _correct_digits(w: Vector) -> float:
    error = np.linalg.norm(w - WEIGHTS) / np.linalg.norm(WEIGHTS)
    return float(-np.log10(np.clip(error, EPS / 2, 1)))


@themed
def lost_digits() -> Explorer:
    """Three ways to compute one minimiser, as the condition number grows."""
    solutions = {
        key: [_solve_three_ways(*known_problem(10.0**k, noise)) for k in EXPONENTS]
        for key, noise in NOISE.items()
    }
    labels = {"gram": tr("normal equations"), "qr": "QR", "refined": "lb.ols"}
    conditions = 10.0 ** np.array(EXPONENTS)
    digits = Panel(
        xlim=(0.5, 2e12), ylim=(-0.6, 16.8), xscale="log", xlabel=tr("condition number κ"),
        xticks=conditions[::4], yticks=range(0, 17, 4), title=tr("Correct digits"), height=3.35,
    )  # fmt: skip
    for power, dashes, label in [(1, "--", "16 − log₁₀ κ"), (2, ":", "16 − 2 log₁₀ κ")]:
        rule = np.maximum(16 - power * np.array(EXPONENTS), 0)
        digits.ax.plot(conditions, rule, dashes, color=GREY, linewidth=1, label=label)
    places = np.arange(1, len(WEIGHTS) + 1)
    weights = Panel(
        xlim=(0.5, 6.5), ylim=(-3, 10), xlabel="j", ylabel="wⱼ", xticks=places,
        title=tr("The computed weights"), height=3.2,
    )  # fmt: skip
    weights.ax.axhline(0, **GUIDE)
    weights.ax.hlines(WEIGHTS, places - 0.4, places + 0.4, INK, linewidth=0.9, label=tr("exact"))

    def step(noise: str, exponent: int) -> Readout:
        digits.ax.axvline(10.0**exponent, **CURSOR, gid="cursor")
        for shift, (method, style) in zip((-0.24, 0, 0.24), STYLES.items(), strict=True):
            curve = [_correct_digits(found[method]) for found in solutions[noise]]
            digits.ax.plot(
                conditions, curve, "-", **style, lw=1, label=labels[method], gid=f"digits-{method}"
            )
            shown = np.clip(solutions[noise][exponent][method], *weights.ax.get_ylim())
            weights.ax.plot(
                places + shift, shown, **style, linestyle="", clip_on=False, gid=f"weights-{method}"
            )
        # The measured digits depend on the machine, so the readout keeps to what does not.
        return {
            tr("condition number of XᵀX"): log_label(100.0**exponent),
            tr("κ leaves about"): tr("{} digits").format(16 - exponent),
            tr("κ² leaves about"): tr("{} digits").format(max(16 - 2 * exponent, 0)),
        }

    controls: list[Control] = [
        Choice("noise", tr("residual"), {"none": tr("zero"), "some": tr("not zero")}),
        Slider(
            "exponent",
            "κ",
            EXPONENTS,
            9,
            text=lambda exponent: log_label(10.0**exponent),
            handles=["cursor"],
        ),
    ]
    description = tr(
        "First panel: as the condition number grows, the normal equations lose digits twice as "
        "fast as QR does on an exact fit, while lb.ols keeps them. Second panel: the six weights "
        "from each method beside the exact ones."
    )
    return Explorer("numerics-digits", description, [digits, weights], controls, step)
