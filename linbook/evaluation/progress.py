"""Tell a person who is kept waiting how far the work has got."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

# Seconds. Whatever stores or compares outputs sets it to inf, as they must not depend on the clock.
PATIENCE = float(os.environ.get("LINBOOK_PATIENCE", 2))


@contextmanager
def progress(at_once: bool = False) -> Iterator[Callable[[str], None]]:
    """Give a function that shows a step, on a line of stderr that is wiped at the end.

    Quick work shows nothing.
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
