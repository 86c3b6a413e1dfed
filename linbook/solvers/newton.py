"""Newton's method with a line search, for any convex loss of the scores.

Each step minimises the quadratic model of the objective, which promises a fall of δ²/2, where
δ² = gᵀH⁻¹g is Newton's decrement. Far from the minimum the model can be poor, so the step is
halved until the objective really falls, or doubled if it falls by more than was promised. Near
the minimum each step doubles the number of correct digits.

A small gradient is a poor reason to stop: it depends on the units, and occurs far from the
minimum where the objective is flat. This stops after a step that hardly changes any score, for
then the curvature is the same all along it and the model is exact; or once δ² is lost in the
rounding of the objective.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from linbook.arrays import EPS, TINY, Matrix, Vector
from linbook.data.design import Design
from linbook.errors import ConvergenceError
from linbook.solvers.newton_step import NewtonEquation
from linbook.solvers.svd import decompose
from linbook.theory.losses import Loss, Objective

MAX_STEPS = 2000  # where rows are separated, a step gains a factor e of the range of a float
MAX_HALVINGS = 60
MAX_GROWTH = 10  # of the weights in one step: a wild leap would leave its rounding in the scores
SETTLED_SCORE = 1e-5  # a step this small leaves an error of about its square
OBJECTIVE_NOISE = 1e-12  # relative: exp magnifies the rounding of a score by the score's size
_ADVICE = "Standardise the columns, and fit with a larger λ."


class Coordinates:
    """New features Z in which the objective is well conditioned, and the way back to X.

    Newton's method takes the same steps in any linear coordinates, but not with the same rounding.
    The columns of Z are the uᵢ of the SVD, each scaled so that its mean square and its penalty add
    up to 1, and then the intercept's ones. Weights outside the span of the vᵢ would change no
    score, so the result has the least norm, and wide data become narrow.
    """

    def __init__(self, design: Design, lam: float) -> None:
        U, sigma, V = self.svd = decompose(design)
        n, rank = U.shape
        scale = np.hypot(sigma / np.sqrt(n), np.sqrt(lam))
        self.design, self.transform = design, V / scale
        self.Z = np.empty((n, rank + design.intercept), order="F")
        self.Z[:, rank:] = 1
        np.multiply(U, sigma / scale, out=self.Z[:, :rank])
        self.lams = np.zeros((self.Z.shape[1], 1))
        self.lams[:rank, 0] = (np.sqrt(lam) / scale) ** 2

    def start(self, loss: type[Loss], Y: Any, offset: Matrix | float = 0) -> Objective:
        """The objective with all weights zero, and intercepts that fit the mean of Y."""
        W, Y = np.zeros((self.Z.shape[1], Y.shape[1])), np.asfortranarray(Y, dtype=float)
        if self.design.intercept:
            W[-1] = loss.link(Y.mean(axis=0)) - np.log(np.mean(np.exp(offset)))
        return Objective(self.Z, self.lams, W, loss(Y, np.asfortranarray(self.Z @ W + offset)))

    def restore(self, W: Matrix) -> tuple[Matrix, Vector]:
        """Turn weights for Z into the weights and intercepts for X."""
        rank = self.transform.shape[1]
        weights = self.transform @ W[:rank]
        return weights, W[rank:].sum(axis=0) - self.design.mean @ weights


class Progress(NamedTuple):
    """The state of Newton's method after a step."""

    objective: Objective
    steps: int
    promise: float  # the share of the objective that the step was to remove
    change: float  # the most that it changed a score


def minimise(start: Objective) -> Progress:
    """The end of `descend`."""
    for progress in descend(start):
        last = progress
    return last


def descend(here: Objective) -> Iterator[Progress]:
    """Yield the start and each step, until the objective is at its infimum to rounding."""
    yield Progress(here, 0, 0.0, 0.0)
    if here.W.size == 0:
        return
    equation = NewtonEquation(here)
    for steps in range(1, MAX_STEPS + 1):
        gradient = here.gradient()
        step = equation.solve(here, gradient)
        scores, decrement = here.scores_of(step), -float(np.vdot(gradient, step))
        promise, change = decrement / 2 / abs(here.value), float(np.abs(scores).max())
        here = _line_search(here, step, scores, decrement)
        yield Progress(here, steps, promise, change)
        if equation.is_accurate and (promise <= EPS or change <= SETTLED_SCORE):
            return
        if abs(here.value) < TINY:
            raise ConvergenceError("λ is so small against X that the loss underflows. Raise λ.")
        equation.adapt(promise, change)
    raise ConvergenceError(f"Newton's method did not converge in {MAX_STEPS} steps. {_ADVICE}")


def _line_search(here: Objective, step: Matrix, scores: Matrix, decrement: float) -> Objective:
    noise = OBJECTIVE_NOISE * abs(here.value)
    length, leap = 1.0, np.abs(step).max() / MAX_GROWTH
    if leap > 1:
        length = min((1 + np.abs(here.W).max()) / leap, 1)
    for _ in range(MAX_HALVINGS):
        there = here.moved(length * step, length * scores)
        fall = here.value - there.value
        if length == 1 and fall > 0.6 * decrement + noise:
            further = here.moved(2 * step, 2 * scores)
            return further if further.value < there.value - noise else there
        if fall >= 1e-4 * length * decrement - noise:
            return there
        length /= 2
    raise ConvergenceError(f"Newton's method found no step that lowers the objective. {_ADVICE}")
