"""The buttons that open a page's notebook in Binder or Colab."""

from sphinx.application import Sphinx
from sphinx.config import Config

from booktools.source.installing import repository


def add_buttons(_app: Sphinx, config: Config) -> None:
    if address := repository():
        options = config.html_theme_options
        options.update(repository_url=address, use_repository_button=True)
        options["launch_buttons"]["binderhub_url"] = "https://mybinder.org"
        if address.startswith("https://github.com/"):  # Colab opens no other host's files
            options["launch_buttons"]["colab_url"] = "https://colab.research.google.com"


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_buttons, priority=100)
