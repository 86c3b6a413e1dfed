"""A figure presented, saved, alone in a course page, and on a phone."""

import io
import re
from xml.etree.ElementTree import parse

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from booktools.source.editions import EDITIONS, built_pages

WORDS = {
    "en": {"present": "Present", "close": "Close", "save": "Save as SVG", "embed": "Embed"},
    "ja": {"present": "全画面表示", "close": "閉じる", "save": "SVG で保存", "embed": "埋め込み"},
}
FIGURE = re.compile(r'<(?:div class="lb-figure|form class="lb-playground)[^>]* id="([^"]+)"')
# The pairs of a control and a panel that no scrolling shows whole and uncovered together.
NEVER_TOGETHER = """(figure) => {
  const isInSight = (part) => {
    const { x, width, top, bottom } = part.getBoundingClientRect();
    const hits = [top + 1, bottom - 1].map((y) => document.elementFromPoint(x + width / 2, y));
    return hits.every((hit) => part.contains(hit));
  };
  const controls = [...figure.querySelectorAll("[type=range], [role=radiogroup], .pg-buttons")];
  const panels = [...figure.querySelectorAll(".lb-panels > svg, .pg-stage, .pg-curve")];
  const apart = new Set(panels.flatMap((_, p) => controls.map((_, c) => `${p} ${c}`)));
  const { top, bottom } = figure.getBoundingClientRect();
  for (let y = scrollY + top - 100, end = scrollY + bottom; y < end && apart.size; y += 10) {
    scrollTo(0, y);
    panels.forEach((panel, p) => {
      if (isInSight(panel)) controls.forEach((c, k) => isInSight(c) && apart.delete(`${p} ${k}`));
    });
  }
  return [...apart];
}"""


def press(book, within, name):
    within.get_by_role("button", name=WORDS[book.edition][name], exact=True).click()


def open_alone(book, name, query="", **options):
    page = book.new_page(offline=book.root.startswith("file:"), **options)
    page.goto(book.url(f"figures/{name}", query))
    return page


