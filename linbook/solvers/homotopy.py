"""Follow the lasso's path from knot to knot, starting at λ_max, where w = 0.

Call c = Xᵀ(y − Xw) the correlations. A minimiser has cⱼ = λ sign wⱼ on its active columns and
|cⱼ| ≤ λ on the rest. Let p be the least-squares fit on the active columns, and a its
correlations, which are zero on those columns. Head straight for that fit:

    (λ, w, c) → θ (λ, w, c) + (1 − θ) (0, p, a),    θ = 1/(1 + τ),  τ from 0 to ∞.

The equations cⱼ = λ sign wⱼ stay true, so these points are minimisers until the first of:

- an active weight reaches zero, at τ = |wⱼ|/|pⱼ| if pⱼ has the other sign: column j leaves;
- another correlation reaches ±λ, at τ = (λ − cⱼ sign aⱼ)/|aⱼ|: column j joins.

That point is the next knot. Old rounding errors shrink by θ along with λ, so they do not pile up.

Three things make this work on any design.

- *Ties.* Several columns may be due at τ = 0. Changing only the first of them, and looking again,
  settles which belong in the active set in finitely many changes. A column that joins may
  leave again before anything has moved.
- *Dependent columns.* A combination of active columns has aⱼ = 0 and never needs to join, so the
  active columns stay independent, however many columns X has.
- *Rounding.* A weight that adds less to the fit than the fit's own rounding is zero, and a
  column joins only if `UpdatedQR` finds that it adds something real.
"""

from collections.abc import Iterator
from math import inf, nextafter
from typing import NamedTuple

import numpy as np

from linbook.arrays import EPS, Indices, Matrix, Vector
from linbook.data.design import norm
from linbook.errors import ConvergenceError
from linbook.solvers.updated_qr import UpdatedQR

ROUNDING = 32 * EPS  # the relative error that a few operations on a column may leave
TIE = 1e-11  # a correlation this close to λ, relative to λ, has reached it
MAX_CHANGES_PER_COLUMN = 100  # ordinary paths make two or three at most


class Problem(NamedTuple):
    """A lasso without an intercept, and the sizes that say what is mere rounding in it."""

    X: Matrix
    y: Vector
    correlations: Vector  # Xᵀy
    lengths: Vector  # of the columns
    stored_noise: Vector  # the length of the rounding in each column as the caller stored it
    target_length: float


class Knot(NamedTuple):
    """A minimiser at which the path bends. Columns not listed have weight zero."""

    lam: float
    columns: Indices
    weights: Vector
    changes: int  # of the active set, before this knot


class Homotopy:
    """A point on the path, at first λ_max, and the means to move on from it."""

    def __init__(self, problem: Problem) -> None:
        d = problem.X.shape[1]
        self.problem = problem
        self.active = UpdatedQR(problem.X, problem.y)
        self.lam = float(np.abs(problem.correlations).max())
        self.w, self.signs, self.c = np.zeros(d), np.zeros(d), problem.correlations.copy()
        self.changes = 0
        self._column_noise = ROUNDING * problem.lengths
        self._longest = float(problem.lengths.max())
        self._target_noise = ROUNDING * problem.target_length

    def follow(self, stop: float) -> Iterator[Knot]:
        """Yield the knots, λ strictly falling, from λ_max to the first at or below stop."""
        yield Knot(self.lam, np.zeros(0, dtype=np.intp), np.zeros(0), 0)
        while self.lam > stop:
            if self.changes > MAX_CHANGES_PER_COLUMN * len(self.w):
                raise ConvergenceError(
                    f"The lasso path was still at λ = {self.lam:g} after {self.changes} steps."
                )
            columns = self.active.columns.copy()
            p, a = self._least_squares_weights(columns), self._least_squares_correlations()
            leaving = self._first_to_leave(columns, p)
            joining = self._admit_first_before(leaving, a)
            tau, j = joining or leaving
            if tau > 0:
                self._move(tau, columns, p, a)
            if joining:
                self.signs[j] = np.sign(a[j])
            elif tau < inf:
                self._release(j, columns)
            self.changes += 1
            if tau > 0:
                yield Knot(self.lam, columns, self.w[columns], self.changes - 1)

    def _least_squares_weights(self, columns: Indices) -> Vector:
        p = self.active.weights()
        contributions = np.abs(p) * self.problem.lengths[columns]
        p[contributions <= self._fit_noise(contributions)] = 0
        return p

    def _fit_noise(self, contributions: Vector) -> float:
        """The rounding in y − Xw, given the length of each of its terms wⱼx₍ⱼ₎."""
        return self._target_noise + ROUNDING * contributions.sum()

    def _least_squares_correlations(self) -> Vector:
        length = norm(self.active.residual)
        if length <= self._target_noise:
            return np.zeros(len(self.w))
        a = self.active.residual @ self.problem.X
        a[(np.abs(a) <= length * self._column_noise) | (self.signs != 0)] = 0
        return a

    def _first_to_leave(self, columns: Indices, p: Vector) -> tuple[float, int]:
        """The least (τ, j) at which a weight reaches zero; τ is infinite if none does."""
        crossing = self.signs[columns] * p < 0
        times = -self.w[columns[crossing]] / p[crossing]
        return min(zip(times.tolist(), columns[crossing].tolist(), strict=True), default=(inf, -1))

    def _admit_first_before(
        self, leaving: tuple[float, int], a: Vector
    ) -> tuple[float, int] | None:
        """If a column is due to join first, add it to the factors and return its (τ, j)."""
        slack = self.lam - np.sign(a) * self.c
        slack[slack <= TIE * self.lam] = 0
        with np.errstate(divide="ignore", over="ignore"):
            times = slack / np.abs(a)
        while True:
            j = int(times.argmin())
            tau = float(times[j])
            if (tau, j) > leaving:
                return None
            # A column that is dependent up to its stored rounding, such as a temperature in a
            # second unit, stays out, or its weight would explode as λ nears |aⱼ|. While λ is far
            # above that it can only replace another column, and may if the conditions would notice.
            noise = self._column_noise
            if not TIE * self.lam < abs(a[j]) < 1e-3 * self.lam / (1 + tau):
                noise = noise + self.problem.stored_noise
            if self.active.add(j, np.sign(a[j]), noise, self._target_noise):
                return tau, j
            times[j] = inf

    def _move(self, tau: float, columns: Indices, p: Vector, a: Vector) -> None:
        theta, rest = (1 / (1 + tau), tau / (1 + tau)) if tau < inf else (0.0, 1.0)
        # Near copies trade places within less than the gap between two floats.
        self.lam = min(theta * self.lam, nextafter(self.lam, 0))
        self.c = theta * self.c + rest * a
        weights = theta * self.w[columns] + rest * p
        contributions = self.signs[columns] * weights * self.problem.lengths[columns]
        # Correlated columns magnify rounding, so also drop what moves no correlation beyond a tie.
        tied = TIE * self.lam / self._longest
        weights[contributions <= max(self._fit_noise(contributions), tied)] = 0
        self.w[columns] = weights

    def _release(self, j: int, columns: Indices) -> None:
        self.active.remove(int(np.argmax(columns == j)))
        self.c[j] = self.lam * self.signs[j]
        self.w[j] = self.signs[j] = 0
