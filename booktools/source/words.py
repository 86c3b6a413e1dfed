"""The interface's words in either edition. `locale/ja.json` serves the scripts of `web/` too."""

import json
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).parents[1] / "locale"


@cache
def catalogue(edition: str) -> dict[str, str]:
    """Each English text with its translation; nothing for English."""
    return {} if edition == "en" else json.loads((LOCALE / f"{edition}.json").read_bytes())


def say(edition: str, english: str, *values: object) -> str:
    """The text in the edition's language, with each {} filled in turn.

    Pass a literal: the tests find the texts in the source.
    """
    return catalogue(edition).get(english, english).format(*values)
