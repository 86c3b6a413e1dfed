"""The book's search, in place of Sphinx's, which finds only whole pages and whole words.

The index is read from the built pages, and written as a script that only the search page loads.
`web/search/` matches a query against it, and marks the match in the page that a hit opens.
"""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from booktools.source.editions import is_out_of_date, page_names
from booktools.source.glossary import terms
from booktools.source.markup import KINDS
from booktools.source.plain_maths import GREEK, plain_maths
from linbook.interactive.page import script_json

_INDEX = "search-index.js"
_PASSAGE = re.compile(r"<(?:p|pre|tr)(?=[ >])")
_NOT_TEXT = re.compile(r"<(svg|math|script|style)\b.*?</\1>", re.DOTALL)
_FIGURE = "[data-figure]"
_NUMBERED = ".lb-block[id]:not(.lb-caption)"
_LISTS = "glossary", "results"  # of things that are hits already, so only their titles count
_TITLE = re.compile(r"[(（](.+)[)）]")
_SENTENCE_END = re.compile(r"\.(?: |$)|。")


@dataclass
class Hit:
    """A place in the book that a search can find. `Hit` in web/search/types.d.ts is its twin."""

    kind: str
    title: str
    names: list[str]
    page: str
    anchor: str
    passages: list[tuple[str, str]] = field(default_factory=list)  # number in the page, and text
    entry: str = ""  # a term's anchor in the glossary


def _text(element: Tag) -> str:
    return " ".join(element.get_text(" " if element.name == "tr" else "").split())


def _article(file: Path) -> Tag:
    """A page's text, without its drawings and outputs, and with its formulas made plain."""
    html = file.read_text(encoding="utf-8")
    html = html[html.index("<article") : html.rindex("</article>")]
    article = BeautifulSoup(_NOT_TEXT.sub("", html), "html.parser")
    for extra in article.select(".headerlink, .toctree-wrapper"):
        extra.decompose()
    for formula in article.select(".math"):
        for_mathjax = formula.get_text().strip()[2:-2]
        formula.string = plain_maths(str(formula.get("data-tex", for_mathjax)))
        if formula.name == "div" and (before := formula.find_previous("p")):
            before.extend([" ", formula])  # a displayed formula continues its sentence
    return article


def _hit(element: Tag, page: str) -> tuple[Tag, Hit]:
    """The hit that an element opens, and the element that holds its text."""
    anchor, holder = str(element.get("id", "")), element.parent or element
    if element.name == "dt":
        return holder, Hit("api", anchor, [anchor, anchor.replace("linbook", "lb")], page, anchor)
    if element.css.match(_FIGURE):
        title = _text(element.find_all_previous(["h1", "h2", "h3"], limit=1)[0])
        about = [("", str(drawing["aria-label"])) for drawing in element.select("[role=img]")]
        return element, Hit("figure", title, [anchor], page, anchor, about)
    if element.css.match(_NUMBERED):
        title = _text(element.select("strong")[0].extract()).removesuffix(".")
        return element, Hit("block", title, _TITLE.findall(title), page, anchor)
    title, kind = _text(element), "api" if page == "api" else "heading"
    return holder, Hit(kind, title, [title.lstrip("0123456789. ")], page, str(holder["id"]))


def _add_caption(figure: Hit, caption: Tag) -> None:
    """The number and the first sentence are the hit's title, and the rest its first passage."""
    number = _text(caption.select("strong")[0].extract())
    opening, *rest = _SENTENCE_END.split(_text(caption), maxsplit=1)
    figure.title = f"{number} {opening}"
    figure.passages[:0] = [(str(caption["data-passage"]), text) for text in rest if text]


def _page_hits(article: Tag, page: str) -> list[Hit]:
    """Each passage belongs to the innermost hit around it. A figure has its "Try it" too."""
    hits: dict[int, Hit] = {}
    figure = None
    openers = f"section > :is(h1, h2, h3), dt.sig[id], {_NUMBERED}, {_FIGURE}"
    for element in article.select(f"{openers}, [data-passage]:not(tr *, .cell_output *)"):
        if not element.has_attr("data-passage"):
            holder, hit = _hit(element, page)
            hits[id(holder)] = hit
            figure = hit if hit.kind == "figure" else figure
        elif figure and element.css.match(".lb-caption > p:first-child"):
            _add_caption(figure, element)
        elif owner := next((hits[id(x)] for x in element.parents if id(x) in hits), None):
            if figure and element.css.closest(".lb-try"):
                owner = figure
            owner.passages.append((str(element["data-passage"]), _text(element)))
    return list(hits.values())


def _term_hits(edition: str, glossary: Tag) -> Iterator[Hit]:
    """A term shows its definition, and leads to where it is taught."""
    entries = {entry["id"]: _text(entry) for entry in glossary.select("p[id]")}
    for term in terms(edition):
        entry = [("", entries[term.entry].removeprefix(term.name).strip())]
        yield Hit("term", term.name, [*term.names], term.page, term.anchor, entry, term.entry)


def search_index(edition: str, folder: Path) -> dict[str, Any]:
    """All that the search knows of the edition whose built pages are in this folder."""
    articles = {name: _article(folder / f"{name}.html") for name in page_names(edition)}
    titles = {name: _text(article.select("h1")[0]) for name, article in articles.items()}
    hits = list(_term_hits(edition, articles["glossary"]))
    for name, article in articles.items():
        hits += _page_hits(article, name)[: 1 if name in _LISTS else None]
    return {
        "folder": f"book/{edition}",
        "pages": titles,
        "kinds": KINDS,
        "greek": GREEK,
        "hits": [asdict(hit) for hit in hits],
    }


def write_index(app: Sphinx, error: Exception | None) -> None:
    target = Path(app.outdir, _INDEX)
    if error is None and app.builder.format == "html" and is_out_of_date(target, app.outdir):
        edition = app.config.language
        index = script_json(search_index(edition, Path(app.outdir, "book", edition)))
        target.write_text(f"const SEARCH_INDEX = {index};\n", encoding="utf-8")


def prepare_page(app: Sphinx, name: str, _template: str, page: Any, _tree: Any) -> None:
    """Number the passages, so that a hit can name one, and give the search page its index."""
    numbers = count()
    if "body" in page:
        page["body"] = _PASSAGE.sub(
            lambda tag: f'{tag[0]} data-passage="{next(numbers)}"', page["body"]
        )
    if name == "search":
        app.add_js_file(f"../{_INDEX}", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-collect-pages", lambda _app: [("search", {}, "search.html")])
    app.connect("html-page-context", prepare_page, priority=900)  # once the body is final
    app.connect("build-finished", write_index)
