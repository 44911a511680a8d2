import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.helpers import Stacked, need_program, serving
from threecard.store.table import Table

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
expect.set_options(timeout=60_000)  # a first Four Card solve or compilation may fall in any test


@pytest.fixture(scope="package")
def browser():
    path = need_program(os.environ.get("THREECARD_TEST_BROWSER"), "google-chrome", "chromium-browser", "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def deck():
    return Stacked()


@pytest.fixture
def table(database, deck):
    return Table(database, deck)


@pytest.fixture
def page(browser, table):
    """Fails its test on a console error or a request to anywhere else. A refusal that we show is no error."""
    with (
        serving(table) as server,
        browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900}) as context,
    ):
        faults = []
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console",
            lambda said: (
                said.type == "error"
                and not any(f"status of {n}" in said.text for n in (409, 422))
                and faults.append(said.text)
            ),
        )
        context.on(
            "request",
            lambda request: request.url.startswith((server.url, "data:", "blob:")) or faults.append(request.url),
        )
        opened = context.new_page()
        opened.server = server
        yield opened
    assert faults == []


@pytest.fixture
def assert_accessible(page):
    def check():
        for width in (390, 1440):
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_timeout(250)  # charts redraw after a resize
            page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
            results = Axe().run(page, options={"runOnly": {"type": "tag", "values": WCAG}})
            assert results.violations_count == 0, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth") <= width

    return check
