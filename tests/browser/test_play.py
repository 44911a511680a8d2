"""The table on a wide screen, its history, the drill and the strategy card."""

import csv
import re
from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    card_names,
    configure,
    deal,
    downloaded,
    follow,
    press,
    quiet,
    reload,
    sit,
    table_of,
    visit,
)
from threecard.table.store.database import Database
from threecard.table.store.table import Table


@pytest.mark.smoke
def test_a_round_with_every_bet(page, deck, assert_accessible):
    deck.tops.append("Ah Kh Qh Jh Th 2d")
    visit(page, "play")
    expect(page.get_by_role("table", name="Pair Plus")).to_contain_text("Flush3 to 1")
    expect(page.get_by_role("textbox", name="Prime")).to_be_hidden()
    page.get_by_text("More side bets").click()
    page.get_by_role("textbox", name="Six Card Bonus").fill("2,50")
    press(page, "1 chip")
    for bet in ("Prime", "Prime", "Mini Royal", "Progressive"):
        page.get_by_role("button", name=re.compile(f"^{bet}:")).click()
    deal(page)
    expect(page.locator("#seat-label")).to_contain_text("ace-high straight flush")
    assert card_names(page, "dealer-cards") == ["face-down card"] * 3
    assert_accessible()
    press(page, "Play")
    expect(page.locator("#result .net")).to_have_text("Won 8,267")
    nets = ["+10", "0", "+50", "+200", "+2,500", "+8", "+5,000", "+499"]
    expect(page.locator("#result li > b:nth-child(2)")).to_have_text(nets)
    expect(page.locator("#result")).to_contain_text(
        "Dealer has jack high and does not qualify: Ante wins, Play pushes"
    )
    expect(page.locator(".felt .card.won")).to_have_count(5)
    expect(page.locator(".meter")).to_have_text("Meter 5,420.20")
    expect(page.locator("#stack")).to_have_text("9,267")
    expect(page.locator("#bankroll .main-svg").first).to_be_visible()
    assert_accessible()


def test_a_fold_the_coach_and_no_celebration_of_a_net_loss(page, deck):
    deck.tops += ["8s 8d 2c Ah 7c 3d"] * 2
    visit(page, "play")
    deal(page)
    press(page, "Hint")
    expect(page.locator("#hint")).to_contain_text("Play. With a pair of eights")
    press(page, "Fold")
    expect(page.locator("#banner")).to_have_text("Lost 5")  # though Pair Plus won
    expect(page.locator("#banner")).not_to_have_class(re.compile("win"))
    expect(page.locator("#result .coach")).to_contain_text("Folding gave up")
    expect(page.locator("#totals dt")).to_have_text(["House edge", "Mistakes", "Luck"])
    page.get_by_label("Coach").uncheck()
    expect(page.locator("#result .coach")).to_have_count(0)
    deal(page)
    expect(page.locator("#deciding button")).to_have_count(2)


def test_a_side_bet_alone_and_a_refused_one(page, deck, table):
    deck.tops.append("Ts Jd Qc")
    visit(page, "play")
    press(page, "Clear")
    for typed, cause in (("lots", "Cannot read 'lots'"), ("501", "Pair Plus takes 5 to 500")):
        page.get_by_role("textbox", name="Pair Plus").fill(typed)
        deal(page)
        expect(page.locator("#refusal")).to_contain_text(cause)
    assert table.state().next_round == 1
    page.get_by_role("textbox", name="Pair Plus").fill("$5")
    page.keyboard.press("Enter")
    expect(page.locator("#banner")).to_have_text("Won 30")


def test_seven_seats(page, assert_accessible):
    visit(page, "play")
    configure(page, seats="7")
    page.get_by_label("Seat 2", exact=True).fill("<img src=x>")
    assert_accessible()
    press(page, "Apply")
    page.locator(".seat").nth(3).click()
    press(page, "Clear")
    deal(page)
    for name in ("Seat 1", "<img src=x>", "Seat 3", "Seat 5", "Seat 6", "Seat 7"):
        expect(page.locator("#result")).to_contain_text(f"Pass the screen to {name}.")
        assert set(card_names(page, "table")) == {"face-down card"}
        expect(page.locator("#announcer, #seat-label")).not_to_contain_text([re.compile(" of |: ")])
        press(page, f"Show {name}'s cards")
        assert (
            card_names(page, "table").count("face-down card") == len(card_names(page, "table")) - 3
        )
        press(page, "Play")
    expect(page.locator("#result")).to_contain_text("All seats together")
    cards = card_names(page, "seats") + card_names(page, "dealer-cards")
    assert len(set(cards)) == len(cards) == 21
    assert [seat["rounds"] for seat in table_of(page)["seats"]] == [1, 1, 1, 0, 1, 1, 1]
    assert_accessible()


