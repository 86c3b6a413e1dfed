"""Plots in the page, as a reader on a phone meets them."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS
from tests.support.page_cells import run, runnable_cells

pytestmark = pytest.mark.usefixtures("runtime")

SOURCE = """import matplotlib.pyplot as plt
_, (a, b, c) = plt.subplots(1, 3)
a.plot([0, 1, 2, 3, 4], [0, 1, np.nan, 3, 4], "k", label="<b>bold</b>")
a.set(xlabel=r"$\\lambda$", xlim=(0, 4), ylim=(0, 8))
a.legend()
b.scatter(*np.random.default_rng(0).normal(size=(2, 10**5)))
plt.colorbar(c.imshow(np.eye(2)))"""
INK = "(line) => getComputedStyle(line).stroke.match(/\\d+/)[0]"


def test_a_reader_slides_draws_switches_theme_saves_and_is_refused(new_page, shared_python):
    page = new_page(width=390)
    open_page(page, EDITIONS["en"] / "sliders.html")
    *_, cell = runnable_cells(page).values()
    plot, picture = cell.locator(".lb-plot"), cell.locator(".lb-plot svg")
    line = picture.locator("[aria-label=line] path").first

    def rewrite(text):
        cell.get_by_role("textbox").fill(text)
        run(cell)

    run(cell)
    expect(plot.get_by_role("status")).to_have_text("‖ŵ‖ 3687")
    ticks, curve = picture.text_content(), line.get_attribute("d")
    plot.get_by_role("slider", name="lam").press("End")
    expect(line).not_to_have_attribute("d", curve)
    expect(plot.get_by_role("slider")).to_have_attribute("aria-valuetext", "100")
    assert picture.text_content() == ticks

    cell.get_by_role("button", name="Edit").click()
    rewrite(SOURCE)
    expect(plot).to_contain_text("Only a sample")
    assert "λ (from 0 to 4)" in picture.get_attribute("aria-label")
    frames = [frame.bounding_box() for frame in picture.locator("[aria-label=frame]").all()]
    assert all(box["width"] > 150 and box["x"] + box["width"] < 390 for box in frames)
    box = line.evaluate("(line) => line.getBBox().height / line.getBBox().width")
    assert box == pytest.approx(frames[0]["height"] / 2 / frames[0]["width"], rel=0.02)
    assert line.get_attribute("d").count("M") == 2  # the gap
    assert line.evaluate(INK) == "0"
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert int(line.evaluate(INK)) > 200

    with page.expect_download() as saved:
        plot.get_by_role("button", name="Save as SVG").click()
    svg = ElementTree.parse(saved.value.path())
    assert "<b>bold</b>" in [text.text for text in svg.iterfind(".//{*}text")]
    assert svg.find(".//{*}g[@aria-label='line']/{*}g").get("stroke") == "#000000"
    assert all("data:" in str(image.attrib) for image in svg.iterfind(".//{*}image"))

    rewrite("import matplotlib.pyplot as plt\nplt.plot([1], '|', label='a')\nplt.legend()")
    expect(picture.locator("[aria-label=dot] path")).to_have_count(2)  # one is the legend's

    rewrite("import matplotlib.pyplot as plt\nplt.plot([1], drawstyle='steps')")
    expect(cell.locator(".lb-error")).to_contain_text("plot(drawstyle=…)")
    expect(cell.get_by_role("button", name="Download notebook")).to_be_visible()
