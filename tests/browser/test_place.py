"""The reader's place survives Back, a reload and a switch of edition.

From the server, Back can take the page out of the browser's cache; from disk it loads it afresh.
"""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from booktools.source.editions import EDITIONS, page_names

COPIED = {"en": "Copied", "ja": "コピーした"}
MARK = "addEventListener('pageshow', (event) => (window.wasCached = event.persisted))"


def arrive(page, name):
    # Playwright's own waiting for a navigation hangs on a page that comes from the cache.
    page.wait_for_function(
        "name => location.href.includes(name) && document.documentElement.dataset.typeset", arg=name
    )


def view(page):
    return page.evaluate("""((all) => ({
      open: all(".lb-block details").map((fold) => fold.open),
      stops: all(".lb-figure :is([type=range], :checked)").map((input) => input.value),
      numbers: all(".lb-readout b").map((number) => number.textContent),
    }))((selector) => [...document.querySelectorAll(selector)])""")


def top(page, selector):
    return page.evaluate("s => document.querySelector(s).getBoundingClientRect().top", selector)


@pytest.mark.japanese
def test_solutions_settings_and_scroll_survive_back_and_a_switch_of_edition(book):
    page = book.open("2-1-least-squares")
    fresh = view(page)
    page.locator(".lb-figure [type=range]").first.press("End")
    page.locator(".lb-figure [type=radio]:not(:checked)").first.check()
    exercise = page.locator("#exercise-2-1-4")
    exercise.locator("summary").last.click()
    link = exercise.locator("a[href*='theorem-1-8']").last
    link.focus()
    left, height = view(page), top(page, "#exercise-2-1-4")
    assert all(left[key] != fresh[key] for key in left)

    link.press("Enter")
    arrive(page, "1-2-projections")
    page.evaluate("history.back()")
    arrive(page, "2-1-least-squares")
    assert view(page) == left
    assert top(page, "#exercise-2-1-4") == pytest.approx(height, abs=3)

    page.evaluate("document.querySelector('#exercise-2-1-4').scrollIntoView()")
    height = top(page, "#exercise-2-1-4")
    assert 0 <= top(page, ".bd-header-article .lb-twin") < 50
    page.locator(".lb-twin").press("Enter")
    (other,) = EDITIONS.keys() - {book.edition}
    arrive(page, f"/book/{other}/2-1-least-squares")
    assert view(page) == left
    assert top(page, "#exercise-2-1-4") == pytest.approx(height, abs=10)


def test_a_link_is_copied_in_place_and_back_goes_from_view_to_view(book):
    page = book.open("1-1-risk", permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("window.isFirstLoad = true")
    figure = page.locator(".lb-figure:has([type=range])").first
    links, views = [], []
    for key in ("Home", "End"):
        figure.locator("[type=range]").first.press(key)
        figure.locator(".lb-link").click()
        expect(figure.locator(".lb-copied")).to_have_text(COPIED[book.edition])
        links.append(page.evaluate("navigator.clipboard.readText()"))
        views.append(view(page))
    assert links[0].startswith(book.url("1-1-risk", "?"))
    assert views[0] != views[1]

    page.locator("article a[href*='#proposition-1-']").first.click()
    assert "#proposition-1-" in page.url
    assert page.evaluate("window.isFirstLoad")
    assert view(page) == views[1]

    for link in links:
        page.goto(link)
    page.evaluate("history.back()")
    arrive(page, links[0])
    assert view(page) == views[0]


def test_back_within_a_page_returns_to_the_link_and_not_to_the_anchor(book):
    page = book.open("2-3-lasso", "#lemma-2-11")
    exercise = page.locator("#exercise-2-3-3")
    exercise.locator("summary").last.click()
    link = exercise.locator("a[href*='#theorem-2-13a']").last
    link.focus()
    height = top(page, "#exercise-2-3-3")
    link.press("Enter")
    expect(page.locator("#theorem-2-13a")).to_be_in_viewport()
    page.evaluate("history.back()")
    expect(link).to_be_in_viewport()
    assert top(page, "#exercise-2-3-3") == pytest.approx(height, abs=3)


def test_a_setting_reached_by_play_survives_a_reload(new_page, site):
    page = new_page()
    page.goto((EDITIONS["en"] / "1-2-projections.html").as_uri())
    row = page.locator(".lb-slider:has(.lb-play)").first
    row.get_by_role("slider").press("Home")
    row.get_by_role("button").click()
    expect(row.get_by_role("slider")).to_have_value("30", timeout=30_000)
    page.wait_for_timeout(500)
    page.reload()
    expect(row.get_by_role("slider")).to_have_value("30", timeout=30_000)


def test_a_page_from_the_browsers_cache_has_its_sliders_where_its_pictures_are(new_page, server):
    page = new_page(offline=False)
    page.goto(f"{server}book/en/index.html")
    page.evaluate(MARK)
    page.locator(".lb-figure [type=range]").press("End")
    left = view(page)
    page.locator("article").get_by_role("link", name="The data sets").click()
    arrive(page, "data-sets")
    page.evaluate("history.back()")
    page.wait_for_function("window.wasCached")
    assert view(page) == left


def test_without_a_clipboard_the_link_is_shown_to_be_copied(new_page, site):
    page = new_page()
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto((EDITIONS["en"] / "index.html").as_uri())
    page.locator(".lb-link").click()
    box = page.get_by_role("textbox", name="Copy this")
    assert box.input_value().endswith("index.html?front-squares.slope=2#front-squares")


@pytest.mark.parametrize("name", [name for name in page_names("en") if name[0].isdigit()])
@pytest.mark.japanese
def test_both_editions_have_the_same_landmarks(site, name):
    def landmarks(folder):
        article = BeautifulSoup((folder / f"{name}.html").read_bytes(), "html.parser").article
        return [tag.name for tag in article.select("h1, h2, h3, .lb-block, div.cell, details")]

    assert landmarks(EDITIONS["en"]) == landmarks(EDITIONS["ja"])
