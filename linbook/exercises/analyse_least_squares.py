"""The analysis of Section 2.1."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _bills_and_mass() -> list[Question]:
    X, species, _ = datasets.penguins("bill_depth_mm", "body_mass_g")
    depth, mass = X.T
    overall = lb.ols(depth, mass)
    within = lb.ols(np.column_stack([depth, species == "Chinstrap", species == "Gentoo"]), mass)
    numbered = lb.ols(np.column_stack([depth, np.unique(species, return_inverse=True)[1]]), mass)
    errors = lb.summary(within).standard_error

    no_intercept = {tr("That line has no intercept."): depth @ mass / (depth @ depth)}
    one_column = {tr("Do not number the species. Use dummy variables."): numbered.coef[0]}
    other_errors = {
        tr("That belongs to the first fit."): lb.summary(overall).standard_error[1],
        tr("That is the intercept's. The slope's comes next."): errors[0],
    }
    return [
        ask(
            "overall_slope", tr("slope without species"), overall.coef[0], 0, mistakes=no_intercept
        ),
        ask("slope_within", tr("slope with species"), within.coef[0], 0, mistakes=one_column),
        ask("standard_error", tr("its standard error"), errors[1], 1, mistakes=other_errors),
    ]


def questions() -> dict[str, Asking]:
    return {"2.1.7": _bills_and_mass}
