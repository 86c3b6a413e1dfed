"""Previews: what a page needs to show the statement that a reference points to."""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from sphinx.application import Sphinx

from booktools.source.editions import is_out_of_date
from booktools.source.markup import KINDS

_ANCHOR = re.compile(rf"^(?:{'|'.join(KINDS.values())})-")


def statements(html: str) -> dict[str, str]:
    """The markup of each numbered block of a page, by anchor, without hints and solutions."""
    blocks = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("div", id=_ANCHOR))
    for folded in blocks.select("details"):
        folded.decompose()
    return {str(block["id"]): block.decode_contents() for block in blocks.select(".lb-block[id]")}


def write_statements(app: Sphinx, error: Exception | None) -> None:
    """Gather them in a script, which is all that a page on disk can load."""
    target = Path(app.outdir, "_static/results/statements.js")
    if error or app.builder.name != "html" or not is_out_of_date(target, app.outdir):
        return
    found: dict[str, str] = {}
    for name in sorted(app.env.found_docs):
        found |= statements(Path(app.outdir, f"{name}.html").read_text(encoding="utf-8"))
    script = f"window.linbookStatements = {json.dumps(found, ensure_ascii=False)};"
    target.write_text(script, encoding="utf-8")


def add_previews(app: Sphinx, name: str, _template: str, _page: Any, _tree: Any) -> None:
    if name.startswith("book/"):
        app.add_js_file("results/previews.js", **{"data-version": app.config.linbook_sources})
        # A page without formulas needs MathJax too, for those of its previews.
        app.env.domaindata["math"]["has_equations"][name] = True


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("booktools.site.glossary")  # the PDFs' index points to its anchors
    app.connect("html-page-context", add_previews, priority=400)  # before MathJax is added
    app.connect("build-finished", write_statements)
    app.add_css_file("results/previews.css", priority=900)
    app.add_js_file("results/paper.js")
    return {"parallel_read_safe": True}
