import re

import pytest
from playwright.sync_api import expect

import threecard as tc


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def deal(page):
    page.locator("#deal").click()


def open_table(page, query=""):
    page.goto("/play" + query)
    expect(page.locator("#stack")).not_to_be_empty()


def card_names(page, place):
    return [card.get_attribute("aria-label") for card in page.locator(f"#{place} [role=img]").all()]


def configure(page, **choices):
    page.locator("#open-settings").click()
    for name, value in choices.items():
        page.locator(f"#settings [name={name}]").select_option(value)


def test_a_round_with_every_bet(page, deck, assert_accessible):
    deck.tops.append("Ah Kh Qh Jh Th 2d")
    open_table(page)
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
    expect(page.locator("#result")).to_contain_text("Dealer has jack high and does not qualify: Ante wins, Play pushes")
    expect(page.locator(".felt .card.won")).to_have_count(5)
    expect(page.locator(".meter")).to_have_text("Meter 10,000.20")
    expect(page.locator("#stack")).to_have_text("9,267")
    expect(page.locator("#bankroll .main-svg").first).to_be_visible()
    assert_accessible()


def test_a_fold_the_coach_and_no_celebration_of_a_net_loss(page, deck):
    deck.tops += ["8s 8d 2c Ah 7c 3d"] * 2
    open_table(page)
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
    open_table(page)
    press(page, "Clear")
    for typed, cause in (("lots", "Cannot read 'lots'"), ("501", "Pair Plus takes 5 to 500")):
        page.get_by_role("textbox", name="Pair Plus").fill(typed)
        deal(page)
        expect(page.locator("#refusal")).to_contain_text(cause)
    assert table.state().next_round == 1
    page.get_by_role("textbox", name="Pair Plus").fill("$5")
    page.keyboard.press("Enter")
    expect(page.locator("#banner")).to_have_text("Won 30")


def test_seven_seats(page, table, assert_accessible):
    open_table(page)
    configure(page, seats="7")
    page.get_by_label("Seat 2", exact=True).fill("<img src=x>")
    assert_accessible()
    press(page, "Apply")
    page.locator(".seat").nth(3).click()
    press(page, "Clear")
    deal(page)
    for name in ("Seat 1", "<img src=x>", "Seat 3", "Seat 5", "Seat 6", "Seat 7"):
        expect(page.locator("#seat-label")).to_contain_text(name)
        press(page, "Play")
    expect(page.locator("#result")).to_contain_text("All seats together")
    cards = card_names(page, "seats") + card_names(page, "dealer-cards")
    assert len(set(cards)) == len(cards) == 21
    assert [stack.rounds for stack in table.state().stacks] == [1, 1, 1, 0, 1, 1, 1]
    assert_accessible()


def test_the_home_game(page, table):
    open_table(page)
    configure(page, rules="home", seats="3")
    press(page, "Apply")
    for banker, players in ((1, (2, 3)), (2, (1, 3))):
        expect(page.locator(".seat").nth(banker - 1)).to_contain_text("Banker")
        deal(page)
        for seat in players:
            expect(page.locator(".seat").nth(seat - 1)).to_contain_text("To act")
            press(page, "Play")
        expect(page.locator("#result")).to_contain_text(f"Seat {banker}, the banker")
    assert sum(stack.balance_cents for stack in table.state().stacks) == 300_000


def test_a_reload_a_double_click_and_a_second_tab(page, table):
    open_table(page)
    other = page.context.new_page()
    open_table(other)
    page.locator("#deal").dblclick(delay=80)
    expect(page.locator("#deciding")).to_be_visible()
    cards = card_names(page, "seat-cards")
    page.reload()
    expect(page.locator("#deciding")).to_be_visible()
    deal(other)
    expect(other.locator("#deciding")).to_be_visible()
    assert card_names(page, "seat-cards") == card_names(other, "seat-cards") == cards
    page.get_by_role("button", name="Play", exact=True).dblclick(delay=80)
    expect(page.locator("#banner")).not_to_be_empty()
    press(other, "Fold")
    expect(other.locator("#refusal")).to_contain_text("it is over")
    expect(other.locator("#banner")).to_have_text(page.locator("#banner").inner_text())
    assert table.state().next_round == 2


