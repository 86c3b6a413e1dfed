"""Around the text of the Japanese edition, the theme and its scripts speak Japanese too."""

import re

import pytest
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS

pytestmark = pytest.mark.usefixtures("site")

PAGES = EDITIONS["ja"]
NAMES = {"Ctrl", ".ipynb", ".md", ".pdf", "Binder", "Colab", "English"}
# Every label, and all text outside the article, whether shown or hidden.
WORDS = """() => {
  const labels = ["title", "aria-label", "placeholder", "alt", "data-tooltip",
                  "data-bs-original-title"];
  const words = [];
  for (const element of document.querySelectorAll("body :not(script, style, math *)")) {
    words.push(...labels.map((label) => element.getAttribute(label) ?? ""));
    if (element.matches(".copybtn title") || !element.closest("article, .toc-entry")) {
      const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
      words.push(...texts.map((text) => text.data.trim()));
    }
  }
  return words;
}"""


def english(page):
    latin = {text for text in page.evaluate(WORDS) if re.search("[A-Za-z]{3}", text)}
    return {text for text in latin if not re.search(r"[ぁ-ヿ一-鿿]|^linbook[\w.]*$", text)} - NAMES


@pytest.mark.parametrize(
    "file",
    [PAGES / "index.html", PAGES / "api.html", PAGES.parent.parent / "search.html"],
    ids=lambda file: file.stem,
)
def test_no_label_is_left_in_english(new_page, file):
    page = new_page()
    open_page(page, file)
    assert english(page) == set()


@pytest.mark.parametrize(("code", "message"), [("x = 1", "コピー完了"), ("", "コピー失敗")])
def test_the_copy_button_reports_in_japanese(new_page, code, message):
    page = new_page()
    open_page(page, PAGES / "index.html")
    button = page.locator(".copybtn").first
    expect(button).to_have_attribute("data-tooltip", "コピー")
    target = page.locator(button.get_attribute("data-clipboard-target"))
    target.evaluate("(pre, code) => { pre.textContent = code; }", code)  # copying nothing fails
    after = button.evaluate("(button) => { button.click(); return button.dataset.tooltip; }")
    assert after == message
    assert english(page) == set()


def test_search_results_are_described_in_japanese(new_page):
    page = new_page()
    open_page(page, PAGES.parent.parent / "search.html", "?q=ols")
    results = page.locator("#search-results")
    expect(results).to_contain_text("件見つかった", timeout=30_000)
    expect(results).to_contain_text("掲載ページ")
