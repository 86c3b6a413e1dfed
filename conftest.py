import compileall
import gc
import os
import re
import sys

import nbval.plugin
import pytest

from booktools.source.editions import EDITIONS, ROOT
from tests.support.forked_kernel import ForkedKernel

# The tests run in parallel on small matrices, where BLAS threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["LINBOOK_PATIENCE"] = "inf"  # no progress in the outputs that nbval compares

collect_ignore = [] if "ja" in EDITIONS else ["book/ja", "tests/browser/test_japanese_theme.py"]


def pytest_configure():
    if sys.platform == "linux":  # elsewhere, system libraries may not survive a fork
        nbval.plugin.RunningKernel = ForkedKernel
    for package in ("linbook", "booktools"):  # or PYTHONDONTWRITEBYTECODE has each kernel do it
        compileall.compile_dir(ROOT / package, quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collection imports is there to stay: spare the garbage collector its search."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(100_000)  # figures make many objects, and would set it off constantly
        gc.enable()


def pytest_runtest_setup(item):
    """Without the Japanese edition, skip the tests that are marked, named or parametrised so."""
    is_named = re.search(r"japanese|\[.*\bja\b", item.nodeid)
    if (is_named or item.get_closest_marker("japanese")) and "ja" not in EDITIONS:
        pytest.skip("_toc.yml leaves out the Japanese edition")


@pytest.fixture(autouse=True)
def _print_options():
    """A test that runs a notebook's cells would set them for the doctests after it."""
    import numpy as np  # not before the number of threads is set

    with np.printoptions():
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Say which tests stay on one worker. The others go last, singly, and even out the load."""
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if "browser" not in fixtures:  # a notebook's cells, or a module and its fixtures
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}/{item.path.stem}"))
            continue
        item.add_marker("browser")
        for costly in fixtures & {"lab", "shared_python"}:
            item.add_marker(pytest.mark.xdist_group(costly))
    items.sort(key=lambda item: not item.get_closest_marker("xdist_group"))