def test_a_whole_round_by_keyboard_is_announced(page, deck):
    deck.tops.append("Ks 9h 4c Qh 3c 2d")
    open_table(page)

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("input[name=ante]")
    page.keyboard.type("20\n")
    expect(page.locator("#announcer")).to_contain_text("king of spades, nine of hearts, four of clubs")
    tab_to("[aria-keyshortcuts=P]")
    page.keyboard.press("Space")
    expect(page.locator("#announcer")).to_contain_text("Won 35. Ante +20")
    page.keyboard.press("d")
    expect(page.locator("#deciding")).to_be_focused()
    page.keyboard.press("f")
    expect(page.locator("#announcer")).to_contain_text("Ante −20, Folded")


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "deal")])
def test_reduced_motion(page, motion, animation):
    page.emulate_media(reduced_motion=motion)
    open_table(page)
    deal(page)
    expect(page.locator("#seat-cards .dealt").first).to_have_css("animation-name", animation)


@pytest.mark.parametrize(
    ("rules", "cards", "shown", "action", "result"),
    [
        ("card-up", "7s 5h 2c 4h Jc 3d", ["four of hearts", *["face-down card"] * 2], "Play", "Won 5"),
        (
            "four-card",
            "As Ah Kd 9c 8h Qc Qd 7h 5s 3d 2c",
            ["queen of clubs", *["face-down card"] * 5],
            "Play 3x",
            "Won 40",
        ),
    ],
)
def test_games_with_a_card_up(page, deck, assert_accessible, rules, cards, shown, action, result):
    deck.tops.append(cards)
    open_table(page)
    configure(page, rules=rules)
    press(page, "Apply")
    expect(page.locator("#rules-name")).to_have_text(rules)
    deal(page)
    expect(page.locator("#deciding")).to_be_visible()
    assert card_names(page, "dealer-cards") == shown
    press(page, "Hint")
    expect(page.locator("#hint")).to_contain_text(f"{action}. With")
    assert_accessible()
    press(page, action)
    expect(page.locator("#banner")).to_have_text(result)
    expect(page.locator("#result .coach")).to_have_count(0)


def test_your_own_rule_file_and_starting_again(page, table, tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        'format = 1\nbase = "standard"\nstart = 50\n[pays]\npair-plus = "1-5-6-30-40"'
    )
    table.deal(1, {1: {"prime": 100}})
    open_table(page)
    configure(page)
    page.locator("#settings [name=file]").set_input_files(file)
    expect(page.locator("#settings [name=rules]")).to_have_value(re.compile("1-5-6"))
    press(page, "Apply")
    expect(page.get_by_role("table", name="Pair Plus")).to_contain_text("Flush5 to 1")
    configure(page)
    page.get_by_text("Start again", exact=True).click()
    press(page, "Start again with new stacks")
    expect(page.locator("#stack")).to_have_text("50")


def test_history_and_its_export(page, table, tmp_path, assert_accessible):
    for number in range(1, 23):
        table.deal(number, {1: {"six-card": 100}})
    page.goto("/play/history")
    expect(page.locator(".past")).to_have_count(20)
    assert_accessible()
    press(page, "Show older rounds")
    expect(page.locator(".past")).to_have_count(22)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as CSV").click()
    assert tc.audit("standard", download.value.path()).rounds == 22


@pytest.mark.parametrize("rules", ["standard", "card-up", "four-card"])
def test_the_drill_repeats_a_miss_and_carries_no_credits(page, table, assert_accessible, rules):
    before = table.configure(rules=tc.Rules.load(rules))
    with page.expect_response("**/ui/drill") as asked:
        page.goto("/play/drill")
    expect(page.get_by_text("Practice: no credits")).to_be_visible()
    question = asked.value.json()
    best = tc.hand(rules, " ".join(question["cards"]), dealer=" ".join(question["dealer"])).best_action
    page.locator("#actions button").nth(int(best == "fold")).click()
    expect(page.locator("#verdict")).to_contain_text("Not quite")
    missed = card_names(page, "hand")
    assert_accessible()
    for _ in range(2):
        press(page, "Next hand")
        press(page, "Fold")
    press(page, "Next hand")
    expect(page.locator("#verdict")).to_have_text("You missed this one before.")
    assert card_names(page, "hand") == missed
    assert table.state() == before


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("standard", "Q-6-4 or better"),
        ("card-up", "K-9-2"),
        ("four-card", "a pair of tens"),
        ("standard | exposed=2", "A-K"),
    ],
)
def test_the_strategy_card_prints_on_one_page(page, assert_accessible, rules, words):
    page.goto(f"/play/card?rules={rules}")
    expect(page.locator("#card")).to_contain_text(words)
    assert_accessible()
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom", "left", "right"), "10mm"))
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_how_it_works(page, assert_accessible):
    page.goto("/how")
    expect(page.locator("article")).to_contain_text("3.37% of your Ante")
    expect(page.get_by_role("img", name="nine of spades").first).to_be_visible()
    assert_accessible()
