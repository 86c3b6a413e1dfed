"""Read a formula with patsy, and refuse what it would misunderstand in silence."""

import ast
import re
from collections.abc import Collection, Iterator
from keyword import iskeyword
from typing import Any, NamedTuple
from unicodedata import normalize

import patsy
from patsy.parse_formula import parse_formula

from linbook.language import tr

_QUOTED = r"""'[^']*'|"[^"]*\""""

# A name needs no backticks unless it has an operator outside brackets: "Wind (km/h)" has none.
_BARE = re.compile(r"""[^\W\d](?:\([^()'"]*\)|[^-+*/:~=,'"])*+""")


class Formula(NamedTuple):
    """The code of the left side, and each term on the right as the code of its variables."""

    left: str
    terms: list[tuple[str, ...]]
    has_intercept: bool
    mentioned: list[str]


def parse(formula: str, names: Collection[str]) -> Formula:
    """Expand a formula for a table with these columns."""
    text = to_python(formula, names)
    try:
        left, tilde, right = text.partition("~")
        if not (tilde and left.strip()):
            fault = tr("A formula has the target on its left, then ~, as in 'y ~ x': {formula!r}.")
            raise ValueError(fault.format(formula=formula))
        others = " + ".join(f"Q({name!r})" for name in names if name not in columns_in(left))
        right = re.sub(
            rf"({_QUOTED})|(?<![\w.)])\.(?![\w.])", lambda m: m[1] or f"({others})", right
        )
        tree = parse_formula(f"{left}~{_plain(right)}")
        if tree.args[0].args:
            fault = tr("To calculate on the left side, write I({left}).")
            raise ValueError(fault.format(left=left.strip()))
        model = patsy.ModelDesc.from_formula(tree)
    except patsy.PatsyError as cause:
        fault = tr("The formula cannot be read. Join terms with +, and close brackets: {cause}")
        raise ValueError(fault.format(cause=cause)) from None
    leaves = [leaf.token.extra for leaf in _nodes(tree.args[1]) if leaf.type == "PYTHON_EXPR"]
    for node in _nodes(tree.args[1]):
        code = node.origin.relevant_code()
        is_power = node.type == "**" and not node.args[0].args
        last = node.args[-1].token.extra if node.type == "-" else None
        is_idle = leaves.count(last) == 1 and set(columns_in(str(last))) <= set(names)
        if is_power or is_idle:
            fault = tr(
                "In a formula {sign} acts on terms, and does nothing in {code}. "
                "To calculate, put it inside I(), as in I(x**2) or I(a - b)."
            )
            raise ValueError(fault.format(sign=node.type, code=code))
    terms = [tuple(factor.code for factor in term.factors) for term in model.rhs_termlist]
    if (target := tree.args[0].token.extra) in {code for term in terms for code in term}:
        raise ValueError(tr("{name} stands on both sides of the formula.").format(name=target))
    return Formula(target, [*filter(None, terms)], () in terms, leaves)


def to_python(text: str, names: Collection[str]) -> str:
    """Put Q("…") round a name in backticks, or one that Python would not take for a name."""
    odd = [n for n in names if _BARE.fullmatch(n) and not _is_plain(n)]
    bare = "|".join(map(re.escape, sorted(odd, key=len, reverse=True))) or "(?!)"

    def rewrite(part: re.Match[str]) -> str:
        quoted, ticked, name = part.groups()
        if part[0] == "^":
            fault = tr("^ is not a power in Python. Write **, as in I(x**2), or poly(x, 2).")
            raise ValueError(fault)
        return quoted or f"Q({ticked or name!r})"

    # Levels in quotes stay as they are; all else may be typed with a Japanese keyboard.
    pieces = re.split(f"({_QUOTED})", text)
    text = "".join(
        p if k % 2 and not pieces[k - 1].endswith("Q(") else narrow(p) for k, p in enumerate(pieces)
    )
    return _plain(re.sub(rf"({_QUOTED})|`([^`]*)`|(?<![\w.])({bare})(?![\w.(])|\^", rewrite, text))


def shown(code: str) -> str:
    """Code without the Q("…") that odd names need."""
    return re.sub(r"""\bQ\((['"])(.*?)\1\)""", r"\2", code)


def narrow(text: str) -> str:
    """Full-width signs and letters as the plain ones, which is how `tables` spells a name."""
    return re.sub(
        "[\u3000\uff00-\uffef]+", lambda run: normalize("NFKC", run[0]), text.replace("〜", "~")
    )


def columns_in(code: str) -> list[str]:
    """The names that Python code looks up: all but functions, attributes and keywords."""
    try:
        nodes = list(ast.walk(ast.parse(code.strip(), mode="eval").body))
    except SyntaxError:
        nodes = []
    if not nodes or isinstance(nodes[0], ast.Tuple):
        fault = tr("{code!r} cannot be read. Join terms with +. Put an odd name in `backticks`.")
        raise ValueError(fault.format(code=shown(code.strip())))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    quoted = [call.args[0] for call in calls if getattr(call.func, "id", "") == "Q" and call.args]
    functions = [call.func for call in calls]
    names = [node.id for node in nodes if isinstance(node, ast.Name) and node not in functions]
    return names + [str(node.value) for node in quoted if isinstance(node, ast.Constant)]


def _is_plain(name: str) -> bool:
    """Whether Python takes it, unchanged, as the name of a variable."""
    return name.isidentifier() and not iskeyword(name) and normalize("NFKC", name) == name


def _plain(text: str) -> str:
    """Spell each column one way, so that Q("x") and x are the same term."""
    return re.sub(r"""\bQ\(['"](\w+)['"]\)""", lambda m: m[1] if _is_plain(m[1]) else m[0], text)


def _nodes(node: Any) -> Iterator[Any]:
    yield node
    for child in node.args:
        yield from _nodes(child)
