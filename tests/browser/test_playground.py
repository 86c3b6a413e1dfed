"""The softmax playground through its real controls, on a page of its own and in JupyterLab."""

import re

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from matplotlib.colors import to_rgb
from matplotlib.path import Path as Polygon
from playwright.sync_api import expect

import linbook as lb
from booktools.source.editions import ROOT
from linbook import language
from linbook.interactive.explorer import STATIC_VARIABLE
from linbook.interactive.theme import CLASSES
from linbook.playground import playground
from linbook.playground.scene import presets
from tests.support.jupyterlab import run_notebook

START = np.array([[0.3, 0.3, 0], [0.3, -0.3, 0], [-0.3, 0, 0]]).T
STEP_MS = 40
FIGURE_CSS = (ROOT / "booktools/web/figures/figure.css").read_text(encoding="utf-8")
# Counts the playground's running timers, and lets a test fire them without waiting.
TIMERS = """
window.timers = new Map();
let lastTimer = 0;
window.setInterval = (tick) => (timers.set(++lastTimer, tick), lastTimer);
window.clearInterval = (id) => timers.delete(id);
"""


@pytest.fixture
def show(new_page, tmp_path):
    """Opens a page of playgrounds from disk, and returns the first."""

    def open_playground(query="", names=("softmax-playground",), **options):
        file = tmp_path / "playground.html"
        file.write_text(
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Playground</title>'
            f'<meta name="viewport" content="width=device-width"><style>{FIGURE_CSS}</style>'
            '<body style="margin: 16px; font-family: sans-serif; background: var(--lb-paper)">'
            f'{"".join(playground(name).html() for name in names)}<div style="height: 200vh">',
            encoding="utf-8",
        )
        page = new_page(**options)
        page.add_init_script(TIMERS)
        page.goto(file.as_uri() + query.replace("@", "softmax-playground."))
        return page.locator(".lb-playground").first

    return open_playground


def wait(root, steps):
    root.page.evaluate("n => { while (n--) timers.forEach((tick) => tick()) }", steps)


def press(root, name):
    root.get_by_role("button", name=name).click()


def choose(root, name):
    root.get_by_role("radio", name=name, exact=True).check()


def weights(root):
    cells = root.locator("data").evaluate_all("cells => cells.map((cell) => Number(cell.value))")
    return np.reshape(cells, (3, 3)).T


def points(root):
    marks = re.findall(r'class-(\d)" transform="translate\((\S+) (\S+)\)', drawn(root, "points"))
    return [[float(x), -float(y), int(k)] for k, x, y in marks]


def drawn(root, part):
    return root.locator(f".pg-{part}").inner_html()


def polygons(root):
    outlines = re.findall(r'points="([^"]*)"', drawn(root, "field"))
    return [
        np.array(re.findall(r"([^ ,]+),(\S+)", o), float).reshape(-1, 2) * [1, -1] for o in outlines
    ]


def pixel(root, x1, x2):
    box = root.locator(".pg-frame").bounding_box()
    return box["x"] + box["width"] * (4 + x1) / 8, box["y"] + box["height"] * (4 - x2) / 8


def with_ones(places):
    return np.column_stack([np.asarray(places)[:, :2], np.ones(len(places))])


def chances(root, place):
    return [f"{p:.3f}" for p in lb.softmax(with_ones([place]) @ weights(root))[0]]


def library_descent(data, rate, lam, steps):
    X, y, lams = with_ones(data), np.asarray(data)[:, 2].astype(int), [lam, lam, 0]
    run = lb.gradient_descent(
        lambda W: lb.softmax_loss(W, X, y, lams),
        lambda W: lb.softmax_gradient(W, X, y, lams),
        START,
        learning_rate=rate,
        steps=steps,
        tolerance=0,
    )
    W = run.points[-1]
    return W, lb.softmax_loss(W, X, y, lams), np.sum((X @ W).argmax(axis=1) == y)


def test_the_presets_are_what_their_names_say():
    kinds = {n: lb.separation_kind(p[:, :2], p[:, 2]) for n, p in presets().items() if len(p)}
    assert kinds == {"apart": "complete", "overlapping": "none", "rings": "none"}


