"""Python in the page: from disk with no network, and from a server under a sub-path."""

import re
import string

import nbformat
import pytest
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.site.page_data import code_cells, lacking_libraries
from booktools.source.editions import EDITIONS, SITE
from booktools.source.notebooks import BOOK, cells, label, notebook_paths, read
from tests.support.page_cells import printed, run, runnable_cells

pytestmark = pytest.mark.usefixtures("runtime")

RIDGE, STARTER = EDITIONS["en"] / "2-2-ridge.html", ".tag_cell-ceb1a6d2"
WITH_CODE = [p for p in notebook_paths("en") if cells(read(p), "code")]
RUNNING = [p for p in WITH_CODE if not lacking_libraries(read(p))]
SOLUTION = """def ridge_by_svd(X, y, lam):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 + lam) * (U.T @ y))
check(ridge_by_svd)"""
LARGE_INTEGERS = """import numpy as np, linbook as lb
from numpy import array
years, k = [1990, 2000, 2010], np.arange(100_000)
np.random.seed(0)
count, is_odd = 0, k % 2 == 1
for each in is_odd:
    count += each
for value in [
    count**3, sum(is_odd) ** 3, (is_odd * 10**7).sum(), (0 + is_odd).sum() ** 3,
    array(years) ** 3, k[-1] ** 3, k.sum(), (k >= 0).sum() ** 2, array([1, 2]) * 10**10,
    np.square([50_000]), np.power(10, 12), np.prod(range(1, 20)), np.vander(years, 4),
    np.sum([[2**30] * 4], axis=(0, 1)), np.concatenate([years, [1]]) ** 3, np.c_[years] ** 3,
    array([3e9]).astype(int), np.zeros([1], dtype=int) + 10**12, np.fromiter(iter(years), int) ** 3,
    np.unique(0 * k, return_counts=True)[1] ** 2, np.random.randint(60_000, 70_000, 2) ** 2,
    np.random.binomial(array([10, 20]), 0.5), np.add.reduceat(k, array([0, 2])), np.int32(3),
    np.repeat(array([10**10, 1]), array([2, 1])), array([10**10]).repeat(array([2])),
    lb.roc_auc(k % 2, k % 2 + k % 5), lb.confusion_matrix(k % 2, k % 2).counts ** 2,
]:
    print(repr(value))"""


def write(cell, text):
    if not cell.get_by_role("textbox").count():
        cell.locator(".cell_input pre").click()
    cell.get_by_role("textbox").focus()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(text)


def book_code(cell):
    return cell.locator(".cell_input pre").text_content()


def assert_every_cell_prints_what_nbval_holds(page, path):
    notebook = read(path)
    open_page(page, EDITIONS[path.parent.name] / f"{path.stem}.html")
    stored = {cell.id: cell for cell in cells(notebook, "code")}
    found = runnable_cells(page)
    for cell in code_cells(notebook, notebook):
        if not stored[cell["id"]].metadata.get("tags"):
            assert cell["id"] in found or cell["draws"]
            offers = page.locator(f".tag_cell-{cell['id']} .lb-offer")
            assert offers.count() == cell["draws"]
    for cell_id, cell in reversed(found.items()):
        run(cell)
        outputs = (o.get("text") or o.data["text/plain"] for o in stored[cell_id].outputs)
        held = "".join(outputs).strip()
        if held.startswith("<Figure") or held == "[Run all cells to see the figure.]":
            expect(cell.locator(".lb-plot")).to_be_visible()
        elif held.startswith("[Run all cells"):  # nbval holds the numbers beneath the figure
            expect((numbers := cell.locator(".lb-plot .lb-readout b")).first).to_be_visible()
            expect(numbers).to_have_text(re.findall(r": ([^;]+)", held)[-numbers.count() :])
        else:
            assert "".join(cell.locator(".lb-output > pre").all_text_contents()).strip() == held, (
                cell_id
            )


@pytest.mark.parametrize("path", RUNNING, ids=label)
def test_every_cell_prints_what_nbval_holds_even_from_the_last_to_the_first(
    new_page, shared_python, path
):
    assert_every_cell_prints_what_nbval_holds(new_page(), path)


@pytest.mark.parametrize("edition", [edition for edition in EDITIONS if edition != "en"])
def test_a_translated_page_does_so_with_a_worker_of_its_own(new_page, edition):
    assert_every_cell_prints_what_nbval_holds(new_page(), BOOK / edition / "2-2-ridge.ipynb")


