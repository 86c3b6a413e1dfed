"""Run a notebook and store just what nbval compares: text, and execution counts."""

import hashlib
import json
import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from booktools.checks.labels import labels_in
from booktools.source.editions import ROOT
from booktools.source.notebooks import cell_label, cells, label, read, read_stored
from linbook.language import catalogue

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_RECORDED = "recorded"


class RecordingError(Exception):
    """The notebook could not be run to its end, and its file is as it was."""


def text_of(data: dict[str, str]) -> dict[str, str]:
    """The plain text, and the fold that hides it from a reader who has run nothing yet."""
    is_folded = data.get("text/html", "").startswith("<details>")
    kinds = ["text/plain", "text/html"] if is_folded else ["text/plain"]
    return {kind: data[kind] for kind in kinds if kind in data}


def _fingerprint(notebook: NotebookNode, edition: str) -> str:
    """Of the code, its outputs, and the modules of figures that it imports, with their labels.

    With the rest of the library in it, any edit there would change every notebook.
    """
    code = cells(notebook, "code")
    imports = re.findall(
        r"linbook\.figures\b(?:[^(\n]*\([^)]*|.*)", "\n".join(c.source for c in code)
    )
    names = set(re.findall(r"\w+", " ".join(imports)))
    modules = [path for path in sorted(ROOT.glob("linbook/figures/*.py")) if path.stem in names]
    translated = catalogue("ja") if edition == "ja" else {}
    state = (
        [(cell.source, cell.execution_count, cell.outputs) for cell in code],
        [module.read_text(encoding="utf-8") for module in modules],
        [translated.get(text) for module in modules for text in labels_in(module)],
    )
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:12]


def is_stale(path: Path) -> bool:
    """Whether a notebook's code, outputs or figures have changed since it was recorded."""
    notebook = read(path)
    return notebook.metadata.get(_RECORDED) != _fingerprint(notebook, path.parent.name)


def _run(path: Path) -> NotebookNode:
    notebook, started = read(path), []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],  # the kernel's own warnings would bury ours
        on_cell_start=lambda cell, **_: started.append(cell),
    )
    try:
        client.execute(env=os.environ | {"LINBOOK_PATIENCE": "inf"})
    except (CellExecutionError, DeadKernelError) as error:
        reason = (
            f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else error
        )
        raise RecordingError(f"{label(path)}: {cell_label(started[-1])} failed. {reason}") from None
    for cell in cells(notebook, "code"):
        for output in cell.outputs:
            if output.get("name") == "stderr":  # which would stop the build
                raise RecordingError(f"{label(path)}: {cell_label(cell)} warns. {output.text}")
            if "data" in output:
                output.data = text_of(output.data)
                output.metadata = {}
    return notebook


def record(path: Path) -> None:
    """Run a notebook, and put the new outputs in its file."""
    before = path.read_bytes()
    ran = _run(path)
    if path.read_bytes() != before:
        raise RecordingError(f"{label(path)} was saved while it ran: run the command again.")
    notebook, by_id = read_stored(path), {cell.id: cell for cell in cells(ran, "code")}
    notebook.cells = [by_id.get(cell.id, cell) for cell in notebook.cells]
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA | {_RECORDED: _fingerprint(ran, path.parent.name)})
    nbformat.write(notebook, path)
