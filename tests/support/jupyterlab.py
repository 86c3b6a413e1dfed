"""A private JupyterLab on loopback, for the tests and the benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

# Names the Python that serves JupyterLab, to rehearse Binder in an environment of its own.
PYTHON_VARIABLE = "LINBOOK_LAB_PYTHON"
START_SECONDS = 90

_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # render every cell
    "apputils-extension/notification": {"fetchNews": "false"},
}


def _address(server: subprocess.Popen[bytes], runtime: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if any(runtime.glob("jpserver-*-open.html")):  # written after the server's record
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"]
        time.sleep(0.2)
    raise RuntimeError("JupyterLab did not start")


@contextmanager
def jupyterlab(notebooks: Path, scratch: Path) -> Iterator[Callable[[str], str]]:
    """Serve a copy of a folder. Yields the function from a notebook's path to its address."""
    shutil.copytree(notebooks, scratch / "served")
    for plugin, settings in _SETTINGS.items():
        file = scratch / f"settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))
    token = secrets.token_hex(16)
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_RUNTIME_DIR": str(scratch / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    command = [os.environ.get(PYTHON_VARIABLE, sys.executable), "-m", "jupyterlab", *_OPTIONS]
    with subprocess.Popen(command, cwd=scratch / "served", env=environment) as server:
        try:
            address = _address(server, scratch / "runtime")
            yield lambda path: f"{address}lab/tree/{path}?reset&token={token}"
        finally:
            server.terminate()


def run_notebook(page: Page, address: str) -> None:
    """Open a notebook and run all its cells."""
    page.set_default_timeout(START_SECONDS * 1000)
    page.goto(address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    errors = page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts()
    if errors:
        raise RuntimeError("\n".join(errors))
