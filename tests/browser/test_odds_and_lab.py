import re

import openpyxl
from playwright.sync_api import expect

import threecard as tc
from tests.helpers import DATA, cli_json

STALE = re.compile("stale")
PASTE = "Pair Plus\nStraight Flush 40 to 1\n3 of a Kind 25 to 1\nStraight 6 to 1\nFlush 4 to 1\nPair 1 to 1"


def open_odds(page, query=""):
    page.goto("/odds" + query)
    expect(page.locator("#design")).not_to_be_empty()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def downloaded(page, locator):
    with page.expect_download() as download:
        locator.click()
    return download.value.path()


def test_odds_opens_on_a_finished_example(page, table, assert_accessible):
    open_odds(page)
    expect(page.locator("#cost .lead")).to_contain_text("10 on the Ante and 5 on Pair Plus, this table costs 0.70")
    expect(page.locator("#paytables caption")).to_have_text([re.compile("7.28%"), re.compile("2.32%")])
    page.get_by_text("All known tables").click()
    expect(page.locator("#paytables details tbody tr").first).to_contain_text("1-4-6-30-40")
    page.get_by_text("Prime (3-4)").click()
    expect(page.get_by_role("cell", name="Six of one colour")).to_be_visible()
    expect(page.locator("#trip")).to_contain_text("Bring 30 to 50 bets")
    expect(page.locator(".plot:has(.main-svg)")).to_have_count(2)
    assert table.state().last is None
    assert_accessible()


def test_editing_pasting_and_a_bad_paste(page, assert_accessible):
    open_odds(page)
    page.locator("#lines").get_by_label("Flush", exact=True).fill("4")
    expect(page.locator("#details")).to_contain_text("(1-4-6-30-40): house edge 2.32%")
    paste = page.get_by_label("Or paste one")
    paste.fill(PASTE)
    expect(page.locator("#lines").get_by_label("Three of a kind")).to_have_value("25 to 1")
    expect(page.locator("#details")).to_contain_text("3.49%")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    paste.fill(PASTE + "\n<i>Flosh</i> 9 to 1")
    expect(paste).to_have_accessible_description(re.compile("'<i>Flosh</i>' is not a line"))
    for output in ("#cost", "#details", "#trip"):
        expect(page.locator(output)).to_have_class(STALE)
    expect(page.locator("#details")).to_contain_text("3.49%")
    assert_accessible()
    page.get_by_label("Ante", exact=True).fill("20")
    expect(page.locator("#cost")).to_contain_text("20 on the Ante")
    expect(page.locator("#cost")).to_have_class(STALE)
    expect(paste).to_have_accessible_description(re.compile("is not a line"))
    page.get_by_label("Known tables").select_option("1-4-5-30-40")
    expect(page.locator("#details")).to_contain_text("5.57%")
    expect(page.locator(".stale, .error")).to_have_count(0)


def test_a_link_reproduces_the_view(page):
    open_odds(page)
    page.get_by_label("Ante", exact=True).fill("$25")
    page.get_by_label("Rounds an hour").fill("40")
    page.get_by_text("House rules").click()
    page.get_by_label("Ties").select_option("player")
    page.get_by_role("textbox", name="Bankroll").fill("900")
    expect(page.locator("#cost")).to_contain_text("Q-6-3")
    expect(page.locator("#trip .lead")).to_contain_text("900 credits for 120 rounds")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    other = page.context.new_page()
    other.goto(page.url)
    for output in ("#cost", "#trip .lead"):
        expect(other.locator(output)).to_have_text(page.locator(output).text_content())


def test_save_download_and_sit_down(page, table):
    open_odds(page, "?rules=standard|pair-plus=1-4-6-25-40&ante=25&prime=2")
    page.get_by_text("Save, download or open").click()
    page.get_by_label("Name for these rules").fill("My <casino>")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#setup-name")).to_have_text("My <casino>")
    rules = tc.Rules.load(downloaded(page, page.get_by_role("button", name="Download", exact=True)))
    assert (rules.name, str(rules.paytables["pair-plus"])) == ("My <casino>", "1-4-6-25-40")
    page.get_by_role("button", name="Sit down and play it").click()
    expect(page.locator("#rules-name")).to_have_text("My <casino>")
    expect(page.locator("input[name=ante]")).to_have_value("25")
    assert table.state().rules == rules
    page.get_by_role("link", name="Odds").click()
    expect(page.locator("#cost")).to_contain_text("25 on the Ante and 2 on Prime")
    page.get_by_label("Rule set").select_option("home")
    expect(page.locator("#setup-name")).to_have_text("home")
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("button", name="Play those rules").click()
    expect(page.locator("#rules-name")).to_have_text("home")


def test_a_corrected_file_with_a_saved_sets_name_is_its_own_rules(page, table, tmp_path):
    page.request.post(
        "/api/v1/rules", data={"name": "vegas", "rules": "standard | ties=player"}, fail_on_status_code=True
    )
    open_odds(page)
    page.get_by_text("Save, download or open").click()
    file, chooser = tmp_path / "rules.toml", page.locator("#save-form [name=file]")
    text = cli_json("rules original")["toml"].replace('"original"', '"vegas"')
    file.write_text(text.replace('"push"', '"psh"'))
    chooser.set_input_files(file)
    expect(chooser).to_have_accessible_description(re.compile("psh"))
    file.write_text(text)
    chooser.set_input_files(file)
    expect(page.locator("#setup-name")).to_have_text("vegas")
    expect(page.locator("#forget")).to_be_hidden()
    page.get_by_role("button", name="Sit down and play it").click()
    expect(page.locator("#stack")).not_to_be_empty()
    assert table.state().rules == tc.Rules.load("original")


