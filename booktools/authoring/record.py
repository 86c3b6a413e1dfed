"""Run a notebook and store just what nbval compares: text, and execution counts."""

import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from booktools.source.notebooks import cells, read

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def text_of(data: dict[str, str]) -> dict[str, str]:
    """The plain text, and the fold that hides it from a reader who has run nothing yet."""
    is_folded = data.get("text/html", "").startswith("<details>")
    kinds = ["text/plain", "text/html"] if is_folded else ["text/plain"]
    return {kind: data[kind] for kind in kinds if kind in data}


def record(path: Path) -> None:
    """Re-record a notebook's outputs. If a cell fails, the file is left as it was."""
    notebook = read(path)
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute(env=os.environ | {"LINBOOK_PATIENCE": "inf"})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in cells(notebook, "code"):
        for output in cell.outputs:
            if "data" in output:
                output.data = text_of(output.data)
                output.metadata = {}
    nbformat.write(notebook, path)
