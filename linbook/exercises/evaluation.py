"""The exercises of Section 2.7."""

import numpy as np

import linbook as lb
from linbook.arrays import Vector
from linbook.exercises.answers import Asking, Question, ask
from linbook.exercises.checking import Exercise
from linbook.exercises.forbidding import NUMPY_ALONE
from linbook.language import tr


def _f1(y: Vector, scores: Vector, tau: float) -> float:
    return lb.f1(y, (scores >= tau).astype(int))


def _mean_of_precision_and_recall(y: Vector, scores: Vector, tau: float) -> float:
    alarms = scores >= tau
    hits = y[alarms].sum()
    return (hits / alarms.sum() + hits / y.sum()) / 2


def _auc(y: Vector, scores: Vector) -> float:
    return lb.roc_auc(y, scores)


def _share_of_pairs(relation: np.ufunc, y: Vector, scores: Vector) -> float:
    return float(relation.outer(scores[y == 1], scores[y == 0]).mean())


def exercises() -> dict[str, Exercise]:
    rng = np.random.default_rng(27)
    labels = (np.arange(40) % 4 == 0).astype(int)
    samples = [
        (np.array([0, 1, 0, 0, 1]), np.array([0.1, 0.4, 0.6, 0.5, 0.9])),
        (np.array([1, 0, 0, 1, 1, 0]), np.array([0.3, 0.6, 0.3, 0.6, 0.8, 0.1])),
        (labels, (labels + rng.normal(size=40)).round()),
        (np.array([1, 0, 0]), np.zeros(3)),
    ]
    thresholds = [0.2, 0.6, 1.0, 0.5]
    return {
        "f1_at_threshold": Exercise(
            _f1,
            [(*sample, tau) for sample, tau in zip(samples, thresholds, strict=True)],
            {
                tr("A score equal to the threshold is predicted positive."): (
                    lambda y, scores, tau: lb.f1(y, (scores > tau).astype(int))
                ),
                tr("That is the ordinary mean of precision and recall. Take the harmonic mean."): (
                    _mean_of_precision_and_recall
                ),
                tr("No prediction is positive here. Write F₁ in terms of counts to avoid 0/0."): (
                    lambda y, scores, tau: _f1(y, scores, tau) or np.nan
                ),
            },
            forbidden=NUMPY_ALONE,
        ),
        "auc_by_sorting": Exercise(
            _auc,
            samples,
            {
                tr("You count a tie as 0. Count it as one half."): (
                    lambda y, scores: _share_of_pairs(np.greater, y, scores)
                ),
                tr("You count a tie as 1. Count it as one half."): (
                    lambda y, scores: _share_of_pairs(np.greater_equal, y, scores)
                ),
                tr("That is the area above the curve. Count pairs where the positive is higher."): (
                    lambda y, scores: 1 - _auc(y, scores)
                ),
            },
            forbidden=[
                "linbook.roc_auc",
                "linbook.roc_curve",
                "linbook.one_vs_rest_auc",
                "sklearn.roc_auc_score",
                "sklearn.roc_curve",
                "__main__.pairs_won",  # defined in the notebook
            ],
        ),
    }


def _spam_filter() -> list[Question]:
    message = np.arange(1000)
    spam, flagged = message < 50, (message >= 10) & (message < 70)
    flags = tr("Some of the good messages were flagged.")
    cases = tr("Accuracy counts the right predictions in both classes.")
    row = tr("Divide by the number of cases that are truly in the class.")
    column = tr("Divide by the number of positive predictions.")
    mean = tr("That is the ordinary mean of precision and recall. Take the harmonic mean.")
    return [
        ask("true_negatives", "TN", np.count_nonzero(~spam & ~flagged), mistakes={flags: 950}),
        ask("accuracy", tr("accuracy"), lb.accuracy(spam, flagged), mistakes={cases: 930 / 950}),
        ask("precision", tr("precision"), lb.precision(spam, flagged), mistakes={column: 40 / 50}),
        ask("recall", tr("recall"), lb.recall(spam, flagged), mistakes={row: 40 / 60}),
        ask(
            "specificity",
            tr("specificity"),
            lb.specificity(spam, flagged),
            mistakes={row: 930 / 940},
        ),
        ask(
            "f1",
            "F₁",
            lb.f1(spam, flagged),
            3,
            mistakes={mean: 11 / 15},
            carried=[2 * p * 0.8 / (p + 0.8) for p in (0.67, 0.667)],
        ),
    ]


def _roc_with_ties() -> list[Question]:
    y, scores = [1, 1, 1, 0, 0, 0], np.array([3, 6, 8, 1, 3, 6])
    false, true = (
        tr("false positive rate at threshold {t}"),
        tr("true positive rate at threshold {t}"),
    )
    asked = []
    equal = tr("A score equal to the threshold is predicted positive.")
    lost = tr("You count a tie as 0. Count it as one half.")
    won = tr("You count a tie as 1. Count it as one half.")
    for t in (6, 3):
        predicted = (scores >= t).astype(int)
        asked += [
            ask(
                f"fpr_at_{t}",
                false.format(t=t),
                1 - lb.specificity(y, predicted),
                mistakes={equal: np.mean(scores[3:] > t)},
            ),
            ask(
                f"tpr_at_{t}",
                true.format(t=t),
                lb.recall(y, predicted),
                mistakes={equal: np.mean(scores[:3] > t)},
            ),
        ]
    return [*asked, ask("auc", "AUC", lb.roc_auc(y, scores), mistakes={lost: 6 / 9, won: 8 / 9})]


def questions() -> dict[str, Asking]:
    return {"2.7.1": _spam_filter, "2.7.2": _roc_with_ties}
