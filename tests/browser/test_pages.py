"""Every page of the built book, opened from disk with no kernel and no network."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS, built_pages
from booktools.source.notebooks import label

PAGES = [page for edition in EDITIONS for page in built_pages(edition)]
SWEEP = Path(__file__).with_name("sweep.js").read_text(encoding="utf-8")
MISFIT_FORMULAS = Path(__file__).with_name("misfit_formulas.js").read_text(encoding="utf-8")
POOR_CONTRAST = Path(__file__).with_name("poor_contrast.js").read_text(encoding="utf-8")
UNFOLD = "document.querySelectorAll('article details').forEach((d) => (d.open = true))"
EMPTY = "(selector) => document.querySelectorAll(selector).forEach((e) => e.replaceChildren())"
# Tokens, formulas and paragraphs of one make in one kind of place look alike to axe, which is slow.
ONE_OF_A_KIND = """() => {
  const kind = (e) => e.tagName + e.getAttribute("class")?.replace(/tag_cell-\\S+/, "");
  const path = (e) => (e.matches("article") ? "" : path(e.parentNode) + kind(e));
  for (const selector of ["pre span", ".math", "p"]) {
    const seen = new Set();
    for (const e of document.querySelectorAll(`article ${selector}`)) {
      if (!e.isConnected) continue;
      const make = path(e) + [...new Set([...e.querySelectorAll("*")].map(kind))].sort();
      if (seen.has(make)) e.replaceWith(selector === "pre span" ? e.textContent : "");
      seen.add(make);
    }
  }
}"""
RAW_MARKUP = r"""() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("pre, code, script, math, .sig").forEach((e) => e.remove());
  return article.textContent.match(/.{0,20}(\*\*|\$|\\[a-z(\[]|```|:::|(?<![w\d₁₂])\*\S).{0,20}/g);
}"""
every_page = pytest.mark.parametrize("file", PAGES, ids=label)

pytestmark = pytest.mark.usefixtures("site")


def serious_faults(page):
    rules = {"color-contrast": {"enabled": False}}  # poor_contrast.js has it
    options = {"resultTypes": ["violations"], "preload": False, "rules": rules}
    found = page.evaluate("(options) => axe.run('article', options)", options)
    return [
        f"{violation['id']}: {violation['nodes'][0]['html'][:150]}"
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


@every_page
def test_page_is_typeset_accessible_and_every_control_moves_its_picture(new_page, file):
    page = new_page(width=390)
    open_page(page, file)
    page.evaluate(UNFOLD)

    assert page.locator("article .math:not(:has(> math))").count() == 0
    assert page.locator("merror, .temml-error").count() == 0
    assert page.evaluate(RAW_MARKUP) is None
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(MISFIT_FORMULAS) == []

    # axe has no rule for the insides of formulas and panels, which only slow it down.
    page.evaluate(EMPTY, "math")
    for figure in page.locator(".lb-figure").all():
        assert figure.evaluate(SWEEP) == [], figure.get_attribute("id")
    page.evaluate(EMPTY, ".lb-panels > svg")
    page.evaluate(ONE_OF_A_KIND)

    page.evaluate(Axe().axe_script)
    assert serious_faults(page) == []
    assert page.evaluate(POOR_CONTRAST) == []
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert page.evaluate(POOR_CONTRAST) == []


def test_one_pale_paragraph_and_one_wide_formula_among_many_are_found(new_page):
    open_page(page := new_page(width=390), EDITIONS["en"] / "1-1-risk.html")
    page.locator("article section > p").nth(3).evaluate("(p) => (p.style.color = '#bbb')")
    page.locator("div.math > math > *").first.evaluate("(e) => (e.style.paddingLeft = '500px')")
    page.evaluate(Axe().axe_script)
    assert any("rgb(187, 187, 187)" in html for html in page.evaluate(POOR_CONTRAST))
    assert len(page.evaluate(MISFIT_FORMULAS)) == 1


@every_page
def test_page_is_light_and_its_links_arrive(file):
    assert file.stat().st_size <= 1_500_000
    article = BeautifulSoup(file.read_bytes(), "html.parser").article
    for link in {urlsplit(a["href"]) for a in article.select("a[href]")}:
        if not link.scheme:
            target = file.parent / unquote(link.path) if link.path else file
            anchor = f'id="{unquote(link.fragment)}"' if link.fragment else ""
            assert anchor.encode() in target.read_bytes(), link.geturl()


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_two_figures_share_a_name(edition):
    """The second would overwrite the files of the first, in figures/."""
    text = "".join(file.read_text("utf-8") for file in built_pages(edition))
    names = Counter(re.findall(r' id="([^"]+)" data-figure', text))
    assert names
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("file", [p for p in PAGES if p.name.startswith(("2-", "3-"))], ids=label)
def test_each_section_has_a_slider_and_says_what_to_try(file):
    article = BeautifulSoup(file.read_bytes(), "html.parser").article
    sliding = article.select("div.cell:has(.lb-slider)")
    assert sliding
    for cell in sliding:
        caption, advice = cell.find_next_siblings(limit=2)
        assert "lb-try" in advice.get("class", []), cell.select_one(".lb-figure")["id"]
        figure = cell.select_one(".cell_output:has(.lb-figure)")
        assert figure["id"] == caption["id"].replace("caption", "figure")


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_plot_from_pyplot_is_a_figure_named_after_its_cell(site, edition):
    page = BeautifulSoup((EDITIONS[edition] / "4-4-analyses.html").read_bytes(), "html.parser")
    assert len(page.select(".tag_cell-co2-record #figure-4-4-1 #co2-record .lb-panels > svg")) == 2
    assert page.select(".cell_output img") == []


def test_the_site_is_light_and_the_editions_share_their_files(site):
    assert sum(file.stat().st_size for file in site.rglob("*") if file.is_file()) < 70e6
    assert {file.suffix for file in site.glob("ja/_static/**/*")} <= {".js"}


def test_each_edition_links_to_the_licences_of_all_that_the_site_carries(runtime):
    for folder in EDITIONS.values():
        page = BeautifulSoup((folder / "notation.html").read_bytes(), "html.parser")
        text = (folder / page.select_one("a[href$='licences.txt']")["href"]).read_text("utf-8")
        owners = "Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "@codemirror"
        others = "Emscripten authors", "Bootstrap Authors", "STIX Fonts", "Observable", "| CC0 |"
        assert [owner for owner in owners + others if owner not in text] == []
        assert re.search(r"(?m)^calamine [\d.]+, by Johann Tuffe.*: MIT$", text)


def test_the_front_door_leads_to_the_book_and_the_phone_menu_opens(new_page, site):
    page = new_page(width=390)
    open_page(page, site / "index.html")
    page.locator("button.primary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="2.2 Ridge regression").click()
    page.wait_for_url("**/2-2-ridge.html")
