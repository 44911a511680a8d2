"""What the browser tests do to a page."""

import re

import pytest
from playwright.sync_api import expect

STALE = re.compile("stale")
# Only what can differ under Pyodide is run on the static site.
on_the_site = pytest.mark.parametrize("host", ["site"])
on_both_hosts = pytest.mark.parametrize("host", ["server", "site"])
_IS_QUIET = "() => document.querySelector('main[data-waiting=false]') !== null"
_ASK = """async ([route, body]) => {
  const files = performance.getEntriesByType('resource').map((file) => file.name);
  const main = files.find((name) => name.endsWith('/main.js'));
  const { send } = await import(new URL('app/engine.js', main));
  const turn = { signal: new AbortController().signal, onProgress() {} };
  return (await send(turn, route, body ?? undefined)).json();
}"""


def quiet(page):
    """Wait until the page has nothing left to ask."""
    page.wait_for_function(_IS_QUIET, timeout=90_000)


def visit(page, address):
    page.goto(address)
    quiet(page)


def reload(page):
    page.reload()
    quiet(page)


def follow(page, *links):
    for name in links:
        page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()
    quiet(page)


def engine(page, route, body=None):
    """Ask the page's own engine, as another window would."""
    quiet(page)
    return page.evaluate(_ASK, [route, body])


def table_of(page):
    return engine(page, "GET api/v1/table")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def deal(page):
    page.locator("#deal").click()
    quiet(page)


def card_names(page, place):
    return [card.get_attribute("aria-label") for card in page.locator(f"#{place} [role=img]").all()]


def pick_game(page, title):
    """Choose a game in the picker, from Odds or from the open Rules and seats."""
    page.locator(".game-field").click()
    page.locator("#picker .game").filter(has=page.get_by_text(title, exact=True)).first.click()


def open_fold(page, title):
    fold = page.locator("details", has=page.get_by_text(title, exact=True)).last
    if fold.get_attribute("open") is None:
        fold.locator("summary").first.click()


def save_as(page, name):
    open_fold(page, "Save, download or open")
    page.get_by_label("Name for these rules").fill(name)
    press(page, "Save")
    quiet(page)


def saved(page):
    """Return the line of each saved rule set, by its name."""
    sets = engine(page, "GET api/v1/rules")["rule_sets"]
    return {one["name"]: one["line"] for one in sets if one["saved"]}


def configure(page, game=None, **choices):
    page.locator("#open-settings").click()
    if game:
        pick_game(page, game)
    for name, value in choices.items():
        page.locator(f"#settings [name={name}]").select_option(value)


def sit(page, **choices):
    configure(page, **choices)
    press(page, "Apply")
    quiet(page)


def downloaded(page, locator):
    with page.expect_download(timeout=90_000) as download:
        locator.click()
    return download.value.path()


_LATE = """
let seed = %d;
const random = () => (seed = (seed * 48271) %% 2147483647);
const pause = () => new Promise((go) => setTimeout(go, random() %% %d));
const [plainFetch, listen] = [fetch, Worker.prototype.addEventListener];
window.fetch = (...request) => plainFetch(...request).finally(pause);
Worker.prototype.addEventListener = function (kind, hear) {
  const late = (event) => (event.data?.id ? pause().then(() => hear(event)) : hear(event));
  listen.call(this, kind, late);
};"""


def delay_replies(page, seed=1, most_ms=500):
    """Delay each reply by its own time, so that one that was given up may follow the next."""
    page.context.add_init_script(_LATE % (seed, most_ms))


def type_in(field, text, pace_ms=60):
    """Type over what a field holds, a key at a time."""
    field.select_text()
    field.press_sequentially(text, delay=pace_ms)


def kept_offline(page):
    expect(page.locator("#offline")).to_contain_text("Ready for use offline", timeout=90_000)
