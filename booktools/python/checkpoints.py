"""The state of a page's names between two cells, to which the kernel can go back.

Nothing is copied, so two names for one array stay so. A checkpoint can therefore be used only
while none of its objects has been changed in place. Otherwise the cells above it run again.
"""

import pickle
import zlib
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from booktools.python.draws import Draws


class _Digest(pickle.Pickler):
    """Hashes what objects hold. Code counts by its identity, and generators are set aside."""

    def __init__(self) -> None:
        self.checksum = 0
        self.generators: list[np.random.BitGenerator] = []
        super().__init__(self, protocol=5)

    def write(self, data: Any) -> None:
        self.checksum = zlib.crc32(pickle.PickleBuffer(data).raw(), self.checksum)

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, np.random.BitGenerator):
            self.generators.append(thing)
        elif thing is str or not isinstance(thing, FunctionType | ModuleType | type):
            return NotImplemented
        return str, (f"{id(thing)}{getattr(thing, '__defaults__', '')}",)


def _contents(names: dict[str, Any]) -> tuple[int | None, list[np.random.BitGenerator]]:
    digest = _Digest()
    try:
        digest.dump([value for name, value in names.items() if not name.startswith("__")])
    except Exception:  # an open file, say: nothing can be known of it
        return None, []
    return digest.checksum, digest.generators


class Checkpoint:
    """With the names go those of their modules, the random generators, and NumPy's settings."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = dict(names)
        # Or the slip `plt.title = "…"` would outlast its correction.
        self._modules = [(m, dict(vars(m))) for m in names.values() if isinstance(m, ModuleType)]
        self._digest, generators = _contents(names)
        self._draws = Draws(generators)
        self._numpy = np.get_printoptions(), np.geterr()

    def restore(self, names: dict[str, Any]) -> bool:
        """Bring these names back to the checkpoint, if that is still possible."""
        if self._digest is None or _contents(self._names)[0] != self._digest:
            return False
        names.clear()
        names.update(self._names)
        for module, contents in self._modules:
            vars(module).update(contents)
        self._draws.restore()
        printing, errors = self._numpy
        np.set_printoptions(**printing)
        np.seterr(**errors)
        return True
