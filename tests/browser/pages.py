"""What the browser tests do to a page."""

import re

import pytest
from playwright.sync_api import expect

STALE = re.compile("stale")
on_the_server = pytest.mark.parametrize("host", ["server"])  # for a test that stacks the deck or holds back a request
_ASK = """async ([route, body]) => {
  const main = performance.getEntriesByType('resource').find((one) => one.name.endsWith('/main.js')).name;
  const { send } = await import(new URL('app/engine.js', main));
  const turn = { signal: new AbortController().signal, onProgress() {} };
  return (await send(turn, route, body ?? undefined)).json();
}"""


def quiet(page):
    """Wait until the page has nothing left to ask."""
    expect(page.locator("main[data-waiting=false]")).to_be_attached(timeout=90_000)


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


def configure(page, **choices):
    page.locator("#open-settings").click()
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
