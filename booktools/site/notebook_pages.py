"""The passage between notebooks and pages: what Sphinx reads, and what a reader downloads."""

from pathlib import Path

import nbformat
from sphinx.application import Sphinx

from booktools.source.installing import for_download
from booktools.source.notebooks import as_shown, generated_cell
from booktools.source.reference_pages import API, DIRECTIVES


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


def setup(app: Sphinx) -> None:
    app.connect("source-read", read_as_written, priority=100)
    app.connect("build-finished", write_downloads)
