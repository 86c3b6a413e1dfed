"""Fill gaps and turn categories into columns of 0 and 1, as the training rows dictate."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.arrays import Matrix
from linbook.data.conversion import is_gap, labelled_like
from linbook.data.printing import format_table, in_order, rounded
from linbook.language import tr
from linbook.tables.reading import refuse_unknown
from linbook.tables.spelling import Cells, tidy, tidy_all

GAP = "(gap)"
MAX_CATEGORIES = 2000  # in all the columns together; each becomes a dense column of the design


@dataclass(frozen=True, eq=False, repr=False)
class Encoder:
    """The map from features to numbers that `encoder` learned. Call it on any rows.

    Attributes
    ----------
    medians : mapping
        For each column of numbers, the value that fills its gaps.
    shares : mapping
        For each column of categories, the share of the training rows in each category.
    references : mapping or None
        For each column of categories, the one that gets no column, if `encoder` was asked for that.
    """

    medians: Mapping[str, float]
    shares: Mapping[str, Mapping[str, float]]
    references: Mapping[str, str] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the columns of numbers that it makes."""
        levels = (f"{name}={level}" for name in self.shares for level in self._levels(name))
        return (*self.medians, *levels)

    def __call__(self, features: Any) -> Any:
        """Return numbers without gaps, with the same rows: a frame for a frame, or an array."""
        columns = _by_name(features)
        refuse_unknown([*self.medians, *self.shares], columns)
        if self.references is not None:
            _refuse_gaps({name: columns[name] for name in (*self.medians, *self.shares)})
            if unseen := self.unseen(features):
                fault = tr(
                    "No training row had the categories {unseen}, so they have no weight. With "
                    "all indicators 0 they would pass for the reference. Leave those rows out."
                )
                raise ValueError(fault.format(unseen=unseen))
        parts = [self._filled(name, columns[name]) for name in self.medians]
        parts += [self._indicators(name, columns[name]) for name in self.shares]
        return labelled_like(features, np.column_stack(parts), self.names)

    def unseen(self, features: Any) -> dict[str, list[str]]:
        """The categories in these rows that no training row had, by column."""
        columns = _by_name(features)
        new = {name: set(_labels(columns[name])) - set(seen) for name, seen in self.shares.items()}
        return {name: in_order(labels) for name, labels in new.items() if labels}

    def _levels(self, name: str) -> list[str]:
        return [level for level in self.shares[name] if level != (self.references or {}).get(name)]

    def _filled(self, name: str, cells: Cells) -> Matrix:
        if cells.dtype == object:
            fault = tr(
                "Column {name!r} held numbers in training, but now holds text. Give plain "
                "numbers, such as 1250.5, without quotes or units."
            )
            raise ValueError(fault.format(name=name))
        return np.where(np.isnan(cells), self.medians[name], cells)

    def _indicators(self, name: str, cells: Cells) -> Matrix:
        shares, levels = self.shares[name], self._levels(name)
        # After a row for each level come zeros for the reference, and the shares for the unknown.
        rows = np.vstack([np.eye(len(levels) + 1, len(levels)), [shares[k] for k in levels]])
        place = dict.fromkeys(shares, -2) | {level: k for k, level in enumerate(levels)}
        return rows[[place.get(label, -1) for label in _labels(cells)]]

    def __repr__(self) -> str:
        if self.references is not None:
            lines = [(name, 1, "") for name in self.medians]
            lines += [(name, len(self.shares[name]) - 1, r) for name, r in self.references.items()]
            header = [tr("feature"), tr("columns"), tr("reference level")]
            return format_table(tr("Encoder"), header, lines, whole=True)
        rows = [(name, 1, rounded(median)) for name, median in self.medians.items()]
        others = [(name, len(shares), tr("a category")) for name, shares in self.shares.items()]
        header = [tr("feature"), tr("columns"), tr("a gap becomes")]
        return format_table(tr("Encoder"), header, [*rows, *others])


