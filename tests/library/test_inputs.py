import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import linbook as lb

FRAME = pd.DataFrame({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1]})
Y = np.array([1.0, 3, 11, 13])


@pytest.mark.parametrize(
    "X",
    [
        FRAME.to_numpy().tolist(),
        *(FRAME.to_numpy(dtype) for dtype in ("bool", "uint8", "float32", "object")),
        *(FRAME.astype(dtype) for dtype in ("Int64", "Float32", "boolean", "object")),
        FRAME.astype({"a": bool}),
        FRAME.map(Decimal),
        np.ma.masked_invalid(FRAME.to_numpy(float)),
    ],
)
def test_every_way_to_store_the_same_numbers_gives_the_same_fit(X):
    fit = lb.ols(X, Y)
    assert_allclose([fit.intercept, *fit.coef], [1, 2, 10])
    assert_allclose(fit.predict(X), Y)


def with_b(values):
    return FRAME.assign(b=values)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (with_b([0, 1, np.nan, 1]), "Column 'b' of X has a missing value .* row 2"),
        (with_b(pd.array([0, None, 1, 1], "Int64")), "'b' of X has a missing value .* row 1"),
        (with_b(pd.array([True, None, True, True], "boolean")), "'b' .* missing .* row 1"),
        (with_b([0, 1, np.nan, 1]).set_axis(list("pqrs")), "row 2 .*index label r"),
        (with_b([0, 1, 1, -np.inf]), "'b' of X has an infinite value in row 3"),
        (with_b(["x", "y", "x", "y"]), "'b' of X has the text 'x' in row 0"),
        (with_b(["1", "2", "1,5", "4"]), "'b' of X has the text '1,5' in row 2"),
        (with_b(["1", "2", "3", "4"]), "'b' of X has numbers stored as text"),
        (with_b(pd.date_range("2020", periods=4)), "'b' of X holds dates"),
        (with_b(pd.date_range("2020", periods=4, tz="UTC")), "'b' of X .* not a real number"),
        (with_b(pd.to_timedelta([1, 2, 3, 4], "D")), "'b' of X holds dates or durations"),
        (with_b(pd.Categorical([1, 2, 3, 1])), "'b' of X is categorical"),
        (FRAME.set_axis(["a", "a"], axis=1), r"duplicate column names, \['a'\]"),
        (np.ma.masked_equal([1, 2, -99, 4], -99), "Column 0 of X has a missing value .* row 2"),
        ([[0, 1], [1, None], [2, 3], [4, 5]], "Column 1 of X has a missing value .* row 1"),
        ([[0, 1], [1, "?"], [2, 3], [4, 5]], r"Column 1 of X has the text '\?' in row 1"),
        ([[0, 1], [1], [2, 3], [4, 5]], "differ in length"),
        (np.array([1j, 2, 3, 4]), "not a real number"),
        (sparse.eye_array(4), "sparse"),
        (np.ones((4, 2, 2)), r"shape \(4, 2, 2\)"),
        (FRAME.iloc[:0], "no rows"),
        ([1, 2, 3], "y has 4 values, but there are 3 rows"),
    ],
)
def test_bad_features_are_refused_by_cause(X, cause):
    with pytest.raises(ValueError, match=cause):
        lb.ols(X, Y)


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, np.nan, 3, 4], "y has a missing value .* row 1"),
        (np.ma.masked_equal([1, 2, 3, 4], 4), "y has a missing value .* row 3"),
        (["1", "2", "3", "4"], "y has numbers stored as text"),
        (np.ones((4, 2)), "one value for each row"),
        (pd.Series(Y)[::-1], "different indexes"),
    ],
)
def test_bad_targets_are_refused_by_cause(y, cause):
    with pytest.raises(ValueError, match=cause):
        lb.ols(FRAME, y)


@pytest.mark.parametrize(
    ("lam", "cause"),
    [(-1, "negative"), (np.nan, "finite"), ("1", "a number"), (None, "a number"), ([1], "single")],
)
def test_bad_penalties_are_refused_by_cause(lam, cause):
    with pytest.raises(ValueError, match=cause):
        lb.ridge(FRAME, Y, lam)


@pytest.mark.parametrize("value", [0.5, np.array([1, 2, 1, 1])])
def test_a_penalty_or_weights_are_not_taken_for_the_intercept(value):
    with pytest.raises(ValueError, match="intercept must be True or False"):
        lb.ols(FRAME, Y, value)


