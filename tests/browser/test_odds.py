import re

import openpyxl
import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    STALE,
    deal,
    downloaded,
    follow,
    pick_game,
    press,
    quiet,
    reload,
    table_of,
    visit,
)
from tests.helpers import DATA

PASTE = """Pair Plus
Straight Flush 40 to 1
3 of a Kind 25 to 1
Straight 6 to 1
Flush 4 to 1
Pair 1 to 1"""


@pytest.mark.smoke
def test_odds_opens_on_a_finished_example(page, assert_accessible):
    visit(page, "odds")
    expect(page.locator("#cost .lead")).to_contain_text(
        "10 on the Ante and 5 on Pair Plus, this table costs 0.70"
    )
    page.get_by_text("Prime (3-4)").click()
    expect(page.get_by_role("cell", name="Six of one colour")).to_be_visible()
    page.get_by_text("House rules").click()
    page.get_by_text("Save, download or open").click()
    assert_accessible()


def test_editing_pasting_and_a_bad_paste(page, assert_accessible):
    visit(page, "odds")
    page.locator("#lines").get_by_label("Flush", exact=True).fill("4")
    expect(page.locator("#details")).to_contain_text("(1-4-6-30-40): house edge 2.32%")
    paste = page.get_by_label("Or paste one")
    paste.fill(PASTE)
    expect(page.locator("#lines").get_by_label("Three of a kind")).to_have_value("25 to 1")
    expect(page.locator("#details")).to_contain_text("3.49%")
    paste.fill(PASTE + "\n<i>Flosh</i> 9 to 1")
    expect(paste).to_have_accessible_description(re.compile("'<i>Flosh</i>' is not understood"))
    assert_accessible()
    page.get_by_label("Ante", exact=True).fill("20")
    expect(page.locator("#cost")).to_contain_text("20 on the Ante")
    expect(page.locator("#cost")).to_have_class(STALE)
    page.get_by_label("Known tables").select_option("1-4-5-30-40")
    expect(page.locator("#details")).to_contain_text("5.57%")
    expect(page.locator(".stale, .error")).to_have_count(0)
    expect(paste).to_have_value("")
    paste.fill("Flush $4\nPair $1")
    expect(page.locator("#notes")).to_contain_text("is all money")
    paste.fill((DATA / "cases" / "two-tables.txt").read_text())
    press(page, "1-4-6-25-40")
    expect(page.locator("#details")).to_contain_text("(1-4-6-25-40)")


def test_a_link_reproduces_the_view(page, browser):
    visit(page, "odds/trip")
    page.get_by_label("Ante", exact=True).fill("$25")
    page.get_by_label("Rounds an hour").fill("40")
    page.get_by_label("Strategy", exact=True).fill("play if player >= 'K-3-2'")
    page.get_by_text("House rules").click()
    page.get_by_label("Ties").select_option("player")
    page.get_by_role("textbox", name="Bankroll").fill("900")
    quiet(page)
    expect(page.locator("#trip .lead")).to_contain_text("900 credits for 120 rounds")
    with browser.new_context(service_workers="block") as fresh:
        other = fresh.new_page()
        visit(other, page.url)
        assert (
            other.locator("#trip .note").first.text_content()
            == page.locator("#trip .note").first.text_content()
        )


def test_an_unreadable_link_says_so_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 664})
    visit(page, "odds?rules=standard|ties=nobody")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    press(page, "Use the standard rules")
    expect(page.locator("#cost")).to_contain_text("this table costs")


def test_writing_a_bet_and_playing_it(page, assert_accessible):
    visit(page, "odds/bet")
    expect(page.locator("#bet-lead")).to_contain_text("Pair Plus has a house edge of 7.28%")
    press(page, "Add Bad Beat")
    expect(page.locator("#bet-lead")).to_contain_text("Bad Beat has a house edge of 8.85%")
    press(page, "Add Lucky 21")
    expect(page.locator("#bet-lead")).to_contain_text("6.30%")
    when = page.get_by_label("When").nth(1)
    when.fill("player.totl == 21")
    expect(when).to_have_accessible_description(re.compile("totl"))
    assert_accessible()
    when.fill("player == 'three of a kind'")
    page.get_by_label("Title").fill("<b>Mine</b>")
    expect(page.locator(".chance").nth(1)).to_have_text("0.2172%, or 1 in 460.4")
    page.get_by_role("textbox", name="<b>Mine</b>").fill("2")
    for bet in ("Ante", "Pair Plus"):
        page.get_by_role("textbox", name=bet).fill("none")
    press(page, "Sit down and play it")
    deal(page)
    expect(page.locator("#result li")).to_contain_text("<b>Mine</b> 2")
    assert table_of(page)["round"]["hands"][0]["cents"] == {"lucky-21": 200}


