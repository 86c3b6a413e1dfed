"""The authoring commands behind the Makefile."""

import argparse
from pathlib import Path

import nbformat

from booktools.authoring.sync import accept
from booktools.authoring.update import renew, update
from booktools.site.build import build
from booktools.source.editions import BUILD, EDITIONS, built_pages
from booktools.source.notebooks import BOOK, notebook_paths, read, read_stored


def build_book() -> None:
    print("Building the book. The first build takes a few minutes.", flush=True)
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


def record(notebooks: list[Path]) -> None:
    paths, known = [path.resolve() for path in notebooks], notebook_paths()
    if unknown := [str(path) for path in paths if path not in known]:
        raise SystemExit(f"{unknown[0]} is not a notebook of the book, as book/en/index.ipynb is.")
    update(paths or known)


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

    command = commands.add_parser("update", help="sync, link and record whatever has changed")
    command.set_defaults(run=update, forced=[])

    command = commands.add_parser("record", help="update, and run notebooks that have not changed")
    command.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    command.set_defaults(run=record)

    commands.add_parser("link", help="sync and link, but run nothing").set_defaults(run=renew)

    command = commands.add_parser("accept", help="mark translated cells as up to date")
    command.add_argument("page", help="such as 2-2-ridge")
    command.add_argument("cells", nargs="+", help="cell ids, as update and the tests name them")
    command.set_defaults(run=accept_translation)

    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)


if __name__ == "__main__":
    main()
