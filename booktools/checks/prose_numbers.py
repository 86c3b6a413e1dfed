"""Find decimal numbers in a notebook's prose that its code and outputs do not bear out.

nbval confirms outputs and never reads the prose; this check ties the one to the other.
"""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

from booktools.source.markup import MENTION, SECTION_TITLE
from booktools.source.notebooks import cells, output_text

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
_IN_OUTPUT = re.compile(r"[-−]?\d+(?:\.\d+)?(?:e[-+−]?\d+)?")


def _literals(code: str) -> Iterator[Decimal]:
    for node in ast.walk(ast.parse(code)):
        negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
        inner = node.operand if isinstance(node, ast.UnaryOp) else node
        if isinstance(inner, ast.Constant) and type(inner.value) in (int, float):
            yield Decimal(repr(inner.value)) * (-1 if negated else 1)


def _is_borne_out(claim: re.Match[str], set_: set[Decimal], shown: set[Decimal]) -> bool:
    stated = Decimal(claim["digits"]).scaleb(int(claim["power"] or claim["exponent"] or 0))
    readings = [stated, stated.scaleb(-2)] if claim["percent"] else [stated]
    # Without a minus sign the prose may give a size, as in "falls by 0.3".
    signs = [-1] if claim["minus"] else [1, -1]
    for reading in readings:
        half_unit = Decimal(5).scaleb(int(reading.as_tuple().exponent) - 1)
        for value in (sign * reading for sign in signs):
            if value in set_ or any(abs(number - value) <= half_unit for number in shown):
                return True
    return False


def unsupported_numbers(notebook: NotebookNode) -> list[str]:
    """Each decimal that the code does not set and no output shows at that rounding."""
    code = cells(notebook, "code")
    set_ = {number for cell in code for number in _literals(cell.source)}
    outputs = MENTION.sub("", "\n".join(map(output_text, code)))
    shown = {Decimal(text.replace("−", "-")) for text in _IN_OUTPUT.findall(outputs)}
    return [
        f"{claim[0]} in cell {cell.id}"
        for cell in cells(notebook, "markdown")
        for claim in _IN_PROSE.finditer(_EXEMPT.sub(" ", cell.source))
        if not _is_borne_out(claim, set_, shown)
    ]
