"""The data that the speed benchmark fits. Features are correlated, and of like scale."""

from collections.abc import Callable, Iterator

import numpy as np
from sklearn import datasets
from sklearn.preprocessing import scale

from linbook.arrays import Matrix, Vector
from linbook.datasets import rand_health

Data = tuple[Matrix, Vector]
Shape = tuple[int, int]
Source = str | Shape  # a real data set's name, or the shape of one to generate

SEEDS = 0, 1
CORRELATION = 0.8  # of neighbouring columns; it falls geometrically with their distance
USEFUL_FEATURES = 20


def variants(source: Source, generate: Callable[[int, int, int], Data]) -> Iterator[Data]:
    """The data from each seed, stored by rows and by columns: either can favour one side."""
    samples = [real(source)] if isinstance(source, str) else (generate(*source, s) for s in SEEDS)
    for X, y in samples:
        yield np.ascontiguousarray(X), y
        yield np.asfortranarray(X), y


def real(name: str) -> Data:
    """The RAND experiment, or a data set that comes with scikit-learn, standardised."""
    if name == "rand_health":
        X, y, _ = rand_health()
    else:
        X, y = getattr(datasets, f"load_{name.removesuffix('_means')}")(return_X_y=True)
    # All 30 features of breast cancer separate its classes; the ten means do not.
    return scale(X[:, :10] if name.endswith("_means") else X), y


def regression(n: int, d: int, seed: int = 0) -> Data:
    """The signal has four times the variance of the noise."""
    rng = np.random.default_rng(seed)
    X = _features(rng, n, d)
    return X, 1 + _scores(rng, X, 1)[:, 0] + rng.standard_normal(n)


def classification(n: int, d: int, seed: int = 0, classes: int = 2) -> Data:
    """Labels drawn from a softmax model: the largest score wins, after Gumbel noise."""
    rng = np.random.default_rng(seed)
    X = _features(rng, n, d)
    return X, np.argmax(_scores(rng, X, classes) + rng.gumbel(size=(n, classes)), axis=1)


def counts(n: int, d: int, seed: int = 0) -> Data:
    """Counts drawn from a Poisson model."""
    rng = np.random.default_rng(seed)
    X = _features(rng, n, d)
    return X, rng.poisson(np.exp(_scores(rng, X, 1)[:, 0] / 5)).astype(float)


def _features(rng: np.random.Generator, n: int, d: int) -> Matrix:
    columns = rng.standard_normal((d, n))
    for j in range(1, d):
        columns[j] = CORRELATION * columns[j - 1] + np.sqrt(1 - CORRELATION**2) * columns[j]
    return np.ascontiguousarray(columns.T)


def _scores(rng: np.random.Generator, X: Matrix, count: int) -> Matrix:
    useful = rng.choice(X.shape[1], USEFUL_FEATURES, replace=False)
    scores = X[:, useful] @ rng.standard_normal((USEFUL_FEATURES, count))
    return 2 * scores / scores.std(axis=0)
