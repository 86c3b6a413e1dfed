"""A reader's own file and own cells, from disk on a phone."""

import io
import json
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS
from tests.browser.test_running import RIDGE, STARTER, book_code, write
from tests.browser.test_work import import_file, saved_by
from tests.support.page_cells import printed, run

pytestmark = pytest.mark.usefixtures("runtime")

OWN_DATA, WORKBENCH = (EDITIONS["en"] / f"{name}.html" for name in ("your-own-data", "workbench"))
SAMPLE = Path(__file__).with_name("work_version_2.json")
PHONE = {"width": 390, "has_touch": True, "is_mobile": True}
DROP = """(target, [name, size]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(size)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def choose(within, path):
    page = getattr(within, "page", within)
    with page.expect_file_chooser() as asked:
        within.get_by_role("button", name="Choose a file").tap()
    asked.value.set_files(path)
    expect(page.get_by_text(f'can now read "{path.name}"')).to_be_visible()


def test_a_spreadsheet_becomes_a_formula_a_residual_plot_and_predictions(new_page, tmp_path):
    rng = np.random.default_rng(0)
    area, town = rng.uniform(30, 120, 60).round(1), rng.choice(["京都", "奈良"], 60)
    price = (12 * area + 200 * (town == "奈良") + rng.normal(0, 20, 60)).round() * 10**7  # > 2³¹
    flats, more = tmp_path / "my flats.xlsx", tmp_path / "新しい.csv"
    pd.DataFrame({"town": town, "area": area, "price": price}).to_excel(flats, index=False)
    more.write_text("area,town\n50,奈良\n100,京都\n", "cp932")

    page = new_page(**PHONE)
    open_page(page, OWN_DATA)
    ids = "0f1be54f", "86812750", "own-formula", "own-residuals"
    report, predict, formula, residuals = (page.locator(f".tag_cell-{each}") for each in ids)
    first, second, third = page.locator(".lb-files").all()
    for name, size, said in ("big.csv", 10**7 + 1, "larger than 10 MB"), ("a.pdf", 1, "as .csv"):
        first.evaluate(DROP, [name, size])
        expect(first.get_by_role("status")).to_contain_text(said)
    choose(first, flats)
    write(report, book_code(report).replace("body_mass_g", "price"))
    run(report)
    assert "60 rows; the target is price" in printed(report)

    write(formula, book_code(formula).replace('f"`{table.name}` ~ ."', '"price ~ area"'))
    run(formula)
    slope = float(printed(formula).split()[-1])
    assert slope == pytest.approx(np.polyfit(area, price, 1)[0], rel=1e-5)
    run(residuals)
    expect(residuals.locator(".lb-output svg circle")).to_have_count(60)

    choose(second, more)
    write(predict, book_code(predict).replace("(new_rows)", '(new_rows, encoding="cp932")'))
    run(predict)
    with page.expect_download() as download:
        predict.get_by_role("button", name="Download predictions.csv").tap()
    saved = pd.read_csv(io.BytesIO(download.value.path().read_bytes()), encoding="cp932")
    assert saved["town"].tolist() == ["奈良", "京都"]
    assert saved["predicted"].tolist() == pytest.approx([8e9, 12e9], rel=0.03)

    (areas := tmp_path / "areas.csv").write_text("flat,area\nA,50\nB,\n")
    choose(third, areas)
    run(by_formula := page.locator(".tag_cell-own-formula-save"))
    with page.expect_download() as download:
        by_formula.get_by_role("button", name="Download").tap()
    expected = [np.polyval(np.polyfit(area, price, 1), 50), np.nan]
    saved = pd.read_csv(download.value.path())
    assert saved["predicted"].tolist() == pytest.approx(expected, nan_ok=True)

    run(test_rows := page.locator(".tag_cell-9e4fbacf"))
    expect(test_rows.locator(".lb-output svg circle")).to_have_count(2 * 15)
    expect(page.locator(".tag_cell-9f3766a2 .lb-output svg").first).to_contain_text("town=奈良")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    open_page(page, OWN_DATA)
    run(report)
    expect(report).to_contain_text("does not keep files after a reload")
    choose(report, flats)
    run(report)
    assert "60 rows; the target is price" in printed(report)


def test_the_workbench_keeps_its_cells_and_downloads_as_a_notebook_that_runs(new_page, tmp_path):
    page = new_page(**PHONE)
    open_page(page, WORKBENCH)
    mine, code = page.locator(".lb-mine"), page.locator(".lb-mine .cell_input pre")
    (table := tmp_path / "marks.csv").write_text("hours;mark\n1;2,5\n2;4\n")
    page.get_by_role("button", name="Add a cell").tap()
    expect(mine.get_by_role("textbox")).to_be_focused()
    page.keyboard.insert_text(total := 'print(data["mark"].sum())')
    choose(page, table)
    mine.last.get_by_role("button", name="Move up").tap()
    run(mine.last)
    assert printed(mine.last) == "6.5"

    mine.first.get_by_role("button", name="Remove").tap()
    run(mine.last)
    assert "NameError" in printed(mine.last)
    open_page(page, WORKBENCH)
    page.get_by_role("button", name="Undo").tap()
    expect(code).to_have_text(['data = tables.read("marks.csv")\ndata', total])

    notebook = nbformat.reads(saved_by(page, "Download notebook"), as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert notebook.cells[-2].outputs[0].text == "6.5\n"


def test_version_2_opens_whole(new_page):
    page = new_page()
    open_page(page, WORKBENCH)
    import_file(page, SAMPLE.read_text("utf-8"))
    expect(page.locator(".lb-mine pre")).to_have_text(["k = 41", "print(k + 1)"])
    expect(page.locator(".lb-removed code")).to_have_text("print('<b>removed</b>')")
    assert json.loads(saved_by(page, "Export work")) == json.loads(SAMPLE.read_bytes())
    write(page.locator(".lb-mine").first, "k = 1")
    page.locator(".lb-work").get_by_role("button", name="Undo").click()
    expect(page.locator(".lb-mine .cell_input pre")).to_have_text(["k = 1"])

    import_file(page, SAMPLE.read_text("utf-8"))
    expect(page.locator(".lb-work pre")).to_have_text("k = 1")
    open_page(page, RIDGE)
    page.locator(STARTER).get_by_role("button", name="Undo").click()
    assert book_code(page.locator(STARTER)) == "solution = 1"
