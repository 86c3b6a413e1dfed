"""How often the default 95% intervals cover, beside the classical ones and the sandwich."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

import linbook as lb
from benchmarks.tables import print_table
from linbook.arrays import Matrix, Vector
from linbook.data.design import norm
from linbook.inference.fitted import Fitted
from linbook.inference.variances import Variances

SAMPLES = 1000
SHAPES = [(20, 1), (50, 5), (100, 1), (200, 20), (2000, 5)]
SLOPE = 0.5  # of the first feature; the others are useless

Rng = np.random.Generator
FEATURES: dict[str, Callable[[Rng, tuple[int, int]], Matrix]] = {
    "Gaussian": lambda rng, shape: rng.normal(size=shape),
    "skewed": lambda rng, shape: rng.lognormal(0, 0.8, shape),
    "dummy": lambda rng, shape: rng.permuted(np.indices(shape)[0] % 4 == 0, axis=0) * 1.0,
}

# A model draws y at the features X, and returns the fit.
Model = Callable[[Rng, Matrix], Any]


def noisy(sd: Callable[[Vector], Any], weights: Callable[[Vector], Any] = np.ones_like) -> Model:
    def fit(rng: Rng, X: Matrix) -> Any:
        x = X[:, 0]
        return lb.ols(X, SLOPE * x + sd(x) * rng.normal(size=len(x)), weights=weights(x))

    return fit


def counts(mean: float, dispersion: Callable[[Vector], Any] | None = None) -> Model:
    def fit(rng: Rng, X: Matrix) -> Any:
        mu = mean * np.exp(SLOPE * X[:, 0])
        if dispersion:  # negative binomial, with a variance of this many times μ
            mu = rng.gamma(mu / (dispersion(mu) - 1), dispersion(mu) - 1)
        return lb.poisson(X, rng.poisson(mu), offset=np.full(len(X), np.log(mean)))

    return fit


def labels(rng: Rng, X: Matrix) -> Any:
    return lb.logistic(X, rng.random(len(X)) < lb.sigmoid(SLOPE * X[:, 0]))


def groups(most: int, correlation: float = 0) -> Model:
    def fit(rng: Rng, X: Matrix) -> Any:
        p, trials = lb.sigmoid(SLOPE * X[:, 0] - 1), rng.integers(1, most + 1, len(X))
        if correlation:  # beta-binomial, with this correlation between the trials of a group
            p = rng.beta(p * (1 / correlation - 1), (1 - p) * (1 / correlation - 1))
        return lb.logistic(X, rng.binomial(trials, p), trials=trials)

    return fit


TRUE = {
    "least squares": ("Gaussian", noisy(np.ones_like)),
    "least squares, skewed x": ("skewed", noisy(np.ones_like)),
    "least squares, dummies": ("dummy", noisy(np.ones_like)),
    "right weights": ("skewed", noisy(lambda x: x, lambda x: x**-2)),
    "Poisson, mean 5": ("Gaussian", counts(5)),
    "Poisson, mean 0.1": ("Gaussian", counts(0.1)),
    "logistic": ("Gaussian", labels),
    "groups of 1 to 3": ("Gaussian", groups(3)),
    "groups of 1 to 40": ("Gaussian", groups(40)),
}
FALSE = {
    "sd exp(0.3x)": ("Gaussian", noisy(lambda x: np.exp(0.3 * x))),
    "sd exp(0.6x)": ("Gaussian", noisy(lambda x: np.exp(0.6 * x))),
    "sd 0.5 + abs(x)": ("Gaussian", noisy(lambda x: 0.5 + abs(x))),
    "sd √x, skewed x": ("skewed", noisy(np.sqrt)),
    "sd x, skewed x": ("skewed", noisy(lambda x: x)),
    "sd doubled in a quarter of the rows": ("dummy", noisy(lambda x: 1 + x)),
    "needless weights": ("skewed", noisy(np.ones_like, lambda x: x**2)),
    "counts, variance 1.5μ": ("Gaussian", counts(5, lambda mu: 1.5)),
    "counts, variance 2μ": ("Gaussian", counts(5, lambda mu: 2)),
    "counts, variance 9μ": ("Gaussian", counts(5, lambda mu: 9)),
    "counts, variance μ + μ²": ("Gaussian", counts(5, lambda mu: 1 + mu)),
    "counts of mean 0.1, variance 2μ": ("Gaussian", counts(0.1, lambda mu: 2)),
    "groups of 1 to 3, correlation 0.5": ("Gaussian", groups(3, 0.5)),
    "groups of 1 to 40, correlation 0.1": ("Gaussian", groups(40, 0.1)),
}


def shares(features: str, model: Model, shape: tuple[int, int], samples: int) -> Vector:
    """How often the default is classical; then the coverage of classical, default and HC3."""
    rng, found = np.random.default_rng(0), []
    for _ in range(samples):
        with suppress(lb.SeparationError):
            fit = model(rng, FEATURES[features](rng, shape))
            fitted = Fitted(fit)  # once, where three summaries would each make their own
            kinds = [Variances(fitted, robust) for robust in (False, None, True)]
            errors = np.array([norm(kind.root(fitted.of_weights[0])[1]) for kind in kinds])
            covers = abs(fit.coef[0] - SLOPE) < fitted.critical_value(0.95) * errors
            found.append([not kinds[1].is_robust, *covers])
    return np.mean(found, axis=0)


def rows(settings: dict[str, tuple[str, Model]], shown: slice) -> Iterator[list[str]]:
    for name, setting in settings.items():
        found = (100 * shares(*setting, shape, SAMPLES)[shown] for shape in SHAPES)
        yield [name, *(" / ".join(f"{share:.1f}" for share in cell) for cell in found)]


if __name__ == "__main__":
    columns = ["{}×{}".format(*shape) for shape in SHAPES]
    print_table(["the default is classical, %", *columns], rows(TRUE, slice(1)))
    print_table(["classical / default / HC3 cover, %", *columns], rows(FALSE, slice(1, None)))
