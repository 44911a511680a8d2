"""Random edits in any order, beside a plain model of what the fields hold."""

import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    delay_replies,
    follow,
    open_fold,
    pick_game,
    press,
    quiet,
    save_as,
    saved,
    table_of,
    type_in,
    visit,
)

BAD = "lots"
GAMES = {"Three Card Poker": "standard", "Ultimate Three Card Poker": "ultimate"}
# Each pair clashes in some of its values.
RULES = {
    "max-win": ["25,000", "", BAD],
    "read": ["A; J Q K", ""],
    "exposed": ["0", "1"],
    "wild": ["7", ""],
    "wins": ["high", "low"],
}
PAYS = {"flush": ["2", "4", BAD], "straight": ["5", "7", BAD]}


def sevens_bet(pay):
    lines = [
        {"name": "Three sevens", "when": "player.count('7') >= 3", "pays": pay},
        {"name": "Two sevens", "when": "player.count('7') == 2", "pays": "15 to 1"},
        {"name": "One seven", "when": "player.count('7') == 1", "pays": "5 to 2"},
    ]
    return {"title": "Lucky Sevens", "lines": lines}


class Walk:
    def __init__(self, page, dice):
        self.page = page
        self.dice = dice
        self.depth = 0
        self.saves = 0
        self.base = "standard"
        self.rules = {}
        self.pays = {}
        self.good_pays = {}
        self.sevens = None  # its top pay, once the bet has been added
        self.sevens_are_saved = False
        visit(page, "odds?rules=standard&ante=15")

    def expected(self):
        """Return the rules of the fields as they stand, or None if they make none."""
        changes = {key: text or "none" for key, text in self.rules.items()}
        if self.sevens:
            changes["bets.lucky-sevens"] = sevens_bet(self.sevens)
        base = tc.Rules.load(self.base)
        usual = {key: f"{pay.odds}" for key, pay in base.wagers["pair-plus"].pays.items()}
        try:
            return base.change(set=changes, pays={"pair-plus": usual | self.pays})
        except tc.ThreecardError:
            return None

    def go(self, *links):
        for link in links:
            before = urlsplit(self.page.url).path
            follow(self.page, link)
            self.depth += urlsplit(self.page.url).path != before

    def type(self, field, text):
        field.clear()
        type_in(field, text, self.dice.randrange(60))

    def cost_of(self, title):
        self.go("Odds")
        self.page.locator("[name=paytable]").select_option(label=title)
        return self.page.locator("#lines")

    def wander(self):
        self.go(*self.dice.choice([["Play"], ["Odds", "Write a bet"], ["Odds", "Compare"]]))

    def back(self):
        if self.depth:
            self.page.go_back()
            self.depth -= 1

    def reload(self):
        self.page.reload()

    def edit_a_rule(self):
        self.go("Odds")
        open_fold(self.page, "House rules")
        key = self.dice.choice(list(RULES))
        self.rules[key] = self.dice.choice(RULES[key])
        field = self.page.locator(f"[name={key}]")
        if key in ("exposed", "wins"):
            field.select_option(self.rules[key])
        else:
            self.type(field, self.rules[key])

    def edit_a_pay(self):
        line = self.dice.choice(list(PAYS))
        self.pays[line] = self.dice.choice(PAYS[line])
        field = self.cost_of("Pair Plus").locator(f"[name='pay.pair-plus.{line}']")
        if self.pays[line] == BAD:
            field.fill(BAD)
        else:
            self.type(field, self.pays[line])
            self.good_pays[line] = self.pays[line]

    def discard_a_pay(self):
        self.go("Odds")
        refusals = self.page.locator("#desk-warnings p", has_text="Pair Plus")
        for left in reversed(range(refusals.count())):
            refusals.first.get_by_role("button").click()
            expect(refusals).to_have_count(left)
        self.pays = dict(self.good_pays)

    def edit_the_bet(self):
        """Add it, or change its top pay in either of the two views that show it."""
        if self.sevens is None:
            self.go("Odds", "Write a bet")
            press(self.page, "Add Lucky Sevens")
            self.sevens = "300 to 1"
        else:
            self.sevens = self.dice.choice(["200 to 1", "250 to 1"])
            field = self.page.locator("[name=pays-0]")
            if self.dice.random() < 0.5:
                field = self.cost_of("Lucky Sevens").get_by_label("Three sevens")
            else:
                self.go("Odds", "Write a bet")
            self.type(field, self.sevens)

    def change_the_game(self):
        self.go("Odds")
        rules = self.expected()
        is_safe = rules in map(tc.Rules.load, saved(self.page).values())
        title = self.dice.choice(list(GAMES))
        pick_game(self.page, title)
        self.base = GAMES[title]
        self.rules = {}
        self.pays = {}
        self.good_pays = {}
        if is_safe:
            self.sevens = None

    def save(self):
        self.go("Odds")
        self.saves += 1
        name = f"set {self.saves}"
        save_as(self.page, name)
        line = saved(self.page).get(name)
        assert (line and tc.Rules.load(line)) == self.expected()

    def check(self):
        page = self.page
        view = urlsplit(page.url).path.strip("/")
        if not view.startswith("odds"):
            return
        rules = self.expected()
        assert (page.locator("#desk-warnings p").count() == 0) == (rules is not None)
        for key, text in self.rules.items():
            assert page.locator(f"[name={key}]").input_value() == text
        if view == "odds/bet" and self.sevens:
            assert page.locator("[name=pays-0]").input_value() == self.sevens
        if view == "odds" and page.locator("[name=paytable]").input_value() == "pair-plus":
            for line, text in self.pays.items():
                field = page.locator(f"[name='pay.pair-plus.{line}']")
                assert field.input_value() == text
                assert (field.get_attribute("aria-invalid") == "true") == (text == BAD)
        if view == "odds" and rules:
            shown = page.locator("#details").text_content()
            for bet in {"pair-plus", "lucky-sevens"} & set(rules.bets):
                edge = tc.odds(rules, cents={bet: 100}).bets[bet].house_edge
                assert re.search(rf"{rules.title(bet)}[^:]*: house edge {float(edge):.2%}", shown)

    def check_the_link_and_the_table(self, browser):
        self.go("Odds")
        with browser.new_context() as fresh:
            other = fresh.new_page()
            visit(other, self.page.url)
            press(other, "Sit down and play it")
            line = table_of(other)["rules"]["line"]
            if self.expected():
                assert tc.Rules.load(line) == self.expected()
            else:
                expect(other.locator("#sit-outcome")).to_contain_text("Nothing was done")


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_random_walk(page, browser, seed):
    dice = random.Random(seed)
    delay_replies(page, seed, most_ms=80)
    walk = Walk(page, dice)
    moves = [walk.wander, walk.back, walk.reload, walk.discard_a_pay, walk.change_the_game]
    edits = [walk.edit_a_rule, walk.edit_a_pay, walk.edit_the_bet, walk.save]
    steps = moves * 2 + edits * 5
    dice.shuffle(steps)
    for number, step in enumerate(steps, 1):
        step()
        quiet(page)
        walk.check()
        if number % 10 == 0:
            walk.check_the_link_and_the_table(browser)
