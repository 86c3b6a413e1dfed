"""The analysis of Section 3.2."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _area_of_nuclei() -> list[Question]:
    radius, area = datasets.breast_cancer("mean radius", "mean area").X.T
    line, logs = lb.ols(radius, area), lb.ols(np.log(radius), np.log(area))
    cook, cook_in_logs = (lb.diagnostics(fit).cooks_distance.max() for fit in (line, logs))
    hc3, usual = (lb.summary(logs, robust=robust).standard_error[1] for robust in (True, False))

    logged = tr("That is for the logarithms. Take the first fit.")
    half = tr("Take the logarithm of the radius too.")
    classical = tr("That is the classical standard error. Ask for the sandwich.")
    return [
        ask(
            "cook",
            tr("largest Cook's distance of the line"),
            cook,
            2,
            mistakes={logged: cook_in_logs},
        ),
        ask(
            "power",
            tr("slope in logarithms"),
            logs.coef[0],
            decimals=3,
            mistakes={half: lb.ols(radius, np.log(area)).coef[0]},
        ),
        ask("error", tr("its HC3 standard error"), hc3, 4, mistakes={classical: usual}),
    ]


def questions() -> dict[str, Asking]:
    return {"3.2.7": _area_of_nuclei}
