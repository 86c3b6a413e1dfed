"""What would let a notebook slip past nbval."""

from nbformat import NotebookNode

from booktools.authoring.record import text_of
from booktools.source.notebooks import cells


def recording_faults(notebook: NotebookNode) -> list[str]:
    """The cells that nbval would pass without comparing them, or that store too much."""
    faults = []
    for count, cell in enumerate(cells(notebook, "code"), start=1):
        switches = " ".join([cell.source, *cell.metadata.get("tags", [])]).lower()
        if cell.execution_count != count:
            faults.append(f"cell {cell.id} has not been run in order: use `make update`")
        if any(word in switches for word in ("nbval", "pytest_validate", "raises-exception")):
            faults.append(f"cell {cell.id} opts out of nbval's comparison")
        if any(output.data != text_of(output.data) for output in cell.outputs if "data" in output):
            faults.append(f"cell {cell.id} stores more than text: use `make update`")
    return faults
