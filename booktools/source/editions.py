"""The editions: their table of contents, and where their pages land on the site."""

from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "_build"
SITE = BUILD / "html"
_TOC = (ROOT / "_toc.yml").read_text(encoding="utf-8")


def _settings() -> dict[str, Any]:
    """What _toc.yml has under `meta`. Every command begins here, so its slips are named here."""
    try:
        toc = yaml.safe_load(_TOC)
    except yaml.YAMLError as error:
        raise SystemExit(f"_toc.yml cannot be read: {error}") from None
    if "editions" in toc:
        raise SystemExit("_toc.yml: editions belongs under meta")
    for part in toc["parts"]:
        for page in part.get("chapters") or [part]:
            if not (isinstance(page, dict) and "file" in page):
                raise SystemExit(f"_toc.yml: {page} needs `- file: book/en/NAME` under chapters")
    return dict(toc.get("meta", {}))


_META = _settings()
# Each edition is a Sphinx build of its own, so the Japanese one brings its whole tree.
_FOLDERS = {"en": SITE / "book/en", "ja": SITE / "ja/book/ja"}
if (_chosen := _META.get("editions", ["en"])) not in (["en"], ["en", "ja"]):
    raise SystemExit(f"_toc.yml: editions must be [en] or [en, ja], not {_chosen}")
EDITIONS = {edition: _FOLDERS[edition] for edition in _chosen}
NAMES = {"en": "English", "ja": "日本語"}

# Set while both editions are built into one site; only then do pages link to their twins.
TWINS_VARIABLE = "LINBOOK_TWINS"
# The version of the packed Python, if the site has one.
RUNTIME_VARIABLE = "LINBOOK_RUNTIME"
RUNTIME = SITE / "_static/python"


def contents(edition: str) -> dict[str, Any]:
    """_toc.yml with an edition's own files, and its captions where they are translated."""
    toc = yaml.safe_load(_TOC.replace("book/en/", f"book/{edition}/"))
    captions = _META.get("captions", {}).get(edition, {})
    for part in toc["parts"]:
        if part.get("caption") in captions:
            part["caption"] = captions[part["caption"]]
    return toc


def page_names(edition: str) -> list[str]:
    """The pages of an edition in reading order."""
    toc = contents(edition)
    files = [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]
    return [Path(file).stem for file in files]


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
