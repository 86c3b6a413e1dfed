"""What every page loads: the bundle of `web/`, its style sheets, and the words that it needs."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from booktools.source.editions import ROOT
from booktools.source.words import catalogue
from linbook.interactive.page import script_json

# In web/. Of two rules that weigh the same, the later wins.
_STYLES = [
    "layout/fonts.css",
    "figures/figure.css",
    "figures/drag.css",
    "layout/theme.css",
    "layout/book.css",
    "cells/cells.css",
    "plots/plots.css",
    "layout/print.css",
    "previews/previews.css",
    "search/search.css",
    "figures/tools.css",
]


def add_json(app: Sphinx, name: str, data: object) -> None:
    """Put data in the head, before the script that reads it."""
    app.add_js_file(None, body=script_json(data), type="application/json", id=name)


def add_assets(app: Sphinx, config: Config) -> None:
    config.templates_path += [str(ROOT / "booktools/site/templates")]
    config.html_static_path += [str(ROOT / "booktools/static")]
    for style in _STYLES:
        config.html_static_path += [str(ROOT / "booktools/web" / style)]
        app.add_css_file(Path(style).name, priority=900)
    add_json(app, "lb-words", catalogue(config.language))
    app.add_js_file("book.js", priority=600)  # after the scripts that it amends


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_assets, priority=100)
