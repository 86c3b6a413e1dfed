"""Lay out names and numbers as the plain table that a result prints."""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import combining, east_asian_width

import numpy as np

from linbook.arrays import Names

MAX_ROWS = 40


def feature_names(names: Names, d: int) -> tuple[str, ...]:
    """The caller's column names, or x1, x2, … as in the text."""
    return names or tuple(f"x{j + 1}" for j in range(d))


def in_order(labels: Iterable[str]) -> list[str]:
    """The different labels, sorted with any number that begins one taken as a number.

    >>> in_order(["10+", "b", "2", "-1", "a"])
    ['-1', '2', '10+', 'a', 'b']
    """
    starts = {label: re.match(r"-?\d+(\.\d+)?", label) for label in labels}
    return sorted(starts, key=lambda text: (float(n[0]) if (n := starts[text]) else np.inf, text))


def rounded(value: float, digits: int = 6) -> str:
    """A number to so many digits, but with all those before the point.

    >>> rounded(47010000.4, 4), rounded(0.123456, 4)
    ('47010000', '0.1235')
    """
    return f"{value:.0f}" if 10**digits <= abs(value) + 0.5 < 1e15 else f"{value:z.{digits}g}"


def format_cell(cell: Any) -> str:
    """A float `rounded`; anything else as it prints."""
    return rounded(float(cell)) if isinstance(cell, float | np.floating) else str(cell)


def format_table(
    title: str, header: Sequence[str], rows: Iterable[Sequence[Any]], whole: bool = False
) -> str:
    """Lay out rows under a title, first column to the left; a long table may lose its middle."""
    body = list(rows)
    if len(body) > MAX_ROWS and not whole:
        body = [*body[: MAX_ROWS // 2], ["…"] * len(header), *body[-MAX_ROWS // 4 :]]
    cells = [[format_cell(cell) for cell in row] for row in [header, *body]]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = [title]
    for row in cells:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = [pad + cell for pad, cell in zip(pads[1:], row[1:], strict=True)]
        lines.append("  ".join([row[0] + pads[0], *rest]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    """Width in a terminal, where a Japanese character takes two places."""
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in text if not combining(c))
