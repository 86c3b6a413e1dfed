"""Answers, ticks and edits: checked in place, and never lost."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS
from linbook.exercises import check_answers
from tests.browser.test_running import RIDGE, SOLUTION, STARTER, write
from tests.support.page_cells import printed, run

pytestmark = pytest.mark.usefixtures("runtime")

SAMPLE = Path(__file__).with_name("work_version_1.json")
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('full') }"


@pytest.fixture
def page(new_page):
    page = new_page()
    open_page(page, RIDGE)
    return page


def saved_by(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).last.click()
    return Path(download.value.path()).read_text("utf-8")


def import_file(page, text):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".lb-work input").set_input_files(file)
    expect(page.locator(".lb-work [role=status]")).not_to_be_empty()


def test_the_boxes_judge_an_answer_as_jupyter_does(page):
    form = page.locator("#exercise-2-2-1 form")
    boxes, tick = form.get_by_role("textbox"), page.locator("#exercise-2-2-1 [type=checkbox]")
    boxes.nth(0).fill("9")
    boxes.nth(1).fill("1.5")
    wrong = ["", "0.6", "2", "-0.5", "1/0", "half", "0.5.", "1/2/1", "0x5"]
    for text in [*wrong, "0.5", "1/2", "0,5", " .50 ", "５e−1", "−1/−2", "1,5/3"]:
        boxes.nth(2).fill(text)
        boxes.nth(2).press("Enter")
        in_jupyter = check_answers("2.2.1", lam="9", weight="1.5", degrees_of_freedom=text).passed
        assert (form.locator(".lb-right").count() == 3) == in_jupyter == (text not in wrong), text
        assert tick.is_checked() == in_jupyter


def test_an_analysis_has_its_boxes_below_and_only_its_own_check_ticks_an_exercise(page):
    other = page.locator(".tag_cell-fb42c430")
    write(other, SOLUTION)
    run(other)
    assert printed(other).startswith("✓")
    expect(other.get_by_role("status")).to_contain_text("check(leave_one_out_error)")
    expect(page.locator(".lb-done")).to_have_count(0)

    open_page(page, EDITIONS["en"] / "2-7-evaluation.html")
    form = page.locator(".tag_cell-referring-analysis + form")
    for box, text in zip(form.get_by_role("textbox").all(), ["0.925", "26", "46%"], strict=True):
        box.fill(text)
    form.get_by_role("button").click()
    expect(form.get_by_role("status")).to_contain_text(["correct", "the two costs", "correct"])
    form.get_by_role("textbox").nth(1).fill("9")
    form.get_by_role("button").click()
    expect(page.locator("#exercise-2-7-7 [type=checkbox]")).to_be_checked()


@pytest.mark.japanese
def test_work_survives_a_reload_a_second_tab_and_the_other_edition(page):
    other = page.context.new_page()
    open_page(other, EDITIONS["ja"] / RIDGE.name)
    write(page.locator(STARTER), "mine = 1")
    page.locator("#exercise-2-2-1 input").first.fill("9")
    other.locator("#exercise-2-2-2 [type=checkbox]").check()
    for is_fresh in False, True:
        for each in page, other:
            if is_fresh:
                open_page(each, Path(each.url.removeprefix("file://")))
            expect(each.locator(f"{STARTER} .cell_input pre")).to_have_text("mine = 1")
            expect(each.locator("#exercise-2-2-1 input").first).to_have_value("9")
            expect(each.locator("#exercise-2-2-2 [type=checkbox]")).to_be_checked()
    open_page(page, EDITIONS["en"] / "api.html")
    expect(page.get_by_role("img", name="1 of 7 exercises done")).to_be_visible()


def test_version_1_opens_whole_though_the_book_has_changed(page):
    import_file(page, SAMPLE.read_text("utf-8"))
    open_page(page, RIDGE)
    cell = page.locator(STARTER)
    expect(cell.locator(".cell_input pre")).to_have_text("print('<b>mine</b>')")
    expect(cell.get_by_role("status")).to_contain_text("The book has changed this cell")
    expect(page.locator(".lb-work pre")).to_have_text("print('its cell is gone')")
    expect(page.locator("#exercise-2-2-1 input").nth(1)).to_have_value("3/2")
    expect(page.locator(".bd-docs-nav .lb-progress")).to_have_text(["1/7", "1/7"])
    assert json.loads(saved_by(page, "Export work")) == json.loads(SAMPLE.read_bytes()) | {
        "version": 2
    }


def test_what_a_browser_stored_under_version_1_opens(page):
    items = json.loads(SAMPLE.read_bytes())["items"]
    store = "([key, value]) => localStorage.setItem(`linbook-work/1/${key}`, value)"
    for key, value in items.items():
        page.evaluate(store, [key, json.dumps(value)])
    open_page(page, RIDGE)
    assert json.loads(saved_by(page, "Export work"))["items"] == items


def test_a_bad_file_changes_nothing_and_an_import_can_be_undone(page):
    write(page.locator(STARTER), "mine = 1")
    before, good = saved_by(page, "Export work"), json.loads(SAMPLE.read_bytes())
    broken = good | {"items": good["items"] | {"code/x": {"text": 1}}}
    for bad in ["", "[1", "null", good | {"version": 3}, good | {"items": [1]}, broken]:
        page.locator(".lb-work [role=status]").evaluate("status => status.replaceChildren()")
        import_file(page, bad if isinstance(bad, str) else json.dumps(bad))
        expect(page.locator(".lb-work")).to_contain_text("Nothing was imported")
        assert saved_by(page, "Export work") == before
    open_page(page, RIDGE)
    assert saved_by(page, "Export work") == before
    import_file(page, json.dumps(good))
    page.locator(".lb-work").get_by_role("button", name="Undo").click()
    assert saved_by(page, "Export work") == before


def test_an_import_says_what_it_replaced_and_no_undo_loses_work(page):
    cell, panel = page.locator(STARTER), page.locator(".lb-work")
    answer = page.locator("#exercise-2-2-1 input").nth(1)
    write(cell, "mine = 1")
    answer.fill("7")
    import_file(page, SAMPLE.read_text("utf-8"))
    expect(panel).to_contain_text("your answer 7 in Exercise 2.2.1")
    expect(panel).to_contain_text("this code of yours in “2.2 Ridge regression”:mine = 1")
    write(cell, "since = 2")
    panel.get_by_role("button", name="Undo").click()
    expect(answer).to_have_value("7")
    cell.get_by_role("button", name="Reset").click()
    open_page(page, RIDGE)
    cell.get_by_role("button", name="Undo").click()
    expect(cell.locator(".cell_input pre")).to_have_text("since = 2")


@pytest.mark.parametrize("agrees", [True, False])
def test_the_browser_is_asked_to_keep_work_and_a_refusal_is_passed_on(page, agrees):
    stand_in = (
        "agrees => { window.asked = 0; navigator.storage.persist = async () => ++asked && agrees }"
    )
    page.evaluate(stand_in, agrees)
    note = page.get_by_text("This browser may delete your work")
    expect(note).to_be_hidden()
    page.locator("#exercise-2-2-1 input").first.press_sequentially("12")
    page.wait_for_function("asked === 1")
    expect(note).to_be_visible(visible=not agrees)


def test_a_browser_that_will_not_store_says_so_and_can_still_export(new_page):
    page = new_page()
    open_page(page, RIDGE)
    page.evaluate(f"() => {{ {NO_STORAGE} }}")
    write(page.locator(STARTER), "mine = 1")
    expect(page.get_by_role("alert")).to_contain_text("will not store")
    assert "mine = 1" in saved_by(page, "Export work")


def test_the_downloaded_notebook_carries_edits_and_answers(page):
    write(page.locator(STARTER), "mine = '$&'")
    page.locator("#exercise-2-2-1 input").nth(1).fill('3/2"')
    notebook = nbformat.reads(saved_by(page, "Download notebook"), as_version=4)
    nbformat.validate(notebook)
    (mine,) = (cell for cell in notebook.cells if cell.id == "ceb1a6d2")
    assert (mine.source, mine.outputs) == ("mine = '$&'", [])
    assert sum('weight="3/2\\""' in cell.source for cell in notebook.cells) == 1
