"""Results and reports print in the language that is set."""

import re
from unicodedata import east_asian_width

import numpy as np
import pandas as pd
import pytest

import linbook as lb
from linbook import tables
from linbook.language import set_language

X, Y, LABELS = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 7], [0, 0, 1, 0, 1, 1]


@pytest.fixture(autouse=True)
def japanese():
    set_language("ja")
    yield
    set_language("en")


def english_in(text):
    return set(re.findall(r"[a-z]{2,}", text))


@pytest.mark.parametrize(
    "result",
    [
        lb.ols(X, Y),
        lb.ridge(X, Y, 1),
        lb.lasso(X, Y, 1),
        lb.ridge_path(X, Y, [1, 2]),
        lb.lasso_path(X, Y),
        lb.logistic(X, LABELS),
        lb.softmax_regression(X, LABELS),
        lb.standardizer(X),
        lb.confusion_matrix(LABELS, LABELS),
        lb.calibration_curve(LABELS, np.divide(X, 7)),
        lb.cross_validate(lb.ridge, X, Y, [0, 1e3], standardize=True, folds=3),
    ],
    ids=lambda result: type(result).__name__,
)
def test_a_result_prints_in_japanese_and_lines_up(result):
    assert english_in(repr(result)) == set()
    rows = repr(result).splitlines()[1:]
    assert len({sum(1 + (east_asian_width(c) in "WF") for c in row) for row in rows}) == 1


def test_the_attributes_of_a_fit_stay_english():
    assert lb.ridge(X, Y, 1).method == "Ridge"


@pytest.mark.parametrize(("x", "kind"), [([1, 2, 3, 4], "が完全"), ([1, 2, 2, 4], "が準完全")])
def test_separation_is_explained_in_japanese(x, kind):
    with pytest.raises(lb.SeparationError, match=kind) as error:
        lb.logistic(x, [0, 0, 1, 1])
    assert english_in(str(error.value)) == {"lam"}


def test_a_report_is_japanese_and_keeps_names_with_braces():
    rng = np.random.default_rng(0)
    raw = pd.DataFrame({"{x}": rng.normal(size=60), "{0}": rng.choice(["<b>", "{"], 60)})
    raw["{y}"] = np.where(raw["{x}"] + rng.normal(size=60) > 0, "{p}", "{q}")
    analysis = tables.analyze(raw, "{y}")
    assert "目的変数は {y}（2 クラス）" in repr(analysis)
    assert "\nロジスティック回帰（{q} 対 {p}）。" in repr(analysis)
    assert english_in(repr(analysis) + repr(analysis.encode)) == set()
    new = pd.DataFrame({"{x}": [np.nan], "{0}": ["{z}"]})
    assert analysis.predict(new)["warning"][0] == "欠損値：{x}、未知のカテゴリ：{0} の {z}"


@pytest.mark.parametrize(
    "cells", [["1.234", "950"], ["2024-03-01", "2024-03-02"], ["1.5", "-"], ["甲", "NA"]]
)
def test_a_table_is_refused_in_japanese(cells):
    with pytest.raises(ValueError, match=r"^列 '面積'：") as refusal:
        tables.check({"面積": cells * 10, "価格": np.arange(20) / 7}, "価格")
    options = {"analyze", "time", "leave", "out", "decimal", "replace", "one", "categories"}
    assert english_in(str(refusal.value)) <= options
