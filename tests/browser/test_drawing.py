"""The page's SVG, after all its cutting and rounding, shows what matplotlib itself draws."""

import io

import numpy as np
from PIL import Image, ImageFilter

from booktools.site.figure_pages import PIECES, pieces_script
from booktools.source.editions import ROOT
from linbook.interactive import Explorer, Panel, Slider, themed
from linbook.interactive.live import LiveFigure
from linbook.interactive.page import figure_html
from linbook.interactive.theme import BLUE, INK, ORANGE

STYLE = (ROOT / "booktools/web/figures/figure.css").read_text("utf-8")
SCRIPT = (ROOT / "booktools/static/book.js").read_text("utf-8")


@themed
def sampler():
    panel = Panel(xlim=(0, 8), ylim=(0, 8), xlabel="交差検証 w₁")

    def step(height):
        for x, marker in enumerate("o^sx*D", start=1):
            panel.ax.plot([x, x], [height, 7.9], marker, color=BLUE, mec=INK, ms=14)
        panel.ax.scatter([1, 3], [height + 2] * 2, s=[100, 300], c=[ORANGE, INK])
        panel.ax.bar(7, height, color=ORANGE, alpha=0.5)
        panel.ax.text(4, height + 2, f"λ = {height}", fontsize=16)
        return {}

    return Explorer("sampler", "", [panel], [Slider("height", "height", [1, 3])], step)


def blurred(picture):
    drawn = Image.open(io.BytesIO(picture)).convert("RGBA")
    on_paper = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn)
    small = on_paper.convert("RGB").resize((370, 300), Image.LANCZOS)
    return np.asarray(small.filter(ImageFilter.GaussianBlur(3)), float)


def test_each_frame_on_the_page_matches_the_frame_with_a_kernel(new_page):
    explorer, page = sampler(), new_page()
    inline = '<script class="lb-pieces">{}</script>'
    html = PIECES.sub(lambda found: inline.format(pieces_script(found[1])), figure_html(explorer))
    page.set_content(
        f"<style>{STYLE} svg {{ min-width: 740px !important }}"
        f"</style><script>{SCRIPT}</script>{html}"
    )
    live, on_page, with_kernel = LiveFigure(explorer), [], []
    for stop in (0, 1):
        page.get_by_role("slider").fill(str(stop))
        live.selectors[0].index = stop
        on_page.append(blurred(page.locator("svg").screenshot()))
        with_kernel.append(blurred(live.images[0].value))
    assert np.abs(np.subtract(on_page, with_kernel)).max() < 40
    assert np.abs(on_page[0] - with_kernel[1]).max() > 120
