"""The fit and the metrics agree on the positive class, and ask when it is not evident."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linbook as lb

X, CODES = np.arange(8), np.array([0, 0, 0, 1, 0, 1, 1, 1])
RATIOS = [lb.precision, lb.recall, lb.specificity, lb.f1]
EVIDENT = [(0, 1), (-1.0, 1.0), (False, True), ("0", "1"), ("no", "Yes"), ("false", "TRUE")]


def labels(pair):
    if pair == ("low", "high"):
        return pd.Series(pd.Categorical.from_codes(CODES, pair, ordered=True))
    return np.array(pair)[CODES]


@pytest.mark.parametrize("pair", [*EVIDENT, ("low", "high")])
def test_an_evident_class_gives_what_0_and_1_give(pair):
    y, plain = labels(pair), lb.logistic(X, CODES)
    fit, p = lb.logistic(X, y), plain.predict_proba(X)
    assert tuple(fit.classes) == pair
    assert_allclose(fit.predict_proba(X), p)
    assert lb.roc_auc(y, p) == 15 / 16
    assert lb.roc_auc(y, -p) == 1 / 16
    assert lb.log_loss(y, p) == lb.log_loss(y, p, fit.classes) == pytest.approx(plain.loss)
    assert_allclose(lb.calibration_curve(y, p, bins=2).observed, [0.25, 0.75])
    guesses = np.array(pair)[1 * (X > 2)]
    assert [ratio(y, guesses) for ratio in RATIOS] == pytest.approx([4 / 5, 1, 3 / 4, 8 / 9])


@pytest.mark.parametrize("pair", [("ok", "fraud"), (1, 2), ("yes", "Yes")])
@pytest.mark.parametrize("ratio", RATIOS)
def test_the_ratios_ask_for_any_other(ratio, pair):
    with pytest.raises(ValueError, match="positive="):
        ratio(labels(pair), labels(pair))


def test_fraud_that_is_never_found_has_recall_zero():
    assert lb.recall(["fraud"] * 2 + ["ok"] * 3, ["ok"] * 5, positive="fraud") == 0


def test_a_fit_for_a_named_class_is_never_judged_as_for_the_other():
    y = labels(("ok", "fraud"))
    default, named = lb.logistic(X, y), lb.logistic(X, y, positive="fraud")
    assert named.classes.tolist() == ["ok", "fraud"]
    assert named.predict([0, 7]).tolist() == default.predict([0, 7]).tolist() == ["ok", "fraud"]
    p = named.predict_proba(X)
    assert lb.roc_auc(y, default.predict_proba(X)) == lb.roc_auc(y, p, "fraud") == 15 / 16
    assert lb.log_loss(y, p, named.classes) == pytest.approx(named.loss)
    assert lb.log_loss(y, p) == pytest.approx(named.loss)
    assert lb.roc_auc(y[3:5], p[3:5]) == lb.roc_auc(y[3:5], default.scores(X[3:5])) == 0
    assert isinstance(p.mean(), float)
    for metric, fix in (lb.roc_auc, "positive="), (lb.log_loss, "classes="):
        with pytest.raises(ValueError, match=fix):
            metric(y, list(p))
    assert lb.roc_auc(y, 1 - p) == 15 / 16
    with pytest.raises(ValueError, match="scores are for the class 'ok'"):
        lb.roc_auc(y, default.predict_proba(X), positive="fraud")
    with pytest.raises(ValueError, match="not among the labels"):
        lb.logistic(X, y, positive="Fraud")


def test_a_batch_of_one_class():
    assert lb.specificity([0, 0, 0], [0, 0, 0], positive=1) == 1
    assert lb.specificity(["ok"], ["ok"], positive="fraud") == 1
    assert lb.log_loss([1, 1, 1], [0.25] * 3) == pytest.approx(np.log(4))
    assert lb.log_loss(["no"], [0.25]) == pytest.approx(np.log(4 / 3))
    with pytest.raises(ValueError, match="classes="):
        lb.log_loss(["ok"], [0.25])
