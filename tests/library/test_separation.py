import tracemalloc
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

import linbook as lb

pytestmark = pytest.mark.filterwarnings("error")


def by_linear_programme(X, y, intercept):
    """On small integers no margin is near the programme's tolerance, so it can be trusted."""
    X = np.column_stack([X, np.ones(len(X))]) if intercept else X
    classes, codes = np.unique(y, return_inverse=True)
    e = np.eye(len(classes))
    A = np.array(
        [np.kron(e[c] - e[k], x) for x, c in zip(X, codes, strict=True) for k in range(len(e))]
    )[~e[codes].astype(bool).ravel()]
    m, p = A.shape
    # Maximise Σ tᵢ with 0 ≤ tᵢ ≤ min(1, margin i): the number of margins that can be positive.
    cost, bounds = np.r_[np.zeros(p), -np.ones(m)], [(None, None)] * p + [(0, 1)] * m
    positive = round(-linprog(cost, np.c_[-A, np.eye(m)], np.zeros(m), bounds=bounds).fun)
    return {0: "none", m: "complete"}.get(positive, "quasi-complete")


def test_small_integer_designs_agree_with_a_linear_programme_in_any_units():
    rng, seen = np.random.default_rng(0), Counter()
    for _ in range(100):
        n, d, K = rng.integers(4, 16), rng.integers(1, 4), rng.integers(2, 5)
        X, intercept = rng.integers(-1, 3, size=(n, d)), rng.random() < 0.7
        y = (X @ rng.integers(-2, 3, size=(d, K)) + rng.normal(size=(n, K))).argmax(axis=1)
        if len(set(y)) == 1:
            continue
        expected = by_linear_programme(X, y, intercept)
        seen[expected] += 1
        offsets = intercept * 10.0 ** rng.integers(8, size=d)
        moved = (X / 10 + offsets) * 10.0 ** rng.integers(-9, 9, size=d)
        for design in X, moved, np.c_[X, X.sum(axis=1)], (X / 10).astype(np.float32):
            assert lb.separation_kind(design, y, intercept) == expected
        if expected == "none":
            assert lb.softmax_regression(moved, y, intercept=intercept).optimality < 1e-8
        else:
            with pytest.raises(lb.SeparationError, match=f"are {expected}ly separated.*λ > 0"):
                lb.softmax_regression(moved, y, intercept=intercept)
    assert min(seen[kind] for kind in ("complete", "quasi-complete", "none")) >= 10


@pytest.mark.parametrize("gap", [1e-3, 1e-8, 1e-12])
def test_a_slight_overlap_or_gap_is_no_tie(gap):
    y = [0, 0, 0, 1, 1, 1]
    assert lb.separation_kind([1, 2, 3 + gap, 3, 4, 5], y) == "none"
    assert lb.separation_kind([1, 2, 3 - gap, 3, 4, 5], y) == "complete"


@pytest.mark.parametrize("offset", [0, 1000, 1.7e9])
def test_decimals_on_one_line_are_tied_whatever_their_rounding(offset):
    X = np.array([[0.1, 0.9], [0.3, 0.7], [0.4, 0.6], [0.8, 0.2], [0, 0], [1, 1]]) + offset
    assert lb.separation_kind(X, [0, 1, 0, 1, 0, 1]) == "quasi-complete"


def test_the_intercept_counts():
    assert lb.separation_kind([1, 2, 3, 4], [0, 0, 1, 1], intercept=False) == "none"
    assert lb.separation_kind([-1, 0, 1], [0, 0, 1], intercept=False) == "quasi-complete"


def test_three_sectors_are_separated_though_no_class_is_from_the_rest():
    angles = np.radians(120 * np.arange(3)[:, None] + [-55, 55, 0]).ravel()
    X = np.c_[np.cos(angles), np.sin(angles)] * np.tile([1, 1, 0.01], 3)[:, None]
    y = np.repeat([0, 1, 2], 3)
    assert [lb.separation_kind(X, y == k) for k in range(3)] == ["none"] * 3
    assert lb.separation_kind(X, y) == "complete"


