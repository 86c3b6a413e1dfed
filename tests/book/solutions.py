"""The solutions that the book prints, and small slips in them."""

import ast
import re
from copy import copy

import numpy as np

import linbook as lb
from booktools.source.markup import block_of
from booktools.source.notebooks import cells, notebook_paths, read

SECTIONS = [path for path in notebook_paths() if path.name[0].isdigit()]

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
CONFUSED = [
    ("std", "var"),
    ("sum", "mean", "median"),
    ("max", "min"),
    ("maximum", "minimum"),
    ("argmax", "argmin"),
    ("log", "log1p", "log2"),
    ("sqrt", "square"),
    ("abs", "sign", "square"),
    ("sort", "argsort", "unique"),
    ("array", "asarray"),
    ("eye", "ones"),
    ("soft_threshold", "hard_threshold"),
    ("sigmoid", "softmax"),
    ("left", "right"),
]


def exercise_cells(path):
    markdown = cells(read(path), "markdown")
    return [c for c in markdown if (block := block_of(c.source)) and block.kind == "exercise"]


def is_analysis(cell):
    return bool(re.match(r"\*\*Exercise [\d.]+ \(analyse", cell.source))


def printed_solutions(path):
    """The source of each function that the folded solutions define, by name."""
    text = "\n".join(cell.source for cell in exercise_cells(path) if not is_analysis(cell))
    return {m[2]: m[1] for m in re.finditer(r"```python\n(def (\w+).*?)```", text, re.DOTALL)}


SOLUTIONS = {name: code for path in SECTIONS for name, code in printed_solutions(path).items()}


def define(source):
    """Run the source as a notebook would, and return the last thing that it defines."""
    names = {"__name__": "__main__", "np": np, "lb": lb}
    exec(compile(source, "<cell>", "exec"), names)
    return list(names.values())[-1]


def mutants(source):
    """Every version of a function with one slip, under the line that has it."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).splitlines()
    variables = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)} | {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    return {
        changed[0].strip(): text
        for text in map(ast.unparse, _with_one_slip(tree, variables))
        if (changed := [line for line in text.splitlines() if line not in lines])
    }


def _with_one_slip(node, variables):
    if isinstance(node, list):
        for k, child in enumerate(node):
            yield from ([*node[:k], s, *node[k + 1 :]] for s in _with_one_slip(child, variables))
    elif isinstance(node, ast.AST) and not isinstance(getattr(node, "ctx", None), ast.Store):
        yield from _slips(node, variables)
        for field, child in ast.iter_fields(node):
            yield from (_but(node, **{field: s}) for s in _with_one_slip(child, variables))


def _slips(node, variables):
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right)
            yield from (_but(node, op=other()) for other in OPERATORS[type(op)])
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield _but(node, left=right, right=left)
        case ast.Compare():
            yield from (_but(node, ops=[other()]) for other in COMPARISONS)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Call(function, arguments, keywords):
            yield from arguments[:1]
            if isinstance(function, ast.Attribute) and not arguments:
                yield function.value
            yield from (_but(node, keywords=[k for k in keywords if k is not o]) for o in keywords)
        case ast.Attribute(value, "T") | ast.Subscript(value):
            yield value
        case ast.Attribute(_, name):
            yield from (_but(node, attr=other) for other in _confused_with(name))
        case ast.Name(name) if name in variables:
            yield from map(ast.Name, sorted(variables))
        case ast.Constant(bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(int(n)):
            yield from map(ast.Constant, (n - 1, n + 1))
        case ast.Constant(float(x)):
            yield from map(ast.Constant, (0, x / 10, x * 10))
        case ast.Constant(str(word)):
            yield from map(ast.Constant, _confused_with(word))


def _confused_with(name):
    return [other for group in CONFUSED if name in group for other in group]


def _but(node, **fields):
    changed = copy(node)
    vars(changed).update(fields)
    return changed
