"""The static site, in Chromium on loopback."""

import gzip
import re
import shutil
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import Baseline, Row, under
from tools.preview import serving_files
from tools.site import build

# Seconds from `act` until the selector's element shows other text, timed inside the page.
_TIMED = """([act, watched, value]) => new Promise((resolve) => {
  const shown = () => document.querySelector(watched).textContent;
  const [before, start, target] = [shown(), performance.now(), document.querySelector(act)];
  new MutationObserver(() => shown() !== before && resolve((performance.now() - start) / 1000))
    .observe(document.body, { subtree: true, childList: true, characterData: true });
  if (value) Object.assign(target, { value }).dispatchEvent(new Event("input"));
  else target.click();
})"""


def _timed(page: Page, act: str, watched: str, value: str = "") -> float:
    page.locator("main[data-waiting=false]").wait_for()
    return float(page.evaluate(_TIMED, [act, watched, value]))


def site(baseline: Baseline) -> Iterator[Row]:
    build(folder := baseline.folder / "site")
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in folder.rglob("*") if file.is_file()) / 1e6
    yield Row("The whole site, compressed", f"{size:.1f} MB", "at most 15 MB", size <= 15)
    with serving_files(folder) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.locator("#deal").wait_for()
        ready = page.evaluate("performance.now() / 1000")
        painted = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000")
        yield under("Site: first paint", painted, 1)
        yield under("Site: ready to deal, cold", ready, 8)
        moves = [_timed(page, button, ".rail") for _ in range(15) for button in ("#deal", "[aria-keyshortcuts=F]")]
        yield under("Site: a move, median of 30", median(moves), 0.1)
        yield Row("Site: the first move, which counts the odds", f"{moves[0] * 1000:.0f} ms")
        page.click(".top nav [data-view=odds]")
        edits = [_timed(page, "[name='pay.pair-plus.flush']", "#cost", str(pay)) for pay in range(4, 14)]
        yield under("Site: a change of pay, median of 10", median(edits), 0.3)
        page.click(".top nav [data-view=lab]")
        page.locator("#result").wait_for()
        page.fill("[name=rounds]", "10M")
        page.click("#run")
        page.get_by_text("Over 10,000,000 rounds").wait_for()
        number, million = re.findall(r"([\d,]+) (million )?a second", page.inner_text("#result"))[0]
        rate = float(number.replace(",", "")) / (1 if million else 1e6)
        yield Row("Site: the Lab", f"{rate:g} M rounds/s", "1 M", rate >= 1)
