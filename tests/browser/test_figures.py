"""How a figure behaves on the page: keyboard, links, play, and no JavaScript."""

import pytest
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(params=EDITIONS)
def edition(request):
    return EDITIONS[request.param]


@pytest.fixture
def ridge(edition):
    return edition / "2-2-ridge.html"


def test_keys_move_one_figure_alone_and_its_link_brings_the_view_back(new_page, ridge):
    page = new_page()
    open_page(page, ridge)
    figure, other = page.locator("#ridge-error"), page.locator("#ridge-valley")
    slider, panels = figure.get_by_role("slider", name="λ"), figure.get_by_role("img")
    expect(figure.get_by_role("status")).to_contain_text("0.0322")
    opening, other_opening = panels.screenshot(), other.inner_html()

    figure.get_by_role("radio", name="(1, 1)").press("ArrowRight")
    expect(figure.get_by_role("status")).to_contain_text("1.6012")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "8.3")
    assert panels.screenshot() != opening
    assert other.inner_html() == other_opening

    shown = figure.inner_text()
    link = figure.locator(".lb-link").get_attribute("href")
    assert "ridge-error.lam=8.3" in link
    open_page(page := new_page(), ridge, link)
    figure = page.locator("#ridge-error")
    assert figure.inner_text() == shown
    expect(figure).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("ridge-error.lam=240&ridge-valley.lam=1e300", ["200", "242.8"]),
        ("ridge-error.lam=<img src=x>&ridge-error.truth=<img>&ridge-valley.lam=&%zz", ["2", "8"]),
    ],
)
def test_a_link_snaps_to_a_stop_or_falls_back(new_page, ridge, query, shown):
    page = new_page()
    open_page(page, ridge, "?" + query)
    assert page.locator(":is(#ridge-valley, #ridge-error) .lb-value").all_inner_texts() == shown
    expect(page.get_by_role("radio", name="(1, 1)")).to_be_checked()
    assert page.locator(".lb-figure img").count() == 0


def test_iterations_play_and_pause(new_page, edition):
    page = new_page()
    page.clock.install()
    open_page(page, edition / "2-4-logistic.html")
    row = page.locator(".lb-slider:has(.lb-play)").first
    slider, button = row.get_by_role("slider"), row.get_by_role("button")
    slider.press("Home")
    button.press("Enter")
    page.clock.run_for(500)
    button.press("Enter")
    paused_at = int(slider.input_value())
    page.clock.run_for(1000)
    assert int(slider.input_value()) == paused_at > 0


def test_without_javascript_each_figure_shows_its_opening_frame(new_page, ridge):
    def opening_frames(scripts):
        page = new_page(java_script_enabled=scripts)
        page.goto(ridge.as_uri())
        layers = page.locator(".lb-moving").all()
        return [layer.inner_html() for layer in layers], all(x.is_visible() for x in layers)

    frames, visible = opening_frames(scripts=False)
    assert visible
    assert frames == opening_frames(scripts=True)[0]


def test_panels_stack_on_a_phone_and_sit_side_by_side_on_a_desktop(new_page, ridge):
    page = new_page(width=390)
    open_page(page, ridge)
    panels = page.locator("#ridge-valley svg").all()
    first, second = (panel.bounding_box() for panel in panels)
    assert second["y"] >= first["y"] + first["height"]
    assert first["width"] > 340
    page.set_viewport_size({"width": 1280, "height": 900})
    first, second = (panel.bounding_box() for panel in panels)
    assert second["x"] >= first["x"] + first["width"]
