"""Decide whether classes are separated, by watching Newton's method on the unpenalised loss.

Each margin, a row's own score less another class's, is a linear function aᵢᵀv of the weights.
The classes are separated if some v makes every margin at least 0 and one positive. A linear
programme can ask that, but is slow, and its tolerances take a slight overlap for a tie.

Let uᵢ > 0 be the probability of the wrong class in margin i. The gradient is g = −Σ uᵢaᵢ, so

    Σ uᵢ aᵢᵀv = −gᵀv ≤ ‖g‖ ‖v‖.

For a separating v no term is negative. Once g has vanished, then, each margin whose uᵢ has not
vanished too is *tied*: zero under every separating v. If the tied margins leave v no freedom,
the classes overlap. If they leave some, the question is asked again of the other margins within
that freedom, a smaller problem of the same kind.

The last steps towards an infimum are the slowest, so `_has_witnesses` tries to spare them.
"""

from typing import Literal

import numpy as np

from linbook.arrays import EPS, Mask, Matrix, Vector
from linbook.solvers.newton import LARGE_CHANGE, Coordinates, Progress, descend
from linbook.theory.losses import LogisticLoss, Objective, SoftmaxLoss

Kind = Literal["complete", "quasi-complete", "none"]

ALL_CORRECT = 0.5  # a summed loss below log 2, which one row on the boundary would cost
FIRST_TRY, NEXT_TRY = 1e-4, 0.03  # the promise at which to seek witnesses, and its fall till next
TIED_SHARE = 1e-3  # of the largest probability of a wrong class
CLEARLY = 1e3  # times the rounding
GUESSES = 8


class Margins:
    """The margins at some weights, as a matrix A times the weights v that matter.

    Weights are measured in such units that rounding has moved each entry of A by about 1 at most.
    """

    def __init__(self, here: Objective, rounding: Vector) -> None:
        loss = here.loss
        assert isinstance(loss, LogisticLoss | SoftmaxLoss)
        C = loss.directions()
        maps = np.stack([loss.margins(c[None, :]) for c in C.T], axis=-1)
        is_real = np.abs(maps).sum(axis=-1) > 0  # a row has no margin against its own class
        self._X, self._rows, self._maps = here.X / rounding, is_real.nonzero()[0], maps[is_real]
        self.v = (rounding[:, None] * here.W @ C).ravel()
        self.u = loss.mistakes[is_real]
        self.noise = np.sqrt(len(self.v))  # in one row of A

    def times(self, v: Vector) -> Vector:
        """Av, with no need to form A."""
        return np.vecdot((self._X @ v.reshape(self._X.shape[1], -1))[self._rows], self._maps)

    def rows(self, chosen: Mask) -> Matrix:
        """Some rows of A."""
        products = self._X[self._rows[chosen], :, None] * self._maps[chosen, None, :]
        return products.reshape(-1, len(self.v))

    def span(self, chosen: Mask) -> tuple[Vector, Matrix]:
        """The singular values of some rows that exceed their rounding, and those rows of Vᵀ."""
        _, sigma, Vt = np.linalg.svd(np.linalg.qr(self.rows(chosen), "r"), full_matrices=False)
        is_real = sigma > self.noise * np.sqrt(chosen.sum())
        return sigma[is_real], Vt[is_real]


def find_separation(coordinates: Coordinates, start: Objective) -> tuple[Kind, Progress]:
    """The kind of separation, and where Newton's method stopped: if none, at the minimiser."""
    rounding, next_try = _entry_rounding(coordinates), FIRST_TRY
    for progress in descend(start):
        here = progress.objective
        if here.loss.values.sum() < ALL_CORRECT:
            A = Margins(here, rounding)
            is_clear = A.times(A.v).min() >= np.abs(A.v).sum()
            return "complete" if is_clear else "quasi-complete", progress
        if progress.change > LARGE_CHANGE and progress.promise < next_try:
            if _has_witnesses(Margins(here, rounding)):
                return "quasi-complete", progress
            next_try = NEXT_TRY * progress.promise
    if here.W.size == 0 or _is_curved_everywhere(here, rounding):
        return "none", progress
    return "quasi-complete" if _some_margin_escapes(Margins(here, rounding)) else "none", progress


