"""At 390 px, with real touches."""

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    card_names,
    configure,
    deal,
    engine,
    follow,
    press,
    quiet,
    reload,
    sit,
    table_of,
    type_in,
    visit,
)
from tests.helpers import cli_json

# Pairs of texts or controls that are drawn over one another.
OVERLAPS = """() => {
  const parts = [...document.querySelectorAll('#table :is(button, input, b, p, span, [role=img])')]
    .filter((one) => one.checkVisibility() && !one.closest('.unseen'))
    .filter((one) => !one.parentElement.closest('button, [role=img]'));
  const cross = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  // The felt scrolls under the rail, so a part of one is not compared with a part of the other.
  return parts.flatMap((one, at) => parts.slice(at + 1)
    .filter((other) => one.closest('.rail') === other.closest('.rail') && !one.contains(other))
    .filter((other) => cross(one.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => [one.outerHTML.slice(0, 80), other.outerHTML.slice(0, 80)]));
}"""


@pytest.fixture
def screen():
    return {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def tap_twice(page, button, gap_ms):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    x = box["x"] + box["width"] / 2
    y = box["y"] + box["height"] / 2
    page.touchscreen.tap(x, y)
    page.wait_for_timeout(gap_ms)
    page.touchscreen.tap(x + 6, y)
    quiet(page)
    page.wait_for_timeout(750)


@pytest.mark.parametrize("gap_ms", [60, 400])
def test_a_double_tap_makes_one_move_and_uncovers_no_cards(page, gap_ms):
    visit(page, "play")
    sit(page, seats="2")
    tap_twice(page, page.locator("#deal"), gap_ms)
    assert set(card_names(page, "table")) == {"face-down card"}
    tap_twice(page, page.get_by_role("button", name="Show Seat 1's cards"), gap_ms)
    tap_twice(page, page.get_by_role("button", name="Play", exact=True), gap_ms)
    expect(page.locator("#result")).to_contain_text("Pass the screen to Seat 2.")
    assert set(card_names(page, "table")) == {"face-down card"}


def test_a_bust_friend_sits_out_or_takes_a_new_stack(page):
    visit(page, "play")
    engine(page, "PATCH api/v1/table", {"seats": 2, "rules": "standard|start=10"})
    engine(page, "POST api/v1/table/restart", {"round": 1})
    while table_of(page)["seats"][1]["balance_cents"] >= 1000:
        number = table_of(page)["next_round"]
        engine(page, "POST api/v1/table/deal", {"round": number, "bets": {"2": {"ante": 500}}})
        engine(page, "POST api/v1/table/decision", {"round": number, "seat": 2, "action": "fold"})
    reload(page)
    page.locator(".seat").nth(1).click()
    press(page, "Take a new stack of 10")
    follow(page, "History")
    expect(page.locator("#rounds")).to_contain_text("Seat 2 took a new stack")
    expect(page.locator("#rounds")).not_to_contain_text("Started again")
    assert [seat["topped_up_cents"] > 0 for seat in table_of(page)["seats"]] == [False, True]


def test_seven_long_names_overlap_nothing(page, assert_accessible):
    visit(page, "play")
    configure(page, seats="7")
    names = [f"Johannes Chrysostomus Wolfgangus W. M. {number}" for number in range(1, 8)]
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Seat {number}", exact=True).fill(name)
    press(page, "Apply")
    deal(page)
    for name in names:
        press(page, f"Show {name}'s cards")
        press(page, "Play")
    quiet(page)
    page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
    assert page.evaluate(OVERLAPS) == []
    assert_accessible()
    follow(page, "History")
    assert_accessible()


@pytest.mark.parametrize("rules", ["teen-patti", "millionaire", "standard|wild=2"])
def test_another_game_is_played_through_a_reload(page, table, rules, assert_accessible):
    table.configure(rules=tc.Rules.load(rules))
    visit(page, "play")
    deal(page)
    cards = card_names(page, "table")
    reload(page)
    assert card_names(page, "table") == cards
    if table.state().open_round:
        press(page, "Play")
    expect(page.locator("#banner")).not_to_be_empty()
    assert "face-down card" not in card_names(page, "table")
    assert_accessible()


def test_a_bankers_question_and_its_link(page, assert_accessible):
    visit(page, "odds/bank?rules=standard&ante=10&pair-plus=5&deals=200k")
    page.locator("[name=seats]").select_option("5")
    type_in(page.get_by_label("Length of the period"), "12")
    quiet(page)
    line = "house --seats 5 --bet ante=10 --bet pair-plus=5 --hours 12 --deals 200k"
    bank = cli_json(line)["bank_cents"]
    expect(page.locator("#house")).to_contain_text(f"{bank // 100:,}")
    assert_accessible()
    other = page.context.new_page()
    visit(other, page.url)
    answer = page.locator("#house .lead").all_inner_texts()
    assert answer[0].startswith("On average the bank wins")
    assert other.locator("#house .lead").all_inner_texts() == answer
