"""What the book adds to Jupyter Book: blocks, links, kernel-free figures and a safe cache."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2.ext import Extension
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError
from sphinx.jinja2glue import BuiltinTemplateLoader
from sphinx.locale import get_translator

from booktools.site.mentions import Linker
from booktools.site.page_data import page_data
from booktools.source.editions import RUNTIME_VARIABLE, TWINS_VARIABLE
from booktools.source.markup import block_of
from booktools.source.notebooks import ROOT
from linbook.interactive.explorer import STATIC_VARIABLE
from linbook.interactive.page import script_json

_EXTENSIONS = ["launching", "place", "previews", "search", "teaching"]
_PAGE_SCRIPTS = ["work", "python", "notebook", "cell", "exercises", "page"]
_HEADING = re.compile(r"^##+ ", re.MULTILINE)
_FIXED_LABEL = re.compile(r'\b(title|aria-label)="([A-Z][a-z ]+)"')
_TRAILING_PUNCTUATION = re.compile(r"-th|[,.;:?)、。）]+")


def fingerprint(folder: str) -> str:
    """A hash of a folder of the project, and of the pinned requirements."""
    digest = hashlib.sha256()
    for path in [ROOT / "requirements.txt", *sorted((ROOT / folder).rglob("*"))]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def configure(app: Sphinx, config: Config) -> None:
    os.environ[STATIC_VARIABLE] = "1"
    # jupyter-cache looks at a notebook's code alone, so each state of linbook has its own cache.
    cache = Path(app.outdir).parent / ".jupyter_cache" / fingerprint("linbook")
    config.nb_execution_cache_path = str(cache)
    config.mathjax_path = "mathjax/tex-svg.js"  # the default renderer drops the bar of \top
    config.mathjax3_config = {"options": {"menuOptions": {"settings": {"inTabOrder": False}}}}
    config.templates_path += [str(ROOT / "booktools/templates")]
    config.html_static_path += [
        str(ROOT / "booktools/static"),
        str(ROOT / "linbook/interactive/static"),
    ]
    if config.language == "ja":
        app.add_js_file("copybutton-ja.js", priority=600)  # after the script that it amends
        if config.linbook_twins:  # so that the site holds one MathJax
            config.mathjax_path = f"../../_static/{config.mathjax_path}"


class TranslateLabels(Extension):
    """Look up in the message catalogue the labels that the theme's templates fix in English."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _FIXED_LABEL.sub(r'''\1="{{ _('\2') }}"''', source)


def translate_labels(app: Sphinx) -> None:
    templates = getattr(app.builder, "templates", None)
    if app.config.language == "ja" and isinstance(templates, BuiltinTemplateLoader):
        templates.environment.add_extension(TranslateLabels)
        get_translator("booktheme").add_fallback(app.translator)  # one catalogue fills all gaps


def wrap_blocks(app: Sphinx, docname: str, source: list[str]) -> None:
    """Put each theorem, proof or exercise cell in an element of its own."""
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":  # a tag becomes a class, by which the page finds the cell
            cell["metadata"].setdefault("tags", []).append(f"cell-{cell['id']}")
        block = block_of(text) if cell["cell_type"] == "markdown" else None
        if block and block.kind != "section":
            if _HEADING.search(text):  # its section would begin inside the block's element
                raise SphinxError(f"{docname}, cell {cell['id']}: move the heading to a new cell")
            anchor = f' id="{block.anchor}"' if block.anchor else ""
            text = text.replace("∎", '<span class="lb-end-of-proof">∎</span>')
            cell["source"] = f'<div class="lb-block lb-{block.kind}"{anchor}>\n\n{text}\n\n</div>'
    source[0] = json.dumps(notebook)


def keep_punctuation_with_maths(_app: Sphinx, page: nodes.document) -> None:
    """Browsers would break the line between a formula and the comma after it."""
    for formula in list(page.findall(nodes.math)):
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and after.parent is formula.parent:
            text = after.astext()
            if mark := _TRAILING_PUNCTUATION.match(text):
                formula.parent.replace(after, nodes.Text(text[mark.end() :]))
                pair = formula.deepcopy(), nodes.Text(mark[0])
                formula.replace_self(nodes.inline("", "", *pair, classes=["lb-together"]))


def keep_absolute_values(*event: Any) -> None:
    """In a docstring |z| is an absolute value, where reStructuredText would see a substitution."""
    lines = event[-1]
    lines[:] = [line if ">>>" in line else line.replace("|", "∣") for line in lines]


def mend_bibliography_roles(
    _app: Sphinx, _name: str, _template: str, page: Any, _tree: Any
) -> None:
    """docutils gives the entries a withdrawn role, which screen readers do not count as items."""
    if "body" in page:
        page["body"] = page["body"].replace('role="doc-biblioentry"', 'role="listitem"')


def add_page_scripts(app: Sphinx, name: str, _template: str, page: Any, _tree: Any) -> None:
    """Let the reader run the cells, answer the exercises, and keep that work."""
    if name.startswith("book/"):
        data = script_json(
            page_data(app.config.language, Path(name).name, app.config.linbook_runtime)
        )
        app.add_js_file(None, body=f"const PAGE = {data};")
        for script in _PAGE_SCRIPTS:
            app.add_js_file(f"page/{script}.js")


def prepare_links(app: Sphinx) -> None:
    linker = Linker(app.config.language)
    app.connect("doctree-resolved", lambda _app, page, _docname: linker.link(page))


def drop_thebe(app: Sphinx) -> None:
    """Jupyter Book always loads Thebe, which we do not use and whose script throws an error."""
    for listeners in app.events.listeners.values():
        listeners[:] = [x for x in listeners if x.handler.__module__ != "sphinx_thebe"]


def setup(app: Sphinx) -> dict[str, Any]:
    os.environ["LINBOOK_PATIENCE"] = "inf"  # a slow machine must not print progress into the book
    app.connect("config-inited", configure, priority=100)
    app.connect("builder-inited", drop_thebe, priority=900)
    app.connect("builder-inited", prepare_links)
    app.connect("builder-inited", translate_labels)
    app.connect("source-read", wrap_blocks)
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", keep_absolute_values)
    app.connect("doctree-read", keep_punctuation_with_maths)
    app.connect("html-page-context", mend_bibliography_roles)
    app.connect("html-page-context", add_page_scripts)
    app.add_config_value("linbook_runtime", os.environ.get(RUNTIME_VARIABLE, ""), "html")
    # Sphinx would not write a page again for a change in these tools, or in another page.
    app.add_config_value("linbook_sources", fingerprint("booktools") + fingerprint("book"), "html")
    app.add_config_value("linbook_twins", TWINS_VARIABLE in os.environ, "html")
    app.add_css_file("figure.css", priority=900)
    app.add_css_file("book.css", priority=900)
    app.add_css_file("page/page.css", priority=900)
    app.add_css_file("print.css", priority=900)
    for script in "page/words.js", "page/dom.js", "figure.js", "book.js":
        app.add_js_file(script)
    for script in "formulas", "outputs", "tables", "scrollers", "theme":
        app.add_js_file(f"layout/{script}.js")
    for name in _EXTENSIONS:
        app.setup_extension(f"booktools.site.{name}")
    return {"parallel_read_safe": True}
