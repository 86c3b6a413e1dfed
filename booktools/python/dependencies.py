"""Work out which cells above must run before a cell, from the names that each reads and writes.

A cell then gives what it would give in a notebook run from the top, wherever the reader starts
and in whatever order they go on.
"""

import ast
import dis
from collections.abc import Iterator, Mapping, Sequence
from types import CodeType
from typing import NamedTuple

_MUTATORS = {
    "add",
    "append",
    "clear",
    "extend",
    "fill",
    "insert",
    "pop",
    "remove",
    "sort",
    "update",
}


class Cell(NamedTuple):
    """A code cell as the reader has it, and as the book has it."""

    id: str
    source: str
    original: str


class Step(NamedTuple):
    """A cell's place in the page's flow of names."""

    needs: dict[str, int]  # for each name that it reads, the last cell above to write it
    writes: set[str]
    stamp: int  # changes with its code, and with that of all it needs


def trace(cells: Sequence[Cell]) -> list[Step]:
    """The step of each cell."""
    steps: list[Step] = []
    writer: dict[str, int] = {}
    functions: dict[str, set[str]] = {}  # a function reads its globals when it is called
    generators: set[str] = set()  # drawing from one changes it
    for index, cell in enumerate(cells):
        tree, code = _compile(cell)
        reads, writes = _reads_and_writes(code)
        while more := set().union(*(functions.get(name, ()) for name in reads)) - reads:
            reads |= more
        functions = {name: used for name, used in functions.items() if name not in writes}
        functions |= {inner.co_name: _globals(inner) for inner in _inner(code)}
        generators |= set(_generators(tree))
        writes |= reads & (generators | set(_mutated(tree)))
        needs = {name: writer[name] for name in sorted(reads) if name in writer}
        stamp = hash((cell.id, cell.source, *(steps[k].stamp for k in needs.values())))
        steps.append(Step(needs, writes, stamp))
        writer |= dict.fromkeys(writes, index)
    return steps


def plan(steps: Sequence[Step], stamps: Mapping[str, int]) -> list[int]:
    """The cells to run for the last one, given the stamp of the cell that last wrote each name."""
    chosen = {len(steps) - 1}
    while True:
        now, lacking = dict(stamps), set()
        for index in sorted(chosen):
            needs, writes, stamp = steps[index]
            lacking |= {k for name, k in needs.items() if now.get(name) != steps[k].stamp}
            now |= dict.fromkeys(writes, stamp)
        if lacking <= chosen:
            return sorted(chosen)
        chosen |= lacking


def _compile(cell: Cell) -> tuple[ast.Module, CodeType]:
    """A cell that does not compile is still needed where the book's version would be."""
    try:
        return ast.parse(cell.source), compile(cell.source, "cell", "exec")
    except (SyntaxError, ValueError):
        return ast.parse(cell.original), compile(cell.original, "cell", "exec")


def _reads_and_writes(code: CodeType) -> tuple[set[str], set[str]]:
    """The names that are read before they are written, and those that are written."""
    reads, writes = set(), set()
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("STORE_NAME", "DELETE_NAME"):
            writes.add(instruction.argval)
        elif instruction.opname == "LOAD_NAME" and instruction.argval not in writes:
            reads.add(instruction.argval)
    return reads.union(*(_globals(inner) - writes for inner in _inner(code))), writes


def _inner(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _globals(code: CodeType) -> set[str]:
    loads = (i for i in dis.get_instructions(code) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    return {instruction.argval for instruction in loads}.union(*map(_globals, _inner(code)))


def _generators(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            pairs = [(node.targets[0], node.value)]
            if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = list(zip(node.targets[0].elts, node.value.elts, strict=False))
            for pair in pairs:
                match pair:
                    case ast.Name(name), ast.Call(ast.Attribute(_, "default_rng")):
                        yield name


def _mutated(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                yield name
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _MUTATORS:
                if name != "np":
                    yield name
