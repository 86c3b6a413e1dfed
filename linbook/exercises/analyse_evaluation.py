"""The analysis of Section 2.7."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _referring_tumours() -> list[Question]:
    X, malignant, _ = datasets.breast_cancer("mean radius", "mean texture")
    fit = lb.logistic(X[::2], malignant[::2])
    y, p = malignant[1::2], fit.predict_proba(X[1::2])

    def misses(tau: float) -> int:
        return int(np.sum((p < tau) & (y == 1)))

    def cost(tau: float) -> float:
        return float(9 * misses(tau) + np.sum((p >= tau) & (y == 0))) / len(y)

    halfway = tr("That is for the threshold 0.5. Choose the threshold from the two costs.")
    trained = tr("That is for the training rows. Judge the model on the others.")
    training_auc = lb.roc_auc(malignant[::2], fit.predict_proba(X[::2]))
    return [
        ask("auc", "AUC", lb.roc_auc(y, p), 3, mistakes={trained: training_auc}),
        ask("missed", tr("malignant tumours missed"), misses(0.1), mistakes={halfway: misses(0.5)}),
        ask("cost", tr("mean cost per tumour"), cost(0.1), 2, mistakes={halfway: cost(0.5)}),
    ]


def questions() -> dict[str, Asking]:
    return {"2.7.7": _referring_tumours}
