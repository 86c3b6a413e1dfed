import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from booktools.python.packing import NO_NODE
from booktools.site.build import build
from booktools.site.chromium import launch
from booktools.source.editions import BUILD, EDITIONS, SITE
from booktools.source.notebooks import BOOK
from tests.support.jupyterlab import jupyterlab
from tests.support.shared_python import SharedPython

LOCAL = "file:", "http://127.0.0.1:"
# Each new window would load its address bar's pop-ups, which cost as much as a page of the book.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"


def without_unused_features(playwright):
    """The switch for that. It replaces Playwright's own, and so must repeat it."""
    with launch(playwright) as probe:
        command = probe.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    switch = re.search(r"--disable-features=[\w,]+", command)[0]
    return f"{switch},{UNUSED_FEATURES}"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            # Playwright would turn off the cache that an ordinary Chrome has.
            yield launch(
                playwright,
                without_unused_features(playwright),
                "--js-flags=--min-semi-space-size=64",  # axe makes much garbage
                ignore_default_args=["--disable-back-forward-cache"],
            )
        except FileNotFoundError as reason:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture(scope="session")
def site(browser, testrun_uid):
    """The built book, brought up to date by the first test process that needs it."""
    BUILD.mkdir(exist_ok=True)
    built_for = BUILD / "tested"
    with FileLock(BUILD / "tested.lock"):
        if not built_for.exists() or built_for.read_text() != testrun_uid:
            build()
            built_for.write_text(testrun_uid)
    return SITE


@pytest.fixture(scope="session")
def runtime(site):
    if shutil.which("npm") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_NODE)


@pytest.fixture(scope="session")
def shared_python(browser, runtime):
    """The pages of a test that asks for this run their cells in one worker, renewed for each."""
    with browser.new_context(offline=True) as context:
        yield SharedPython(context.new_page(), EDITIONS["en"] / "index.html")


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    with jupyterlab(tmp_path_factory.mktemp("empty"), scratch) as address_of:
        yield scratch, address_of


@pytest.fixture
def lab(lab_server, tmp_path):
    """A copy of book/ in `lab.folder`, and `lab.address(path)`. A new path has a new kernel."""
    scratch, address_of = lab_server
    folder = shutil.copytree(BOOK, scratch / "served" / tmp_path.name)
    yield SimpleNamespace(folder=folder, address=lambda path: address_of(f"{folder.name}/{path}"))
    for chosen in scratch.glob("settings/*/*/themes.*"):
        chosen.unlink()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def server(site):
    """The address of the site on a local server, under a sub-path as on GitHub Pages."""
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/{site.name}/"
        running.shutdown()


class Book:
    """One edition, as a reader meets it from disk or from a server."""

    def __init__(self, edition, root, new_page):
        self.edition, self.root, self.new_page = edition, root, new_page

    def url(self, name, suffix=""):
        return (
            f"{self.root}{EDITIONS[self.edition].relative_to(SITE).as_posix()}/{name}.html{suffix}"
        )

    def open(self, name, suffix="", **options):
        page = self.new_page(offline=self.root.startswith("file:"), **options)
        page.goto(self.url(name, suffix))
        page.wait_for_selector("html[data-typeset]", state="attached")
        return page


@pytest.fixture(params=["en-disk", "ja-server" if "ja" in EDITIONS else "en-server"])
def book(request, site, server, new_page):
    """Between them these two cover each edition and both ways of reading."""
    edition, source = request.param.split("-")
    return Book(edition, server if source == "server" else f"{site.as_uri()}/", new_page)


@pytest.fixture
def new_page(browser, request):
    """Makes pages, offline by default, and fails the test on a script error or outside request."""
    contexts, faults = [], []

    def note_failure(failed):
        # Leaving a page aborts its requests, and turning JavaScript off blocks its scripts.
        excused = failed.url.startswith(LOCAL) and failed.failure in ("net::ERR_ABORTED", "csp")
        if not excused:
            faults.append(f"{failed.failure}: {failed.url}")

    def make(width=1280, height=900, offline=True, **options):
        viewport = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=viewport, offline=offline, **options))
        page = contexts[-1].new_page()
        if "shared_python" in request.fixturenames:
            request.getfixturevalue("shared_python").serve(page)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("requestfailed", note_failure)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []
