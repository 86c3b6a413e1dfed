"""Japanese search, by pairs of characters: Sphinx's word splitter misses terms like 交差検証.

`static/search-ja.js` splits a query in the same way.
"""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.search.ja import BaseSplitter

_RUN = re.compile(r"([ぁ-ヺー一-鿿々]+)|[A-Za-z0-9_À-ɏ]+")


class BigramSplitter(BaseSplitter):
    def split(self, input: str) -> list[str]:
        words = []
        for run in _RUN.finditer(input):
            text = run[0]
            # The padding matters: Sphinx treats query words of under three characters as optional.
            pairs = [text[k : k + 2] + "_" for k in range(len(text) - 1)]
            words += pairs if run[1] else [text.lower()]
        return words


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect(
        "builder-inited",
        lambda app: app.config.language == "ja" and app.add_js_file("search-ja.js"),
    )
    return {"parallel_read_safe": True}
