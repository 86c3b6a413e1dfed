"""The four diagnostic plots, against statsmodels and SciPy."""

from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
from matplotlib.text import Text
from scipy import stats

import linbook as lb
from linbook import datasets
from linbook.figures.diagnostics import diagnostic_plots
from linbook.interactive.page import figure_html

X, y, _ = datasets.stack_loss()


def test_a_weighted_fit_is_drawn_as_its_whitened_rows_under_their_own_numbers():
    weights = np.r_[0, np.linspace(1, 3, 20)]
    figure = diagnostic_plots(lb.ols(X, y, weights=weights), name="second")
    frame, root = figure.at(), np.sqrt(weights[1:])
    theirs = sm.OLS(root * y[1:], root[:, None] * sm.add_constant(X[1:])).fit()
    influence = theirs.get_influence()
    r, fitted = influence.resid_studentized_internal, theirs.fittedvalues / root
    for gid, expected in {
        "residuals": (fitted, theirs.resid),
        "quantiles": (stats.norm.ppf((stats.rankdata(r) - 0.5) / 20), r),
        "spread": (fitted, np.sqrt(np.abs(r))),
        "leverages": (influence.hat_matrix_diag, r),
    }.items():
        assert np.array(frame[gid].get_data()) == pytest.approx(np.array(expected))
    for row in 1 + np.argsort(influence.cooks_distance[0])[-3:]:
        assert frame[f"leverages-{row}"].get_text() == str(row)
    for distance in (0.5, 1):
        h, r = frame[f"cook-{distance}"].get_data()
        assert (r**2 * h / (1 - h) / 4)[~np.isnan(h)] == pytest.approx(distance)
    assert frame.readout["rows of weight 0 (not drawn)"] == "0"
    assert 'id="second"' in figure_html(figure)


def test_leverage_one_is_reported_and_coinciding_outliers_get_separate_labels():
    x, target = np.r_[0:7, 3, 3, 3], np.r_[0:7, 1e9, 1e9, 1e9]
    figure = diagnostic_plots(lb.ols(np.column_stack([x, x == 5]), target))
    assert figure.at().readout["rows of leverage 1 (no r)"] == "5"
    for panel in figure.panels:
        boxes = [Text.get_window_extent(label) for label in panel.ax.texts]
        assert len(boxes) == 3
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_every_one_of_many_rows_is_drawn():
    x, noise = np.random.default_rng(0).normal(size=(2, 100_000))
    assert len(diagnostic_plots(lb.ols(x, x + noise)).at()["quantiles"].get_xdata()) == len(x)


@pytest.mark.parametrize(
    ("fit", "cause"),
    [
        (lb.ridge(X, y, 1), "unpenalised least-squares"),
        (lb.poisson(X, y), "unpenalised least-squares"),
        (X, "the result of ols"),
        (lb.ols(X, X[:, 0]), "exact"),
        (lb.ols([0, 1, 2], [0, 2, 1]), "one residual degree"),
    ],
)
def test_what_cannot_be_drawn_is_refused(fit, cause):
    with pytest.raises(ValueError, match=cause):
        diagnostic_plots(fit)
