"""Labels, limits, ticks and legends, and the figure that holds the axes."""

from collections.abc import Sequence
from functools import partialmethod
from typing import Any

import numpy as np

from booktools.python.drawing import Artist, NeedsNotebook, Picture
from booktools.python.plots.axis import Axis
from booktools.python.plots.boxes import boxplot
from booktools.python.plots.marks import Drawn, Marks
from booktools.python.plots.scene import MAX_POINTS, thinned
from booktools.python.plots.styles import CYCLE, caption, checked, number, one_of, plain, take
from linbook.language import tr

MAX_AXES = 36


class Axes(Marks):
    """`_settings` is `Panel` in web/plots/types.d.ts, and `_sides` its two `Side`s."""

    def __init__(self, cycle: Sequence[str] = CYCLE) -> None:
        super().__init__(cycle)
        self._settings: dict[str, Any] = {}
        self._sides: dict[str, dict[str, Any]] = {"x": {}, "y": {}}

    def _axis(self, side: str) -> Axis:
        return self._x if side == "x" else self._y

    def _label(self, side: str, label: Any, **given: Any) -> None:
        self._sides[side]["label"] = caption(f"{side}label", label, given)

    def _limits(self, side: str) -> tuple[float, float]:
        return self._axis(side).limits()

    def _set_limits(self, side: str, *ends: Any, **given: Any) -> tuple[float, float]:
        first, last = ("left", "right") if side == "x" else ("bottom", "top")
        given = {{f"{side}min": first, f"{side}max": last}.get(k, k): v for k, v in given.items()}
        o = take(
            f"{side}lim",
            dict(zip([first, last, "emit"], ends, strict=False)) | given,
            f"{first} {last}",
        )
        return self._axis(side).set_limits(*vars(o).values())

    def _scale(self, side: str, value: str, **given: Any) -> None:
        take(f"{side}scale", given)
        self._axis(side).is_log = one_of(f"{side}scale", value, ["linear", "log"]) == "log"

    def _invert(self, side: str) -> None:
        self._axis(side).is_inverted ^= True

    def _ticks(self, side: str, ticks: Any = None, labels: Any = None, **given: Any) -> None:
        axis = self._axis(side)
        if ticks is not None:
            axis.ticks, axis.tick_labels = axis.numbers(ticks).tolist(), None
            span = [*axis.limits(), *(axis.ticks or [])]
            if (min(span), max(span)) != tuple(sorted(span[:2])):  # the axis grows to show them
                axis.fixed = min(span), max(span)
        self._tick_labels(side, labels, **given)

    def _tick_labels(self, side: str, labels: Any, **given: Any) -> None:
        axis, o = self._axis(side), take(f"{side}ticks", given, "rotation fontsize ha")
        one_of("ha", o.ha, [None, "right"] if o.rotation else [None])
        if labels is not None:
            if len(labels) != len(axis.ticks or axis.categories):
                raise ValueError("set the ticks first, and give one label for each")
            axis.tick_labels = [plain(label) for label in labels]
        for name, value in [
            ("rotation", 90 if o.rotation == "vertical" else o.rotation),
            ("size", o.fontsize),
        ]:
            self._sides[side] |= {} if value is None else {name: number(name, value)}

    def _log_plot(self, sides: str, *arguments: Any, **given: Any) -> list[Drawn]:
        for side in sides:
            self._scale(side, "log")
        return self.plot(*arguments, **given)

    set_xlabel, set_ylabel = partialmethod(_label, "x"), partialmethod(_label, "y")
    get_xlim, get_ylim = partialmethod(_limits, "x"), partialmethod(_limits, "y")
    set_xlim, set_ylim = partialmethod(_set_limits, "x"), partialmethod(_set_limits, "y")
    set_xscale, set_yscale = partialmethod(_scale, "x"), partialmethod(_scale, "y")
    set_xticks, set_yticks = partialmethod(_ticks, "x"), partialmethod(_ticks, "y")
    invert_xaxis, invert_yaxis = partialmethod(_invert, "x"), partialmethod(_invert, "y")
    semilogx, semilogy = partialmethod(_log_plot, "x"), partialmethod(_log_plot, "y")
    loglog = partialmethod(_log_plot, "xy")
    boxplot = checked(boxplot)
    set_xticklabels = partialmethod(_tick_labels, "x")
    set_yticklabels = partialmethod(_tick_labels, "y")

    @checked
    def set_title(self, label: Any, **given: Any) -> None:
        self._settings["title"] = caption("title", label, given)

    @checked
    def set_aspect(self, aspect: Any) -> None:
        self._is_square = one_of("aspect", aspect, ["auto", "equal", 1]) != "auto"

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    @checked
    def axis(self, setting: Any) -> None:
        if np.shape(setting) == (4,):
            self.set(xlim=setting[:2], ylim=setting[2:])
        elif one_of("axis", setting, ["equal", "scaled", "off"]) == "off":
            self._settings["isBare"] = True
        else:
            self._is_square = True

    @checked
    def grid(self, visible: Any = None, **given: Any) -> None:
        o = take("grid", given, "linestyle", axis="both", color="#b0b0b0", linewidth=0.8, alpha=1)
        style = self._stroke("rule", o.color, number("linewidth", o.linewidth), o.linestyle)
        for side in "xy" if one_of("axis", o.axis, ["x", "y", "both"]) == "both" else o.axis:
            is_on = (
                bool(given.keys() - {"axis"} or not self._sides[side].get("grid"))
                if visible is None
                else visible
            )
            self._sides[side]["grid"] = (
                style | {"alpha": number("alpha", o.alpha)} if is_on else None
            )

    @checked
    def legend(self, *arguments: Any, **given: Any) -> None:
        named = dict(zip(["handles", "labels"][-len(arguments) :], arguments, strict=False))
        o = take(
            "legend", named | given, "handles labels title", loc="best", fontsize=10, frameon=False
        )
        one_of("frameon", o.frameon, [False])
        drawn = o.handles or sorted(self._drawn, key=lambda each: each.is_last)
        drawn = [
            each for each in drawn if each.marks and each.marks[0]["kind"] not in ("text", "image")
        ]
        labels = [each.label for each in drawn] if o.labels is None else o.labels
        entries = [
            {"text": plain(label), "marks": each.marks}
            for each, label in zip(drawn, labels, strict=False)
            if plain(label)[:1] not in ("", "_")
        ]
        self._settings["legend"] = {
            "entries": entries, "title": plain(o.title), "size": number("fontsize", o.fontsize),
            "isMoved": o.loc not in ("best", 0),
        }  # fmt: skip

    def _panel(self, budget: int) -> dict[str, Any]:
        panel = self._settings | {"isSquare": self._is_square}
        for side, axis in [("x", self._x), ("y", self._y)]:
            ticks = list(axis.categories.values()) or None if axis.ticks is None else axis.ticks
            words: dict[float, str] = {
                place: plain(word) for word, place in axis.categories.items()
            }
            labels = axis.tick_labels or (
                [words.get(t, "") for t in ticks or []] if words else None
            )
            panel[side] = self._sides[side] | {
                "limits": axis.limits(),
                "isLog": axis.is_log,
                "ticks": ticks,
                "labels": labels,
            }
        return thinned(panel, [mark for each in self._drawn for mark in each.marks], budget)


