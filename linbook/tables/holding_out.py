"""Split a table and cut its folds, so that no test row is closely related to a training row."""

from contextlib import suppress
from typing import Any

import numpy as np

import linbook as lb
from linbook.arrays import Indices
from linbook.evaluation.splits import Split
from linbook.language import tr
from linbook.tables.column import Column, name_rows
from linbook.tables.dates import time_ranks
from linbook.tables.rows import copies
from linbook.tables.table import Table

# Copies raise a variance by about the mean count of a row's equals. Up to this, a 95% interval
# still covers more than 92%.
TOLERABLE = 1.2


def hold_out(
    table: Table, groups: str | None, time: str | None
) -> tuple[Indices, Indices, list[Split], str | None, str]:
    """Training rows, test rows, the former's folds, `Analysis.dependence`, and a sentence."""
    y, stratify, rows = table.y, table.kind != "number", table.columns.rows
    originals = copies([y, *table.columns.values()])
    by, key, how = "groups", originals, tr("at random.")
    if time:
        by, key, how = "time", _keys(time, table, True), tr("the latest by {column}.")
    elif groups:
        key, how = _keys(groups, table, False), tr("by {column}.")
    how = how.format(column=time or groups)
    if len(repeats := np.flatnonzero(originals != np.arange(len(y)))):
        note = tr(
            "Copies of other rows, kept on the same side: {n} ({rows}; copied from {originals})."
        )
        named, of = name_rows(rows[repeats]), name_rows(rows[originals[repeats]])
        how += "\n" + note.format(n=len(repeats), rows=named, originals=of)
    has_many_copies = np.bincount(originals)[originals].mean() > TOLERABLE
    dependence = by if time or groups else "copies" if has_many_copies else None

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
    fault = tr(
        "There are too few different values of {what}, in all or in some class, for a test and "
        "three folds. Rows that are copies of others: {n}."
    )
    raise ValueError(fault.format(what=groups or time or tr("the rows"), n=len(repeats)))


def _keys(name: str, table: Table, is_time: bool) -> Any:
    """Each row's group, or the rank of its time."""
    rows = table.sheet.rows
    column = Column(
        name, table.sheet.columns[name], rows, "categories", table.replace.get(name, {})
    )
    if (is_gap := column.is_gap if is_time else column.texts == "").any():
        fault = tr("has no value in {rows}. Fill it in, or leave such rows out with drop_rows=.")
        column.refuse(fault, rows=name_rows(rows[is_gap]))
    if not is_time:
        return np.array([text.casefold() for text in column.texts])
    if (ranks := time_ranks(column.texts)) is None:
        fault = tr(
            "has cells such as {cells}, whose order is not clear. Write them all as numbers, or "
            "as dates like 2024-03-01, or save the file as .xlsx."
        )
        column.refuse(fault, min(column.texts, key=lambda text: any(map(str.isdigit, text))))
    return ranks
