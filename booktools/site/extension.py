"""The Sphinx extension that _config.yml names. It registers the features, each a file here."""

from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

FEATURES = [
    "execution",
    "assets",
    "edition_switch",
    "launch_buttons",
    "notebook_pages",
    "front_page",
    "blocks",
    "maths",
    "mentions",
    "glossary",
    "page_data",
    "previews",
    "search",
    "figure_pages",
    "licences",
    "patches",
]


def setup(app: Sphinx) -> dict[str, Any]:
    for feature in FEATURES:
        import_module(f"booktools.site.{feature}").setup(app)
    return {"parallel_read_safe": True}
