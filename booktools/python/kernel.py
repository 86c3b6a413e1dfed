"""Run a page's cells as a notebook run from the top would. This runs under Pyodide."""

import ast
import base64
import builtins
import io
import json
import linecache
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from booktools.python import drawing, draws, integers
from booktools.python.assistance import completions, describe
from booktools.python.checkpoints import Checkpoint
from linbook.exercises.checking import Verdict
from linbook.language import set_language

MAX_CHARACTERS, MAX_LINES = 20_000, 300  # of one cell's output


class Cell(NamedTuple):
    """A code cell as the reader has it. An exercise that fails does not stop the cells below."""

    id: str
    source: str
    is_exercise: bool = False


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
    """`send` gets each event as JSON; `KernelEvent` in web/cells/types.d.ts lists them."""

    def __init__(self, send: Callable[[str], None]) -> None:
        draws.install()
        self._send = send
        self._names: dict[str, Any] = {"__name__": "__main__", **integers.HOOKS}
        self._ran: list[Cell] = []
        self._checkpoints = [Checkpoint(self._names)]  # one before each cell that has begun

    def run(self, request: str) -> None:
        """Run the last of these cells, from the latest checkpoint above it that still holds."""
        cells = [Cell(**cell) for cell in json.loads(request)]
        pairs = enumerate(zip(self._ran, cells[:-1], strict=False))
        k = next((k for k, (a, b) in pairs if a != b), min(len(self._ran), len(cells) - 1))
        if k < len(self._checkpoints):  # otherwise the names are just where cell k begins
            while not self._checkpoints[k].restore(self._names):
                k -= 1
        del self._ran[k:], self._checkpoints[k + 1 :]
        for cell in cells[k:]:
            if len(self._checkpoints) == len(self._ran):
                self._checkpoints.append(Checkpoint(self._names))
            if not (self._run_cell(cell) or cell.is_exercise):
                return
            self._ran.append(cell)

    def forget(self) -> None:
        """The reader's files have changed, so every cell must run again."""
        self._ran.clear()

    def complete(self, path: str) -> None:
        self._send(json.dumps({"kind": "names", "names": completions(path, self._names)}))

    def _run_cell(self, cell: Cell) -> bool:
        def report(kind: str, **details: Any) -> None:
            self._send(json.dumps({"kind": kind, "id": cell.id, **details}, allow_nan=False))

        file, output = f"cell-{cell.id}", Output(report)
        linecache.cache[file] = (len(cell.source), None, cell.source.splitlines(True), file)
        report("start")
        drawing.begin_cell(report)
        files_before = _files()
        try:
            with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
                warnings.simplefilter("default")
                warnings.simplefilter("ignore", ResourceWarning)  # as Jupyter does
                value = self._evaluate(cell.source, file)
                if not drawing.end_cell(value, report) and value is not None:
                    # A verdict is shown however much the cell has printed.
                    print(repr(value), file=Output(report) if isinstance(value, Verdict) else None)
        except BaseException as error:  # also sys.exit(), which must not end the kernel
            if isinstance(error, ModuleNotFoundError | drawing.NeedsNotebook):
                report("needs-notebook")
            report("error", **_describe(error, file))
            return False
        for path, _ in sorted(_files() - files_before):
            report("file", name=path.name, data=base64.b64encode(path.read_bytes()).decode())
        verdict = value if isinstance(value, Verdict) else Verdict(False, "")
        report("done", checked=verdict.name, passed=verdict.passed)
        return True

    def _evaluate(self, source: str, file: str) -> Any:
        """The value of the last line, if that is an expression, as in a notebook."""
        source = re.sub(r"(?m)^%matplotlib inline\b", "", source)  # the page's plots always are
        tree = ast.fix_missing_locations(integers.Widen().visit(ast.parse(source, file)))
        last = tree.body[-1] if tree.body else None
        if not isinstance(last, ast.Expr) or source.rstrip().endswith(";"):
            return exec(compile(tree, file, "exec"), self._names)
        exec(compile(ast.Module(tree.body[:-1], []), file, "exec"), self._names)
        return eval(compile(ast.Expression(last.value), file, "eval"), self._names)


def _files() -> set[tuple[Path, int]]:
    """Those in the working folder, each with the time when it was written."""
    return {(path, path.stat().st_mtime_ns) for path in Path().iterdir() if path.is_file()}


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
    drawing.install()
    integers.install()
    builtins.help = describe  # type: ignore[assignment]
    sys.stdin = io.StringIO()
    set_language(language)
    return Kernel(send)
