import numpy as np
import pytest

from linbook.figures import front


def test_the_squares_add_up_to_the_readout_which_is_least_at_the_fitted_slope():
    figure = front.squares()
    slope, intercept = np.polyfit(front.HOURS, front.MARKS, 1)
    assert slope == pytest.approx(4)  # as the description says
    x, y = figure.at(slope=4)["line"].get_data()
    np.testing.assert_allclose(y, intercept + slope * x)

    for slope in 0, 3.75, 4, 8:
        frame = figure.at(slope=slope)
        gaps = front.MARKS - np.interp(front.HOURS, *frame["line"].get_data())
        (shown,) = frame.readout.values()
        assert float(shown) == pytest.approx(gaps @ gaps, abs=0.5)
