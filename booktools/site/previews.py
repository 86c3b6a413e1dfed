"""Previews: what a page needs to show the statement that a reference points to."""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from sphinx.application import Sphinx

from booktools.source.editions import is_out_of_date
from booktools.source.markup import KINDS

_ANCHOR = re.compile(rf"^(?!figure)(?:{'|'.join(KINDS.values())})-")


def statements(html: str) -> dict[str, str]:
    """The markup of each numbered block of a page, by anchor, without hints and solutions."""
    blocks = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("div", id=_ANCHOR))
    for folded in blocks.select("details"):
        folded.decompose()
    return {str(block["id"]): block.decode_contents() for block in blocks.select(".lb-block[id]")}


def write_statements(app: Sphinx, error: Exception | None) -> None:
    """Gather them in a script, which is all that a page on disk can load."""
    target = Path(app.outdir, "statements.js")
    if error or app.builder.name != "html" or not is_out_of_date(target, app.outdir):
        return
    found: dict[str, str] = {}
    for name in sorted(app.env.found_docs):
        found |= statements(Path(app.outdir, f"{name}.html").read_text(encoding="utf-8"))
    script = f"window.linbookStatements = {json.dumps(found, ensure_ascii=False)};"
    target.write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_statements)
