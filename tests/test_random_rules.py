"""Rule files made at random from the whole vocabulary, against a twin that shares no code with the engine."""

import csv
import json
import random
from fractions import Fraction
from itertools import combinations

import pytest

import threecard as tc
from tests.oracle import poker, twin
from threecard.rules.model import read_one_line, read_rules
from threecard.rules.writing import write_one_line, write_rules

NAMES = ["high card", "pair", "flush", "straight", "three of a kind", "straight flush", "mini royal", "pair of aces"]
RANKED = ["Q-6-4", "A-A-A", "A-2-3", "3-3-3", "8-8-K"]
SIX_NAMES = ["pair", "two pair", "three of a kind", "straight", "flush", "full house", "royal flush"]
COUNTED = ["7", "A", "K", "7h", "As", "hearts", "clubs", "red", "black"]
PAYS = ["1 to 1", "3 to 2", "19 to 20", "5 for 1", "40 to 1", "push", "lose", "25 credits"]
SIGNS = ["==", "!=", ">=", ">", "<=", "<"]
ACTIONS = ["fold", "play", "play-2x", "play-3x"]


def random_number(dice, hands):
    hand = dice.choice(hands)
    if dice.random() < 0.3 and hand != "up":
        return f"{hand}.total {dice.choice(['% 3', '% 2 + 1', '- 20'])}"
    return f"{hand}.count({', '.join(map(repr, dice.sample(COUNTED, dice.randint(1, 2))))}){dice.choice(['', ' * 2'])}"


def random_condition(dice, hands, flags, depth=2):
    if depth and dice.random() < 0.45:
        left, right = (random_condition(dice, hands, flags, depth - 1) for _ in range(2))
        return dice.choice([f"({left} and {right})", f"({left} or {right})", f"not ({left})"])
    kind, hand = dice.random(), dice.choice(hands)
    if flags and kind < 0.3:
        return dice.choice(flags)
    if kind < 0.75 and hand != "up":
        return f"{hand} {dice.choice(SIGNS)} {dice.choice(SIX_NAMES if hand == 'both' else NAMES + RANKED)!r}"
    return f"{random_number(dice, hands)} {dice.choice(SIGNS)} {dice.randint(0, 2)}"


def random_table(dice):
    table = {
        "ranking": dice.choice(["poker", "teen-patti", "brag"]),
        "ties": dice.choice(["push", "player", "dealer"]),
        "qualifier": dice.choice(["none", "Q-3-2", "K-5-2"]),
        "exposed": dice.choice([0, 0, 1, 2]),
        "raises": dice.choice(["1", "1,2", "1,3"]),
        "fold-forfeits": dice.sample(["left", "right"], dice.randint(0, 1)),
    }
    optional = {"max-win": dice.choice([15, 60]), "fee": 1, "raise-more-when": random_condition(dice, ["player"], [])}
    table |= {key: value for key, value in optional.items() if dice.random() < 0.5}
    hands = ["player", "dealer", "both", *(["up"] if table["exposed"] else [])]
    flags = ["won", "tied", "lost", "qualified"]

    def lines(*more_flags):
        conditions = (random_condition(dice, hands, [*flags, *more_flags], 1) for _ in range(dice.randint(1, 2)))
        return [{"when": when, "pays": dice.choice(PAYS)} for when in conditions]

    bets = {name: {"lines": [{"when": "won", "pays": "1 to 1"}, *lines()[:1]]} for name in ("ante", "play")}
    bets |= {name: {"lines": lines("folded")} for name in ("left", "right")}
    tied = dice.choice([("ante-bonus", {}), ("blind", {"stake": "ante"})])
    return table | {"bets": bets | {tied[0]: tied[1] | {"lines": [{**lines()[0], "pays": "3 to 2"}]}}}


def as_toml(table):
    def pairs(mapping, between):
        return between.join(f"{key} = {json.dumps(value)}" for key, value in mapping.items() if key != "lines")

    text = 'format = 2\ngame = "three-card"\n' + pairs({k: v for k, v in table.items() if k != "bets"}, "\n")
    for name, bet in table["bets"].items():
        lines = ", ".join("{" + pairs(line, ", ") + "}" for line in bet["lines"])
        text += f"\n[bets.{name}]\n{pairs(bet, chr(10))}\nlines = [{lines}]"
    return text


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))])
def test_the_engine_agrees_with_the_twin(seed, tmp_path):
    dice = random.Random(seed)
    table, cents = random_table(dice), {"ante": 1001, "left": 333, "right": 200}
    rules, exposed = read_rules(as_toml(table)), table["exposed"]
    assert read_rules(write_rules(rules)) == rules == read_one_line(write_one_line(rules))

    # One spot, against every hand that the dealer can have.
    deck = dice.sample(poker.DECK, 52)
    hand, seen, rest = deck[:3], deck[3 : 3 + exposed], deck[3 + exposed :]
    deals = [twin.words_of(table, hand, [*seen, *hidden]) for hidden in combinations(rest, 3 - exposed)]
    means = {
        ACTIONS[antes]: Fraction(sum(twin.net(table, cents, antes, words) for words in deals), len(deals))
        for antes in twin.raises_open(table, hand)
    }
    advice = tc.hand(rules, poker.text(hand), dealer=poker.text(seen), cents=cents)
    assert {action: value.mean_cents for action, value in advice.actions.items()} == means

    # The count of all deals: playing in that spot alone must move the whole round's mean by that spot's share.
    held, shown = (", ".join(map(repr, poker.text(cards).split())) for cards in (hand, seen))
    spot = f"player.count({held}) == 3" + (f" and up.count({shown}) == {exposed}" if exposed else "")
    if exposed < 2:
        only, never = (
            tc.odds(rules, cents=cents, strategy=f"play if {when}").round.mean_cents
            for when in (spot, "player.total > 99")
        )
        assert (only - never) * 22_100 * 49**exposed == means["play"] - means["fold"]

    # The dealer's log, against `settle` and the twin; and its counts, against the exact distribution.
    tc.simulate(rules, cents=cents, rounds=1500, seed=seed, log=tmp_path / "log.csv")
    for row in csv.DictReader((tmp_path / "log.csv").read_text().splitlines()):
        words = twin.words_of(table, poker.cards(row["player"]), poker.cards(row["dealer"]))
        settled = tc.settle(rules, player=row["player"], dealer=row["dealer"], action=row["action"], cents=cents)
        assert Fraction(row["net"]) * 100 == settled.net_cents
        assert settled.net_cents == twin.net(table, cents, ACTIONS.index(row["action"]), words)
    assert tc.simulate(rules, cents=cents, rounds=3_000_000, seed=seed).fit_p_value > 1e-4
