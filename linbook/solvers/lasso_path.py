"""Solve the lasso by way of its path: find the knots, interpolate, check.

Between two knots the minimiser moves in a straight line, and a weight that is zero at both is
exactly zero in between. `homotopy` finds the knots of any design. `pivoting` finds those of most
tall designs sooner, and is tried first. Nothing is returned until it has been checked against
the optimality conditions.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from linbook.arrays import TINY, Indices, Matrix, Vector
from linbook.data.design import Design, norm
from linbook.errors import ConvergenceError
from linbook.solvers.homotopy import ROUNDING, Homotopy, Problem
from linbook.solvers.pivoting import pivot_path
from linbook.theory.lasso import violations

TOLERANCE = 1e-8
LARGEST_CORRELATION = 1e290


class Solution(NamedTuple):
    """Minimisers, a row for each λ, and the evidence for them."""

    lams: Vector
    coefs: Matrix
    optimality: float
    changes: int


class Path(NamedTuple):
    """The knots, with the weights of the ``used`` columns at each; all others are zero."""

    lams: Vector
    used: Indices
    weights: Matrix
    changes: int
    correlate: Callable[[Matrix], Matrix]  # from rows of such weights to rows of Xᵀ(y − Xw)


def solve_lasso(design: Design, y: Vector, lams: Vector | None) -> Solution:
    """For centred y, solve at each of ``lams``, or at the knots if there are none."""
    if norm(y) * float(design.length.max()) > LARGEST_CORRELATION:
        raise ValueError("Xᵀy would overflow. Rescale X or y to smaller numbers.")
    X = design.centred
    problem = Problem(X, y, y @ X, design.length, design.rounding, norm(y))
    for path in _attempts(problem, design, stop=0.0 if lams is None else float(lams.min())):
        at = path.lams if lams is None else lams
        coefs = np.zeros((len(at), X.shape[1]))
        coefs[:, path.used] = path.weights if lams is None else _interpolate(problem, path, lams)
        optimality = _relative_violation(problem, path, at, coefs)
        if optimality <= TOLERANCE:
            return Solution(at, coefs, optimality, path.changes)
    raise ConvergenceError(
        f"The lasso missed its optimality conditions by {optimality:.0e} relative to λ. "
        "Bring the columns of X, and y, to ordinary sizes, and drop near copies."
    )


def _attempts(problem: Problem, design: Design, stop: float) -> Iterator[Path]:
    """The path by the quick method if that applies, and then by the sure one."""
    n, d = problem.X.shape
    if design.is_well_conditioned:
        used = np.flatnonzero(~design.constant)
        lengths, start = problem.lengths[used], problem.correlations
        gram = np.zeros((len(used), d))
        gram[:, used] = design.cosines * lengths * lengths[:, None]
        if found := pivot_path(gram[:, used], start[used], problem.target_length, stop):
            lams, weights = found
            yield Path(lams, used, weights, len(lams) - 1, lambda w: start - w @ gram)
    if n > d:
        # With X = QR, ‖y − Xw‖² and ‖Qᵀy − Rw‖² differ by a constant: d rows pose the same lasso.
        triangle = np.asarray(np.linalg.qr(np.column_stack([problem.X, problem.y]), mode="r"))
        problem = problem._replace(X=triangle[:d, :d], y=triangle[:d, d])
    knots = list(Homotopy(problem).follow(stop))
    used = np.unique(np.concatenate([knot.columns for knot in knots]))
    weights = np.zeros((len(knots), len(used)))
    for row, knot in zip(weights, knots, strict=True):
        row[used.searchsorted(knot.columns)] = knot.weights
    X, y, lams = problem.X, problem.y, np.array([knot.lam for knot in knots])
    yield Path(lams, used, weights, knots[-1].changes, lambda w: (y - w @ X[:, used].T) @ X)


def _interpolate(problem: Problem, path: Path, lams: Vector) -> Matrix:
    """Read the path at each λ from the knots on either side."""
    if len(path.lams) == 1:
        return np.zeros((len(lams), len(path.used)))
    lams = np.minimum(lams, path.lams[0])
    above = (-path.lams[1:]).searchsorted(-lams)
    low, high = path.lams[above + 1], path.lams[above]
    # Each share is worked out on its own: 1 − the other would lose a tiny one.
    weights = ((high - lams) / (high - low))[:, None] * path.weights[above + 1]
    weights += ((lams - low) / (high - low))[:, None] * path.weights[above]
    # A λ that is a knot up to rounding gets that knot's zeros.
    weights[np.abs(weights) <= ROUNDING * problem.target_length / problem.lengths[path.used]] = 0
    return weights


def _relative_violation(problem: Problem, path: Path, lams: Vector, coefs: Matrix) -> float:
    """The worst violation over λ + rounding/TOLERANCE, which is λ unless λ is tiny."""
    lam, lengths = lams[:, None], problem.lengths[path.used]
    # Rounding grows with the terms of y − Xw, and what earlier knots picked up is still there.
    sizes = problem.target_length + np.maximum.accumulate(np.abs(path.weights) @ lengths)
    size = np.interp(lams, path.lams[::-1], sizes[::-1])[:, None]
    # A correlation is as uncertain as its own column and the columns that this may depend on.
    inherited = (problem.stored_noise[path.used] / lengths).max(initial=ROUNDING)
    noise = problem.stored_noise + inherited * problem.lengths
    missed = violations(coefs, path.correlate(coefs[:, path.used]), lam)
    return float(np.max(missed / (lam + TINY + size * (noise / TOLERANCE))))
