"""The two editions: their tables of contents, and where their pages land on the site."""

from pathlib import Path

import yaml

from booktools.source.notebooks import BOOK, ROOT

BUILD = ROOT / "_build"
SITE = BUILD / "html"
# Each edition is a Sphinx build of its own, so the Japanese one brings its whole tree.
EDITIONS = {"en": SITE / "book/en", "ja": SITE / "ja/book/ja"}
TOCS = {"en": ROOT / "_toc.yml", "ja": BOOK / "ja/_toc.yml"}
NAMES = {"en": "English", "ja": "日本語"}

# Set while both editions are built into one site; only then do pages link to their twins.
TWINS_VARIABLE = "LINBOOK_TWINS"
# The version of the packed Python, if the site has one.
RUNTIME_VARIABLE = "LINBOOK_RUNTIME"
RUNTIME = SITE / "_static/python"


def page_names(edition: str) -> list[str]:
    """The pages of an edition in reading order, as its table of contents gives them."""
    toc = yaml.safe_load(TOCS[edition].read_text(encoding="utf-8"))
    files = [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]
    return [file.removeprefix(f"book/{edition}/") for file in files]


def built_pages(edition: str) -> list[Path]:
    return [EDITIONS[edition] / f"{name}.html" for name in page_names(edition)]


def chapters() -> list[str]:
    """The numbers of the chapters in the contents, where Section 2.1 is a page named 2-1-…."""
    firsts = (name.partition("-")[0] for name in page_names("en"))
    return list(dict.fromkeys(first for first in firsts if first.isdigit()))


def is_out_of_date(gathered: Path, site: Path) -> bool:
    """Whether a file gathered from a build's pages is missing, or older than one of them."""
    newest = max(page.stat().st_mtime for page in site.glob("book/*/*.html"))
    return not gathered.exists() or gathered.stat().st_mtime <= newest
