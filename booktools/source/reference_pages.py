"""The directives by which the site makes the API reference and the bibliography."""

import inspect
import pkgutil

import yaml

from booktools.source.notebooks import BOOK

API = BOOK / "api.yml"


def _directive(name: str) -> str:
    thing = pkgutil.resolve_name(name)
    if not inspect.isclass(thing):
        return f".. autofunction:: {name}"
    return f".. auto{'exception' if issubclass(thing, Exception) else 'class'}:: {name}()"


def _api_directives() -> str:
    lines = []
    for heading, names in yaml.safe_load(API.read_text(encoding="utf-8")).items():
        directives = [_directive(f"linbook.{name}") for name in names]
        lines += [f"## {heading}", "```{eval-rst}", *directives, "```"]
    return "\n".join(lines)


# What follows the author's cells, by page.
DIRECTIVES = {"api": _api_directives, "references": lambda: "```{bibliography}\n:all:\n```"}