def type_keys(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_a_lecturer_presents_a_figure_and_embeds_it(book, tmp_path):
    page = book.open("2-2-ridge", width=1920, height=1080)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    figure = page.locator("#ridge-error")
    figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
    place = figure.bounding_box()

    press(book, figure, "present")
    page.wait_for_function("document.fullscreenElement")
    assert figure.locator("svg").bounding_box()["width"] > 1050
    assert figure.get_by_role("status").evaluate("e => parseInt(getComputedStyle(e).fontSize)") > 27
    type_keys(page, "ArrowUp ArrowRight ArrowDown ArrowRight ArrowRight ArrowLeft")
    expect(figure.get_by_role("radio").last).to_be_checked()
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", "8.3")
    page.evaluate("document.exitFullscreen()")  # as the browser does on Escape
    expect(figure.get_by_role("button", name=WORDS[book.edition]["present"])).to_be_focused()
    assert figure.bounding_box() == pytest.approx(place, abs=1)

    readout = figure.get_by_role("status").inner_text()
    press(book, figure, "embed")
    expect(figure.locator(".lb-copied")).to_have_text(re.compile("Copied|コピーした"))
    code = page.evaluate("navigator.clipboard.readText()")
    page.emulate_media(media="print")
    assert figure.get_by_role("button").count() == 0

    course = book.new_page(width=700, offline=book.root.startswith("file:"))
    (tmp_path / "course.html").write_text(f'<meta charset="utf-8">{code}', encoding="utf-8")
    course.goto((tmp_path / "course.html").as_uri())
    frame = course.frame_locator("iframe")
    expect(frame.get_by_role("status")).to_have_text(readout, use_inner_text=True)
    assert frame.locator("main").evaluate("e => e.scrollHeight <= innerHeight")
    frame.get_by_role("slider").press("ArrowLeft")
    back = frame.get_by_role("link", name="2.2").evaluate("link => link.href")
    assert back.startswith(book.url("2-2-ridge", "?ridge-error.truth=across&ridge-error.lam="))
    assert back.endswith("#ridge-error")
    assert "lam=8.3" not in back


@pytest.mark.parametrize("book", ["en-disk"], indirect=True)
def test_without_full_screen_a_figure_fills_the_window(book):
    for name, panel, least, trick in [
        ("diagnostic-plots", ".lb-panels > svg", 580, "undefined"),
        ("softmax-playground", ".pg-stage", 880, "() => Promise.reject(new TypeError())"),
    ]:
        page = open_alone(book, name, width=1920, height=1080)
        page.evaluate(f"void (Element.prototype.requestFullscreen = {trick})")
        press(book, page, "present")
        for part in page.get_by_role("dialog").locator(f"{panel}, input, button:visible").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.locator(panel).last.bounding_box()["width"] > least
        press(book, page, "close")
        expect(page.locator("dialog")).to_have_count(0)
    press(book, page, "present")
    type_keys(page, "ArrowDown ArrowRight Space")
    expect(page.get_by_role("slider", name="λ")).to_have_value("1")
    expect(page.locator(".pg-steps b")).not_to_have_text("0")
    type_keys(page, "Escape")
    expect(page.get_by_role("button", name="Present")).to_be_focused()


def small_grey(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("L").resize((40, 40)), float)


@pytest.mark.parametrize(
    ("name", "query", "caption"),
    [
        ("ridge-valley", "ridge-valley.lam=200", "λ: 200"),
        ("softmax-playground", "softmax-playground.lam=0.1", "λ: 0.1"),
    ],
)
def test_a_view_saved_in_the_dark_looks_as_the_light_page_does(book, name, query, caption):
    page = open_alone(book, name, f"?{query}&theme=dark")
    panel = page.locator(".lb-panels > svg, .pg-stage > svg").first
    assert small_grey(panel.screenshot()).mean() < 80
    with page.expect_download() as download:
        press(book, page, "save")
    assert download.value.suggested_filename == f"{name}.svg"
    file = download.value.path().with_suffix(".svg")
    download.value.save_as(file)
    readout = page.locator(".lb-readout b, .pg-loss b").first.inner_text()

    text = file.read_text(encoding="utf-8")
    assert "var(" not in text
    assert set(re.findall(r'(?:href="|url\()#?([^")]+)', text)) <= set(
        re.findall('id="(.+?)"', text)
    )
    root = parse(file).getroot()
    assert len(root.findall("{*}svg")) == 2
    lines = "".join(line.text for line in root.findall("{*}text"))
    assert caption in lines
    assert readout in lines

    width, height = (2 * float(root.find("{*}svg").get(side)) for side in ("width", "height"))
    # The page's panel, in the light, at the size and in the font that it has in the file.
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    page.add_style_tag(content=".lb-grip { display: none }")  # the file has no grips
    style = f"width: {width}px; height: {height}px; font-family: {root.get('font-family')};"
    style += "max-width: none; position: fixed; inset: 0; z-index: 1; background: white"
    panel.evaluate("(panel, style) => (panel.style = style)", style)
    expected = small_grey(panel.screenshot())
    page.goto(file.as_uri())
    shown = page.screenshot(clip={"x": 20, "y": 20, "width": width, "height": height})
    assert np.abs(small_grey(shown) - expected).max() < 25


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_figure_has_one_light_page_of_its_own(site, edition):
    homes = {}
    for page in built_pages(edition):
        for name in FIGURE.findall(page.read_text(encoding="utf-8")):
            assert homes.setdefault(name, page) == page, f"two figures are named {name}"
            alone = (page.with_name("figures") / f"{name}.html").read_text(encoding="utf-8")
            assert FIGURE.findall(alone) == [name]
            assert f'href="../{page.name}#{name}"' in alone
            assert len(alone) < 600_000
    assert len(homes) > 60


def test_on_a_phone_each_control_is_in_sight_with_each_panel(book):
    page = book.open("2-5-softmax", width=390, height=664, has_touch=True)
    figures = page.locator(".lb-figure, .lb-playground").all()
    assert len(figures) > 3
    for figure in figures:
        assert figure.evaluate(NEVER_TOGETHER) == [], figure.get_attribute("id")
