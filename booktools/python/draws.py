"""The random generators between two cells.

One that was seeded goes back to its state there. Any other would give new numbers in a notebook
run from the top, so it does here too.
"""

import random
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random.mtrand import get_bit_generator, set_bit_generator

_seed, _pythons = random.seed, {"is_seeded": False}


def install() -> None:
    """Python's own generator does not say whether it was seeded, so the call is noted."""

    def seed(a: Any = None, version: int = 2) -> None:
        _seed(a, version)
        _pythons["is_seeded"] = a is not None

    random.seed = seed


def _is_seeded(generator: np.random.BitGenerator) -> bool:
    """Without a seed NumPy takes 128 random bits, which is more than anybody types."""
    entropy = getattr(generator.seed_seq, "entropy", None)
    return not (isinstance(entropy, int) and entropy > 2**80)


class Draws:
    def __init__(self, generators: Iterable[np.random.BitGenerator]) -> None:
        self._states = [(each, each.state) for each in generators if _is_seeded(each)]
        is_seeded = _is_seeded(get_bit_generator())
        self._numpys = np.random.get_state() if is_seeded else None  # noqa: NPY002
        self._pythons = random.getstate() if _pythons["is_seeded"] else None

    def restore(self) -> None:
        for generator, state in self._states:
            generator.state = state
        # Seeding first leaves each marked as it was, seeded or not.
        set_bit_generator(np.random.MT19937(0 if self._numpys else None))
        if self._numpys:
            np.random.set_state(self._numpys)  # noqa: NPY002
        random.seed(0 if self._pythons else None)
        if self._pythons:
            random.setstate(self._pythons)
