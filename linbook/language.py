"""The language of figures, printed results and exercise feedback."""

import json
from importlib.resources import files

LANGUAGES = ("en", "ja")

_translations: dict[str, str] = {}


def catalogue(language: str) -> dict[str, str]:
    """Every English label with its translation, from `locale/<language>/*.json`."""
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    if language == "en":
        return {}
    entries: dict[str, str] = {}
    for part in files("linbook").joinpath("locale", language).iterdir():
        entries |= json.loads(part.read_text(encoding="utf-8"))
    return entries


def set_language(language: str) -> None:
    """From now on, write figures, printed results and exercise checks in "en" or "ja"."""
    global _translations
    _translations = catalogue(language)


def tr(english: str) -> str:
    """A label in the current language. Pass a literal: the tests find labels in the source."""
    return _translations.get(english, english)
