import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes

import linbook as lb
from linbook.figures import ridge as figures


@pytest.fixture(scope="module")
def diabetes():
    X, y = load_diabetes(return_X_y=True, as_frame=True)
    return lb.standardizer(X)(X), y


@pytest.mark.parametrize(
    ("truth", "lam", "error"),
    [
        ("along", 1, "0.2601"),
        ("along", 8, "0.0322"),
        ("along", 242.8, "1.0101"),
        ("across", 0.5, "0.6767"),
        ("across", 8, "1.6012"),
    ],
)
def test_error_curves_read_the_numbers_of_example_2_9(truth, lam, error):
    frame = figures.error_curves().at(truth=truth, lam=lam)
    assert frame.readout["error"] == error
    assert frame["now"].get_xydata()[0] == pytest.approx([lam, float(error)], abs=5e-5)


@pytest.mark.parametrize(
    ("w", "truth", "end"), [((1, 1), "along", 242.8), ((1, -1), "across", 2.002)]
)
def test_error_curves_plot_theorem_2_8_and_shade_the_winning_range(w, truth, end):
    frame = figures.error_curves().at(truth=truth)
    lams, total = frame["total"].get_data()
    assert total == pytest.approx(lb.ridge_mse(lb.correlated_design(50, 0.98), w, lams))
    assert total == pytest.approx(frame["bias"].get_ydata() + frame["variance"].get_ydata())
    assert frame["wins"].get_bbox().x1 == pytest.approx(end, rel=3e-4)


def test_valley_contours_are_level_sets_around_the_minimiser():
    frame = figures.valley().at(lam=5)
    X = lb.correlated_design(50, 0.98)
    steps = frame["level-12"].get_xydata() - frame["minimiser"].get_xydata()
    assert np.sum((steps @ X.T) ** 2, axis=1) + 5 * np.sum(steps**2, axis=1) == pytest.approx(12)


@pytest.mark.parametrize("lam", [0, 2, 200])
def test_valley_cloud_has_about_the_error_of_theorem_2_8(lam):
    cloud = figures.valley().at(lam=lam)["cloud"].get_xydata()
    expected = lb.ridge_mse(lb.correlated_design(50, 0.98), [1, 1], lam)
    assert np.mean(np.sum((cloud - 1) ** 2, axis=1)) == pytest.approx(expected, rel=0.3)


def test_path_marks_the_ridge_fit_and_bars_add_up_to_its_degrees_of_freedom(diabetes):
    frame = figures.coefficient_path(*diabetes).at(lam=30)
    coef = lb.ridge(*diabetes, 30).coef
    assert sorted(frame["now"].get_ydata()) == pytest.approx(sorted(coef))
    assert [np.interp(30, *frame[f"path-{j}"].get_data()) for j in range(10)] == pytest.approx(coef)
    bars = [segment[1, 1] for segment in frame["kept"].get_segments()]
    assert sum(bars) == pytest.approx(lb.effective_df(diabetes[0], 30, intercept=False))


@pytest.mark.parametrize("shape", [(30, 1), (8, 200), (100, 70)])
def test_path_takes_a_readers_own_data_in_any_units(shape):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(1e4 + rng.normal(size=shape) * 10 ** rng.uniform(-3, 3, shape[1]))
    y = rng.normal(size=shape[0])
    frame = figures.coefficient_path(X.add_prefix("a long column name "), y).at()
    lam = frame["now"].get_xdata()[0]
    drawn = np.abs(frame["now"].get_ydata())
    assert drawn.max() == pytest.approx(np.abs(lb.ridge(X, y, lam).coef).max())


def test_path_refuses_constant_features():
    with pytest.raises(ValueError, match="constant"):
        figures.coefficient_path(np.ones((5, 2)), np.arange(5))


def test_leave_one_out_marks_the_error_of_real_refits(diabetes):
    X, y = np.asarray(diabetes[0])[:40], diabetes[1].to_numpy()[:40]
    refits = [
        lb.ridge(np.delete(X, i, 0), np.delete(y, i), 5).predict(X[[i]])[0] for i in range(40)
    ]
    expected = [lb.mse(y, lb.ridge(X, y, 5).predict(X)), lb.mse(y, refits)]
    assert figures.leave_one_out(X, y).at(lam=5)["now"].get_ydata() == pytest.approx(expected)


def test_names_label_the_curves_of_a_plain_array(diabetes):
    X, y = diabetes
    figure = figures.coefficient_path(X.to_numpy(), y.to_numpy(), names=list(X))
    assert {text.get_text().strip() for text in figure.panels[1].ax.texts} == set(X)
    with pytest.raises(ValueError, match="2 names, but X has 10 columns"):
        figures.coefficient_path(X, y, names=["age", "sex"])