def test_a_page_leaves_nothing_in_the_shared_python(new_page, shared_python):
    look = """import numpy as np, linbook as lb
print("mark" in globals(), hasattr(lb, "mark"), np.get_printoptions(), np.geterr())
print(lb.ols([1, 2], [1, 3]))"""
    spoil = """
globals()["mark"] = lb.mark = 1; np.set_printoptions(linewidth=9); np.seterr(all="ignore")
lb.language.set_language("ja")"""
    seen = []
    for page in new_page(), new_page():
        open_page(page, EDITIONS["en"] / "index.html")
        (cell,) = runnable_cells(page).values()
        for text in look + spoil, look:
            write(cell, text)
            run(cell)
            seen.append(printed(cell))
    assert [text.split()[:2] for text in seen] == [["False", "False"], ["False", "True"]] * 2
    assert seen[0] == seen[2]


def test_integers_do_not_overflow_where_a_notebooks_would_not(new_page, shared_python, capsys):
    exec(LARGE_INTEGERS, {})
    page = new_page()
    open_page(page, EDITIONS["en"] / "index.html")
    (cell,) = runnable_cells(page).values()
    write(cell, LARGE_INTEGERS)
    run(cell)
    assert printed(cell) == capsys.readouterr().out.strip()


def test_nothing_of_the_runtime_loads_until_the_reader_reaches_for_it(new_page):
    page, loaded = new_page(), []
    page.on("request", lambda r: "/python/" in r.url and loaded.append(r.url.split("/")[-1][:6]))
    open_page(page, RIDGE)
    cell = page.locator(STARTER)
    assert loaded == []
    expect(page.get_by_text("import linbook as lb").first).to_be_hidden()
    expect(cell.locator(".lb-button:visible")).to_have_text(["Run", "Edit"])
    write(cell, "1 + 1")
    page.wait_for_function("'linbookRuntime' in window")
    assert sorted(loaded) == ["editor", "librar", "runtim"]
    cell.get_by_role("button", name="Run").click()
    expect(cell.get_by_role("status")).to_have_text("Starting Python…")
    expect(cell.get_by_role("progressbar")).to_be_visible()


def test_a_reader_solves_an_exercise_by_keyboard_on_a_phone(new_page):
    page = new_page(width=390, has_touch=True, is_mobile=True, color_scheme="dark")
    open_page(page, RIDGE)
    cell, tick = page.locator(STARTER), page.get_by_role("checkbox", name="Exercise 2.2.4 is done")
    cell.get_by_role("button", name="Edit").press("Enter")
    expect(cell.get_by_role("textbox")).to_be_focused()
    for text, verdict in [(SOLUTION.replace("s / (", "s**2 / ("), "✗"), (SOLUTION, "✓")]:
        expect(tick).not_to_be_checked()
        write(cell, text)
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".lb-output")).to_contain_text(verdict, timeout=60_000)
    expect(tick).to_be_checked()
    expect(page.locator(".bd-docs-nav .lb-progress")).to_have_text("1/7")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for key in "Escape", "Tab", "Tab":  # past the button that copies
        page.keyboard.press(key)
    assert cell.locator(".lb-bar :focus").count() == 1


def test_stop_errors_and_output_lose_no_text(new_page):
    page = new_page()
    open_page(page, RIDGE)
    cell, endless = page.locator(STARTER), "while True: print('<img src=x>')"
    write(cell, endless)
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(".lb-output")).to_contain_text("cut off", timeout=60_000)
    assert printed(cell).count("<img src=x>") == 300
    cell.get_by_role("button", name="Stop").click()
    expect(cell.get_by_role("status")).to_have_text("Stopped.")
    expect(cell.get_by_role("textbox")).to_have_text(endless)

    for text, said in [
        ("z = np.ones(2)\nz.sum(axis=1)", "out of bounds for array of dimension 1\nLine 2: z.sum("),
        ("import pandas", "Download notebook"),
        ("figures.valley()", "part of matplotlib"),
        ("def f(): f()\nf()", "RecursionError"),
    ]:
        write(cell, text)
        run(cell)
        assert said in printed(cell)

    cell.get_by_role("button", name="Reset").click()
    expect(cell.get_by_role("textbox")).to_contain_text("NotImplementedError")
    expect(cell.get_by_text("Not attempted yet")).to_be_visible()
    run(cell)
    cell.get_by_role("button", name="Reset").click()
    cell.get_by_role("button", name="Undo").click()
    expect(cell.get_by_role("textbox")).to_contain_text("def f()")


def test_an_edit_above_is_used_and_its_fault_is_shown_where_it_is(new_page, shared_python):
    page = new_page()
    open_page(page, RIDGE)
    above, below = page.locator(".tag_cell-a30fe3d0"), page.locator(STARTER)
    write(below, "print(my_name)")
    write(above, f"{book_code(above)}\nmy_name = 'mine'")
    run(below)
    assert printed(below) == "mine"
    write(above, "my_name = 1 / 0")
    run(below)
    below.get_by_role("button", name="Show it").click()
    expect(above.get_by_role("textbox")).to_be_focused()
    assert "ZeroDivisionError" in printed(above)


