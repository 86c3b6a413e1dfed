"""Find decimals in the prose that the code and outputs beside them do not bear out.

nbval confirms outputs and never reads the prose; this check ties the one to the other.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import groupby

import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from booktools.source.markup import MENTION, SECTION_TITLE, block_of, fenced
from booktools.source.notebooks import BOOK, cells, output_text, read

SOURCES = BOOK / "numbers.yml"

# What looks like a decimal number and is not a result.
_EXEMPT = re.compile(
    "|".join(
        [
            r"(?s:```.*?```)",  # solutions, which the tests run
            r"\]\([^)]*\)",  # link targets
            SECTION_TITLE.pattern,
            MENTION.pattern,
            r"(?:CC BY|CC0|Python) \d\.\d+",  # versions
        ]
    )
)
_IN_PROSE = re.compile(
    r"(?P<minus>(?:(?<=[$(\[=,&（、])|(?<=[=,&] )|(?<=[a-z]{2} )|(?<=\| ))[-−])?"
    r"(?<![\d.])(?P<digits>\d+\.\d+)"
    r"(?:\s*\\times\s*10\^\{?(?P<power>-?\d+)|e(?P<exponent>[-+]?\d+))?"
    r"(?P<percent>\$? ?\\?[%％])?"
)
_IN_OUTPUT = re.compile(r"[-−]?\d+(?:\.\d*|(?=e[-+−]?\d))(?:e[-+−]?\d+)?")  # no whole numbers
_FEW_DIGITS = re.compile(r"\d+\.\d|[0.]*\d\.?\d?")  # such a number is often met by chance


def _literals(code: str) -> Iterator[Decimal]:
    for node in ast.walk(ast.parse(code)):
        negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
        inner = node.operand if isinstance(node, ast.UnaryOp) else node
        if isinstance(inner, ast.Constant) and isinstance(inner.value, float):
            yield Decimal(repr(inner.value)) * (-1 if negated else 1)


class Evidence:
    """The numbers that some code cells set and show."""

    def __init__(self, code: list[NotebookNode]) -> None:
        self.set = {number for cell in code for number in _literals(cell.source)}
        outputs = MENTION.sub("", "\n".join(map(output_text, code)))
        self.shown = {Decimal(text.replace("−", "-")) for text in _IN_OUTPUT.findall(outputs)}

    def bears_out(self, claim: re.Match[str]) -> bool:
        stated = Decimal(claim["digits"]).scaleb(int(claim["power"] or claim["exponent"] or 0))
        if re.fullmatch(r"[-−]?0\.\d", claim[0]):  # almost any output rounds to one of these
            value = -stated if claim["minus"] else stated
            return value != 0 and value in self.set | self.shown
        readings = [stated, stated.scaleb(-2)] if claim["percent"] else [stated]
        # Without a minus sign the prose may give a size, as in "falls by 1.3".
        signs = [-1] if claim["minus"] else [1, -1]
        for reading in readings:
            half_unit = Decimal(5).scaleb(int(reading.as_tuple().exponent) - 1)
            for value in (sign * reading for sign in signs):
                if value in self.set or any(abs(n - value) <= half_unit for n in self.shown):
                    return True
        return False


Listed = Mapping[str, Mapping[str, Evidence | None]]  # by cell and number; None if it is given


def claims(text: str) -> list[re.Match[str]]:
    """The decimals in a Markdown text, each at its place."""
    return list(_IN_PROSE.finditer(_EXEMPT.sub(lambda found: " " * len(found[0]), text)))


def listed_sources(page: str) -> Listed:
    """What numbers.yml says of a page, with each source looked up."""

    def look_up(source: str) -> Evidence | None:
        if source == "given":
            return None
        name, _, cell_id = source.rpartition("/")
        code = cells(read(BOOK / "en" / f"{name or page}.ipynb"), "code")
        return Evidence([cell for cell in code if cell.id == cell_id])

    listed = yaml.load(SOURCES.read_text(encoding="utf-8"), yaml.BaseLoader).get(page, {})
    return {
        cell_id: {number: look_up(source) for number, source in sources.items()}
        for cell_id, sources in listed.items()
    }


def judges(
    notebook: NotebookNode, listed: Listed
) -> Iterator[tuple[NotebookNode, Callable[[re.Match[str]], bool]]]:
    """Each Markdown cell, and the function that tells whether a number in it is borne out."""
    runs = [list(run) for _, run in groupby(notebook.cells, lambda cell: cell.cell_type == "code")]
    anywhere = Evidence(cells(notebook, "code"))
    for above, passage, below in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        if passage[0].cell_type == "code":
            continue
        sources = {n: s for cell in passage for n, s in listed.get(cell.id, {}).items()}
        for cell in passage:
            block = block_of(cell.source)
            # The code above an exercise belongs to another.
            beside = below if block and block.kind == "exercise" else above + below
            near = Evidence(beside + _model_report(cell.source))
            yield cell, partial(_is_borne_out, sources, near, anywhere)


def _model_report(text: str) -> list[NotebookNode]:
    """Fenced code with its fenced output, as a cell. A test holds the one to the other."""
    outputs = [new_output("stream", text=printed) for printed in fenced(text, "text")]
    return [new_code_cell("".join(fenced(text, "python")), outputs=outputs)] if outputs else []


def _is_borne_out(
    sources: Mapping[str, Evidence | None], near: Evidence, anywhere: Evidence, claim: re.Match[str]
) -> bool:
    if claim[0] in sources:
        source = sources[claim[0]]
        return source is None or source.bears_out(claim)
    is_long = not _FEW_DIGITS.fullmatch(claim["digits"])
    return near.bears_out(claim) or (is_long and anywhere.bears_out(claim))


def unsupported_numbers(notebook: NotebookNode, page: str = "") -> list[str]:
    """Each decimal that is not borne out. `page` is the notebook's name in numbers.yml."""
    return [
        f"{claim[0]} in cell {cell.id}: print it beside that cell, or list it in {SOURCES.name}"
        for cell, is_borne_out in judges(notebook, listed_sources(page))
        for claim in claims(cell.source)
        if not is_borne_out(claim)
    ]
