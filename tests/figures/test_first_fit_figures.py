"""The figures of A first fit, against the page's algebra and other libraries."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from linbook.figures import first_fit
from linbook.interactive.handles import find_handles

HOURS, MARKS = np.arange(1, 6), [2, 4, 5, 4, 5]


def test_the_squares_add_up_to_the_completed_square():
    figure = first_fit.line()
    assert [(h.gid, h.controls) for h in find_handles(figure)] == [("line", [0]), ("end", [1])]
    for b, w in (3, 0), (2.2, 0.6), (1, 1), (3.4, 0.3):
        frame, total = figure.at(b=b, w=w), 5 * (b + 3 * w - 4) ** 2 + 10 * (w - 0.6) ** 2 + 2.4
        assert frame.readout["sum of squares S"] == f"{total:.2f}"
        assert frame["end"].get_xydata()[0] == pytest.approx(frame["line"].get_xydata()[1])


def test_the_line_follows_the_point():
    figure = first_fit.point()
    assert [(h.gid, h.controls) for h in find_handles(figure)] == [("point", [0, 1])]
    for x, y, slope in (5, 0, -0.4), (2.5, 0, 0.7), (2.5, 9, 0.7):
        drawn = np.polyfit(*figure.at(x=x, y=y)["line"].get_data(), 1)
        assert drawn == pytest.approx(np.polyfit([1, 2, 3, 4, x], [*MARKS[:4], y], 1))
        assert drawn[0] == pytest.approx(slope)


def test_the_held_out_point_is_best_predicted_at_a_moderate_penalty():
    figure, powers = first_fit.curve(), np.vander(np.arange(-2.0, 4), 5)[:, :4]
    drawn = {
        lam: figure.at(lam=lam)["prediction"].get_ydata()[0] for lam in figure.controls[0].values
    }
    for lam, prediction in drawn.items():
        assert prediction == pytest.approx(Ridge(lam).fit(powers[:5], MARKS).predict(powers)[5])
    assert min(drawn, key=lambda lam: abs(drawn[lam] - 6)) == 3
    assert [drawn[0], drawn[10_000]] == pytest.approx([17, 4], abs=0.1)


def test_descent_lowers_the_loss_and_reaches_the_logistic_fit():
    figure = first_fit.descent()
    losses = [float(figure.at(k=k).readout["log loss"]) for k in figure.controls[0].values]
    assert losses == sorted(losses, reverse=True)
    assert [losses[0], figure.at(k=100).readout["log loss"], losses[-1]] == [0.693, "0.377", 0.313]
    fit = LogisticRegression(C=1e12, tol=1e-10).fit(np.c_[1:9], [0, 0, 0, 1, 0, 1, 1, 1])
    reached = figure.at(k=3000)["now"].get_xydata()[0]
    assert reached == pytest.approx([fit.intercept_[0], fit.coef_[0, 0]], abs=0.005)


def test_the_squares_and_the_curve_stay_inside_the_frame():
    for figure, setting in (first_fit.line(), {"b": 1, "w": 0}), (first_fit.curve(), {"lam": 0}):
        figure.at(**setting)
        (panel,) = figure.panels
        points = np.vstack([artist.get_path().vertices for artist in panel.moving()])
        assert all(panel.ax.viewLim.contains(x, y) for x, y in points)