@pytest.mark.parametrize("pair", [(False, True), (-1, 1), (0.5, 1.5), ("no", "yes")])
@pytest.mark.parametrize("store", [list, np.array, pd.Series, pd.Categorical, pd.array])
def test_any_sortable_labels(pair, store):
    fit = lb.logistic([1, -1, 1], store([pair[1], pair[0], pair[1]]), lam=0.01)
    assert tuple(fit.classes) == tuple(fit.predict([-1, 1])) == pair


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, 1, 1], "only one class"),
        ([0.1, 0.7, 2.3, 0.4], "continuous"),
        (np.arange(200) // 2, "continuous"),
        (["a", None, "b"], "missing value .* row 1"),
        (["a", "b", np.nan], "missing value .* row 2"),
        (np.array(["a", " ", "b"]), "missing value .* row 1"),
        ([0, 1, np.nan], "missing value .* row 2"),
        ([1, "1", 0], "cannot be sorted"),
    ],
)
def test_bad_labels_are_refused_by_cause(y, cause):
    with pytest.raises(ValueError, match=cause):
        lb.softmax_regression(np.arange(len(y)), y, lam=1)


def test_predict_honours_names():
    fit = lb.ols(FRAME, Y)
    assert_allclose(fit.predict(FRAME[["b", "a"]]), [1, 3, 11, 13])
    assert_allclose(fit.predict(FRAME.assign(note="text")), Y)
    assert_allclose(fit.predict(pd.Series({"b": 0, "note": "text", "a": 1})), [3])
    with pytest.raises(ValueError, match=r"lacks the columns \['b'\]"):
        fit.predict(FRAME.rename(columns={"b": "c"}))
    with pytest.raises(ValueError, match=r"lacks the columns \['a'\]"):
        lb.ols(FRAME["a"], Y).predict(FRAME["b"])


def test_predict_reads_a_flat_array_by_the_width_of_the_fit():
    assert_allclose(lb.ols(FRAME, Y).predict([1, 0]), [3])
    line = lb.ols([0, 1, 2], [1, 3, 5])
    assert_allclose(line.predict([1, 0]), [3, 1])
    assert_allclose(line.predict(4), [9])
    with pytest.raises(ValueError, match="3 columns, but the fit was made with 2"):
        lb.ols(FRAME, Y).predict(np.ones((2, 3)))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("units", [[1, 1, 1], [1, 1e9, 1], [1, 0, 1]])
def test_inputs_are_not_changed(intercept, order, units):
    X = np.array(np.random.default_rng(0).normal(size=(4, 3)) * units, order=order)
    y, lams = Y.copy(), np.array([0.0, 1.0])
    before = pickle.dumps((X, y, lams))
    lb.ols(X, y, intercept=intercept)
    lb.ridge_path(X, y, lams, intercept=intercept)
    lb.standardizer(X)(X)
    assert pickle.dumps((X, y, lams)) == before
    assert lams.flags.writeable


def test_results_cannot_be_changed():
    fit = lb.ols(FRAME, Y)
    with pytest.raises(AttributeError):
        fit.intercept = 0
    for array in (fit.coef, pickle.loads(pickle.dumps(fit)).coef, lb.ridge_path(Y, Y, [1]).coefs):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    assert_array_equal(pickle.loads(pickle.dumps(fit)).coef, fit.coef)


def test_results_print_as_an_aligned_table_with_names():
    fit = lb.ols(FRAME.set_axis(["面積", "b"], axis=1), Y)
    assert repr(fit).splitlines() == [
        "Least squares, rank 3 of 3",
        "term         coef",
        "(intercept)     1",
        "面積            2",
        "b              10",
    ]
    assert len(repr(lb.ridge(np.eye(4, 500), Y, 1)).splitlines()) < 40


def test_mse_does_not_broadcast_or_misalign():
    assert lb.mse([[1], [3], [5]], [1, 3, 5]) == 0
    with pytest.raises(ValueError, match="predicted has 1 values"):
        lb.mse([1, 3, 5], [1])
    with pytest.raises(ValueError, match="different indexes"):
        lb.mse(pd.Series(Y), pd.Series(Y)[::-1])
