"""Split a table and cut its folds, so that no test row is closely related to a training row."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import linbook as lb
from linbook.arrays import Indices
from linbook.evaluation.splits import Split
from linbook.language import tr
from linbook.tables.checking import Table
from linbook.tables.reading import Sheet
from linbook.tables.rows import copies
from linbook.tables.spelling import tidy_all

_DAYS = ["%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%d-%b-%Y", "%m.%Y", "%m/%Y", "%b-%Y"]
_DAYS += [day.replace("%Y", "%y") for day in _DAYS if "%d" in day] + ["%Y年%m月%d日"]
_FORMATS = ["ISO8601", *(day + hour for day in _DAYS for hour in ("", " %H:%M", " %H:%M:%S"))]


def hold_out(
    table: Table, sheet: Sheet, groups: str | None, time: str | None
) -> tuple[Indices, Indices, list[Split], str | None, str]:
    """Training rows, test rows, the former's folds, `Analysis.dependence`, and a sentence."""
    y, stratify = table.target.to_numpy(), table.kind != "number"
    originals = copies(pd.concat([table.features, table.target], axis=1))
    by, key, how = "groups", originals, tr("at random.")
    if time:
        by, key, how = (
            "time",
            _times(time, sheet),
            tr("the latest by {column}.").format(column=time),
        )
    elif groups:
        key = np.array([text.casefold() for text in _texts(groups, sheet)])
        how = tr("by {column}.").format(column=groups)
    if repeated := len(y) - len(np.unique(originals)):
        how += tr(" Copies of other rows, kept on the same side: {n}.").format(n=repeated)
    dependence = "time" if time else "groups" if groups else "copies" if repeated else None

    def apart(split: Split, ids: Indices) -> Split:
        """A copy in another group, or of another day, is not tested."""
        return split[0], split[1][~np.isin(ids[split[1]], ids[split[0]])]

    train, test = apart(lb.train_test_split(y, 0.25, 0, stratify, **{by: key}), originals)
    for count in (5, 4, 3) if len(test) else ():
        with suppress(ValueError):  # too few groups or times for so many folds
            folds = lb.fold_indices(y[train], count, 0, stratify, **{by: key[train]})
            folds = [apart(fold, originals[train]) for fold in folds]
            sentence = tr("{train} training rows and {test} test rows, {how}")
            sentence = sentence.format(train=len(train), test=len(test), how=how)
            return train, test, lb.fold_indices(y[train], folds), dependence, sentence
    raise ValueError(
        f"There are too few different values of {groups or time or 'the rows'}, in all or in some "
        f"class, for a test and three folds. Rows that are copies of others: {repeated}."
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
    read = partial(pd.to_datetime, errors="coerce", utc=True)
    dates = [read(texts, format=f) for f in _FORMATS if read(texts[:1], format=f).notna().all()]
    readings = [r for r in dates if r.notna().all()] or [pd.to_numeric(texts, "coerce")]
    orders = [reading.rank() for reading in readings if reading.notna().all()]
    if not orders or not all(order.equals(orders[0]) for order in orders):
        raise ValueError(
            f"The order of column {name!r} is not clear from cells such as {texts.iloc[0]!r}. "
            "Write them all as numbers, or as dates like 2024-03-01, or save the file as .xlsx."
        )
    return orders[0].to_numpy()
