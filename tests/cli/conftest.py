"""Fixtures that open the studio's page in the system's Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from studio_client import PATIENCE
from studio_page import Studio


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--enable-unsafe-swiftshader"]
        )


@pytest.fixture
def studio(wakeline, browser):
    """Fails a test whose page reports an error or asks another server for anything."""
    context = browser.new_context(viewport={"width": 1100, "height": 700}, has_touch=True)
    context.set_default_timeout(1000 * PATIENCE)
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield Studio(wakeline, page)
    context.close()
    assert faults == []
