"""The opening figure of Section 2.2: ridge on a polynomial, over many samples."""

import numpy as np

import linbook as lb
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.controls import log_stops, number
from linbook.interactive.frames import Readout
from linbook.interactive.theme import DOT, INK, LEAST_SQUARES, RIDGE
from linbook.language import tr

NOISE = 0.3


@themed
def fitted_curves() -> Explorer:
    """Ten weights for ten points. Bias and variance are exact, not those of the samples drawn."""
    t, grid = np.linspace(-1, 1, 10), np.linspace(-1, 1, 101)
    X, powers = np.vander(t, 10), np.vander(grid, 10)
    means, truth = np.sin(np.pi * t), np.sin(np.pi * grid)
    samples = means + NOISE * np.random.default_rng(4).standard_normal((20, 10))
    lams = [0, *log_stops(1e-5, 10, (1,))]
    # A fit is linear in y, so the fits to the unit vectors give the curve of any sample.
    weights = np.array([lb.ridge_path(X, y, lams, intercept=False).coefs for y in np.eye(10)])
    curves = weights @ powers.T

    one, many = (
        Panel(xlim=(-1.05, 1.05), ylim=(-3, 3), xlabel="t", ylabel="y", title=title)
        for title in (tr("One sample"), tr("Twenty samples"))
    )
    one.ax.plot(grid, samples[0] @ curves[:, 0], **LEAST_SQUARES, label=tr("least squares"))

    def step(lam: float) -> Readout:
        basis = curves[:, lams.index(lam)]
        fits = samples @ basis
        one.ax.plot(grid, fits[0], **RIDGE, label=tr("ridge"), gid="fit")
        one.ax.plot(t, samples[0], **DOT, color=INK, gid="data")
        many.ax.plot(grid, fits.T, **RIDGE, linewidth=0.8, alpha=0.45)
        many.ax.plot(grid, truth, color=INK, label=tr("true curve"))
        bias = np.mean((means @ basis - truth) ** 2)
        variance = NOISE**2 * np.mean(np.sum(basis**2, axis=0))
        return {
            tr("bias²"): number(bias, 3),
            tr("variance"): number(variance, 3),
            tr("error"): number(bias + variance, 3),
        }

    description = tr(
        "First panel: a least squares curve that swings through ten points, and a smoother ridge "
        "curve. Second panel: twenty ridge curves, which draw together and then flatten as λ grows."
    )
    slider = Slider("lam", "λ", lams, 0.01)
    return Explorer("ridge-curves", description, [one, many], [slider], step)
