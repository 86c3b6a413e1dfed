"""Give each column mean 0 and variance 1, as the training rows dictate (Section 2.6)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linbook.arrays import Frozen, Mask, Matrix, Names, Vector
from linbook.data.conversion import labelled_like
from linbook.data.design import Design
from linbook.data.inputs import read_new_features
from linbook.data.printing import feature_names, format_table
from linbook.data.rank import above_rounding, find_recipes
from linbook.language import tr


@dataclass(frozen=True, eq=False, repr=False)
class Standardizer(Frozen):
    """The map x ↦ (x − mean) / scale that `standardizer` learned. Call it on any rows.

    Attributes
    ----------
    mean, scale : (d,) arrays
        The mean and standard deviation (divisor n) of each training column.
    constant : (d,) boolean array
        The columns that did not vary. Their scale is 1, and they always map to 0.
    names : tuple of str or None
        The column names of the training data, if it had any.
    recipes, slack : (d, d) and (d,) arrays, or None
        Present if columns depend on others only up to rounding, as °C and kelvin do. A
        standardised row z then takes the entries of z @ recipes that are within ``slack``.
    """

    mean: Vector
    scale: Vector
    constant: Mask
    names: Names = None
    recipes: Matrix | None = None
    slack: Vector | None = None

    def __call__(self, X: Any) -> Any:
        """Return an n × d table: a frame for a frame, with the columns in the training order."""
        features = read_new_features(X, len(self.mean), self.names)
        values = np.where(self.constant, 0.0, (features - self.mean) / self.scale)
        if self.recipes is not None and self.slack is not None:
            implied = values @ self.recipes
            size = np.abs(values).max(axis=1, keepdims=True, initial=1.0)
            values = np.where(np.abs(implied - values) <= size * self.slack, implied, values)
        return labelled_like(X, values, self.names or getattr(X, "columns", None))

    def __repr__(self) -> str:
        names = feature_names(self.names, len(self.mean))
        rows = zip(names, self.mean, np.where(self.constant, 0.0, self.scale), strict=True)
        return format_table(tr("Standardizer"), [tr("column"), tr("mean"), tr("sd")], rows)


def standardizer(X: Any) -> Standardizer:
    """Learn from X the map that gives each column mean 0 and variance 1 (divisor n).

    Learn it on the training rows alone, and apply it to training and test rows alike.

    Returns
    -------
    Standardizer

    Examples
    --------
    >>> import linbook as lb
    >>> scale = lb.standardizer([[1, 0.1], [5, 0.1]])
    >>> scale([[7, 0.1]])
    array([[2., 0.]])
    """
    design = Design(X)
    scale = np.where(design.constant, 1.0, design.length / np.sqrt(len(design.given)))
    recipes, slack = _hidden_dependence(design, scale)
    return Standardizer(design.mean, scale, design.constant, design.names, recipes, slack)


def _hidden_dependence(design: Design, scale: Vector) -> tuple[Matrix, Vector] | tuple[None, None]:
    """Recipes that keep dependent columns dependent, where standardising would hide it.

    Once its offset or its float32 type is gone, a column's rounding looks like real
    variation, and a fit would give it a huge weight.
    """
    n, d = design.given.shape
    if d >= n or design.is_well_conditioned or design.constant.all():
        return None, None
    varying, rounding = np.flatnonzero(~design.constant), design.rounding / scale
    scaled = Design(design.varying / scale[varying])
    if np.all(rounding[varying] < 1.5 * scaled.rounding):  # no offset or float32 to forget
        return None, None
    signal = above_rounding(scaled.centred, rounding[varying])
    if len(signal) >= len(above_rounding(scaled.centred, scaled.rounding)):
        return None, None
    chosen, shares = find_recipes(signal, rounding[varying])
    recipes = np.zeros((d, d))
    recipes[np.ix_(varying[chosen], varying)] = shares
    return recipes, 8 * (rounding + rounding @ np.abs(recipes)) / np.sqrt(n)
