"""Each game with a shoe or a score is found, learned and played at 390 px, through a reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import card_names, deal, follow, press, quiet, reload, sit, visit

POKER_HANDS = re.compile(
    r"\b(flush|straight|(queen|king|ace|jack) high|high card)\b", re.IGNORECASE
)


@pytest.fixture
def screen():
    return {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def learn_and_sit(page, title, lesson):
    visit(page, "how")
    page.locator("summary", has_text=title).first.click()
    expect(page.locator("details[open]").last).to_contain_text(re.compile(lesson))
    follow(page, "Play")
    sit(page, game=title)


def deal_and_reload(page):
    deal(page)
    cards = card_names(page, "table")
    reload(page)
    assert card_names(page, "table") == cards


def assert_no_poker(page):
    quiet(page)
    assert not POKER_HANDS.search(page.locator("main").inner_text())


@pytest.mark.smoke
def test_rummy(page, deck, assert_accessible):
    deck.tops.append("5h 6h 3c 9s 2d 2c")
    learn_and_sit(page, "Three Card Rummy", "counts? nothing")
    expect(page.locator("#qualifier")).to_contain_text("20 or less")
    expect(page.get_by_role("table", name="Play")).to_contain_text("4 to 1")
    page.locator("input[name=rummy-bonus]").fill("5")
    deal_and_reload(page)
    expect(page.locator("#seat-label")).to_have_text("You: 3 points")
    assert card_names(page, "seat-cards") == [
        "three of clubs",
        "six of hearts, counts nothing",
        "five of hearts, counts nothing",
    ]
    press(page, "Hint")
    expect(page.locator("#hint")).to_contain_text("Play. With 3 points")
    assert_no_poker(page)
    press(page, "Play")
    # The Ante of 10 wins 10, Play wins 20, and the Rummy Bonus of 5 wins 10.
    expect(page.locator("#banner")).to_have_text("Won 40")
    expect(page.locator("#dealer-label")).to_have_text("Dealer: 9 points")
    assert sum("counts nothing" in name for name in card_names(page, "dealer-cards")) == 2
    assert_no_poker(page)
    follow(page, "History")
    assert_no_poker(page)
    follow(page, "Strategy card")
    expect(page.locator("#card")).to_contain_text("20 or less")
    assert_no_poker(page)
    follow(page, "Drill")
    expect(page.locator(".drill-felt")).to_contain_text(re.compile(r"Your hand: \d+ points"))
    press(page, "Fold")
    assert_no_poker(page)
    follow(page, "Table")
    assert_accessible()


def test_three_card_blackjack(page, deck):
    deck.tops.append("As 7d Kh 9c Td 8h")
    learn_and_sit(page, "Three Card Blackjack", "21")
    deal_and_reload(page)
    expect(page.locator("#seat-label")).to_have_text("You: Blackjack")
    assert card_names(page, "seat-cards")[-1] == "seven of diamonds, counts nothing"
    assert card_names(page, "dealer-cards") == ["nine of clubs", "face-down card", "face-down card"]
    press(page, "Play")
    expect(page.locator("#banner")).to_have_text("Won 20")
    expect(page.locator("#dealer-label")).to_have_text("Dealer: 19 points")
    assert_no_poker(page)
    follow(page, "Drill")
    press(page, "Play")
    expect(page.locator("#score")).to_contain_text("of 1 right")
    assert_no_poker(page)


def test_three_card_baccarat(page, deck):
    deck.tops.append("Ks Qd 7h 9c 8d Th")
    learn_and_sit(page, "Three Card Baccarat", "last digit")
    deal_and_reload(page)
    expect(page.locator("#seat-label")).to_have_text("You: 7 points with two faces")
    expect(page.locator("#dealer-label")).to_have_text("Dealer: 7 points")
    expect(page.locator("#banner")).to_have_text("Won 9.50")
    assert_no_poker(page)


def test_21_plus_3(page, deck, assert_accessible):
    deck.tops.append("7h 7h 7h")
    learn_and_sit(page, "21+3", "no dealer's hand")
    page.get_by_text("More side bets").click()
    page.locator("input[name=lucky-lucky]").fill("1")
    deal_and_reload(page)
    assert card_names(page, "seat-cards") == ["seven of hearts"] * 3
    expect(page.locator(".dealer")).to_have_count(0)
    expect(page.locator("#seat-label")).to_contain_text("21 points")
    # 21+3 pays 100 to 1 on 10, and Lucky Lucky 200 to 1 on 1.
    expect(page.locator("#banner")).to_have_text("Won 1,200")
    assert_accessible()
    follow(page, "History")
    expect(page.locator(".past")).to_contain_text("Won 1,200")
    expect(page.locator(".past")).not_to_contain_text("Dealer")