def encoder(features: Any, reference: bool | Mapping[str, Any] = False) -> Encoder:
    """Learn from the training rows how to turn features into a design.

    A gap among numbers becomes the training median. Each category, a gap included, gets a column
    of 0 and 1. A category that training never saw gets each column's training mean, so it counts
    as an average of the known ones. A column of numbers with no value in training is left out.

    Parameters
    ----------
    features : DataFrame or mapping of columns
        Training rows of the `features` of a `Table`. Any column of text is taken as categories,
        so pass raw data through `check` first.
    reference : bool or mapping
        For an unpenalised fit. If True, the commonest category of each column (of equals, the first
        in sorted order) gets no indicator, and the others' weights are differences from it. A
        mapping such as ``{"eye": "b"}`` does the same, but chooses for the columns that it names.
        Intervals would take a filled-in value for a measured one, so gaps and unseen categories
        are then refused.

    Returns
    -------
    Encoder

    Examples
    --------
    >>> import pandas as pd
    >>> encode = encoder(pd.DataFrame({"age": [20, 30, 70, None], "eye": list("aaab")}))
    >>> encode(pd.DataFrame({"age": [None, 41], "eye": ["b", "c"]}))
        age  eye=a  eye=b
    0  30.0   0.00   1.00
    1  41.0   0.75   0.25
    >>> encoder({"eye": list("abbc")}, reference=True)
    Encoder
    feature  columns  reference level
    eye            2                b
    """
    medians, shares, columns = {}, {}, _by_name(features)
    for name, cells in columns.items():
        if cells.dtype == object:
            counts = Counter(_labels(cells))
            shares[name] = {label: counts[label] / len(cells) for label in in_order(counts)}
        elif not np.isnan(cells).all():
            medians[name] = float(np.nanmedian(cells))
    if not (medians or any(shares.values())):
        raise ValueError(tr("The training rows hold no values to learn from."))
    check_category_count({name: len(labels) for name, labels in shares.items()})
    if reference is False:
        return Encoder(medians, shares)
    _refuse_gaps(columns)
    return Encoder(medians, shares, _references(shares, {} if reference is True else reference))


def check_category_count(counts: Mapping[str, int]) -> None:
    """Refuse more categories than a dense design can hold."""
    if (total := sum(counts.values())) > MAX_CATEGORIES:
        name = max(counts, key=counts.__getitem__)
        fault = tr(
            "There are {total} categories, {n} of them in column {name!r}; the limit is {limit}. "
            "Merge them, or add it to leave_out."
        )
        raise ValueError(fault.format(total=total, n=counts[name], name=name, limit=MAX_CATEGORIES))


def _references(shares: Mapping[str, Mapping[str, float]], chosen: Any) -> dict[str, str]:
    if not isinstance(chosen, Mapping):
        fault = tr("reference must be True or like {{'town': 'Ulm'}}, not {given!r}.")
        raise ValueError(fault.format(given=chosen))
    references = {name: max(seen, key=seen.__getitem__) for name, seen in shares.items()}
    for name, label in ((tidy(name), tidy(label)) for name, label in chosen.items()):
        if label not in shares.get(name, ()):
            fault = tr("{label!r} is not a category of {name!r}. There are {levels}.")
            levels = {
                key: list(seen) for key, seen in shares.items() if name not in shares or key == name
            }
            raise ValueError(fault.format(label=label, name=name, levels=levels))
        references[name] = label
    return references


def _refuse_gaps(columns: Mapping[str, Cells]) -> None:
    for name, cells in columns.items():
        if GAP in _labels(cells):
            fault = tr(
                "Column {name!r} has gaps, which are not filled in when there are reference "
                "levels. Keep the complete rows, features.dropna(), or leave the column out."
            )
            raise ValueError(fault.format(name=name))


def _by_name(features: Any) -> dict[str, Cells]:
    """Each column as float64 if it holds nothing but numbers and gaps, and otherwise as objects."""
    columns = {}
    for name, column in features.items():
        kind = getattr(column, "dtype", np.dtype(object))
        if kind.kind in "biuf":
            cells = np.asarray(column, dtype=float)
        else:
            cells = np.array([None if is_gap(cell) else cell for cell in column], dtype=object)
            if not hasattr(kind, "categories") and {*map(type, cells)} <= {int, float, type(None)}:
                cells = cells.astype(float)
        columns[tidy(name)] = cells
    return columns


def _labels(cells: Cells) -> list[str]:
    """Spelled as `check` spells them, so that 2.0 and " 2" in new rows are the category 2."""
    return [label or GAP for label in tidy_all(cells)]
