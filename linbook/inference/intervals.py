"""Intervals at new rows: for the mean, and for one more observation (Proposition 3.10)."""

from typing import Any

import numpy as np

from linbook.arrays import Vector
from linbook.data.design import column_lengths
from linbook.data.inputs import read_new_features, read_per_row
from linbook.data.named import Terms
from linbook.inference.fitted import Fitted
from linbook.inference.variances import NO_SANDWICH, Variances


def confidence_interval(
    fit: Any, X_new: Any, level: float = 0.95, *, offset: Any = None, robust: bool | None = None
) -> tuple[Vector, Vector]:
    """The lower and upper ends of an interval for the mean of y, at each new row.

    For `logistic` and `poisson` it is Wald's interval for the score, carried over to the
    probability or the mean count. ``offset`` is as for `PoissonFit.predict`, and ``robust`` as
    for `summary`: by default this uses the sandwich exactly when ``summary(fit)`` does.

    Examples
    --------
    >>> import linbook as lb
    >>> np.round(lb.confidence_interval(lb.ols([0, 1, 2, 3], [1, 3, 4, 8]), [1.5]), 2).ravel()
    array([1.96, 6.04])
    """
    model = Fitted(fit)
    scores, error = _at_rows(model, Variances(model, robust), X_new)
    if np.isnan(error).any():
        raise ValueError(
            f"The mean at new row {np.isnan(error).argmax()} (counting from 0) {NO_SANDWICH}"
        )
    scores += fit.offset_at(X_new, len(scores), offset)
    reach = model.critical_value(level) * error
    with np.errstate(over="ignore"):  # far from the data, a mean count has no upper limit
        return model.family.mean(scores - reach), model.family.mean(scores + reach)


def prediction_interval(
    fit: Any, X_new: Any, level: float = 0.95, *, weights: Any = None, robust: bool | None = None
) -> tuple[Vector, Vector]:
    """The lower and upper ends of an interval for a new y at each row, for a fit by `ols`.

    If the fit had ``weights``, give those of the new rows: they say how noisy each will be.
    A formula's fit finds them in the new table, if that is where its own came from.

    The sandwich cannot tell how noisy a new row is. So where ``summary(fit, robust=robust)`` would
    use it, this raises a ValueError. ``robust=False`` gives the classical interval regardless.

    Examples
    --------
    >>> import linbook as lb
    >>> np.round(lb.prediction_interval(lb.ols([0, 1, 2, 3], [1, 3, 4, 8]), [1.5]), 2).ravel()
    array([-0.56,  8.56])
    """
    model = Fitted(fit)
    if not model.family.has_noise:
        raise ValueError(
            "prediction_interval needs Gaussian noise, so it takes a fit by ols. "
            "For a probability or a mean count, use confidence_interval."
        )
    if weights is None and isinstance(fit.names, Terms):
        weights = fit.names.extra("weights", X_new)
    if weights is None and model.rows.weights is not None:
        raise ValueError("The fit is weighted, so give the new rows' weights= on the same scale.")
    if (variances := Variances(model, robust)).is_robust:
        raise ValueError(
            ("There" if robust else "The data reject the model's variances, and there")
            + " is no robust prediction interval: it needs the noise of each new row. Fit with "
            "weights= that even out the variances, or transform y, as by a logarithm (Section "
            "3.2). prediction_interval(…, robust=False) gives the classical interval, too narrow "
            "where the noise is large."
        )
    middle, error = _at_rows(model, variances, X_new)
    weights = read_per_row(1 if weights is None else weights, X_new, len(middle), "weights")
    if weights.min() <= 0:
        raise ValueError(f"The weights of new rows must be positive, not {weights.min():g}.")
    reach = model.critical_value(level) * np.hypot(error, model.noise_sd / np.sqrt(weights))
    return middle - reach, middle + reach


def _at_rows(model: Fitted, variances: Variances, X_new: Any) -> tuple[Vector, Vector]:
    """The score of each new row, and its standard error."""
    fit = model.fit
    X = read_new_features(X_new, len(fit.coef), fit.names)
    response, is_determined = model.response(X, np.full(len(X), float(fit.has_intercept)))
    if not is_determined.all():
        raise ValueError(
            f"The data do not determine the mean at new row {is_determined.argmin()} (counting "
            "from 0). It breaks a dependence that held in every training row, among the columns "
            "that summary(fit) leaves blank."
        )
    return X @ fit.coef + fit.intercept, column_lengths(variances.root(response).T)
