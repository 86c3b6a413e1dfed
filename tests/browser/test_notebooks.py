"""Getting about in JupyterLab, and what the download buttons give."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_notebook
from playwright.sync_api import expect

from booktools.authoring.record import METADATA
from booktools.source.notebooks import BOOK, cells, read
from tests.support.jupyterlab import START_SECONDS, run_notebook

IN_FRONT = ".jp-NotebookPanel:not(.lm-mod-hidden)"


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1300, "height": 1000})
    context.set_default_timeout(START_SECONDS * 1000)
    yield context.new_page()
    context.close()


@pytest.mark.japanese
def test_links_land_on_their_place_within_and_across_notebooks(lab, page):
    page.goto(lab.address("ja/2-2-ridge.ipynb"))  # Japanese is the harder case
    front = page.locator(IN_FRONT).locator(".jp-RenderedMarkdown")
    for link, place in [
        ("演習問題", "問題 2.2.1（"),
        ("定理 2.5", "定理 2.5（リッジ解）"),
        ("Hoerl", "Ridge regression: biased estimation"),
        ("API リファレンス", "例はテストとして実行しており"),
    ]:
        target = front.get_by_text(place)
        expect(target).not_to_be_in_viewport()
        front.locator("a", has_text=link).first.dispatch_event("click")
        expect(target).to_be_in_viewport(timeout=START_SECONDS * 1000)


@pytest.mark.japanese
def test_run_all_shows_no_answer_until_it_is_unfolded(lab, page):
    ridge = read(BOOK / "ja/2-2-ridge.ipynb").cells
    exercise = [c for c in ridge if c.id in ("set-language", "366cad05", "2eeb8e82", "0e400419")]
    nbformat.write(new_notebook(cells=exercise, metadata=METADATA), lab.folder / "exercise.ipynb")
    run_notebook(page, lab.address("exercise.ipynb"))
    answer = page.get_by_text("[1.5] 0.50")
    expect(page.get_by_text("lb.effective_df")).to_be_hidden()
    expect(answer).to_be_hidden()
    page.get_by_text("解答の数値").click()
    expect(answer).to_be_visible()


def test_a_download_says_how_to_install_and_the_page_does_not(book):
    page = book.open("1-1-risk")
    assert "pip install" not in page.locator("article").text_content()
    with page.expect_download() as download:
        page.locator(".lb-work button").first.click()
    notebook = nbformat.reads(Path(download.value.path()).read_text("utf-8"), as_version=4)
    nbformat.validate(notebook)
    assert any("pip install" in cell.source for cell in cells(notebook, "markdown"))
    assert "%pip install" in cells(notebook, "code")[0].source
