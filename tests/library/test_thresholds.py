import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linbook import hard_threshold, soft_threshold

Z = np.array([3, -0.5, 1.2, -2])
GRID = np.arange(-5000, 5001) / 1000


def test_example_2_13():
    assert_allclose(soft_threshold(Z, 1), [2, 0, 0.2, -1], rtol=1e-15)
    assert_array_equal(hard_threshold(Z, np.sqrt(2)), [3, 0, 0, -2])


@pytest.mark.parametrize("lam", [0, 0.3, 1, 4])
@pytest.mark.parametrize("z", [-3.2, -1, -0.1, 0, 0.7, 2.5])
def test_each_rule_minimises_its_objective(z, lam):
    loss = (GRID - z) ** 2 / 2
    assert soft_threshold(z, lam) == pytest.approx(GRID[np.argmin(loss + lam * abs(GRID))])
    assert hard_threshold(z, np.sqrt(2 * lam)) == GRID[np.argmin(loss + lam * (GRID != 0))]


@pytest.mark.parametrize("rule", [soft_threshold, hard_threshold])
class TestBothRules:
    def test_zeros_are_exact_and_have_no_minus_sign(self, rule):
        result = rule([-1, -0.5, 1], 1)
        assert not result.any()
        assert not np.signbit(result).any()

    def test_shape_is_kept(self, rule):
        assert isinstance(rule(3, 1), float)
        assert_array_equal(rule(Z.reshape(2, 2), 1), rule(Z, 1).reshape(2, 2))

    def test_small_integers_do_not_overflow(self, rule):
        assert rule(np.int8(-128), 0) == -128

    def test_bad_input_is_refused(self, rule):
        with pytest.raises(ValueError, match="-1"):
            rule(Z, -1)
        with pytest.raises(ValueError, match=r"^z "):
            rule([1, np.nan], 1)
