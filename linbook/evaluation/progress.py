"""Tell a person who is kept waiting how far the work has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

PATIENCE = 2  # seconds


@contextmanager
def progress(at_once: bool = False) -> Iterator[Callable[[str], None]]:
    """Give a function that shows a step, on a line of stderr that is wiped at the end.

    Quick work shows nothing, so that the stored outputs of notebooks stay clean.
    """
    start, shown = monotonic(), ""

    def say(step: str) -> None:
        nonlocal shown
        if step != shown and (at_once or monotonic() - start >= PATIENCE):
            print(f"\r{step:<40}", end="" if step else "\r", file=sys.stderr, flush=True)
            shown = step

    try:
        yield say
    finally:
        say("")
