"""The Japanese edition cannot drift from the English one."""

import json
import re
from collections import Counter
from string import Formatter

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from booktools.authoring.sync import accept, carry_over
from booktools.checks.labels import all_labels
from booktools.checks.translation import drift
from booktools.source.editions import ROOT
from booktools.source.notebooks import BOOK, cells, label, notebook_paths, read
from linbook.exercises import check
from linbook.figures import ridge
from linbook.language import catalogue, set_language

pytestmark = pytest.mark.japanese


@pytest.mark.parametrize("path", notebook_paths("en"), ids=label)
def test_the_japanese_notebook_is_in_step(path):
    assert list(drift(read(path), read(BOOK / "ja" / path.name))) == []


@pytest.mark.parametrize("path", notebook_paths("ja"), ids=label)
def test_no_japanese_paragraph_is_broken_over_lines(path):
    # A browser shows the line break as a space.
    broken = re.compile(r"^(?!#).*[、。ぁ-ヿ一-鿿]\n *[ぁ-ヿ一-鿿]", re.MULTILINE)
    assert [c.id for c in cells(read(path), "markdown") if broken.search(c.source)] == []


def test_every_label_has_one_translation_and_every_translation_a_label():
    labels, japanese = all_labels(), catalogue("ja")
    assert {text: str(file) for text, file in labels.items() if not japanese.get(text)} == {}
    parts = [path.read_text("utf-8") for path in (ROOT / "linbook/locale/ja").iterdir()]
    entries = Counter(text for part in parts for text in json.loads(part))
    assert [text for text, count in entries.items() if count > 1 or text not in labels] == []


def test_translations_keep_their_placeholders():
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None}

    assert [text for text, ja in catalogue("ja").items() if fields(text) != fields(ja)] == []


def test_figures_and_feedback_follow_the_language():
    def ridge_by_svd(X, y, lam):
        return None

    set_language("ja")
    try:
        shown = [*ridge.error_curves().at().readout, check(ridge_by_svd).message]
    finally:
        set_language("en")
    assert all(re.search(r"[ぁ-ヿ一-鿿]", text) for text in shown)


@pytest.fixture
def twins():
    prose = new_markdown_cell("By Theorem 2.5,\n\n$$\nw = 0\n$$", id="prose")
    english = new_notebook(cells=[prose, new_code_cell("w = 0", id="code")])
    japanese = carry_over(english, new_notebook())
    assert "prose" in next(drift(english, japanese))
    japanese.cells[0].source = "定理 2.5 より\n\n$$\nw = 0\n$$"
    accept(english, japanese, ["prose"])
    assert list(drift(english, japanese)) == []
    return english, japanese


def test_changed_english_prose_is_named_until_its_translation_is_accepted(twins):
    english, japanese = twins
    english.cells[0].source = english.cells[0].source.replace("By", "From")
    japanese = carry_over(english, japanese)
    (fault,) = drift(english, japanese)
    assert re.match("cell prose .* changed in English", fault)
    accept(english, japanese, ["prose"])
    assert list(drift(english, japanese)) == []


def test_changed_code_is_named_and_carried_over(twins):
    english, japanese = twins
    english.cells[1].source = "w = 1"
    (fault,) = drift(english, japanese)
    assert re.match("cell code .* other code", fault)
    assert list(drift(english, carry_over(english, japanese))) == []


def test_strings_and_comments_may_be_translated_and_nothing_else(twins):
    english, japanese = twins
    original, twin = english.cells[1], japanese.cells[2]
    original.source = twin.source = 'print(f"the error is {1 / 3:.2f}")  # on new data'
    assert "to translate" in next(drift(english, japanese))
    twin.source = 'print(f"誤差は {1 / 3:.2f} である")  # 新しいデータで'
    accept(english, japanese, ["code"])
    assert list(drift(english, japanese)) == []
    assert carry_over(english, japanese).cells[2].source == twin.source

    original.outputs = [new_output("stream", text="the error is 0.33")]
    twin.outputs = [new_output("stream", text="誤差は 0.333 である")]
    assert "prints other numbers" in next(drift(english, japanese))
    original.source = original.source.replace("the error", "the risk")
    assert "changed in English" in next(drift(english, japanese))
    twin.source = twin.source.replace("1 / 3", "2 / 3")
    assert "other code" in next(drift(english, japanese))


@pytest.mark.parametrize(("old", "new"), [("w = 0", "w = 1"), ("2.5", "2.6"), ("定理", "補題")])
def test_a_translation_may_not_alter_a_formula_or_a_reference(twins, old, new):
    english, japanese = twins
    japanese.cells[0].source = japanese.cells[0].source.replace(old, new)
    (fault,) = drift(english, japanese)
    assert "differs between the editions" in fault


def test_moved_added_and_removed_cells_are_named(twins):
    english, japanese = twins
    english.cells.reverse()
    assert "out of order" in next(drift(english, japanese))
    english.cells[1] = new_markdown_cell("New.", id="new")
    faults = "\n".join(drift(english, japanese))
    assert re.search("cell prose .* is not in the English", faults)
    assert re.search("cell new .* is missing", faults)


def test_a_translation_whose_english_is_gone_stays_in_place_and_a_mere_copy_goes(twins):
    english, japanese = twins
    japanese.cells.insert(1, new_code_cell("mine = 1", id="mine"))
    english.cells = [new_markdown_cell("New.", id="new")]
    assert [cell.id for cell in carry_over(english, japanese).cells] == ["prose", "mine", "new"]


@pytest.mark.parametrize("place", [1, 2], ids=["the setup", "a copy"])
def test_code_typed_in_the_japanese_notebook_is_kept_even_without_japanese(twins, place):
    english, japanese = twins
    japanese.cells[place].source += "\nv = 2"
    english.cells[1].source = "w = 1"
    merged = carry_over(english, japanese)
    assert merged.cells[place].source == japanese.cells[place].source
    assert "other code" in next(drift(english, merged))


def test_a_copy_follows_the_english_and_its_translation_needs_no_accepting():
    english = new_notebook(cells=[new_markdown_cell("First.", id="prose")])
    japanese = carry_over(english, new_notebook())
    english.cells[0].source = "Second."
    japanese = carry_over(english, japanese)
    assert japanese.cells[0].source == "Second."
    japanese.cells[0].source = "第二。"
    assert list(drift(english, carry_over(english, japanese))) == []
    english.cells[0].source = "Third."
    assert "changed in English" in next(drift(english, carry_over(english, japanese)))


def test_a_cell_that_has_changed_its_kind_is_named(twins):
    english, japanese = twins
    english.cells[0] = new_code_cell("v = 1", id="prose")
    (fault,) = drift(english, carry_over(english, japanese))
    assert "is a code cell in English" in fault
