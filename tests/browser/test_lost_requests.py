"""One failed request is not the end."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import deal, press, quiet, visit
from threecard.core.errors import StoreError

_LOSE = """([ending, times, arrives]) => {
  const plain = fetch;
  window.losses = times;
  window.fetch = async (address, options) => {
    if (!new RegExp(ending).test(address) || window.losses-- <= 0) return plain(address, options);
    if (arrives) await plain(address, options);
    throw new TypeError("Failed to fetch");
  };
}"""


def test_a_lab_run_outlasts_failed_polls(page):
    visit(page, "lab")
    page.get_by_label("Rounds (1k").fill("300M")
    press(page, "Run")
    page.evaluate(_LOSE, ["ui/lab-step", 3, False])
    expect(page.locator("#answer")).to_contain_text("Over 300,000,000 rounds")
    assert page.evaluate("losses") <= 0
    expect(page.locator("body")).not_to_contain_text("Cannot reach")


def test_the_message_goes_when_the_server_is_back(page):
    visit(page, "odds")
    page.evaluate(_LOSE, [".", 1000, False])
    page.get_by_label("Ante", exact=True).fill("20")
    expect(page.locator("body")).to_contain_text("Cannot reach")
    page.evaluate("losses = 0")
    expect(page.locator("#cost")).to_contain_text("With 20 on the Ante")
    expect(page.locator("body")).not_to_contain_text("Cannot reach")


@pytest.mark.parametrize("losses", [1, 3])
def test_a_deal_whose_reply_is_lost_is_shown_and_not_blamed_on_another_window(page, table, losses):
    visit(page, "play")
    page.evaluate(_LOSE, ["table/deal", losses, True])
    deal(page)
    expect(page.locator("#deciding")).to_be_visible()
    press(page, "Fold")
    quiet(page)
    expect(page.locator("body")).not_to_contain_text("another window")
    assert table.state().next_round == 2


@pytest.mark.parametrize("refusals", [[503]])
def test_a_table_that_cannot_be_written_says_why_and_does_not_blame_the_connection(
    page, table, monkeypatch
):
    def full_disk(*_, **__):
        raise StoreError("The disk is full.")

    visit(page, "play")
    monkeypatch.setattr(table, "deal", full_disk)
    deal(page)
    expect(page.locator("body")).to_contain_text("The disk is full.")
    expect(page.locator("body")).not_to_contain_text("Cannot reach")


@pytest.mark.parametrize("refusals", [[502], [503], [504]], ids=str)
def test_a_proxys_own_error_page_is_a_lost_connection(page, refusals):
    (status,) = refusals
    visit(page, "odds")
    page.route(
        "**/ui/cost",
        lambda route: route.fulfill(status=status, content_type="text/html", body="<h1>Down</h1>"),
    )
    page.get_by_label("Ante", exact=True).fill("20")
    expect(page.locator("body")).to_contain_text("Cannot reach")
    page.unroute("**/ui/cost")
    expect(page.locator("#cost")).to_contain_text("With 20 on the Ante")
