import numpy as np
import pytest

import linbook as lb
from tests.library.nist import EXACT_FITS, NAMES, correct_digits, read_problem


def digits(problem, rows):
    fit = lb.ols(problem.X[rows], problem.y[rows], intercept=problem.intercept)
    assert fit.rank == len(problem.certified)
    values = np.append(fit.intercept, fit.coef) if problem.intercept else fit.coef
    return correct_digits(values, problem.certified)


@pytest.mark.parametrize("name", NAMES)
def test_certified_coefficients_in_any_row_order_and_with_rows_repeated(reference_data, name):
    problem = read_problem(reference_data, name)
    rows = np.arange(len(problem.y))
    for order in (rows, np.random.default_rng(0).permutation(rows), np.tile(rows, 300)):
        assert digits(problem, order) >= (7 if name == "Filip" else 13)


@pytest.mark.parametrize("name", sorted(set(NAMES) - set(EXACT_FITS)))
def test_certified_standard_errors_r_squared_and_f(reference_data, name):
    problem = read_problem(reference_data, name)
    summary = lb.summary(lb.ols(problem.X, problem.y, intercept=problem.intercept))
    measures = [summary.noise_sd, summary.r_squared, summary.overall.statistic]
    needed = 6 if name == "Filip" else 12
    assert correct_digits(summary.standard_error, problem.certified_errors) >= needed
    assert correct_digits(measures, problem.certified_measures) >= needed


@pytest.mark.parametrize("name", EXACT_FITS)
def test_the_exact_fits_have_no_summary(reference_data, name):
    problem = read_problem(reference_data, name)
    with pytest.raises(ValueError, match="exact"):
        lb.summary(lb.ols(problem.X, problem.y))


def test_filip_with_the_features_that_linbook_makes(reference_data):
    problem = read_problem(reference_data, "Filip")
    own = problem._replace(X=lb.polynomial_features(problem.X[:, 0], 10))
    assert digits(own, slice(None)) >= 7


def test_digits_are_those_of_the_worst_value():
    assert correct_digits([1, 2.002], np.array([1, 2])) == pytest.approx(3)
