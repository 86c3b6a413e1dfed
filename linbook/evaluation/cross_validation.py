"""Choose λ by cross-validation (Section 2.6)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Indices, Matrix, Vector
from linbook.data.classes import read_label_column
from linbook.data.conversion import as_array
from linbook.data.inputs import check_same_rows, read_choice, read_penalties
from linbook.data.printing import format_cell, format_table
from linbook.data.standardizer import Standardizer, standardizer
from linbook.errors import SeparationError
from linbook.evaluation.held_out_error import Error, choose_judge
from linbook.evaluation.splits import fold_indices
from linbook.language import tr
from linbook.models.fits import Classifier, LinearFit, PoissonFit
from linbook.models.lasso import lasso, lasso_path
from linbook.models.least_squares import ols
from linbook.models.ridge import ridge, ridge_path

Fit = Callable[[Any, Any, float], Any]

_PATHS: dict[Any, Any] = {ridge: ridge_path, lasso: lasso_path}


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Frozen):
    """The held-out errors of a fit at m values of λ.

    Attributes
    ----------
    lams : (m,) array
        The penalties, in the order given. Each is meant for a fit to all the rows.
    errors : (folds, m) array
        The error on each fold of the fit to the other folds.
    model, one_se_model
        The fits to all the rows at `best_lam` and at `one_se_lam`. They take rows like those
        given, and their weights are in the units of those, whether or not they were standardised.
    """

    lams: Vector
    errors: Matrix
    model: Any = None
    one_se_model: Any = None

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
        title = tr("{k}-fold cross-validation, best λ = {best}, one-standard-error λ = {one_se}")
        best, one_se = format_cell(self.best_lam), format_cell(self.one_se_lam)
        title = title.format(k=len(self.errors), best=best, one_se=one_se)
        rows = zip(self.lams, self.mean, self.standard_error, strict=True)
        return format_table(title, ["λ", tr("mean error"), tr("standard error")], rows)


def cross_validate(
    fit: Fit,
    X: Any,
    y: Any,
    lams: Any,
    *,
    standardize: bool | None = None,
    folds: Any = 5,
    seed: int = 0,
    groups: Any = None,
    time: Any = None,
    error: Error | None = None,
    summed: bool | None = None,
) -> CrossValidation:
    """For each λ, predict each fold from a fit to the others: CV(λ) = (1/K) Σₖ errorₖ(λ).

    Parameters
    ----------
    fit : function of (X, y, lam)
        `ridge`, `lasso`, `logistic`, `softmax_regression`, `poisson`, or your own. Its result needs
        a ``predict`` method or, to count as a classifier, ``predict_proba``. It is first called
        once on all the rows, to check the data and to see which kind it is.
    X, y
        As for ``fit``.
    lams : array
        The values of λ ≥ 0 to compare.
    standardize : bool
        Must be given: whether each fit gets columns standardised by its own training rows. If so,
        the chosen λ does not suit X as it is, so use the result's ``model``.
    folds, seed, groups, time
        As for `fold_indices`. Random folds are stratified for a classifier.
    error : function of (y, predicted), optional
        A perfect prediction must get its least value. For a classifier, ``predicted`` holds
        probabilities, or classes if the function takes only those. By default `mse` or `log_loss`.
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
    >>> cv = lb.cross_validate(lb.ridge, x, 2 * x + 1, [0.1, 1, 10], standardize=True)
    >>> cv.best_lam, cv.model.predict([20]).round(1)
    (0.1, array([40.7]))
    """
    lams = read_penalties(lams)
    check_same_rows(X, y)
    if fit is ols:  # its third argument, intercept, would silently take λ's place
        raise ValueError("ols has no λ. To cross-validate it, pass ridge with lams=[0].")
    standardize = read_choice(
        standardize,
        "standardize",
        "to scale the columns inside each fold, and then predict with the result's .model",
        "to take them as they are",
    )
    X, y = _table(X, "X"), _table(y, "y")
    scale = standardizer(X) if standardize else None
    Z, largest = scale(X) if scale else X, float(lams.max())
    trial = _trial_fit(fit, Z, y, largest, standardize)
    judge, is_classifier = choose_judge(error, trial, Z, y), hasattr(trial, "predict_proba")

    splits = fold_indices(y, folds, seed, is_classifier, groups=groups, time=time)
    errors = np.empty((len(splits), len(lams)))
    for k, (train, test) in enumerate(splits):
        X_train, y_train, X_test, y_test = (
            _take(data, rows) for rows in (train, test) for data in (X, y)
        )
        if is_classifier and (lost := set(read_label_column(y)) - set(read_label_column(y_train))):
            raise ValueError(f"Fold {k + 1} has no row of class {min(lost)} to fit to.")
        if standardize:
            X_train, X_test = map(standardizer(X_train), (X_train, X_test))
        if summed is None:
            # Asked of a fold, so that a function which already adjusts λ is left to do so.
            summed = isinstance(trial, LinearFit) and fit(X_train, y_train, largest).lam == largest
        models = _fits(fit, X_train, y_train, lams * (len(train) / len(y) if summed else 1))
        for j, lam in enumerate(lams):
            try:
                errors[k, j] = judge(next(models), X_test, y_test)
            except SeparationError as cause:
                raise SeparationError(f"Without fold {k + 1}, at λ = {lam:g}: {cause}") from None
            if not np.isfinite(errors[k, j]):
                raise ValueError(f"The error on fold {k + 1} at λ = {lam:g} is {errors[k, j]}.")

    curve = CrossValidation(lams, errors)
    chosen = (fit(Z, y, lam) for lam in (curve.best_lam, curve.one_se_lam))
    return CrossValidation(lams, errors, *(for_raw_rows(m, scale) if scale else m for m in chosen))


def for_raw_rows(model: Any, scale: Standardizer) -> Any:
    """Make a fit to standardised columns take the columns as they were given."""
    if not isinstance(model, LinearFit | Classifier | PoissonFit):
        return _Scaled(model, scale)
    coef = (model.coef.T / scale.scale).T
    intercept: Any = model.intercept - scale.mean @ coef
    return replace(model, coef=coef, intercept=intercept, standardized=True, training=None)


@dataclass(frozen=True)
class _Scaled:
    """A caller's own model, whose methods for predicting standardise their rows first."""

    model: Any
    scale: Standardizer

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("predict"):  # its weights, for one, are not in the caller's units
            raise AttributeError(f"{name!r}: the fit to standardised columns is in .model")
        method = getattr(self.model, name)
        return lambda X: method(self.scale(X))


