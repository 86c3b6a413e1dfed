"""Fill gaps and turn categories into columns of 0 and 1, as the training rows dictate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from linbook.data.printing import format_table
from linbook.language import tr
from linbook.tables.spelling import tidy, tidy_all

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

    def __call__(self, features: pd.DataFrame) -> pd.DataFrame:
        """Return a frame of numbers without gaps, with the same rows."""
        features = features.rename(columns=tidy)
        if missing := [name for name in (*self.medians, *self.shares) if name not in features]:
            raise ValueError(f"The rows lack the columns {missing}.")
        if self.references is not None:
            _refuse_gaps(features[[*self.medians, *self.shares]])
            if unseen := self.unseen(features):
                raise ValueError(
                    f"No training row had the categories {unseen}, so they have no weight. With "
                    "all indicators 0 they would pass for the reference. Leave those rows out."
                )
        names, columns = [*self.medians], []
        for name, median in self.medians.items():
            if not is_numeric_dtype(features[name]) and features[name].notna().any():
                raise ValueError(
                    f"Column {name!r} held numbers in training, but now holds text. Give plain "
                    "numbers, such as 1250.5, without quotes or units."
                )
            columns.append(features[name].astype(np.float64).fillna(median).to_numpy())
        for name, shares in self.shares.items():
            # An unknown label has the place −1, which picks the last row: the shares.
            rows = np.vstack([np.eye(len(shares)), list(shares.values())])
            labels = pd.Index(list(shares))
            kept = labels != (self.references or {}).get(name)
            columns.append(rows[:, kept][labels.get_indexer(_labels(features[name]))])
            names += [f"{name}={label}" for label in labels[kept]]
        return pd.DataFrame(np.column_stack(columns), features.index, names)

    def unseen(self, features: pd.DataFrame) -> dict[str, list[str]]:
        """The categories in these rows that no training row had, by column."""
        features = features.rename(columns=tidy)
        new = {name: set(_labels(features[name])) - set(seen) for name, seen in self.shares.items()}
        return {name: sorted(labels) for name, labels in new.items() if labels}

    def __repr__(self) -> str:
        if self.references is not None:
            lines = [(name, 1, "") for name in self.medians]
            lines += [(name, len(self.shares[name]) - 1, r) for name, r in self.references.items()]
            header = [tr("feature"), tr("columns"), tr("reference level")]
            return format_table(tr("Encoder"), header, lines, whole=True)
        rows = [(name, 1, median) for name, median in self.medians.items()]
        others = [(name, len(shares), tr("a category")) for name, shares in self.shares.items()]
        header = [tr("feature"), tr("columns"), tr("a gap becomes")]
        return format_table(tr("Encoder"), header, [*rows, *others])


def encoder(features: pd.DataFrame, reference: bool | Mapping[str, Any] = False) -> Encoder:
    """Learn from the training rows how to turn features into a design.

    A gap among numbers becomes the training median. Each category, a gap included, gets a column
    of 0 and 1. A category that training never saw gets each column's training mean, so it counts
    as an average of the known ones. A column of numbers with no value in training is left out.

    Parameters
    ----------
    features : DataFrame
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
    >>> encode = encoder(pd.DataFrame({"age": [20, 30, 70, None], "eye": list("aaab")}))
    >>> encode(pd.DataFrame({"age": [None, 41], "eye": ["b", "c"]}))
        age  eye=a  eye=b
    0  30.0   0.00   1.00
    1  41.0   0.75   0.25
    >>> encoder(pd.DataFrame({"eye": list("abbc")}), reference=True)
    Encoder
    feature  columns  reference level
    eye            2                b
    """
    medians, shares = {}, {}
    for name, column in features.rename(columns=tidy).items():
        if not is_numeric_dtype(column):
            shares[name] = _labels(column).value_counts(normalize=True).sort_index().to_dict()
        elif column.notna().any():
            medians[name] = float(column.median())
    if not len(features) or not (medians or shares):
        raise ValueError("The training rows hold no values to learn from.")
    check_category_count({name: len(labels) for name, labels in shares.items()})
    if reference is False:
        return Encoder(medians, shares)
    _refuse_gaps(features)
    return Encoder(medians, shares, _references(shares, {} if reference is True else reference))


def _references(shares: Mapping[str, Mapping[str, float]], chosen: Any) -> dict[str, str]:
    if not isinstance(chosen, Mapping):
        raise ValueError(f"reference must be True or like {{'town': 'Ulm'}}, not {chosen!r}.")
    references = {name: max(seen, key=seen.__getitem__) for name, seen in shares.items()}
    for name, label in ((tidy(name), tidy(label)) for name, label in chosen.items()):
        if name not in shares:
            raise ValueError(f"{name!r} is not among the columns of categories, {list(shares)}.")
        if label not in shares[name]:
            raise ValueError(f"{label!r} is not a category of {name!r}: {list(shares[name])}.")
        references[name] = label
    return references


def _refuse_gaps(features: pd.DataFrame) -> None:
    for name, column in features.items():
        if (column.isna() if is_numeric_dtype(column) else _labels(column) == GAP).any():
            raise ValueError(
                f"Column {name!r} has gaps, which are not filled in when there are reference "
                "levels. Keep the complete rows, features.dropna(), or leave the column out."
            )


def check_category_count(counts: Mapping[str, int]) -> None:
    """Refuse more categories than a dense design can hold."""
    if sum(counts.values()) > MAX_CATEGORIES:
        name = max(counts, key=counts.__getitem__)
        raise ValueError(
            f"There are {sum(counts.values())} categories, {counts[name]} of them in column "
            f"{name!r}; the limit is {MAX_CATEGORIES}. Merge them, or add it to leave_out."
        )


def _labels(column: pd.Series) -> pd.Series:
    """Spelled as `check` spells them, so that 2.0 and " 2" in new rows are the category 2."""
    return pd.Series(tidy_all(column.tolist()), column.index).replace("", GAP)
