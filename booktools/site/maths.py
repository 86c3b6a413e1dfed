"""Formulas: Temml turns them into MathML as the book is built. Without Node.js, MathJax does
that in the reader's browser.
"""

import json
import re
import subprocess
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.logging import getLogger
from sphinx.writers.html5 import HTML5Translator

from booktools.source.editions import ROOT

_TRAILING_PUNCTUATION = re.compile(r"-th|[,.;:?)、。）]+")
_STYLE = ROOT / "node_modules/temml/dist/Temml-STIX2.css"


@cache
def _temml() -> subprocess.Popen[str]:
    """One process for the whole build. It ends when the build does, and so closes its input."""
    command = ["node", str(Path(__file__).with_name("typeset.mjs"))]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")


def write_formula(writer: HTML5Translator, formula: nodes.Element) -> None:
    """The MathML, and for the search the TeX that it was made from."""
    tex, is_displayed = formula.astext().strip(), isinstance(formula, nodes.math_block)
    temml = _temml()
    assert temml.stdin and temml.stdout  # noqa: PT018
    print(json.dumps({"tex": tex, "displayMode": is_displayed}), file=temml.stdin, flush=True)
    answer = json.loads(temml.stdout.readline())
    if "fault" in answer:
        getLogger(__name__).warning("%s in %s", answer["fault"], tex, location=formula)
    tag, mathml = "div" if is_displayed else "span", answer.get("mathml", "")
    writer.body.append(f'<{tag} class="math" data-tex="{escape(tex)}">{mathml}</{tag}>')
    raise nodes.SkipNode


def choose_typesetter(app: Sphinx, config: Config) -> None:
    if config.linbook_runtime:  # so npm has fetched Temml too
        config.html_math_renderer = "temml"
        app.add_css_file("temml.css")
        app.connect("build-finished", write_style)
        return
    app.setup_extension("sphinx-mathjax-offline")
    config.mathjax_path = "mathjax/tex-svg.js"  # the default renderer drops the bar of \top
    config.mathjax3_config = {"options": {"menuOptions": {"settings": {"inTabOrder": False}}}}


def write_style(app: Sphinx, _error: Exception | None) -> None:
    """Temml's style sheet, without its own source for the font, which fonts.css has."""
    style = re.sub(r"@font-face \{.*?\}", "", _STYLE.read_text("utf-8"), flags=re.DOTALL)
    Path(app.outdir, "_static/temml.css").write_text(style, encoding="utf-8")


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


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("temml", (write_formula, None), (write_formula, None))
    app.connect("config-inited", choose_typesetter, priority=100)
    app.connect("doctree-read", keep_punctuation_with_maths)
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", keep_absolute_values)
