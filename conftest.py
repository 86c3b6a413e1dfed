import os
import re

import pytest

from booktools.source.editions import EDITIONS

# The tests run in parallel on small matrices, where BLAS threads only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["LINBOOK_PATIENCE"] = "inf"  # no progress in the outputs that nbval compares

collect_ignore = [] if "ja" in EDITIONS else ["book/ja", "tests/browser/test_japanese_theme.py"]


def pytest_runtest_setup(item):
    """Without the Japanese edition, skip the tests that are marked or parametrised for it."""
    is_japanese = item.get_closest_marker("japanese") or re.search(r"\[.*\bja\b", item.name)
    if is_japanese and "ja" not in EDITIONS:
        pytest.skip("_toc.yml leaves out the Japanese edition")
