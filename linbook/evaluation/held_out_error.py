"""The error of a model on held-out rows: the default one, or a caller's, checked by behaviour."""

from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linbook.arrays import Indices, Matrix, Vector
from linbook.data.classes import encode, read_label_column
from linbook.data.inputs import read_target
from linbook.data.positive import scores_of
from linbook.evaluation.calibration import log_loss
from linbook.evaluation.metrics import mse
from linbook.models.fits import Classifier
from linbook.theory.losses import LogisticLoss, SoftmaxLoss
from linbook.theory.probabilities import one_hot

Error = Callable[..., float]
Judge = Callable[..., float]  # of a model, and some rows of X, y and the per-row arguments

DOUBT = 1e-9  # keeps the logarithm of a certain prediction finite


def choose_judge(error: Error | None, trial: Any, X: Any, y: Any, per_row: dict[str, Any]) -> Judge:
    """How to judge models like this trial fit. A function that rewards mistakes is refused."""
    if "trials" in per_row:
        return _judge_of_numbers(error, _shares(y, per_row["trials"]), per_row["trials"])
    if not hasattr(trial, "predict_proba"):
        return _judge_of_numbers(error, y, per_row.get("weights"))

    classes = _classes(trial, y)
    if error is None:
        return lambda model, X, y, **_: _log_loss(model, X, y, classes)
    K, codes = len(classes), _positions(y, classes)
    guesses = [codes, (codes + 1) % K, np.full_like(codes, 0), np.full_like(codes, K - 1)]
    tables = [one_hot(guess, K) * (1 - K * DOUBT) + DOUBT for guess in guesses]
    if np.ndim(trial.predict_proba(X)) == 1:
        tables = [scores_of(classes.tolist()[1], P[:, 1]) for P in tables]
    labels = [classes[guess] for guess in guesses]
    by_probabilities, by_labels = _try(error, y, tables), _try(error, y, labels)
    if isinstance(by_probabilities, np.ndarray) and np.ptp(by_probabilities) > 0:
        _require_least_when_perfect(error, by_probabilities)
        return lambda model, X, y, **_: error(y, model.predict_proba(X))
    if isinstance(by_labels, Exception):
        raise ValueError(
            f"error takes neither probabilities ({by_probabilities}) nor classes ({by_labels})"
        ) from by_labels
    _require_least_when_perfect(error, by_labels)
    return lambda model, X, y, **_: error(y, classes[_likeliest(model.predict_proba(X))])


def _judge_of_numbers(error: Error | None, y: Any, all_weights: Any) -> Judge:
    if error:
        truth = read_target(y, None)
        exact = _try(error, y, [truth])  # a deviance is undefined at a mean of exactly 0
        is_defined = isinstance(exact, np.ndarray) and not np.isnan(exact[0])
        perfect = truth if is_defined else np.nextafter(truth, truth.mean())
        opposite = truth.min() + truth.max() - truth
        extremes = [np.full_like(truth, end) for end in (truth.min(), truth.max())]
        _require_least_when_perfect(error, _outcomes(error, y, [perfect, opposite, *extremes]))
        if all_weights is not None and "sample_weight" not in signature(error).parameters:
            raise ValueError(
                "With weights or trials, error must take a sample_weight: error=lambda "
                "y, predicted, sample_weight=None: np.average(abs(y - predicted), "
                "weights=sample_weight)."
            )

    def judge(model: Any, X: Any, y: Any, **per_row: Any) -> float:
        weights, measure = per_row.get("trials", per_row.get("weights")), error or _weighted_mse
        if "trials" in per_row:
            y, measure = _shares(y, per_row["trials"]), error or _excess_log_loss
            predicted = model.predict_proba(X) if error else model.scores(X)
        elif "offset" in per_row:
            predicted = model.predict(X, offset=per_row["offset"])
        else:
            predicted = model.predict(X)
        if weights is None:
            return (error or mse)(y, predicted)
        # A fold counts by its weight. Otherwise folds of one row would cancel the weights.
        share = weights.mean() / all_weights.mean()
        return share and share * measure(y, predicted, sample_weight=weights)

    return judge


def _shares(successes: Any, trials: Vector) -> Vector:
    return read_target(successes, None) / np.maximum(trials, 1)


def _weighted_mse(y: Any, predicted: Any, sample_weight: Vector) -> Any:
    return np.average((read_target(y, None) - np.ravel(predicted)) ** 2, weights=sample_weight)


def _excess_log_loss(shares: Vector, scores: Vector, sample_weight: Vector) -> Any:
    """Half the deviance of a trial: for rows of one trial each, the log loss."""
    deviances = LogisticLoss(shares[:, None], scores[:, None]).deviances
    return np.average(deviances / 2, weights=sample_weight)


def _outcomes(error: Error, y: Any, predictions: list[Any]) -> Matrix:
    """The error of the first, perfect prediction, and of the poor ones where it is defined."""
    with np.errstate(all="ignore"):
        values = [float(error(y, predictions[0]))]
        for poor in predictions[1:]:
            with suppress(ValueError, ArithmeticError):
                values.append(float(error(y, poor)))
    return np.array([values[0], *(value for value in values[1:] if not np.isnan(value))])


def _try(error: Error, y: Any, predictions: list[Any]) -> Matrix | Exception:
    try:
        return _outcomes(error, y, predictions)
    except (ValueError, TypeError, IndexError) as fault:
        return fault


def _require_least_when_perfect(error: Error, values: Matrix) -> None:
    name = getattr(error, "__name__", "it")
    size = np.abs(values[np.isfinite(values)]).max(initial=0)
    if values.min() < values[0] - 1e3 * DOUBT * size:
        raise ValueError(
            f"error must be smaller for better fits, but {name} is larger for a perfect prediction "
            "than for a poor one. If it is a score, pass 1 minus it: "
            "error=lambda y, predicted: 1 - score(y, predicted)."
        )
    if not values.max() > values[0]:
        raise ValueError(
            f"error gives {values[0]:g} for a perfect prediction, and no more for any."
        )


def _classes(model: Any, y: Any) -> NDArray[Any]:
    """The labels, in the order of the model's probabilities."""
    return np.asarray(getattr(model, "classes", encode(read_label_column(y))[0]))


def _positions(y: Any, classes: NDArray[Any]) -> Indices:
    order = np.argsort(classes)
    return order[classes.searchsorted(read_label_column(y), sorter=order)]


def _likeliest(probabilities: Any) -> Indices:
    P = np.asarray(probabilities)
    return (P >= 0.5).astype(np.intp) if P.ndim == 1 else P.argmax(axis=1)


def _log_loss(model: Any, X: Any, y: Any, classes: NDArray[Any]) -> float:
    if not isinstance(model, Classifier):
        return log_loss(y, model.predict_proba(X), classes)
    # From the scores, since a probability that rounds to 0 would make the loss infinite.
    scores = model.scores(X)
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    return float(SoftmaxLoss(one_hot(_positions(y, classes), len(classes)), scores).values.mean())
