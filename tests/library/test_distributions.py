"""The tails and quantiles, against SciPy and against 40-digit arithmetic."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import linbook as lb

DFS = [1, 2, 2.5, 3, 10, 48, 199, 201, 1e3, 1e5, 1e7]
SHARES = np.array([0.499, 0.3, 0.05, 1e-3, 1e-8, 1e-20, 1e-50, 1e-100])


def close(ours, theirs):
    assert_allclose(ours, theirs, rtol=1e-10, atol=0)


@pytest.mark.parametrize("df", [*DFS, np.inf])
def test_t(df):
    law = stats.norm() if df == np.inf else stats.t(df)
    t = lb.t_quantile(SHARES, df, upper=True)
    close(t[1:], law.isf(SHARES[1:]))
    close(lb.t_quantile(SHARES, df), -t)
    close(law.sf(t), SHARES)
    close(lb.t_tail([t, -t], df), law.sf([t, -t]))


@pytest.mark.parametrize("df", DFS[:-1])
def test_chi2(df):
    shares = np.append(SHARES, [1e-300, 0.9, 1 - 1e-9])
    x = stats.chi2.isf(shares, df)
    close(lb.chi2_tail(x, df), stats.chi2.sf(x, df))
    close(lb.chi2_quantile(shares, df, upper=True), x)
    close(lb.chi2_quantile(SHARES, df), stats.chi2.ppf(SHARES, df))


@pytest.mark.parametrize("df1", [1, 2, 7, 50, 2000])
@pytest.mark.parametrize("df2", [1, 3, 48, 1e3, 1e5])
def test_f(df1, df2):
    above, below = (lb.f_quantile(SHARES, df1, df2, upper=side) for side in (True, False))
    close(lb.f_tail(above, df1, df2), stats.f.sf(above, df1, df2))
    close(stats.f.sf(above, df1, df2), SHARES)
    close(stats.f.cdf(below, df1, df2), SHARES)


def test_seeded_tails_keep_twelve_digits():
    rng = np.random.default_rng(0)
    for df1, df2, power in zip(
        *rng.integers(1, 400, (2, 60)), rng.uniform(0, 280, 60), strict=True
    ):
        f = float(lb.f_quantile(10**-power, df1, df2 + 1, upper=True))
        with mpmath.workdps(40):
            x = (df2 + 1) / (df2 + 1 + df1 * mpmath.mpf(f))
            exact = mpmath.betainc((df2 + 1) / 2, df1 / 2, 0, x, regularized=True)
        assert_allclose(lb.f_tail(f, df1, df2 + 1), float(exact), rtol=1e-12)


def test_the_ends_of_the_range():
    assert lb.t_tail([-np.inf, 0, np.inf], 3).tolist() == [1, 0.5, 0]
    assert lb.t_quantile([0, 0.5, 1], 3).tolist() == [-np.inf, 0, np.inf]
    assert lb.chi2_tail([-1, 0, 1e5, 1e300, np.inf], 3).tolist() == [1, 1, 0, 0, 0]
    assert lb.f_quantile([0, 1], 3, 4).tolist() == [0, np.inf]
    assert isinstance(lb.t_tail(1, 3), float)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lb.t_quantile(95, 3), "probability"),
        (lambda: lb.t_tail(np.nan, 3), "NaN"),
        (lambda: lb.chi2_tail(1, 0), "Degrees of freedom"),
        (lambda: lb.chi2_tail(1, np.inf), "Degrees of freedom"),
        (lambda: lb.f_tail(1, 2, [3, 4]), "Degrees of freedom"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
