"""What the Sphinx extension promises, tried on a three-page book beside a copy of the library."""

import os
import shutil
import subprocess
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.authoring.record import METADATA
from booktools.python.packing import NO_NODE
from booktools.site import build as site
from booktools.site.build import jupyter_book
from booktools.site.launch_buttons import add_buttons
from booktools.source.editions import EDITIONS, ROOT
from booktools.source.installing import REPOSITORY_VARIABLE

ADDRESS = "https://github.com/owner/repository"


class SmallBook:
    def __init__(self, root):
        self.root, self.log = root, root / "runs.log"
        for folder in ("linbook", "booktools"):
            shutil.copytree(ROOT / folder, root / folder)
        glossary = new_notebook(cells=[new_markdown_cell("# Glossary")], metadata=METADATA)
        for edition in EDITIONS:
            (root / "book" / edition).mkdir(parents=True)
            nbformat.write(glossary, root / "book" / edition / "glossary.ipynb")
        for file in ("_config.yml", "requirements.txt", "package-lock.json", "book/references.bib"):
            shutil.copy(ROOT / file, root / file)
        toc = "format: jb-book\nroot: book/en/one\nparts:\n- chapters:\n  - file: book/en/two\n"
        (root / "_toc.yml").write_text(f"{toc}  - file: book/en/glossary\n")
        (root / "linbook/probe.py").write_text("VALUE = 'the first value'")
        # A build this small is mostly imports, which go quicker so.
        (root / "sitecustomize.py").write_text("import booktools, gc; gc.disable()")
        self.write("one")
        self.write("two")

    def write(self, name, extra=""):
        code = f"from linbook.probe import VALUE\nopen({str(self.log)!r}, 'a').write('{name} ')"
        cells = [new_markdown_cell(f"# {name}"), new_code_cell(f"{code}\nprint(VALUE)\n{extra}")]
        page = new_notebook(cells=cells, metadata=METADATA)
        nbformat.write(page, self.root / f"book/en/{name}.ipynb")

    def build(self, address=""):
        """Build, and return the notebooks that ran."""
        self.log.write_text("")
        environment = os.environ | {"PYTHONPATH": str(self.root), REPOSITORY_VARIABLE: address}
        subprocess.run(jupyter_book(self.root), env=environment, check=True, capture_output=True)
        return sorted(self.log.read_text().split())

    def page(self):
        return (self.root / "_build/html/book/en/one.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    small = SmallBook(tmp_path_factory.mktemp("book"))
    assert small.build() == ["one", "two"]
    return small


def test_only_an_edited_notebook_runs_again(book):
    book.write("two", "edited = True")
    assert book.build() == ["two"]


def test_a_change_in_linbook_is_never_served_stale(book):
    assert "the first value" in book.page()
    (book.root / "linbook/probe.py").write_text("VALUE = 'another value'")
    assert book.build() == ["one", "two"]
    assert "another value" in book.page()


def test_launch_buttons_follow_the_one_setting(book):
    download = book.root / "_build/html/_sources/book/en/one.ipynb"
    assert "mybinder.org" not in book.page()
    assert "colab.research" not in book.page()
    assert "copy of the book's repository" in download.read_text(encoding="utf-8")
    book.build(ADDRESS)
    launch = "https://mybinder.org/v2/gh/owner/repository/main?urlpath=lab/tree/book/en/one.ipynb"
    assert launch in book.page()
    colab = "https://colab.research.google.com/github/owner/repository/blob/main/book/en/one.ipynb"
    assert colab in book.page()
    assert f"git+{ADDRESS}" in download.read_text(encoding="utf-8")


def test_only_github_gets_a_colab_button(monkeypatch):
    monkeypatch.setenv(REPOSITORY_VARIABLE, "https://gitlab.com/owner/repository")
    config = SimpleNamespace(html_theme_options={"launch_buttons": {}})
    add_buttons(None, config)
    assert list(config.html_theme_options["launch_buttons"]) == ["binderhub_url"]


def test_a_warning_fails_the_build_until_it_is_mended(book):
    book.write("two", "import warnings; warnings.warn('mend me')")
    for _ in range(2):
        with pytest.raises(subprocess.CalledProcessError):
            book.build(ADDRESS)


def test_without_node_nothing_is_packed_and_the_pages_know(monkeypatch, capsys, tmp_path):
    versions = []
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(site, "_build_edition", lambda _, runtime: versions.append(runtime))
    monkeypatch.setattr(site.shutil, "copytree", lambda *_, **__: None)
    site.build()
    assert versions == [""] * len(EDITIONS)
    assert capsys.readouterr().out == f"{NO_NODE}\n"
