"""Read NIST's Statistical Reference Datasets for linear least squares, and score a fit."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

NAMES = ("Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley")
NAMES += tuple(f"Wampler{k}" for k in range(1, 6))
EXACT_FITS = ("Wampler1", "Wampler2")
HEADER_LINES = 60


class Problem(NamedTuple):
    """The design has no column of ones. Certified values have the intercept first, if any."""

    X: np.ndarray
    y: np.ndarray
    intercept: bool
    certified: np.ndarray
    certified_errors: np.ndarray
    certified_measures: np.ndarray  # the residual standard deviation, R² and F


def read_problem(reference_data, name):
    path = Path(reference_data) / "nist" / f"{name}.dat"
    rows = re.findall(r"^\s*B(\d+)\s+(\S+)\s+(\S+)\s*$", path.read_text(), flags=re.MULTILINE)
    numbers, certified, errors = np.array(rows, dtype=float).T
    data = np.loadtxt(path, skiprows=HEADER_LINES)
    y, X = data[:, 0], data[:, 1:]
    if X.shape[1] == 1:
        X = X ** np.arange(1, numbers[-1] + 1)
    labels = r"^\s*(?:Standard Deviation|R-Squared|Regression +\d+ +\S+ +\S+) +(\S+)\s*$"
    measures = np.array(re.findall(labels, path.read_text(), flags=re.MULTILINE), dtype=float)
    return Problem(X, y, bool(numbers[0] == 0), certified, errors, measures)


def correct_digits(values, certified):
    """The correct significant digits of the worst value; NIST certifies 15."""
    error = np.max(np.abs((np.asarray(values) - certified) / certified))
    return float(np.clip(-np.log10(max(error, 1e-15)), 0, 15))
