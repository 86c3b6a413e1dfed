"""The link in a page's header to its twin in the other edition."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from booktools.source.editions import EDITIONS, NAMES, TWINS_VARIABLE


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


def setup(app: Sphinx) -> None:
    app.add_config_value("linbook_twins", TWINS_VARIABLE in os.environ, "html")
    app.connect("config-inited", put_switch_in_header, priority=100)
    app.connect("html-page-context", link_to_twin)
