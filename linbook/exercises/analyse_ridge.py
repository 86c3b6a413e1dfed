"""The analysis of Section 2.2."""

import linbook as lb
from linbook import datasets
from linbook.arrays import Matrix
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr

PILOT, REST = slice(40), slice(40, None)


def _pilot_study() -> list[Question]:
    X, y, _ = datasets.diabetes()
    Z = lb.standardizer(X[PILOT])(X)
    path = lb.ridge_path(Z[PILOT], y[PILOT], [0.1, 1, 10, 100, 1000])
    lam = path.lams[path.loo_error.argmin()]

    def error(features: Matrix, penalty: float, rows: slice = REST) -> float:
        fit = lb.ridge(features[PILOT], y[PILOT], penalty)
        return lb.mse(y[rows], fit.predict(features[rows]))

    trained = tr("That is the training error. Predict the other patients.")
    least = tr("That has the least training error. Compare the leave-one-out errors.")
    slips = {
        trained: error(Z, lam, PILOT),
        tr("Standardise the features first."): error(X, lam),
        tr("Standardise by the first 40 patients alone."): error(lb.standardizer(X)(X), lam),
    }
    plain = tr("error of least squares")
    return [
        ask("lam", "λ", lam, mistakes={least: 0.1}),
        ask("least_squares", plain, error(Z, 0), 0, mistakes={trained: error(Z, 0, PILOT)}),
        ask("ridge", tr("error of ridge"), error(Z, lam), 0, mistakes=slips),
    ]


def questions() -> dict[str, Asking]:
    return {"2.2.7": _pilot_study}
