"""Solve the lasso by way of its path: find the knots, interpolate, check.

Between two knots the minimiser moves in a straight line, and a weight that is zero at both is
exactly zero in between. `homotopy` finds the knots of any design. `pivoting` finds those of most
designs sooner, and is tried first. Nothing is returned until it has been checked against the
optimality conditions.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linbook.arrays import TINY, Indices, Matrix, Vector
from linbook.data.design import Design, norm
from linbook.errors import ConvergenceError
from linbook.solvers.homotopy import ROUNDING, Homotopy, Knot, Problem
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

    problem: Problem
    lams: Vector
    used: Indices
    weights: Matrix
    changes: int


def solve_lasso(design: Design, y: Vector, lams: Vector | None) -> Solution:
    """For centred y, solve at each of ``lams``, or at the knots if there are none."""
    if not design.length.size:
        raise ValueError("X has no columns for the lasso to choose. For the mean alone, use ols.")
    if norm(y) * float(design.length.max()) > LARGEST_CORRELATION:
        raise ValueError("Xᵀy would overflow. Rescale X or y to smaller numbers.")
    X = design.centred
    problem = Problem(X, y, y @ X, design.length, design.rounding, norm(y))
    for path in _attempts(problem, design, stop=0.0 if lams is None else float(lams.min())):
        at = path.lams if lams is None else lams
        coefs = np.zeros((len(at), X.shape[1]))
        coefs[:, path.used] = path.weights if lams is None else _interpolate(path, lams)
        optimality = _relative_violation(path, at, coefs)
        if optimality <= TOLERANCE:
            return Solution(at, coefs, optimality, path.changes)
    raise ConvergenceError(
        f"The lasso missed its optimality conditions by {optimality:.0e} relative to λ. "
        "Bring the columns of X, and y, to ordinary sizes, and drop near copies."
    )


def _attempts(problem: Problem, design: Design, stop: float) -> Iterator[Path]:
    """The path by the quick method if that gets through, and then by the sure one."""
    if design.is_well_conditioned:
        quick = _shorten_by_cholesky(problem, design)
    else:
        quick = problem = _shorten_by_qr(problem)
    if knots := pivot_path(quick, stop):
        yield _gather(quick, knots)
    problem = _shorten_by_qr(problem)
    yield _gather(problem, list(Homotopy(problem).follow(stop)))


def _shorten_by_qr(problem: Problem) -> Problem:
    """With X = QR, ‖y − Xw‖² and ‖Qᵀy − Rw‖² differ by a constant: d rows pose the same lasso."""
    n, d = problem.X.shape
    if n <= d:
        return problem
    triangle = np.asarray(np.linalg.qr(np.column_stack([problem.X, problem.y]), mode="r"))
    return problem._replace(X=triangle[:d, :d], y=triangle[:d, d])


def _shorten_by_cholesky(problem: Problem, design: Design) -> Problem:
    """The same from XᵀX = RᵀR and Xᵀy = RᵀQᵀy: sooner, but with fewer digits."""
    varying, root = ~design.constant, np.linalg.cholesky(design.cosines)
    R = np.zeros((len(root), len(varying)))
    R[:, varying] = root.T * problem.lengths[varying]
    y = np.linalg.solve(root, problem.correlations[varying] / problem.lengths[varying])
    return problem._replace(X=R, y=y)


def _gather(problem: Problem, knots: list[Knot]) -> Path:
    used = np.flatnonzero(np.bincount(np.concatenate([knot.columns for knot in knots])))
    weights = np.zeros((len(knots), len(used)))
    for row, knot in zip(weights, knots, strict=True):
        row[used.searchsorted(knot.columns)] = knot.weights
    return Path(problem, np.array([knot.lam for knot in knots]), used, weights, knots[-1].changes)


def _interpolate(path: Path, lams: Vector) -> Matrix:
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
    noise = ROUNDING * path.problem.target_length / path.problem.lengths[path.used]
    weights[np.abs(weights) <= noise] = 0
    return weights


def _relative_violation(path: Path, lams: Vector, coefs: Matrix) -> float:
    """The worst violation over λ + rounding/TOLERANCE, which is λ unless λ is tiny."""
    problem, lam = path.problem, lams[:, None]
    lengths = problem.lengths[path.used]
    # Rounding grows with the terms of y − Xw, and what earlier knots picked up is still there.
    sizes = problem.target_length + np.maximum.accumulate(np.abs(path.weights) @ lengths)
    size = np.interp(lams, path.lams[::-1], sizes[::-1])[:, None]
    # A correlation is as uncertain as its own column and the columns that this may depend on.
    inherited = (problem.stored_noise[path.used] / lengths).max(initial=ROUNDING)
    noise = problem.stored_noise + inherited * problem.lengths
    residuals = problem.y - coefs[:, path.used] @ problem.X[:, path.used].T
    missed = violations(coefs, residuals @ problem.X, lam)
    return float(np.max(missed / (lam + TINY + size * (noise / TOLERANCE))))
