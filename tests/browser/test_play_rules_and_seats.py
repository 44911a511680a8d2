"""Choosing a game and seats at the table, and what the table says about stacks and the bank."""

import re

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    card_names,
    configure,
    deal,
    follow,
    pick_game,
    press,
    quiet,
    sit,
    table_of,
    visit,
)

HAND_OVER = "Hand the screen over"


def follow_to_odds(page):
    page.get_by_role("link", name="See this hand in Odds").click()
    quiet(page)


def test_cancel_changes_nothing(page):
    visit(page, "play")
    sit(page, seats="2")
    before = table_of(page)
    configure(page, seats="3")
    pick_game(page, "Muflis")
    page.get_by_label(HAND_OVER).uncheck()
    page.get_by_label("One-key shortcuts").uncheck()
    press(page, "Cancel")
    assert table_of(page) == before
    page.keyboard.press("d")
    expect(page.locator("#result")).to_contain_text("Pass the screen to Seat 1.")
    assert set(card_names(page, "table")) == {"face-down card"}

    # Apply does change the options, even in mid-round.
    configure(page)
    page.get_by_label(HAND_OVER).uncheck()
    press(page, "Apply")
    expect(page.locator("#result")).to_contain_text("Fold and lose")


def test_a_game_opens_with_its_own_bet_on_the_felt(page):
    visit(page, "play")
    page.locator("input[name=ante]").fill("25")
    sit(page, game="Millionaire")
    expect(page.locator("#main-spots input[name=millionaire]")).to_have_value("5")
    expect(page.locator("input[name=ante]")).to_have_value("25")
    expect(page.locator(".meter").first).to_be_visible()
    sit(page, game="AK47")
    expect(page.locator("#main-spots input[name=my-hand]")).to_have_value("10")
    expect(page.locator("#house-words")).to_contain_text("Wild")
    sit(page, game="Three Card Poker")
    expect(page.locator("input[name=ante]")).to_have_value("25")


def test_a_round_with_a_banks_fee_adds_up_and_shows_no_raw_rules(page):
    visit(page, "play")
    sit(page, game="Card room")
    deal(page)
    press(page, "Show Seat 2's cards")
    press(page, "Fold")
    adds_up = "Seat 1, the banker: +9 (+10 from the seats, −1 for the bank's fee)."
    expect(page.locator("#result")).to_contain_text(adds_up)
    page.locator(".seat").first.click()
    expect(page.locator("#totals .split")).to_contain_text("Bank's fees−1")
    parts = page.locator("#totals dd").all_inner_texts()
    assert sum(float(part.replace("−", "-")) for part in parts) == pytest.approx(9)
    assert "bank-fee" not in page.locator("main").inner_text()
    follow(page, "History")
    expect(page.locator(".past")).to_contain_text(adds_up)
    expect(page.locator(".past h2")).to_contain_text("Card room")


def test_clear_and_same_for_all_leave_the_next_bankers_bets_alone(page, table):
    table.configure(rules=tc.Rules.load("home"), seats=3)
    visit(page, "play")
    page.locator("input[name=ante]").fill("20")
    deal(page)
    for seat in (2, 3):
        press(page, f"Show Seat {seat}'s cards")
        press(page, "Fold")
    expect(page.locator(".seat[aria-pressed=true]")).to_contain_text("Banks next")
    expect(page.locator("#clear")).to_be_disabled()
    expect(page.locator("#copy")).to_be_disabled()
    page.locator(".seat").nth(2).click()
    page.locator("input[name=ante]").fill("7")
    press(page, "Same for all")
    sit(page, banker="3")
    expect(page.locator(".seat")).to_contain_text(["Bets 7", "Bets 20", "Banks next"])


def test_a_bet_that_is_merely_too_large_is_not_running_low(page):
    visit(page, "play")
    page.locator("input[name=ante]").fill("500")
    deal(page)
    expect(page.locator("#refusal")).to_contain_text("Lower Ante to 497 or less.")
    expect(page.locator("#bust")).to_have_count(0)
    page.locator("input[name=ante]").fill("497")
    deal(page)
    expect(page.locator("#deciding")).to_be_visible()


def test_history_has_new_stacks_and_restarts_in_their_order(page, table):
    table.deal(1, {1: {"prime": 100}})
    table.top_up(2, 1)
    table.start_again(2)
    table.deal(2, {1: {"prime": 100}})
    table.top_up(3, 1)
    table.start_again(3)
    visit(page, "play/history")
    newest_first = [
        "Started again",
        "new stack:",
        "Round 2",
        "Started again",
        "new stack:",
        "Round 1",
    ]
    expect(page.locator("#rounds > *")).to_have_text(list(map(re.compile, newest_first)))


def test_the_coach_links_to_the_hand_in_odds(page, deck):
    deck.tops.append("Qs 6h 4d 2c 7d 9h")
    visit(page, "play")
    deal(page)
    press(page, "Hint")
    follow_to_odds(page)
    expect(page.locator("[name=hand]")).to_have_value("Qs 6h 4d")
    expect(page.locator("main")).to_contain_text("18,424")
    page.go_back()
    press(page, "Fold")
    expect(page.locator("#result .coach a")).to_have_attribute("href", re.compile(r"Qs\+6h\+4d"))


def test_the_drill_links_to_the_hand_in_odds(page):
    visit(page, "play/drill?rules=card-up")
    hand = card_names(page, "hand") + card_names(page, "seen")
    press(page, "Fold")
    follow_to_odds(page)
    assert set(hand) <= set(card_names(page, "main"))


def test_a_read_of_several_cards_shows_their_groups_and_links_to_them(page, table, deck):
    table.configure(rules=tc.Rules.load("standard | exposed=2 | read=A; J Q K"))
    deck.tops.append("Qs 6h 4d 2c Ad 9h")
    visit(page, "play")
    deal(page)
    groups = ["a card read as A", "a card read as any other card", "face-down card"]
    assert card_names(page, "dealer-cards") == groups
    assert not re.search("2c|Ad|9h", str(table_of(page)))
    press(page, "Hint")
    advice = page.locator("#hint p").first.inner_text()
    follow_to_odds(page)
    expect(page.locator("main")).to_contain_text(advice.partition(".")[0])


def test_the_blind_says_why_it_came_back(page, table, deck):
    table.configure(rules=tc.Rules.load("ultimate"))
    deck.tops.append("Ks 9h 4c Qh 3c 2d")
    visit(page, "play")
    deal(page)
    press(page, "Play")
    blind = page.locator("#result li", has_text="Blind").locator(".why")
    expect(blind).to_contain_text("King high beat the dealer's queen high")
    expect(blind).to_contain_text("flush or better, but comes back on any other win")


def test_the_strategy_card_explains_an_edge_below_zero(page):
    visit(page, "play/card?rules=teen-patti|wild=A K 7 4")
    expect(page.locator("#card")).to_contain_text("1,264")
    expect(page.locator("#card")).to_contain_text("favours the player")
