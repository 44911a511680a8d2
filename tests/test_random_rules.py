"""Rule files made at random from the whole vocabulary, against a twin that shares no code."""

import csv
import json
import math
import random
from fractions import Fraction

import pytest

import threecard as tc
from tests.oracle import poker, twin
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.writing import write_one_line, write_rules

CATEGORIES = ["pair", "flush", "straight", "three of a kind", "straight flush"]
NAMES = [*CATEGORIES, "high card", "mini royal", "pair of aces"]
RANKED = ["Q-6-4", "A-A-A", "A-2-3", "3-3-3", "8-8-K"]
SIX_NAMES = [*CATEGORIES[:4], "two pair", "full house", "royal flush"]
COUNTED = ["7", "A", "K", "7h", "As", "hearts", "clubs", "red", "black"]
PAYS = ["1 to 1", "3 to 2", "19 to 20", "5 for 1", "40 to 1", "push", "lose", "25 credits"]
SIGNS = ["==", "!=", ">=", ">", "<=", "<"]
FLAGS = ["won", "tied", "lost", "qualified"]
ACTIONS = ["fold", "play", "play-2x", "play-3x"]
CENTS = {"ante": 1001, "left": 333, "right": 200}
TWISTS = ["plain", "shoe", "score", "read", "low", "wild", "one card", "order", "board", "open"]
# Each score, and a qualifier that some hands have.
SCORES = [
    ("blackjack", 17),
    ("best-21", 19),
    ("baccarat", 4),
    ("rummy", 12),
    ({"A": 11, "K": 4, "Q": 3, "J": 2}, 15),
]


def random_number(dice, table, hand):
    if "score" in table and hand in ("player", "dealer") and dice.random() < 0.5:
        return f"{hand}.score % 3"
    if dice.random() < 0.3 and hand != "up":
        return f"{hand}.total {dice.choice(['% 3', '% 2 + 1', '- 20'])}"
    words = ", ".join(map(repr, dice.sample(COUNTED, dice.randint(1, 2))))
    return f"{hand}.count({words}){dice.choice(['', ' * 2'])}"


def random_condition(dice, table, hands, flags, depth=1):
    if depth and dice.random() < 0.45:
        left, right = (random_condition(dice, table, hands, flags, depth - 1) for _ in range(2))
        return dice.choice([f"({left} and {right})", f"({left} or {right})", f"not ({left})"])
    kind = dice.random()
    hand = dice.choice(hands)
    if flags and kind < 0.3:
        return dice.choice(flags)
    if "decks" in table and hand in ("player", "dealer") and kind < 0.4:
        return f"{hand} == 'suited three of a kind'"
    unranked = ("up", "board", "both") if "decks" in table else ("up", "board")
    if kind < 0.75 and hand not in unranked:
        names = SIX_NAMES if hand in ("both", "with_board") else NAMES + RANKED
        return f"{hand} {dice.choice(SIGNS)} {dice.choice(names)!r}"
    return f"{random_number(dice, table, hand)} {dice.choice(SIGNS)} {dice.randint(0, 2)}"


def random_settings(dice, twist):
    table = {
        "ranking": dice.choice(["poker", "teen-patti", "brag"]),
        "ties": dice.choice(["push", "player", "dealer"]),
        "qualifier": dice.choice(["none", "Q-3-2", "K-5-2"]),
        "exposed": dice.choice([0, 0, 1, 2]),
        "raises": dice.choice(["1", "1,2", "1,3"]),
        "fold-forfeits": dice.sample(["left", "right"], dice.randint(0, 1)),
    }
    optional = {
        "max-win": dice.choice([15, 60]),
        "fee": 1,
        "remove": dice.choice(["T", "7h", "2 3 4", "clubs"]),
        "raise-more-when": random_condition(dice, table, ["player"], [], depth=2),
    }
    table |= {key: value for key, value in optional.items() if dice.random() < 0.5}
    if twist == "shoe" or (twist in ("score", "read", "low", "open") and dice.random() < 0.5):
        table["decks"] = dice.randint(2, 8)
    if twist in ("order", "wild"):
        table["ranking"] = " > ".join(dice.sample(CATEGORIES, 5))
    score, qualifier = dice.choice(SCORES)
    if twist == "score":
        table |= {"ranking": "score", "qualifier": qualifier, "wins": dice.choice(["high", "low"])}
    twists = {
        "shoe": {"score": score},
        "score": {"score": score},
        "read": {"exposed": dice.randint(1, 3), "read": dice.choice(["A K; Q", "7h; spades"])},
        "low": {"wins": "low"},
        "wild": {"wild": dice.choice(["2", "A K 4 7", "Jh Js", "7h 3"])},
        "one card": {"board": 1, "exposed": min(table["exposed"], 1)},
        "board": {"board": 2, "exposed": 0},
        "open": {"exposed": 3},
    }
    return table | twists.get(twist, {})


def random_table(dice, twist):
    table = random_settings(dice, twist)
    hands = ["player", "dealer", "board" if "board" in table else "both"]
    if table["exposed"]:
        hands.append("up")
    if table.get("board") == 2:
        hands += ["with_board", "with_board"]

    def lines(count, *more_flags):
        conditions = [random_condition(dice, table, hands, [*FLAGS, *more_flags]) for _ in range(2)]
        return [{"when": when, "pays": dice.choice(PAYS)} for when in conditions[:count]]

    won = {"when": "won", "pays": "1 to 1"}
    bets = {name: {"lines": [won, *lines(1)]} for name in ("ante", "play")}
    bets |= {name: {"lines": lines(dice.randint(1, 2), "folded")} for name in ("left", "right")}
    name, keys = dice.choice([("ante-bonus", {}), ("blind", {"stake": "ante"})])
    bets[name] = keys | {"lines": [lines(1)[0] | {"pays": "3 to 2"}]}
    return table | {"bets": bets}


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value)


