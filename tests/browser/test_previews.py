"""A reference shows its statement in place, and one page lists the results."""

import json
import re

import pytest
from playwright.sync_api import expect

from booktools.source.editions import EDITIONS
from booktools.source.references import block_addresses

every_edition = pytest.mark.parametrize("edition", EDITIONS)


def reference(page, anchor):
    return page.locator(f"article a.reference[href$='#{anchor}']:visible").first


def test_pointer_and_keyboard_preview_a_statement_and_still_follow_the_link(book):
    page = book.open("results")
    preview, link = page.locator(".lb-preview"), reference(page, "theorem-2-5")
    link.hover()
    expect(preview).to_contain_text({"en": "positive definite", "ja": "正定値"}[book.edition])
    expect(preview.locator("div.math math").first).to_be_visible()
    expect(preview).not_to_contain_text("\\lambda")
    preview.hover()
    page.wait_for_timeout(500)
    expect(preview).to_be_visible()
    page.mouse.move(0, 0)
    expect(preview).to_be_hidden()

    link.focus()
    page.keyboard.press("Tab")
    expect(preview.locator("strong").first).to_contain_text("2.6")
    expect(reference(page, "theorem-2-6")).to_have_accessible_description(re.compile("2.6"))
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()

    if book.edition == "en":
        link.click()
    else:
        link.press("Enter")
    page.wait_for_url("**/2-2-ridge.html#theorem-2-5", wait_until="commit")


def test_on_a_phone_the_first_tap_previews_within_the_screen(book):
    page = book.open("results", width=390, height=664, has_touch=True)
    preview, link = page.locator(".lb-preview"), reference(page, "theorem-2-8")
    link.tap()
    expect(preview.locator("div.math math").first).to_be_visible()
    box = preview.bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
    assert 0 <= box["y"] <= 664 - box["height"]
    page.touchscreen.tap(3, 300)
    expect(preview).to_be_hidden()
    link.tap()
    preview.get_by_role("link", name={"en": "Go to", "ja": "へ移動"}[book.edition]).tap()
    page.wait_for_url("**/2-2-ridge.html#theorem-2-8", wait_until="commit")


@every_edition
def test_every_result_and_exercise_has_a_preview_that_gives_nothing_away(site, edition):
    script = (EDITIONS[edition] / "../../statements.js").read_text("utf-8")
    previews = json.loads(script[script.index("{") : -1])
    blocks = [b for b in block_addresses(edition) if b.kind not in ("section", "figure")]
    assert set(previews) == {block.anchor for block in blocks}
    assert "(3, 3, 9)" in previews["exercise-2-2-1"]
    assert "27" not in previews["exercise-2-2-1"]
    assert [anchor for anchor, markup in previews.items() if "<summary" in markup] == []
    assert "<math" in previews["theorem-2-5"]
    # This page has references, and no formula of its own.
    assert "temml.css" in (EDITIONS[edition] / "api.html").read_text("utf-8")


@every_edition
def test_the_list_of_results_links_to_every_one(site, edition):
    built = (EDITIONS[edition] / "results.html").read_text("utf-8")
    results = [address for block, address in block_addresses(edition).items() if block.is_result]
    assert [address for address in results if f'href="{address}"' not in built] == []