def test_comparing_four_tables(page, assert_accessible):
    visit(page, "odds/compare")
    expect(page.locator("#comparison .lead")).to_contain_text(
        "B (Original Pair Plus) is better. It beats A by 2.48 points"
    )
    for letter, rules in (("c", "yours"), ("d", "ultimate")):
        page.locator(f"[name={letter}]").select_option(rules)
    page.locator("[name=a-known]").select_option("1-4-6-25-35")
    page.locator("[name=c-pays]").fill(PASTE)
    quiet(page)
    expect(
        page.locator("#comparison .marked").filter(has_text="Pair Plus: three of a kind")
    ).to_contain_text("25 to 130 to 125 to 130 to 1")
    verdict = page.locator("#comparison .lead").inner_text()
    assert_accessible()
    reload(page)
    expect(page.locator("#comparison .lead")).to_have_text(verdict)
    page.locator("[name=d]").select_option(label="Home game")
    expect(page.locator("#comparison")).to_contain_text("Pair Plus is left out")
    page.get_by_text("All known tables").click()
    expect(page.locator("#known-tables")).to_contain_text("1-3-6-30-40-50")


def test_the_hand_explorer_and_habits(page, assert_accessible):
    visit(page, "odds/hands?rules=standard&pair-plus=5")
    expect(page.locator("#hand")).to_contain_text("Why Q-6-4?")
    expect(page.locator("#hand")).to_contain_text("This assumes an Ante of 1")
    page.get_by_label("Ante", exact=True).fill("10")
    quiet(page)
    page.get_by_text("Pick your cards").click()
    for name in ("queen of spades", "six of hearts", "three of diamonds"):
        page.locator("#hand-deck").get_by_role("button", name=name).click()
    expect(page.locator("#hand .lead")).to_contain_text("Fold.")
    expect(page.locator("#hand")).to_contain_text("12,380")
    page.locator("#hand").get_by_text("The numbers behind").click()
    rows = (
        downloaded(page, page.locator("#hand").get_by_text("Download as CSV"))
        .read_text()
        .splitlines()
    )
    assert rows[0].startswith("Hand,")
    page.get_by_text("Pick the dealer's cards").click()
    page.locator("#seen-deck").get_by_role("button", name="two of clubs").click()
    expect(page.locator("#hand .lead")).to_contain_text("Play.")
    page.get_by_role("textbox", name="Dealer cards seen").fill("none")
    expect(page.locator("#hand .lead")).to_contain_text("Fold.")
    page.get_by_label("Your own weakest hand").fill("J-10-7")
    expect(page.locator("#habit-costs")).to_contain_text("Play J-T-7 or better")
    expect(page.locator("#habit-costs")).to_contain_text("7.65%")
    assert_accessible()
    page.get_by_label("Your own weakest hand").fill("best play")
    quiet(page)
    expect(page.locator(".stale, .error")).to_have_count(0)


def test_the_planner_and_luck(page, assert_accessible):
    visit(page, "odds/trip?rules=standard&ante=10")
    expect(page.locator("#trip .lead")).to_contain_text("25.8%")
    expect(page.locator("#needed")).to_contain_text("Bring 490")
    page.get_by_role("textbox", name="Bankroll").fill("1000")
    expect(page.locator("#needed")).to_contain_text(
        "With 1,000 credits, bet at most 20 on the Ante"
    )
    page.get_by_label("Stop on reaching").fill("100")
    expect(page.get_by_label("Stop on reaching")).to_have_accessible_description(
        re.compile("not above the bankroll")
    )
    page.get_by_label("Stop on reaching").fill("1500")
    expect(page.locator("#trip")).to_contain_text("Reach 1,500")
    page.get_by_label("Rebate on a loss").fill("20%")
    page.get_by_label("Comps").fill("25%")
    plan = {"bankroll_cents": 100_000, "goal_cents": 150_000, "rounds": 180}
    back = tc.risk(cents={"ante": 1000}, rebate="20%", comps="25%", **plan)
    for cents in (back.rebate_cents, back.comps_cents):
        expect(page.locator("#trip")).to_contain_text(f"{cents / 100:.2f}")
    page.get_by_label("Net result").fill("700")
    expect(page.locator("#luck .lead")).to_contain_text("as good as +700")
    assert_accessible()


def test_the_analysts_tools(page, tmp_path, assert_accessible):
    (tmp_path / "log.csv").write_text("player,dealer,pair_plus,net\n2s 7s 9s,As Kd 4c,5,20\n")
    visit(page, "odds/analyst")
    page.get_by_label("A log in CSV").set_input_files(tmp_path / "log.csv")
    expect(page.locator("#audit .lead")).to_contain_text("1 mispayment")
    assert_accessible()
    press(page, "Use 1-4-6-30-40")
    expect(page.locator("#design")).to_contain_text("The table is now 1-4-6-30-40")
    expect(page.locator("#audit .lead")).to_contain_text("paid correctly")
    page.get_by_label("Seed of its simulation").fill("77123")
    report = downloaded(page, page.get_by_text("Download as HTML")).read_text(encoding="utf-8")
    assert "77123" in report
    assert tc.Rules.load("original").fingerprint in report
    page.get_by_label("It covers").select_option(label="Pair Plus alone")
    with downloaded(page, page.get_by_text("Download as a workbook")).open("rb") as file:
        sheets = openpyxl.load_workbook(file).sheetnames
    assert "Pair Plus" in sheets
    assert "Prime" not in sheets
    card = downloaded(page, page.get_by_text("Download the rack card")).read_text(encoding="utf-8")
    assert "4 to 1" in card
    assert "Combinations" not in card


