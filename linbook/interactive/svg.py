"""Every frame of a figure as SVG, with each distinct piece stored once.

matplotlib writes the backdrop and all frames of a panel into one document. Its shapes are then
cut apart, rounded and numbered, so that a frame is just a list of numbers. Text is drawn as
outlines: it needs no font on the reader's machine and cannot turn into markup.
"""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element, fromstring

import numpy as np
from matplotlib.backends.backend_svg import RendererSVG

from linbook.arrays import Matrix
from linbook.interactive.frames import Frames, Readout
from linbook.interactive.handles import Handle, find_handles
from linbook.interactive.panel import DPI, Panel
from linbook.interactive.theme import CSS_NAMES

POINTS_PER_INCH = 72
_HREF = "{http://www.w3.org/1999/xlink}href"
_DECIMAL = re.compile(r"-?\d+\.\d+")
_REFERENCE = re.compile(r"(?<=url\(#)[^)]+|(?<=href='#)[^']+")
_COLOUR = re.compile("|".join(CSS_NAMES))


@dataclass(frozen=True)
class Drawing:
    """`frames[f][p]` lists the `pieces` of panel p in frame f; the last control runs fastest."""

    definitions: str
    backdrops: list[str]
    pieces: list[str]
    frames: list[list[list[int]]]
    readouts: list[Readout]
    handles: list[Handle]


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _shorten(attribute: str, value: str) -> str:
    if attribute in ("d", "x", "y", "cx", "cy"):
        value = _DECIMAL.sub(lambda match: f"{round(float(match[0]), 1):zg}", value)
        return re.sub(r"\s*([A-Za-z])\s*", r"\1", value)
    if attribute == "transform" and "scale" not in value:
        return _shorten("x", value)
    value = _COLOUR.sub(lambda match: f"var(--lb-{CSS_NAMES[match[0]]})", value)
    return value.replace(": ", ":").replace("; ", ";")


def _markup(element: Element) -> str:
    """Compact markup without ids; a style that all children share moves up to their group."""
    tag = _local(element.tag)
    children = [child for child in element if _local(child.tag) != "defs"]
    attributes = {_local(name): value for name, value in element.items() if name != "id"}
    styles = {child.get("style") for child in children}
    if len(styles) == 1 and "style" not in attributes:
        shared = styles.pop()
        if shared and not re.search(r"(?<!-)opacity", shared):  # plain opacity is not inherited
            attributes["style"] = shared
            for child in children:
                del child.attrib["style"]
    if tag == "g" and "scale" in attributes.get("transform", ""):
        attributes["class"] = "lb-text"
    opening = tag + "".join(f" {k}='{_shorten(k, v)}'" for k, v in attributes.items())
    return f"<{opening}>{''.join(map(_markup, children))}</{tag}>" if children else f"<{opening}/>"


@cache
def _outline(path: str) -> tuple[str, Matrix, float | None]:
    """A marker's commands, its points, and its radius if it is a circle."""
    commands = "".join(re.findall("[A-Za-z]", path))
    points = np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2)
    radii = np.hypot(*points[::3].T)
    is_circle = commands == "MCCCCCCCCz" and np.ptp(radii) < 0.01
    return commands, points, radii[0] if is_circle else None


def _inline_markers(root: Element) -> None:
    """Write round and polygonal markers out in full: browsers are slow with hundreds of <use>."""
    markers = {f"#{path.get('id')}": path for path in root.iterfind(".//{*}defs/{*}path")}
    for use in root.findall(".//{*}use[@x]"):
        commands, points, radius = _outline(markers[use.attrib[_HREF]].attrib["d"])
        x, y = use.attrib["x"], use.attrib["y"]
        if radius:
            use.tag, shape = "circle", {"cx": x, "cy": y, "r": f"{radius:.3g}"}
        elif set(commands) <= set("MLz"):
            corners = iter(points + np.array([x, y], float))
            steps = [c if c == "z" else "{}{:f} {:f}".format(c, *next(corners)) for c in commands]
            use.tag, shape = "path", {"d": "".join(steps)}
        else:
            continue
        use.attrib = {**shape, "style": use.get("style", "")}


def _pieces(group: Element) -> Iterator[str]:
    for child in group:
        if _local(child.tag) == "g" and set(child.keys()) <= {"id"}:
            yield from _pieces(child)
        elif _local(child.tag) != "defs":
            yield _markup(child)


class _Sheet:
    """The SVG document of one panel, one top-level group to a layer."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self.text = panel, io.StringIO()
        width, height = panel.figure.get_size_inches() * POINTS_PER_INCH
        self.renderer = RendererSVG(width, height, self.text)

    def add_backdrop(self) -> None:
        self.panel.clear()
        self.panel.figure.draw(self.renderer)

    def add_frame(self) -> None:
        self.renderer.open_group("frame")
        for artist in self.panel.moving():
            artist.draw(self.renderer)
        self.renderer.close_group("frame")

    def close(self) -> tuple[dict[str, str], list[list[str]]]:
        """The definitions (glyphs, markers, clips) by id, and the pieces of each layer."""
        self.renderer.finalize()
        root = fromstring(self.text.getvalue())
        _inline_markers(root)
        defined = root.iterfind(".//{*}defs/*[@id]")
        definitions = {element.attrib["id"]: _markup(element) for element in defined}
        return definitions, [list(_pieces(layer)) for layer in root.iterfind("{*}g")]


def _draw_sheets(figure: Frames) -> tuple[list[_Sheet], list[Readout], list[Handle]]:
    sheets = [_Sheet(panel) for panel in figure.panels]
    readouts = []
    handles: list[Handle] = []
    try:
        for sheet in sheets:
            sheet.panel.figure.set_dpi(POINTS_PER_INCH)
            sheet.add_backdrop()
        for indices in figure.stops():
            readouts.append(figure.draw(indices))
            for sheet in sheets:
                sheet.add_frame()
            for handle in (handles := handles or find_handles(figure)):
                handle.record(figure)
    finally:
        for sheet in sheets:
            sheet.panel.figure.set_dpi(DPI)
    return sheets, readouts, handles


def draw_all(figure: Frames) -> Drawing:
    """Draw the backdrops, and the moving artists for every combination of stops."""
    with figure.theme():
        sheets, readouts, handles = _draw_sheets(figure)
        closed = [sheet.close() for sheet in sheets]

    # matplotlib's ids clash between figures; ours depend on what they name.
    distinct = dict.fromkeys(markup for named, _ in closed for markup in named.values())
    prefix = "f" + hashlib.sha256((figure.name + "".join(distinct)).encode()).hexdigest()[:5]
    ids = {markup: f"{prefix}{index}" for index, markup in enumerate(distinct)}

    def renamed(piece: str, named: dict[str, str]) -> str:
        return _REFERENCE.sub(lambda match: ids[named[match[0]]], piece)

    numbers: dict[str, int] = {}
    frames = [
        [
            [numbers.setdefault(renamed(piece, named), len(numbers)) for piece in layers[frame]]
            for named, layers in closed
        ]
        for frame in range(1, len(readouts) + 1)
    ]
    return Drawing(
        definitions="".join(re.sub(r"^<\w+", rf"\g<0> id='{i}'", m) for m, i in ids.items()),
        backdrops=[renamed("".join(layers[0]), named) for named, layers in closed],
        pieces=list(numbers),
        frames=frames,
        readouts=readouts,
        handles=handles,
    )
