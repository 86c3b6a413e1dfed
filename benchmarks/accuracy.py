"""Correct digits on NIST's least-squares problems: linbook beside three other libraries."""

import os
import sys
import warnings
from collections.abc import Callable

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import linbook as lb
from benchmarks.tables import print_table, print_versions
from linbook.arrays import Matrix, Vector
from tests.library.nist import EXACT_FITS, NAMES, Problem, correct_digits, read_problem


def with_ones(problem: Problem) -> Matrix:
    ones = np.ones((len(problem.y), int(problem.intercept)))
    return np.hstack([ones, problem.X])


def by_linbook(problem: Problem) -> Vector:
    fit = lb.ols(problem.X, problem.y, intercept=problem.intercept)
    return np.append(fit.intercept, fit.coef) if problem.intercept else fit.coef


def by_scikit_learn(problem: Problem) -> Vector:
    fit = LinearRegression(fit_intercept=problem.intercept).fit(problem.X, problem.y)
    return np.append(fit.intercept_, fit.coef_) if problem.intercept else fit.coef_


SOLVERS: dict[str, Callable[[Problem], Vector]] = {
    "`lb.ols`": by_linbook,
    "NumPy `lstsq`": lambda p: np.linalg.lstsq(with_ones(p), p.y)[0],
    "scikit-learn `LinearRegression`": by_scikit_learn,
    "statsmodels `OLS`": lambda p: sm.OLS(p.y, with_ones(p)).fit().params,
    "statsmodels `OLS`, QR": lambda p: sm.OLS(p.y, with_ones(p)).fit(method="qr").params,
}


def row(folder: str, name: str) -> list[str]:
    problem = read_problem(folder, name)
    with warnings.catch_warnings(action="ignore"):  # a peer may warn; its digits tell the rest
        digits = [correct_digits(solve(problem), problem.certified) for solve in SOLVERS.values()]
    return [name, "7" if name == "Filip" else "13", *(f"{count:z.1f}" for count in digits)]


def inference_row(folder: str, name: str) -> list[str]:
    """The digits of the standard errors, R² and F: linbook's, and then those of statsmodels."""
    problem = read_problem(folder, name)
    ours = lb.summary(lb.ols(problem.X, problem.y, intercept=problem.intercept))
    assert ours.overall  # every set has a feature
    with warnings.catch_warnings(action="ignore"):
        peer = sm.OLS(problem.y, with_ones(problem)).fit()
        found = [ours.standard_error, ours.r_squared, ours.overall.statistic]
        found += [peer.bse, peer.rsquared, peer.fvalue]
    certified = 2 * [problem.certified_errors, *problem.certified_measures[1:]]
    digits = map(correct_digits, found, certified)
    return [name, "6" if name == "Filip" else "10", *(f"{count:z.1f}" for count in digits)]


def main() -> None:
    folder = os.environ.get("LINBOOK_REFERENCE_DATA")
    if not folder:
        sys.exit("Set LINBOOK_REFERENCE_DATA to a folder that holds nist/Norris.dat and the rest.")
    try:
        rows = [row(folder, name) for name in NAMES]
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing. Check LINBOOK_REFERENCE_DATA.")
    print_versions("numpy", "scipy", "scikit-learn", "statsmodels")
    print_table(["data set", "target", *SOLVERS], rows)
    measures = ["standard errors", "R²", "F"]
    print_table(
        ["data set", "target", *measures, *(f"statsmodels: {m}" for m in measures)],
        [inference_row(folder, name) for name in NAMES if name not in EXACT_FITS],
    )


if __name__ == "__main__":
    main()
