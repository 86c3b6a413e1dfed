"""Keep the reader's place, also from one edition to the other."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from booktools.editions import EDITIONS, NAMES


def link_to_twin(app: Sphinx, name: str, _template: str, page: Any, _tree: Any) -> None:
    """Head each page with a link to the same page in the other edition."""
    if app.config.linbook_twins and name.startswith("book/"):
        (other,) = EDITIONS.keys() - {app.config.language}
        twin = EDITIONS[other] / f"{Path(name).name}.html"
        address = Path(os.path.relpath(twin, EDITIONS[app.config.language])).as_posix()
        link = f'<a href="{address}" lang="{other}" hreflang="{other}">{NAMES[other]}</a>'
        page["body"] = f'<p class="lb-twin">{link}</p>{page["body"]}'


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-page-context", link_to_twin)
    return {"parallel_read_safe": True}
