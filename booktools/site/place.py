"""Keep the reader's place, also from one edition to the other."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from booktools.source.editions import EDITIONS, NAMES


def put_switch_in_header(_app: Sphinx, config: Config) -> None:
    config.html_theme_options["article_header_end"] = ["edition-switch", "article-header-buttons"]


def link_to_twin(app: Sphinx, name: str, _template: str, page: Any, _tree: Any) -> None:
    """Tell the switch where this page is in the other edition."""
    if app.config.linbook_twins:
        language = app.config.language
        (other,) = EDITIONS.keys() - {language}
        here, there = (
            EDITIONS[edition].parents[1] / f"{name.replace(f'/{language}/', f'/{edition}/')}.html"
            for edition in (language, other)
        )
        address = Path(os.path.relpath(there, here.parent)).as_posix()
        page["twin"] = {"address": address, "edition": other, "name": NAMES[other]}


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", put_switch_in_header, priority=100)
    app.connect("html-page-context", link_to_twin)
    app.add_css_file("place/place.css", priority=900)
    app.add_js_file("place/place.js")
    return {"parallel_read_safe": True}