def rules_of(table):
    keys = {"format": 4, "game": "three-card"} | table
    return read_rules("\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items()))


def seeds(quick, count):
    slow = pytest.mark.slow
    marked = [pytest.param(seed, marks=() if seed in quick else slow) for seed in range(count)]
    return pytest.mark.parametrize("seed", marked)


def a_few_cards(dice, table):
    """Return a deck so small that the twin can walk it, with or without a symmetry of suits."""
    deck = twin.deck_of(table)
    size = 8 if table.get("board") == 2 else 9
    if dice.random() < 0.3:
        ranks = dice.sample(sorted({rank for rank, _ in deck}), 2)
        even = [card for card in sorted(set(deck)) if card[0] in ranks]
        if len(even) == 8:
            return even
    likely = [card for card in deck if card[0] in (14, 13, 12, 11, 7, 2) and card[1] in "sh"]
    if "decks" in table:
        chosen = dice.sample(sorted(set(likely)), 5)
        likely = [card for card in likely if card in chosen]
    return dice.sample(likely, size)


@seeds(quick=[1, 2, 3, 8], count=30)
def test_best_play_is_the_twins_when_few_cards_are_left(seed):
    dice = random.Random(seed)
    table = random_table(dice, TWISTS[seed % len(TWISTS)])
    left = a_few_cards(dice, table)
    seen = poker.text(twin.without(twin.deck_of(table), left))
    odds = tc.odds(rules_of(table), cents=CENTS, seen=seen)
    assert dict(odds.round.distribution) == twin.best_play(table, CENTS, left)


def table_to_deal(seed):
    table = random_table(random.Random(100 + seed), TWISTS[seed])
    if "board" in table or table["exposed"] > 1:
        # These take the longest to count, and so they are given a short deck.
        table["remove"] = "2 3 4 5 6 8 9"
    return table


@seeds(quick=[1], count=len(TWISTS))
def test_the_engine_agrees_with_the_twin(seed, tmp_path):
    dice = random.Random(seed)
    table = table_to_deal(seed)
    rules = rules_of(table)
    assert read_rules(write_rules(rules)) == rules == read_one_line(write_one_line(rules))
    check_one_spot(dice, table, rules)
    check_a_log(table, rules, seed, tmp_path / "log.csv")


@pytest.mark.usefixtures("kernel_only")
@seeds(quick=[], count=len(TWISTS))
def test_a_kernels_rounds_fit_the_count(seed):
    rules = rules_of(table_to_deal(seed))
    assert tc.simulate(rules, cents=CENTS, rounds=2_000_000, seed=seed).fit_p_value > 1e-4


def check_one_spot(dice, table, rules):
    """Walk the deals behind one hand. With a board or a read, more of the dealer's are shown."""
    deck = twin.deck_of(table)
    shown = table["exposed"]
    if "board" in table:
        shown = 2
    if "read" in table:
        if shown == 3:
            return
        shown += 1
    cards = dice.sample(deck, 3 + shown)
    hand = cards[:3]
    seen = cards[3:]
    walked = twin.nets_behind(table, CENTS, deck, hand, seen)
    advice = tc.hand(rules, poker.text(hand), dealer=poker.text(seen), cents=CENTS)
    means = {action: value.mean_cents for action, value in advice.actions.items()}
    assert means == {ACTIONS[antes]: twin.mean(nets) for antes, nets in walked.items()}


def check_a_log(table, rules, seed, path):
    """Settle each round that the simulator logs again, by `settle`, the twin and the audit."""
    tc.simulate(rules, cents=CENTS, rounds=500, seed=seed, log=path)
    for row in csv.DictReader(path.read_text().splitlines()):
        hands = {name: row[name] for name in ("player", "dealer", "board") if name in row}
        settled = tc.settle(rules, action=row["action"], cents=CENTS, **hands)
        words = twin.words_of(table, *map(poker.cards, hands.values()))
        expected = twin.net(table, CENTS, ACTIONS.index(row["action"]), words)
        assert Fraction(row["net"]) * 100 == settled.net_cents == expected
    audit = tc.audit("standard", path)
    assert (audit.rounds, audit.findings, audit.seats[0].mistakes) == (500, (), 0)


@pytest.mark.slow
@pytest.mark.parametrize(("twist", "exposed"), [("plain", 0), ("low", 1), ("wild", 0)])
def test_a_whole_table_dealt_agrees_with_the_count(twist, exposed):
    dice = random.Random(twist)
    table = random_table(dice, twist)
    while table["exposed"] != exposed or table.keys() & {"decks", "remove"}:
        table = random_table(dice, twist)
    seats = [CENTS, CENTS, CENTS if exposed else {"ante": 700}]
    house = tc.house(rules_of(table), seats=seats, deals=400_000, seed=1, rounds=1)
    dealt = house.dealt
    assert abs(dealt.mean_cents - house.exact.mean_cents) < 4 * dealt.standard_error_cents
    assert dealt.sd_cents == pytest.approx(math.sqrt(house.exact.variance), rel=0.01)
