"""The entries of the API reference and of the bibliography: as directives, and as plain cells."""

import inspect
import pkgutil
import re
from collections.abc import Iterator
from typing import Any

import yaml
from nbformat import NotebookNode
from pybtex.database import parse_file
from pybtex.style.formatting.plain import Style

from booktools.source.notebooks import BOOK, generated_cell
from booktools.source.references import BIBLIOGRAPHY

API = BOOK / "api.yml"
_SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
_FIELD = re.compile(r"^(\S.*?)(?: : (.*))?$((?:\n +.*)*)", re.MULTILINE)
_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


def _api() -> Iterator[tuple[str, dict[str, Any]]]:
    """Each heading, with the objects under it by their full names."""
    for heading, names in yaml.safe_load(API.read_text(encoding="utf-8")).items():
        yield heading, {f"linbook.{n}": pkgutil.resolve_name(f"linbook.{n}") for n in names}


def _directive(name: str, thing: Any) -> str:
    if not inspect.isclass(thing):
        return f".. autofunction:: {name}"
    return f".. auto{'exception' if issubclass(thing, Exception) else 'class'}:: {name}()"


def _api_directives() -> str:
    lines = []
    for heading, things in _api():
        directives = [_directive(name, thing) for name, thing in things.items()]
        lines += [f"## {heading}", "```{eval-rst}", *directives, "```"]
    return "\n".join(lines)


def _signature(thing: Any) -> str:
    """A function's parameters without their types, which the docstring gives in words."""
    if not callable(thing):
        return ""
    parameters = inspect.signature(thing).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def _field(match: re.Match[str]) -> str:
    name, kind, meaning = match.groups("")
    words = [f"**{name}**", kind and f" ({kind})", meaning and f": {' '.join(meaning.split())}"]
    return f"- {''.join(words)}"


def _markdown(docstring: str) -> str:
    """A docstring in NumPy's style."""
    text = re.sub(r"\bw\*", r"w\\*", docstring)  # the star of w* begins no emphasis
    opening, *sections = _SECTION.split(_EXAMPLE.sub(r"```python\n\g<0>\n```", text))
    parts = [opening]
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        parts += [f"*{title}*", body if title == "Examples" else _FIELD.sub(_field, body)]
    return "\n\n".join(part.strip() for part in parts)


def _entry(name: str, thing: Any) -> str:
    parts = [f"### `{name}`", _markdown(inspect.getdoc(thing) or "")]
    if inspect.isclass(thing):
        for member, value in sorted(vars(thing).items()):
            is_shown = inspect.isroutine(value) or isinstance(value, property)
            if is_shown and not member.startswith("_") and (doc := inspect.getdoc(value)):
                parts.append(f"**`.{member}{_signature(value)}`** {_markdown(doc)}")
    else:
        parts.insert(1, f"```python\n{thing.__name__}{_signature(thing)}\n```")
    return "\n\n".join(parts)


def _api_cells() -> Iterator[NotebookNode]:
    for heading, things in _api():
        yield generated_cell(re.sub(r"\W", "-", heading.lower()), f"## {heading}")
        for name, thing in things.items():
            yield generated_cell(name.replace(".", "-"), _entry(name, thing))


def _bibliography_cells() -> Iterator[NotebookNode]:
    for entry in Style().format_bibliography(parse_file(BIBLIOGRAPHY)):
        yield generated_cell(f"cite-{entry.key}", " ".join(entry.text.render_as("html").split()))


# What follows the author's cells, by page.
DIRECTIVES = {"api": _api_directives, "references": lambda: "```{bibliography}\n:all:\n```"}
CELLS = {"api": _api_cells, "references": _bibliography_cells}
