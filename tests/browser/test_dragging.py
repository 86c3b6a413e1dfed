"""A figure's handles under a mouse and under a finger."""

import re

import pytest
from playwright.sync_api import expect

from booktools.site.chromium import open_page
from booktools.source.editions import EDITIONS

pytestmark = pytest.mark.usefixtures("site")


def centre(shape):
    box = shape.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_mouse_drags_a_point_in_x_and_y_alone_on_a_page_and_presented(new_page):
    page = new_page()
    page.goto((EDITIONS["en"] / "figures/influence-one-point.html").as_uri())
    ring, sliders = page.locator(".lb-grip circle"), page.get_by_role("slider")

    def place_at(x, y):
        sliders.first.fill(str(x))
        sliders.last.fill(str(y + 2))  # its stops start at −2
        return centre(ring)

    for is_presented in (False, True):
        if is_presented:
            page.get_by_role("button", name="Present").click()
            page.wait_for_function("document.fullscreenElement")
        target = place_at(4, 12)
        page.mouse.move(*place_at(16, 2))
        page.mouse.down()
        page.mouse.move(*target, steps=4)
        page.mouse.up()
        page.mouse.move(5, 5)  # no longer held
        assert centre(ring) == pytest.approx(target)
        expect(page.get_by_role("status").first).to_contain_text("slope 0.50")
        expect(page.locator(".lb-link")).to_have_attribute("href", re.compile(r"x=4&.*y=12#"))


def test_a_finger_drags_lambda_sideways_and_otherwise_scrolls(new_page):
    page = new_page(width=390, has_touch=True, is_mobile=True)
    open_page(page, EDITIONS["en"] / "2-2-ridge.html")
    touch = page.context.new_cdp_session(page)

    def swipe(name, part, across, down):
        """How far the slider and the page have moved."""
        figure = page.locator(f"#{name}")
        figure.evaluate("(f) => f.scrollIntoView({ block: 'center', behavior: 'instant' })")
        state = "(f) => [f.querySelector('[type=range]').valueAsNumber, scrollY]"
        page.wait_for_timeout(200)  # the compositor learns where the grip now is
        before, (x, y) = figure.evaluate(state), centre(figure.locator(part).first)
        for kind, share in [("touchStart", 0), *(("touchMove", k / 6) for k in range(1, 7))]:
            point = {"x": x + share * across, "y": y + share * down}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        page.wait_for_timeout(200)  # a finger at rest starts no fling
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return [now - then for now, then in zip(figure.evaluate(state), before, strict=True)]

    stops, scrolled = swipe("ridge-error", ".lb-grip line", -100, 10)
    assert stops < -5
    assert scrolled == 0
    for part in ("[data-part=panel]", ".lb-grip line"):
        stops, scrolled = swipe("ridge-error", part, 30, -90)
        assert stops == 0
        assert scrolled > 40
    stops, scrolled = swipe("ridge-valley", ".lb-grip circle", 20, 50)  # a point is free to go down
    assert stops < 0
    assert scrolled == 0
