"""`make update` on a small book: what it does, what it says, and that it keeps what was typed."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.authoring.record import RecordingError, record
from booktools.source.editions import ROOT
from booktools.source.notebooks import output_text, read, read_stored

TOC = """\
root: book/en/index
parts:
  - caption: 1 First
    chapters: [file: book/en/1-1-one, file: book/en/glossary]
meta:
  editions: [en]
"""
PAGES = {
    "index": [new_markdown_cell("# Front\n\nSee Theorem 1.1.", id="front")],
    "1-1-one": [
        new_markdown_cell("# 1.1 One", id="title"),
        new_markdown_cell("**Aims.** Count.", id="aims"),
        new_markdown_cell("**Theorem 1.1 (one).** A *unit* is one.", id="theorem"),
        new_markdown_cell("## Later\n\nWords.", id="continued-theorem-1"),
        new_code_cell("from linbook.figures import probe\n\nprint(probe.VALUE)", id="code"),
    ],
    "glossary": [new_markdown_cell("# Glossary\n\n**unit**. One. Section 1.1.", id="entries")],
}


class SmallBook:
    def __init__(self, root):
        self.root = root

    def path(self, page="1-1-one", edition="en"):
        return self.root / "book" / edition / f"{page}.ipynb"

    @contextmanager
    def editing(self, page="1-1-one"):
        """The cells of a page as Jupyter shows them, to be saved afterwards."""
        notebook = read_stored(self.path(page))
        yield notebook.cells
        nbformat.write(notebook, self.path(page))

    def files(self):
        return {path: path.read_bytes() for path in self.root.glob("book/*/*")}

    def run(self, fails=False):
        outcome = subprocess.run(
            [sys.executable, "-m", "booktools", "update"],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": str(self.root)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert "Traceback" not in outcome.stderr
        assert outcome.returncode == fails, outcome.stderr
        return outcome.stdout + outcome.stderr


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    book = SmallBook(root := tmp_path_factory.mktemp("book"))
    for folder in ("linbook", "booktools"):
        shutil.copytree(ROOT / folder, root / folder)
    (root / "book/en").mkdir(parents=True)
    for file in ("references.bib", "numbers.yml"):
        shutil.copy(ROOT / "book" / file, root / "book")
    (root / "_toc.yml").write_text(TOC)
    (root / "sitecustomize.py").write_text("import booktools, gc; gc.disable()")  # quicker imports
    (root / "linbook/figures/probe.py").write_text("VALUE = 1")
    for page, cells in PAGES.items():
        nbformat.write(new_notebook(cells=cells), book.path(page))
    assert "up to date" in book.run()
    return book


@pytest.fixture
def book(updated, tmp_path):
    return SmallBook(shutil.copytree(updated.root, tmp_path / "copy"))


def cell(cells, cell_id):
    return next(cell for cell in cells if cell.id == cell_id)


def test_english_alone_is_recorded_and_linked_and_then_left_alone(book):
    assert output_text(read(book.path()).cells[-1]) == "1\n"
    assert "[Theorem 1.1](1-1-one.ipynb#cell-id=theorem)" in book.path("index").read_text("utf-8")
    before = book.files()
    assert "Running" not in book.run()
    assert book.files() == before
    assert not (book.root / "book/ja").exists()


def test_a_changed_figure_runs_its_notebook_and_changed_prose_does_not(book):
    (book.root / "linbook/figures/probe.py").write_text("VALUE = 22")
    with book.editing("index") as cells:
        cell(cells, "front").source += " More."
    assert book.run().count("Running") == 1
    assert output_text(read(book.path()).cells[-1]) == "22\n"


def test_a_figure_needs_a_caption_and_its_mention_leads_to_the_figure(book):
    with book.editing() as cells:
        cell(cells, "code").source = "from linbook.figures import ridge\n\nridge.error_curves()"
    assert "open the next cell with **Figure 1.1.1.**" in book.run()
    with book.editing() as cells:
        cell(cells, "continued-theorem-1").source += " See Figure 1.1.1."
        place = cells.index(cell(cells, "code")) + 1
        cells.insert(place, new_markdown_cell("**Figure 1.1.1.** Errors."))
    assert "up to date" in book.run()
    assert "[Figure 1.1.1](1-1-one.ipynb#cell-id=code)" in book.path().read_text("utf-8")
    assert "up to date" in book.run()  # that link is no obstacle


def test_the_section_in_the_manual_leaves_nothing_to_do_and_lints(book):
    manual = (ROOT / "docs/writing.md").read_text("utf-8").split("\n## `make update`")[0]
    boxes = [box[1:] for box in re.findall(r"(?ms)^(`{3,4})(\w+)\n(.*?)\n\1$", manual)]
    (_, figure), (_, exercise), *page = (box for box in boxes if box[0] in ("markdown", "python"))
    (part,) = (text for kind, text in boxes if "caption:" in text)
    files = [book.root / "linbook" / folder / "means.py" for folder in ("figures", "exercises")]
    for file, text in zip(files, (figure, exercise), strict=True):
        file.write_text(f"{text}\n", "utf-8")
    cells = [(new_code_cell if kind == "python" else new_markdown_cell)(x) for kind, x in page]
    nbformat.write(new_notebook(cells=cells), section := book.path("5-1-means"))
    cited = new_notebook(cells=[new_markdown_cell(text) for text in ("# 2.2 Ridge", "**Aims.**")])
    nbformat.write(cited, book.path("2-2-ridge"))
    toc = TOC.replace("glossary]", "glossary, file: book/en/2-2-ridge]")
    (book.root / "_toc.yml").write_text(toc.replace("meta:", f"{part}\nmeta:"))
    assert "up to date" in book.run()
    shutil.copy(ROOT / "pyproject.toml", book.root)
    for command in ["check"], ["format", "--check"]:
        ruff = [sys.executable, "-m", "ruff", *command, *files, section]
        subprocess.run(ruff, cwd=book.root, check=True)


def test_missing_aims_and_an_unfinished_exercise_are_named(book):
    with book.editing() as cells:
        cell(cells, "aims").source = "**Exercise 1.1.2 (prove).** Count."
    said = book.run()
    assert "opens with **Aims.**" in said
    assert "as Exercise 1.1.1" in said
    assert "needs a hint and a solution" in said


def test_what_was_typed_stays_where_it_was_typed(book):
    with book.editing() as cells:
        cells.insert(cells.index(cell(cells, "continued-theorem-1")), new_code_cell("x = 1"))
        cells.append(new_markdown_cell("Before.\n\n## Inside\n\n[Mine](index.ipynb#cell-id=front)"))
        cells.append(new_markdown_cell("By Theorem 1.7 it is 4.25."))
        typed = [(c.id, c.source) for c in cells if not c.id.startswith("generated-")]
    said = book.run()
    assert [
        (c.id, c.source) for c in read_stored(book.path()).cells if c.id in dict(typed)
    ] == typed
    assert "'Inside' inside: split the cell" in said
    assert "mentions Theorem 1.7, which the book does not have" in said
    assert "4.25 in cell" in said


def test_nothing_is_written_while_something_typed_would_be_undone(book):
    with book.editing() as cells:
        cell(cells, "generated-bottom").source += "\n\nMy closing words."
        cell(cells, "generated-install").source += "\nmine = 1"
        cells.append(new_markdown_cell("[Theorem 1.1](#cell-id=code)", id="own"))
        cells.append(new_code_cell("%time 1", id="magic"))
    nbformat.write(new_notebook(cells=[new_code_cell()]), book.path("Untitled"))
    before = book.files()
    said = book.run(fails=True)
    assert book.files() == before
    assert said.count("has been typed in") == 2
    assert "links Theorem 1.1 to another cell" in said
    assert "is not plain Python" in said
    assert "Untitled.ipynb is not in _toc.yml" in said
    assert "en/Untitled: begin with a Markdown cell" in said


def test_japanese_is_derived_and_its_work_is_listed(book):
    (book.root / "_toc.yml").write_text(TOC.replace("[en]", "[en, ja]"))
    (book.root / "linbook/figures/probe.py").write_text('VALUE = 1\nlambda: tr("a new label")')
    said = book.run()
    assert "ja/1-1-one: cell title ('# 1.1 One') is not translated" in said
    assert "translate '1 First' under captions" in said
    assert "add 'a new label' to linbook/locale/ja/probe.json" in said
    assert "目次" in book.path("index", "ja").read_text("utf-8")


def test_a_failing_cell_is_named_and_the_file_is_as_it_was(book):
    with book.editing() as cells:
        cell(cells, "code").source = "1 / 0"
    before = book.files()
    assert "cell code ('1 / 0') failed. ZeroDivisionError" in book.run(fails=True)
    assert book.files() == before


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("linbook/figures/probe.py", "VALUE = (1", "figures/probe.py, line 1: '(' was never"),
        ("linbook/figures/probe.py", "tr(f'{1}')", "figures/probe.py, line 1: tr takes one"),
        ("_toc.yml", TOC.replace("    chapters", "   chapters"), "_toc.yml cannot be read"),
        ("_toc.yml", TOC.replace("[file: ", "["), "book/en/1-1-one needs `- file:"),
        ("_toc.yml", TOC.replace("[file", "[file: book/en/1-1-one, file"), "more than once"),
        ("_toc.yml", TOC.replace("meta:\n  ", ""), "editions belongs under meta"),
    ],
    ids=["bracket", "label", "indent", "entry", "twice", "setting"],
)
def test_a_slip_in_a_figure_or_in_the_contents_is_named(book, file, text, said):
    (book.root / file).write_text(text)
    before = book.files()
    assert said in book.run(fails=True)
    assert book.files() == before


def test_a_notebook_that_is_saved_while_it_runs_is_not_overwritten(tmp_path):
    path = tmp_path / "page.ipynb"
    nbformat.write(
        new_notebook(cells=[new_code_cell("open('page.ipynb', 'w').write('new')")]), path
    )
    with pytest.raises(RecordingError, match="saved while it ran"):
        record(path)
    assert path.read_text() == "new"


def test_recording_keeps_the_authors_metadata(tmp_path):
    path = tmp_path / "page.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1")], metadata={"topic": "mine"}), path)
    record(path)
    assert read(path).metadata.topic == "mine"
