from functools import cache

import numpy as np
import pytest

from linbook.figures import descent


@cache
def built(figure):
    """Laying a figure out is the slow part, so the cases of a test share one."""
    return figure()


@pytest.mark.parametrize(("kappa", "rate"), [(3, 0.5), (9, 1.8), (99, 2.05)])
def test_the_path_is_gradient_descent(kappa, rate):
    frame = built(descent.condition_and_step).at(kappa=kappa, rate=rate)
    path, A = frame["path"].get_xydata(), np.diag([1 / kappa, 1])
    assert path[1:] == pytest.approx(path[:-1] - rate * path[:-1] @ A)
    assert frame["gap"].get_ydata() == pytest.approx([w @ A @ w / 2 for w in path], abs=2e-12)


@pytest.mark.parametrize("kappa", [1, 3, 9, 19, 99])
def test_both_bounds_hold_at_the_step_one_over_l(kappa):
    frame = built(descent.condition_and_step).at(kappa=kappa, rate=1)
    gap = frame["gap"].get_ydata()
    assert np.all(gap[1:] <= frame["convex"].get_ydata())
    assert np.all(gap <= frame["strongly-convex"].get_ydata())


@pytest.mark.parametrize(
    ("kappa", "rate", "steps"),
    [(1, 1, "1"), (9, 1, "59"), (9, 1.8, "31"), (99, 1.98, "342"), (9, 2, "∞"), (9, 2.05, "∞")],
)
def test_the_step_counts_that_the_text_quotes(kappa, rate, steps):
    frame = built(descent.condition_and_step).at(kappa=kappa, rate=rate)
    assert frame.readout["steps until ρᵏ ≤ 0.001"] == steps


@pytest.mark.parametrize(("schedule", "power"), [("constant", 0), ("root", 0.5), ("square", 2)])
def test_the_expected_gaps_agree_with_a_simulation(schedule, power):
    frame = built(descent.batch_and_schedule).at(batch=4, rate=0.5, schedule=schedule)
    points, rng = frame["points"].get_xydata(), np.random.default_rng(1)
    w, total = np.tile(frame["path"].get_xydata()[0], (4000, 1)), 0
    rates = 0.5 / np.arange(1, 61) ** power
    for rate in rates:
        total = total + rate * w
        w = w - rate * (w - rng.choice(points, (len(w), 4)).mean(axis=1))
    for gid, iterates in [("expected", w), ("averaged", total / rates.sum())]:
        gap = np.sum((iterates - points.mean(axis=0)) ** 2, axis=1).mean() / 2
        assert frame[gid].get_ydata()[len(rates) - 1] == pytest.approx(gap, rel=0.06)


@pytest.mark.parametrize(("batch", "rate"), [(1, 0.2), (4, 0.2), (64, 0.5)])
def test_a_constant_step_levels_off_as_in_example_1_27a(batch, rate):
    frame = built(descent.batch_and_schedule).at(batch=batch, rate=rate)
    level = rate / (batch * (2 - rate))
    assert frame["expected"].get_ydata()[-1] == pytest.approx(level)
    assert frame["gap"].get_ydata()[100:].mean() == pytest.approx(level, rel=0.35)
