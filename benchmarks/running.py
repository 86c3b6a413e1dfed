"""Python in the page: the first result against a bare start, and the time of later cells."""

from functools import partial
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from booktools.site.build import build
from booktools.site.chromium import launch, open_page
from booktools.source.editions import EDITIONS, built_pages
from tests.support.page_cells import run, runnable_cells

ROUNDS = 5
# The same packed files in a worker that only starts Pyodide and imports NumPy.
BARE_START = """async () => {
  const start = performance.now();
  const script = document.head.appendChild(document.createElement("script"));
  script.src = "../../_static/python/runtime.js";
  await new Promise((done) => (script.onload = done));
  const source = `onmessage = async ({data}) => {
    const files = {};
    await Promise.all(Object.keys(data).map(async (name) => {
      const packed = (await fetch("data:;base64," + data[name])).body;
      files[name] = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).bytes();
    }));
    const text = (name) => new TextDecoder().decode(files[name]);
    const load = (name) => import("data:text/javascript," + encodeURIComponent(text(name)));
    const headers = {"Content-Type": "application/wasm"};
    self.fetch = async (url) => new Response(files[String(url).split("/").pop()], {headers});
    const python = await (await load("pyodide.mjs")).loadPyodide({
      indexURL: "file:///", lockFileContents: text("pyodide-lock.json"),
      createPyodideModule: (await load("pyodide.asm.mjs")).default});
    python.unpackArchive(files["numpy.zip"], "zip");
    postMessage(python.runPython("import numpy; numpy.__version__"));
  }`;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, {type: "module"});
  await new Promise((done) => { worker.onmessage = done; worker.postMessage(linbookRuntime); });
  return (performance.now() - start) / 1000;
}"""


def start(browser: Browser, is_bare: bool) -> float:
    """Seconds in a fresh profile, to a bare start or to the result of Example 2.9."""
    with browser.new_context(offline=True) as context:
        open_page(page := context.new_page(), EDITIONS["en"] / "2-2-ridge.html")
        return page.evaluate(BARE_START) if is_bare else run(runnable_cells(page)["7875383b"])


def later_cells(browser: Browser) -> dict[str, float]:
    """Seconds for each cell but a page's first, run from the top."""
    seconds: dict[str, float] = {}
    for file in built_pages("en"):
        with browser.new_context(offline=True) as context:
            open_page(page := context.new_page(), file)
            times = {f"{file.stem}, {k}": run(cell) for k, cell in runnable_cells(page).items()}
            seconds |= dict(list(times.items())[1:])
    return seconds


def main() -> None:
    build()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        rounds = [list(map(partial(start, browser), (True, False))) for _ in range(ROUNDS)]
        bare, first = map(median, zip(*rounds, strict=True))
        print(f"first result {first:.1f} s, bare start {bare:.1f} s: {first / bare:.2f}×")
        seconds = later_cells(browser)
    worst = max(seconds, key=seconds.__getitem__)
    print(f"{len(seconds)} later cells: median {median(seconds.values()):.3f} s, ", end="")
    print(f"worst {seconds[worst]:.1f} s ({worst})")


if __name__ == "__main__":
    main()