def test_the_book_build_gets_light_html_and_the_same_text_as_a_notebook(monkeypatch):
    monkeypatch.delenv(STATIC_VARIABLE, raising=False)
    live, _ = playground()._repr_mimebundle_()
    monkeypatch.setenv(STATIC_VARIABLE, "1")
    static, _ = playground()._repr_mimebundle_()
    assert len(static["text/html"].encode()) < 80_000
    assert static["text/plain"] == live["text/plain"]


def test_a_hundred_steps_agree_with_the_library(show):
    root = show()
    for preset, keys, rate, lam in [("rings", 0, 0.1, 0), ("overlapping", 3, 1, 0.005)]:
        choose(root, preset)
        for slider, value in [("learning rate γ", rate), ("penalty λ", lam)]:
            for _ in range(keys):
                root.get_by_role("slider", name=slider).press("ArrowRight")
            spoken = root.get_by_role("slider", name=slider).get_attribute("aria-valuetext")
            assert float(spoken) == value
        root.page.mouse.click(*pixel(root, 3, -3))
        data = points(root)
        assert data[:-1] == presets()[preset].tolist()

        press(root, "One step")
        press(root, "Start")
        wait(root, 99)
        press(root, "Pause")
        wait(root, 5)
        W, loss, correct = library_descent(data, rate, lam, 100)
        np.testing.assert_allclose(weights(root), W, rtol=0, atol=1e-9)
        shown = root.locator(".pg-readout b").all_inner_texts()
        assert shown == ["100", f"{loss:.4f}", f"{correct} of 61"]
        assert root.locator("td").first.inner_text() == f"{W[0, 0]:.3f}".replace("-", "−")
        assert len(root.locator("polyline").get_attribute("points").split()) == 101

        press(root, "Reset")
        assert np.array_equal(weights(root), START)
        assert points(root) == data


def test_regions_and_probability_maps_are_those_of_the_weights(show):
    root = show("?@rate=1")
    press(root, "Start")
    wait(root, 30)
    places = np.random.default_rng(0).uniform(-4, 4, size=(2000, 2))
    P = lb.softmax(with_ones(places) @ weights(root))

    def agree(corners, excess):
        clear = np.abs(excess) > 0.003
        return np.array_equal(Polygon(corners).contains_points(places)[clear], excess[clear] > 0)

    regions = polygons(root)
    for k, style in enumerate(CLASSES):
        assert agree(regions[k], P[:, k] - np.delete(P, k, axis=1).max(axis=1))
        choose(root, f"probability of class {k + 1}")
        for corners, level in zip(polygons(root), np.arange(1, 10) / 10, strict=True):
            assert agree(corners, P[:, k] - level)
        colour = root.locator(".pg-level").first.evaluate("shape => getComputedStyle(shape).fill")
        assert colour == f"rgb{tuple(round(255 * c) for c in to_rgb(style['color']))}"
    choose(root, "Decision regions")
    assert len(polygons(root)) == 3


def test_the_mouse_adds_reads_and_removes_points(show):
    root = show("?@preset=empty")
    mouse, tip = root.page.mouse, root.locator(".pg-tip")
    wanted = [[-2, 1, 0], [2, 3, 1], [1, -3, 2]]
    for x1, x2, k in wanted:
        choose(root, f"class {k + 1}")
        mouse.click(*pixel(root, x1, x2))
    mouse.click(*pixel(root, -4.4, 0))  # on the axis's labels
    np.testing.assert_allclose(points(root), wanted, atol=0.05)

    press(root, "Start")
    mouse.move(*pixel(root, 2.1, 3))
    wait(root, 10)
    expect(tip).to_contain_text("Class 2")
    assert tip.locator("b").all_inner_texts() == chances(root, points(root)[1])
    mouse.move(*pixel(root, 0, 0))
    expect(tip).to_be_hidden()

    choose(root, "remove")
    mouse.click(*pixel(root, 0, 0))
    mouse.click(*pixel(root, 2.1, 3))
    assert [k for *_, k in points(root)] == [0, 2]
    choose(root, "empty")
    assert points(root) == []


