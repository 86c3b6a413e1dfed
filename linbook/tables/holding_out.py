"""Split a table and cut its folds, so that no test row has a near relation in training."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

import linbook as lb
from linbook.arrays import Indices
from linbook.evaluation.splits import Split
from linbook.tables.checking import Table
from linbook.tables.reading import Sheet
from linbook.tables.rows import copies
from linbook.tables.spelling import tidy_all

_DATE_FORMATS = ["ISO8601", "%Y年%m月%d日", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"]


def hold_out(
    table: Table, sheet: Sheet, groups: str | None, time: str | None
) -> tuple[Indices, Indices, list[Split], str]:
    """The training rows, the test rows, the folds of the former, and a sentence about them."""
    y, by, how = table.target.to_numpy(), "groups", "at random."
    if time:
        by, key, how = "time", _times(time, sheet), f"the latest by {time}."
    elif groups:
        key, how = [text.casefold() for text in _texts(groups, sheet)], f"by {groups}."
    else:
        key = copies(pd.concat([table.features, table.target], axis=1))
        if repeated := len(key) - len(np.unique(key)):
            how += f" Copies of other rows, kept on the same side: {repeated}."
    key, stratify = np.asarray(key), table.kind != "number"
    train, test = lb.train_test_split(y, 0.25, 0, stratify, **{by: key})
    how = f"{len(train)} training rows and {len(test)} test rows, {how}"
    for count in 5, 4, 3:
        with suppress(ValueError):  # too few groups or times for so many folds
            return (
                train,
                test,
                lb.fold_indices(y[train], count, 0, stratify, **{by: key[train]}),
                how,
            )
    raise ValueError(
        f"There are too few different values of {groups or time or 'the rows'}, in all or in some "
        "class, for a test and three folds."
    )


def _texts(name: str, sheet: Sheet) -> Any:
    texts = tidy_all(sheet.columns[name].tolist())
    if not texts.all():
        row = sheet.rows[(texts == "").argmax()]
        raise ValueError(f"Column {name!r} is empty in row {row}. Fill it in, or delete the row.")
    return texts


def _times(name: str, sheet: Sheet) -> Any:
    """The rank of each row's time, if every way to read the column gives the same order."""
    texts = pd.Series(_texts(name, sheet))
    readings = [pd.to_datetime(texts, format=f, errors="coerce", utc=True) for f in _DATE_FORMATS]
    orders = [r.rank() for r in (pd.to_numeric(texts, "coerce"), *readings) if r.notna().all()]
    if not orders or not all(order.equals(orders[0]) for order in orders):
        raise ValueError(
            f"The order of column {name!r} is not clear from cells such as {texts.iloc[0]!r}. "
            "Write them all as numbers, or as dates like 2024-03-01, or save the file as .xlsx."
        )
    return orders[0]