def test_the_home_game_adds_up_in_its_history(page):
    visit(page, "play")
    sit(page, game="Home game", seats="3")
    for banker, players, before_the_deal in ((1, (2, 3), "Banker"), (2, (1, 3), "Banks next")):
        expect(page.locator(".seat").nth(banker - 1)).to_contain_text(before_the_deal)
        deal(page)
        expect(page.locator(".seat").nth(banker - 1)).to_contain_text("Banker")
        for seat in players:
            expect(page.locator(".seat").nth(seat - 1)).to_contain_text("To act")
            press(page, f"Show Seat {seat}'s cards")
            press(page, "Play")
        expect(page.locator("#result")).to_contain_text(f"Seat {banker}, the banker")
    seats = table_of(page)["seats"]
    assert sum(seat["balance_cents"] for seat in seats) == 300_000
    configure(page)
    page.get_by_text("Start again", exact=True).click()
    press(page, "Start again with new stacks")
    follow(page, "History")
    expect(page.locator("#rounds > :first-child")).to_have_text(
        "Started again here, with new stacks"
    )
    expect(page.locator(".past").first).to_contain_text(re.compile(r"Seat 2, the banker: [+−0]"))
    nets = Counter()
    log = downloaded(page, page.get_by_text("Export as CSV"))
    for row in csv.DictReader(log.read_text().splitlines()):
        nets.update({row["seat"]: int(row["net"]), row["banker"]: int(row["banker_net"])})
    assert [100 * nets[str(seat["seat"])] for seat in seats] == [
        seat["net_cents"] for seat in seats
    ]


def test_a_reload_a_double_click_and_a_second_tab(page):
    visit(page, "play")
    other = page.context.new_page()
    visit(other, "play")
    page.locator("#deal").dblclick(delay=80)
    expect(page.locator("#deciding")).to_be_visible()
    cards = card_names(page, "seat-cards")
    page.reload()
    expect(page.locator("#deciding")).to_be_visible()
    deal(other)
    expect(other.locator("#deciding")).to_be_visible()
    expect(other.locator("#refusal")).to_contain_text("played in another window")
    assert card_names(page, "seat-cards") == card_names(other, "seat-cards") == cards
    page.bring_to_front()
    page.get_by_role("button", name="Play", exact=True).dblclick(delay=80)
    expect(page.locator("#banner")).not_to_be_empty()
    press(other, "Fold")
    expect(other.locator("#refusal")).to_contain_text("it is over")
    expect(other.locator("#banner")).to_have_text(page.locator("#banner").inner_text())
    assert table_of(page)["next_round"] == 2


def test_a_whole_round_by_keyboard_is_announced(page, deck):
    deck.tops.append("Ks 9h 4c Qh 3c 2d")
    visit(page, "play")

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("input[name=ante]")
    page.keyboard.type("20\n")
    expect(page.locator("#announcer")).to_contain_text(
        "king of spades, nine of hearts, four of clubs"
    )
    tab_to("[aria-keyshortcuts~=P]")
    page.keyboard.press("Space")
    expect(page.locator("#announcer")).to_contain_text("Won 35. Ante +20")
    page.keyboard.press("d")
    expect(page.locator("#deciding")).to_be_focused()
    page.keyboard.press("f")
    expect(page.locator("#announcer")).to_contain_text("Ante −20, Folded")


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "deal")])
def test_reduced_motion(page, motion, animation):
    page.emulate_media(reduced_motion=motion)
    visit(page, "play")
    deal(page)
    expect(page.locator("#seat-cards .dealt").first).to_have_css("animation-name", animation)


