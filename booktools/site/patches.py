"""Every patch to Sphinx, the theme and Jupyter Book: what an upgrade of those may break.

`templates/layout.html` is one more. Those in the page are in `web/layout/theme.js` and `theme.css`.
"""

import re
from pathlib import Path
from typing import Any

from jinja2.ext import Extension
from sphinx.application import Sphinx
from sphinx.jinja2glue import BuiltinTemplateLoader
from sphinx.locale import get_translator

from booktools.source.words import catalogue

_FIXED_LABEL = re.compile(r'\b(title|aria-label)="([A-Z][a-z ]+)"')
_UNUSED = "**/*.map", "**/*.ttf", "**/*.[pm]o", "**/fa-brands*", "scripts/fontawesome.js"


class TranslateLabels(Extension):
    """Look up in the message catalogue the labels that the theme's templates fix in English."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _FIXED_LABEL.sub(r'''\1="{{ _('\2') }}"''', source)


class DropIconScript(Extension):
    """Font Awesome's 1.5 MB script only redraws the icons that its font has already shown."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"<script.*scripts/fontawesome\.js.*</script>", "", source)


def drop_icon_script(app: Sphinx) -> None:
    if isinstance(templates := getattr(app.builder, "templates", None), BuiltinTemplateLoader):
        templates.environment.add_extension(DropIconScript)


def translate_theme(app: Sphinx) -> None:
    """Our catalogue fills the gaps in those of Sphinx and the theme."""
    templates = getattr(app.builder, "templates", None)
    if app.config.language == "ja" and isinstance(templates, BuiltinTemplateLoader):
        templates.environment.add_extension(TranslateLabels)
        app.translator._catalog.update(catalogue("ja"))  # type: ignore[attr-defined]
        get_translator("booktheme").add_fallback(app.translator)


def drop_thebe(app: Sphinx) -> None:
    """Jupyter Book always loads Thebe, which we do not use and whose script throws an error."""
    for listeners in app.events.listeners.values():
        listeners[:] = [x for x in listeners if x.handler.__module__ != "sphinx_thebe"]


def drop_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def drop_highlighter(_app: Sphinx, _name: str, _template: str, page: Any, _tree: Any) -> None:
    """Without Sphinx's search it has nothing to do, and would clear `history.state`."""
    files = page["script_files"]
    files[:] = [file for file in files if file.filename != "_static/sphinx_highlight.js"]


def always_load_mathjax(app: Sphinx, name: str, _template: str, _page: Any, _tree: Any) -> None:
    """A page without formulas needs it too, for those of its previews."""
    if name.startswith("book/"):
        app.env.domaindata["math"]["has_equations"][name] = True


def mend_bibliography_roles(
    _app: Sphinx, _name: str, _template: str, page: Any, _tree: Any
) -> None:
    """docutils gives the entries a withdrawn role, which screen readers do not count as items."""
    if "body" in page:
        page["body"] = page["body"].replace('role="doc-biblioentry"', 'role="listitem"')


def drop_unused_files(app: Sphinx, _error: Exception | None) -> None:
    for pattern in _UNUSED:
        for file in Path(app.outdir, "_static").glob(pattern):
            file.unlink()


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", translate_theme)
    app.connect("builder-inited", drop_icon_script)
    app.connect("builder-inited", drop_thebe, priority=900)
    app.connect("builder-inited", drop_sphinx_search)
    app.connect("html-page-context", drop_highlighter, priority=900)
    app.connect("html-page-context", always_load_mathjax, priority=400)  # before it is added
    app.connect("html-page-context", mend_bibliography_roles)
    app.connect("build-finished", drop_unused_files)
