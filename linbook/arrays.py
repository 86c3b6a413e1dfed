"""The arrays that the mathematics passes around, and the base of the results that hold them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Names: TypeAlias = tuple[str, ...] | None

EPS = float(np.finfo(np.float64).eps)
"""The gap between 1 and the next float64, about 2.2e-16."""

TINY = float(np.finfo(np.float64).tiny)
"""The smallest float64 that has all its digits, about 2.2e-308."""


class Frozen:
    """Base of the results: holds read-only copies of the arrays it is given.

    Declare a subclass with ``@dataclass(frozen=True, eq=False, repr=False)``.
    """

    def __post_init__(self) -> None:
        fields = vars(self)
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                fields[name] = value = value.copy()
                value.setflags(write=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        # Pickling and deep copying come through here too; they would make arrays writable.
        vars(self).update(fields)
        Frozen.__post_init__(self)