def test_after_an_edit_the_outputs_below_are_marked_and_left_out_of_the_notebook(
    new_page, shared_python
):
    open_page(page := new_page(), RIDGE)
    found = [cell for cell in runnable_cells(page).values() if cell.locator(".cell_output").count()]
    above, edited, below = found[:3]
    before = below.locator(".cell_output pre").text_content().strip()
    write(edited, f"{book_code(edited)}\ny2 = y; y2[0] = 100")
    expect(below.get_by_role("status")).to_contain_text("Something above has changed")
    expect(above.get_by_role("status")).to_be_empty()
    with page.expect_download() as saved:
        page.locator(".lb-work").get_by_role("button", name="Download notebook").click()
    code = cells(nbformat.read(saved.value.path(), 4), "code")
    first = next(k for k, cell in enumerate(code) if "y2" in cell.source)
    assert code[first - 1].outputs
    assert not any(cell.outputs for cell in code[first:])

    run(below)
    assert printed(below) != before
    edited.get_by_role("button", name="Reset").click()
    run(below)
    assert printed(below) == before


def test_the_editor_completes_names_and_leaves_the_copy_button_free(new_page):
    open_page(page := new_page(), RIDGE)
    cell = page.locator(STARTER)
    write(cell, "help(")
    page.keyboard.type("lb.ridge_p")
    expect(page.get_by_role("option")).to_have_text(["ridge_path"], timeout=60_000)
    offer, bar = (
        each.bounding_box() for each in (page.get_by_role("option"), cell.locator(".lb-bar"))
    )
    assert offer["y"] + offer["height"] < bar["y"]  # or a tap on Run would take the offer
    page.wait_for_timeout(100)  # CodeMirror ignores a key that comes with the list
    page.keyboard.press("Tab")
    page.keyboard.type(")")
    run(cell)
    assert printed(cell).startswith("ridge_path(X, y")
    cell.locator(".cm-editor").hover()
    cell.locator(".cell_input .copybtn").click(trial=True, timeout=2000)


def test_every_key_types_its_character(new_page):
    page = new_page()
    open_page(page, RIDGE)
    cell = page.locator(STARTER)
    write(cell, "x")
    page.keyboard.type(string.punctuation)
    page.keyboard.press("Tab")
    assert cell.get_by_role("textbox").inner_text() == f"    x{string.punctuation}"


def test_output_of_other_code_is_marked_and_a_loop_above_can_be_stopped_there(new_page):
    page = new_page()
    open_page(page, RIDGE)
    above, below = page.locator(".tag_cell-a30fe3d0"), page.locator(STARTER)
    status = below.get_by_role("status")
    write(below, "import time; time.sleep(2); print('before')")
    page.keyboard.press("Shift+Enter")
    expect(below.locator(".lb-output")).not_to_have_attribute("hidden", "", timeout=60_000)
    write(below, "print(mine)")
    expect(status).to_contain_text("from other code", timeout=60_000)
    write(above, f"{book_code(above)}\nmine = 1")
    run(below)
    expect(status).to_contain_text("end the cell with check")
    write(above, "mine = 2\nwhile True: pass")
    expect(status).to_contain_text("Something above has changed")
    below.get_by_role("button", name="Run").click()
    above.get_by_role("button", name="Stop").click()
    expect(status).to_have_text("Stopped.")


def test_paper_gets_the_readers_code_and_no_controls(new_page):
    page = new_page()
    open_page(page, RIDGE)
    write(page.locator(STARTER), "mine = 1")
    page.emulate_media(media="print")
    expect(page.locator(f"{STARTER} .cell_input pre")).to_be_visible()
    expect(page.locator(f"{STARTER} .cell_input pre")).to_have_text("mine = 1")
    assert page.locator(":is(.lb-button, .cm-editor, .lb-tick):visible").count() == 0


def test_a_page_that_needs_more_says_so_and_offers_the_notebook(new_page):
    page = new_page()
    open_page(page, EDITIONS["en"] / "other-libraries.html")
    expect(page.locator(".lb-offer")).to_contain_text("runs only in the notebook. Download")
    assert runnable_cells(page) == {}


def test_both_editions_run_from_a_server_under_a_sub_path_and_share_their_files(browser, server):
    root, asked = server, []
    with browser.new_context() as context:
        context.on("response", lambda response: asked.append((response.url, response.status < 400)))
        page = context.new_page()
        for folder in EDITIONS.values():
            page.goto(f"{root}{folder.relative_to(SITE).as_posix()}/index.html")
            (cell,) = runnable_cells(page).values()
            run(cell)
            assert "4.1" in printed(cell)
    assert [url for url, ok in asked if not (ok and url.startswith((root, "data:")))] == []
    assert len({url.split("?")[0] for url, _ in asked if "runtime.js" in url}) == 1