@pytest.mark.parametrize(
    ("title", "cards", "shown", "action", "result"),
    [
        (
            "One card up",
            "7s 5h 2c 4h Jc 3d",
            ["four of hearts", *["face-down card"] * 2],
            "Play",
            "Won 5",
        ),
        (
            "Ultimate Three Card Poker",
            "9s 9h 2c 4h Qc 3d",
            ["four of hearts", *["face-down card"] * 2],
            "Play 3x",
            "Won 45",
        ),
        (
            "Four Card Poker",
            "As Ah Kd 9c 8h Qc Qd 7h 5s 3d 2c",
            ["queen of clubs", *["face-down card"] * 5],
            "Play 3x",
            "Won 40",
        ),
    ],
)
def test_games_with_a_card_up(page, deck, title, cards, shown, action, result):
    deck.tops.append(cards)
    visit(page, "play")
    sit(page, game=title)
    expect(page.locator("#rules-name")).to_have_text(title)
    deal(page)
    expect(page.locator("#deciding")).to_be_visible()
    assert card_names(page, "dealer-cards") == shown
    press(page, "Hint")
    expect(page.locator("#hint")).to_contain_text(f"{action}. With")
    press(page, action)
    expect(page.locator("#banner")).to_have_text(result)
    expect(page.locator("#result .coach")).to_have_count(0)


