"""Solve Newton's equation H · step = −gradient.

Usually H is formed and the equation solved. When H is large, forming it costs far more than
multiplying by it, so conjugate gradients, which need only products, are tried first. When H is
nearly singular, forming it rounds away its small eigenvalues, and products bring them back.
"""

import numpy as np

from linbook.arrays import EPS, TINY, Matrix, Vector
from linbook.theory.losses import Objective

FLAT = 1e-12  # a curvature this far below H's diagonal keeps some four digits
CHEAP_HESSIAN = 3e7  # multiplications
COARSEST, FINEST = 0.15, 0.01  # the relative accuracy asked of an approximate step
LARGE_CHANGE = 0.5  # of a score; after a smaller one the curvature is much as it was
FLAT_PROMISE = 1e-8


class NewtonEquation:
    """Solves the equation at each step of one descent, no more exactly than is worthwhile."""

    def __init__(self, start: Objective) -> None:
        n, size = len(start.X), start.W.size
        self._is_exact = size**2 * (n + size) <= CHEAP_HESSIAN
        self._sizes = np.einsum("ij,ij->i", start.X, start.X) + EPS
        self._promise, self._inverses = 1.0, np.zeros(0)

    @property
    def is_accurate(self) -> bool:
        """Whether a short step shows that the minimum is near."""
        return self._is_exact or self._promise**0.5 <= FINEST

    def solve(self, here: Objective, gradient: Matrix) -> Matrix:
        """The step from here."""
        if not self._is_exact:
            # A step need be no more exact than the quadratic model that it minimises.
            doubt = self._promise**0.5
            if not self._inverses.size:
                self._inverses = _rough_inverses(here, self._sizes, caution=doubt / 10)
            accuracy = min(max(doubt, FINEST), COARSEST)
            if (step := _approximate_step(here, gradient, self._inverses, accuracy)) is not None:
                return step
        return _exact_step(here, gradient)

    def adapt(self, promise: float, change: float) -> None:
        """Take note of the last step: the share of the objective, and the change of a score."""
        self._promise = abs(promise)
        if change > LARGE_CHANGE:
            self._inverses = np.zeros(0)
            # Where the objective is nearly flat, an approximate step could miss its slope.
            self._is_exact |= promise < FLAT_PROMISE


def _exact_step(here: Objective, gradient: Matrix) -> Matrix:
    """The step, from the Hessian itself."""
    C = here.loss.directions()
    H, g = here.hessian(C), (gradient @ C).ravel()
    try:
        solution = np.linalg.solve(H, g)
    except np.linalg.LinAlgError:
        solution = np.full_like(g, np.nan)
    if not np.vdot(g, solution) >= FLAT * H.trace() * np.vdot(solution, solution):
        solution = _solve_where_flat(here, H, g)
    return -solution.reshape(len(gradient), -1) @ C.T


def _solve_where_flat(here: Objective, H: Matrix, g: Vector) -> Vector:
    """Stretch the flat directions. Along the new axes H is nearer to I, and is formed again."""
    C = here.loss.directions()
    d, q = len(here.W), C.shape[1]
    # The weights of one feature share its unit, and so share their rounding errors.
    unit = np.sqrt(H.diagonal().reshape(d, q).max(axis=1) + TINY).repeat(q)[:, None]
    axes = _inverse_root(H / unit / unit.T) / unit
    products = [(here.hessian_times(axis.reshape(d, q) @ C.T) @ C).ravel() for axis in axes.T]
    axes = axes @ _inverse_root(np.array(products) @ axes)
    # Where there is hardly any curvature, mere rounding in the gradient would cause a leap.
    terms = np.abs(here.X).T @ np.abs(here.loss.slopes) / len(here.X) + here.lams * np.abs(here.W)
    slopes = g @ axes
    slopes[np.abs(slopes) <= 4 * EPS * terms.sum(axis=1).repeat(q) @ np.abs(axes)] = 0
    return axes @ slopes


def _inverse_root(H: Matrix) -> Matrix:
    """Columns A with AAᵀ = H⁻¹, once the curvatures that are lost in rounding are raised."""
    curvatures, vectors = np.linalg.eigh(H)
    return vectors / np.sqrt(np.maximum(curvatures, FLAT))


def _approximate_step(
    here: Objective, gradient: Matrix, inverses: Matrix, accuracy: float
) -> Matrix | None:
    """The step to this relative accuracy, by conjugate gradients with `_rough_inverses`.

    None if they do not get there in about the time that forming H would take.
    """
    C = here.loss.directions()

    def precondition(residual: Matrix) -> Matrix:
        return (inverses @ residual.T[:, :, None])[:, :, 0].T @ C @ C.T

    step, residual = np.zeros_like(gradient), -gradient
    direction = precondition(residual)
    size = first_size = np.vdot(residual, direction)
    for _ in range(gradient.size // 6):
        product = here.hessian_times(direction)
        curvature = np.vdot(direction, product)
        if not (curvature > 0 and size > 0):
            break
        step += size / curvature * direction
        residual -= size / curvature * product
        guess = precondition(residual)
        size, last_size = np.vdot(residual, guess), size
        if 0 <= size <= accuracy**2 * first_size:
            return step
        direction = guess + size / last_size * direction
    return None


def _rough_inverses(here: Objective, sizes: Vector, caution: float) -> Matrix:
    """For each score, roughly the inverse of its block of H. ``sizes`` are the ‖xᵢ‖².

    The block Σ vᵢxᵢxᵢᵀ is estimated from rows drawn in proportion to their terms, at equal
    intervals of the running total, so that no large term is missed. For the directions that the
    draws do miss, the share ``caution`` of the mean curvature is added.
    """
    X, count = here.X, int(np.sqrt(here.X.size))
    blocks = []
    for running in np.cumsum(here.loss.variances.T * sizes / len(X), axis=1):
        rows = running.searchsorted((np.arange(count) + 0.5) / count * running[-1])
        sample = X.T.take(rows, axis=1)
        sample *= np.sqrt(running[-1] / count / sizes[rows])
        added = (caution + FLAT) * running[-1] / X.shape[1] + TINY
        blocks.append(sample @ sample.T + np.diag(here.lams[:, 0] + added))
    return np.linalg.inv(blocks)
