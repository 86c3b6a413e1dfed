"""The analysis of Section 2.6."""

import linbook as lb
from linbook import datasets
from linbook.arrays import Matrix
from linbook.evaluation.cross_validation import CrossValidation
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _pilot_study() -> list[Question]:
    X, y, _ = datasets.diabetes()
    pilot, lams = X[:40], [0.1, 1, 10, 100, 1000]

    def validate(table: Matrix, standardize: bool, folds: int = 40) -> CrossValidation:
        return lb.cross_validate(
            lb.ridge, table, y[:40], lams, standardize=standardize, folds=folds
        )

    def later_error(cv: CrossValidation) -> float:
        return lb.mse(y[40:], cv.model.predict(X[40:]))

    cv, raw = validate(pilot, True), validate(pilot, False)
    unscaled = tr("That is for the features as measured. Standardise them first.")
    wrong_errors = {
        unscaled: raw.mean.min(),
        tr("That is for five folds. Ask for 40."): validate(pilot, True, 5).mean.min(),
        tr("Standardise inside each fold, not beforehand."): validate(
            lb.standardizer(pilot)(pilot), False
        ).mean.min(),
    }
    return [
        ask("lam", tr("best λ"), cv.best_lam, mistakes={unscaled: raw.best_lam}),
        ask("cv", tr("its cross-validation error"), cv.mean.min(), 0, mistakes=wrong_errors),
        ask(
            "error",
            tr("error on the later patients"),
            later_error(cv),
            0,
            mistakes={unscaled: later_error(raw)},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"2.6.7": _pilot_study}
