"""Run a page's cells in one namespace, and report what they print. This runs under Pyodide."""

import ast
import io
import json
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any

from booktools.python.dependencies import Cell, plan, trace
from linbook.exercises.checking import Verdict
from linbook.language import set_language

MAX_CHARACTERS, MAX_LINES = 20_000, 300  # of one cell's output
DRAWING = ("linbook.figures", "linbook.interactive", "linbook.playground")


class Undrawn(ModuleType):
    """Stands for all that draws, so that a cell with a figure can still define its names."""

    def __getattr__(self, name: str) -> "Undrawn":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: Any, **_options: Any) -> "Undrawn":
        return self


class Output(io.TextIOBase):
    """Passes text on at once, since the cell may never end, and falls silent at the limit."""

    def __init__(self, report: Callable[..., None]) -> None:
        self._report, self._characters, self._lines = report, MAX_CHARACTERS, MAX_LINES

    def write(self, text: str) -> int:
        if self._characters >= 0:
            kept = "".join(text[: self._characters].splitlines(keepends=True)[: self._lines])
            self._characters -= len(kept)
            self._lines -= kept.count("\n")
            if kept:
                self._report("text", text=kept)
            if kept != text:
                self._characters = -1
                self._report("cut")
        return len(text)


class Kernel:
    """`send` gets each event as JSON: start, text, cut, needs-notebook, error and done."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._names: dict[str, Any] = {"__name__": "__main__"}
        self._stamps: dict[str, int] = {}

    def run(self, request: str) -> None:
        """Run the last of these cells, after those above that it needs. Stop at an error."""
        cells = [Cell(**cell) for cell in json.loads(request)]
        with warnings.catch_warnings(action="ignore"):  # they show when the cell runs
            steps = trace(cells)
        # A notebook run from the top would not have these: renamed since, or defined below.
        for name in set(self._stamps).difference(*(step.writes for step in steps[:-1])):
            self._names.pop(name, None)
            del self._stamps[name]
        for index in plan(steps, self._stamps):
            succeeded, step = self._run_cell(cells[index]), steps[index]
            self._stamps |= dict.fromkeys(step.writes, step.stamp if succeeded else 0)
            if not succeeded:
                return

    def _run_cell(self, cell: Cell) -> bool:
        def report(kind: str, **details: Any) -> None:
            self._send(json.dumps({"kind": kind, "id": cell.id, **details}))

        file, output = f"cell-{cell.id}", Output(report)
        linecache.cache[file] = (len(cell.source), None, cell.source.splitlines(True), file)
        report("start")
        try:
            with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
                warnings.simplefilter("default")
                value = self._evaluate(cell.source, file)
                if isinstance(value, Undrawn):
                    report("needs-notebook")
                elif value is not None:
                    print(repr(value))
        except BaseException as error:  # also sys.exit(), which must not end the kernel
            if isinstance(error, ModuleNotFoundError):
                report("needs-notebook")
            report("error", **_describe(error, file))
            return False
        report("done", passed=value.passed if isinstance(value, Verdict) else None)
        return True

    def _evaluate(self, source: str, file: str) -> Any:
        """The value of the last line, if that is an expression, as in a notebook."""
        tree = ast.parse(source, file)
        last = tree.body[-1] if tree.body else None
        if not isinstance(last, ast.Expr) or source.rstrip().endswith(";"):
            return exec(compile(tree, file, "exec"), self._names)
        exec(compile(ast.Module(tree.body[:-1], []), file, "exec"), self._names)
        return eval(compile(ast.Expression(last.value), file, "eval"), self._names)


def _describe(error: BaseException, file: str) -> dict[str, Any]:
    """The message, and the last line of this cell that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    message = traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(error.lineno)
    line = lines[-1] if lines else None
    code = linecache.getline(file, line or 0).strip()
    return {"text": message[:MAX_CHARACTERS], "line": line, "code": code}


def start(send: Callable[[str], None], language: str) -> Kernel:
    """The kernel of a page in this language, where there is no matplotlib and no keyboard."""
    sys.modules.update({name: Undrawn(name) for name in DRAWING})
    sys.stdin = io.StringIO()
    set_language(language)
    return Kernel(send)
