"""The buttons that open a page as a notebook."""

import os
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

REPOSITORY_VARIABLE = "LINBOOK_REPOSITORY_URL"


def add_buttons(_app: Sphinx, config: Config) -> None:
    if repository := os.environ.get(REPOSITORY_VARIABLE):
        options = config.html_theme_options
        options.update(repository_url=repository, use_repository_button=True)
        options["launch_buttons"]["binderhub_url"] = "https://mybinder.org"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", add_buttons, priority=100)
    return {"parallel_read_safe": True}
