"""The passage between notebooks and pages: what Sphinx reads, downloads, and launch buttons."""

from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config

from booktools.source.installing import for_download, repository
from booktools.source.notebooks import as_shown, generated_cell
from booktools.source.reference_pages import API, DIRECTIVES


def add_buttons(_app: Sphinx, config: Config) -> None:
    if address := repository():
        options = config.html_theme_options
        options.update(repository_url=address, use_repository_button=True)
        options["launch_buttons"]["binderhub_url"] = "https://mybinder.org"
        if address.startswith("https://github.com/"):  # Colab opens no other host's files
            options["launch_buttons"]["colab_url"] = "https://colab.research.google.com"


def read_as_written(app: Sphinx, docname: str, source: list[str]) -> None:
    """A page has links, contents and reference entries of its own making."""
    path = Path(app.env.doc2path(docname))
    if path.suffix == ".ipynb":
        notebook = as_shown(nbformat.reads(source[0], as_version=4), path.stem)
        if path.stem in DIRECTIVES:
            notebook.cells.append(generated_cell("directives", DIRECTIVES[path.stem]()))
            app.env.note_dependency(str(API))
        source[0] = nbformat.writes(notebook)


def write_downloads(app: Sphinx, failure: Exception | None) -> None:
    """The theme's download button offers Sphinx's copy of the stored notebook."""
    sources = Path(app.outdir) / "_sources"
    for docname in [] if failure else app.env.found_docs:
        if (copy := sources / f"{docname}.ipynb").exists():
            nbformat.write(for_download(Path(app.env.doc2path(docname))), copy)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", add_buttons, priority=100)
    app.connect("source-read", read_as_written, priority=100)
    app.connect("build-finished", write_downloads)
    return {"parallel_read_safe": True}
