"""A fit with its summary, and diagnostics, beside statsmodels."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm

import linbook as lb
from benchmarks.problems import classification, real, regression
from benchmarks.race import best_times
from benchmarks.speed import milliseconds, peak_bytes
from benchmarks.tables import print_table, print_versions
from linbook import datasets
from linbook.arrays import Matrix, Vector

LARGE = 100_000, 50
AGREEMENT = 1e-4  # statsmodels stops its iterations early
HEADER = ["job", "data", "speed-up", "linbook, ms", "statsmodels, ms", "linbook, MB"]

Job = Callable[[Matrix, Vector], Vector]


def our_table(model: Any, X: Matrix, y: Vector) -> Vector:
    table = lb.summary(model(X, y))
    repr(table)
    return table.standard_error


def their_table(model: Any, X: Matrix, y: Vector, **options: Any) -> Vector:
    fit = model(y, sm.add_constant(X)).fit(**options)
    str(fit.summary())
    return fit.bse


def our_rows(X: Matrix, y: Vector) -> Vector:
    return lb.diagnostics(lb.ols(X, y)).cooks_distance


def their_rows(X: Matrix, y: Vector) -> Vector:
    """Without the external residuals, for which statsmodels would refit n times."""
    return sm.OLS(y, sm.add_constant(X)).fit().get_influence().cooks_distance[0]


def glm(family: Any, discrete: Any) -> list[Job]:
    """statsmodels has two implementations of each model; the faster counts."""
    general = partial(sm.GLM, family=family)
    return [partial(their_table, general), partial(their_table, discrete, disp=False)]


def rows() -> Iterator[list[str]]:
    tall, tumours = regression(*LARGE), real("breast_cancer")
    counts = tall[0], np.random.default_rng(0).poisson(np.exp(tall[1] / 5))
    jobs: dict[str, tuple[Job, list[Job], list[Any]]] = {
        "ols": (
            partial(our_table, lb.ols),
            [partial(their_table, sm.OLS)],
            [real("diabetes"), tall],
        ),
        "logistic": (
            partial(our_table, lb.logistic),
            glm(sm.families.Binomial(), sm.Logit),
            [(tumours[0][:, :10], tumours[1]), classification(*LARGE)],
        ),
        "poisson": (
            partial(our_table, lb.poisson),
            glm(sm.families.Poisson(), sm.Poisson),
            [datasets.rand_health()[:2], counts],
        ),
        "diagnostics": (our_rows, [their_rows], [tall]),
    }
    for name, (ours, peers, data) in jobs.items():
        for X, y in data:
            calls = [partial(job, X, y) for job in (ours, *peers)]
            for call in calls[1:]:
                np.testing.assert_allclose(calls[0](), call(), rtol=AGREEMENT)
            time, *others = best_times(calls, least_rounds=3)
            yield [
                name, "{}×{}".format(*X.shape), f"{min(others) / time:.1f}×", milliseconds(time),
                milliseconds(min(others)), f"{peak_bytes(calls[0]) / 1e6:.0f}",
            ]  # fmt: skip


if __name__ == "__main__":
    print_versions("numpy", "scipy", "statsmodels")
    print_table(HEADER, rows())
