from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import calibration, metrics

import linbook as lb

CODINGS = [(0, 1), (False, True), (-1, 1), (1, 2), (0.5, 1.5), ("no", "yes")]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lb.rmse, metrics.root_mean_squared_error),
        (lb.mae, metrics.mean_absolute_error),
        (lb.r_squared, metrics.r2_score),
    ],
)
def test_regression_metrics_match_scikit_learn_also_for_a_column(ours, theirs):
    y, predicted = np.random.default_rng(0).normal(5, 2, size=(2, 30))
    assert ours(y, predicted) == pytest.approx(theirs(y, predicted))
    assert ours(y[:, None], predicted) == ours(y, predicted[:, None]) == ours(y, predicted)


@pytest.mark.parametrize("coding", CODINGS)
def test_binary_metrics_match_scikit_learn_in_any_coding(coding):
    rng = np.random.default_rng(1)
    p = rng.uniform(0.05, 0.95, 80).round(1).clip(0.1, 0.9)
    truth, verdict = (rng.random(80) < p).astype(int), (p > 0.6).astype(int)
    y, predicted = np.array(coding)[truth], np.array(coding)[verdict].tolist()
    assert lb.accuracy(y[:, None], predicted) == metrics.accuracy_score(truth, verdict)
    positive = coding[1] if coding[0] in (1, 0.5) else None
    for ours, theirs in [
        (lb.precision, metrics.precision_score),
        (lb.recall, metrics.recall_score),
        (lb.f1, metrics.f1_score),
    ]:
        assert ours(y[:, None], predicted, positive) == pytest.approx(theirs(truth, verdict))
    other_recall = pytest.approx(metrics.recall_score(truth, verdict, pos_label=0))
    assert lb.specificity(y, predicted, positive) == other_recall
    assert lb.recall(y, predicted, positive=coding[0]) == other_recall
    assert lb.log_loss(pd.Series(y), p) == pytest.approx(metrics.log_loss(truth, p))
    assert lb.roc_auc(y, p) == pytest.approx(metrics.roc_auc_score(truth, p))

    curve = lb.roc_curve(y, p)
    assert_allclose(
        [curve.false_positive_rate, curve.true_positive_rate, curve.thresholds],
        metrics.roc_curve(truth, p, drop_intermediate=False),
    )
    bins = lb.calibration_curve(y, p, bins=4)
    assert_allclose(
        [bins.observed, bins.predicted], calibration.calibration_curve(truth, p, n_bins=4)
    )
    assert bins.counts @ bins.observed == pytest.approx(truth.sum())


def test_metrics_of_three_classes_match_scikit_learn():
    rng = np.random.default_rng(2)
    P, classes = rng.dirichlet([1, 1, 1], 60), np.array(["a", "b", "c"])
    y, predicted = rng.choice(classes, 60), classes[P.argmax(axis=1)]
    table = lb.confusion_matrix(y, predicted)
    assert_array_equal(table.counts, metrics.confusion_matrix(y, predicted))
    assert_array_equal(table.classes, classes)
    assert not table.counts.flags.writeable
    each_f1 = [lb.f1(y, predicted, positive=label) for label in "abc"]
    assert_allclose(each_f1, metrics.f1_score(y, predicted, average=None))
    areas = metrics.roc_auc_score(y, P, multi_class="ovr", average=None)
    for scores in (P, pd.DataFrame(P, columns=classes)[["c", "a", "b"]]):
        assert lb.log_loss(y, scores) == pytest.approx(metrics.log_loss(y, P))
        assert_allclose(lb.one_vs_rest_auc(y, scores), areas)


def test_a_frame_with_default_column_numbers_is_read_by_position():
    P = pd.DataFrame([[0.9, 0.1], [0.2, 0.8]])
    for y in ([0, 1], [False, True], [1, 2]):
        assert lb.log_loss(y, P) == pytest.approx(-np.log(0.9 * 0.8) / 2)


def test_auc_with_ties_is_seven_ninths_in_any_row_order():
    scores, y = np.array([0.3, 0.6, 0.3, 0.6, 0.8, 0.1]), np.array([1, 0, 0, 1, 1, 0])
    assert {lb.roc_auc(y[[*rows]], scores[[*rows]]) for rows in permutations(range(6))} == {7 / 9}


