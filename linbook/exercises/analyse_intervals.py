"""The analysis of Section 3.1."""

import linbook as lb
from linbook import datasets
from linbook.exercises.answers import Asking, Question, ask
from linbook.language import tr


def _weighing_gentoos() -> list[Question]:
    X, species, _ = datasets.penguins("flipper_length_mm", "body_mass_g")
    fit, pooled = lb.ols(*X[species == "Gentoo"].T), lb.ols(*X.T)
    table = lb.summary(fit, robust=False)
    mean, pooled_mean, bird, pooled_bird = (
        interval(model, [220], robust=False)[1][0]
        for interval in (lb.confidence_interval, lb.prediction_interval)
        for model in (fit, pooled)
    )

    everyone = tr("That is for all three species. Keep only the Gentoos.")
    gaussian = tr("That takes 1.96 standard errors. Take the quantile of t.")
    single = tr("That is for a single bird. The mean is known more precisely.")
    noiseless = tr("That is for the mean. A single bird has noise of its own.")
    return [
        ask(
            "slope_lower",
            tr("lower end for the slope, in g per mm"),
            table.lower[1],
            decimals=1,
            mistakes={
                everyone: lb.summary(pooled, robust=False).lower[1],
                gaussian: table.estimate[1] - 1.96 * table.standard_error[1],
            },
        ),
        ask(
            "mean_upper",
            tr("upper end for the mean mass, in g"),
            mean,
            mistakes={everyone: pooled_mean, single: bird},
        ),
        ask(
            "bird_upper",
            tr("upper end for one bird, in g"),
            bird,
            mistakes={everyone: pooled_bird, noiseless: mean},
        ),
    ]


def questions() -> dict[str, Asking]:
    return {"3.1.7": _weighing_gentoos}