class Colorbar(Artist):
    def __init__(self, scale: dict[str, Any]) -> None:
        self.settings = {"scale": scale}

    @checked
    def set_label(self, label: Any, **given: Any) -> None:
        self.settings["label"] = caption("set_label", label, given)


class Figure(Picture):
    def __init__(self, **given: Any) -> None:
        o = take("figure", given, "layout constrained_layout tight_layout dpi", figsize=(6.4, 4.8))
        self.size = [number("figsize", inches) for inches in o.figsize]
        if len(self.size) != 2 or min(self.size) <= 0:
            raise ValueError("figsize must be a positive width and height")
        self.shape, self.title = (1, 1), caption("suptitle", "", {})
        self.places: dict[int, Axes] = {}
        self.current: Axes | None = None

    @property
    def axes(self) -> list[Axes]:
        return list(self.places.values())

    @checked
    def add_subplot(self, *place: int) -> Axes:
        rows, columns, index = map(int, place if len(place) > 1 else str(*place or [111]))
        if (self.places and (rows, columns) != self.shape) or rows * columns > MAX_AXES:
            raise NeedsNotebook(
                tr("subplots on different grids, or more than {n}").format(n=MAX_AXES)
            )
        if not 1 <= index <= rows * columns:
            raise ValueError(f"the subplot's number must be from 1 to {rows * columns}")
        self.shape, self.current = (rows, columns), self.places.setdefault(index - 1, Axes())
        return self.current

    @checked
    def suptitle(self, t: Any, **given: Any) -> None:
        self.title = caption("suptitle", t, given)

    @checked
    def tight_layout(self) -> None:
        """The page always leaves room for the labels."""

    @checked
    def colorbar(self, mappable: Any = None, *, ax: Any = None, label: Any = "") -> Colorbar:
        if not isinstance(ax, Axes | None):
            raise NeedsNotebook(tr("one colorbar for several axes"))
        for axes in [self.current, *self.axes[::-1]]:
            for drawn in axes._drawn[::-1] if axes else []:
                if mappable in (None, drawn) and drawn.marks and "scale" in drawn.marks[0]:
                    bar = Colorbar(drawn.marks[0]["scale"])
                    bar.set_label(label)
                    (ax or axes)._settings["colorbar"] = bar.settings  # type: ignore[union-attr]
                    return bar
        raise RuntimeError("colorbar needs an image, contours, or a scatter with numbers as c")

    def scene(self) -> dict[str, Any]:
        budget = MAX_POINTS // max(len(self.places), 1)
        panels = [self.places[k]._panel(budget) | {"place": k} for k in sorted(self.places)]
        frame = {"panels": panels, "readout": []}
        return {
            "size": self.size,
            "shape": self.shape,
            "title": self.title,
            "controls": [],
            "frames": [frame],
        }
