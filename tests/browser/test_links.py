"""Links that readers took from a release lead to the same figure, setting or result."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from booktools.source.editions import EDITIONS

LINKS = [urlsplit(x) for x in Path(__file__).with_name("links_version_1.txt").read_text().split()]
ALONE = [link for link in LINKS if link.path.startswith("figures/")]
MOVED = {
    ("2-2-ridge.html", "ridge_curve"): ("sliders", "100"),
    ("index.html", "ridge-valley"): ("2-2-ridge", "200"),
}

pytestmark = pytest.mark.usefixtures("site")


def settings(query):
    """Python writes 100.0 where JavaScript writes 100."""
    return {k: float(v) if re.fullmatch(r"[-+.e\d]+", v) else v for k, v in parse_qsl(query)}


def shown_settings(figure):
    return settings(urlsplit(figure.locator("a[data-opening]").get_attribute("href")).query)


@pytest.mark.parametrize("name", sorted({link.path for link in LINKS if link not in ALONE}))
def test_every_link_of_version_1_has_its_target_and_settings(new_page, name):
    page = new_page()
    links = [link for link in LINKS if link.path == name and (name, link.fragment) not in MOVED]
    page.goto(f"{(EDITIONS['en'] / name).as_uri()}?{'&'.join(link.query for link in links)}")
    for link in links:
        target = page.locator(f"[id='{link.fragment}']")
        assert target.count() == 1, link.fragment
        if link.query:
            assert shown_settings(target) == settings(link.query)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_embedded_figure_of_version_1_has_its_page_and_settings(new_page, edition):
    page = new_page()
    for link in ALONE:
        page.goto(f"{EDITIONS[edition].as_uri()}/{link.geturl()}")
        figure = page.locator(f"main > [id='{Path(link.path).stem}']")
        assert figure.count() == 1, link.path
        if link.query:
            assert shown_settings(figure) == settings(link.query)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_playground_draws_the_points_and_the_view_of_its_link(new_page, edition):
    page = new_page()
    (link,) = (link for link in LINKS if link.fragment == "softmax-playground")
    page.goto(f"{EDITIONS[edition].as_uri()}/{link.geturl()}")
    marks = re.findall(r'(\d)" transform="translate(.+?)"', page.inner_html(".pg-points"))
    assert marks == [("0", "(-2.41 -1.96)"), ("1", "(2.47 -1.23)"), ("2", "(0.52 3.16)")]
    expect(page.locator(".pg-level.pg-class-1")).to_have_count(9)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_link_follows_a_figure_to_its_new_page(new_page, edition):
    page = new_page()
    for place, (name, value) in MOVED.items():
        (link,) = (link for link in LINKS if (link.path, link.fragment) == place)
        page.goto(f"{EDITIONS[edition].as_uri()}/{link.geturl()}", wait_until="commit")
        page.wait_for_url(f"**/{name}.html?*")
        expect(page.locator(f"#{link.fragment} .lb-value")).to_have_text(value)
