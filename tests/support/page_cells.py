"""Run a page's cells as a reader does, for the tests and the benchmark."""

from playwright.sync_api import Locator, Page

RUNNABLE = ".cell:has(> .lb-bar)"
_RUN = """(cell) => new Promise((done) => {
  const progress = cell.querySelector("progress"), start = performance.now();
  new MutationObserver(() => progress.hidden && done((performance.now() - start) / 1000))
    .observe(progress, { attributes: true });
  cell.querySelector(".lb-bar button").click();
})"""


def runnable_cells(page: Page) -> dict[str, Locator]:
    """The cells that have a Run button, by id."""
    classes = [cell.get_attribute("class") or "" for cell in page.locator(RUNNABLE).all()]
    ids = [names.partition("tag_cell-")[2].split()[0] for names in classes]
    return {cell_id: page.locator(f".tag_cell-{cell_id}") for cell_id in ids}


def run(cell: Locator) -> float:
    """Press Run, wait for the end, and return the seconds that this took."""
    return cell.evaluate(_RUN)


def printed(cell: Locator) -> str:
    return (cell.locator(".lb-output").text_content() or "").strip()
