"""How soon a section is ready to read, and its longest freeze, against the released site."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.released import released_pages
from booktools.site.build import build
from booktools.site.chromium import launch
from booktools.source.editions import EDITIONS

ROUNDS = 5
SECTIONS = "1-2-projections", "2-2-ridge", "2-5-softmax", "3-1-intervals"
# Ready is the first painting after the formulas have their final size.
WATCH = """window.opened = new Promise((done) => {
  let freeze = 0;
  const note = (tasks) => tasks.forEach(({ duration }) => (freeze = Math.max(freeze, duration)));
  const tasks = new PerformanceObserver((list) => note(list.getEntries()));
  tasks.observe({ type: "longtask" });
  const finish = () => (note(tasks.takeRecords()), done([performance.now(), freeze]));
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(finish)))
    .observe(document, { subtree: true, attributeFilter: ["data-typeset"] });
})"""


def opening(browser: Browser, file: Path, slowing: int) -> list[float]:
    """Milliseconds until it is ready, and of its longest task, in a fresh profile."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowing})
        page.add_init_script(WATCH)
        page.goto(file.as_uri(), timeout=120_000)
        return page.evaluate("opened")


def main() -> None:
    build()
    sites = released_pages(), EDITIONS["en"]
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, slowing in [*((name, 1) for name in SECTIONS), (SECTIONS[-1], 4)]:
            files = [site / f"{name}.html" for site in sites]
            rounds = [
                [x for f in files for x in opening(browser, f, slowing)] for _ in range(ROUNDS)
            ]
            was, froze, ready, freezes = map(median, zip(*rounds, strict=True))
            print(
                f"{name}, slowed {slowing}×: ready in {ready:.0f} ms, {was / ready:.1f}× as soon;"
            )
            print(f"  longest task {freezes:.0f} ms, {freezes / froze:.2f} of the released")


if __name__ == "__main__":
    main()