@pytest.mark.parametrize("seed", range(10))
def test_auc_counts_pairs(seed):
    rng = np.random.default_rng(seed)
    y, scores = rng.permutation(40) < 5 + seed, rng.integers(seed + 1, size=40)
    wins = np.sign(scores[y, None] - scores[~y])
    assert lb.roc_auc(y, scores) == pytest.approx((1 + wins.mean()) / 2)
    assert lb.roc_auc(y, scores, positive=False) == pytest.approx((1 - wins.mean()) / 2)


def test_auc_copes_with_more_pairs_than_memory_holds():
    rows = np.arange(400_000)
    assert lb.roc_auc(rows % 2, rows) == pytest.approx(200_001 / 400_000, rel=1e-12)


def test_log_loss_is_not_clipped_and_allows_for_absent_classes():
    assert lb.log_loss([0, 1], [0, 0]) == np.inf
    assert str(lb.log_loss([0, 1], [0, 1])) == "0.0"
    assert lb.log_loss(["b"], [[0.5, 0.25, 0.25]], classes=["c", "b", "a"]) == np.log(4)


def test_calibration_bins_hold_their_upper_edge_and_empty_ones_are_dropped():
    curve = lb.calibration_curve([0, 0, 1, 0, 1], [0, 0.1, 0.3, 0.25, 1])
    assert curve.counts.tolist() == [2, 2, 1]
    assert curve.observed.tolist() == [0, 0.5, 1]


@pytest.mark.parametrize(
    ("metric", "arguments", "cause"),
    [
        (lb.r_squared, ([0.1, 0.1, 0.1], [1, 2, 3]), "y is constant"),
        (lb.precision, ([0, 1], [0, 0]), "no row is predicted positive"),
        (lb.recall, ([0, 0], [0, 1]), "no row of y is positive"),
        (lb.specificity, ([1, 1], [0, 1]), "no row of y is negative"),
        (lb.f1, ([0, 0], [0, 0]), "no row is positive or predicted positive"),
        (lb.f1, ([0, 1, 2], [0, 1, 2]), "positive="),
        (lb.f1, ([0, 1], [0, 1], "yes"), "not among the labels"),
        (lb.accuracy, ([0, 1], [0.2, 0.9]), "not probabilities"),
        (lb.accuracy, ([0, 1], np.array(["0", "1"])), "cannot be sorted"),
        (lb.accuracy, (["yes", "no"], ["Yes", "No"]), "'No' where y has 'no'"),
        (lb.accuracy, ([0, 1], [0]), "1 values, but there are 2 rows"),
        (lb.accuracy, (["a", None], ["a", "b"]), "missing value.*row 1"),
        (lb.accuracy, (pd.Series([0, 1]), pd.Series([1, 0], index=[1, 0])), "different indexes"),
        (lb.confusion_matrix, (range(2000), range(2000)), "limit is 1000"),
        (lb.log_loss, ([0, 1], [0.5, 2]), "between 0 and 1"),
        (lb.log_loss, ([0, 1], [[0.5, 0.9], [0.5, 0.5]]), "sum to 1.4"),
        (lb.log_loss, ([0, 1], [[0.2, 0.3, 0.5]] * 2), "y lacks a class"),
        (lb.log_loss, ([0, 1], [0.5, 0.5], [1, 2]), "must list each label"),
        (lb.calibration_curve, ([0, 1], [0.5, 0.5], 0), "bins must be"),
        (lb.roc_auc, ([1, 1], [0.2, 0.3], 1), "no row of y is negative"),
        (lb.roc_auc, ([0, 1], [0.2, np.nan]), "missing value"),
    ],
)
def test_refusals_name_the_cause(metric, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        metric(*arguments)


@pytest.mark.parametrize(("unit", "offset"), [(1, 1.7e15), (2.0**600, 0), (2.0**-600, 0)])
def test_r_squared_and_rmse_hold_in_any_unit_and_at_any_offset(unit, offset):
    y, predicted = (unit * np.array(v) + offset for v in ([1, 2, 4], [1, 3, 4]))
    assert lb.r_squared(y, predicted) == pytest.approx(11 / 14, rel=1e-14)
    assert lb.rmse(y, predicted) / unit == pytest.approx(3**-0.5, rel=1e-14)


def test_r_squared_refuses_a_target_that_varies_by_rounding_alone():
    with pytest.raises(ValueError, match="constant"):
        lb.r_squared([0.3, 0.1 + 0.2, 0.3], [0.3, 0.3, 0.31])
