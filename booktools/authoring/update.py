"""The steps of `make update`: sync, record, link, and say what is left for a person."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat.v4 import new_notebook

from booktools.authoring.navigation import Edition
from booktools.authoring.obstacles import obstacles
from booktools.authoring.record import RecordingError, is_stale, record
from booktools.authoring.sync import carry_over
from booktools.checks.labels import untranslated_labels
from booktools.checks.prose_numbers import unsupported_numbers
from booktools.checks.structure import (
    figure_faults,
    markup_faults,
    name_faults,
    numbering_faults,
    section_faults,
)
from booktools.checks.translation import drift
from booktools.source.editions import EDITIONS, contents
from booktools.source.glossary import terms
from booktools.source.markup import block_of
from booktools.source.notebooks import BOOK, cells, label, notebook_paths, read, read_stored


def _stop_for_obstacles() -> None:
    if found := [obstacle for edition in EDITIONS for obstacle in obstacles(edition)]:
        raise SystemExit("\n- ".join(["Mend this first:", *found]))


def _sync() -> None:
    (BOOK / "ja").mkdir(exist_ok=True)
    for source in notebook_paths("en"):
        path = BOOK / "ja" / source.name
        japanese = read(path) if path.exists() else new_notebook()
        if (merged := carry_over(read(source), japanese)) != japanese:
            nbformat.write(merged, path)


def _link(edition: Edition) -> None:
    for page in edition.pages:
        path = BOOK / edition.name / f"{page}.ipynb"
        if (linked := edition.linked(page)) != read_stored(path):
            nbformat.write(linked, path)
            print(f"Wrote {label(path)}")


def renew() -> None:
    """Sync and link every page, which runs no notebook."""
    _stop_for_obstacles()
    if "ja" in EDITIONS:
        _sync()
    for name in EDITIONS:
        _link(Edition(name))


def _left_to_do(edition: Edition) -> Iterator[str]:
    name, blocks = edition.name, []
    for page, notebook in edition.pages.items():
        blocks += [b for cell in cells(notebook, "markdown") if (b := block_of(cell.source))]
        faults = list(markup_faults(notebook, edition.addresses))
        faults += unsupported_numbers(notebook, page)
        faults += name_faults(page, notebook)
        if name == "en":
            faults += section_faults(page, notebook)
        else:
            faults += drift(read(BOOK / "en" / f"{page}.ipynb"), notebook)
        yield from (f"{name}/{page}: {fault}" for fault in faults)
    yield from (f"{name}: {fault}" for fault in numbering_faults(blocks))
    if name == "en":  # a translation is held to its headings and mentions
        yield from (f"{name}/{fault}" for fault in figure_faults(edition.pages))
    try:
        terms(name)
    except ValueError as fault:
        yield str(fault)
    if name != "en":
        yield from untranslated_labels(name)
        for english, own in zip(contents("en")["parts"], contents(name)["parts"], strict=True):
            if own["caption"] == english["caption"]:
                yield f"_toc.yml: translate {own['caption']!r} under captions"


def update(forced: list[Path]) -> None:
    """Bring every notebook up to date. The forced ones run even if they have not changed."""
    renew()
    failures: dict[str, str] = {}
    for path in notebook_paths():
        if (path in forced or is_stale(path)) and path.stem not in failures:
            print(f"Running {label(path)}", flush=True)
            try:
                record(path)
            except RecordingError as failure:
                failures[path.stem] = str(failure)
    if failures:
        raise SystemExit("\n- ".join(["Mend this first:", *failures.values()]))
    left = [task for name in EDITIONS for task in _left_to_do(Edition(name))]
    print("\n- ".join(["Left for you:", *left]) if left else "The notebooks are up to date.")
    if any("accept" in task for task in left):
        print("To accept: .venv/bin/python -m booktools accept PAGE CELL_ID ...")
    if not forced:
        print("After a change in linbook/ outside figures/, `make record` runs every notebook.")