def test_on_a_phone_a_tap_adds_or_reads_and_a_swipe_only_scrolls(show):
    root = show("?@preset=empty", width=390, has_touch=True, is_mobile=True)
    page = root.page
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.touchscreen.tap(*pixel(root, 3.5, 2))
    root.get_by_role("radio", name="read").tap()
    expect(root.locator(".pg-tip")).to_be_hidden()
    page.touchscreen.tap(*pixel(root, 3.2, 2))
    [point] = points(root)
    assert root.locator(".pg-tip b").all_inner_texts() == chances(root, point)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    root.get_by_role("radio", name="class 2", exact=True).tap()
    x, y = pixel(root, 0, -3)
    touch = page.context.new_cdp_session(page)
    for kind, lift in [("touchStart", 0), ("touchMove", 40), ("touchMove", 120)]:
        finger = [{"x": x, "y": y - lift}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 0")
    assert points(root) == [point]


def test_the_keyboard_adds_reads_and_removes_points(show):
    root = show("?@preset=empty")
    voice = root.locator(".pg-voice")

    def type_keys(keys):
        for key in keys.split():
            root.page.keyboard.press(key)

    type_keys("Tab Tab Tab Tab")
    expect(root.get_by_role("application")).to_be_focused()
    expect(root.get_by_text("Arrow keys move")).to_be_visible()
    type_keys("Enter 3 ArrowRight ArrowRight ArrowDown Space")
    assert points(root) == [[0, 0, 0], [0.5, -0.25, 2]]
    expect(voice).to_have_text("Added: Class 3 at (0.50, −0.25).")
    type_keys("n n")
    p1, p2, p3 = chances(root, [0.5, -0.25])
    expect(voice).to_have_text(f"Class 3 at (0.50, −0.25): probabilities {p1}, {p2} and {p3}.")
    type_keys("Delete Delete")
    assert points(root) == [[0, 0, 0]]
    expect(voice).to_have_text("There is no point here.")
    type_keys("Tab Tab Enter")
    expect(voice).to_contain_text("Step 1: loss")


def test_no_points_one_class_and_huge_steps_are_explained(show):
    root = show("?@preset=empty&@rate=100")

    def says(text):
        expect(root.locator(".pg-note")).to_contain_text(text)
        shown = root.locator(".pg-left").inner_html() + root.locator(".pg-right").inner_html()
        assert not re.search("NaN|Infinity|undefined|null", shown)

    says("no points")
    expect(root.get_by_role("button", name="Start")).to_be_disabled()
    root.page.mouse.click(*pixel(root, 1, 1))
    press(root, "Start")
    wait(root, 50)
    says("one class only")
    root.get_by_role("application").press("Delete")  # the last point, in mid-run
    wait(root, 5)
    says("no points")

    choose(root, "overlapping")
    choose(root, "probability of class 1")
    press(root, "Start")
    wait(root, 20)
    says("too large")
    root.get_by_role("slider", name="λ").press("End")
    wait(root, 500)
    says("diverging")
    press(root, "Reset")
    expect(root.locator(".pg-note")).to_be_empty()


def test_a_link_carries_the_settings_snaps_and_falls_back(show):
    def settings(root):
        preset = root.locator("[name=preset]:checked").input_value()
        return [preset, *root.locator(".pg-slider b").all_inner_texts()]

    root = show("?@preset=rings&@rate=1e300&@lam=0.04")
    assert settings(root) == ["rings", "100", "0.05"]
    choose(root, "apart")
    root.get_by_role("slider", name="λ").press("ArrowRight")
    root = show(root.get_by_role("link").get_attribute("href"))
    assert settings(root) == ["apart", "100", "0.1"]
    assert points(root) == presets()["apart"].tolist()

    root = show("?@preset=constructor&@rate=<img src=x>&@lam=&@points=1_1_4&%zz")
    assert settings(root) == ["overlapping", "0.1", "0"]


def test_a_link_carries_the_readers_points_and_no_point_is_added_twice(show):
    root = show("?@preset=apart")
    root.page.mouse.click(*pixel(root, 3.5, -3.5))
    root.page.keyboard.press("Space")
    choose(root, "class 3")
    root.page.mouse.dblclick(*pixel(root, -3.5, 3.5))
    placed = points(root)
    assert len(placed) == len(presets()["apart"]) + 2
    assert points(show(root.get_by_role("link").get_attribute("href"))) == placed
    assert points(show("?@points=-1.5_2_1*0_0.25_3")) == [[-1.5, 2, 0], [0, 0.25, 2]]
    assert points(show("?@points=")) == []


def test_two_playgrounds_share_nothing_and_a_removed_one_stops(show):
    first = show(names=("first", "second"))
    page, second = first.page, first.page.locator("#second")
    untouched = second.inner_html()
    choose(first, "apart")
    page.mouse.click(*pixel(first, 0, 0))
    press(first, "Start")
    wait(first, 3)
    assert second.inner_html() == untouched
    expect(second.get_by_role("radio", name="overlapping")).to_be_checked()
    assert page.evaluate("timers.size") == 1
    first.evaluate("root => root.remove()")
    wait(second, 1)
    assert page.evaluate("timers.size") == 0


def test_the_opening_frame_shows_without_javascript_and_in_print(show):
    still, live = show(java_script_enabled=False), show()
    assert still.inner_text() == live.inner_text()
    assert points(still) == points(live) == presets()["overlapping"].tolist()
    for written, redrawn in zip(polygons(still), polygons(live), strict=True):
        assert set(map(tuple, written)) == set(map(tuple, redrawn))
    expect(still.get_by_role("img", name="The plane")).to_be_visible()
    live.page.emulate_media(media="print")
    expect(live.locator(".pg-points")).to_be_visible()
    expect(live.get_by_role("table")).to_be_visible()
    assert live.get_by_role("button").count() == 0


def test_axe_finds_nothing_light_or_dark(show):
    root = show()
    choose(root, "probability of class 2")
    for theme in ("light", "dark"):
        root.page.evaluate("theme => (document.documentElement.dataset.theme = theme)", theme)
        found = Axe().run(root.page, ".lb-playground", {"resultTypes": ["violations"]})
        assert found.response["violations"] == [], found.generate_report()


def test_translated_words_stay_text(show, monkeypatch):
    odd = '</script><img src="x">'
    monkeypatch.setattr(language, "_translations", {"Start": odd, "Pause": odd + "!"})
    root = show()
    press(root, odd)
    expect(root.get_by_role("button").first).to_have_text(odd + "!")
    assert root.page.locator("img").count() == 0


def test_it_runs_in_jupyterlab_and_stops_when_its_output_is_cleared(browser, lab):
    sources = ["from linbook.playground import playground", "playground()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / "playground.ipynb")
    with browser.new_context(viewport={"width": 1300, "height": 1000}) as context:
        page = context.new_page()
        run_notebook(page, lab.address("playground.ipynb"))
        root = page.locator(".lb-playground.pg-live")
        choose(root, "empty")
        page.mouse.click(*pixel(root, 0, 0))
        for key in ("2", "ArrowUp", "ArrowUp", "Enter"):  # each is also a command of JupyterLab's
            page.keyboard.press(key)
        data = points(root)
        assert [k for *_, k in data] == [0, 1]

        press(root, "Start")
        expect(root.locator(".pg-steps b")).not_to_have_text("0")
        counter = root.locator(".pg-steps b").element_handle()
        cells = root.locator("data").element_handles()
        page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
        expect(root).to_have_count(0)
        steps = int(counter.text_content())
        page.wait_for_timeout(5 * STEP_MS)
        assert int(counter.text_content()) == steps
        W = np.reshape([float(cell.get_attribute("value")) for cell in cells], (3, 3)).T
        np.testing.assert_allclose(W, library_descent(data, 0.1, 0, steps)[0], rtol=0, atol=1e-9)
