"""The calls that put data on axes. Each records marks: `Mark` in web/plots/types.d.ts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from booktools.python.drawing import Artist, NeedsNotebook
from booktools.python.plots import styles
from booktools.python.plots.axis import Axis
from booktools.python.plots.contours import level_curves, round_levels
from booktools.python.plots.styles import checked, number, one_of, take
from linbook.language import tr

MAX_CALLS = 2000  # on one pair of axes
Mark = dict[str, Any]
_ANY = "label alpha zorder gid color"
_RULE = f"{_ANY} linestyle linewidth"
_LINE = f"{_RULE} marker markersize markeredgewidth markeredgecolor markerfacecolor"
_PATCH = f"{_ANY} facecolor edgecolor linewidth"
_MAP = "cmap vmin vmax"


class Drawn(Artist):
    """What one call drew. A legend lists bars and error bars last."""

    def __init__(self, marks: list[Mark], label: Any, is_last: bool) -> None:
        self.marks, self.label, self.is_last = marks, label, is_last

    def get_color(self) -> str:
        return str(self.marks[0]["stroke"])


def _or(*choices: Any) -> Any:
    return next((choice for choice in choices if choice is not None), None)


def _turned(mark: Mark) -> Mark:
    other = {"x": "y", "y": "x", "x2": "y2", "y2": "x2"}
    return {other.get(key, key): value for key, value in mark.items()}


class Marks(Artist):
    """The half of `Axes` that draws."""

    def __init__(self, cycle: Sequence[str]) -> None:
        self._x, self._y, self._cycle = Axis(), Axis(), cycle
        self._drawn: list[Drawn] = []
        self._used = {"lines": 0, "patches": 0}  # matplotlib goes through the colours twice over
        self._is_square = False

    @checked
    def plot(self, *arguments: Any, **given: Any) -> list[Drawn]:
        lines, rest = [], list(arguments)
        while rest:
            data = [
                rest.pop(0) for _ in range(1 + (len(rest) > 1 and not isinstance(rest[1], str)))
            ]
            shape = styles.parse_format(rest.pop(0)) if rest and isinstance(rest[0], str) else {}
            y = self._y.numbers(data[-1])
            x = self._x.numbers(data[0] if len(data) == 2 else range(len(y)))
            if len(x) != len(y) or max(x.ndim, y.ndim) > 2:
                raise ValueError(f"x and y must have same first dimension: {x.shape}, {y.shape}")
            xs, ys = np.broadcast_arrays(np.atleast_2d(x.T), np.atleast_2d(y.T))
            for k in range(len(xs)):
                o = take("plot", shape | given, _LINE)
                o.label = o.label[k] if np.ndim(o.label) and len(o.label) == len(xs) else o.label
                lines.append(self._add(o, self._line(xs[k], ys[k], o)))
        return lines

    @checked
    def scatter(self, x: Any, y: Any, s: Any = None, c: Any = None, **given: Any) -> Drawn:
        o = take("scatter", given, f"{_PATCH} {_MAP}", marker="o")
        x, y = self._x.numbers(x).ravel(), self._y.numbers(y).ravel()
        size = np.sqrt(np.ravel(_or(s, 36.0)))
        if len(x) != len(y) or len(size) not in (1, len(x)):
            raise ValueError("x, y and s must be the same size")
        mark = {"kind": "dot", "x": x, "y": y, "size": size if len(size) != 1 else size.item()}
        if c is not None and np.size(c) == len(x) and np.asarray(c).dtype.kind in "biuf":
            values = Axis().numbers(c).ravel()
            mark |= {"values": values, "scale": styles.colour_scale(values, o)}
        elif np.ndim(c) and len(c) not in (1, len(x)) and np.asarray(c).dtype.kind != "f":
            raise ValueError(f"c has {len(c)} elements, but x and y have {len(x)}")
        else:
            mark["fill"] = self._colours(_or(c, o.facecolor, o.color), len(x))
        if str(edge := _or(o.edgecolor, o.color, "face")) != "face":
            mark["stroke"] = self._colours(edge, len(x))
        width = _or(o.linewidth, 1.5 if o.marker in tuple("+x_|") else 1)
        mark |= {"marker": one_of("marker", o.marker, styles.MARKERS), "width": width}
        return self._add(o, [mark], zorder=1)

    @checked
    def hist(
        self, x: Any, bins: Any = 10, range: Any = None, density: bool = False, **given: Any
    ) -> Any:
        o = take("hist", given, f"{_PATCH} weights", rwidth=1, histtype="bar", cumulative=False)
        is_nested = isinstance(x, list | tuple) and any(map(np.ndim, x[:1]))
        if is_nested or (x := self._x.numbers(x)).size != len(x):
            raise NeedsNotebook(tr("several data sets in one call of hist"))
        known = ~np.isnan(x := x.ravel())
        weights = None if o.weights is None else np.ravel(o.weights)[known]
        counts, edges = np.histogram(x[known], _or(bins, 10), range, density, weights)
        if one_of("cumulative", o.cumulative, [False, True]):
            counts = np.cumsum(counts * np.diff(edges) if density else counts)
        counts, o.color = counts.astype(float), self._colour(o.color)
        if one_of("histtype", o.histtype, ["bar", "step"]) == "step":
            outline = np.repeat(edges, 2), np.r_[0, np.repeat(counts, 2), 0]
            mark = self._stroke("line", _or(o.edgecolor, o.color), _or(o.linewidth, 1), "-")
            mark |= {"x": outline[0], "y": outline[1]}
        else:
            mark = self._bars(
                edges[:-1] + np.diff(edges) / 2, counts, o.rwidth * np.diff(edges), 0, o
            )
        self._y.edges.append(0)
        return counts, edges, self._add(o, [mark], zorder=1)

    @checked
    def bar(self, x: Any, height: Any, width: Any = 0.8, bottom: Any = 0, **given: Any) -> Drawn:
        o = take("bar", given, f"{_PATCH} yerr", capsize=0, ecolor="k")
        mark = self._bars(self._x.numbers(x), Axis().numbers(height), width, bottom, o)
        self._y.edges += set(mark["y"].tolist())
        bars = self._add(o, [mark], zorder=1, is_last=True)
        if o.yerr is not None:
            tops = (mark["x"] + mark["x2"]) / 2, mark["y2"]
            self.errorbar(*tops, o.yerr, fmt="none", color=o.ecolor, capsize=o.capsize)
        return bars

    @checked
    def barh(self, y: Any, width: Any, height: Any = 0.8, left: Any = 0, **given: Any) -> Drawn:
        o = take("barh", given, _PATCH)
        mark = _turned(self._bars(self._y.numbers(y), Axis().numbers(width), height, left, o))
        self._x.edges += set(mark["x"].tolist())
        return self._add(o, [mark], zorder=1, is_last=True)

    @checked
    def errorbar(
        self, x: Any, y: Any, yerr: Any = None, xerr: Any = None, fmt: str = "", **given: Any
    ) -> Drawn:
        shape = {"linestyle": "none"} if fmt == "none" else styles.parse_format(fmt)
        o = take("errorbar", shape | given, f"{_LINE} ecolor elinewidth", capsize=0)
        x, y = self._x.numbers(x), self._y.numbers(y)
        if x.shape != y.shape or x.ndim > 1:
            raise ValueError("x and y must be flat, and have the same size")
        o.color, marks = self._colour(o.color), []
        for error, at, middle, cap in [(xerr, y, x, "|"), (yerr, x, y, "_")]:
            if error is not None:
                below, above = reach = np.broadcast_to(Axis().numbers(error), (2, len(x)))
                if (reach < 0).any():
                    raise ValueError("yerr and xerr must not contain negative values")
                bar = self._stroke(
                    "link", _or(o.ecolor, o.color), _or(o.elinewidth, o.linewidth), "-"
                )
                bar |= {"x": at, "x2": at, "y": middle - below, "y2": middle + above}
                ends = {
                    "kind": "dot",
                    "marker": cap,
                    "size": 2 * o.capsize,
                    "fill": bar["stroke"],
                    "width": 1,
                }
                caps = [ends | {"x": at, "y": bar[end]} for end in ("y", "y2") if o.capsize]
                marks += [mark if cap == "_" else _turned(mark) for mark in [bar, *caps]]
        return self._add(o, marks + self._line(x, y, o), is_last=True)

    @checked
    def fill_between(self, x: Any, y1: Any, y2: Any = 0, where: Any = True, **given: Any) -> Drawn:
        o = take("fill_between", given, _PATCH)
        x, y1, y2 = np.broadcast_arrays(self._x.numbers(x), *map(self._y.numbers, (y1, y2)))
        x = np.where(np.asarray(_or(where, True), bool) & np.isfinite(y1 + y2), x, np.nan)
        fill = self._colour(_or(o.facecolor, o.color), "patches")
        mark = self._stroke("area", _or(o.edgecolor, o.color, "none"), _or(o.linewidth, 1), "-")
        return self._add(o, [mark | {"x": x, "y": y1, "y2": y2, "fill": fill}], zorder=1)

    @checked
    def axhline(self, y: Any = 0, **given: Any) -> Drawn:
        return self._rule("axhline", {"y": self._y.numbers(y)}, given)

    @checked
    def axvline(self, x: Any = 0, **given: Any) -> Drawn:
        return self._rule("axvline", {"x": self._x.numbers(x)}, given)

    @checked
    def hlines(self, y: Any, xmin: Any, xmax: Any, **given: Any) -> Drawn:
        o = take("hlines", given, _RULE)
        return self._add(o, [_turned(self._sticks(self._y.numbers(y), xmin, xmax, o))])

    @checked
    def vlines(self, x: Any, ymin: Any, ymax: Any, **given: Any) -> Drawn:
        o = take("vlines", given, _RULE)
        return self._add(o, [self._sticks(self._x.numbers(x), ymin, ymax, o)])

    @checked
    def imshow(self, X: Any, cmap: Any = None, **given: Any) -> Drawn:
        unset = f"alpha zorder extent {_MAP}"
        o = take(
            "imshow",
            given | {"cmap": cmap},
            unset,
            origin="upper",
            aspect="equal",
            interpolation="nearest",
        )
        if (values := Axis().numbers(X)).ndim != 2:
            raise NeedsNotebook(tr("an image of shape {shape}").format(shape=values.shape))
        one_of("interpolation", o.interpolation, ["nearest", "none"])
        is_upper = one_of("origin", o.origin, ["upper", "lower"]) == "upper"
        rows = (-0.5, len(values) - 0.5)[:: -1 if is_upper else 1]
        left, right, bottom, top = map(float, _or(o.extent, (-0.5, values.shape[1] - 0.5, *rows)))
        self._is_square = one_of("aspect", o.aspect, ["equal", "auto"]) == "equal"
        for axis, ends in [(self._x, (left, right)), (self._y, (bottom, top))]:
            if not axis.fixed:  # the view is the image, until more is drawn
                axis.extremes, axis.is_inverted = list(ends), ends[0] > ends[1]
                axis.edges += ends
        mark = {
            "kind": "image",
            "values": values[:: -1 if is_upper else 1],
            "box": [left, right, bottom, top],
        }
        return self._add(o, [mark | {"scale": styles.colour_scale(values, o)}], zorder=0)

    @checked
    def contour(self, *arguments: Any, **given: Any) -> Drawn:
        o = take("contour", given, f"alpha zorder color linewidth linestyle {_MAP}", levels=7)
        *grid, z = map(Axis().numbers, arguments[: 3 if len(arguments) > 2 else 1])
        levels = arguments[-1] if len(arguments) in (2, 4) else o.levels
        grid = grid or [np.arange(n, dtype=float) for n in z.shape[::-1]]
        x, y = np.meshgrid(*grid) if grid[0].ndim == 1 else grid
        if z.ndim != 2 or not x.shape == y.shape == z.shape:
            raise TypeError(f"Shapes of x {x.shape}, y {y.shape} and z {z.shape} do not match")
        levels = Axis().numbers(levels) if np.ndim(levels) else round_levels(z, levels)
        if (np.diff(levels) <= 0).any():
            raise ValueError("Contour levels must be increasing")
        marks, inks = [], np.resize(self._colours(_or(o.color, "k"), len(levels)), len(levels))
        for level, ink in zip(levels, inks, strict=True):
            is_dashed = o.color is not None and len(set(inks)) == 1 and level < 0
            mark = self._stroke(
                "line", ink, o.linewidth, _or(o.linestyle, "--" if is_dashed else "-")
            )
            mark |= dict(zip("xy", level_curves(x, y, z, level).T, strict=True), level=float(level))
            marks.append(
                mark | ({"scale": styles.colour_scale(levels, o)} if o.color is None else {})
            )
        for axis, values in [(self._x, x), (self._y, y)]:
            axis.cover(values)
            axis.edges += [values.min(), values.max()]
        drawn = self._add(o, marks)
        vars(drawn)["levels"] = levels
        return drawn

    @checked
    def text(self, x: Any, y: Any, s: Any, **given: Any) -> Drawn:
        o = take("text", given, _ANY, fontsize=10, ha="left", va="baseline", rotation=0)
        mark = {
            "kind": "text", "x": self._x.numbers(x), "y": self._y.numbers(y),
            "text": styles.plain(s), "fill": self._colour(_or(o.color, "k")),
            "size": number("fontsize", o.fontsize), "rotation": number("rotation", o.rotation),
            "ha": one_of("ha", o.ha, ["left", "center", "right"]),
            "va": one_of("va", o.va, ["top", "center", "bottom", "baseline"]),
        }  # fmt: skip
        o.label = None
        return self._add(o, [mark], zorder=3)

    @checked
    def annotate(
        self,
        text: Any,
        xy: Any,
        xytext: Any = None,
        *,
        textcoords: str = "data",
        arrowprops: Any = None,
        **given: Any,
    ) -> Drawn:
        is_offset = one_of("textcoords", textcoords, ["data", "offset points"]) != "data"
        drawn = self.text(*(xy if is_offset or xytext is None else xytext), text, **given)
        (mark,) = drawn.marks
        mark["offset"] = [float(length) for length in xytext] if is_offset else [0, 0]
        if arrowprops is not None:
            o = take("arrowprops", arrowprops, "arrowstyle", color="k", linewidth=1, shrinkA=0)
            one_of("shrinkA", o.shrinkA, [0])
            arrow = self._stroke("arrow", o.color, o.linewidth, "-") | {
                "x2": self._x.numbers(xy[0]),
                "y2": self._y.numbers(xy[1]),
            }
            drawn.marks.append(
                mark | arrow | {"head": one_of("arrowstyle", o.arrowstyle, ["-", "->"]) == "->"}
            )
        return drawn

    def _colour(self, given: Any, turn: str = "lines") -> str:
        if given is None:
            given, self._used[turn] = f"C{self._used[turn]}", self._used[turn] + 1
        return styles.colour(given, self._cycle)

    def _colours(self, given: Any, count: int) -> Any:
        return (
            self._colour(None, "patches")
            if given is None
            else styles.colours(given, count, self._cycle)
        )

    def _stroke(self, kind: str, colour: Any, width: Any, style: Any) -> Mark:
        dashes = styles.dashes(_or(style, "-"))
        width = 0 if dashes is None else _or(width, 1.5)
        return {"kind": kind, "stroke": self._colour(colour), "width": width, "dashes": dashes}

    def _line(self, x: Any, y: Any, o: Any) -> list[Mark]:
        line = self._stroke("line", o.color, o.linewidth, o.linestyle) | {"x": x, "y": y}
        if o.marker in (None, "", "none", "None"):
            return [line]
        fill, edge = (
            self._colour(_or(c, line["stroke"])) for c in (o.markerfacecolor, o.markeredgecolor)
        )
        dots = {
            "kind": "dot",
            "marker": one_of("marker", o.marker, styles.MARKERS),
            "fill": fill,
            "stroke": edge,
        }
        dots |= {
            "x": x,
            "y": y,
            "size": number("markersize", _or(o.markersize, 6)),
            "width": _or(o.markeredgewidth, 1),
        }
        return [line, dots] if line["width"] else [dots]

    def _bars(self, middle: Any, height: Any, width: Any, foot: Any, o: Any) -> Mark:
        middle, height, width, foot = np.broadcast_arrays(
            middle, height, *map(Axis().numbers, (width, _or(foot, 0)))
        )
        mark = self._stroke("rect", _or(o.edgecolor, "none"), _or(o.linewidth, 1), "-")
        mark |= {"x": middle - width / 2, "x2": middle + width / 2, "y": foot, "y2": foot + height}
        return mark | {"fill": self._colours(_or(o.facecolor, o.color), len(middle))}

    def _sticks(self, at: Any, start: Any, end: Any, o: Any) -> Mark:
        at, start, end = np.broadcast_arrays(
            at.ravel(), *(Axis().numbers(v).ravel() for v in (start, end))
        )
        mark = self._stroke("link", _or(o.color, "C0"), o.linewidth, o.linestyle)
        return mark | {"x": at, "x2": at, "y": start, "y2": end}

    def _rule(self, call: str, place: Mark, given: dict[str, Any]) -> Drawn:
        o = take(call, given, _RULE)
        if any(value.size != 1 for value in place.values()):
            raise ValueError(f"{call} takes a single number")
        return self._add(
            o, [self._stroke("rule", _or(o.color, "C0"), o.linewidth, o.linestyle) | place]
        )

    def _add(self, o: Any, marks: list[Mark], zorder: float = 2, is_last: bool = False) -> Drawn:
        if len(self._drawn) >= MAX_CALLS:
            raise NeedsNotebook(tr("more than {n} calls on one plot").format(n=MAX_CALLS))
        if np.ndim(label := vars(o).get("label", "")):
            raise NeedsNotebook("label=[…]")
        for mark in marks:
            mark |= {
                "alpha": number("alpha", _or(o.alpha, 1)),
                "zorder": float(_or(o.zorder, zorder)),
            }
            mark["width"] = number("linewidth", mark.get("width", 0))
            places = [
                key for key in ("x", "x2", "y", "y2") if key in mark and mark["kind"] != "text"
            ]
            if len({mark[key].shape for key in places}) > 1 or any(
                mark[key].ndim > 1 for key in places
            ):
                raise ValueError("the data must be flat, and of one length")
            is_known = np.isfinite(sum(mark[key] for key in places))
            for key in places:
                (self._x if key[0] == "x" else self._y).cover(mark[key][is_known])
        self._drawn.append(Drawn(marks, label, is_last))
        return self._drawn[-1]
