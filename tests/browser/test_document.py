"""The screen, the link and the saved rules are those of the fields as they stand."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    follow,
    open_fold,
    pick_game,
    press,
    quiet,
    reload,
    save_as,
    saved,
    table_of,
    type_in,
    visit,
)


def pay(page, title):
    return page.locator("#lines").get_by_label(title, exact=True)


def rule(page, label):
    open_fold(page, "House rules")
    return page.locator("#house-form").get_by_label(re.compile(f"^{label}"))


def add(page, example):
    visit(page, "odds/bet")
    press(page, f"Add {example}")
    quiet(page)


def top_odds(line, bet="lucky-sevens"):
    return tc.Rules.load(line).wagers[bet].lines[0].pay.odds


@pytest.mark.smoke
def test_a_pay_changed_under_cost_is_the_one_in_write_a_bet(page):
    add(page, "Lucky Sevens")
    before = page.locator("#bet-lead").inner_text()
    follow(page, "Cost")
    page.locator("[name=paytable]").select_option(label="Lucky Sevens")
    type_in(pay(page, "Three sevens"), "200 to 1", 20)
    follow(page, "Write a bet")
    expect(page.locator("[name=pays-0]")).to_have_value("200 to 1")
    expect(page.locator("#bet-lead")).to_contain_text("Lucky Sevens has a house edge")
    assert page.locator("#bet-lead").inner_text() != before
    save_as(page, "mine")
    assert top_odds(saved(page)["mine"]) == 200


def test_a_table_pasted_over_a_written_bet_is_where_its_next_edit_starts(page):
    add(page, "Lucky Sevens")
    follow(page, "Cost")
    page.locator("[name=paytable]").select_option(label="Lucky Sevens")
    page.get_by_label("Or paste one").fill("2-16-250")
    follow(page, "Write a bet")
    expect(page.locator("[name=pays-0]")).to_have_value("250 to 1")
    type_in(page.locator("[name=pays-1]"), "17", 20)
    save_as(page, "mine")
    lines = tc.Rules.load(saved(page)["mine"]).wagers["lucky-sevens"].lines
    assert [line.pay.odds for line in lines] == [250, 17, 2]


def test_a_meter_changed_under_house_rules_is_the_one_in_write_a_bet(page):
    add(page, "Two Jackpots")
    type_in(rule(page, "Meter: major"), "7,500", 20)
    expect(page.locator("[name=meter-now-0]")).to_have_value("7,500")
    save_as(page, "mine")
    assert tc.Rules.load(saved(page)["mine"]).table.meters["major"] == 750_000


def test_a_bundled_bets_meter_is_carried_into_its_form(page):
    visit(page, "odds/bet?rules=millionaire&editing=millionaire")
    rule(page, "Major").fill("90,000")
    expect(page.locator("[name=meter-now-1]")).to_have_value("90,000")
    page.locator("[name=meter-now-1]").fill("95,000")
    expect(rule(page, "Meter: major")).to_have_value("95,000")
    save_as(page, "mine")
    assert tc.Rules.load(saved(page)["mine"]).table.meters["major"] == 9_500_000


def test_the_bet_on_screen_goes_with_another_game_to_the_link_and_the_table(page, browser):
    add(page, "Lucky Sevens")
    pick_game(page, "Muflis")
    quiet(page)
    with browser.new_context() as fresh:
        other = fresh.new_page()
        visit(other, page.url)
        expect(other.get_by_label("Title")).to_have_value("Lucky Sevens")
    save_as(page, "mine")
    line = saved(page)["mine"]
    assert (top_odds(line), tc.Rules.load(line).wins) == (300, "low")
    press(page, "Sit down and play it")
    assert table_of(page)["rules"]["line"] == line


def test_an_unfinished_bet_stops_saving_and_says_so_on_every_view(page):
    add(page, "A blank bet")
    follow(page, "Trip")
    save_as(page, "mine")
    expect(page.locator("#save-outcome")).to_contain_text("Nothing was done")
    press(page, "Go to that bet")
    press(page, "Take my-bet off")
    press(page, "Take it off")
    save_as(page, "mine")
    assert saved(page) == {"mine": "standard"}


def test_a_new_bet_never_replaces_one_of_the_tables(page):
    add(page, "Lucky Sevens")
    name = page.get_by_label("Name in links")
    name.fill("prime")
    expect(name).to_have_accessible_description(re.compile("already has a bet named prime"))
    name.press_sequentially("-time")
    save_as(page, "mine")
    rules = tc.Rules.load(saved(page)["mine"])
    assert rules.wagers["prime"] == tc.Rules.load().wagers["prime"]
    assert rules.title("prime-time") == "Lucky Sevens"


@pytest.mark.parametrize(
    ("base", "typed", "text", "chosen", "option"),
    [
        ("standard", "Read only as", "A; J Q K", "Cards exposed", "1"),
        ("standard|wins=low", "Wild cards", "AK47", "Winning hand", "high"),
    ],
)
def test_a_refusal_goes_with_its_cause(page, base, typed, text, chosen, option):
    visit(page, f"odds?rules={base}")
    rule(page, typed).fill(text)
    expect(rule(page, typed)).to_have_attribute("aria-invalid", "true")
    rule(page, chosen).select_option(option)
    expect(page.locator("[aria-invalid], .stale, #desk-warnings p")).to_have_count(0)
    press(page, "Sit down and play it")
    expect(page.locator("#deal")).to_be_visible()


def test_discarding_a_change_keeps_the_last_good_value(page):
    visit(page, "odds")
    rule(page, "Maximum win").fill("25,000")
    pay(page, "Flush").fill("4")
    save_as(page, "mine")
    for field, text in (
        (rule(page, "Maximum win"), "lots"),
        (pay(page, "Flush"), "four-ish"),
        (page.get_by_label("Or paste one"), "Flosh 9"),
    ):
        field.fill(text)
        quiet(page)
        reload(page)
        press(page, "Discard that change")
        quiet(page)
    expect(rule(page, "Maximum win")).to_have_value("25,000")
    expect(pay(page, "Flush")).to_have_value("4")
    expect(page.locator("#setup-name")).to_have_text("mine")


def test_an_error_stays_on_its_own_pay(page):
    visit(page, "odds")
    pay(page, "Flush").fill("four-ish")
    pay(page, "Straight").fill("5")
    quiet(page)
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "pay.pair-plus.flush")
    expect(page.locator("#details")).to_contain_text("(1-3-5-30-40)")


def test_an_empty_field_means_none_and_shows_an_example(page):
    visit(page, "odds")
    open_fold(page, "House rules")
    for field in page.locator("#house-form input").all():
        assert field.input_value() != "none"
        assert field.input_value() or field.get_attribute("placeholder")
    rule(page, "Maximum win").press_sequentially("25,000")
    rule(page, "Dealer needs").fill("")
    save_as(page, "mine")
    wanted = tc.Rules.load(set={"max-win": 25_000, "qualifier": "none"})
    assert tc.Rules.load(saved(page)["mine"]) == wanted


def test_a_bet_that_was_taken_off_can_be_put_back(page):
    visit(page, "odds/bet?rules=teen-patti&editing=their-hand")
    press(page, "Take Their Hand off")
    expect(page.get_by_role("textbox", name="Their Hand")).to_have_count(0)
    press(page, "Put Their Hand back")
    expect(page.get_by_role("textbox", name="Their Hand")).to_be_visible()


def test_a_stake_follows_its_bet_to_a_new_name(page):
    add(page, "Lucky Sevens")
    stake = page.get_by_role("textbox", name="Lucky Sevens")
    stake.fill("5")
    page.get_by_label("Name in links").clear()
    quiet(page)
    page.get_by_label("Name in links").press_sequentially("lucky", delay=60)
    quiet(page)
    expect(stake).to_have_value("5")
    assert re.findall(r"&([\w-]+)=5\b", page.url) == ["pair-plus", "lucky"]


def test_a_change_of_game_and_a_removed_line_can_be_undone(page):
    add(page, "Lucky Sevens")
    rule(page, "Maximum win").fill("25,000")
    pick_game(page, "Muflis")
    expect(rule(page, "Maximum win")).to_have_value("")
    press(page, "Undo")
    expect(rule(page, "Maximum win")).to_have_value("25,000")
    press(page, "Remove line 1")
    expect(page.locator("[name=pays-0]")).to_have_value("15 to 1")
    press(page, "Undo")
    expect(page.locator("[name=pays-0]")).to_have_value("300 to 1")
    expect(page.locator("#undo")).to_have_count(0)


def test_the_forms_speak_in_their_own_words(page):
    add(page, "A blank bet")
    expect(page.locator("#bet-lead")).to_have_text("Each line needs both When and Pays.")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    rule(page, "Dealer needs").fill("lots")
    page.locator("[name=when-0]").fill("player.totl > 30")
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    assert not re.search(r"qualifier:|bets\.|line 1:", page.locator("main").inner_text())
    page.locator("[name=when-0]").fill("player.total > 30")
    page.locator("[name=pays-0]").fill("3")
    follow(page, "Cost")
    page.locator("[name=paytable]").select_option("my-bet")
    expect(page.locator("#lines")).to_contain_text("30")
    expect(page.locator("#lines")).not_to_contain_text("player.")


def test_a_released_link_with_a_draft_opens_on_that_bet(page):
    lines = [{"name": "", "when": "tied", "pays": "800 to 1"}]
    draft = json.dumps({"name": "heat", "title": "Heat", "stake": "free", "lines": lines})
    visit(page, "odds/bet?" + urlencode({"rules": "standard | ties=push", "draft": draft}))
    expect(page.locator("#bet-lead")).to_contain_text("Heat has a house edge")


def test_a_long_paste_leaves_a_short_link(page):
    visit(page, "odds")
    page.get_by_label("Or paste one").fill("1-4-6-30-40" + " " * 6000)
    quiet(page)
    expect(page).to_have_url(re.compile(r"rules=original&"))


def test_odds_uses_the_tables_meter_as_it_stands(page, table):
    table.deal(1, {1: {"progressive": 100}})
    meter = f"{table.state().meters['progressive'] / 100:,.2f}"
    assert meter != f"{tc.Rules.load().table.meters['progressive'] / 100:,.2f}"
    visit(page, "odds")
    expect(page.locator("#details")).to_contain_text(meter)
    pay(page, "Flush").fill("4")
    quiet(page)
    expect(page.locator("#details")).to_contain_text(meter)
    table.deal(2, {1: {"progressive": 100}})
    moved = table.state().meters
    press(page, "Sit down and play it")
    quiet(page)
    assert table.state().meters == moved


def test_the_picker_gives_each_game_a_title_a_line_and_an_edge(page, assert_accessible):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, "play")
    follow(page, "Odds")
    assert not any("ui/edge" in address for address in asked)
    page.locator(".game-field").click()
    quiet(page)
    games = page.locator("#picker .game")
    expect(games.first).to_contain_text("3.37% house edge on Ante")
    assert all(re.search(r"\d%", game.inner_text()) for game in games.all())
    for words in ("Muflis", "AK47", "flashed", "home game"):
        expect(page.locator("#picker")).to_contain_text(re.compile(words, re.IGNORECASE))
    assert not re.search(r"\||\w=\w", page.locator("#picker").inner_text())
    assert_accessible()
    press(page, "Close")
    pick_game(page, "Millionaire")
    expect(page.locator("#cost .lead")).to_contain_text("5 on Millionaire")
