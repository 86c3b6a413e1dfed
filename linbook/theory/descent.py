"""Gradient descent and Newton's method, as plain as the text, keeping every iterate."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linbook.arrays import Frozen, Matrix, Vector
from linbook.data.inputs import read_whole_number
from linbook.errors import ConvergenceError
from linbook.language import tr

Point = NDArray[np.float64]  # a weight vector w, or a weight matrix W


@dataclass(frozen=True, eq=False, repr=False)
class Iterates(Frozen):
    """Everything an iterative solver visited, from its start to where it stopped.

    Attributes
    ----------
    points : array of shape (iterations + 1, ...)
        The iterates; ``points[0]`` is the start.
    values : array of shape (iterations + 1,)
        The objective at each iterate.
    converged : bool
        Whether the last iterate met the solver's tolerance.
    """

    points: Point
    values: Vector
    converged: bool

    @property
    def iterations(self) -> int:
        """The number of steps taken."""
        return len(self.points) - 1

    @property
    def last(self) -> Point:
        """The last iterate, whether or not the solver converged."""
        return self.points[-1]

    @property
    def solution(self) -> Point:
        """The last iterate; raises ``ConvergenceError`` unless the solver converged."""
        if not self.converged:
            raise ConvergenceError(
                f"The solver had not converged by step {self.iterations}. "
                "Allow more steps, or read .last for the point where it stopped."
            )
        return self.last

    def __repr__(self) -> str:
        outcome = tr("converged") if self.converged else tr("not converged")
        steps = (tr("{n} step") if self.iterations == 1 else tr("{n} steps")).format(
            n=self.iterations
        )
        text = tr("Iterates({outcome} after {steps}, objective {first:.6g} → {last:.6g})")
        return text.format(outcome=outcome, steps=steps, first=self.values[0], last=self.values[-1])


def gradient_descent(
    loss: Callable[[Point], float],
    gradient: Callable[[Point], Point],
    start: ArrayLike,
    *,
    learning_rate: float,
    steps: int = 1000,
    tolerance: float = 1e-8,
) -> Iterates:
    """Walk downhill with a fixed learning rate γ: w ← w − γ ∇L(w).

    Parameters
    ----------
    loss, gradient : functions of w alone
    start : vector or matrix
    learning_rate : float
        γ > 0.
    steps : int
        The most steps to take.
    tolerance : float
        Stop once ‖∇L(w)‖ ≤ tolerance; with 0, take exactly ``steps`` steps. A small gradient
        does not prove that a minimiser exists: on separable data it fades as ‖w‖ grows.

    Raises
    ------
    ConvergenceError
        If the iterates grow until they overflow.

    Examples
    --------
    >>> run = gradient_descent(lambda w: w @ w, lambda w: 2 * w, [8], learning_rate=0.25, steps=3)
    >>> run.points.ravel()
    array([8., 4., 2., 1.])
    >>> run
    Iterates(not converged after 3 steps, objective 64 → 1)
    """
    if not 0 < learning_rate < np.inf:
        raise ValueError(f"learning_rate must be positive and finite, not {learning_rate}.")

    def update(w: Point, slope: Point) -> Point:
        return w - learning_rate * slope

    return _descend(loss, gradient, update, start, steps, tolerance, "Lower the learning rate.")


def newton(
    loss: Callable[[Point], float],
    gradient: Callable[[Point], Point],
    hessian: Callable[[Point], Matrix],
    start: ArrayLike,
    *,
    steps: int = 50,
    tolerance: float = 1e-8,
) -> Iterates:
    """Jump to the minimum of the local quadratic model: w ← w − (∇²L(w))⁻¹ ∇L(w).

    Where the Hessian is singular, as the softmax loss's is, the shortest such jump is taken.
    There is no line search, so from a poor start the objective can rise.

    Parameters
    ----------
    loss, gradient, hessian : functions of w alone
        For a matrix w, the Hessian's rows and columns follow ``w.ravel()``.
    start, steps, tolerance
        As for `gradient_descent`.

    Raises
    ------
    ConvergenceError
        If the iterates grow until they overflow.

    Examples
    --------
    >>> newton(lambda w: w @ w, lambda w: 2 * w, lambda w: 2 * np.eye(2), [3, 4])
    Iterates(converged after 1 step, objective 25 → 0)
    """
    advice = "Start nearer the minimum."

    def update(w: Point, slope: Point) -> Point:
        curvature = np.atleast_2d(hessian(w))
        _require_finite(curvature, advice)
        jump = np.linalg.lstsq(curvature, slope.ravel())[0]
        return w - jump.reshape(w.shape)

    return _descend(loss, gradient, update, start, steps, tolerance, advice)


def check_limits(name: str, limit: int, tolerance: float) -> None:
    """Refuse a solver's limit on its steps, or its tolerance, if it makes no sense."""
    read_whole_number(limit, name, least=0)
    if not tolerance >= 0:
        raise ValueError(f"tolerance must be 0 or more, not {tolerance}.")


def _descend(
    loss: Callable[[Point], float],
    gradient: Callable[[Point], Point],
    update: Callable[[Point, Point], Point],
    start: ArrayLike,
    steps: int,
    tolerance: float,
    advice: str,
) -> Iterates:
    """Repeat w ← update(w, ∇L(w)) until the gradient is small or the steps run out."""
    check_limits("steps", steps, tolerance)
    w = np.array(start, dtype=float)
    points, values = [], []
    with np.errstate(over="ignore", invalid="ignore"):
        if not (np.isfinite(w).all() and np.isfinite(loss(w))):
            raise ValueError("start must be finite, and so must the loss there.")
        for step in range(steps + 1):
            value, slope = loss(w), np.asarray(gradient(w), dtype=float)
            if slope.shape != w.shape:
                raise ValueError(f"The gradient has shape {slope.shape}, but w has {w.shape}.")
            _require_finite(np.append(slope, value), advice)
            points.append(w)
            values.append(value)
            converged = bool(np.linalg.norm(slope) <= tolerance)
            if step == steps or (converged and tolerance > 0):
                break
            w = update(w, slope)
            _require_finite(w, advice)
    return Iterates(np.array(points), np.array(values), converged)


def _require_finite(numbers: Point, advice: str) -> None:
    if not np.isfinite(numbers).all():
        raise ConvergenceError(f"The iterates diverged until the numbers overflowed. {advice}")
