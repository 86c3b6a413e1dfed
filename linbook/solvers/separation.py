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
from linbook.data.design import Design
from linbook.solvers.margins import Margins
from linbook.solvers.newton import Coordinates, Progress, descend
from linbook.solvers.newton_step import LARGE_CHANGE
from linbook.theory.losses import LogisticLoss, Objective

Kind = Literal["complete", "quasi-complete", "none"]

ALL_CORRECT = 0.5  # a summed loss below log 2, which one row on the boundary would cost
FIRST_TRY, NEXT_TRY = 1e-4, 0.03  # the promise at which to seek witnesses, and its fall till next
TIED_SHARE = 1e-3  # of the largest probability of a wrong class
CLEARLY = 1e3  # times the rounding
GUESSES = 8
CORRECTIONS = 3
PATIENCE = 500  # steps; after so many the gradient has vanished, though the end may be far off
FINE_ROUNDING = 1e-13  # of an entry of Z, if X is taken to be exact
CLEARLY_SPANNED = 1e-6  # the share of each direction of X that the rows with both labels must hold


def find_separation(coordinates: Coordinates, start: Objective) -> tuple[Kind, Progress]:
    """The kind of separation, and where Newton's method stopped: if none, at the minimiser."""
    design, next_try = coordinates.design, FIRST_TRY
    # The error of storing an entry of X and of a few operations on it. With X in units of that,
    # and a column for the intercept, Z = X @ carry; so `carry` takes X's rounding to the scores.
    farthest = np.maximum(design.centred.max(axis=0), -design.centred.min(axis=0))
    rounding = design.precision / 2 * (np.abs(design.mean) + farthest) + 8 * EPS * farthest
    carry = np.pad(rounding[:, None] * coordinates.transform, (0, int(design.intercept)))
    carry[len(rounding) :, -1:] = 8 * EPS

    for progress in descend(start):
        here = progress.objective
        if here.loss.values.sum() < ALL_CORRECT:
            A = Margins(here)
            is_clear = A.times(A.v)[~A.is_own].min() >= _doubt(A, carry, A.v)
            return ("complete" if is_clear else "quasi-complete"), progress
        if progress.change > LARGE_CHANGE and progress.promise < next_try:
            if _has_witnesses(Margins(here), carry):
                return "quasi-complete", progress
            next_try = NEXT_TRY * progress.promise
        if progress.steps == PATIENCE and _escapes(Margins(here), design, rounding):
            return "quasi-complete", progress
    if here.W.size == 0 or _is_curved_everywhere(here, np.abs(carry).sum(axis=0)):
        return "none", progress
    return ("quasi-complete" if _escapes(Margins(here), design, rounding) else "none"), progress


def separate_groups(coordinates: Coordinates, has_0: Mask, has_1: Mask) -> tuple[Kind, int]:
    """The kind of separation if a row may hold both labels, and the row that is surest of 0."""
    both = coordinates.Z[has_0 & has_1]  # they must lie on any boundary
    if np.all(np.linalg.eigvalsh(both.T @ both / len(has_0)) > CLEARLY_SPANNED):
        return "none", 0
    labels, rows = np.nonzero([has_0, has_1])
    copies = Coordinates(coordinates.design.part(rows), 0)
    kind, end = find_separation(copies, copies.start(LogisticLoss, labels[:, None]))
    return kind, int(rows[end.objective.loss.scores.argmin()])


def _doubt(A: Margins, carry: Matrix, v: Matrix) -> float:
    """The most that rounding may have moved a margin at v."""
    return float(np.ptp(carry @ v @ A.basis.T, axis=1).sum())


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


def _escapes(A: Margins, design: Design, rounding: Vector) -> bool:
    """Coarse rounding can turn a gap into a tie, but also hide a margin's freedom. So ask twice."""
    ones = np.full((len(A.X), int(design.intercept)), 1 / (8 * EPS))
    in_roundings = np.hstack([design.varying / rounding[~design.constant], ones])
    return any(_some_margin_escapes(A, X) for X in (in_roundings, A.X / FINE_ROUNDING))


def _some_margin_escapes(A: Margins, X: Matrix) -> bool:
    """Whether some v keeps all margins ≥ 0 and one > 0. Entries of X are uncertain by about 1."""
    margins, u = A.matrix(X), A.u[~A.is_own]
    is_tied, noise = u > TIED_SHARE * u.max(), np.sqrt(margins.shape[1])  # in one row
    while True:
        tied_noise = noise * np.sqrt(is_tied.sum())
        _, sigma, Vt = np.linalg.svd(np.linalg.qr(margins[is_tied], "r"), full_matrices=False)
        sigma, Vt = sigma[sigma > tied_noise], Vt[sigma > tied_noise]

        # What remains of each other margin when v must keep the tied ones at zero.
        along = margins[~is_tied] @ Vt.T
        remains = margins[~is_tied] - along @ Vt
        doubt = noise + tied_noise * np.linalg.norm(along / sigma, axis=1)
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


def _has_witnesses(A: Margins, carry: Matrix) -> bool:
    """A quick proof of quasi-complete separation, long before Newton's method has ended.

    It takes weights v with Av ≥ 0 and some margin positive; and amounts u ≥ 0, not all zero, with
    Aᵀu = 0, for then uᵀAv = 0 and no v makes all margins positive. Newton's weights and mistakes
    are nearly such a v and u. Least squares corrects each, and the result is checked to rounding.
    So a poor guess can make the proof fail, but cannot make it wrong.
    """
    is_tied, v = A.u > TIED_SHARE * A.u.max(), A.v
    for _ in range(GUESSES):
        # Put the doubtful rows on the boundary, and then any that this puts beyond it.
        inverse, size = A.inverse_gram(1.0 * is_tied), np.abs(v).max()
        for _ in range(CORRECTIONS):
            v = v - (inverse @ A.transposed_times(is_tied * A.times(v)).ravel()).reshape(v.shape)
        margins, doubt = A.times(v), _doubt(A, carry, v)
        if np.abs(v).max() < size / CLEARLY or np.abs(margins[is_tied]).max() > doubt:
            return False
        if margins.min() >= -doubt:
            is_clear = margins.max() > CLEARLY * doubt
            return is_clear and _can_balance(A, A.u * (margins <= doubt), np.abs(carry).sum(axis=0))
        is_tied |= margins < -doubt
    return False


def _can_balance(A: Margins, u: Matrix, rounding: Vector) -> bool:
    """Correct each uᵢ by a factor, 0 at the least, to make Aᵀu vanish."""
    for _ in range(GUESSES):
        excess = A.transposed_times(u)
        if (np.abs(excess) <= u.sum() * rounding[:, None]).all():
            return bool(u.any())
        change = (A.inverse_gram(u) @ excess.ravel()).reshape(excess.shape)
        u = u * np.maximum(1 - A.times(change), 0)
    return False