def test_the_labs_link_keeps_the_seed_that_it_drew(page):
    page.goto("/lab?rules=standard&ante=10&rounds=1000&seed=")
    expect(page.locator("#answer .lead")).to_be_visible()
    seed = re.search(r"seed=\d+", page.url)[0]
    page.locator("[name=bankroll]").fill("400")
    expect(page).to_have_url(re.compile("bankroll=400"))
    assert seed in page.url


def test_the_hand_explorer_and_its_chart(page):
    open_odds(page)
    expect(page.locator("#hand")).to_contain_text("Why Q-6-4?")
    page.get_by_text("Pick cards from the deck").click()
    for name in ("four of diamonds", "three of diamonds"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#hand .lead")).to_contain_text("Fold.")
    expect(page.locator("#hand")).to_contain_text("12,380")
    page.locator("#hand").get_by_text("The numbers behind").click()
    rows = downloaded(page, page.locator("#hand").get_by_text("Download as CSV")).read_text().splitlines()
    assert rows[0] == "Hand,Fold,Play"
    assert any(row.startswith("Q-6-4,-10,-9.9") for row in rows)


def test_habits_planner_and_luck(page):
    open_odds(page, "?rules=standard&ante=10")
    page.get_by_label("Your own weakest hand").fill("J-10-7")
    expect(page.locator("#habit-costs")).to_contain_text("Play J-T-7 or better")
    expect(page.locator("#habit-costs")).to_contain_text("7.65%")
    expect(page.locator("#trip .lead")).to_contain_text("25.8%")
    expect(page.locator("#needed")).to_contain_text("Bring 490")
    page.get_by_label("Stop on reaching").fill("100")
    expect(page.get_by_label("Stop on reaching")).to_have_accessible_description(re.compile("not above the bankroll"))
    page.get_by_label("Stop on reaching").fill("500")
    expect(page.locator("#trip")).to_contain_text("Reach 500")
    page.get_by_label("Net result").fill("700")
    expect(page.locator("#luck .lead")).to_contain_text("as good as +700")


def test_the_analysts_tools(page, tmp_path):
    open_odds(page)
    page.get_by_label("Pinned lines").fill("flush=3")
    expect(page.locator("#design .lead")).to_contain_text("is 1-3-")
    page.get_by_label("A log in CSV").set_input_files(DATA / "rounds.csv")
    expect(page.locator("#audit .lead")).to_contain_text("17 rows checked")
    assert "not a certification" in downloaded(page, page.get_by_text("Download as HTML")).read_text(encoding="utf-8")
    with downloaded(page, page.get_by_text("Download as a workbook")).open("rb") as file:
        assert "Pair Plus" in openpyxl.load_workbook(file).sheetnames


def test_an_audit_follows_the_rules(page, tmp_path):
    (tmp_path / "log.csv").write_text("player,dealer,pair_plus,net\n2s 7s 9s,As Kd 4c,5,20\n")
    open_odds(page)
    page.get_by_label("A log in CSV").set_input_files(tmp_path / "log.csv")
    expect(page.locator("#audit .lead")).to_contain_text("1 mispayment")
    page.get_by_label("Rule set").select_option("original")
    expect(page.locator("#audit .lead")).to_contain_text("paid correctly")


def test_four_card_on_odds_and_in_the_lab(page):
    open_odds(page)
    page.get_by_label("Rule set").select_option("four-card")
    expect(page.locator("#details")).to_contain_text("2.79%")
    expect(page.locator("#habit-costs")).to_contain_text("3.40%")
    expect(page.locator("#hand")).to_contain_text("1,370,754")
    expect(page.locator("[aria-busy], .error")).to_have_count(0)
    page.get_by_role("link", name="Lab").click()
    expect(page.locator("#result")).to_contain_text(
        "--rules four-card --bet ante=10 --bet aces-up=5 --compare always --compare simple"
    )


def test_the_lab_opens_on_a_finished_run(page, assert_accessible):
    page.goto("/lab")
    expect(page.locator("#answer")).to_contain_text("Over 10,000,000 rounds")
    for words in ("7.01%", "cannot show", "Mimic the dealer", "Observed", "--seed 1"):
        expect(page.locator("#result")).to_contain_text(words)
    expect(page.locator("#trips .lead")).to_contain_text("The exact chance is 54.1%")
    expect(page.locator(".output .plot:has(.main-svg)")).to_have_count(2)
    assert_accessible()
    page.get_by_label("Run until").select_option("precision")
    page.get_by_label("Edge to").fill("1")
    page.get_by_label("Seed").fill("")
    expect(page.locator("#result")).to_have_class(STALE)
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#result .facts")).to_contain_text("+/-1.00")
    expect(page.locator("#result")).not_to_have_class(STALE)
    lead = page.locator("#answer").inner_text()
    page.reload()  # the address has the seed that was drawn
    expect(page.locator("#answer")).to_have_text(lead)


def test_a_long_run_streams_stops_and_ends_with_its_page(page):
    page.goto("/lab?rules=standard&ante=10&six-card=1&rounds=10B")
    expect(page.locator("#live-status")).to_contain_text(re.compile("of 10,000,000,000 rounds, at .* a second"))
    expect(page.locator("#live-plot .main-svg").first).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#answer")).to_contain_text("Stopped after")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#live")).to_be_visible()
    (run,) = page.server.app.state.lab.runs.values()
    page.goto("/how")
    assert run.stop.wait(5)
