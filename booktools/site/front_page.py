"""The front page's contents: for each section a line, and a picture cut from one of its figures."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import nbformat
import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError

from booktools.source.editions import ROOT, contents
from booktools.source.notebooks import BOOK, generated_cell, read, title
from booktools.source.words import say

_CARDS = BOOK / "contents.yml"
_PANEL = re.compile(r'<svg [^>]*data-part="panel".*?</svg>', re.DOTALL)
_USED = re.compile(r'(?:href="|url\()#([\w-]+)')
# An image cannot see the page's colours, so it has some that show on both light and dark paper.
_COLOURS = {"ink": "#757d89", "grey": "#8b929c", "rule": "#8b929c55", "paper": "#8b929c00"}
_COLOURS |= {"blue": "#2487c6", "red": "#e06a14"}


def _cards() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load(_CARDS.read_text(encoding="utf-8"))) if _CARDS.exists() else {}


def picture(figure: str, panel: int) -> str:
    """What lies within the axes of a figure's panel, counted from 1, as an SVG file."""
    panels = [ElementTree.fromstring(svg) for svg in _PANEL.findall(figure)]
    defined = {part.get("id"): part for part in panels[0].iterfind("defs/*")}
    drawn = [*panels[panel - 1], *panels[panel - 1].iterfind("g[@class='lb-moving']/*")]
    # The data are what the axes clip.
    data = [part for part in drawn if part.find(".[@clip-path]") is not None or _holds_data(part)]
    shapes = "".join(ElementTree.tostring(part, "unicode") for part in data)
    used = [defined[name] for name in dict.fromkeys(_USED.findall(shapes))]
    axes = next(part[0] for part in used if part.tag == "clipPath")
    box = " ".join(axes.attrib[side] for side in ("x", "y", "width", "height"))
    definitions = "".join(ElementTree.tostring(part, "unicode") for part in used)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><defs>{definitions}</defs>'
    return re.sub(r"var\(--lb-(\w+)\)", lambda name: _COLOURS[name[1]], f"{svg}{shapes}</svg>")


def _holds_data(part: ElementTree.Element) -> bool:
    return part.get("class") != "lb-moving" and part.find("*[@clip-path]") is not None


def write_picture(
    app: Sphinx, name: str, _template: str, _page: Any, tree: nodes.document | None
) -> None:
    if tree and (card := _cards().get(Path(name).name)):
        outputs = (output.astext() for output in tree.findall(nodes.raw))
        figure = next((html for html in outputs if f' id="{card["figure"]}"' in html), "")
        if not 1 <= (panel := card.get("panel", 1)) <= len(_PANEL.findall(figure)):
            raise SphinxError(f"{_CARDS.name}: {name} has no {card['figure']} with a panel {panel}")
        file = Path(app.outdir, name).with_name("pictures") / f"{Path(name).name}.svg"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(picture(figure, panel), encoding="utf-8")


def _contents(app: Sphinx) -> Iterator[str]:
    edition, cards = app.config.language, _cards()
    yield f"## {say(edition, 'Contents')}\n"
    for part in contents(edition)["parts"]:
        yield f'<h3 class="lb-part">{escape(part.get("caption", ""))}</h3><ul class="lb-chapter">'
        for page in (Path(chapter["file"]).stem for chapter in part["chapters"]):
            app.env.note_dependency(str(file := BOOK / edition / f"{page}.ipynb"))
            words = f'<span class="lb-title">{escape(title(read(file)))}</span>'
            if page in cards:
                line = f'<span class="lb-about">{escape(cards[page].get(edition, ""))}</span>'
                words = f'<img src="pictures/{page}.svg" alt="" loading="lazy">{words} {line}'
            yield f'<li><a href="{page}.html">{words}</a></li>'
        yield "</ul>"


def add_contents(app: Sphinx, docname: str, source: list[str]) -> None:
    """They follow the opening, before the first heading."""
    if docname == app.config.root_doc:
        notebook = nbformat.reads(source[0], as_version=4)
        is_heading = [cell.source.startswith("## ") for cell in notebook.cells]
        cell = generated_cell("contents", "\n".join(_contents(app)))
        notebook.cells.insert([*is_heading, True].index(True), cell)
        source[0] = nbformat.writes(notebook)
        app.env.metadata[docname]["html_theme.sidebar_secondary.remove"] = True
    if docname == app.config.root_doc or Path(docname).name in _cards():
        app.env.note_dependency(str(_CARDS))


def mark_front(app: Sphinx, page: nodes.document) -> None:
    if app.env.docname == app.config.root_doc:
        next(page.findall(nodes.section))["classes"].append("lb-front")


def offer_style(_app: Sphinx, config: Config) -> None:
    config.html_static_path += [str(ROOT / "booktools/web/layout/front.css")]


def load_style(app: Sphinx, name: str, _template: str, _page: Any, _tree: Any) -> None:
    if name == app.config.root_doc:
        app.add_css_file("front.css", priority=950)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", offer_style)
    app.connect("html-page-context", load_style)
    app.connect("source-read", add_contents)
    app.connect("doctree-read", mark_front)
    app.connect("html-page-context", write_picture)
