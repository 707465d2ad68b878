"""A real Chromium, in which any error on a page, and any request to another host, fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [f"--disable-{what}" for what in ("gpu", "quic", "background-networking", "component-update", "sync")]
PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def browser():
    """REACHSIM_BROWSER names one that must be there."""
    named = os.environ.get("REACHSIM_BROWSER")
    if not (program := named or shutil.which("chromium")):
        pytest.skip("for want of a browser: install chromium, or set REACHSIM_BROWSER")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    faults = []

    def open_page(url):
        page, origin = context.new_page(), "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(url)
        return page

    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield open_page
    assert faults == []
