import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.metrics import confusion_matrix

import linbook as lb
from linbook.figures import own_data as figures

LAMS = [0.01, 1, 100]


def data(load):
    X, y = load(return_X_y=True, as_frame=True)
    return lb.standardizer(X)(X), y


def test_the_bars_are_the_largest_weights_of_the_chosen_class_under_their_names():
    X, y = data(load_wine)
    validation = lb.cross_validate(lb.softmax_regression, X, y, LAMS, standardize=True)
    fits = [lb.softmax_regression(X, y, lam) for lam in LAMS]
    figure = figures.choice_of_lam(validation, fits)
    frame = figure.at(lam=1, label="2")
    best = fits[LAMS.index(validation.best_lam)]
    order = np.argsort(-np.abs(best.coef).max(axis=1))[:12]
    ends = [segment[1, 0] for segment in frame["weights"].get_segments()]
    assert ends == pytest.approx(fits[1].coef[order, 2])
    assert frame["best"].get_xdata() == pytest.approx(best.coef[order, 2])
    assert frame["now"].get_xydata()[0] == pytest.approx([1, validation.mean[1]])
    names = [tick.get_text()[:8] for tick in figure.panels[1].ax.get_yticklabels()]
    assert names == [name[:8] for name in X.columns[order]]


def test_a_number_is_drawn_against_its_prediction():
    X, y = data(load_diabetes)
    model = lb.ridge(X, y, 1)
    frame = figures.held_out(model, X, y).at()
    assert frame["rows"].get_xydata() == pytest.approx(np.column_stack([model.predict(X), y]))
    assert frame["residuals"].get_ydata() == pytest.approx(y.to_numpy() - model.predict(X))


def test_the_grid_has_true_classes_down_and_predictions_across():
    X, y = data(load_wine)
    model = lb.softmax_regression(X[["ash"]], y, 0.1)
    frame = figures.held_out(model, X, y).at()
    drawn = np.zeros((3, 3), dtype=int)
    for gid, text in frame.artists.items():
        if gid.startswith("count"):
            drawn[text.get_position()[::-1]] = int(text.get_text())
    assert drawn.tolist() == confusion_matrix(y, model.predict(X)).tolist()
