"""Claims of Section 3.2 that no cell prints."""

import numpy as np
import pytest

import linbook as lb
from linbook import datasets
from tests.support.claims import says


@pytest.fixture
def sample():
    rng = np.random.default_rng(0)
    return rng.standard_t(3, size=(12, 3)), rng.normal(size=12)


def test_hc3_is_the_sum_of_the_squared_changes_on_deleting_a_row(sample):
    X, y = sample
    fit = lb.ols(X, y)
    changes = [fit.coef - lb.ols(np.delete(X, i, 0), np.delete(y, i)).coef for i in range(12)]
    errors = lb.summary(fit, robust=True).standard_error[1:]
    assert errors == pytest.approx(np.linalg.norm(changes, axis=0))


@pytest.mark.parametrize("spread", [0, 0.3, 3])
def test_the_bounds_on_the_bias_of_the_sandwich(sample, spread):
    says(
        "3-2-diagnostics",
        r"\mathbb E\,\hat V_0 &= \sigma_\varepsilon^2\sum_i c_i^2\,(1 - h_i),",
        r"\mathbb E\,\hat V_3 &= \sigma_\varepsilon^2\sum_i \frac{c_i^2}{1 - h_i}.",
        r" (1 - h_{\max})^2\,V \le \mathbb E\,\hat V_0 \le \mathbb E\,\hat V_3, \\ V \le ",
        r"\hat V_3 \le V + \frac{h_{\max}\,\tau_{\max}^2}{1 - h_{\max}}\,\lVert c\rVert^2 .",
    )
    X, z = sample
    variances, c = np.exp(spread * z), np.linalg.pinv(X)[0]
    H = X @ np.linalg.pinv(X)
    h, squares = np.diag(H), (np.eye(12) - H) ** 2 @ variances
    true, hc0, hc3 = c**2 @ variances, c**2 @ squares, c**2 @ (squares / (1 - h) ** 2)
    assert (1 - h.max()) ** 2 * true <= hc0 <= hc3
    assert true <= hc3 <= true + h.max() / (1 - h.max()) * variances.max() * (c @ c)
    if not spread:
        assert [hc0, hc3] == pytest.approx([c**2 @ (1 - h), c**2 @ (1 / (1 - h))])


def test_a_dummy_for_one_row_has_the_studentised_residual_as_its_statistic(sample):
    X, y = sample
    table = lb.summary(lb.ols(np.column_stack([X, np.eye(12)[4]]), y))
    found = lb.diagnostics(lb.ols(X, y))
    assert table.statistic[-1] == pytest.approx(found.studentized[4])
    assert table.estimate[-1] == pytest.approx(found.residual[4] / (1 - found.leverage[4]))


def test_masking_leaves_every_cooks_distance_small():
    x = np.arange(1.0, 11)
    fit = lb.ols([*x, 30, 30, 30], [*(x + (-1) ** x), 0, 0, 0])
    assert lb.diagnostics(fit).cooks_distance.max() < 0.5


def test_engels_spending_rises_more_slowly_at_high_incomes():
    income, food, _ = datasets.engel()
    assert income.argmax() == 137
    curved = lb.ols(np.column_stack([income, income**2]), food, weights=income[:, 0] ** -2)
    assert lb.summary(curved, robust=True).upper[-1] < 0
