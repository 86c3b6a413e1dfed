"""The optimality conditions on designs that break a plain homotopy."""

import numpy as np
import pytest

from linbook import lasso, lasso_path

EPS = np.finfo(float).eps


def gaussian(rng, n, d):
    return rng.normal(size=(n, d)) + rng.normal(size=(n, 1)), rng.normal(size=n)


def binary(rng, n, d):
    return rng.integers(2, size=(n, d)).astype(float), rng.integers(3, size=n).astype(float)


def signs(rng, n, d):
    X = rng.choice([-1.0, 1.0], size=(n, d))
    return X, X @ rng.integers(-1, 2, size=d)


def one_hot(rng, n, d):
    factors = [np.eye(3)[rng.integers(3, size=n)] for _ in range(d // 3 + 1)]
    return np.hstack(factors), rng.integers(4, size=n).astype(float)


def copies(rng, n, d):
    X, y = gaussian(rng, n, d)
    return X[:, rng.integers(d // 2 + 1, size=d)] * rng.choice([-1, 1, 1, 2], size=d), y


def near_copies(rng, n, d):
    X, y = copies(rng, n, d)
    return X + 10.0 ** rng.uniform(-16, -3) * rng.normal(size=X.shape), y


def near_ties(rng, n, d):
    X, y = binary(rng, n, d)
    return X + 10.0 ** rng.uniform(-16, -6, size=d) * rng.normal(size=X.shape), y


def averages(rng, n, d):
    X, y = gaussian(rng, n, d)
    return np.hstack([X, (X + np.roll(X, 1, axis=1)) / 2]), y


def low_rank(rng, n, d):
    return rng.normal(size=(n, 3)) @ rng.normal(size=(3, d)), rng.normal(size=n)


def powers(rng, n, d):
    x = rng.uniform(0, 3, size=n)
    return np.vander(x, d), np.sin(x) + 0.01 * rng.normal(size=n)


def constants(rng, n, d):
    X, y = binary(rng, n, d)
    X[:, ::3] = rng.choice([0, 0.1, 1])
    return X, y


def wild_units(rng, n, d):
    X, y = (gaussian, binary, copies)[rng.integers(3)](rng, n, d)
    return X * 10.0 ** rng.integers(-12, 13, size=d), y * 10.0 ** rng.integers(-12, 13)


def offsets(rng, n, d):
    X, y = (gaussian, binary, copies)[rng.integers(3)](rng, n, d)
    return X + 10.0 ** rng.integers(0, 10, size=d), y + 10.0 ** rng.integers(0, 10)


DESIGNS = [
    gaussian,
    binary,
    signs,
    one_hot,
    copies,
    near_copies,
    near_ties,
    averages,
    low_rank,
    powers,
    constants,
    wild_units,
    offsets,
]


def assert_optimal(X, y, lams, coefs, intercepts, intercept):
    """The conditions as the text states them, to 1e-8 of λ or to rounding."""
    Z, t = (X - X.mean(axis=0), y - y.mean()) if intercept else (X, y)
    if intercept:
        Z, t = Z - Z.mean(axis=0), t - t.mean()
    lengths, stored = np.linalg.norm(Z, axis=0), np.linalg.norm(X, axis=0)
    for lam, w, b in zip(lams, coefs, intercepts, strict=True):
        c = Z.T @ (t - Z @ w)
        allowed = 1e-8 * lam + 200 * EPS * lengths * (np.linalg.norm(t) + lengths @ abs(w))
        if lam < 1e-3 * abs(Z.T @ t).max():
            # Near least squares, columns that differ by the rounding of an offset are copies.
            blur = stored + lengths * np.max(stored[w != 0] / lengths[w != 0], initial=0)
            allowed += 10 * EPS * blur * np.linalg.norm(t)
        assert np.all(abs(c) <= lam + allowed)
        assert np.all((abs(c - lam * np.sign(w)) <= allowed)[w != 0])
        if intercept:
            assert abs(np.mean(y - X @ w - b)) <= 200 * EPS * np.max(abs(y) + abs(X) @ abs(w))
        else:
            assert b == 0


def check_design(design, seed, shape):
    rng = np.random.default_rng(seed)
    X, y = design(rng, *shape)
    intercept = seed % 2 == 0
    knots = lasso_path(X, y, intercept=intercept)
    assert np.all(np.diff(knots.lams) < 0)
    assert knots.lams[-1] == 0
    assert not knots.coefs[0].any()
    rows = knots.lams, knots.coefs, knots.intercepts
    assert_optimal(X, y, *rows, intercept)
    assert_optimal(X, y, *((row[1:] + row[:-1]) / 2 for row in rows), intercept)

    lams = knots.lams[0] * 10 ** rng.uniform(-12, 0.3, size=8)
    path = lasso_path(X, y, lams, intercept)
    assert_optimal(X, y, lams, path.coefs, path.intercepts, intercept)
    fit = lasso(X, y, lams[0], intercept)
    assert_optimal(X, y, lams[:1], [fit.coef], [fit.intercept], intercept)


@pytest.mark.parametrize("design", DESIGNS)
def test_knots_and_the_lines_between_them_are_optimal(design):
    for seed, shape in enumerate(np.random.default_rng(0).integers(1, 16, size=(60, 2))):
        check_design(design, seed, shape)


@pytest.mark.parametrize("design", DESIGNS)
def test_tall_designs(design):
    for seed in range(4):
        check_design(design, seed, (200, 25))


@pytest.mark.parametrize("design", [design for design in DESIGNS if design is not powers])
def test_designs_that_are_very_wide(design):
    for seed in range(2):
        check_design(design, seed, (25, 800))


@pytest.mark.parametrize(
    ("design", "seed"),
    [(signs, 2755), (signs, 2797), (binary, 3753), (binary, 8289), (binary, 755), (one_hot, 2995)],
)
def test_a_weight_that_vanishes_at_a_tie_is_exactly_zero(design, seed):
    rng = np.random.default_rng(seed)
    X, y = design(rng, *rng.integers(4, 22, size=2))
    path = lasso_path(X, y, intercept=seed % 2 == 0)
    assert abs(path.coefs[path.coefs != 0]).min() > 1e-8
    assert np.all(path.lams[1:] < (1 - 1e-8) * path.lams[:-1])
