"""Win back the digits of least squares that rounding took, by iterative refinement.

From any w, the step (XᵀX)⁺Xᵀ(y − Xw) would land on the minimiser in exact arithmetic. In float64
it lands much closer, so we repeat it. The rounding in Xᵀ(y − Xw) decides where the steps end. So
that is computed in longer arithmetic, and from the data as given, since even centring rounds.
"""

import numpy as np

from linbook.arrays import EPS, Vector
from linbook.data.design import Design, centre, norm
from linbook.errors import ConvergenceError
from linbook.solvers.long_arithmetic import LongProducts, add, long_sum
from linbook.solvers.svd import SVD

MAX_STEPS = 100


def refine(design: Design, svd: SVD, y: Vector, w: Vector, b: float) -> tuple[Vector, float]:
    """Repeat the step from w and b, until it is lost in rounding or stops shrinking."""
    X = LongProducts(design.given, np.abs(design.mean) + design.length)
    root = svd.V / svd.sigma  # (XᵀX)⁺ = root rootᵀ
    weights, previous = (w, np.zeros_like(w)), np.inf
    for _ in range(MAX_STEPS):
        high, low = X.times(weights)
        residual, leftover = add((-high, -low), y), 0.0
        if design.intercept:
            # The best b centres the residual. What rounding leaves of its sum is taken out of
            # the gradient below, which makes it the gradient for exactly centred columns.
            residual = add(residual, -b)
            level = residual[0].mean()
            residual = add(residual, -level)
            leftover = long_sum(residual)
            b += level + leftover / len(y)
        gain = (X.transposed_times(residual) - design.mean * leftover) @ root
        step = root @ gain
        weights, b = add(weights, step), float(b - design.mean @ step)

        # For well-conditioned columns, one step already gains ten digits.
        is_settled = design.is_well_conditioned or (np.abs(step) <= EPS * np.abs(weights[0])).all()
        size = np.abs(gain).max(initial=0)
        if is_settled or not EPS**2 * np.abs(y).max() < size < previous / 2:
            return weights[0], b
        previous = size
    raise ConvergenceError(f"Least squares had not settled after {MAX_STEPS} refinements.")


def normal_equations_violation(design: Design, y: Vector, w: Vector, lam: float = 0) -> float:
    """The largest entry of Xᵀ(y − Xw) − λw, against the size of the terms that make it up."""
    target, _ = centre(y, design.intercept)
    size = norm(target) + design.length @ np.abs(w)
    if size == 0:
        return 0.0
    gradient = ((target - design.centred @ w) / size) @ design.centred - lam * w / size
    return float(np.max(np.abs(gradient) / np.where(design.constant, 1, design.length), initial=0))
