"""The system's Chromium, driven by Playwright, for the PDF, the tests and the benchmarks."""

import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Error, Page, Playwright

CHROMIUM_VARIABLE = "LINBOOK_CHROMIUM"
ADVICE = f"Install Chrome, Edge or Chromium, or set {CHROMIUM_VARIABLE} to its executable"


def launch(playwright: Playwright, *switches: str, **options: Any) -> Browser:
    """The browser that the variable names, or else the first of Chrome, Chromium and Edge."""
    start = partial(playwright.chromium.launch, args=["--disable-quic", *switches], **options)
    if named := os.environ.get(CHROMIUM_VARIABLE):
        return start(executable_path=shutil.which(named) or named)
    # Playwright knows where each system keeps Chrome and Edge, but not a distribution's Chromium.
    with suppress(Error):
        return start(channel="chrome")
    if found := shutil.which("chromium") or shutil.which("chromium-browser"):
        return start(executable_path=found)
    try:
        return start(channel="msedge")
    except Error as cause:
        raise FileNotFoundError(f"No browser could be started. {ADVICE}.") from cause


def open_page(page: Page, file: Path, suffix: str = "") -> None:
    """Open a page of the built book from disk, and wait until its mathematics is typeset."""
    page.goto(file.resolve().as_uri() + suffix)
    page.wait_for_selector("html[data-typeset]", state="attached")
