import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from booktools.browser import NO_CHROMIUM, find_chromium, launch
from booktools.build import build
from booktools.editions import BUILD, SITE
from booktools.runtime import NO_NODE


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield launch(playwright)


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


@pytest.fixture
def new_page(browser):
    """Makes offline pages, and fails the test on any script error or outside request."""
    contexts, faults = [], []

    def note_failure(request):
        # Leaving a page aborts its requests, and turning JavaScript off blocks its scripts.
        excused = request.url.startswith("file:") and request.failure in ("net::ERR_ABORTED", "csp")
        if not excused:
            faults.append(f"{request.failure}: {request.url}")

    def make(width=1280, **options):
        viewport = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("requestfailed", note_failure)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []
