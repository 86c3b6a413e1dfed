"""Tails and quantiles of the t, χ² and F distributions (Definition 3.3).

All three come from F: t² with ν degrees of freedom is F(1, ν), and χ²/k is F(k, ∞).
Each function takes a number or an array, and keeps ten digits far into the tails.
"""

from functools import lru_cache
from itertools import count
from math import exp, inf, lgamma, log, log1p, pi, sqrt
from numbers import Real
from typing import Any

import numpy as np

from linbook.arrays import EPS

ENDLESS = 1e30  # degrees of freedom that no float64 can tell from infinitely many
MAX_DF = 1e12  # in the numerator; the work grows with its square root


def f_tail(f: Any, df1: float, df2: float) -> Any:
    """P(F > f), with df1 degrees of freedom in the numerator and df2 in the denominator.

    >>> print(f"{f_tail(99, 2, 48):.2g}")
    9.3e-18
    """
    shape, values = _shape(df1, df2), np.asarray(f, dtype=float)
    if np.isnan(values).any():
        raise ValueError("The statistic has a gap (NaN).")
    return np.reshape([_tails(v, *shape)[1] for v in values.ravel().tolist()], values.shape)[()]


def f_quantile(p: Any, df1: float, df2: float, *, upper: bool = False) -> Any:
    """The f with P(F ≤ f) = p or, if ``upper``, with P(F > f) = p."""
    shape, shares = _shape(df1, df2), _probabilities(p)
    found = [_invert(share, *shape, upper) for share in shares.ravel().tolist()]
    return np.reshape(found, shares.shape)[()]


def chi2_tail(x: Any, df: float) -> Any:
    """P(χ² > x)."""
    _shape(df, inf)
    return f_tail(np.divide(x, df), df, inf)


def chi2_quantile(p: Any, df: float, *, upper: bool = False) -> Any:
    """The x with P(χ² ≤ x) = p or, if ``upper``, with P(χ² > x) = p."""
    return f_quantile(p, df, inf, upper=upper) * df


def t_tail(t: Any, df: float) -> Any:
    """P(T > t). A two-sided p-value is twice this at |t|. With ``df=np.inf``, T is N(0, 1)."""
    t = np.asarray(t, dtype=float)
    beyond = f_tail(t**2, 1, df) / 2
    return np.where(t < 0, 1 - beyond, beyond)[()]


def t_quantile(p: Any, df: float, *, upper: bool = False) -> Any:
    """The t with P(T ≤ t) = p or, if ``upper``, with P(T > t) = p.

    >>> print(f"{t_quantile(0.975, 10):.4f} {t_quantile(0.975, np.inf):.4f}")
    2.2281 1.9600
    """
    p = _probabilities(p)
    size = np.sqrt(f_quantile(2 * np.minimum(p, 1 - p), 1, df, upper=True))
    return size * np.sign(0.5 - p if upper else p - 0.5)


def _tails(f: float, a: float, b: float) -> tuple[float, float]:
    """P(F ≤ f) and P(F > f). The one beyond the mean is computed, so that nothing cancels."""
    odds = a / b * f
    if not 0 < odds < inf:
        return (0.0, 1.0) if odds <= 0 else (1.0, 0.0)
    x, y = odds / (1 + odds), 1 / (1 + odds)  # x follows the beta distribution, and y = 1 − x
    if f <= 1:
        return (lower := _beta_tail(x, y, a, b)), 1 - lower
    return 1 - (upper := _beta_tail(y, x, b, a)), upper


def _beta_tail(x: float, y: float, a: float, b: float) -> float:
    """The regularised incomplete beta function Iₓ(a, b), for x below the mean a/(a + b).

    It is xᵃyᵇ/B(a, b) over a continued fraction, which Lentz's method evaluates from the top.
    """
    n, gap = a + b, a * y - b * x
    fraction = above = a * (gap + 1) / (a + 1)
    below = 0.0
    for m in count(1):
        k = a + 2 * m - 1
        numerator = (a + m - 1) * (n + m - 1) * m * (b - m) * (x / k) ** 2
        denominator = m + m * (b - m) * x / k + (a + m) * (gap + 1 + m * (1 + y)) / (k + 2)
        above, below = denominator + numerator / above, 1 / (denominator + numerator * below)
        fraction *= above * below
        if abs(above * below - 1) < 4 * EPS:
            break
    # With Stirling's formula taken out, the large logarithms of B(a, b) cancel on paper.
    power = a * (log1p(-gap / a) if gap < a / 2 else log(x * n / a)) + b * log1p(gap / b)
    power += _stirling_error(n) - _stirling_error(a) - _stirling_error(b)
    return sqrt(a * b / n / (2 * pi)) * exp(power) / fraction


def _stirling_error(a: float) -> float:
    """log Γ(a), less Stirling's approximation of it."""
    if a < 100:
        return lgamma(a) - (a - 0.5) * log(a) + a - log(2 * pi) / 2
    return 1 / (12 * a) - 1 / (360 * a**3) + 1 / (1260 * a**5)


@lru_cache(maxsize=1024)
def _invert(p: float, a: float, b: float, upper: bool) -> float:
    """The quantile, by bisection on log f over the range of a float."""
    if p > 0.5:
        p, upper = 1 - p, not upper
    if p == 0:
        return inf if upper else 0.0
    low, high = -745.0, 709.0
    for _ in range(62):
        middle = (low + high) / 2
        below, above = _tails(exp(middle), a, b)
        is_too_small = above > p if upper else below < p
        low, high = (middle, high) if is_too_small else (low, middle)
    return exp(high)


def _shape(df1: float, df2: float) -> tuple[float, float]:
    for df, limit in (df1, MAX_DF), (df2, inf):
        if not (isinstance(df, Real) and 1 <= df <= limit):
            raise ValueError(f"Degrees of freedom must be from 1 to {limit:g}, not {df!r}.")
    return float(df1) / 2, min(float(df2), ENDLESS) / 2


def _probabilities(p: Any) -> Any:
    shares = np.asarray(p, dtype=float)
    if not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError(f"p must be a probability from 0 to 1, not {p!r}.")
    return shares
