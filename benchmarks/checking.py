"""`tables.check` and `tables.analyze` on large files, timed against pandas and scikit-learn."""

from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.race import best_times
from benchmarks.tables import print_table, print_versions
from linbook import tables
from linbook.tables.fitting import LAMS

CHECKED = [(100_000, 20), (200, 2000)]  # rows and columns
ANALYSED = [(500, 10), (10_000, 1000), (50_000, 300)]  # rows and categories


def checking(n: int, d: int, path: Path) -> list[str]:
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
    peer, ours = best_times([read, partial(tables.check, path, "x0")], least_rounds=3)
    return [f"{n}×{d}", f"{peer:.2f}", f"{ours:.2f}", f"{ours / peer:.1f}×"]


def analysing(n: int, levels: int, path: Path) -> list[str]:
    """Three columns of numbers and one of categories. Each side reads, tunes, tests and refits."""
    rng = np.random.default_rng(0)
    shop, x = rng.integers(levels, size=n), rng.normal(size=(n, 3)).round(2)
    y = (x.sum(axis=1) + rng.normal(size=levels)[shop] + rng.normal(size=n)).round(2)
    pd.DataFrame(x, columns=[*"abc"]).assign(shop=np.char.add("s", shop.astype(str)), y=y).to_csv(
        path, index=False
    )

    def pipeline(search: Any) -> None:
        X = pd.read_csv(path)
        y, cut = X.pop("y"), 3 * n // 4
        indicators = (OneHotEncoder(handle_unknown="ignore"), ["shop"])
        encode = make_column_transformer(indicators, remainder="passthrough", sparse_threshold=1)
        model = make_pipeline(encode, StandardScaler(with_mean=False), search)
        model.fit(X[:cut], y[:cut]).score(X[cut:], y[cut:])
        Ridge().fit(model[:-1].fit_transform(X), y)

    def ours() -> None:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            tables.analyze(path, "y")

    searches = GridSearchCV(Ridge(), {"alpha": LAMS * n}), RidgeCV(LAMS * n)
    times = best_times([ours, *(partial(pipeline, each) for each in searches)], least_rounds=3)
    return [f"{n}, {levels}", *(f"{t:.2f}" for t in times), f"{min(times[1:]) / times[0]:.2f}×"]


if __name__ == "__main__":
    print_versions("numpy", "pandas", "scikit-learn")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        header = ["cells", "`read_csv` as text, s", "`check`, s", "ratio"]
        print_table(header, (checking(n, d, path) for n, d in CHECKED))
        header = [
            "rows, categories",
            "`analyze`, s",
            "`GridSearchCV`, s",
            "`RidgeCV`, s",
            "speed-up",
        ]
        print_table(header, (analysing(n, levels, path) for n, levels in ANALYSED))
