import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import PoissonRegressor

import linbook as lb


def sample(n=200, d=4, level=1.0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    return X, rng.poisson(level * np.exp(X[:, 0] - X[:, 1] / 2))


@pytest.mark.parametrize("lam", [1e-3, 1])
@pytest.mark.parametrize("shape", [(200, 4), (20, 50), (20000, 45)])
def test_the_penalty_is_that_of_scikit_learn(lam, shape):
    X, y = sample(*shape)
    fit = lb.poisson(X, y, lam)
    peer = PoissonRegressor(alpha=lam, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose([fit.intercept, *fit.coef], [peer.intercept_, *peer.coef_], atol=1e-8)


@pytest.mark.parametrize("level", [0.05, 1, 1e4, 1e9, 1e13])
@pytest.mark.parametrize("shift", [-40, 0, 40])
@pytest.mark.parametrize("intercept", [True, False])
def test_each_group_gets_its_observed_rate(level, shift, intercept):
    rng, group = np.random.default_rng(0), np.arange(300) % 3
    exposure = rng.uniform(0.1, 10, 300)
    y = rng.poisson(exposure * np.array([1, level, 3 * level])[group])
    X, offset = np.eye(3)[:, int(intercept) :], np.log(exposure) + shift
    fit = lb.poisson(X[group], y, offset=offset, intercept=intercept)
    rates = np.bincount(group, y) / np.bincount(group, exposure)
    assert_allclose(fit.predict(X, offset=shift), rates, rtol=1e-8)


def has_minimiser(X, y):
    """Whether no v has Xv = 0 where y > 0, Xv ≤ 0 elsewhere, and Xv ≠ 0."""
    A = np.column_stack([np.ones(len(X)), X])
    zero, seen = A[y == 0], A[y > 0]
    least = linprog(zero.sum(axis=0), zero, np.zeros(len(zero)), seen, np.zeros(len(seen)), (-1, 1))
    return least.fun > -1e-9


def test_a_minimiser_is_found_exactly_when_a_linear_programme_says_there_is_one():
    rng, outcomes = np.random.default_rng(0), []
    for _ in range(150):
        X = rng.integers(-1, 2, size=(rng.integers(4, 12), rng.integers(1, 4)))
        y = np.append([0, 2], rng.poisson(0.3, len(X) - 2))
        outcomes.append(has_minimiser(X, y))
        if outcomes[-1]:
            assert_allclose((lb.poisson(X, y).predict(X) - y) @ X, 0, atol=1e-8)
        else:
            with pytest.raises(lb.SeparationError):
                lb.poisson(X, y)
    assert 30 < sum(outcomes) < 120


def test_a_group_of_zeros_is_named_and_the_advice_works():
    x, y = [0, 0, 0, 1, 1], [2, 0, 3, 0, 0]
    with pytest.raises(lb.SeparationError, match=r"row 3 .*lam=0\.01"):
        lb.poisson(x, y)
    assert lb.poisson(x, y, lam=0.01).coef < 0


def test_cross_validation_returns_a_fit_for_raw_rows():
    X, y = sample()
    model = lb.cross_validate(lb.poisson, 50 * X + 7, y, [1e-9], standardize=True).model
    assert_allclose(model.predict(50 * X + 7), lb.poisson(X, y).predict(X), rtol=1e-6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lb.poisson([0, 1, 2], [1, -1, 2]), "negative, but is -1 in row 1"),
        (lambda: lb.poisson([0, 1, 2], [0, 0, 0], lam=1), "Every count is 0"),
        (lambda: lb.poisson([0, 1, 2], [1, 1, 2], offset=[500, 900, 80]), "np.log"),
        (lambda: lb.poisson([0, 1, 2], [1, 1, 2], offset=[0, -np.inf, 1]), "offset"),
        (lambda: lb.poisson([0, 1, 2], [1, 1, 2], 0, False), "offset must be numbers"),
        (lambda: lb.poisson([0, 1, 2], [1, 1, 2], offset=[0, 1, 1]).predict([1]), "offset=0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_an_exposure_given_as_the_offset_is_questioned():
    rng = np.random.default_rng(0)
    x, days, months = rng.normal(size=40), rng.uniform(1, 100, 40), rng.integers(1, 13, 40)
    with pytest.raises(ValueError, match="Did you mean its logarithm"):
        lb.poisson(x, rng.poisson(days), offset=days)
    (note,) = lb.summary(lb.poisson(x, rng.poisson(months), offset=months)).notes
    assert note.startswith("Did you mean the logarithm")


@pytest.mark.parametrize("spread", [0.01, 1])
@pytest.mark.parametrize("populations", [(2, 20), (1e3, 1e6), (50, 1.4e9)])
def test_an_honest_offset_is_not_questioned(populations, spread):
    rng, people = np.random.default_rng(0), np.geomspace(*populations, 50)
    y = rng.poisson(people * rng.lognormal(-1, spread, 50))
    assert lb.summary(lb.poisson(rng.normal(size=50), y, offset=np.log(people))).notes == ()