def test_one_rare_category_among_many_overlapping_rows():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(20000, 45))
    y = X[:, 0] + rng.logistic(size=len(X)) > 0
    X[:, -1] = 0
    X[np.flatnonzero(y)[:2], -1] = 1
    assert lb.separation_kind(X, y) == "quasi-complete"
    X[np.flatnonzero(~y)[0], -1] = 1
    assert lb.separation_kind(X, y) == "none"


def test_an_outlier_does_not_pass_for_a_boundary():
    assert lb.separation_kind([0, 0, 1, 1, 2, 999999999], [0, 1, 0, 1, 0, 1]) == "none"
    assert lb.separation_kind([0, 1, 2, 3, 4, 999999999], [0, 0, 1, 1, 2, 2]) == "complete"


def test_a_category_whose_rows_are_all_classified_with_near_certainty():
    x, y = [-1, -1, -1, 1, 1, 1, -200, 200], [0, 0, 1, 0, 1, 1, 0, 1]
    assert lb.separation_kind(np.c_[x, [0] * 6 + [1, 1]], y) == "none"
    assert lb.separation_kind(np.c_[x, [0] * 6 + [0, 1]], y) == "quasi-complete"


def test_wide_data_are_separated_unless_two_rows_contradict_each_other():
    X, y = np.random.default_rng(2).normal(size=(12, 300)), np.arange(12) % 3
    assert lb.separation_kind(X, y) == "complete"
    X[1] = X[0]
    assert lb.separation_kind(X, y) == "quasi-complete"


def test_real_data():
    X, y = load_breast_cancer(return_X_y=True)
    assert lb.separation_kind(X, y) == "complete"
    assert lb.separation_kind(X[:, :2], y) == "none"
    X, y = load_iris(return_X_y=True)
    assert lb.separation_kind(X, y) == "quasi-complete"
    assert lb.separation_kind(X[50:], y[50:]) == "none"


@pytest.mark.parametrize("seed", range(40))
def test_rare_dummies_and_nearly_square_designs_agree_with_a_linear_programme(seed):
    rng, intercept = np.random.default_rng(seed), seed % 3 > 0
    d, K = rng.integers(10, 35), rng.integers(2, 4)
    X = rng.random((int(d * rng.uniform(1, 5)), d)) < rng.uniform(0.05, 0.5)
    y = rng.integers(K, size=len(X))
    assert lb.separation_kind(X, y, intercept) == by_linear_programme(X, y, intercept)


@pytest.mark.parametrize("copies", [1, 30])
def test_contradictory_digits_are_refused(copies):
    X, y = load_digits(return_X_y=True)
    with pytest.raises(lb.SeparationError, match="quasi-completely"):
        lb.softmax_regression(np.r_[X, X[:copies]], np.r_[y, (y[:copies] + 1) % 10])


@pytest.mark.parametrize("seed", range(12))
def test_coarse_rounding_in_other_columns_hides_no_separation(seed):
    rng = np.random.default_rng(seed)
    X = np.c_[rng.normal(size=(25, 2)), rng.normal([35.68, 139.76], 0.01, (25, 2))].astype("f4")
    y = np.digitize(1.2 * X[:, 0] + rng.normal(size=25), [-1, 0, 1])
    exact = X.astype(float)
    assert lb.separation_kind(X, y) == by_linear_programme(lb.standardizer(exact)(exact), y, True)


@pytest.mark.parametrize("seed", [2, 3, 18, 23, 25])
def test_a_polynomial_separates_a_class_that_changes_no_more_often_than_its_degree(seed):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 10, 50))
    y = np.digitize(x + 1.5 * rng.normal(size=50), [3.5, 6.5])
    assert min(np.count_nonzero(np.diff(y == k)) for k in range(3)) <= 9
    assert lb.separation_kind(lb.polynomial_features(x, 9), y) != "none"


def test_a_rare_category_among_many_classes_takes_memory_like_the_scores():
    rng = np.random.default_rng(0)
    X, y = np.c_[rng.normal(size=(5000, 8)), np.arange(5000) < 5], rng.integers(20, size=5000)
    tracemalloc.start()
    kind = lb.separation_kind(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert kind == "quasi-complete"
    assert peak < 50 * 8 * 5000 * 20
