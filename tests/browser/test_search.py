"""A search leads to the very place, and so does each entry of the glossary."""

import json
import re
from functools import cache

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from booktools.source.editions import EDITIONS
from booktools.source.glossary import terms
from booktools.source.notebooks import cells, notebook_paths, read
from booktools.source.plain_maths import plain_maths
from booktools.source.references import block_addresses

THEOREM = "2-2-ridge#theorem-2-5"
T_TEST = "3-1-intervals#corollary-3-6", "3-1-intervals#term-t-test"  # in English, in Japanese
F_TEST = "3-1-intervals#theorem-3-7", "3-1-intervals#term-f-test"
FIRST_HITS = {
    **dict.fromkeys(["Theorem 2.5", "thm 2.5", "2.5", "定理2.5", "定理　２．５"], THEOREM),
    "Theorem 2.5 (the ridge solution)": THEOREM,
    "Solution 2.1.4": "2-1-least-squares#exercise-2-1-4",
    "prop. 2.9a": "2-2-ridge#proposition-2-9a",
    **dict.fromkeys(["Section 2.5", "2.5節"], "2-5-softmax#"),
    **dict.fromkeys(["L1", "ℓ¹", r"$\ell_1$", "L1正則化"], "2-3-lasso#term-l1-regularisation"),
    "regularization": "1-3-convexity#term-regularisation",
    **dict.fromkeys(["λ", "lambda", "ﾘｯｼﾞ", "ridge"], "2-2-ridge#definition-2-4"),
    "核": "1-2-projections#term-kernel",
    **dict.fromkeys(["台", "ラッソ回帰"], "2-3-lasso#definition-2-10"),
    "ＲＯＣ": "2-7-evaluation#definition-2-30",
    "シグモイド": "2-4-logistic#term-sigmoid-function",
    "しきい値": "2-7-evaluation#term-threshold",
    **dict.fromkeys(["交差検証", "cross validation"], "2-6-standardisation#definition-2-25"),
    "準完全分離": "2-4-logistic#definition-2-17d",
    **dict.fromkeys(["pseudoinverse", "疑似逆行列"], "1-2-projections#definition-1-9"),
    **dict.fromkeys(["Gauss-Markov", "ガウスマルコフ"], "3-1-intervals#theorem-3-1"),
    **dict.fromkeys(["R^2", "$R^{2}$"], "2-7-evaluation#definition-2-35"),
    **dict.fromkeys(["chi^2", "χ²"], "3-1-intervals#definition-3-3"),
    **dict.fromkeys(["hypothesis testing", "仮説検定"], "3-1-intervals#term-hypothesis-test"),
    **dict.fromkeys(["t-statistic", "t値"], T_TEST),
    **dict.fromkeys(["F statistic", "F値"], F_TEST),
    "Exercise 3.1": "3-1-intervals#exercise-3-1-1",
    "軟しきい値": "2-3-lasso#lemma-2-11",
    **dict.fromkeys(["レバレッジ", "レバレッヂ", "levrage", "leverrage"], "3-2-diagnostics#"),
    **dict.fromkeys(["リッジ回帰とは", "What is ridge?", "rigde"], "2-2-ridge#definition-2-4"),
    **dict.fromkeys(["Figure 2.2.4", "fig. 2.2.4", "図2.2.4"], "2-2-ridge#ridge-error"),
    "Figure 2.2": "2-2-ridge#ridge-curves",
    "lb.ridge": "api#linbook.ridge",
    "ridge valley": "2-2-ridge#ridge-valley",
}
ABSENT = {
    "交差検証": "1-2-projections",
    "準完全分離": "2-2-ridge",
    "pseudoinverse": "2-7-evaluation",
    "ROC": "3-4-selection",  # which says "procedure"
}
JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")
HITS = "#search-results li > a"


@cache
def built(edition, name):
    return (EDITIONS[edition] / f"{name}.html").read_text(encoding="utf-8")


def open_search(book, query, **options):
    page = book.new_page(offline=book.root.startswith("file:"), **options)
    page.goto(book.url("../../search", f"?q={query}"))
    return page


def places(page, query):
    """Type a query, and give its hits as page#anchor."""
    page.fill(".lb-search input", query)
    links = page.locator(HITS).evaluate_all("(links) => links.map((link) => link.href)")
    return [re.sub(r".*/([\w-]+)\.html\?.*#", r"\1#", link) for link in links]


