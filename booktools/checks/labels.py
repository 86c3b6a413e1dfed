"""The labels that the source passes to `tr`, for the check of their translations."""

import ast
from pathlib import Path

from booktools.source.editions import ROOT
from linbook.language import catalogue


def labels_in(file: Path) -> list[str]:
    """The argument of each call of `tr`, which must be a literal."""
    labels, name = [], file.relative_to(ROOT).as_posix()
    try:
        module = ast.parse(file.read_text(encoding="utf-8"))
    except SyntaxError as error:
        raise SystemExit(f"{name}, line {error.lineno}: {error.msg}") from None
    for node in ast.walk(module):
        match node:
            case ast.Call(ast.Name("tr"), [ast.Constant(str(label))]):
                labels.append(label)
            case ast.Call(ast.Name("tr")):
                raise SystemExit(
                    f"{name}, line {node.lineno}: tr takes one string literal, "
                    'as in tr("at n = {n}").format(n=4)'
                )
    return labels


def all_labels() -> dict[str, Path]:
    """Each label, with a file that uses it."""
    folders = ROOT / "linbook", ROOT / "booktools/python"
    files = sorted((file for each in folders for file in each.rglob("*.py")), reverse=True)
    return {label: file.relative_to(ROOT) for file in files for label in labels_in(file)}


def untranslated_labels(edition: str) -> list[str]:
    translated = catalogue(edition)
    return [
        f"{file.as_posix()}: add {label!r} to linbook/locale/{edition}/{file.stem}.json"
        for label, file in all_labels().items()
        if not translated.get(label)
    ]
