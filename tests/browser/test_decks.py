"""Shoes, stripped decks, scores and seen cards, in Odds and the Lab."""

import re

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import follow, open_fold, pick_game, quiet, save_as, saved, visit

VIEWS = ("Cost", "Write a bet", "Compare", "Hands", "Trip", "Coupon", "Bank", "Analyst", "Lab")
POKER = re.compile(r"Q-6-4|K-3-2|high card|queen high", re.IGNORECASE)


@pytest.mark.parametrize(
    ("title", "edge", "hand"),
    [
        ("21+3", "4.62%", "Qs 6h 4d"),
        ("Three Card Rummy", "3.23%", "20 points"),
        ("Three Card Blackjack", "3.42%", "20 points"),
        pytest.param("Three Card Baccarat", "2.41%", "0 points", marks=pytest.mark.slow),
    ],
)
def test_every_view_answers_for_a_game_that_counts_points(page, title, edge, hand):
    visit(page, "lab?rules=standard&rounds=10k&trips=10&hours=1&deals=1k")
    follow(page, "Odds")
    pick_game(page, title)
    expect(page.locator("#details")).to_contain_text(f"house edge {edge}")
    for view in VIEWS:
        follow(page, view)
        if view == "Lab":
            page.locator("#run").click()
            quiet(page)
        papers = page.locator(".papers")
        expect(papers.locator(".lead, #report-outcome").first).to_be_attached()
        expect(page.locator("main :is(.error, .stale, [role=alert])")).to_have_count(0)
        # 21+3 pays on poker hands, and so may name them.
        assert title == "21+3" or not POKER.search(papers.inner_text()), view
        if view == "Hands":
            expect(page.locator("#hand")).to_contain_text(hand)


def test_house_rules_take_a_deck_a_score_and_a_read_in_any_order(page):
    visit(page, "odds?rules=home&ante=10")
    open_fold(page, "House rules")
    page.locator("[name=ranking]").select_option("score")
    page.locator("[name=read]").fill("A; J Q K")
    page.locator("[name=qualifier]").fill("17")
    page.locator("[name=remove]").fill("T")
    page.locator("[name=decks]").select_option("2")
    page.locator("[name=score]").fill("blackjack")
    page.locator("[name=exposed]").select_option("2")
    save_as(page, "mine")
    wanted = tc.Rules.load(
        "home | decks=2 | remove=T | score=blackjack | ranking=score | qualifier=17"
        " | exposed=2 | read=A; J Q K"
    )
    assert tc.Rules.load(saved(page)["mine"]) == wanted
    follow(page, "Hands")
    expect(page.locator("#hand .lead")).to_contain_text("20 points")


def test_the_card_picker_repeats_a_shoes_cards_and_lacks_removed_ones(page, assert_accessible):
    visit(page, "odds/hands?rules=standard|decks=2|remove=T, Qs&ante=10")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    expect(page.locator("#stakes-form")).to_contain_text("Six Card Bonus")
    open_fold(page, "Pick your cards from the deck")
    deck = page.locator("#hand-deck")
    expect(deck.get_by_role("button")).to_have_count(47)
    for name in ("king of hearts", "king of hearts", "five of hearts"):
        deck.get_by_role("button", name=name).click()
    expect(page.locator("[name=hand]")).to_have_value("Kh Kh 5h")
    expect(page.locator("#hand .lead")).to_contain_text("flush")
    open_fold(page, "Pick the other cards seen")
    expect(page.locator("#gone-deck").get_by_role("button", name="king of hearts")).to_be_disabled()
    assert_accessible()


def test_seen_cards_change_the_advice_and_the_cost(page):
    seen = "As Ah Ad Ac Ks Kh"
    visit(page, "odds/hands?rules=standard&ante=10&hand=Qs 6h 3d")
    expect(page.locator("#hand .lead")).to_contain_text("Fold.")
    field = page.get_by_role("textbox", name="Other cards seen")
    field.fill(seen)
    expect(page.locator("#hand .lead")).to_contain_text("Play.")
    follow(page, "Cost")
    edge = tc.odds(seen=seen).bets["pair-plus"].house_edge
    expect(page.locator("#details")).to_contain_text(f"house edge {float(edge):.2%}")
    field.fill("As As")
    expect(field).to_have_accessible_description(re.compile("As"))
