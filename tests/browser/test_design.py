"""The fonts, the front page's contents, folding proofs, and presenting what is not a figure."""

import html
import re

import pytest
import yaml
from playwright.sync_api import expect

from booktools.source.editions import EDITIONS, built_pages
from booktools.source.notebooks import BOOK
from tests.support.page_cells import printed, run

pytestmark = pytest.mark.usefixtures("site")

TOKEN = re.compile(r"<(mi|mo|mn|mtext)\b[^>]*>([^<]+)")
HEIGHTS = "(parts) => parts.map((part) => part.getBoundingClientRect().height)"
FONT_SIZE = "(e) => parseFloat(getComputedStyle(e).fontSize)"


@pytest.mark.usefixtures("runtime")
def test_our_font_has_every_character_of_the_formulas_and_stretches_its_brackets(book):
    texts = (file.read_text(encoding="utf-8") for file in built_pages(book.edition))
    used = {
        (tag, c) for t in texts for tag, token in TOKEN.findall(t) for c in html.unescape(token)
    }
    # Japanese words are the system's, and Temml's spaces and invisible operators have no ink.
    tokens = sorted(
        (tag, c) for tag, c in used if c.isprintable() and not "\u3000" <= c <= "\uffef"
    )
    tokens = [*tokens, ("mo", "♞")]  # which no formula needs, and so must be found wanting
    page = book.open("notation")
    formula = "".join(f'<{tag} class="probe">{html.escape(c)}</{tag}>' for tag, c in tokens)
    formula += '<mrow><mo id="fence">(</mo><mspace height="3em" depth="3em"/></mrow>'
    page.locator("article").evaluate("(e, m) => (e.innerHTML = `<math>${m}</math>`)", formula)
    assert page.locator("#fence").evaluate_all(HEIGHTS)[0] > 90

    devtools = page.context.new_cdp_session(page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    devtools.send("CSS.enable")
    probes = devtools.send("DOM.querySelectorAll", {"nodeId": root, "selector": ".probe"})
    missing = [
        character
        for (_, character), node in zip(tokens, probes["nodeIds"], strict=True)
        for font in devtools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        if not (font["isCustomFont"] and "Math" in font["familyName"])
    ]
    assert missing == ["♞"]


def test_proofs_fold_and_the_front_page_shows_pictures_and_progress(book):
    page = book.open("1-1-risk")
    opened, switch = page.locator(".lb-proof[open]"), page.get_by_role("switch")
    count = page.locator(".lb-proof").count()
    assert opened.count() == count > 1
    page.locator(".lb-proof > summary").first.click()
    page.reload()
    expect(opened).to_have_count(count - 1)
    page.locator(".lb-tick input").first.check()
    switch.uncheck()
    expect(opened).to_have_count(0)
    expect(page.locator(".lb-tick").first).to_be_in_viewport()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(opened).to_have_count(count)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(opened).to_have_count(0)

    page.goto(book.url("2-2-ridge", "#theorem-2-6"))
    expect(switch).not_to_be_checked()
    expect(opened).to_have_count(1)
    expect(page.locator("#theorem-2-6 + .lb-proof > p").first).to_be_visible()
    passage = page.locator("#theorem-2-5 + .lb-proof > p").first.get_attribute("data-passage")
    page.goto(book.url("2-2-ridge", f"?mark=a&passage={passage}"))
    expect(opened).to_have_count(1)
    expect(page.locator(".lb-proof .lb-found")).to_be_in_viewport()

    page.goto(book.url("index"))
    expect(page.locator("article .lb-progress")).to_have_text(re.compile(r"^1/\d+$"))
    pictures = page.locator(".lb-chapter img")
    assert pictures.count() == len(yaml.safe_load((BOOK / "contents.yml").read_text("utf-8")))
    pictures.evaluate_all("(all) => Promise.all(all.map((e) => (e.loading = 'eager', e.decode())))")
    assert sum(f.stat().st_size for f in EDITIONS[book.edition].glob("pictures/*")) < 200_000


@pytest.mark.usefixtures("runtime", "shared_python")
def test_a_theorem_and_a_cell_are_presented_large_and_whole_and_go_back(book):
    page = book.open("1-1-risk")
    slide = page.locator("dialog[open] .lb-slide")
    for selector in ".lb-lemma", "section > .cell:has(> .lb-bar):has(.cell_output pre)":
        identity = page.locator(selector).first.evaluate("(e) => (e.id ||= 'chosen')")
        part = page.locator(f"#{identity}")
        size = part.evaluate(FONT_SIZE)
        part.hover()
        part.locator(".lb-present").click()
        expect(part).to_be_in_viewport(ratio=1)
        expect(slide).to_have_attribute("style", re.compile("font-size"))
        assert part.evaluate(FONT_SIZE) >= 20 > size  # a long line of code holds it near 20
        if "cell" in selector:
            run(part)
            assert printed(part)
        slide.locator(".lb-tools button").click()
        expect(page.locator(f"section > #{identity} > .lb-present")).to_be_focused()
        assert part.evaluate(FONT_SIZE) == size
