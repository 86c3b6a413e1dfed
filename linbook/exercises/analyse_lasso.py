"""The analysis of Section 2.3."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _three_blood_tests() -> list[Question]:
    X, y, _ = datasets.diabetes("s1", "s2", "s3", "s4", "s5", "s6")
    Z = lb.standardizer(X[::2])(X)
    # No feature leaves this early, so the k-th feature enters at the k-th knot.
    knots, raw = (lb.lasso_path(table[::2], y[::2]).lams for table in (Z, X))
    pooled = lb.lasso_path(lb.standardizer(X)(X)[::2], y[::2]).lams
    fit = lb.lasso(Z[::2], y[::2], knots[3])
    error, training_error = (lb.mse(y[k::2], fit.predict(Z[k::2])) for k in (1, 0))

    unscaled = tr("That is for the features as measured. Standardise them first.")
    leaked = tr("Take the means and standard deviations from the training rows alone.")
    late = tr("That is one knot too far. A feature enters at the last knot where its weight is 0.")
    trained = tr("That is for the training rows. Judge the model on the others.")
    at_fourth = {unscaled: raw[3], leaked: pooled[3], late: knots[4]}
    rounded = lb.lasso(Z[::2], y[::2], np.round(knots[3]))
    return [
        ask("lam_max", "λ_max", knots[0], 0, mistakes={unscaled: raw[0], leaked: pooled[0]}),
        ask("knot", tr("λ at which a fourth test enters"), knots[3], 0, mistakes=at_fourth),
        ask(
            "error",
            tr("test error at that knot"),
            error,
            0,
            mistakes={trained: training_error},
            carried=[lb.mse(y[1::2], rounded.predict(Z[1::2]))],
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"2.3.7": _three_blood_tests}
