"""A browser, and a page in it. A test runs on the server unless it asks for the static site."""

import fcntl
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import quiet
from tests.helpers import ROOT, Stacked, need_program, serving
from threecard.table.store.table import Table
from tools.preview import serving_files

# Chromium would emulate a GPU, and start processes for its own toolbar with every new context.
UNUSED_FEATURES = (
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess"
)
LIGHT = ["--disable-gpu", f"--disable-features={UNUSED_FEATURES}"]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AXE_OPTIONS = {"runOnly": {"type": "tag", "values": WCAG}, "resultTypes": ["violations"]}
expect.set_options(timeout=30_000)  # a first Four Card solve or compilation may fall in any test

# Numbers that overflow their box, or that an ancestor or the screen cuts off.
CUT_NUMBERS = """() => [
  ...document.querySelectorAll('main :not(svg *, option, datalist)'),
].filter((one) => {
  const own = [...one.childNodes].filter((node) => node instanceof Text && /\\d/.test(node.data));
  if (!own.length || !one.checkVisibility()) return false;
  if (one.closest('.unseen, thead, #open-settings, .seat b, .stack span')) return false;
  const range = document.createRange();
  range.selectNodeContents(one);
  const right = range.getBoundingClientRect().right;
  for (let box = one; box; box = box.parentElement) {
    const { overflowX } = getComputedStyle(box);
    const bounds = overflowX !== 'visible' || box.matches('button, .sheet, body');
    if (bounds && right > box.getBoundingClientRect().right + 1) return true;
  }
  return false;
}).map((one) => one.textContent)"""


@pytest.fixture(scope="package")
def browser():
    path = need_program(
        os.environ.get("THREECARD_TEST_BROWSER"), "google-chrome", "chromium-browser", "chromium"
    )
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=LIGHT)
        launched.executable = path
        yield launched


@pytest.fixture(scope="package")
def built_site(tmp_path_factory):
    """The site, in a subfolder of its host. The first worker to ask builds it for all."""
    need_program("node")
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder = shared / "host" / "some" / "folder"
    built = shared / "site-is-built"
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not built.exists():
            subprocess.run([sys.executable, "-m", "tools.site", folder], cwd=ROOT, check=True)
            built.touch()
    return folder


@pytest.fixture
def deck():
    return Stacked()


@pytest.fixture
def table(database, deck):
    """The server's. The site has one of its own, which `pages.engine` reaches."""
    return Table(database, deck)


@pytest.fixture
def host():
    """The marks `on_the_site` and `on_both_hosts` override this."""
    return "server"


@pytest.fixture
def screen():
    return {"viewport": {"width": 1440, "height": 900}}


@pytest.fixture
def refusals():
    """The statuses that a test may bring about."""
    return (409, 422)


@pytest.fixture
def page(browser, host, table, screen, refusals, request):
    """A page that fails its test on a console error, or on a request to any other address."""
    with ExitStack() as stack:
        if host == "server":
            address = stack.enter_context(serving(table)).url + "/"
        else:
            top_folder = request.getfixturevalue("built_site").parents[1]
            address = stack.enter_context(serving_files(top_folder)) + "some/folder/"
        context = stack.enter_context(
            browser.new_context(base_url=address, service_workers="block", **screen)
        )
        faults = []

        def hear(said):
            expected = any(f"status of {status}" in said.text for status in refusals)
            if said.type == "error" and not expected:
                faults.append(said.text)

        def watch(sent):
            if not sent.url.startswith((address, "data:", "blob:")):
                faults.append(sent.url)

        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", hear)
        context.on("request", watch)
        yield context.new_page()
    assert faults == []


@pytest.fixture
def assert_accessible(page):
    def check():
        for width in (390, 1440):
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_timeout(150)  # charts redraw after a resize
            quiet(page)
            page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
            results = Axe().run(page, options=AXE_OPTIONS)
            assert results.violations_count == 0, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(CUT_NUMBERS) == []

    return check
