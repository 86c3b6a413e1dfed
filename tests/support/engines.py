"""Debian's WebKit and Firefox, which Playwright cannot drive. Each is asked by its own protocol."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import websocket

PATIENCE = 120  # seconds


def _program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise FileNotFoundError(f"{names[0]} was not found")


@contextmanager
def _listening(home, *command):
    """Run a command, with a free port in place of {}, until the block ends."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [str(part).replace("{}", str(port)) for part in command],
        env=os.environ | {"HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        for _ in range(10 * PATIENCE):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                    break
            time.sleep(0.1)
        yield port
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _as_json(function):
    return f"({function})().then(JSON.stringify, (error) => JSON.stringify(String(error)))"


class WebKit:
    """By WebDriver, on a virtual screen."""

    @classmethod
    @contextmanager
    def start(cls, home):
        command = _program("xvfb-run"), "-a", _program("WebKitWebDriver"), "--port={}"
        with _listening(home, *command) as port:
            yield cls(port)

    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}/session"
        wanted = {"alwaysMatch": {"timeouts": {"script": 1000 * PATIENCE}}}
        self._address += "/" + self._ask("", {"capabilities": wanted})["sessionId"]

    def _ask(self, path, body=None):
        request = Request(self._address + path, body and json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]

    def goto(self, url):
        self._ask("/url", {"url": url})

    def evaluate(self, function):
        script = f"{_as_json(function)}.then(arguments[0])"
        return json.loads(self._ask("/execute/async", {"script": script, "args": []}))


class Firefox:
    """By WebDriver BiDi."""

    @classmethod
    @contextmanager
    def start(cls, home):
        options = "--headless", "--profile", home, "--remote-debugging-port={}"
        with _listening(home, _program("firefox-esr", "firefox"), *options) as port:
            yield cls(port)

    def __init__(self, port):
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/session", PATIENCE, suppress_origin=True, http_no_proxy=["*"]
        )
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **parameters):
        self._socket.send(json.dumps({"id": 0, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        # The old page's last change to its history can pass for the arrival.
        while urlsplit(self.evaluate("async () => location.href")).path != urlsplit(url).path:
            time.sleep(0.1)

    def evaluate(self, function):
        options = {"target": {"context": self._tab}, "awaitPromise": True}
        answer = self._ask("script.evaluate", expression=_as_json(function), **options)
        return json.loads(answer["result"]["value"])
