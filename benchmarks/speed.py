"""linbook's speed-up over scikit-learn at equal accuracy, and its growth with the data."""

import argparse
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks import contenders
from benchmarks.problems import Data, classification, real, regression
from benchmarks.race import Call, Race, best_times, run
from benchmarks.tables import print_table, print_versions

Shape = tuple[int, int]


class Job(NamedTuple):
    """A model, with the data on which it races and the shapes whose growth is measured.

    Data are named (real) or given by their shape (made by `generate`).
    """

    race: Callable[..., Race]
    generate: Callable[[int, int], Data]
    data: list[str | Shape]
    to_grow: list[Shape]


JOBS = {
    "ols": Job(
        contenders.least_squares,
        regression,
        ["diabetes", (100_000, 100)],
        [(10_000, 100), (200, 2000)],
    ),
    "ridge": Job(
        contenders.ridge,
        regression,
        ["diabetes", (10_000, 200), (200, 5000)],
        [(5000, 200), (200, 5000)],
    ),
    "lasso": Job(
        contenders.lasso,
        regression,
        ["diabetes", (5000, 200), (200, 5000)],
        [(5000, 200), (200, 5000)],
    ),
    "logistic": Job(
        contenders.classifier,
        classification,
        ["breast_cancer", (100_000, 50)],
        [(10_000, 50), (200, 2000)],
    ),
    "softmax": Job(
        contenders.classifier,
        partial(classification, classes=10),
        ["iris", "digits"],
        [(2000, 64), (200, 2000)],
    ),
}
SPEED_HEADER = ["job", "data", "speed-up", "linbook, ms", "peer, ms", "fastest peer"]
SPEED_HEADER += ["gap: linbook, peer"]
GROWTH_HEADER = ["job", "from", "to", "time", "peak memory", "larger: ms", "MB", "X, MB"]


def speed_rows(name: str) -> Iterator[list[str]]:
    job = JOBS[name]
    for source in job.data:
        X, y = real(source) if isinstance(source, str) else job.generate(*source)
        ours, peer = run(job.race(X, y))
        ratio = peer.seconds / ours.seconds
        data = "{}×{}".format(*X.shape) + (f" ({source})" if isinstance(source, str) else "")
        yield [
            name, data, f"{ratio:.2f}×" + (", **slower**" if ratio < 1 else ""),
            milliseconds(ours.seconds), milliseconds(peer.seconds), peer.name,
            f"{ours.gap:.0e}, {peer.gap:.0e}",
        ]  # fmt: skip


def growth_rows(name: str) -> Iterator[list[str]]:
    job = JOBS[name]
    for n, d in job.to_grow:
        shapes = [(n, d), (10 * n, d) if n > d else (n, 10 * d)]
        data = [job.generate(*shape) for shape in shapes]
        calls = [job.race(X, y).ours for X, y in data]
        times = best_times(calls, least_rounds=3)
        peaks = [peak_bytes(call) for call in calls]
        yield [
            name, *("{}×{}".format(*shape) for shape in shapes),
            f"{times[1] / times[0]:.1f}×", f"{peaks[1] / peaks[0]:.1f}×",
            milliseconds(times[1]), f"{peaks[1] / 1e6:.0f}", f"{data[1][0].nbytes / 1e6:.0f}",
        ]  # fmt: skip


def peak_bytes(call: Call) -> int:
    """The most that the call holds at once in arrays and Python objects, beyond its input."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.{2 if seconds < 0.01 else 0}f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("job", nargs="?", choices=JOBS, help="run this job alone")
    parser.add_argument("--table", choices=["speed", "growth"], help="print this table alone")
    arguments = parser.parse_args()
    names = [arguments.job] if arguments.job else list(JOBS)
    print_versions("numpy", "scipy", "scikit-learn")
    if arguments.table != "growth":
        print_table(SPEED_HEADER, (row for name in names for row in speed_rows(name)))
    if arguments.table != "speed":
        print_table(GROWTH_HEADER, (row for name in names for row in growth_rows(name)))


if __name__ == "__main__":
    main()
