"""The analysis of Section 3.3."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _sexing_adelies() -> list[Question]:
    birds = datasets.table("penguins")
    birds = birds[(birds["species"] == "Adelie") & (birds["sex"] != "")]
    mass, depth, male = birds["body_mass_g"], birds["bill_depth_mm"], birds["sex"] == "male"
    fit = lb.logistic(np.column_stack([mass, depth]), male)
    table, alone = lb.summary(fit), lb.summary(lb.logistic(depth, male))

    logarithm = tr("That is on the scale of the weight. Exponentiate it.")
    unadjusted = tr("That is for the depth alone. Keep the mass in the model.")
    wald = tr("That is Wald's z². Compare the deviances of two fits.")
    return [
        ask(
            "odds_ratio",
            tr("odds ratio for a millimetre of depth"),
            np.exp(table.estimate[2]),
            decimals=2,
            mistakes={logarithm: table.estimate[2], unadjusted: np.exp(alone.estimate[1])},
        ),
        ask(
            "lower",
            tr("lower end for the odds ratio"),
            np.exp(table.lower[2]),
            decimals=2,
            mistakes={logarithm: table.lower[2], unadjusted: np.exp(alone.lower[1])},
        ),
        ask(
            "statistic",
            tr("likelihood ratio statistic"),
            lb.compare(lb.logistic(mass, male), fit).statistic,
            decimals=1,
            mistakes={wald: table.statistic[2] ** 2},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"3.3.7": _sexing_adelies}