def _entry_rounding(coordinates: Coordinates) -> Vector:
    """For each column of Z, the error of storing an entry and of a few operations on it."""
    design = coordinates.design
    farthest = np.maximum(design.centred.max(axis=0), -design.centred.min(axis=0))
    in_X = design.precision / 2 * (np.abs(design.mean) + farthest) + 8 * EPS * farthest
    return np.append(in_X @ np.abs(coordinates.transform), [8 * EPS] * design.intercept)


def _is_curved_everywhere(here: Objective, rounding: Vector) -> bool:
    """The quick proof of overlap, which settles ordinary data.

    A separating unit vector v would have vᵀHv ≤ Σ uᵢ(aᵢᵀv)² ≤ max ‖aᵢ‖ · ‖g‖. So there is none
    if the Hessian's least eigenvalue is greater than that.
    """
    longest = np.sqrt(2 * np.vecdot(here.X, here.X).max())
    doubt = 2 * np.linalg.norm(rounding) * np.abs(here.loss.slopes).sum() / len(here.X)
    slope = np.linalg.norm(here.gradient()) + doubt
    curvatures = np.linalg.eigvalsh(here.hessian(here.loss.directions()))
    return bool(curvatures[0] > 2 * longest * slope + len(curvatures) * EPS * curvatures[-1])


def _some_margin_escapes(A: Margins) -> bool:
    """At the end of Newton's method, whether some v keeps all margins ≥ 0 and one > 0."""
    is_tied = A.u > TIED_SHARE * A.u.max()
    while True:
        # What remains of each other margin when v must keep the tied ones at zero.
        (sigma, Vt), others = A.span(is_tied), A.rows(~is_tied)
        along = others @ Vt.T
        remains = others - along @ Vt
        doubt = A.noise * (1 + np.sqrt(is_tied.sum()) * np.linalg.norm(along / sigma, axis=1))
        is_free = np.linalg.norm(remains, axis=1) > doubt
        if not is_free.any():
            return False
        U, sigma, _ = np.linalg.svd(remains[is_free] / doubt[is_free, None], full_matrices=False)
        free = U[:, sigma > 1]

        # Logistic regression with every label 1 tries to make these margins positive.
        labels, zeros = np.ones((len(free), 1)), np.zeros((free.shape[1], 1))
        for progress in descend(Objective(free, zeros, zeros, LogisticLoss(labels, 0 * labels))):
            if progress.objective.loss.values.sum() < ALL_CORRECT:
                return True
        u = -progress.objective.loss.slopes[:, 0]
        is_tied[np.flatnonzero(~is_tied)[is_free]] = u > TIED_SHARE * u.max()


def _has_witnesses(A: Margins) -> bool:
    """A quick proof of quasi-complete separation, long before Newton's method has ended.

    It takes weights v with Av ≥ 0 and some margin positive; and amounts u ≥ 0, not all zero, with
    Aᵀu = 0, for then uᵀAv = 0 and no v makes all margins positive. Newton's weights and mistakes
    are nearly such a v and u. Least squares corrects each, and the result is checked to rounding.
    So a poor guess can make the proof fail, but cannot make it wrong.
    """
    is_tied, v = A.u > TIED_SHARE * A.u.max(), A.v
    for _ in range(GUESSES):
        # Put the doubtful rows on the boundary, and then any that this puts beyond it.
        _, Vt = A.span(is_tied)
        v = v - Vt @ v @ Vt
        margins, doubt = A.times(v), np.abs(A.v).sum()
        if margins.max() < CLEARLY * doubt or np.abs(margins[is_tied]).max() > doubt:
            return False
        if margins.min() >= -doubt:
            return _can_balance(A.rows(margins <= doubt), A.u[margins <= doubt])
        is_tied |= margins < -doubt
    return False


def _can_balance(rows: Matrix, u: Vector) -> bool:
    """Correct each uᵢ by a factor, 0 at the least, to make Aᵀu vanish."""
    for _ in range(GUESSES):
        if np.abs(u @ rows).max() <= u.sum():
            return bool(u.any())
        root = np.sqrt(u)
        u = u * np.maximum(1 - rows @ np.linalg.lstsq(root[:, None] * rows, root)[0], 0)
    return False
