"""The static site, in Chromium on loopback."""

import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import LAST_RELEASE, NOISE, ROOT, Baseline, Row, duration, under
from threecard.table.store.database import Database
from threecard.table.store.table import Table
from tools.preview import Link, serving_files
from tools.site import build

_LONG = 10_000
# Seconds from `act` until the selector's element shows other text, timed inside the page.
_TIMED = """([act, watched, value]) => new Promise((resolve) => {
  const shown = () => document.querySelector(watched).textContent;
  const [before, start, target] = [shown(), performance.now(), document.querySelector(act)];
  new MutationObserver(() => shown() !== before && resolve((performance.now() - start) / 1000))
    .observe(document.body, { subtree: true, childList: true, characterData: true });
  if (value) Object.assign(target, { value }).dispatchEvent(new Event("input"));
  else target.click();
})"""
# Seconds until Deal is there. A wait from outside the page would look only now and then.
_READY = """() => new Promise((resolve) => {
  const look = () => document.querySelector("#deal") && resolve(performance.now() / 1000);
  new MutationObserver(look).observe(document, { subtree: true, childList: true });
  look();
})"""


def _timed(page: Page, act: str, watched: str, value: str = "") -> float:
    page.locator("main[data-waiting=false]").wait_for()
    return float(page.evaluate(_TIMED, [act, watched, value]))


@contextmanager
def _visiting(
    browser: Browser, folder: Path, rate: float = 0
) -> Iterator[tuple[Page, str, list[int]]]:
    """A new profile, the site's address, and the size of each part that has been sent."""
    sent: list[int] = []
    with serving_files(folder, Link(sent, rate)) as address, browser.new_context() as context:
        context.set_default_timeout(120_000)
        yield context.new_page(), address, sent


def _ready(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    return float(page.evaluate(_READY))


def _cold(browser: Browser, folder: Path) -> tuple[float, float]:
    """Seconds until a hand can be dealt, and the megabytes sent by then."""
    runs = []
    for _ in range(3):
        with _visiting(browser, folder) as (page, address, sent):
            runs.append((_ready(page, address), sum(sent) / 1e6))
    return sorted(runs)[1]


@contextmanager
def _slowed(browser: Browser, times: int) -> Iterator[None]:
    """Pause the pages' processes for most of the time. The browser's throttle skips workers."""
    session, over = browser.new_browser_cdp_session(), threading.Event()
    pages = [
        one["id"]
        for one in session.send("SystemInfo.getProcessInfo")["processInfo"]
        if one["type"] == "renderer"
    ]

    def throttle() -> None:
        while not over.wait(0.005):
            for sign, pause in ((signal.SIGSTOP, 0.005 * (times - 1)), (signal.SIGCONT, 0)):
                for process in pages:
                    with suppress(ProcessLookupError):
                        os.kill(process, sign)
                time.sleep(pause)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _moves(page: Page) -> float:
    return median(
        _timed(page, button, ".rail")
        for _ in range(15)
        for button in ("#deal", "[aria-keyshortcuts=F]")
    )


def _long_history(folder: Path) -> Path:
    with closing(Database(folder)) as database:
        database._connection.execute("PRAGMA synchronous = OFF")
        table = Table(database)
        for number in count(1):
            table.deal(number, {1: {"pair-plus": 500}})
            if table.state().stacks[0].balance_cents < 5000:
                table.top_up(number + 1, 1)
            if (
                number >= _LONG and table.state().stacks[0].balance_cents > 50_000
            ):  # enough for the moves to be timed
                break
        (folder / "saved").write_bytes(database.as_bytes())
    return folder / "saved"


def _released_site(baseline: Baseline) -> Path:
    for shared in ("node_modules", "build"):
        (baseline.released / shared).symlink_to(ROOT / shared)
    line = [sys.executable, "-m", "tools.site", str(baseline.folder / "released-site")]
    subprocess.run(
        line,
        cwd=baseline.released,
        env=os.environ | baseline.last_release,
        check=True,
        capture_output=True,
    )
    return baseline.folder / "released-site"


def site(baseline: Baseline) -> Iterator[Row]:
    build(folder := baseline.folder / "site")
    size = (
        sum(
            len(gzip.compress(file.read_bytes(), 6)) for file in folder.rglob("*") if file.is_file()
        )
        / 1e6
    )
    yield Row("The whole site, compressed", f"{size:.1f} MB", "at most 15 MB", size <= 15)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        then = _cold(browser, _released_site(baseline))
        now = _cold(browser, folder)
        measured = f"{duration(now[0])} ({duration(then[0])} at {LAST_RELEASE})"
        yield Row("Site: ready to deal, cold", measured, "no later", now[0] < NOISE * then[0])
        yield Row(
            "Site: sent by then, by a host that does not compress",
            f"{now[1]:.1f} MB",
            "at most 7 MB",
            now[1] <= 7,
        )
        with _visiting(browser, folder, 10e6 / 8) as (page, address, _):
            page.goto(address + "manifest.json")  # so that the page's process exists
            with _slowed(browser, 4):
                yield Row(
                    "Site: the same, four times slower at 10 Mbit/s",
                    duration(_ready(page, address)),
                )
        with _visiting(browser, folder) as (page, address, _):
            yield from _in_use(page, address, _long_history(baseline.folder / "long"))


def _in_use(page: Page, address: str, long_history: Path) -> Iterator[Row]:
    _ready(page, address)
    yield under("Site: the first move", _timed(page, "#deal", ".rail"), 0.1)
    yield Row(
        "Site: a decision made at once after it, which waits for NumPy",
        duration(_timed(page, "[aria-keyshortcuts=F]", ".rail")),
    )
    page.get_by_text("Ready for use offline").wait_for()
    yield under("Site: a second visit", _ready(page, address), 2)
    page.get_by_text("Ready for use offline").wait_for()
    yield under("Site: a move, median of 30", short := _moves(page), 0.1)
    page.click(".subbar [data-view='play/history']")
    page.set_input_files("[name=table-file]", long_history)
    page.get_by_role("button", name="Replace them").click()
    page.get_by_text("Opened saved").wait_for()
    page.click(".subbar [data-view=play]")
    long = _moves(page)
    yield Row(
        f"Site: a move with {_LONG:,} rounds stored",
        duration(long),
        "within a fifth of the last",
        long < 1.2 * short,
    )
    page.click(".top nav [data-view=odds]")
    edits = [
        _timed(page, "[name='pay.pair-plus.flush']", "#cost", str(pay)) for pay in range(4, 14)
    ]
    yield under("Site: a change of pay, median of 10", median(edits), 0.3)
    page.click(".top nav [data-view=lab]")
    page.locator("#result").wait_for()
    page.fill("[name=rounds]", "10M")
    page.click("#run")
    page.get_by_text("Over 10,000,000 rounds").wait_for()
    number, million = re.findall(r"([\d,]+) (million )?a second", page.inner_text("#result"))[0]
    rate = float(number.replace(",", "")) / (1 if million else 1e6)
    yield Row("Site: the Lab", f"{rate:g} M rounds/s", "1 M", rate >= 1)
