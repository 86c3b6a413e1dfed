"""Cut the book's fonts, and their licences, from those that npm fetches. Both are committed.

After changing a range here: `pip install brotli && python -m booktools.site.fonts`.
"""

import shutil
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont

from booktools.source.editions import ROOT

_PACKAGES = ROOT / "node_modules/@fontsource"
_LATIN, _GREEK = "20-7e a0-17f 232-233 2c6-2dc 1ef8-1ef9", "391-3c9 3d1 3d5 3f5"
_TEXT = f"{_LATIN} {_GREEK} 2009-2026 2032-2034 20ac 2212"
_SCRIPTS = "1d40 1d4f 1d57 1d62 2070-209c 2c7c"  # raised and lowered letters, as in σᵢ²
_CODE = f"{_TEXT} {_SCRIPTS} 302-304 2190-2193 2202-221e 2248 2260-2265 2713 2717"
_SYMBOLS = "300-30c 203e 2044 2061-2064 20d7 2102-2134 2190-21a6 21d0-21d4 2200-22a5 22c0-22c6"
_FENCES = "22ee-22f1 2308-230b 23b4-23b5 23dc-23df 27c2 27e8-27e9 27f5-27fc"
# Bold and italic, script and blackboard capitals, italic Greek, and bold digits.
_ALPHABETS = "1d400-1d467 1d49c-1d4b5 1d538-1d550 1d6e2-1d71b 1d7ce-1d7d9"
_MATHS = f"{_TEXT} {_SCRIPTS} {_SYMBOLS} {_FENCES} {_ALPHABETS}"
_PARTS = "latin", "latin-ext", "greek"  # Fontsource splits some fonts; "latin" is all of the others
_FONTS = {
    "text": ("stix-two-text", "400-normal", _TEXT),
    "text-italic": ("stix-two-text", "400-italic", _TEXT),
    "text-bold": ("stix-two-text", "600-normal", _TEXT),
    "maths": ("stix-two-math", "400-normal", _MATHS),
    "code": ("iosevka", "400-normal", _CODE),
}


def _whole(package: str, style: str) -> TTFont:
    files = [_PACKAGES / package / f"files/{package}-{part}-{style}.woff2" for part in _PARTS]
    first, *others = filter(Path.exists, files)
    font = Merger().merge([first, *others]) if others else TTFont(first)
    font["head"].created = font["head"].modified = TTFont(first)["head"].modified  # repeatable
    font.recalcTimestamp = False
    return font


def cut_fonts() -> None:
    for name, (package, style, ranges) in _FONTS.items():
        options = subset.Options(hinting=False)
        # Code has no ligatures. The rest are for exponents, accents, primes and columns of figures.
        wanted = [*options.layout_features, "ssty", "dtls", "flac", "ss01", "ss04", "tnum"]
        options.layout_features = ["mark"] if name == "code" else wanted
        cutter, font = subset.Subsetter(options), _whole(package, style)
        cutter.populate(unicodes=subset.parse_unicodes(ranges))
        cutter.subset(font)
        font.flavor = "woff2"
        font.save(ROOT / f"booktools/static/fonts/{name}.woff2")
        shutil.copy(_PACKAGES / package / "LICENSE", ROOT / f"booktools/licences/{package}.txt")


if __name__ == "__main__":
    cut_fonts()
