"""Bring solvers to equal accuracy, and then time them in turn."""

import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from benchmarks.problems import Data
from benchmarks.tables import milliseconds
from linbook.arrays import Matrix, Vector

ACCURACY = 1e-8
TOLERANCES = tuple(10 ** (-k / 2) for k in range(2, 25))  # from 0.1 to 1e-12
HOPELESS = 2  # a peer this many times slower than an accurate one is dropped
LEAST_ROUNDS, LEAST_SECONDS = 5, 2.0
RESULT_HEADER = ["data", "speed-up", "at best", "linbook, ms", "peer, ms", "fastest peer"]
RESULT_HEADER += ["gap: linbook, peer"]

Call = Callable[[], Any]


class Peer(NamedTuple):
    """Another library's solver. If it is iterative, `fit` takes the keyword `tol`."""

    name: str
    fit: Callable[..., Any]
    iterative: bool = False

    def settings(self) -> list[tuple[str, Call]]:
        """Named calls, the loosest first."""
        if not self.iterative:
            return [(self.name, self.fit)]
        return [(f"{self.name}, tol {tol:.0e}", partial(self.fit, tol=tol)) for tol in TOLERANCES]


@dataclass(frozen=True)
class Race:
    """One problem. The two `score` functions turn a side's result into the values compared.

    The first peer, at its tightest setting, gives the values that everyone must match.
    """

    ours: Call
    score_ours: Callable[[Any], Vector]
    peers: Sequence[Peer]
    score_peer: Callable[[Any], Vector]
    accuracy: float = ACCURACY


class Entry(NamedTuple):
    """A call that reached the accuracy."""

    name: str
    call: Call
    gap: float
    seconds: float = inf


def worst_result(race: Callable[[Matrix, Vector], Race], variants: Iterable[Data]) -> list[str]:
    """The cells under `RESULT_HEADER`, for the variant of the data on which linbook does worst."""
    results = []
    for X, y in variants:
        ours, peer = run(race(X, y))
        results.append((peer.seconds / ours.seconds, ours, peer, X.shape))
    ratio, ours, peer, (n, d) = min(results, key=lambda result: result[0])
    return [
        f"{n}×{d}", f"{ratio:.2f}×" + (", **slower**" if ratio < 1 else ""),
        f"{max(result[0] for result in results):.2f}×",
        milliseconds(ours.seconds), milliseconds(peer.seconds), peer.name,
        f"{ours.gap:.0e}, {peer.gap:.0e}",
    ]  # fmt: skip


def run(race: Race) -> tuple[Entry, Entry]:
    """linbook and the fastest peer."""
    with warnings.catch_warnings(action="ignore"):  # peers are judged by their objective alone
        reference = race.score_peer(race.peers[0].settings()[-1][1]())
        gap = _gap(race.score_ours(race.ours()), reference)
        if not gap <= race.accuracy:
            raise RuntimeError(f"linbook and {race.peers[0].name} differ by {gap:.0e}.")
        entries = [Entry("linbook", race.ours, gap), *_qualify(race, reference)]
        times = best_times([entry.call for entry in entries])
    ours, *peers = (entry._replace(seconds=t) for entry, t in zip(entries, times, strict=True))
    return ours, min(peers, key=lambda entry: entry.seconds)


def best_times(calls: Sequence[Call], least_rounds: int = LEAST_ROUNDS) -> list[float]:
    """The least time of each call. They take turns, so a busy spell falls on all alike."""
    rounds: list[list[float]] = []
    while len(rounds) < least_rounds or np.sum(rounds) < LEAST_SECONDS:
        rounds.append([_timed(call)[1] for call in calls])
    return np.min(rounds, axis=0).tolist()


def _qualify(race: Race, reference: Vector) -> list[Entry]:
    """Each peer that has a chance of winning, at the loosest setting that is accurate."""
    entries, limit = [], inf
    for peer in race.peers:
        for name, call in peer.settings():
            result, seconds = _timed(call)
            # One slow run may be bad luck. After two, a tighter setting can only be slower still.
            if seconds > limit and _timed(call)[1] > limit:
                break
            if (gap := _gap(race.score_peer(result), reference)) <= race.accuracy:
                entries.append(Entry(name, call, gap))
                limit = min(limit, HOPELESS * seconds)
                break
    return entries


def _gap(values: Vector, reference: Vector) -> float:
    return float(np.max(np.abs(values / reference - 1)))


def _timed(call: Call) -> tuple[Any, float]:
    """In processor time, which leaves out the turns of other processes."""
    start = time.process_time()
    result = call()
    return result, time.process_time() - start
