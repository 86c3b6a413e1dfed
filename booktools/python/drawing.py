"""What a cell draws, where there is no matplotlib: `plots/` stands in for a part of it."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from linbook.language import tr

STAND_INS = {
    "matplotlib.pyplot": "booktools.python.plots.pyplot",
    "linbook.interactive.panel": "booktools.python.plots.panels",
    "linbook.interactive.blank": "booktools.python.plots.panels",
    "linbook.interactive.explorer": "booktools.python.plots.explorer",
}
_DRAWN = "linbook.figures.diagnostics", "linbook.figures.own_data"


def is_undrawn(name: str) -> bool:
    """Whether this module, or a name in it, belongs to the figures that need all of matplotlib."""
    is_figure = name.startswith(("linbook.figures.", "linbook.playground"))
    return is_figure and not name.startswith(_DRAWN)


class NeedsNotebook(AttributeError):
    """The reader asked for a part of matplotlib that the page lacks."""

    __module__ = "builtins"  # so that the message begins with the bare name

    def __init__(self, what: str) -> None:
        message = tr("the page's part of matplotlib does not take {what}.").format(what=what)
        if what.endswith(".savefig"):
            message += tr(" Remove that line, and press “Save as SVG” beneath the plot.")
        super().__init__(message, name=None)


class Undrawn(ModuleType):
    """Stands for those figures, so that a cell with one can still define its names."""

    def __getattr__(self, name: str) -> "Undrawn":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: Any, **_options: Any) -> "Undrawn":
        return self


class _Matplotlib(ModuleType):
    def __getattr__(self, name: str) -> Any:
        raise NeedsNotebook(f"matplotlib.{name}")


class _Importer:
    """Supplies each stand-in when it is first imported."""

    def find_spec(self, name: str, *_where: Any) -> ModuleSpec | None:
        if name in ("matplotlib", *STAND_INS) or is_undrawn(name):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if name.startswith("matplotlib."):
            raise NeedsNotebook(name)
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        if spec.name in STAND_INS:
            return import_module(STAND_INS[spec.name])
        return (Undrawn if is_undrawn(spec.name) else _Matplotlib)(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class Artist:
    """Whatever a plotting call returns. A cell that ends with one does not print it."""

    def __getattr__(self, name: str) -> Any:
        raise NeedsNotebook(f"{type(self).__name__}.{name}")


class Picture(Artist):
    """What a cell can show."""

    def scene(self) -> dict[str, Any]:
        """`Scene` in web/plots/types.d.ts."""
        raise NotImplementedError


MAX_PICTURES = 30  # of one cell
open_figures: list[Any] = []  # the last is pyplot's current one
_cell: dict[str, Any] = {}


def install() -> None:
    sys.meta_path.insert(0, _Importer())


def begin_cell(report: Callable[..., None]) -> None:
    """Forget what earlier cells drew."""
    open_figures.clear()
    _cell.update(report=report, shown=0)


def show(*pictures: Picture) -> None:
    """Report the open figures, and then these. As in Jupyter, that closes them."""
    for picture in dict.fromkeys([*(f for f in open_figures if f.axes), *pictures]):
        _cell["shown"] += 1
        if _cell["shown"] > MAX_PICTURES:
            raise NeedsNotebook(tr("more than {n} figures in a cell").format(n=MAX_PICTURES))
        scene = picture.scene()
        try:
            _cell["report"]("plot", scene=scene)
        except ValueError:  # JSON has no NaN
            raise ValueError("a size, limit or tick of the plot is NaN or out of range") from None
    open_figures.clear()


def end_cell(value: object, report: Callable[..., None]) -> bool:
    """Report the cell's pictures, and say whether its value was one of them."""
    if isinstance(value, Undrawn):
        report("needs-notebook")
    show(*[value] if isinstance(value, Picture) else [])
    parts = value[:3] if isinstance(value, list | tuple) else [value]
    return any(isinstance(part, Artist | Undrawn) for part in parts)
