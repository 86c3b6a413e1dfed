"""Formulas: how MathJax is loaded, and how they sit in the text."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

_TRAILING_PUNCTUATION = re.compile(r"-th|[,.;:?)、。）]+")


def configure_mathjax(_app: Sphinx, config: Config) -> None:
    config.mathjax_path = "mathjax/tex-svg.js"  # the default renderer drops the bar of \top
    config.mathjax3_config = {"options": {"menuOptions": {"settings": {"inTabOrder": False}}}}
    if config.language == "ja" and config.linbook_twins:  # so that the site holds one MathJax
        config.mathjax_path = f"../../_static/{config.mathjax_path}"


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
    app.connect("config-inited", configure_mathjax, priority=100)
    app.connect("doctree-read", keep_punctuation_with_maths)
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", keep_absolute_values)
