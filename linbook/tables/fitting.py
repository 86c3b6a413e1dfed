"""Choose λ for a table's model, score it, and look for features that give the target away."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import linbook as lb
from linbook.arrays import Matrix, Vector
from linbook.data.design import Design
from linbook.data.printing import in_order
from linbook.evaluation.cross_validation import Fit, for_raw_rows
from linbook.evaluation.progress import progress
from linbook.evaluation.splits import Split
from linbook.language import tr
from linbook.tables.encoding import Encoder
from linbook.tables.spelling import Cells, amount, first_equal, tidy
from linbook.tables.table import Table

LAMS = np.logspace(-5, 2, 15)  # for a mean loss
MANY_COLUMNS = 100  # from which ridge's own decompositions would keep a person waiting
EXACT = 1e-3  # of the target's standard deviation, which allows for rounding to cents


def choose_fit(table: Table, positive: Any) -> Fit:
    """Ridge, logistic or softmax regression, as the target requires."""
    if table.kind == "two classes":
        classes = table.order or in_order(table.y)
        if positive is None and (table.order or all(map(amount, classes))):
            positive = classes[1]
        named = [label for label in classes if label.casefold() == tidy(positive).casefold()]
        return partial(lb.logistic, positive=named[0] if len(named) == 1 else positive)
    if positive is not None:
        raise ValueError(tr("positive is for a target of two classes."))
    return lb.ridge if table.kind == "number" else lb.softmax_regression


def validate(
    fit: Fit, X: Matrix, y: Cells, folds: list[Split], factor: slice
) -> lb.CrossValidation:
    """Cross-validate on standardised columns."""
    lams, errors = LAMS * (len(y) if fit is lb.ridge else 1), []  # ridge adds up its losses
    if not (fit is lb.ridge and _is_large(X)):
        return lb.cross_validate(fit, X, y, lams, standardize=True, folds=folds)
    with progress() as say:
        for k, (train, test) in enumerate(folds):
            say(tr("Cross-validation: {done:.0%}").format(done=k / len(folds)))
            models, rows = _ridge_by_blocks(X[train], y[train], LAMS * len(train), factor), X[test]
            errors.append([lb.mse(y[test], model.predict(rows)) for model in models])
    curve = lb.CrossValidation(lams, np.array(errors))
    best, one_se = _ridge_by_blocks(X, y, np.array([curve.best_lam, curve.one_se_lam]), factor)
    return replace(curve, model=best, one_se_model=one_se)


def refit(fit: Fit, X: Matrix, y: Cells, lam: float, factor: slice) -> Any:
    """The fit to standardised columns, with its weights in the units of X."""
    if fit is lb.ridge and _is_large(X):
        return _ridge_by_blocks(X, y, np.array([lam]), factor)[0]
    scale = lb.standardizer(X)
    return for_raw_rows(fit(scale(X), y, lam), scale)


def score(model: Any, X: Matrix, y: Cells, y_train: Cells) -> dict[str, Cells]:
    """Each measure for the model, and for a baseline that knows only the training targets."""
    if isinstance(model, lb.LinearFit):
        guesses = model.predict(X), np.full(len(y), y_train.mean())
        measures = {"RMSE": lb.rmse, "MAE": lb.mae} | ({"R²": lb.r_squared} if y.std() else {})
        return {name: np.array([f(y, guess) for guess in guesses]) for name, f in measures.items()}
    shares = np.tile([np.mean(y_train == label) for label in model.classes], (len(y), 1))
    tables = probabilities(model, X), shares
    scores = {
        "accuracy": [lb.accuracy(y, model.classes[P.argmax(axis=1)]) for P in tables],
        "log loss": [lb.log_loss(y, P, model.classes) for P in tables],
    }
    if len(model.classes) == len(set(y)) == 2:
        scores["AUC"] = [lb.roc_auc(y, P[:, 1], model.classes[1]) for P in tables]
    return {name: np.array(pair) for name, pair in scores.items()}


def probabilities(model: Any, X: Matrix) -> Matrix:
    """A column for each class."""
    if isinstance(model, lb.LogisticFit):
        return lb.sigmoid(np.outer(model.scores(X), [-1, 1]))
    return model.predict_proba(X)


def leaks(table: Table) -> list[str]:
    """Features that reproduce the target: one that decides it, or some in a linear formula."""
    y = first_equal(table.y.tolist())
    names = [name for name, x in table.columns.items() if _decides(x, y, table.kind != "number")]
    numbers = {name: x for name, x in table.columns.items() if x.dtype != object}
    if names or table.kind != "number" or not numbers:
        return names
    X = np.column_stack([*numbers.values()])
    rows = ~np.isnan(X).any(axis=1)
    if rows.sum() > len(numbers) + 10 and np.ptp(table.y[rows]):
        Z, target = lb.standardizer(X[rows])(X[rows]), table.y[rows]
        for t in [target, np.log(target)] if target.min() > 0 else [target]:
            fit = lb.ridge(Z, t, 1e-9 * len(t))
            if lb.rmse(t, fit.predict(Z)) < EXACT * t.std():
                return [
                    n
                    for n, w in zip(numbers, fit.coef, strict=True)
                    if abs(w) > 10 * EXACT * t.std()
                ]
    return []


def _decides(x: Cells, y: Cells, has_classes: bool) -> bool:
    """Whether each category has one value of y, or each class a stretch of the numbers."""
    if x.dtype == object:
        first = first_equal(x.tolist())
        return 2 * len(set(first)) <= len(x) and bool(np.all(y == y[first]))
    if not has_classes or np.isnan(x).any():
        return False
    order = np.argsort(x)
    changes = np.diff(y[order]) != 0
    return bool(changes.sum() < len(np.unique(y)) and np.diff(x[order])[changes].all())


def largest_factor(encode: Encoder) -> slice:
    """Where the indicators of the column with most categories stand in the design."""
    sizes = [0, *map(len, encode.shares.values())]
    stop = len(encode.medians) + sum(sizes[: np.argmax(sizes) + 1])
    return slice(stop - max(sizes), stop)


def _is_large(X: Matrix) -> bool:
    return len(X) >= X.shape[1] >= MANY_COLUMNS


def _ridge_by_blocks(X: Matrix, y: Vector, lams: Vector, factor: slice) -> list[lb.LinearFit]:
    """Ridge on standardised columns, by the normal equations with one factor's weights eliminated.

    Its indicators Z are orthogonal, so their block of XᵀX is diagonal. Every λ in use is at least
    1e-5 n, which leaves seven digits without any decision on rank.
    """
    n, Z, others = len(y), X[:, factor], np.delete(np.arange(X.shape[1]), factor)
    rest = Design(np.column_stack([X[:, others], y]))
    scale = np.where(rest.constant, 1, rest.length / np.sqrt(n))
    A = np.column_stack([np.ones(n), rest.centred / scale])  # the intercept, the others, and y
    AA, ZA = A.T @ A, Z.T @ A
    share, penalised, fits = ZA[:, 0] / n, np.diag(np.arange(len(AA)) > 0), []
    for lam in lams.tolist():
        diagonal = np.where(share > 0, n * share + lam * share * (1 - share), 1)[:, None]
        S = AA + lam * penalised - ZA.T @ (ZA / diagonal)
        a, w = np.linalg.solve(S[:-1, :-1], S[:-1, -1]), np.empty(X.shape[1])
        w[others], w[factor] = a[1:] / scale[:-1], (ZA / diagonal) @ np.append(-a, 1)
        w *= scale[-1]
        b = rest.mean[-1] + a[0] * scale[-1] - rest.mean[:-1] @ w[others]
        fits.append(lb.LinearFit("Ridge", w, b, lam=lam, standardized=True))
    return fits
