"""Each figure alone on a page, for a course page to embed, and the frames that both pages load."""

import re
import zlib
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from booktools.source.words import catalogue
from linbook.interactive.page import script_json

_FIGURE = re.compile(r' id="([^"]+)" data-figure')
PIECES = re.compile(r'<script type="application/json" class="lb-pieces">(.*?)</script>')
_STATIC = "../../../_static"


def page_alone(figure: str, language: str, title: str, section: str) -> str:
    """A page with nothing but this figure's HTML, and a link to its place in the book."""
    return (
        f'<!doctype html><html lang="{language}" class="lb-alone"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f'<link rel="stylesheet" href="{_STATIC}/fonts.css">'
        f'<link rel="stylesheet" href="{_STATIC}/figure.css">'
        f'<link rel="stylesheet" href="{_STATIC}/drag.css">'
        f'<link rel="stylesheet" href="{_STATIC}/tools.css">'
        f'<script type="application/json" id="lb-words">{script_json(catalogue(language))}</script>'
        f'<script src="{_STATIC}/book.js"></script>'
        f'<main class="lb-filled">{figure}</main>'
        f'<a class="lb-source" href="{section}" target="_blank">linbook: {escape(title)}</a></html>'
    )


def write_figures(
    app: Sphinx, name: str, _template: str, context: Any, tree: nodes.document | None
) -> None:
    """Course pages hold the address figures/NAME.html, so it does not name the section."""
    page = Path(app.outdir, f"{name}.html")
    for output in tree.findall(nodes.raw) if tree else []:
        if not (figure := _FIGURE.search(html := output.astext())):
            continue
        file = page.with_name("figures") / f"{figure[1]}.html"
        file.parent.mkdir(parents=True, exist_ok=True)
        if pieces := PIECES.search(html):  # as a script, which is all that a page on disk can load
            script, packed = file.with_suffix(".js"), pieces_script(pieces[1]).encode()
            script.write_bytes(packed)
            address = f"{script.name}?v={zlib.crc32(packed):x}"
            context["body"] = context["body"].replace(pieces[0], _loading(f"figures/{address}"))
            html = html.replace(pieces[0], _loading(address))
        title, section = app.env.titles[name].astext(), f"../{page.name}#{figure[1]}"
        file.write_text(page_alone(html, app.config.language, title, section), encoding="utf-8")


def pieces_script(pieces: str) -> str:
    """Hands a figure's pieces, compressed, to web/figures/frames.js."""
    packed = b64encode(zlib.compress(pieces.encode())).decode()
    return f'document.currentScript.dataset.packed = "{packed}";'


def _loading(address: str) -> str:
    return f'<script defer src="{escape(address)}" class="lb-pieces"></script>'


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", write_figures)
