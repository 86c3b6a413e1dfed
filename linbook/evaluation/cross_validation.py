"""Choose λ by cross-validation (Section 2.6)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Matrix, Vector
from linbook.data.conversion import as_array
from linbook.data.inputs import check_same_rows, read_penalties
from linbook.data.printing import format_cell, format_table
from linbook.data.standardizer import standardizer
from linbook.errors import SeparationError
from linbook.evaluation.calibration import log_loss
from linbook.evaluation.confusion import accuracy, f1, precision, recall, specificity
from linbook.evaluation.metrics import mse, r_squared
from linbook.evaluation.roc import roc_auc
from linbook.evaluation.splits import Rows, fold_indices
from linbook.models.fits import Classifier, LinearFit
from linbook.models.least_squares import ols
from linbook.theory.probabilities import log_sum_exp

_LARGER_IS_BETTER = (accuracy, f1, precision, r_squared, recall, roc_auc, specificity)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Frozen):
    """The held-out errors of a fit at m values of λ.

    Attributes
    ----------
    lams : (m,) array
        The penalties, in the order given. Each is meant for a fit to all the rows.
    errors : (folds, m) array
        The error on each fold of the fit to the other folds.
    """

    lams: Vector
    errors: Matrix

    @property
    def mean(self) -> Vector:
        """The cross-validation error at each λ: the mean over the folds."""
        return self.errors.mean(axis=0)

    @property
    def standard_error(self) -> Vector:
        """The standard deviation over the K folds (divisor K − 1), divided by √K."""
        return self.errors.std(axis=0, ddof=1) / np.sqrt(len(self.errors))

    @property
    def best_lam(self) -> float:
        """The λ of least mean error; the largest, if several tie."""
        return float(self.lams[self.mean == self.mean.min()].max())

    @property
    def one_se_lam(self) -> float:
        """The largest λ whose mean error is within one standard error of that at `best_lam`."""
        bound = (self.mean + self.standard_error)[self.lams == self.best_lam][0]
        return float(self.lams[self.mean <= bound].max())

    def __repr__(self) -> str:
        title = (
            f"{len(self.errors)}-fold cross-validation, best λ = {format_cell(self.best_lam)}, "
            f"one-standard-error λ = {format_cell(self.one_se_lam)}"
        )
        rows = zip(self.lams, self.mean, self.standard_error, strict=True)
        return format_table(title, ["λ", "mean error", "standard error"], rows)


def cross_validate(
    fit: Callable[[Any, Any, float], Any],
    X: Any,
    y: Any,
    lams: Any,
    *,
    folds: int = 5,
    seed: int = 0,
    standardize: bool = True,
    error: Callable[[Any, Any], float] | None = None,
    summed: bool | None = None,
) -> CrossValidation:
    """For each λ, predict each fold from a fit to the others: CV(λ) = (1/K) Σₖ errorₖ(λ).

    The folds are those of `fold_indices`: shuffled, and stratified for a classifier.

    Parameters
    ----------
    fit : function of (X, y, lam)
        `ridge`, `lasso`, `logistic`, `softmax_regression`, or your own. What it returns needs
        a ``predict`` method or, to count as a classifier, ``predict_proba``. It is first called
        once on all the rows, only to check the data and to see which kind it is.
    X, y
        As for ``fit``.
    lams : array
        The values of λ ≥ 0 to compare.
    folds, seed : int
        As for `fold_indices`.
    standardize : bool
        Whether each fit gets columns standardised by its own training rows. The chosen λ
        then belongs to standardised columns: refit on ``standardizer(X)(X)``.
    error : function of (y, predicted), optional
        Smaller must be better. For a classifier, ``predicted`` holds probabilities.
        By default `mse`, or `log_loss` for a classifier.
    summed : bool, optional
        Whether ``fit`` adds its penalty to a sum of losses, and not to their mean. A fit to
        m of the n rows then gets λm/n, which keeps the balance that λ strikes on all n.
        By default this is true when ``fit`` returns a `ridge` or `lasso` fit at the very λ
        that it was given.

    Returns
    -------
    CrossValidation

    Examples
    --------
    >>> import linbook as lb
    >>> x = np.arange(10)
    >>> lb.cross_validate(lb.ridge, x, 2 * x + 1, [0.1, 1, 10]).best_lam
    0.1
    """
    penalties = read_penalties(lams)
    check_same_rows(X, y)
    if fit is ols:  # its third argument, intercept, would silently take λ's place
        raise ValueError("ols has no λ. To cross-validate it, pass ridge with lams=[0].")
    if error in _LARGER_IS_BETTER:
        raise ValueError(
            f"error must be smaller for better fits, but {error.__name__} is larger. "
            "Pass a function that returns 1 minus it."
        )
    X, y = _table(X, "X"), _table(y, "y")
    largest = float(penalties.max())
    trial = fit(standardizer(X)(X) if standardize else X, y, largest)
    is_classifier = hasattr(trial, "predict_proba")
    if not (is_classifier or hasattr(trial, "predict")):
        raise ValueError(f"fit must return a model with predict, not a {type(trial).__name__}.")

    splits = fold_indices(y, folds, seed, stratify=is_classifier)
    errors = np.empty((folds, len(penalties)))
    for k, (train, test) in enumerate(splits):
        X_train, y_train, X_test, y_test = (
            _take(data, rows) for rows in (train, test) for data in (X, y)
        )
        if standardize:
            scale = standardizer(X_train)
            X_train, X_test = scale(X_train), scale(X_test)
        if summed is None:
            # Asked of a fold, so that a function which already adjusts λ is left to do so.
            summed = isinstance(trial, LinearFit) and fit(X_train, y_train, largest).lam == largest
        share = len(train) / len(y) if summed else 1.0
        for j, lam in enumerate(penalties.tolist()):
            try:
                model = fit(X_train, y_train, lam * share)
            except SeparationError as cause:
                raise SeparationError(f"Without fold {k + 1}, at λ = {lam:g}: {cause}") from None
            errors[k, j] = _held_out_error(model, X_test, y_test, error)
            if not np.isfinite(errors[k, j]):
                raise ValueError(f"The error on fold {k + 1} at λ = {lam:g} is {errors[k, j]}.")
    return CrossValidation(penalties, errors)


def _table(data: Any, what: str) -> Any:
    """pandas stays pandas, so that a reader's own fit can use the column names."""
    return data if hasattr(data, "iloc") else as_array(data, what)


def _take(data: Any, rows: Rows) -> Any:
    return data.iloc[rows] if hasattr(data, "iloc") else data[rows]


def _held_out_error(model: Any, X: Any, y: Any, error: Callable[[Any, Any], float] | None) -> float:
    if error is None and isinstance(model, Classifier):
        # From the scores, since a probability that rounds to 0 would make the loss infinite.
        scores = model.scores(X)
        if scores.ndim == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        codes = np.searchsorted(model.classes, np.ravel(y))
        return float(np.mean(log_sum_exp(scores - scores[np.arange(len(codes)), codes, None])))
    if hasattr(model, "predict_proba"):
        return (error or log_loss)(y, model.predict_proba(X))
    return (error or mse)(y, model.predict(X))