def _trial_fit(fit: Fit, X: Any, y: Any, lam: float, is_centred: bool) -> Any:
    trial = fit(X, y, lam)
    if not (hasattr(trial, "predict") or hasattr(trial, "predict_proba")):
        raise ValueError(f"fit must return a model with predict, not a {type(trial).__name__}.")
    if is_centred and not getattr(trial, "has_intercept", getattr(trial, "fit_intercept", True)):
        raise ValueError(
            "Standardising centres the columns, which a fit without an intercept cannot undo. "
            "Pass standardize=False, or fit an intercept."
        )
    return trial


def _fits(fit: Fit, X: Any, y: Any, lams: Vector) -> Iterator[Any]:
    """A model for each λ, all from one path if the fit has one."""
    function, options = (fit.func, fit.keywords) if isinstance(fit, partial) else (fit, {})
    if function not in _PATHS or len(y) < 2:
        return (fit(X, y, lam) for lam in lams.tolist())
    path = _PATHS[function](X, y, lams, **options)
    return map(partial(LinearFit, "Path", names=path.names), path.coefs, path.intercepts)


def _table(data: Any, what: str) -> Any:
    """pandas stays pandas, which keeps the names of columns and the order of categories."""
    return data if hasattr(data, "isna") else as_array(data, what)


def _take(data: Any, rows: Indices) -> Any:
    return data.iloc[rows] if hasattr(data, "iloc") else data[rows]
