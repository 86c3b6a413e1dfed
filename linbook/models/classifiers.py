"""Logistic and softmax regression (Sections 2.4 and 2.5): two losses for one method."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Matrix, Vector
from linbook.data.classes import read_classification, read_groups, refuse_counts
from linbook.data.design import Design
from linbook.data.inputs import read_penalty
from linbook.data.positive import positive_position
from linbook.errors import SeparationError
from linbook.language import tr
from linbook.models.fits import LogisticFit, SoftmaxFit, Training
from linbook.solvers.newton import Coordinates, minimise
from linbook.solvers.separation import Kind, find_separation, separate_groups
from linbook.theory.losses import LogisticLoss, Loss, SoftmaxLoss, weighted
from linbook.theory.probabilities import one_hot


def logistic(
    X: Any,
    y: Any,
    lam: float = 0,
    intercept: bool = True,
    *,
    positive: Any = None,
    trials: Any = None,
) -> LogisticFit:
    """Minimise (1/n) Σ ℓ(yᵢ, wᵀxᵢ + b) + (λ/2)‖w‖², with ℓ(y, t) = log(1 + eᵗ) − yt.

    Parameters
    ----------
    X : (n, d) array or frame
        A flat array is one feature. With no columns, the fit is one probability for all rows.
    y : n labels of two classes, or n counts of successes
    lam : float
        λ ≥ 0. If λ = 0 and the columns are dependent, the minimiser of least ‖w‖ is returned.
    intercept : bool
        Whether to fit b, which is never penalised.
    positive : label, optional
        The class that counts as 1, and becomes ``classes[1]``. By default the evident one (1, True,
        yes, the top of an ordered categorical), and failing that the one that sorts last.
    trials : (n,) array or int, optional
        For grouped counts: the trials in each row, of which y succeeded. At any λ, the weights are
        those for one row a trial. A row of no trials is left out.

    Raises
    ------
    SeparationError
        If λ = 0 and no minimiser exists: see `separation_kind`.
    ConvergenceError
        If a row lies so far from the others that rounding would decide the fit.

    Examples
    --------
    >>> clf = logistic([0, 0, 0, 1, 1, 1, 1], ["no", "no", "yes", "no", "yes", "yes", "yes"])
    >>> clf
    Logistic regression of yes against no, λ = 0, rank 2 of 2
    term              coef
    (intercept)  -0.693147
    x1             1.79176
    >>> clf.predict_proba([0, 1]).round(4)
    array([0.3333, 0.75  ])
    >>> logistic([0, 1], [1, 3], trials=[3, 4]).predict_proba([0, 1]).round(4)
    array([0.3333, 0.75  ])
    """
    if trials is None:
        if positive is None:
            refuse_counts(y)
        design, classes, codes = read_classification(X, y, intercept)
        if len(classes) > 2:
            raise ValueError(
                f"y has {len(classes)} classes, but logistic takes two. Use softmax_regression."
            )
        if positive_position(y, classes, positive) == 0:
            classes, codes = classes[::-1], 1 - codes
        method, shares = "Logistic", codes.astype(float)
    elif positive is None:
        design, shares, trials = read_groups(X, y, trials, intercept)
        method, classes = "Grouped logistic", np.arange(2)
    else:
        raise ValueError("With trials=, y counts the positive outcomes, so leave positive= out.")
    W, b, evidence = _fit(design, LogisticLoss, shares[:, None], lam, trials)
    training = None if lam else Training.of(design, shares, trials)
    return LogisticFit(method, W[:, 0], float(b[0]), classes=classes, **evidence, training=training)


def softmax_regression(X: Any, y: Any, lam: float = 0, intercept: bool = True) -> SoftmaxFit:
    """Minimise (1/n) Σ ℓ(yᵢ, Wᵀxᵢ + b) + (λ/2)‖W‖²_F, with ℓ(y, z) = log Σ exp(zⱼ) − z_y.

    Parameters
    ----------
    X : (n, d) array or frame
        A flat array is one feature.
    y : n labels of K classes, from 2 to 1000
    lam : float
        λ ≥ 0. Of many minimisers, the one of least ‖W‖_F is returned. Either way the weights
        sum to zero over the classes, and so do the intercepts.
    intercept : bool
        Whether to fit b, which is never penalised.

    Raises
    ------
    SeparationError, ConvergenceError
        As for `logistic`.

    Examples
    --------
    >>> clf = softmax_regression([1, 2, 3, 4, 5, 6], list("aabbcc"), lam=0.01)
    >>> clf.coef.shape
    (1, 3)
    >>> clf.predict([0, 3.5, 7]).tolist()
    ['a', 'b', 'c']
    """
    design, classes, codes = read_classification(X, y, intercept)
    W, b, evidence = _fit(design, SoftmaxLoss, one_hot(codes, len(classes)), lam)
    return SoftmaxFit("Softmax", W, b, classes=classes, **evidence)


def separation_kind(X: Any, y: Any, intercept: bool = True, *, trials: Any = None) -> Kind:
    """Say whether linear scores separate the classes: "complete", "quasi-complete" or "none".

    The margins of row i are (w_{yᵢ} − wₖ)ᵀxᵢ for the classes k other than its own; with two
    classes there is one, ỹᵢwᵀxᵢ with ỹ = ±1. Separation is *complete* if some weights make every
    margin positive, and *quasi-complete* if none do, but some make every margin at least 0 and
    one positive. The unpenalised loss has a minimiser exactly when there is neither.

    Points that lie on a common boundary up to the rounding of their coordinates count as on it.

    Parameters
    ----------
    X : (n, d) array or frame
    y : n labels of two or more classes
    intercept : bool
        Whether the scores have an intercept.
    trials : (n,) array or int, optional
        As for `logistic`; y then counts the successes.

    Examples
    --------
    >>> separation_kind([1, 2, 3, 4], [0, 0, 1, 1])
    'complete'
    >>> separation_kind([1, 2, 2, 4], [0, 0, 1, 1])
    'quasi-complete'
    >>> separation_kind([1, 2.000001, 2, 4], [0, 0, 1, 1])
    'none'
    """
    if trials is not None:
        design, shares, _ = read_groups(X, y, trials, intercept)
        return separate_groups(Coordinates(design, lam=0), shares < 1, shares > 0)[0]
    design, classes, codes = read_classification(X, y, intercept)
    coordinates = Coordinates(design, lam=0)
    start = coordinates.start(SoftmaxLoss, one_hot(codes, len(classes)))
    return find_separation(coordinates, start)[0]


def _fit(
    design: Design, loss: type[Loss], Y: NDArray[Any], lam: float, trials: Vector | None = None
) -> tuple[Matrix, Vector, dict[str, Any]]:
    """The weights and intercepts that minimise the penalised loss, and the evidence for them."""
    lam, names = read_penalty(lam), design.names
    if trials is not None:
        used = trials > 0
        design, Y = design.part(used), Y[used]
        loss = weighted(loss, trials[used] / trials[used].mean())  # the mean is over the trials
    coordinates = Coordinates(design, lam)
    start = coordinates.start(loss, Y)
    if lam == 0 and trials is None:
        kind, end = find_separation(coordinates, start)
        _refuse_separation(kind)
    else:
        if lam == 0:
            _refuse_separation(separate_groups(coordinates, Y[:, 0] < 1, Y[:, 0] > 0)[0])
        end = minimise(start)
    evidence = {
        "names": names,
        "lam": lam,
        "loss": float(np.mean(end.objective.loss.values)),
        "rank": None if lam else coordinates.Z.shape[1],
        "optimality": end.promise,
        "iterations": end.steps,
        "has_intercept": design.intercept,
    }
    return *coordinates.restore(end.objective.W), evidence


def _refuse_separation(kind: Kind) -> None:
    if kind == "none":
        return
    if kind == "complete":
        cause = tr(
            "The classes are completely separated: some weights classify every row correctly."
        )
    else:
        cause = tr(
            "The classes are quasi-completely separated: some weights put every row on its own "
            "side of a boundary or exactly on it (as when a category occurs in one class only)."
        )
    message = tr(
        "{cause} The loss keeps falling as those weights grow, so it has no minimiser. "
        "Fit with a penalty λ > 0, such as lam=0.01."
    )
    raise SeparationError(message.format(cause=cause))
