"""One Pyodide worker for many pages, since starting it costs more than running a page's cells."""

import json
from pathlib import Path

from playwright.sync_api import Page

from booktools.site.chromium import open_page
from tests.support.page_cells import runnable_cells

# The host's worker is real, but answers to `ask` and not to its page.
_HOST = """window.Worker = class extends Worker {
  postMessage(first) {
    window.ask = (request) => new Promise((done) => {
      const events = [];
      this.onmessage = ({ data }) =>
        events.push(data) && ["idle", "crash"].includes(data.kind) && done(events);
      super.postMessage({ ...first, cells: [], ...request });
      first = {};
    });
  }
}"""
_GUEST = """window.Worker = class {
  terminate() {}
  async postMessage({ cells, path, language }) {
    const crash = (error) => [{ kind: "crash", text: String(error) }];
    for (const data of await askShared(JSON.stringify({ cells, path }), language).catch(crash)) {
      this.onmessage({ data });
    }
  }
}"""
# A cell that puts a new kernel, with a newly imported linbook, in place of the one that runs it.
_RENEW = """
import gc, importlib, sys
import numpy as np

printing, errors = vars(sys).setdefault("at_first", (np.get_printoptions(), np.geterr()))
np.set_printoptions(**printing)
np.seterr(**errors)
sys.dont_write_bytecode = False
ours = "linbook", "booktools", "matplotlib"
for name in [name for name in sys.modules if name.startswith(ours)]:
    del sys.modules[name]
old = [thing for thing in gc.get_objects() if type(thing).__name__ == "Kernel"]
new = importlib.import_module(type(old[0]).__module__).start(old[0]._send, {language!r})
for kernel in old:
    kernel.run, kernel.complete = new.run, new.complete
"""


class SharedPython:
    """A guest hears a cell's events when it ends, so it cannot watch or stop one."""

    def __init__(self, host: Page, file: Path) -> None:
        self._host = host
        host.add_init_script(_HOST)
        open_page(host, file)
        next(iter(runnable_cells(host).values())).locator(".lb-bar button").first.click()
        host.wait_for_function("'ask' in window")

    def serve(self, page: Page) -> None:
        """Let this page use the worker, from its next load on."""
        page.expose_function("askShared", lambda request, language: self._ask(request, language))
        page.add_init_script(_GUEST)

    def _ask(self, request: str, language: str | None) -> list[dict[str, str]]:
        if language:  # a page's first request
            source = _RENEW.format(language=language)
            events = self._ask(json.dumps({"cells": [{"id": "renew", "source": source}]}), None)
            if [event["kind"] for event in events] != ["start", "done", "idle"]:
                return [{"kind": "crash", "text": f"The kernel was not renewed: {events}"}]
        return self._host.evaluate("(request) => ask(JSON.parse(request))", request)
