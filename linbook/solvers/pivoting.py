"""The lasso's path from a Gram matrix, one exchange of variables a knot.

The correlations are c = Xᵀy − XᵀXw. Of each pair (wⱼ, cⱼ) one is known: wⱼ = 0 for an inactive
column, cⱼ = λ sign wⱼ for an active one. The other is a straight line, zⱼ + λuⱼ. The next knot is
the largest λ at which a weight's line reaches 0 or a correlation's reaches ±λ. There the pair
swaps roles, as in the simplex method, and the other lines turn.

Wide data have too many columns for a Gram matrix, and most of them never join. So the path is
followed in *stretches*, each on the columns with the largest |cⱼ|. One matrix product then checks
all columns at its knots, and the next stretch starts from the last knot that no column overtook.

This is quick, but it presumes that knots are well apart and active columns clearly independent.
Where that fails it gives up, and `homotopy` takes over.
"""

from collections.abc import Iterator

import numpy as np

from linbook.arrays import Matrix, Vector
from linbook.data.design import is_safe_to_square
from linbook.solvers.homotopy import ROUNDING, Knot, Problem
from linbook.solvers.updated_qr import CLEARLY_APART

MARGIN = 1e-11  # relative to the sizes of y and the column, anything smaller may be a true zero
DRIFT = 1e-9  # relative: the error that the exchanges of a stretch may leave in a correlation
SPARE_COLUMNS = 300  # in a stretch, beside the active ones
COLUMNS_PER_KNOT = 6  # a longer stretch is usually overtaken, and the rest of it wasted


def pivot_path(problem: Problem, stop: float) -> list[Knot] | None:
    """The knots from λ_max to the first at or below ``stop``; or None."""
    X, lengths, noise = problem.X, problem.lengths, MARGIN * problem.target_length
    if not (lengths.any() and is_safe_to_square(lengths[lengths > 0])):
        return None
    d = len(lengths)
    knots: list[Knot] = []
    lam, signs, chosen = np.inf, np.zeros(d), np.zeros(d, dtype=bool)
    urgency = np.abs(problem.correlations)
    while lam > stop:
        urgency[signs != 0] = np.inf
        active = int(np.count_nonzero(signs))
        size = min(active + SPARE_COLUMNS, d)
        wanted = np.argpartition(urgency, -size)[-size:]
        if chosen[wanted].all():
            return None  # no progress, and no column left to blame
        chosen[wanted] = True  # after a stretch that got nowhere, its columns stay
        columns = np.flatnonzero(chosen)
        part, steps = X[:, columns], 2 * d if chosen.all() else size // COLUMNS_PER_KNOT
        tableau = Tableau(part.T @ part, problem.correlations[columns], active + steps)
        with np.errstate(divide="ignore", invalid="ignore"):
            stretch = list(tableau.follow(signs[columns], lam, stop, noise))
        if not stretch:
            return None

        lams, weights, signs_below = map(np.array, zip(*stretch, strict=True))
        c = np.abs(problem.correlations - weights @ part.T @ X)
        terms = weights * signs_below * lengths[columns]  # the length of each wⱼx₍ⱼ₎
        count = _count_until_overtaken(problem, lams, c, terms)
        if np.any(terms[:count] <= noise, where=weights[:count] != 0):
            return None  # a weight that may be a true zero
        for lam, w in zip(lams[:count], weights[:count], strict=True):
            knots.append(Knot(lam, columns[w != 0], w[w != 0], len(knots)))
        if count:
            signs[columns], chosen[:] = signs_below[count - 1], False
        # The knots that were overtaken are wrong, but they show which columns are on their way.
        urgency = c[min(count, len(lams) - 1)] + c[-1]
    return knots


def _count_until_overtaken(problem: Problem, lams: Vector, c: Matrix, terms: Matrix) -> int:
    """How many knots come before the first at which some |cⱼ| exceeds λ."""
    rounding = ROUNDING * problem.lengths.max() * (problem.target_length + terms.sum(axis=1))
    overtaken = c.max(axis=1) > lams * (1 + DRIFT) + rounding
    return int(overtaken.argmax()) if overtaken.any() else len(lams)


class Tableau:
    """The lines of some columns, and the matrix that says how an exchange turns them.

    That matrix is at first XᵀX, and each exchange subtracts some vvᵀ/pivot from it. Only one of
    its rows is needed at a time, so it is cheaper to keep the v than to subtract them.
    """

    def __init__(self, gram: Matrix, correlations: Vector, room: int) -> None:
        """No column is active yet. There is room for so many exchanges."""
        d = len(gram)
        self._gram, self._lengths = gram, np.sqrt(gram.diagonal())
        self._z, self._u = correlations, np.zeros(d)
        self._signs, self._inactive = np.zeros(d), np.ones(d)
        self._vs, self._pivots, self._count = np.empty((room, d)), np.empty(room), 0

    def follow(
        self, start: Vector, lam: float, stop: float, noise: float
    ) -> Iterator[tuple[float, Vector, Vector]]:
        """From the signs just below lam, yield each clear knot's λ, weights and signs below it."""
        if not all(self._exchange(j, sign) for j, sign in enumerate(start.tolist()) if sign):
            return
        z, u, signs, margins = self._z, self._u, self._signs, (noise * self._lengths).tolist()
        while lam > stop and self._count < len(self._vs):
            # As λ falls to 0 a line ends at zⱼ, so only the bound on that side can be met.
            sides = np.sign(z)
            meetings = z / (sides * self._inactive - u)
            meetings[sides == signs] = 0
            j = int(meetings.argmax())
            if not signs[j] and 0 < abs(z[j]) <= margins[j]:
                z[j] = 0  # a combination of active columns, which never needs to join
                continue
            previous, lam = lam, meetings.item(j)
            weights = np.where(signs, z + lam * u, 0.0)
            if lam != 0:
                weights[j] = 0
                is_clear = margins[j] < lam < previous - margins[j]
                if not (is_clear and self._exchange(j, 0.0 if signs[j] else sides.item(j))):
                    return
            yield lam, weights, signs.copy()

    def _exchange(self, j: int, sign: float) -> bool:
        """Let column j leave (sign 0) or join, unless it is nearly dependent; say if it did."""
        k, z, u = self._count, self._z, self._u
        v, earlier = self._vs[k], self._vs[:k]
        np.subtract(self._gram[j], np.dot(earlier[:, j] / self._pivots[:k], earlier), out=v)
        pivot = v.item(j)  # for a column that joins, its squared distance from the active ones
        if sign and pivot <= (CLEARLY_APART * self._lengths.item(j)) ** 2:
            return False
        end, slope = z.item(j) / pivot, (u.item(j) - sign) / pivot
        # Row and column j now stand for the other variable of the pair, and start afresh.
        self._gram[j] = self._gram[:, j] = earlier[:, j] = z[j] = 0
        u[j], v[j] = self._signs[j], -1 if sign else 1
        z -= end * v
        u -= slope * v
        self._signs[j], self._inactive[j] = sign, not sign
        self._pivots[k], self._count = pivot, k + 1
        return True
