"""With late replies, what is typed a key at a time counts, and what is shown answers it."""

import re

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    delay_replies,
    follow,
    open_fold,
    press,
    quiet,
    save_as,
    saved,
    type_in,
    visit,
)


@pytest.fixture(autouse=True)
def _late(page):
    delay_replies(page, most_ms=200)


@pytest.mark.parametrize("pace_ms", [40, 150])
def test_no_reply_rewrites_a_field(page, pace_ms):
    visit(page, "odds")
    page.get_by_text("House rules", exact=True).click()
    type_in(field := page.get_by_label("Maximum win", exact=True), "25,000", pace_ms)
    save_as(page, "capped")
    expect(field).to_have_value("25,000")
    assert tc.Rules.load(saved(page)["capped"]) == tc.Rules.load("standard|max-win=25000")


def test_the_price_of_half_a_pay_never_stands_for_the_whole(page):
    visit(page, "odds/bet")
    press(page, "Add Bad Beat")
    type_in(pays := page.get_by_role("textbox", name="Pays").first, "3")
    expect(lead := page.locator("#bet-lead")).to_contain_text("21.94%")
    pays.press_sequentially("00", delay=100)
    assert "21.94%" not in lead.inner_text()
    expect(lead).to_contain_text("18.14%")


def test_compare_keeps_a_paste_with_its_bet_and_follows_a_saved_set(page):
    visit(page, "odds?rules=standard|ties=player")
    save_as(page, "mine")
    follow(page, "Compare")
    page.locator("[name=b]").select_option(label="mine")
    type_in(pasted := page.locator("[name=a-pays]"), "1-4-6-25-35", 20)
    page.get_by_label("Paytable to vary").select_option(label="Ante Bonus")
    expect(pasted).to_have_value("")
    page.get_by_label("Paytable to vary").select_option(label="Pair Plus")
    expect(pasted).to_have_value("1-4-6-25-35")
    follow(page, "Cost")
    type_in(page.locator("#lines").get_by_label("Flush", exact=True), "4")
    open_fold(page, "Save, download or open")
    press(page, "Update mine")
    page.locator("#confirm").get_by_role("button", name="Update mine").click()
    follow(page, "Compare")
    # That is 3.24% of the Ante, and 2.32% of half as much.
    expect(page.locator("#comparison")).to_contain_text("4.40%")


def test_the_example_hand_is_not_picked(page):
    visit(page, "odds/hands")
    page.get_by_text("Pick your cards").click()
    for name in ("queen of spades", "nine of diamonds", "two of clubs"):
        page.locator("#hand-deck").get_by_role("button", name=name).click()
    expect(page.locator("[name=hand]")).to_have_value("Qs 9d 2c")
    expect(page.locator("#hand .lead")).to_contain_text("Play.")


def test_a_doubtful_paste_opens_the_form_with_what_was_understood(page):
    visit(page, "odds")
    page.get_by_label("Or paste one").fill(
        "Pair 1\nFlosh 4\nStraight 5\nThree of a kind 25\nStraight flush 35"
    )
    quiet(page)
    expect(page.locator("#lines").get_by_label("Straight", exact=True)).to_have_value(
        re.compile("^5")
    )
    expect(page.locator("#lines").get_by_label("Flush", exact=True)).to_have_attribute(
        "aria-invalid", "true"
    )


def test_a_risk_means_what_it_does_on_the_command_line_and_a_stake_below_the_minimum_is_said(page):
    visit(page, "odds/trip?rules=standard&ante=10")
    type_in(page.get_by_role("textbox", name="Bankroll"), "120")
    type_in(page.locator("[name=risk]"), "0.05")
    quiet(page)
    expect(page.locator("main")).to_contain_text("The risk 0.05 was read as 5%.")
    expect(page.locator("main")).to_contain_text("going bust within 5%")
    expect(page.locator("main")).not_to_contain_text("within 0.05%")
    expect(page.locator("main")).to_contain_text(re.compile("minimum (of|is) 5"))
