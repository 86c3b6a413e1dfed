import numpy as np
import pytest
from sklearn.linear_model import Ridge

from linbook.figures.ridge_curves import NOISE, fitted_curves


@pytest.mark.parametrize("lam", [1e-4, 0.01, 10])
def test_the_curve_and_its_error_agree_with_scikit_learn(lam):
    frame = fitted_curves().at(lam=lam)
    (t, y), (grid, curve) = frame["data"].get_data(), frame["fit"].get_data()

    def refit(responses):
        model = Ridge(lam, fit_intercept=False).fit(np.vander(t, 10), responses)
        return model.predict(np.vander(grid, 10))

    assert curve == pytest.approx(refit(y))
    fits = refit(np.random.default_rng(0).normal(np.sin(np.pi * t), NOISE, (20_000, 10)).T)
    error = np.mean((fits.T - np.sin(np.pi * grid)) ** 2)
    assert float(frame.readout["error"]) == pytest.approx(error, abs=0.002)
    assert float(frame.readout["variance"]) == pytest.approx(fits.var(axis=1).mean(), abs=0.002)


def test_variance_gives_way_to_bias_and_the_error_is_least_in_between():
    figure = fitted_curves()
    left, middle, right = (
        {name: float(value) for name, value in figure.at(lam=lam).readout.items()}
        for lam in (0, 0.01, 10)
    )
    assert left["bias²"] == 0
    assert right["variance"] < right["bias²"] / 50
    assert middle["error"] < min(left["error"], right["error"]) / 5
