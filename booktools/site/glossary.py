"""Anchor each term of the glossary where it is taught, and link its entry to that place."""

import json
import re
from typing import Any

from sphinx.application import Sphinx

from booktools.source.glossary import best_use, terms


def add_anchors(app: Sphinx, docname: str, source: list[str]) -> None:
    page, glossary = docname.rpartition("/")[2], terms(app.config.language)
    taught = [
        (place.cell, term)
        for term in glossary
        for place in term.places
        if (place.page, place.anchor) == (page, term.entry)
    ]
    if not taught:
        return
    notebook = json.loads(source[0])
    by_id = {cell["id"]: cell for cell in notebook["cells"]}
    for cell, term in dict.fromkeys(taught):
        text = "".join(by_id[cell]["source"])
        _, start, end = best_use(term.names, text)
        anchored = f'<span class="lb-term" id="{term.entry}">{text[start:end]}</span>'
        by_id[cell]["source"] = text[:start] + anchored + text[end:]
    source[0] = json.dumps(notebook)


def link_entries(app: Sphinx, name: str, _template: str, page: Any, _tree: Any) -> None:
    """Let each entry's term, and each section that it names, lead to the place."""
    if not name.endswith("/glossary"):
        return
    remaining = iter(terms(app.config.language))

    def linked(entry: re.Match[str]) -> str:
        term, text = next(remaining), entry["text"]
        for place in term.places:
            text = text.replace(f'"{place.page}.html"', f'"{place.page}.html#{place.anchor}"')
        link = f'<a href="{term.page}.html#{term.anchor}">{entry["name"]}</a>'
        return f'<p id="{term.entry}">{link}{text}'

    page["body"] = re.sub("<p>(?P<name><strong>.*?</strong>)(?P<text>.*)", linked, page["body"])


def pages_with_terms(app: Sphinx, *_: Any) -> list[str]:
    """A change in the glossary moves anchors in pages that have not changed themselves."""
    edition = app.config.language
    anchors = {(place, term.names) for term in terms(edition) for place in term.places}
    moved = anchors ^ getattr(app.env, "linbook_terms", set())
    app.env.linbook_terms = anchors  # type: ignore[attr-defined]
    return list({f"book/{edition}/{place.page}" for place, _ in moved} & app.env.found_docs)


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", pages_with_terms)
    app.connect("source-read", add_anchors, priority=600)  # after the blocks are recognised
    app.connect("html-page-context", link_entries)
