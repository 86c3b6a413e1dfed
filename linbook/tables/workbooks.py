"""The cells of one sheet of a workbook, each of its own type."""

import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from linbook.language import tr

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


def read_workbook(path: Path, sheet: str | int | None) -> tuple[list[list[Any]], list[str]]:
    """The rows of a sheet, by default the first visible one, and what the report says of it."""
    import python_calamine as calamine

    path.stat()  # a missing file raises Python's own error
    can_merge = path.suffix.lower() != ".ods"
    try:
        with calamine.load_workbook(path) as book:
            names, visible = book.sheet_names, calamine.SheetVisibleEnum.Visible
            others: list[str] = []
            if sheet is None:
                sheet, *others = (s.name for s in book.sheets_metadata if s.visible == visible)
            name = dict(enumerate(names)).get(sheet, sheet)  # type: ignore[arg-type]
            if not isinstance(name, str) or name not in names:
                fault = tr("{file} has no sheet {sheet!r}; there are {names}.")
                raise ValueError(fault.format(file=path.name, sheet=sheet, names=names))
            found = book.get_sheet_by_name(name, load_merged_cells=can_merge)
    except calamine.CalamineError as cause:
        fault = tr("{file} is not a readable workbook ({cause}).")
        raise ValueError(fault.format(file=path.name, cause=cause)) from None
    lines = found.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in found.merged_cell_ranges if can_merge else []:
        block = lines[top : bottom + 1]
        if sum(cell != "" for line in block for cell in line) > 1:  # else a title or a footnote
            for line in block:
                line[left : right + 1] = block[0][left : left + 1] * len(line[left : right + 1])
    notes = [tr("Read from the sheet {name!r}.").format(name=name)]
    if others:
        notes.append(tr("For another, give sheet= one of {names}.").format(names=others))
    if path.suffix.lower() in SUFFIXES[:2] and (hidden := _hidden_rows(path, names.index(name))):
        notes.append(tr("Hidden rows, read like the others: {n}.").format(n=hidden))
    return lines, notes


def _hidden_rows(path: Path, place: int) -> int:
    """calamine does not tell, so look in the sheet's own XML."""
    with ZipFile(path) as parts:
        entry = fromstring(parts.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet")[place]
        links = fromstring(parts.read("xl/_rels/workbook.xml.rels"))
        link = next(value for key, value in entry.items() if key.endswith("}id"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        xml = parts.read(target[1:] if target.startswith("/") else f"xl/{target}")
    return len(re.findall(rb'<(?:\w+:)?row [^>]*hidden="(?:1|true)"[^>]*(?<!/)>', xml))
