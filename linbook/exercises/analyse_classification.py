"""The analyses of Sections 2.4 and 2.5."""

import numpy as np

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _ragged_nuclei() -> list[Question]:
    X, malignant, _ = datasets.breast_cancer("mean fractal dimension", "mean radius")
    Z = lb.standardizer(X)(X)
    (alone,), (beside, radius) = (lb.logistic(A, malignant).coef for A in (Z[:, :1], Z))
    weight = tr("That is the weight, a log odds ratio. Exponentiate it.")
    other = tr("That is the odds ratio of the radius. Take the other weight.")
    return [
        ask("alone", tr("odds ratio alone"), np.exp(alone), 2, mistakes={weight: alone}),
        ask(
            "with_radius",
            tr("odds ratio at equal radius"),
            np.exp(beside),
            2,
            mistakes={weight: beside, other: np.exp(radius)},
        ),
    ]


def _without_the_bill() -> list[Question]:
    X, species, _ = datasets.penguins("flipper_length_mm", "body_mass_g")
    fit = lb.softmax_regression(X, species)
    predicted = fit.predict(X)
    right, named = predicted == species, predicted == "Chinstrap"
    adelie, chinstrap, _ = fit.predict_proba([[200, 3700]])[0]
    errors = tr("That is the share of errors.")
    others = tr("That includes birds of other species that are taken for Chinstraps.")
    column = tr("That is for Adélie. The columns follow fit.classes.")
    return [
        ask("accuracy", tr("share correct"), right.mean(), 3, mistakes={errors: 1 - right.mean()}),
        ask(
            "recognised",
            tr("Chinstraps recognised"),
            int(np.sum(named & right)),
            mistakes={others: int(named.sum())},
        ),
        ask("probability", tr("probability of Chinstrap"), chinstrap, 2, mistakes={column: adelie}),
    ]


def questions() -> dict[str, Asking]:
    return {"2.4.7": _ragged_nuclei, "2.5.7": _without_the_bill}
