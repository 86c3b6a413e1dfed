"""Poisson regression (Section 3.3): one more loss for Newton's method."""

from typing import Any

from linbook.data.design import read_regression_design
from linbook.data.inputs import read_offset, read_penalty, refuse_negative
from linbook.errors import SeparationError
from linbook.language import tr
from linbook.models.fits import PoissonFit, Training
from linbook.solvers.newton import Coordinates, minimise
from linbook.solvers.separation import separate_groups
from linbook.theory.losses import PoissonLoss


def poisson(
    X: Any, y: Any, lam: float = 0, offset: Any = None, *, intercept: bool = True
) -> PoissonFit:
    """Minimise (1/n) Σ ℓ(yᵢ, wᵀxᵢ + b + oᵢ) + (λ/2)‖w‖², with ℓ(y, t) = eᵗ − yt (Definition 3.26).

    Parameters
    ----------
    X : (n, d) array or frame
        A flat array is one feature. With no columns, the fit is one rate for all rows.
    y : n counts
    lam : float
        λ ≥ 0. If λ = 0 and the columns are dependent, the minimiser of least ‖w‖ is returned.
    offset : (n,) array, optional
        The known part oᵢ of each log mean: the **logarithm** of the time or population at risk.
    intercept : bool
        Whether to fit b, which is never penalised.

    Raises
    ------
    SeparationError
        If no minimiser exists, as when λ = 0 and a group has only zero counts (Theorem 3.27).

    Examples
    --------
    >>> poisson([0, 0, 1, 1], [1, 3, 5, 7])
    Poisson regression, λ = 0, rank 2 of 2
    term             coef
    (intercept)  0.693147
    x1            1.09861
    """
    lam = read_penalty(lam)
    design, counts = read_regression_design(X, y, intercept)
    design.refuse_far_entry()
    refuse_negative(counts, "y", y)
    if not counts.any():
        raise SeparationError("Every count is 0, so there is no rate to estimate.")
    offset = None if offset is None else read_offset(offset, X, len(counts))

    coordinates = Coordinates(design, lam)
    if lam == 0:
        # There is no minimiser if some v has xᵢᵀv ≤ 0 in all rows, not all 0, and = 0 where yᵢ > 0.
        # Such a v separates all the rows, as one class, from copies of those with a positive count.
        kind, row = separate_groups(coordinates, counts >= 0, counts > 0)
        if kind != "none":
            message = tr(
                "A group of rows, with row {row} (counting from 0), has only zero counts. Its mean "
                "can fall towards 0 without changing the others, so the loss has no minimiser. "
                "Merge that group with another, or fit with a penalty λ > 0, such as lam=0.01."
            )
            raise SeparationError(message.format(row=row))
    known = 0 if offset is None else offset[:, None]
    end = minimise(coordinates.start(PoissonLoss, counts[:, None], known))
    W, b = coordinates.restore(end.objective.W)
    return PoissonFit(
        "Poisson",
        W[:, 0],
        float(b[0]),
        design.names,
        lam=lam,
        deviance=float(PoissonLoss(counts[:, None], end.objective.loss.scores).deviances.sum()),
        rank=None if lam else coordinates.Z.shape[1],
        optimality=end.promise,
        iterations=end.steps,
        has_intercept=design.intercept,
        has_offset=offset is not None,
        training=None if lam else Training.of(design, counts, offset=offset),
    )
