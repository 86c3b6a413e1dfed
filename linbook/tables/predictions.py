"""The columns that new rows gain: a prediction, the probabilities of the classes, and a warning."""

import re
from typing import Any

import numpy as np

import linbook as lb
from linbook.arrays import Mask
from linbook.data.printing import in_order, rounded
from linbook.language import tr
from linbook.tables.encoding import GAP, Encoder
from linbook.tables.fitting import probabilities
from linbook.tables.spelling import Cells, tidy
from linbook.tables.table import Columns

FAR = 0.5  # of the training range, beyond either end of it


def predictions(model: Any, X: Any, heading: str = "predicted") -> dict[str, Cells]:
    """The predictions, and for a classifier a column of probabilities for each class."""
    predicted = model.predict(X)
    if not isinstance(model, lb.Classifier):
        return {heading: predicted}
    P = dict(zip(map(str, model.classes), probabilities(model, X).T, strict=True))
    shares = {f"P({label})": P[label] for label in (in_order(P) if len(P) > 2 else P)}
    return {heading: _as_typed(predicted, [*P])} | shares


def by_formula(model: Any, rows: Columns, target: str, usable: Mask) -> dict[str, Cells]:
    """The same for a formula's fit. It fills in nothing, so the other rows are left blank."""
    heading = "predicted" if model.names.left == target else f"predicted {model.names.left}"
    # If no row will do, the fit's own error says why.
    columns = predictions(model, rows.take(usable) if usable.any() else rows, heading)
    for name, cells in columns.items():
        columns[name] = np.full(len(usable), None, float if cells.dtype == float else object)
        columns[name][usable] = cells
    return columns


def warnings(features: Columns, training: Columns, encode: Encoder, usable: Mask) -> Cells:
    """Each begins with our own words, so that a spreadsheet takes none for a formula."""
    found = [[] if has_prediction else [tr("no prediction")] for has_prediction in usable]
    for name, cells in features.items():
        if name in encode.medians:
            low, high = np.nanmin(training[name]), np.nanmax(training[name])
            is_odd = ~(abs(cells - (low + high) / 2) <= (FAR + 0.5) * (high - low))
            fault = tr("far outside {low} to {high}").format(low=rounded(low), high=rounded(high))
        else:
            is_odd = np.array([(label or GAP) not in encode.shares[name] for label in cells])
            is_odd |= ~usable & np.equal(cells, np.array(None))
            fault = tr("unknown category")
        for row in np.flatnonzero(is_odd):
            text = tr("{fault}: {name} {value}") if tidy(cells[row]) else tr("missing: {name}")
            found[row].append(text.format(fault=fault, name=name, value=tidy(cells[row])))
    return np.array([tr("; ").join(faults) for faults in found], dtype=object)


def _as_typed(labels: Any, classes: list[str]) -> Any:
    """Classes such as 0 and 1, or TRUE and FALSE, as pandas would read them from the file."""
    if all(re.fullmatch(r"0|-?[1-9]\d*", label) for label in classes):
        return labels.astype(np.int64)
    if {label.casefold() for label in classes} == {"true", "false"}:
        return np.char.lower(labels.astype(str)) == "true"
    return labels
