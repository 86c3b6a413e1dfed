"""The page on a narrow screen and by keyboard. test_pages.py holds every formula to its column."""

import re

from playwright.sync_api import expect

from tests.support.page_cells import printed, run

UNFOLD = "document.querySelectorAll('article details').forEach((d) => (d.open = true))"
SCROLLS = "(box) => box.scrollWidth > box.clientWidth + 1"
# The arrows are the two layers of the background.
ARROWS = """(box) => {
  const layers = getComputedStyle(box).backgroundImage;
  return ["left", "right"].filter((_, k) => ![/^none/, /none$/][k].test(layers));
}"""
LINES = """(box, text) => {
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode() && !texts.currentNode.data.includes(text));
  const start = texts.currentNode.data.indexOf(text);
  range.setStart(texts.currentNode, start);
  range.setEnd(texts.currentNode, start + text.length);
  return new Set([...range.getClientRects()].map(({ top }) => top)).size;
}"""


def wait_for_arrows(box, *sides):
    condition = f"([box, sides]) => String(({ARROWS})(box)) === String(sides)"
    box.page.wait_for_function(condition, arg=[box.element_handle(), sides], timeout=10_000)


def test_a_first_visit_is_quiet_and_both_drawers_close_after_a_choice(book):
    page, errors = book.new_page(width=390, offline=False), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(book.url("1-1-risk"))
    assert [error for error in errors if "theme" in error] == []

    drawer = page.locator("dialog[open]")
    page.locator("button.secondary-toggle").click()
    link = drawer.locator(".toc-h2 > a").nth(2)
    heading = page.locator(f"[id='{link.get_attribute('href')[1:]}'] > h2")
    link.click()
    expect(drawer).to_have_count(0)
    expect(heading).to_be_in_viewport()

    page.locator("button.primary-toggle:visible").click()
    drawer.locator("a.current").click()
    expect(drawer).to_have_count(0)


def test_formulas_are_read_out_but_are_stops_for_tab_only_where_they_scroll(book):
    page = book.open("2-3-lasso", width=390)
    page.evaluate(UNFOLD)
    page.locator("article h1").click()
    for _ in range(15):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.closest('.math')") is None
    expect(page.locator("article .math:not(:has(> math))")).to_have_count(0)

    formula = page.locator("#exercise-2-3-3 div.math").last
    assert not formula.evaluate(SCROLLS)
    page.set_viewport_size({"width": 220, "height": 600})  # it would now be too small to read
    wait_for_arrows(formula, "right")
    expect(formula).to_have_attribute("tabindex", "0")


def test_printed_lines_wrap_and_printed_tables_scroll_with_arrows(book, shared_python):
    page = book.open("3-1-intervals", width=390)
    outputs = page.locator(".cell_output .output pre")
    assert not outputs.filter(has_text="(α = 0.01)").first.evaluate(SCROLLS)

    table = outputs.filter(has_text="-39.9197").first
    row = re.search(r"-39\.9197.*", table.text_content())[0]
    assert table.evaluate(LINES, row) == 1
    wait_for_arrows(table, "right")
    expect(table).to_have_attribute("tabindex", "0")
    table.press("ArrowRight")
    wait_for_arrows(table, "left", "right")
    table.evaluate("(box) => (box.scrollLeft = box.scrollWidth)")
    wait_for_arrows(table, "left")

    cell = page.locator(".cell:has(> .lb-bar):visible").first
    sentence, row = "a long line " * 8 + "ends", "   ".join(["1.2345"] * 10)
    cell.locator(".cell_input pre").click()
    cell.get_by_role("textbox").fill(f"print({sentence!r})\nfor _ in range(3): print({row!r})")
    run(cell)
    assert printed(cell) == "\n".join([sentence, row, row, row])
    output = cell.locator(".lb-output pre")
    assert output.evaluate(LINES, sentence) > 1
    assert output.evaluate(LINES, row) == 1
    wait_for_arrows(output, "right")


def test_no_column_of_a_table_is_squeezed(book):
    page = book.open("data-sets", width=390)
    table = page.locator("article table").first
    longest = "(cells) => Math.max(...cells.map((cell) => cell.clientWidth))"
    assert table.locator("tbody td:first-child").evaluate_all(longest) >= 90
    box = table.locator("..")
    assert box.evaluate(ARROWS) == ["right"] * box.evaluate(SCROLLS)
