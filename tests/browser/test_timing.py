"""Quick hands, late replies and failed requests."""

import re

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import deal, follow, press, visit
from threecard.table.store.saved_rules import saved_rules


def hold_back(page, pattern):
    """Hold the first reply back. Return functions that wait for it, and that let it through."""
    held = []
    page.route(pattern, lambda route: held.append((route, route.fetch())), times=1)

    def wait():
        while not held:
            page.wait_for_timeout(10)

    def release():
        wait()
        held[0][0].fulfill(response=held[0][1])
        page.wait_for_timeout(200)

    return wait, release


def type_ante(page, text):
    page.locator("input[name=ante]").select_text()
    page.keyboard.type(text)


def test_the_click_that_ends_typing_counts(page, table):
    table.configure(seats=3)
    visit(page, "play")
    type_ante(page, "25")
    page.get_by_role("button", name=re.compile("^Pair Plus:")).click(delay=80)
    expect(page.locator("input[name=pair-plus]")).to_have_value("10")
    type_ante(page, "30")
    page.locator(".seat").nth(1).click(delay=80)
    expect(page.locator(".seat").nth(1)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".seat").first).to_contain_text("Bets 40")


@pytest.mark.parametrize(
    ("button", "stakes"),
    [("^Clear", ["", ""]), ("^Pair Plus:", ["12.50", "10"]), ("^Ante:", ["17.50", "5"])],
)
def test_an_amount_read_late_does_not_undo_the_next_edit(page, button, stakes):
    visit(page, "play")
    _, release = hold_back(page, "**/ui/amount")
    type_ante(page, "12.50")
    page.get_by_role("button", name=re.compile(button)).click()
    release()
    assert [page.input_value(f"input[name={bet}]") for bet in ("ante", "pair-plus")] == stakes


def test_a_held_enter_key_makes_one_move(page, table):
    visit(page, "play")
    deal(page)
    page.get_by_role("button", name="Fold").focus()
    page.keyboard.down("Enter")
    expect(page.locator("#deal")).to_be_focused()
    page.keyboard.down("Enter")
    page.wait_for_timeout(300)
    assert table.state().next_round == 2
    page.keyboard.up("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#deciding")).to_be_visible()


def test_a_hint_is_only_ever_for_the_hand_shown(page, table, deck):
    deck.tops.append("8s 8d 2c 9h 5d 3s As Ks 4d")
    table.configure(seats=3)
    visit(page, "play")
    page.locator("#open-settings").click()
    page.get_by_label("Hand the screen over").uncheck()
    press(page, "Apply")
    deal(page)
    wait, release = hold_back(page, "**/ui/hint*")
    press(page, "Hint")
    wait()
    press(page, "Play")
    expect(page.locator("#seat-label")).to_contain_text("Nine high")
    release()
    expect(page.locator("#hint")).to_be_empty()
    table.decide(1, 2, "fold")  # as another window would
    press(page, "Hint")
    expect(page.locator("#refusal")).to_contain_text("already been played")
    expect(page.locator("#seat-label")).to_contain_text("Ace high")
    expect(page.locator("#hint")).to_be_empty()


@pytest.mark.parametrize(
    ("path", "request_path"), [("play", "api/v1/table"), ("odds", "ui/setup"), ("how", "ui/how")]
)
def test_a_page_that_cannot_start_says_why(page, path, request_path):
    refused = {"error": "The database is locked."}
    page.route(f"**/{request_path}", lambda route: route.fulfill(status=409, json=refused), times=1)
    visit(page, path)
    expect(page.get_by_role("alert")).to_contain_text("The database is locked.")
    press(page, "Try again")
    expect(page.locator("main")).not_to_contain_text("locked")


def test_charts_are_tried_again_after_a_failure(page):
    page.route("**/plotly.js*", lambda route: route.fulfill(status=409))
    visit(page, "odds/trip")
    expect(page.locator("#trip .plot")).to_contain_text("chart")
    expect(page.locator(".plot:has(.main-svg)")).to_have_count(0)
    page.unroute("**/plotly.js*")
    expect(page.locator(".plot:has(.main-svg)")).to_have_count(1)


def test_save_waits_for_the_edit_before_it(page, table):
    visit(page, "odds")
    page.get_by_text("Save, download or open").click()
    page.get_by_label("Name for these rules").fill("mine")
    _, release = hold_back(page, "**/ui/setup")
    page.locator("#lines").get_by_label("Flush", exact=True).fill("4")
    press(page, "Save")
    release()
    follow(page, "Play")
    assert saved_rules(table.database) == [tc.Rules.load("original")]
