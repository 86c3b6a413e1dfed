"""The book on paper: a page that the browser prints, and the PDFs."""

import io
import re
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from booktools.site.pdf import write_pdf
from booktools.source.editions import EDITIONS

pytestmark = pytest.mark.usefixtures("site")

# What the page looks like at the moment when the browser prints it.
WATCH_PRINTING = """() => addEventListener("beforeprint", () => {
  const style = (selector) => getComputedStyle(document.querySelector(selector));
  window.inks = [
    style("article math").color,
    style("article .highlight .n").color,
    style(".lb-panels > svg").fill,
  ];
}, { once: true })"""
# One proof, each time a little lower on its sheet, with a last line that leaves the mark no room.
PROOFS_AT_THE_FOOT = """() => {
  const mark = document.querySelector(".lb-end-of-proof").outerHTML;
  const line = '<span style="display: inline-block; width: 99.5%">the last line</span>';
  const proof = (drop) => `<div style="break-before: page; height: ${drop}mm"></div>
    <div class="lb-block lb-proof"><p>Proof.</p><p>${line}${mark}</p></div>`;
  const drops = [222, 225, 228, 231, 234, 237, 240];
  document.querySelector("article").innerHTML = drops.map(proof).join("");
}"""


def sheets(pdf):
    return [unicodedata.normalize("NFKC", sheet.extract_text()) for sheet in PdfReader(pdf).pages]


def printed(page):
    return sheets(io.BytesIO(page.pdf(prefer_css_page_size=True)))


@pytest.mark.usefixtures("runtime")
def test_a_dark_page_prints_dark_on_white_with_whole_lines_and_no_lone_mark(book):
    page = book.open("1-1-risk", color_scheme="dark")
    long_line = " + ".join(f"term_{k}" for k in range(40))
    page.locator(".cell_output pre").first.evaluate("(e, t) => e.append(t)", long_line + "_shown")
    page.locator(".cell_input pre:visible").last.click()
    page.locator(".cm-content").fill(long_line)
    page.evaluate(WATCH_PRINTING)

    text = "\n".join(printed(page))
    assert re.search(r"term_39\b", text)
    assert "term_39_shown" in text
    assert max(line.count("term_") for line in text.splitlines()) < 15  # so they were wrapped
    assert not re.search(r"\b(Run|Edit|Reset|Present|リセット)$", text, re.MULTILINE)
    for ink in page.evaluate("inks"):
        assert max(map(int, re.findall(r"\d+", ink))) < 100
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.evaluate(PROOFS_AT_THE_FOOT)
    ends = [sheet for sheet in printed(page) if "∎" in sheet]
    assert ["the last line" in sheet for sheet in ends] == [True] * 7


@pytest.mark.parametrize(
    ("edition", "exercises", "solution", "lemma"),
    [("en", "Exercises", "Solution", "Lemma 1.2"), ("ja", "演習問題", "解答", "補題 1.2")],
)
def test_the_pdf_has_true_page_numbers_figures_and_solutions(
    new_page, tmp_path, edition, exercises, solution, lemma
):
    files = [EDITIONS[edition] / f"{name}.html" for name in ("index", "1-1-risk", "results")]
    write_pdf(new_page(), files, tmp_path / "book.pdf")
    pages = sheets(tmp_path / "book.pdf")
    whole = "\n".join(pages)

    listed = int(pages[1].split(exercises)[1].split()[0])
    assert exercises in pages[listed - 1].splitlines()
    assert pages[listed - 1].split()[0] == str(listed)  # the margin is painted first
    heading, number = re.findall(rf"({lemma} ?\(.*\))\s*(\d+)$", whole, re.MULTILINE)[-1]
    assert heading in pages[int(number) - 1]
    term = {"en": "empirical risk", "ja": "経験リスク"}[edition]
    number = re.search(rf"^{term}\D*(\d+)", pages[-1], re.MULTILINE)[1]
    assert re.search(rf"(Definition|定義) 1\.1 ?\(.*{term}", pages[int(number) - 1])
    assert whole.count(solution) >= 4
    assert "centre = estimates.mean(axis=0)" in whole  # a folded solution
    assert "330" in pages[2]  # the opening readout of the first figure
    assert "\\lVert" not in whole
