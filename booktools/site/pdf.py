"""One PDF an edition: the built pages are bound into one document, which Chromium prints."""

import io
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter

from booktools.authoring.lists import RESULT_LIST
from booktools.source.glossary import terms
from booktools.source.words import say

_FILL_NUMBERS = """(numbers) => document.querySelectorAll(".lb-page-number").forEach((blank) => {
  blank.textContent = numbers[blank.closest("a").hash.slice(1)] ?? "";
})"""
_TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
_FOR_THE_SCREEN = ".headerlink, .lb-data, .lb-pieces, .toctree-wrapper, section:has(> .lb-part)"
_NUMBER = '<span class="lb-page-number"></span>'


@dataclass(frozen=True)
class Entry:
    """A line of the contents: a page of the book, or one of its sections."""

    title: str
    anchor: str
    is_section: bool


def _parse(file: Path) -> BeautifulSoup:
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def _line(markup: str, address: str) -> str:
    """A title, a row of dots, and a blank for the number of the page."""
    return f'<a href="{address}" class="lb-line"><span>{markup}</span>{_NUMBER}</a>'


def _chapter(file: Path) -> tuple[str, list[Entry]]:
    """A page's article, unfolded, with its anchors made unique within the whole book."""
    article = _parse(file).select("article.bd-article")[0]
    for unwanted in article.select(_FOR_THE_SCREEN):
        unwanted.decompose()
    for details in article.select("details"):
        details["open"] = ""
    for target in article.select(
        ":is(section, dt, p, span, .lb-block, .cell_output, .citation)[id]"
    ):
        target["id"] = f"{file.stem}--{target['id']}"
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if not url.scheme:
            link["href"] = f"#{Path(url.path).stem or file.stem}--{url.fragment}"
    if file.stem == RESULT_LIST:
        for item in article.select("li > p"):
            address = str(item.select("a")[0].unwrap()["href"])
            item.replace_with(BeautifulSoup(_line(item.decode_contents(), address), "html.parser"))
    article["id"] = f"{file.stem}--"
    entries = [Entry(article.select("h1")[0].text, f"{file.stem}--", is_section=False)]
    if file.stem[0].isdigit():
        sections = article.select("section:has(> h2)")
        entries += [Entry(s.select("h2")[0].text, str(s["id"]), is_section=True) for s in sections]
    return str(article), entries


def _index(language: str, pages: set[str]) -> tuple[str, list[Entry]]:
    """The glossary's terms, in its order, with the places on these pages that teach them."""
    title, lines = say(language, "Index"), []
    for term, english in zip(terms(language), terms("en"), strict=True):
        # The order is that of the English names, so the Japanese index shows them too.
        name = term.name if term.name == english.name else f"{term.name}（{english.name}）"
        anchors = dict.fromkeys(f"{p.page}--{p.anchor}" for p in term.places if p.page in pages)
        if numbers := [f'<a href="#{anchor}">{_NUMBER}</a>' for anchor in anchors]:
            lines.append(f"<p>{escape(name)}&emsp;{', '.join(numbers)}</p>")
    return (
        f'<article class="bd-article" id="terms"><h1>{title}</h1>'
        f'<div class="lb-index">{"".join(lines)}</div></article>'
    ), [Entry(title, "terms", is_section=False)]


def _bind(files: list[Path]) -> tuple[str, list[Entry]]:
    """The HTML of the whole book, to be stored beside its pages, and its contents."""
    front = _parse(files[0])
    language = str(front.select("html")[0]["lang"])
    chapters = [*map(_chapter, files), _index(language, {file.stem for file in files})]
    entries = [entry for _, listed in chapters for entry in listed]
    lines = "".join(
        f'<div class="{"lb-section" * e.is_section}">{_line(escape(e.title), "#" + e.anchor)}</div>'
        for e in entries
    )
    for script in front.select("head script"):
        if script.has_attr("id") or "mathjax" not in str(script).lower():
            script.decompose()
    articles = "".join(article for article, _ in chapters)
    return (
        f'<!doctype html><html lang="{language}" data-theme="light">'
        f'{front.head}<body class="lb-print"><div class="bd-content">'
        f'<header class="lb-cover"><h1>{escape(entries[0].title)}</h1><p>linbook</p></header>'
        f'<nav class="lb-contents"><h1>{say(language, "Contents")}</h1>{lines}</nav>'
        f"{articles}</div>"
    ), entries


def _print(page: Page) -> PdfReader:
    printed = page.pdf(prefer_css_page_size=True, print_background=True)
    return PdfReader(io.BytesIO(printed))


def _page_numbers(pdf: PdfReader) -> dict[str, int]:
    """The page of each anchor that a link points to."""
    places = pdf.named_destinations.items()
    indices = {name[1:]: pdf.get_destination_page_number(place) for name, place in places}
    return {anchor: index + 1 for anchor, index in indices.items() if index is not None}


def write_pdf(page: Page, files: list[Path], target: Path) -> None:
    """Print these built pages, in this order, with a cover, contents, index and bookmarks."""
    html, entries = _bind(files)
    bound = files[0].with_name(f"{target.stem}-print.html")
    bound.write_text(html, encoding="utf-8")
    try:
        page.set_default_timeout(600_000)
        page.goto(bound.resolve().as_uri())
        page.evaluate(_TYPESET)
        # Page numbers are known only after printing, so print twice.
        numbers = _page_numbers(_print(page))
        page.evaluate(_FILL_NUMBERS, numbers)
        writer = PdfWriter(clone_from=_print(page))
    finally:
        bound.unlink()
    chapter = None
    for entry in entries:
        parent = chapter if entry.is_section else None
        index = numbers[entry.anchor] - 1
        mark = writer.add_outline_item(title=entry.title, page_number=index, parent=parent)
        chapter = parent or mark
    writer.write(target)
