import pickle
import subprocess
import sys
from pathlib import Path
from types import ModuleType

from numpy.testing import assert_equal

import linbook as lb
from tests.library.hard_fits import results

NEW_PACKAGES = """
import sys, numpy
before = set(sys.modules)
import linbook
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
WITHOUT_SCIPY = """
import pickle, sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "sklearn", "ipywidgets"]))
from tests.library.hard_fits import results
pickle.dump(list(results()), sys.stdout.buffer)
"""


def test_every_fit_and_exercise_gives_the_same_with_scipy_blocked():
    root = Path(lb.__file__).parents[1]
    blocked = subprocess.check_output([sys.executable, "-c", WITHOUT_SCIPY], cwd=root)
    assert_equal(pickle.loads(blocked), list(results()))


def test_importing_linbook_loads_numpy_alone():
    root = Path(lb.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", NEW_PACKAGES], cwd=root, text=True)
    assert set(loaded.split()) - {"numpy"} == {"linbook"}


def test_the_public_names_are_listed_documented_and_not_shadowed_by_modules():
    public = {
        name
        for name, value in vars(lb).items()
        if not name.startswith("_") and not isinstance(value, ModuleType)
    }
    assert public == set(lb.__all__)
    assert all(getattr(lb, name).__doc__ for name in public)