def test_a_double_click_on_use_applies_one_paytable(page):
    visit(page, "odds/analyst")
    use = page.locator("#design button[value]").nth(3)
    wanted = use.get_attribute("value")
    use.click()
    quiet(page)
    assert use.get_attribute("value") != wanted
    use.dispatch_event("click", {"detail": 2})
    follow(page, "Cost")
    expect(page.locator("#details")).to_contain_text(f"Pair Plus ({wanted})")


@pytest.mark.parametrize("refusals", [()])
def test_auditing_a_file_that_was_since_edited_says_so(page, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("player,dealer,pair_plus,net\n2s 7s 9s,As Kd 4c,5,20\n")
    visit(page, "odds/analyst")
    page.get_by_label("A log in CSV").set_input_files(log)
    expect(page.locator("#audit .lead")).to_contain_text("1 mispayment")
    log.write_text("player,dealer,pair_plus,net\n2s 7s 9s,As Kd 4c,10,30\n")
    pick_game(page, "Original Pair Plus")
    expect(page.locator("#audit")).to_contain_text("has changed since it was chosen")
    expect(page.locator("#unreachable")).to_have_count(0)
    page.get_by_label("A log in CSV").set_input_files(log)
    expect(page.locator("#audit")).not_to_contain_text("has changed")


def test_the_bank_with_one_seat_in_rounds_says_how_its_risk_was_read(page, assert_accessible):
    visit(page, "odds/bank?rules=standard&ante=10&seats=1&deals=10k")
    expect(page.locator("#house")).to_contain_text("480 rounds")
    page.get_by_label("Counted in").select_option("rounds")
    page.get_by_label("Length of the period").fill("100")
    page.get_by_label("Risk of going bust").fill("0.5")
    expect(page.locator("#house")).to_contain_text("The risk 0.5 was read as 50%")
    expect(page.locator("#house")).to_contain_text("100 rounds")
    expect(page.locator("#house")).to_contain_text("33.73")
    assert_accessible()


def test_a_coupon(page, assert_accessible):
    visit(page, "odds/coupon")
    value = page.locator("#coupon-value")
    expect(value).to_contain_text("43.9% of its face")
    expect(value).to_contain_text("Q-T-2")
    assert_accessible()
    page.get_by_label("The Play bet equals my cash alone").check()
    expect(value).to_contain_text(re.compile("always play", re.IGNORECASE))
    page.get_by_label("Kind").select_option("free-bet")
    expect(value.locator(".lead").first).to_contain_text("free bet of 25")
    page.get_by_label("Face value").fill("0")
    expect(page.get_by_label("Face value")).to_have_attribute("aria-invalid", "true")


def test_the_working_badge_can_be_read(page):
    visit(page, "odds")
    page.route("**/ui/cost", lambda route: None)
    page.get_by_label("Ante", exact=True).fill("20")
    badge = page.locator("#cost[aria-busy]").evaluate(
        """(output) => {
          const { content, color, backgroundColor } = getComputedStyle(output, '::after');
          const light = (rgb) => Math.min(...rgb.match(/\\d+/g).map(Number));
          return [content, light(color) - light(backgroundColor)];
        }"""
    )
    assert "Working it out" in badge[0]
    assert badge[1] > 180


@pytest.mark.slow
def test_four_card_on_odds_and_in_the_lab(page):
    visit(page, "odds")
    pick_game(page, "Four Card Poker")
    quiet(page)
    expect(page.locator("#details")).to_contain_text("2.79%")
    follow(page, "Hands")
    expect(page.locator("#habit-costs")).to_contain_text("3.40%")
    expect(page.locator("#hand")).to_contain_text("1,370,754")
    follow(page, "Lab")
    expect(page.locator("#result")).to_contain_text(
        "--rules four-card --bet ante=10 --compare always --compare simple"
    )


def test_long_work_shows_progress_and_can_be_stopped(page):
    page.goto("odds/trip?rules=standard&ante=10&pair-plus=5&bankroll=90000&hours=1500")
    expect(page.locator("#working")).to_contain_text("Planning the trip")
    press(page, "Stop this work")
    expect(page.locator("#trip")).to_contain_text("Stopped.")
    follow(page, "Play")
    deal(page)
    expect(page.locator("#deciding")).to_be_visible()