def test_your_own_rule_file_and_starting_again(page, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('format = 1\nbase = "standard"\nstart = 50\n[pays]\npair-plus = "1-5-6-30-40"')
    visit(page, "play?prime=1")
    deal(page)
    configure(page)
    page.locator("#settings [name=file]").set_input_files(file)
    expect(page.locator("#settings .game-field")).to_contain_text("with house rules")
    page.get_by_label("Seat 1", exact=True).fill("Ada")
    page.get_by_text("Start again", exact=True).click()
    press(page, "Start again with new stacks")
    expect(page.locator("#stack")).to_have_text("50")
    expect(page.get_by_role("table", name="Pair Plus")).to_contain_text("Flush5 to 1")
    expect(page.locator("#totals")).to_contain_text("Ada")


def test_history_its_export_and_the_table_as_a_file(page, table, tmp_path, assert_accessible):
    with closing(Database(tmp_path / "other")) as other:
        for number in range(1, 23):
            Table(other).deal(number, {1: {"six-card": 100}})
        (tmp_path / "saved").write_bytes(other.as_bytes())
    (tmp_path / "short").write_bytes((tmp_path / "saved").read_bytes()[:-1])
    visit(page, "play/history")
    page.get_by_text("Save this table to a file").click()
    for name, said in (("short", "cut short"), ("saved", "Opened saved.")):
        page.get_by_label("Open a saved table").set_input_files(tmp_path / name)
        press(page, "Replace them")
        expect(page.locator("#table-file-outcome")).to_contain_text(said)
    expect(page.locator(".past")).to_have_count(20)
    assert_accessible()
    press(page, "Show older rounds")
    expect(page.locator(".past")).to_have_count(22)
    assert tc.audit("standard", downloaded(page, page.get_by_text("Export as CSV"))).rounds == 22
    with Database.scratch_copy(
        downloaded(page, page.get_by_text("Save the table")).read_bytes()
    ) as saved:
        assert Table(saved).state().next_round == 23


@pytest.mark.parametrize("rules", ["standard", "ultimate"])
def test_the_drill_remembers_a_miss_and_carries_no_credits(page, table, assert_accessible, rules):
    table.configure(rules=tc.Rules.load(rules))
    visit(page, "play")
    # The table would refuse this stake, but the drill must not.
    page.locator("input[name=ante]").fill("lots")
    before = table_of(page)
    follow(page, "Drill")
    page.get_by_label("Ask for perfect play").check()
    missed = card_names(page, "hand")
    seen = card_names(page, "seen")
    best = tc.hand(rules, missed, dealer=seen).best_action
    page.locator("#actions button").nth(int(best == "fold")).click()
    expect(page.locator("#verdict")).to_contain_text("Not quite")
    assert_accessible()
    follow(page, "Strategy card", "Drill")
    reload(page)
    for _ in range(2):
        press(page, "Next hand")
        press(page, "Fold")
    press(page, "Next hand")
    expect(page.locator("#verdict")).to_have_text("You missed this one before.")
    assert card_names(page, "hand") == missed
    assert table_of(page) == before


def test_a_read_card_is_drawn_as_its_group(page):
    visit(page, "odds?rules=standard|exposed=1|read=A; J Q K|fold-forfeits=prime&ante=10&prime=1")
    expect(page.locator("#cost")).to_contain_text("Game protection")
    press(page, "Sit down and play it")
    deal(page)
    assert re.fullmatch("a card read as .+", card_names(page, "dealer-cards")[0])
    assert table_of(page)["round"]["dealer"] == []
    expect(page.locator("#result")).to_contain_text("Fold and lose the Ante and Prime")


def test_only_legal_raises_are_offered_and_the_table_says_why(page, table, deck):
    deck.tops.append("Ks 9h 4c Qh 3c 2d")
    table.configure(rules=tc.Rules.load("ultimate"))
    visit(page, "play")
    expect(page.locator("#house-words")).to_contain_text(
        re.compile("bet more than the Ante only.*pair")
    )
    deal(page)
    expect(page.locator("#stack")).to_have_text("975")
    expect(page.locator("#main-spots")).to_contain_text("10Blind")
    expect(page.locator("#deciding button")).to_have_text(
        [re.compile(name) for name in ("Hint", "Fold", "Play")]
    )
    expect(page.locator("#result")).to_contain_text(re.compile("bet more than the Ante only.*pair"))


def test_a_bust_seat_is_shown_how_to_start_again(page, table, deck):
    deck.tops.append("Ks 9h 4c Ah 3c 7d")
    table.configure(rules=tc.Rules.load(set={"start": 25}))
    visit(page, "play")
    deal(page)
    press(page, "Play")
    press(page, "Take a new stack of 25")
    expect(page.locator("#stack")).to_have_text("25")
    follow(page, "History")
    expect(page.locator("#rounds")).to_contain_text("Seat 1 took a new stack: +25")
    expect(page.locator("#rounds")).not_to_contain_text("Started again")


@pytest.mark.parametrize("rules", ["standard", "ultimate"])
def test_a_phone_shows_a_round_and_its_explanation_without_scrolling(page, table, rules):
    page.set_viewport_size({"width": 390, "height": 664})
    table.configure(rules=tc.Rules.load(rules))
    visit(page, "play")
    page.locator("input[name=ante]").fill("100")
    deal(page)
    press(page, "Fold")
    quiet(page)
    rail = page.locator(".rail").bounding_box()
    assert page.evaluate("scrollY") == 0
    for place in ("#seat-cards", "#dealer-cards", "#banner"):
        box = page.locator(place).bounding_box()
        assert box["y"] + box["height"] < rail["y"]
    for one in page.locator("#result li, #result .coach, #deal").all():
        expect(one).to_be_in_viewport(ratio=1)
    assert (
        min(button.bounding_box()["height"] for button in page.locator(".rail button").all()) >= 44
    )


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("standard", "Q-6-4 or better"),
        ("card-up", "K-9-2"),
        ("four-card", "2.8671%"),
        ("standard | exposed=2", "A-K"),
    ],
)
def test_the_strategy_card_prints_on_one_page(page, rules, words):
    visit(page, f"play/card?rules={rules}")
    expect(page.locator("#card")).to_contain_text(words)
    for paper in ("A4", "Letter"):
        pdf = page.pdf(
            format=paper, margin=dict.fromkeys(("top", "bottom", "left", "right"), "10mm")
        )
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_two_meters_are_fed_shown_and_kept(page, table):
    meters = {
        "big": {"now": 6000, "reset": 4000, "share": "10%"},
        "small": {"reset": 200, "share": "5%"},
    }
    lines = [
        {"when": f"player == '{hand}'", "pays": f"100% of {name}"}
        for hand, name in zip(("mini royal", "straight flush"), meters, strict=True)
    ]
    bet = {"stake": "progressive", "fixed-stake": 2, "meters": meters, "lines": lines}
    table.configure(rules=tc.Rules.load(set={"bets.jackpot": bet}))
    table.deal(1, {1: {"jackpot": 200}})
    visit(page, "play")
    page.get_by_text("More side bets").click()
    expect(page.locator(".meter")).to_contain_text(["Big 6,000.20", "Small 200.10"])
