"""What a fit returns: an immutable result that prints as a table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import EPS, Frozen, Matrix, Names, Vector
from linbook.data.inputs import read_new_features, read_offset
from linbook.data.positive import positive_position, scores_of
from linbook.data.printing import feature_names, format_cell, format_table
from linbook.language import tr
from linbook.theory.probabilities import sigmoid, softmax


@dataclass(frozen=True, eq=False, repr=False)
class Training(Frozen):
    """The rows of an unpenalised fit, which inference needs, and the rounding of their entries."""

    X: Matrix
    y: Vector
    precision: Any
    y_precision: Any = EPS
    weights: Vector | None = None
    offset: Vector | None = None


@dataclass(frozen=True, eq=False, repr=False)
class LinearFit(Frozen):
    """A fitted regression, ŷ = Xw + b.

    Attributes
    ----------
    method : str
        Which objective was minimised.
    coef : (d,) array
        The weights w.
    intercept : float
        The intercept b; 0 if none was fitted.
    names : tuple of str or None
        The column names of X, if it had any.
    lam : float or None
        The penalty λ.
    rank : int or None
        The rank of the design, with the intercept's column of ones if there is one.
    optimality : float or None
        The relative violation of the optimality conditions: 0 at an exact minimiser.
    iterations : int or None
        The steps that an iterative solver took.
    has_intercept : bool
        Whether an intercept was fitted.
    standardized : bool
        Whether λ was applied to standardised columns, as `cross_validate` can. The weights are in
        the units of X all the same.
    training : object or None
        For a fit without a penalty, a copy of its rows, which `summary` reads.
    """

    method: str
    coef: Vector
    intercept: float
    names: Names = None
    lam: float | None = None
    rank: int | None = None
    optimality: float | None = None
    iterations: int | None = None
    has_intercept: bool = True
    standardized: bool = False
    training: Training | None = None

    def predict(self, X: Any) -> Vector:
        """Return Xw + b. Named columns are matched by name, in any order."""
        return read_new_features(X, len(self.coef), self.names) @ self.coef + self.intercept

    @property
    def title(self) -> str:
        """The name of the model, in the current language."""
        methods = {"Least squares": tr("Least squares"), "Ridge": tr("Ridge"), "Lasso": tr("Lasso")}
        methods["Weighted least squares"] = tr("Weighted least squares")
        return methods.get(self.method, self.method)

    def __repr__(self) -> str:
        return _format_fit(self, self.title, [tr("coef")], self.iterations)


@dataclass(frozen=True, eq=False, repr=False)
class Classifier(Frozen):
    """What the results of `logistic` and `softmax_regression` have in common.

    Attributes
    ----------
    coef, intercept
        The weights, and the intercepts (0 if none were fitted).
    classes : array
        The labels, sorted; but a logistic fit has its positive class second.
    names : tuple of str or None
        The column names of X, if it had any.
    lam : float
        The penalty λ.
    loss : float
        The mean loss on the training rows, without the penalty. The deviance is 2n times this.
    rank : int or None
        For λ = 0, the rank of the design, with the intercept's column of ones if there is one.
    optimality : float
        The share of the objective that the last Newton step could still remove, gᵀH⁻¹g / 2L:
        0 at an exact minimiser.
    iterations : int
        The Newton steps taken.
    has_intercept : bool
        Whether intercepts were fitted.
    standardized, training
        As for `LinearFit`; a softmax fit keeps no rows.
    """

    coef: Matrix
    intercept: Any
    classes: NDArray[Any]
    names: Names
    lam: float
    loss: float
    rank: int | None
    optimality: float
    iterations: int
    has_intercept: bool
    standardized: bool = False
    training: Training | None = None

    def scores(self, X: Any) -> Matrix:
        """Return X · coef + intercept. Named columns are matched by name, in any order."""
        return read_new_features(X, len(self.coef), self.names) @ self.coef + self.intercept


@dataclass(frozen=True, eq=False, repr=False)
class LogisticFit(Classifier):
    """A fitted logistic regression: `coef` has shape (d,), and `intercept` is a number.

    The scores are the log odds of ``classes[1]``. See `Classifier` for the other attributes.
    """

    intercept: float

    def scores(self, X: Any) -> Vector:
        """The log odds of ``classes[1]`` for each row."""
        return self._of_positive(super().scores(X))

    def predict_proba(self, X: Any) -> Vector:
        """The probability of ``classes[1]`` for each row."""
        return self._of_positive(sigmoid(self.scores(X)))

    def _of_positive(self, scores: Vector) -> Vector:
        """A plain array where the metrics would take ``classes[1]`` by themselves."""
        is_evident = positive_position(None, self.classes) == 1
        return scores if is_evident else scores_of(self.classes.tolist()[1], scores)

    def predict(self, X: Any) -> NDArray[Any]:
        """``classes[1]`` where its probability is at least ½, and ``classes[0]`` elsewhere."""
        return self.classes[(self.scores(X) >= 0).astype(int)]

    @property
    def title(self) -> str:
        """The name of the model, in the current language."""
        against, of = self.classes
        return tr("Logistic regression of {of} against {against}").format(of=of, against=against)

    def __repr__(self) -> str:
        return _format_fit(self, self.title, [tr("coef")])


@dataclass(frozen=True, eq=False, repr=False)
class SoftmaxFit(Classifier):
    """A fitted softmax regression: `coef` has shape (d, K), and `intercept` (K,).

    Both sum to zero over the classes. See `Classifier` for the other attributes.
    """

    intercept: Vector

    def predict_proba(self, X: Any) -> Matrix:
        """The n × K probabilities, with columns in the order of `classes`."""
        return softmax(self.scores(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row."""
        return self.classes[self.scores(X).argmax(axis=1)]

    def __repr__(self) -> str:
        return _format_fit(self, tr("Softmax regression"), [str(label) for label in self.classes])


