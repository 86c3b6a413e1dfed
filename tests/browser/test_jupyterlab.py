"""The notebooks as Binder serves them: JupyterLab on loopback, with a real kernel."""

import io

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image, ImageColor
from playwright.sync_api import expect

from booktools.authoring.record import METADATA
from linbook.interactive.theme import BLUE, HUES, INK, ORANGE, RED, SKY
from tests.support.jupyterlab import run_notebook

# A figure whose first step lasts until a file appears, so that the slider outruns the kernel.
HELD = """
import os, time
from linbook.interactive import Explorer, Panel, Slider

drawn = {}
def step(k):
    while k and not os.path.exists("go"):
        time.sleep(0.05)
    drawn[k] = True
    return {"drawn": str(list(drawn))}

Explorer("held", "", [Panel(xlim=(0, 1), ylim=(0, 1))], [Slider("k", "k", range(21))], step)
"""
STRIPES = f"""
from linbook.interactive import slider

def stripes(ax, k):
    ax.set(position=(0, 0, 1, 1), xlim=(0, 6))
    ax.bar(range(5), 1, width=1, align="edge", color={[INK, BLUE, SKY, ORANGE, RED]})
    ax.set_axis_off()
    return {{"twice": 2 * k}}

slider(stripes, k=[1, 2])
"""
CHANGE_THEME = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
PLAYGROUND = "from linbook.playground import playground\n\nplayground()"


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1300, "height": 1000})
    yield context.new_page()
    context.close()


@pytest.mark.parametrize(
    ("edition", "heading", "bias"),
    [("en", "Theorem 2.5 (", "bias²"), ("ja", "定理 2.5（", "バイアス²")],
)
def test_ridge_reads_well_and_its_slider_moves_the_picture(lab, page, edition, heading, bias):
    run_notebook(page, lab.address(f"{edition}/2-2-ridge.ipynb"))

    theorem = page.locator(".jp-RenderedMarkdown", has_text=heading)
    assert theorem.locator("mjx-container").count() > 3
    assert "$" not in theorem.inner_text()
    assert page.locator("mjx-merror").count() == 0

    figure = page.locator(".jp-OutputArea-output", has_text=bias).filter(visible=True).last
    expect(figure).to_contain_text("0.0322")
    picture = figure.locator("img")
    before = picture.screenshot()
    figure.locator(".noUi-handle").press("ArrowLeft")
    expect(figure).not_to_contain_text("0.0322")
    assert picture.screenshot() != before

    figure.locator(".noUi-handle").press("ArrowRight")
    figure.get_by_role("button", name="(1, −1)").click()
    expect(figure).to_contain_text("1.6012")


def test_play_runs_the_iterations(lab, page):
    run_notebook(page, lab.address("en/1-2-projections.ipynb"))
    figure = page.locator(".jp-OutputArea-output", has=page.locator(".widget-play"))
    figure.locator(".noUi-handle").press("Home")
    expect(figure.locator(".widget-readout")).to_have_text("0")
    first = figure.locator("img").first.screenshot()
    figure.locator(".widget-play button").first.click()
    expect(figure.locator(".widget-readout")).to_have_text("3", timeout=60_000)
    assert figure.locator("img").first.screenshot() != first


def test_a_fast_drag_skips_the_frames_it_has_left_behind(lab, page):
    notebook = new_notebook(cells=[new_code_cell(HELD)], metadata=METADATA)
    nbformat.write(notebook, lab.folder / "held.ipynb")
    run_notebook(page, lab.address("held.ipynb"))
    figure = page.locator(".jp-OutputArea-output", has=page.locator(".noUi-handle"))
    for _ in range(20):
        figure.locator(".noUi-handle").press("ArrowRight")
    (lab.folder / "go").touch()
    expect(figure).to_contain_text("drawn [0, 1, 20]", timeout=30_000)


def assert_stripes(picture, dark):
    """Ink and paper suit the theme, and each colour is nearest to the one that was drawn."""
    shot = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
    middles = [((k + 0.5) * shot.width // 6, shot.height // 2) for k in range(6)]
    ink, *colours, paper = np.array([shot.getpixel(middle) for middle in middles])
    light, black = (ink, paper) if dark else (paper, ink)
    assert light.min() > 200 > 60 > black.max()
    palette = np.array([ImageColor.getrgb(hue) for hue in HUES])
    nearest = [HUES[np.linalg.norm(palette - colour, axis=1).argmin()] for colour in colours]
    assert nearest == [BLUE, SKY, ORANGE, RED]


def test_figures_follow_the_theme_and_outlive_their_kernel(lab, page):
    cells = [new_code_cell(STRIPES), new_code_cell(PLAYGROUND)]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), lab.folder / "kept.ipynb")
    picture = page.locator(".jp-OutputArea img").filter(visible=True)
    plane = page.locator(".pg-stage").filter(visible=True)
    advice = page.get_by_text("Run all cells to use the controls.").filter(visible=True)

    run_notebook(page, lab.address("kept.ipynb"))
    page.wait_for_selector(".pg-live")
    expect(advice).to_have_count(0)
    assert_stripes(picture, dark=False)
    page.evaluate(CHANGE_THEME, "JupyterLab Dark")
    page.wait_for_selector("[data-jp-theme-light=false]:not(:has(#jupyterlab-splash)) #main")
    assert_stripes(picture, dark=True)

    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.goto(lab.address("kept.ipynb"))
    missing = page.get_by_text("model not found")
    expect(missing).to_have_count(2, timeout=60_000)
    expect(missing.filter(visible=True)).to_have_count(0)
    expect(advice).to_have_count(2)
    expect(plane).to_have_count(1)
    expect(page.locator(".lb-still").first).to_contain_text("k 1 twice 2")
    assert_stripes(picture, dark=True)

    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(page.get_by_text("twice 4")).to_be_visible(timeout=30_000)
    expect(advice).to_have_count(0)
    page.evaluate(CHANGE_THEME, "JupyterLab Light")
    page.wait_for_selector("[data-jp-theme-light=true]:not(:has(#jupyterlab-splash)) #main")
    assert_stripes(picture, dark=False)
