"""The time that `tables.check` takes on a large file, against pandas' merely reading it as text."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.race import best_times
from benchmarks.tables import print_table, print_versions
from linbook import tables

SHAPES = [(100_000, 20), (200, 2000)]
HEADER = ["cells", "`read_csv`, s", "check of that frame, s", "ratio", "check of the file, s"]


def row(n: int, d: int, path: Path) -> list[str]:
    """Four columns in five hold numbers with two decimals, and the fifth one of three words."""
    rng = np.random.default_rng(0)
    columns = {
        f"x{j}": rng.choice(["north", "south", "west"], n)
        if j % 5 == 4
        else rng.normal(500, 150, n).round(2)
        for j in range(d)
    }
    pd.DataFrame(columns).to_csv(path, index=False)
    read = partial(pd.read_csv, path, dtype=str, keep_default_na=False)
    calls = [read, partial(tables.check, read(), "x0"), partial(tables.check, path, "x0")]
    peer, frame, file = best_times(calls, least_rounds=3)
    return [f"{n}×{d}", f"{peer:.2f}", f"{frame:.2f}", f"{frame / peer:.1f}×", f"{file:.2f}"]


if __name__ == "__main__":
    print_versions("numpy", "pandas")
    with TemporaryDirectory() as folder:
        print_table(HEADER, (row(n, d, Path(folder) / "table.csv") for n, d in SHAPES))
