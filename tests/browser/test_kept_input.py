"""What a person entered is never lost or swapped."""

import re

from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    configure,
    deal,
    downloaded,
    follow,
    pick_game,
    press,
    quiet,
    reload,
    save_as,
    saved,
    sit,
    table_of,
    visit,
)
from tests.helpers import cli_json


def bet(page, seat, ante):
    page.locator(".seat").nth(seat - 1).click()
    press(page, "Clear")
    page.locator("input[name=ante]").fill(ante)


def dealt_cents(page):
    return {hand["seat"]: hand["cents"] for hand in table_of(page)["round"]["hands"]}


def test_each_seat_keeps_its_own_bets(page):
    visit(page, "play")
    sit(page, seats="3")
    for seat, ante in ((1, "5"), (2, ""), (3, "200")):
        bet(page, seat, ante)
    follow(page, "Odds", "Play", "History", "Strategy card", "Table")
    reload(page)
    deal(page)
    assert dealt_cents(page) == {1: {"ante": 500}, 3: {"ante": 20_000}}
    for seat in (1, 3):
        press(page, f"Show Seat {seat}'s cards")
        press(page, "Fold")
    bet(page, 1, "")
    bet(page, 3, "20")
    follow(page, "History", "Table")
    deal(page)
    assert dealt_cents(page) == {3: {"ante": 2000}}


def test_a_refused_paste_is_not_saved_played_or_downloaded_as_the_old_rules(page):
    visit(page, "odds")
    page.get_by_label("Or paste one").fill("Flosh 9 to 1")
    follow(page, "Trip")
    reload(page)
    save_as(page, "mine")
    expect(page.locator("#save-outcome")).to_contain_text("Nothing was done")
    for button, place in (("Download", "#save-outcome"), ("Sit down and play it", "#sit-outcome")):
        press(page, button)
        expect(page.locator(place)).to_contain_text("Flosh")
    assert saved(page) == {}
    follow(page, "Cost")
    expect(page.get_by_label("Or paste one")).to_have_value("Flosh 9 to 1")
    press(page, "Discard that change")
    save_as(page, "mine")
    expect(page.locator("#save-outcome")).to_have_text("Saved as mine.")
    page.get_by_label("Known tables").select_option("1-4-6-30-40")
    expect(page.locator("#save-outcome")).to_be_empty()


def test_back_leaves_the_edited_rules_in_the_address(page):
    visit(page, "odds/trip")
    follow(page, "Cost")
    page.locator("#lines").get_by_label("Flush", exact=True).fill("4")
    quiet(page)
    page.go_back()
    expect(page).to_have_url(re.compile(r"/odds/trip/?\?rules=standard&pay.pair-plus.flush=4&"))


def test_saved_sets_are_named_confirmed_and_updated(page):
    visit(page, "odds?rules=standard|ties=player&ante=10")
    for name in ("Twin", "A"):
        save_as(page, name)
    reload(page)
    expect(page.locator("#setup-name")).to_have_text("A")
    page.get_by_label("Known tables").select_option("1-4-6-25-40")
    expect(page.locator("#setup-name")).to_have_text("A (changed)")
    save_as(page, "Twin")
    expect(page.get_by_label("Name for these rules")).to_have_accessible_description(
        re.compile("saved as 'Twin'")
    )
    press(page, "Delete A")
    press(page, "Cancel")
    assert list(saved(page)) == ["A", "Twin"]
    press(page, "Update Twin")
    page.locator("#confirm").get_by_role("button", name="Update Twin").click()
    expect(page.locator("#setup-name")).to_have_text("Twin")
    assert ["1-4-6-25-40" in line for line in saved(page).values()] == [False, True]
    press(page, "Delete Twin")
    page.locator("#confirm").get_by_role("button", name="Delete Twin").click()
    assert list(saved(page)) == ["A"]


def test_save_download_and_sit_down(page):
    visit(page, "odds?rules=standard|pair-plus=1-4-6-25-40&ante=25&prime=2")
    save_as(page, "My <casino>")
    rules = tc.Rules.load(downloaded(page, page.get_by_role("button", name="Download", exact=True)))
    assert (rules.name, rules) == ("My <casino>", tc.Rules.load("standard|pair-plus=1-4-6-25-40"))
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "my-casino.toml"
    press(page, "Sit down and play it")
    expect(page.locator("#rules-name")).to_have_text("My <casino>")
    expect(page.locator("input[name=ante]")).to_have_value("25")
    follow(page, "Odds")
    expect(page.locator("#cost")).to_contain_text("25 on the Ante and 2 on Prime")
    expect(page.locator("#setup-name")).to_have_text("My <casino>")
    pick_game(page, "Muflis")
    follow(page, "Play")
    expect(page.locator("#offer")).to_contain_text("Muflis")
    press(page, "Play those rules")
    expect(page.locator("#rules-name")).to_have_text("Muflis")


def test_a_corrected_file_with_a_saved_sets_name_is_its_own_rules(page, tmp_path):
    visit(page, "odds?rules=standard|ties=player")
    save_as(page, "vegas")
    file, chooser = tmp_path / "rules.toml", page.locator("#save-form [name=file]")
    text = cli_json("rules original")["toml"].replace('"original"', '"vegas"')
    file.write_text(text.replace('"push"', '"psh"'))
    chooser.set_input_files(file)
    expect(page.locator("#save-outcome")).to_contain_text("psh")
    file.write_text(text)
    chooser.set_input_files(file)
    expect(page.locator("#setup-name")).to_have_text("vegas (changed)")
    press(page, "Sit down and play it")
    assert table_of(page)["rules"]["line"] == "original"


def test_fields_and_side_stakes_outlast_other_views_and_other_rules(page):
    typed = {"Rounds an hour": "45", "Hours of play": "2", "Bankroll": "750", "Prime": "3"}
    visit(page, "odds/trip")
    for label, text in typed.items():
        page.get_by_role("textbox", name=label).fill(text)
    pick_game(page, "Muflis")
    follow(page, "Play", "How it works", "Odds", "Trip")
    pick_game(page, "Three Card Poker")
    for label, text in typed.items():
        expect(page.get_by_role("textbox", name=label)).to_have_value(text)


def test_a_seat_that_left_gives_up_its_name(page):
    visit(page, "play")
    for seats, label in (("2", "Seat 2"), ("1", "Seat 1")):
        configure(page, seats=seats)
        page.get_by_label(label, exact=True).fill("Ada")
        press(page, "Apply")
    assert [seat["name"] for seat in table_of(page)["seats"]] == ["Ada"]
