"""A fit with its summary, and diagnostics, beside statsmodels."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm

import linbook as lb
from benchmarks.problems import Data, Source, classification, counts, regression, variants
from benchmarks.race import RESULT_HEADER, Peer, Race, worst_result
from benchmarks.tables import print_table, print_versions
from linbook.arrays import Matrix, Vector

LARGE = 100_000, 50
AGREEMENT = 1e-4  # of the standard errors or distances: the digits that a table prints
MAX_ITERATIONS = 1000


def with_ones(X: Matrix) -> Matrix:
    """As `add_constant`, without its search for a constant column."""
    return np.column_stack([np.ones(len(X)), X])


def our_table(model: Any, X: Matrix, y: Vector) -> Any:
    repr(lb.summary(fit := model(X, y)))
    return fit


def our_errors(fit: Any) -> Vector:
    """The classical ones, like the peers': for overdispersed counts the default is the sandwich."""
    return lb.summary(fit, robust=False).standard_error


def their_table(fit: Any) -> Vector:
    str(fit.summary())
    return fit.bse


def ols_peers(X: Matrix, y: Vector, report: Callable[[Any], Vector]) -> list[Peer]:
    def fit(method: str) -> Vector:
        return report(sm.OLS(y, with_ones(X), hasconst=True).fit(method=method))

    return [Peer(f"`OLS`, {method}", partial(fit, method)) for method in ("pinv", "qr")]


def least_squares(X: Matrix, y: Vector) -> Race:
    peers = ols_peers(X, y, their_table)
    return Race(partial(our_table, lb.ols, X, y), our_errors, peers, np.asarray, AGREEMENT)


def diagnostics(X: Matrix, y: Vector) -> Race:
    """Without the external residuals, for which statsmodels would refit n times."""
    peers = ols_peers(X, y, lambda fit: fit.get_influence().cooks_distance[0])
    return Race(
        lambda: lb.diagnostics(lb.ols(X, y)).cooks_distance,
        np.asarray,
        peers,
        np.asarray,
        AGREEMENT,
    )


def glm(ours: Any, family: Any, discrete: Any, X: Matrix, y: Vector) -> Race:
    """statsmodels has two implementations of each model, and several solvers for each."""

    def by_discrete(method: str, tol: float) -> Vector:
        stop = {"newton": {"tol": tol}, "bfgs": {"gtol": tol}, "lbfgs": {"pgtol": tol, "factr": 1}}
        model = discrete(y, with_ones(X), hasconst=True, check_rank=False)
        fit = model.fit(method=method, maxiter=MAX_ITERATIONS, disp=False, **stop[method])
        return their_table(fit)

    def by_glm(options: dict[str, Any], tol: float) -> Vector:
        model = sm.GLM(y, with_ones(X), family=family, hasconst=True)
        return their_table(model.fit(tol=tol, **options))

    peers = [
        Peer(f"`{discrete.__name__}`, {method}", partial(by_discrete, method), iterative=True)
        for method in ("newton", "lbfgs", "bfgs")
    ]
    routes: dict[str, dict[str, Any]] = {
        "IRLS": {},
        "IRLS, qr": {"wls_method": "qr"},
        "newton": {"method": "newton", "max_start_irls": 0},
    }
    peers += [Peer(f"`GLM`, {name}", partial(by_glm, how), True) for name, how in routes.items()]
    return Race(partial(our_table, ours, X, y), our_errors, peers, np.asarray, AGREEMENT)


def rows() -> Iterator[list[str]]:
    logistic = partial(glm, lb.logistic, sm.families.Binomial(), sm.Logit)
    poisson = partial(glm, lb.poisson, sm.families.Poisson(), sm.Poisson)
    jobs: list[tuple[str, Callable[..., Race], Callable[..., Data], list[Source]]] = [
        ("ols", least_squares, regression, ["diabetes", LARGE]),
        ("logistic", logistic, classification, ["breast_cancer_means", LARGE]),
        ("poisson", poisson, counts, ["rand_health", LARGE]),
        ("diagnostics", diagnostics, regression, [LARGE]),
    ]
    for name, race, generate, sources in jobs:
        for source in sources:
            yield [name, *worst_result(race, variants(source, generate))]


if __name__ == "__main__":
    print_versions("numpy", "scipy", "statsmodels")
    print_table(["job", *RESULT_HEADER], rows())
