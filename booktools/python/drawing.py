"""What a cell draws, where there is no matplotlib."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

DRAWING = ("linbook.figures", "linbook.interactive", "linbook.playground")


class Undrawn(ModuleType):
    """Stands for all that draws, so that a cell with a figure can still define its names."""

    def __getattr__(self, name: str) -> "Undrawn":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: Any, **_options: Any) -> "Undrawn":
        return self


def install() -> None:
    sys.modules.update({name: Undrawn(name) for name in DRAWING})


def begin_cell(report: Callable[..., None]) -> None:
    """Forget what earlier cells drew."""


def end_cell(value: object, report: Callable[..., None]) -> bool:
    """Report the cell's pictures, and say whether its value was one of them."""
    if isinstance(value, Undrawn):
        report("needs-notebook")
    return isinstance(value, Undrawn)
