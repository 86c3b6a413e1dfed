"""Totals and averages are found by arithmetic, and observations are not taken for them."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from linbook import tables


def sales(seed):
    rng = np.random.default_rng(seed)
    shops = np.repeat(["a", "b", "c", "d"], [7, 1, 12, 10])
    units, cost = rng.integers(5, 400, 30), rng.normal(20, 90, 30).round(1)
    return pd.DataFrame({"shop": shops, "units": units, "cost": cost}).assign(
        y=(3 * units + rng.normal(0, 50, 30)).round(2)
    )


def summary(rows, how="sum"):
    return rows.iloc[:, 1:].agg([how]).round(2).assign(shop="a")


LAYOUTS = {
    "total last": lambda t: [t, summary(t)],
    "total first": lambda t: [summary(t), t],
    "average": lambda t: [t, summary(t, "mean")],
    "both": lambda t: [t, summary(t), summary(t, "mean")],
    "one sum": lambda t: [t, summary(t)[["y"]]],
    "subtotals": lambda t: [
        *(p for _, g in t.groupby("shop") for p in (g, summary(g))),
        summary(t),
    ],
    "sums and ratios": lambda t: [t, summary(t).assign(y=3.5)],
    "a single row first": lambda t: [t[:1], summary(t[:1]), t[1:], summary(t[1:]), summary(t)],
    "headings and a total": lambda t: [*LAYOUTS["headings"](t), summary(t)],
    "headings": lambda t: [p for _, g in t.groupby("shop") for p in (summary(g), g)],
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_summaries_are_dropped_and_reported(layout, seed):
    clean = sales(seed)
    table = tables.check(pd.concat(LAYOUTS[layout](clean), ignore_index=True), "y")
    assert table.target.tolist() == clean["y"].tolist()
    assert "Dropped as sums or averages" in repr(table)


def test_a_label_in_a_column_of_numbers_goes_with_its_row():
    clean = sales(0)
    raw = pd.concat([clean, summary(clean).assign(units="Summa")], ignore_index=True)
    assert tables.check(raw, "y").features["units"].tolist() == clean["units"].tolist()


def test_a_total_that_missed_a_row_is_refused():
    clean = sales(0)
    with pytest.raises(ValueError, match="if it is a total, delete its row"):
        tables.check(pd.concat([clean, summary(clean[:-1])], ignore_index=True), "y")


def test_the_centre_points_of_an_experiment_stay():
    rng = np.random.default_rng(0)
    levels = [*product([150, 200], [10, 30], [100, 300], [2, 6]), *[(175, 20, 200, 4)] * 4]
    raw = pd.DataFrame(levels, columns=list("abcd")).assign(y=rng.normal(70, 5, 20).round(1))
    assert len(tables.check(raw, "y").target) == 20


def test_no_observation_is_dropped():
    rng = np.random.default_rng(0)
    draws = [
        lambda size: rng.poisson(2, size),
        lambda size: rng.normal(size=size).round(1),
        lambda size: rng.lognormal(5, 2, size).round(2),
        lambda size: rng.lognormal(5, 1, (size[0], 1)).round() * rng.integers(1, 4, size),
        lambda size: rng.lognormal(7, 1, size).round(),
        lambda size: np.sort(rng.integers(100, size=size), axis=0),
        lambda size: np.repeat(rng.normal(size=size), 3, axis=0),
        lambda size: np.outer(np.arange(size[0]), rng.normal(size=size[1])),
    ]
    for draw in draws * 15:
        raw = pd.DataFrame(draw((rng.integers(16, 200), rng.integers(2, 5)))).rename(columns=str)
        assert len(tables.check(raw, "0", numbers=raw.columns).target) == len(raw)