def test_each_query_puts_its_place_first(book):
    page = open_search(book, "Theorem 9.9")
    nothing = {"en": "Nothing was found for “Theorem 9.9”.", "ja": "は見つからなかった"}
    expect(page.locator(".search-summary")).to_contain_text(nothing[book.edition])
    expect(page.locator(HITS)).to_have_count(0)

    for query, place in FIRST_HITS.items():
        if "ja" in EDITIONS or not JAPANESE.search(query):  # its terms come from its glossary
            assert places(page, query)[0].startswith(place), query
    for query, name in ABSENT.items():
        assert not any(place.startswith(name) for place in places(page, query)), query
    several = {"en": "thresholding soft lasso", "ja": "ソフト閾値 lasso"}[book.edition]
    assert "2-3-lasso" in {place.partition("#")[0] for place in places(page, several)}

    gram = places(page, "X^TX")
    assert "2-1-least-squares#theorem-2-1" in gram
    assert places(page, r"X^\top X") == gram
    assert all("exercise-3-1-" in place for place in places(page, "Exercise 3.1")[:4])
    if "ja" in EDITIONS:
        assert page.locator(".lb-twin").get_attribute("href").endswith("search.html?q=Exercise+3.1")

    assert places(page, "2.5")[1].startswith("2-5-softmax")
    expect(page.locator("#search-results li").first).to_contain_text("A = Xᵀ X + λ I")
    assert len(places(page, "λ")) == 30
    page.locator("#search-results button").click()
    expect(page.locator(HITS).nth(30)).to_be_focused()


def test_a_hit_opens_a_folded_solution_at_the_marked_words(book):
    words = {"en": "halves that", "ja": "半分の"}[book.edition]
    page = book.open("glossary", width=390, height=664)
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    page.keyboard.press("Enter")
    hit = page.locator("#search-results li", has=page.locator("a[href$='#exercise-2-2-1']"))
    expect(hit.locator("p mark").first).to_be_visible(timeout=30_000)
    hit.locator("a").click()
    page.wait_for_selector("html[data-typeset]", state="attached")
    mark = page.locator("#exercise-2-2-1 details[open] mark").first
    expect(mark).to_be_in_viewport()
    assert mark.inner_text() in words
    assert page.url.endswith("2-2-ridge.html#exercise-2-2-1")

    page.go_back(wait_until="commit")
    expect(page.locator(".lb-search input")).to_have_value(words)
    expect(hit).to_be_visible()


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_glossary_link_leads_to_a_place_within_a_page(site, edition):
    article = BeautifulSoup(built(edition, "glossary"), "html.parser").article
    entries = article.select("section section > p")
    assert [entry["id"] for entry in entries] == [term.entry for term in terms(edition)]
    assert len({entry["id"] for entry in entries}) == len(entries) > 200
    for entry in entries:
        assert len(entry.select("a")) >= 2, entry.text
        for link in entry.select("a"):
            name, _, anchor = link["href"].partition(".html#")
            assert anchor, entry.text
            assert built(edition, name).count(f'id="{anchor}"') == 1, entry.text
    emphasis = {"en": "<em>kernel</em>", "ja": "<strong>核</strong>"}[edition]
    assert f'id="term-kernel">{emphasis}' in built(edition, "1-2-projections")


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_index_holds_every_block_and_figure_and_no_tex(site, edition):
    script = (EDITIONS[edition] / "../../search-index.js").read_text(encoding="utf-8")
    hits = json.loads(script[script.index("{") : script.rindex(";")])["hits"]
    wanted = {address for address in block_addresses(edition).values() if "#" in address}
    wanted = {address for address in wanted if "#figure-" not in address}  # found by their names
    for name in {hit["page"] for hit in hits}:
        figures = re.findall(r'class="lb-figure[^>]* id="(.+?)"', built(edition, name))
        wanted |= {f"{name}.html#{figure}" for figure in figures}
    assert wanted <= {f"{hit['page']}.html#{hit['anchor']}" for hit in hits}
    texts = [text for hit in hits for _, text in [("", hit["title"]), *hit["passages"]]]
    texts = [text for text in texts if 'set_xlabel(r"$' not in text]  # the page itself shows TeX
    assert [text for text in texts if re.search(r"\\[(\[]|\\[a-z]{3}|\$", text)] == []


def test_every_tex_command_of_the_book_has_a_plain_form():
    prose = "".join(
        cell.source for path in notebook_paths() for cell in cells(read(path), "markdown")
    )
    commands = set(re.findall(r"\\([A-Za-z]+)", prose))
    spelt_out = {name for name in commands if name in plain_maths(rf"\{name}{{x}}{{y}}")}
    assert spelt_out <= {"cos", "det", "exp", "inf", "ker", "log", "max", "min", "sin"}
    assert plain_maths(r"\frac{\lVert \hat w\rVert_1}{n - 1} \le \lambda") == "‖ŵ‖₁/(n − 1) ≤ λ"
