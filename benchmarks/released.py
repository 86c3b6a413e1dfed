"""The released site, which the page's benchmarks are measured against."""

import os
import subprocess
import sys
from pathlib import Path

from booktools.source.editions import BUILD, ROOT

COMMIT = "e2ad4b1"


def released_pages() -> Path:
    """The folder of its English pages, built once. `LINBOOK_RELEASED` may name a built copy."""
    copy = Path(os.environ.get("LINBOOK_RELEASED", BUILD / "released"))
    if not copy.exists():
        subprocess.run(["git", "clone", "--quiet", ROOT, copy], check=True)
        subprocess.run(["git", "checkout", "--quiet", COMMIT], cwd=copy, check=True)
    if not (copy / "_build/html/ja").exists():
        own = os.environ | {"PYTHONPATH": str(copy)}
        subprocess.run([sys.executable, "-m", "booktools", "build"], cwd=copy, env=own, check=True)
    return copy / "_build/html/book/en"
