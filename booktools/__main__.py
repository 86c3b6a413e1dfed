"""The authoring commands behind the Makefile."""

import argparse
from pathlib import Path

import nbformat
from nbformat.v4 import new_notebook

from booktools.authoring.navigation import link
from booktools.authoring.record import record
from booktools.authoring.sync import accept, carry_over, orphans
from booktools.checks.translation import drift
from booktools.site.build import build
from booktools.source.editions import BUILD, EDITIONS, built_pages
from booktools.source.notebooks import BOOK, label, notebook_paths, read, read_stored


def build_book() -> None:
    print("Building both editions. The first build takes a few minutes.", flush=True)
    print(f"The book is at {build()}")


def print_books() -> None:
    from playwright.sync_api import sync_playwright  # a reader's environment has neither

    from booktools.site.chromium import launch
    from booktools.site.pdf import write_pdf

    build_book()
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for edition in EDITIONS:
            target = BUILD / f"linbook-{edition}.pdf"
            write_pdf(page, built_pages(edition), target)
            print(f"Wrote {target}")


def record_outputs(notebooks: list[Path]) -> None:
    for path in notebooks or notebook_paths():
        record(path)
        link([path])
        print(f"Recorded {label(path)}")


def sync(pages: list[str], discard: bool) -> None:
    for source in [BOOK / "en" / f"{Path(p).stem}.ipynb" for p in pages] or notebook_paths("en"):
        path = BOOK / "ja" / source.name
        english, japanese = read(source), read(path) if path.exists() else new_notebook()
        if (lost := orphans(english, japanese)) and not discard:
            ids = ", ".join(cell.id for cell in lost)
            raise SystemExit(
                f"{label(path)}: cells {ids} have no English twin. Move what you want of their "
                "text, then run `python -m booktools sync --discard`."
            )
        merged = carry_over(english, japanese)
        nbformat.write(merged, path)
        record_outputs([path])
        link([source])
        for fault in drift(english, read(path)):
            print(f"{label(path)}: {fault}")


def accept_translation(page: str, cells: list[str]) -> None:
    path = BOOK / "ja" / f"{Path(page).stem}.ipynb"
    japanese = read_stored(path)
    accept(read(BOOK / "en" / path.name), japanese, cells)
    nbformat.write(japanese, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m booktools")
    commands = parser.add_subparsers(required=True, metavar="command")
    commands.add_parser("build", help="build the HTML book").set_defaults(run=build_book)
    commands.add_parser("pdf", help="print one PDF an edition").set_defaults(run=print_books)

    command = commands.add_parser("record", help="run notebooks and store their outputs")
    command.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    command.set_defaults(run=record_outputs)

    command = commands.add_parser("link", help="renew the notebooks' links and contents")
    command.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    command.set_defaults(run=link)

    command = commands.add_parser("sync", help="carry the English code over to book/ja")
    command.add_argument("pages", nargs="*", help="such as 2-2-ridge; default: all")
    command.add_argument("--discard", action="store_true", help="drop orphaned translations")
    command.set_defaults(run=sync)

    command = commands.add_parser("accept", help="mark translated cells as up to date")
    command.add_argument("page", help="such as 2-2-ridge")
    command.add_argument("cells", nargs="+", help="cell ids, as sync and the tests name them")
    command.set_defaults(run=accept_translation)

    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)


if __name__ == "__main__":
    main()
