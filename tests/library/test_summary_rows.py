"""A row is dropped as a total only when its label and its arithmetic both say so."""

import re
from ast import literal_eval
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


def summary(rows, how="sum", label=None):
    label = {"sum": "Total", "mean": "Average", "median": "Median"}[how] if label is None else label
    return rows.iloc[:, 1:].agg([how]).round(2).assign(shop=label)


def stack(*parts):
    return pd.concat(parts, ignore_index=True)[["shop", "units", "cost", "y"]]


LAYOUTS = {
    "total last": lambda t: [t, summary(t)],
    "total first": lambda t: [summary(t, label="総数"), t],
    "average": lambda t: [t, summary(t, "mean")],
    "both": lambda t: [t, summary(t), summary(t, "mean")],
    "one sum": lambda t: [t, summary(t)[["shop", "y"]]],
    "subtotals": lambda t: [
        *(p for shop, g in t.groupby("shop") for p in (g, summary(g, label=f"{shop} Total"))),
        summary(t, label="Grand total"),
    ],
    "averages of groups": lambda t: [
        p for _, g in t.groupby("shop") for p in (g, summary(g, "mean"))
    ],
    "sums and ratios": lambda t: [t, summary(t, label="Summe").assign(y=3.5)],
    "a single row first": lambda t: [t[:1], summary(t[:1]), t[1:], summary(t[1:]), summary(t)],
    "headings and a total": lambda t: [*LAYOUTS["headings"](t), summary(t)],
    "headings": lambda t: [p for _, g in t.groupby("shop") for p in (summary(g, label="小計"), g)],
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_summaries_are_dropped_and_reported(layout, seed):
    clean = sales(seed)
    table = tables.check(stack(*LAYOUTS[layout](clean)), "y")
    assert table.target.tolist() == clean["y"].tolist()
    assert "Rows dropped as totals or averages" in repr(table)


def test_the_label_may_stand_among_numbers_in_the_index_or_in_a_column_left_out():
    clean = sales(0)
    raw = stack(clean, summary(clean, label="a").assign(units="Summa"))
    assert tables.check(raw, "y").features["units"].tolist() == clean["units"].tolist()
    assert len(tables.check(stack(clean, summary(clean)), "y", leave_out="shop").y) == 30
    raw = clean.drop(columns="shop")
    raw.loc["Total"] = raw.sum()
    assert "1 (row Total)" in repr(tables.check(raw, "y"))


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    "odd",
    [
        lambda t: summary(t, label=""),
        lambda t: summary(t, "mean", label="a"),
        lambda t: summary(t, "median"),
        lambda t: summary(t[:-8]),
        lambda t: t[3:4].assign(shop="Total Wine"),
    ],
    ids=["sum", "mean", "median", "missed rows", "a shop's name"],
)
def test_one_sign_alone_is_refused_and_both_remedies_work(tmp_path, odd, is_first):
    clean = sales(0)
    raw = stack(odd(clean), clean) if is_first else stack(clean, odd(clean))
    raw.to_csv(path := tmp_path / "sales.csv", index=False)
    with pytest.raises(ValueError, match=f"row {2 if is_first else 32}\\.") as refusal:
        tables.check(path, "y")
    drop, keep = (literal_eval(rows) for rows in re.findall(r"_rows=(\[.*?\])", str(refusal.value)))
    assert tables.check(path, "y", drop_rows=drop).y.tolist() == clean["y"].tolist()
    assert tables.check(path, "y", keep_rows=keep).y.tolist() == raw["y"].tolist()


def test_a_true_total_can_be_kept_and_a_row_that_is_not_there_is_refused():
    raw = stack(clean := sales(0), summary(clean))
    assert len(tables.check(raw, "y", keep_rows=30).y) == 31
    with pytest.raises(ValueError, match="0 rows are numbered 99"):
        tables.check(raw, "y", drop_rows=[99])
    with pytest.raises(ValueError, match="2 rows are numbered 0"):
        tables.check(pd.concat([clean, clean[:1]]), "y", drop_rows=[0])


def test_a_wrong_subtotal_among_right_ones_is_refused():
    raw = stack(*LAYOUTS["subtotals"](sales(0)))
    raw.loc[7, ["units", "y"]] += 500
    with pytest.raises(ValueError, match=r"row 7\."):
        tables.check(raw, "y")


def test_statistics_below_a_total_are_asked_about_whatever_they_are_called():
    raw = stack(t := sales(0), summary(t, "mean"), summary(t, "median"), summary(t, "std", "Écart"))
    with pytest.raises(ValueError, match=r"drop_rows=\[31, 32\]"):
        tables.check(raw, "y")
    assert len(tables.check(raw, "y", drop_rows=[31, 32]).y) == 30


def test_the_centre_points_of_an_experiment_stay():
    rng = np.random.default_rng(0)
    levels = [*product([150, 200], [10, 30], [100, 300], [2, 6]), *[(175, 20, 200, 4)] * 4]
    raw = pd.DataFrame(levels, columns=list("abcd")).assign(y=rng.normal(70, 5, 20).round(1))
    assert len(tables.check(raw, "y").target) == 20


def test_no_observation_is_dropped_even_beside_a_grade_called_average():
    rng = np.random.default_rng(0)
    draws = [
        lambda size: rng.poisson(2, size),
        lambda size: rng.normal(size=size).round(1),
        lambda size: rng.normal(size=size).round(2).cumsum(axis=1),  # computed columns
        lambda size: rng.lognormal(5, 2, size).round(2),
        lambda size: rng.integers(1, 50, (size[0], 1)) * np.array([10, 2, 12]),  # net, tax, gross
        lambda size: rng.lognormal(7, 1, size).round(),
        lambda size: np.sort(rng.integers(100, size=size), axis=0),
        lambda size: np.repeat(rng.normal(size=size), 3, axis=0),
        lambda size: np.outer(np.arange(size[0]), rng.normal(size=size[1])),
    ]
    for draw in draws * 15:
        raw = pd.DataFrame(draw((rng.integers(30, 200), rng.integers(2, 5)))).rename(columns=str)
        numbers, raw["grade"] = [*raw], rng.choice(["poor", "average", "good"], len(raw))
        assert len(tables.check(raw, "0", numbers=numbers).target) == len(raw)
