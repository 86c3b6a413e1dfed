"""Makes the figures' font from STIX Two Math: `python -m booktools.authoring.figure_font`.

Its upright letters are those of STIX Two Text, and it has the signs that labels need as well.
"""

from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont

from booktools.source.editions import ROOT

SOURCE = ROOT / "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff"
TARGET = ROOT / "linbook/interactive/font/LinbookFigures.ttf"
# Latin, accents, Greek, Cyrillic, punctuation, scripts, and the common signs of mathematics.
KEPT = """20-17F 302-304 391-3C9 400-45F 2010-2033 2070-208E 20AC 2113 211D 2190-2194
2202 2207-2208 2211-2212 221A 221E 2248 2260 2264-2265"""
# STIX lacks these, so each is made from its letter: small, and raised or lowered.
SCRIPTS = {"ᵀ": ("T", 350), "ᵏ": ("k", 340), "ᵢ": ("i", -200), "ⱼ": ("j", -170), "ₖ": ("k", -200)}
SCRIPT_SIZE = 0.72
RAISED, RAISE = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", 100  # as they come, they sit too low for exponents
# An em of 860 units, not 1000, enlarges the letters to match Japanese of the same nominal size.
EM = 860


def _add_script(font: TTFont, character: str, letter: str, rise: int) -> None:
    name, model = f"uni{ord(character):04X}", font.getGlyphSet()[font.getBestCmap()[ord(letter)]]
    pen = TTGlyphPen(None)
    model.draw(TransformPen(pen, (SCRIPT_SIZE, 0, 0, SCRIPT_SIZE, 15, rise)))
    font["glyf"][name] = pen.glyph()
    font["hmtx"][name] = round(SCRIPT_SIZE * model.width) + 30, round(SCRIPT_SIZE * model.lsb) + 15
    for table in font["cmap"].tables:
        table.cmap[ord(character)] = name


def make_font() -> None:
    font = TTFont(SOURCE, recalcTimestamp=False)
    subsetter = Subsetter(Options(drop_tables=["MATH", "GSUB"], name_IDs=[0, 1, 2, 4, 5, 6, 14]))
    subsetter.populate(unicodes=parse_unicodes(KEPT))
    subsetter.subset(font)
    for character, (letter, rise) in SCRIPTS.items():
        _add_script(font, character, letter, rise)
    for character in RAISED:
        font["glyf"][font.getBestCmap()[ord(character)]].coordinates.translate((0, RAISE))
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):  # so that it is not taken for an installed STIX Two
            record.string = TARGET.stem
    font["head"].unitsPerEm, font.flavor = EM, None
    font.save(TARGET)


if __name__ == "__main__":
    make_font()