@dataclass(frozen=True, eq=False, repr=False)
class PoissonFit(Frozen):
    """A fitted Poisson regression, with mean counts exp(Xw + b + offset).

    Attributes
    ----------
    coef, intercept, names, lam, rank, has_intercept, standardized, training
        As for `LinearFit`.
    deviance : float
        On the training rows (Definition 3.28).
    optimality, iterations
        As for `Classifier`.
    has_offset : bool
        Whether the fit had an offset.
    """

    coef: Vector
    intercept: float
    names: Names
    lam: float
    deviance: float
    rank: int | None
    optimality: float
    iterations: int
    has_intercept: bool
    has_offset: bool
    standardized: bool = False
    training: Training | None = None

    def scores(self, X: Any, offset: Any = None) -> Vector:
        """The logarithms of what `predict` returns."""
        if offset is None and self.has_offset:
            raise ValueError(
                "The fit had an offset. Give offset= for these rows, or offset=0 for the rate."
            )
        scores = read_new_features(X, len(self.coef), self.names) @ self.coef + self.intercept
        return scores if offset is None else scores + read_offset(offset, X, len(scores))

    def predict(self, X: Any, offset: Any = None) -> Vector:
        """The mean count of each row. If the fit had an offset, these rows need theirs."""
        return np.exp(self.scores(X, offset))

    @property
    def title(self) -> str:
        """The name of the model, in the current language."""
        return tr("Poisson regression")

    def __repr__(self) -> str:
        return _format_fit(self, self.title, [tr("coef")])


def _format_fit(
    fit: LinearFit | Classifier | PoissonFit,
    method: str,
    headings: list[str],
    iterations: int | None = None,
) -> str:
    """A row for each term, under a title that names the model."""
    terms = feature_names(fit.names, len(fit.coef))
    rows = [(term, *np.atleast_1d(w)) for term, w in zip(terms, fit.coef, strict=True)]
    if fit.has_intercept:
        rows.insert(0, (tr("(intercept)"), *np.atleast_1d(fit.intercept)))
    title = [method]
    if fit.lam is not None:
        penalty = tr("λ = {lam} on standardised columns") if fit.standardized else "λ = {lam}"
        title.append(penalty.format(lam=format_cell(fit.lam)))
    if fit.rank is not None:
        title.append(tr("rank {rank} of {d}").format(rank=fit.rank, d=len(rows)))
    if iterations is not None:
        count = tr("{n} iteration") if iterations == 1 else tr("{n} iterations")
        title.append(count.format(n=iterations))
    return format_table(tr(", ").join(title), [tr("term"), *headings], rows)
